//! What one palace of one seed is to be, with every choice that was left to chance settled.

use roomwright_core::{Error, Result, graph::Side, words};
use strum::VariantArray;

use super::{
    Generator,
    candidates::{self, Candidates},
    rng::SeededRng,
    prepared_rooms::{PieceId, PreparedRooms},
};
use crate::{
    game::{
        GREAT_PALACE,
        facts::{self, PalaceFacts, MAP_TABLE, MAPS_IN_TABLE, NUMBERS},
    },
    palace::options::{BossExit, SELECTABLE_GROUPS, DropRule, Duplicates, Length, StyleChoice, Thunderbird},
    palace::Style,
    pool::{Exits, RoomRole},
    rom::RomCost,
};

pub(super) struct PalaceSpec<'a> {
    pub prepared: &'a PreparedRooms,
    pub candidates: &'a Candidates,
    pub number: u8,
    pub style: Style,
    pub length: usize,
    pub item_rooms: usize,
    /// Never `Random`; `Removed` outside the Great Palace.
    pub thunderbird: Thunderbird,
    /// Whether the end boss's room leads on into the palace.
    pub continues: bool,
    /// The fewest steps to the end boss that the options demand.
    pub boss_distance: usize,
    /// Never `Random`.
    pub drops: DropRule,
    pub duplicates: Duplicates,
    pub needs_enough_keys: bool,
    /// The pieces that it must hold.
    pub included: Vec<PieceId>,
}

impl PalaceSpec<'_> {
    /// How many rooms with a role it has.
    pub fn count_of(&self, role: RoomRole) -> usize {
        match role {
            RoomRole::Entrance | RoomRole::Boss => 1,
            RoomRole::Item => self.item_rooms,
            RoomRole::Thunderbird => usize::from(self.thunderbird != Thunderbird::Removed),
            RoomRole::Normal => self.length.saturating_sub(2 + self.item_rooms + self.count_of(RoomRole::Thunderbird)),
        }
    }

    /// What each piece takes of the ROM, if the palace has to fit it.
    pub fn rom_costs(&self) -> Option<&[RomCost]> {
        self.candidates.rom_costs.as_deref()
    }

    /// Whether a player may leave by the end boss's room, as far as drops are concerned.
    pub fn boss_is_way_out(&self) -> bool {
        !self.continues && self.drops != DropRule::Entrance
    }

    /// What is plainly missing or at odds, found without trying.
    fn obstacle(&self) -> Option<String> {
        let (palace, special) =
            (facts::name(self.number), [RoomRole::Entrance, RoomRole::Boss, RoomRole::Item, RoomRole::Thunderbird]);
        let least = special.into_iter().map(|role| self.count_of(role)).sum::<usize>();
        if self.length < least {
            return Some(format!(
                "{palace} needs {least} rooms for its entrance, boss and the like, and --lengths gives it {}",
                self.length
            ));
        }
        if self.boss_distance >= self.length {
            return Some(format!(
                "--dark-link-distance {} needs more than the Great Palace's {} rooms",
                self.boss_distance, self.length
            ));
        }
        if self.rom_costs().is_some() && self.item_rooms == 0 && self.number != GREAT_PALACE {
            return Some(format!("--fit-rom needs an item room in {palace}, for its item; change --item-rooms"));
        }
        if self.style.uses_original_rooms() {
            return None;
        }
        let lacks = |&role: &RoomRole| {
            self.count_of(role) > 0
                && self.candidates.with_role(role).is_empty()
                && self.candidates.fallback(role).is_empty()
        };
        let role = special.iter().find(|role| lacks(role))?;
        let remedy = match (role, self.number) {
            (RoomRole::Boss, 6) => "; one whose `palaceNumber` is null serves palaces 1 to 5, so give one the number 6",
            (_, GREAT_PALACE) => "; its rooms have `palaceNumber` 7",
            _ => "",
        };
        Some(format!("there is no enabled {role} room for {palace}{remedy}"))
    }
}

