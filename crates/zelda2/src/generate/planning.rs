//! Makes a seed's random choices of styles, lengths and rules, and gives each included room to a palace.

use roomwright_core::{graph::Side, words};
use strum::VariantArray;

use super::{Candidates, GenerateError, Generator, PalaceSpec, Piece, PieceId, SeededRng, candidates, describe_exits};
use crate::{
    game::{GREAT_PALACE, MAPS_IN_TABLE, NUMBERS, PalaceFacts, facts},
    palace::{BossExit, DropRule, Duplicates, Length, SELECTABLE_GROUPS, Style, StyleChoice, Thunderbird},
    pool::{Exits, RoomRole},
};

type Result<T, E = GenerateError> = std::result::Result<T, E>;

impl Generator {
    /// A style that has `failed` for this seed is not chosen again.
    pub(super) fn specs(&self, rng: &mut SeededRng, failed: &[Style]) -> Result<Vec<PalaceSpec<'_>>> {
        let (options, candidate_sets) = (&self.options, self.candidate_sets(rng.below(self.candidate_sets.len())));
        let styles = self.choose_styles(rng, candidate_sets, failed)?;
        let lengths = choose_lengths(rng, &options.lengths, &styles)?;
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
                fixed => fixed,
            };
            let drops = match options.drops {
                _ if style == Style::Vanilla => DropRule::AnythingGoes,
                DropRule::Random if rng.chance(40) => DropRule::AnyExit,
                DropRule::Random => DropRule::Entrance,
                fixed => fixed,
            };
            let spec = PalaceSpec {
                prepared: &self.prepared,
                candidates: &candidate_sets[index],
                number,
                facts: PalaceFacts::of(number),
                style,
                length,
                item_rooms,
                thunderbird,
                continues,
                boss_distance: if is_great { options.dark_link_distance.steps(style) } else { 0 },
                drops,
                duplicates: if style == Style::Mirror { Duplicates::Rooms } else { options.duplicates },
                fits_rom: options.fit_rom,
                needs_enough_keys: options.needs_enough_keys(),
                included: Vec::new(),
            };
            spec.check().map(|()| spec)
        };
        let mut specs = NUMBERS.map(spec).collect::<Result<Vec<PalaceSpec<'_>>>>()?;
        self.included.iter().try_for_each(|&piece| self.assign_included(rng, piece, &mut specs))?;
        Ok(specs)
    }

    fn choose_styles(&self, rng: &mut SeededRng, candidates: &[Candidates], failed: &[Style]) -> Result<[Style; 7]> {
        let choices = &self.options.styles;
        let obstacle = |style, number| self.style_obstacle(style, number, &candidates[facts::index(number)]);
        let suits = |style, number| !failed.contains(&style) && obstacle(style, number).is_none();
        let choose = |rng: &mut SeededRng, is_usable: &dyn Fn(Style) -> bool| {
            let may_be_chosen = |style: &Style| match style {
                Style::Loopy | Style::Chaos => false,
                other => !other.uses_original_rooms() || self.options.random_may_be_vanilla,
            };
            let styles: Vec<Style> =
                Style::VARIANTS.iter().copied().filter(may_be_chosen).filter(|&style| is_usable(style)).collect();
            rng.one_of(&styles).unwrap_or_default()
        };
        let sharing = || NUMBERS.filter(|&number| choices[facts::index(number)] == StyleChoice::RandomAll);
        let shared = sharing().next().map(|_| choose(rng, &|style| sharing().all(|number| suits(style, number))));
        let mut styles = [Style::default(); 7];
        for (number, style) in NUMBERS.zip(&mut styles) {
            *style = match choices[facts::index(number)] {
                StyleChoice::Fixed(style) => style,
                StyleChoice::Random => choose(rng, &|style| suits(style, number)),
                StyleChoice::RandomAll => shared.unwrap_or_default(),
            };
            if let Some(cause) = obstacle(*style, number) {
                return Err(GenerateError::UnusableStyle { palace: number, style: *style, cause });
            }
        }
        Ok(styles)
    }

    fn style_obstacle(&self, style: Style, number: u8, candidates: &Candidates) -> Option<String> {
        if style.uses_original_rooms() {
            let asked = *self.options.lengths[facts::index(number)].range(number, style).start();
            let (least, most) = (PalaceFacts::of(number).shortest_original, PalaceFacts::of(number).original_length());
            return match self.original(number) {
                Err(reason) => Some(reason.clone()),
                Ok(_) if !(least..=most).contains(&asked) => Some(format!(
                    "the original rooms allow a length of {least} to {most}, but the option `lengths` asks for {asked}"
                )),
                Ok(_) => None,
            };
        }
        let exits_of = |role| {
            candidates.with_role(role).iter().chain(candidates.fallback(role)).map(|&id| self.prepared[id].exits)
        };
        let all_have_right = || exits_of(RoomRole::Entrance).map(|exits| exits.has(Side::Right)).min() == Some(true);
        if style == Style::Mirror && all_have_right() {
            return Some("every entrance room has a right exit, which cannot be mirrored on the left".into());
        }
        let has = |role, side| exits_of(role).any(|exits| exits == Exits::NONE.with(side));
        let needs = [(RoomRole::Entrance, Side::Up), (RoomRole::Boss, Side::Down)];
        let (role, side) = needs.into_iter().find(|&(role, side)| style == Style::Tower && !has(role, side))?;
        Some(format!("there is no enabled {role} room with {}", describe_exits(Exits::NONE.with(side))))
    }

    /// Why a style never uses a piece in a palace.
    pub(super) fn style_exclusion(&self, piece: &Piece, style: Style, number: u8) -> Option<String> {
        if style.uses_original_rooms() {
            let is_original = self.original(number).as_ref().is_ok_and(|original| original.holds(piece.id));
            return (!is_original).then(|| format!("the {style} style uses only the original rooms"));
        }
        (style == Style::Loopy && !piece.suits_loopy())
            .then(|| "the loopy style has no drops or plain dead ends".into())
    }

    /// Gives an included piece to one of the palaces that can hold it.
    fn assign_included(&self, rng: &mut SeededRng, id: PieceId, specs: &mut [PalaceSpec<'_>]) -> Result<()> {
        let piece = &self.prepared[id];
        let obstacle = |spec: &PalaceSpec<'_>| {
            let (palace, style) = (facts::name(spec.number), spec.style);
            let others = spec.included.iter().map(|&other| &self.prepared[other]);
            if style.uses_original_rooms() {
                self.style_exclusion(piece, style, spec.number)
            } else if !spec.candidates.has(id, piece) {
                candidates::exclusion(piece, &self.options, &SELECTABLE_GROUPS, spec.number)
                    .map(|reason| reason.to_string())
            } else if let Some(reason) = self.style_exclusion(piece, style, spec.number) {
                Some(reason)
            } else if others.filter(|other| other.role == piece.role).count() >= spec.count_of(piece.role) {
                Some(format!("{palace} has no free place for another {} room", piece.role))
            } else {
                let identity = |id| candidates::identity(id, &self.prepared, spec.duplicates);
                let clashes = spec.duplicates != Duplicates::Rooms
                    && spec.included.iter().any(|&other| identity(other) == identity(id));
                clashes.then(|| "another included room has the same layout".into())
            }
        };
        let obstacles: Vec<Option<String>> = specs.iter().map(obstacle).collect();
        let possible: Vec<usize> = (0..specs.len()).filter(|&index| obstacles[index].is_none()).collect();
        let chosen = rng.one_of(&possible).ok_or_else(|| {
            let home = piece.first().record.palace_number.map_or(0, facts::index);
            GenerateError::CannotInclude { room: piece.label(), cause: obstacles[home].clone().unwrap_or_default() }
        })?;
        specs[chosen].included.push(id);
        Ok(())
    }
}

/// Chooses each length, then shortens the random lengths until every map table holds its palaces.
fn choose_lengths(rng: &mut SeededRng, asked: &[Length; 7], styles: &[Style; 7]) -> Result<[usize; 7]> {
    let ranges: [_; 7] = std::array::from_fn(|index| asked[index].range(index as u8 + 1, styles[index]));
    let mut lengths = ranges.clone().map(|range| rng.within(range));
    for (table, maps) in MAPS_IN_TABLE.into_iter().enumerate() {
        let palaces: Vec<usize> = facts::palaces_in_table(table).map(facts::index).collect();
        let least: usize = palaces.iter().map(|&index| ranges[index].start()).sum();
        for _ in maps..palaces.iter().map(|&index| lengths[index]).sum() {
            let shortened = rng.find(&palaces, |index| lengths[index] > *ranges[index].start()).ok_or_else(|| {
                let (asked, sharing) = (words::count(least, "room"), facts::table_name(table));
                GenerateError::ConflictingOptions(format!(
                    "the option `lengths` asks for {asked} in {sharing}, but the game has only {maps} maps for them"
                ))
            })?;
            lengths[shortened] -= 1;
        }
    }
    Ok(lengths)
}