impl Generator {
    /// A style that has `failed` for this seed is not drawn again.
    pub(super) fn specs(&self, rng: &mut SeededRng, failed: &[Style]) -> Result<Vec<PalaceSpec<'_>>> {
        let (options, candidate_sets) = (&self.options, self.candidate_sets(rng.below(self.candidate_sets.len())));
        let styles = self.roll_styles(rng, candidate_sets, failed)?;
        let lengths = roll_lengths(rng, &options.lengths, &styles)?;
        let all_continue = rng.chance(50);
        let spec = |number: u8| {
            let index = facts::index(number);
            let (style, length, is_great) = (styles[index], lengths[index], number == GREAT_PALACE);
            let item_rooms = options.item_rooms.get(index).map_or(0, |asked| rng.within(asked.range(style, length)));
            let continues = match options.boss_exits.get(index).filter(|_| style.may_continue_after_boss()) {
                None | Some(BossExit::Overworld) => false,
                Some(BossExit::Palace) => true,
                Some(BossExit::Random) => rng.chance(50),
                Some(BossExit::RandomAll) => all_continue,
            };
            let thunderbird = match options.thunderbird {
                _ if !is_great => Thunderbird::Removed,
                Thunderbird::Random if rng.chance(50) => Thunderbird::Required,
                Thunderbird::Random => Thunderbird::Optional,
                settled => settled,
            };
            let drops = match options.drops {
                _ if style == Style::Vanilla => DropRule::AnythingGoes,
                DropRule::Random if rng.chance(40) => DropRule::AnyExit,
                DropRule::Random => DropRule::Entrance,
                settled => settled,
            };
            let spec = PalaceSpec {
                prepared: &self.prepared,
                candidates: &candidate_sets[index],
                number,
                style,
                length,
                item_rooms,
                thunderbird,
                continues,
                boss_distance: if is_great { options.dark_link_distance.steps(style) } else { 0 },
                drops,
                duplicates: if style == Style::Mirror { Duplicates::Rooms } else { options.duplicates_in(number) },
                needs_enough_keys: options.needs_enough_keys(),
                included: Vec::new(),
            };
            spec.obstacle().map_or(Ok(spec), |obstacle| Err(Error::refused(obstacle)))
        };
        let mut specs = NUMBERS.map(spec).collect::<Result<Vec<PalaceSpec<'_>>>>()?;
        self.included.iter().try_for_each(|&piece| self.find_host(rng, piece, &mut specs))?;
        Ok(specs)
    }

    fn roll_styles(&self, rng: &mut SeededRng, candidate_sets: &[Candidates; 7], failed: &[Style]) -> Result<[Style; 7]> {
        let choices = &self.options.styles;
        let obstacle = |style, number| self.style_obstacle(style, number, &candidate_sets[facts::index(number)]);
        let suits = |style, number| !failed.contains(&style) && obstacle(style, number).is_none();
        let roll = |rng: &mut SeededRng, serves: &dyn Fn(Style) -> bool| {
            let is_drawn = |style: &Style| match style {
                Style::Loopy | Style::Chaos => false,
                other => !other.uses_original_rooms() || self.options.random_may_be_vanilla,
            };
            let styles: Vec<Style> =
                Style::VARIANTS.iter().copied().filter(is_drawn).filter(|&style| serves(style)).collect();
            rng.one_of(&styles).unwrap_or_default()
        };
        let sharing = || NUMBERS.filter(|&number| choices[facts::index(number)] == StyleChoice::RandomAll);
        let shared = sharing().next().map(|_| roll(rng, &|style| sharing().all(|number| suits(style, number))));
        let mut styles = [Style::default(); 7];
        for (number, style) in NUMBERS.zip(&mut styles) {
            *style = match choices[facts::index(number)] {
                StyleChoice::Fixed(style) => style,
                StyleChoice::Random => roll(rng, &|style| suits(style, number)),
                StyleChoice::RandomAll => shared.unwrap_or_default(),
            };
            if let Some(obstacle) = obstacle(*style, number) {
                return Err(Error::refused(format!(
                    "the {style} style cannot serve {}: {obstacle}",
                    facts::name(number)
                )));
            }
        }
        Ok(styles)
    }

    fn style_obstacle(&self, style: Style, number: u8, candidates: &Candidates) -> Option<String> {
        if style.uses_original_rooms() {
            let (facts, asked) = (PalaceFacts::of(number), self.options.lengths[facts::index(number)].range(number, style));
            let (least, most) = (facts.shortest_original, facts.original_length());
            return match self.original(number) {
                Err(reason) => Some(reason.clone()),
                Ok(_) if self.options.fit_rom => Some("the original rooms are not filtered, as --fit-rom needs".into()),
                Ok(_) if !(least..=most).contains(asked.start()) => {
                    Some(format!("its original rooms make {least} to {most}, and --lengths asks for {}", asked.start()))
                }
                Ok(_) => None,
            };
        }
        let exits_of =
            |role| candidates.with_role(role).iter().chain(candidates.fallback(role)).map(|&id| self.prepared[id].exits);
        if style == Style::Mirror
            && exits_of(RoomRole::Entrance).map(|exits| exits.has(Side::Right)).min() == Some(true)
        {
            return Some("every entrance room has a right exit, which its left side cannot mirror".into());
        }
        let has = |role, side| exits_of(role).any(|exits| exits == Exits::NONE.with(side));
        let needs = [(RoomRole::Entrance, Side::Up), (RoomRole::Boss, Side::Down)];
        let (role, side) = needs.into_iter().find(|&(role, side)| style == Style::Tower && !has(role, side))?;
        let filter = if self.options.fit_rom { " that an unmodified ROM can hold (--fit-rom)" } else { "" };
        Some(format!(
            "there is no enabled {role} room with {}{filter}",
            super::attempt_error::describe(Exits::NONE.with(side))
        ))
    }

    /// Gives a piece that was asked for to one of the palaces that can take it.
    fn find_host(&self, rng: &mut SeededRng, id: PieceId, specs: &mut [PalaceSpec<'_>]) -> Result<()> {
        let piece = &self.prepared[id];
        let refusal = |spec: &PalaceSpec<'_>| {
            let (palace, style) = (facts::name(spec.number), spec.style);
            let rivals = spec.included.iter().map(|&other| &self.prepared[other]);
            if style.uses_original_rooms() {
                let is_original = self.original(spec.number).as_ref().is_ok_and(|original| original.holds(id));
                (!is_original).then(|| format!("the {style} style uses the original rooms alone"))
            } else if !spec.candidates.has(id, piece) {
                candidates::exclusion(piece, &self.options, &SELECTABLE_GROUPS, spec.number)
                    .map(|reason| reason.to_string())
            } else if style == Style::Loopy && !super::graph::suits_loopy(piece) {
                Some(super::graph::NOT_LOOPY.into())
            } else if rivals.filter(|other| other.role == piece.role).count() >= spec.count_of(piece.role) {
                Some(format!("{palace} has no {} room to spare", piece.role))
            } else {
                let identity = |id| candidates::identity(id, &self.prepared, spec.duplicates);
                let clashes = spec.duplicates != Duplicates::Rooms
                    && spec.included.iter().any(|&other| identity(other) == identity(id));
                clashes.then(|| "another included room has its layout".into())
            }
        };
        let refusals: Vec<Option<String>> = specs.iter().map(refusal).collect();
        let hosts: Vec<usize> = (0..specs.len()).filter(|&index| refusals[index].is_none()).collect();
        let host = rng.one_of(&hosts).ok_or_else(|| {
            let home = piece.first().record.palace_number.map_or(0, facts::index);
            let reason = refusals[home].as_deref().unwrap_or_default();
            Error::refused(format!("cannot include `{}`: {reason}", piece.label()))
        })?;
        specs[host].included.push(id);
        Ok(())
    }
}

/// Draws each length, then shortens those that were left to chance until every map table holds its palaces.
fn roll_lengths(rng: &mut SeededRng, asked: &[Length; 7], styles: &[Style; 7]) -> Result<[usize; 7]> {
    let ranges: [_; 7] = std::array::from_fn(|index| asked[index].range(index as u8 + 1, styles[index]));
    let mut lengths = ranges.clone().map(|range| rng.within(range));
    for (table, maps) in MAPS_IN_TABLE.into_iter().enumerate() {
        let palaces: Vec<usize> = (0..MAP_TABLE.len()).filter(|&index| MAP_TABLE[index] == table).collect();
        let least: usize = palaces.iter().map(|&index| ranges[index].start()).sum();
        for _ in maps..palaces.iter().map(|&index| lengths[index]).sum() {
            let shortened = rng.find(&palaces, |index| lengths[index] > *ranges[index].start()).ok_or_else(|| {
                let (asked, sharing) = (words::count(least, "room"), facts::table_name(table));
                Error::refused(format!("--lengths asks for {asked} in {sharing}, and the game has maps for {maps}"))
            })?;
            lengths[shortened] -= 1;
        }
    }
    Ok(lengths)
}
