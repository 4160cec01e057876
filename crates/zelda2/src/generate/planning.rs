//! Turns a seed's choices into a specification for each palace, and gives each included room to a palace.

use roomwright_core::graph::Side;

use super::{
    Candidates, GenerateError, Generator, PalaceSpec, Piece, PieceId, SeededRng, candidates,
    choices::{Choices, PalaceChoices},
    describe_exits,
    error::Failure,
};
use crate::{
    game::{GREAT_PALACE, MAPS_IN_TABLE, NUMBERS, PalaceFacts, facts},
    palace::{Duplicates, Exclusion, SELECTABLE_GROUPS, Style},
    pool::{Exits, RoomRole},
};

type Result<T, E = GenerateError> = std::result::Result<T, E>;

/// The rooms that a tower needs, each with its only exit.
const TOWER_ROOMS: [(RoomRole, Side); 2] = [(RoomRole::Entrance, Side::Up), (RoomRole::Boss, Side::Down)];

impl Generator {
    pub(super) fn specs(&self, rng: &mut SeededRng, choices: &mut Choices) -> Result<Vec<PalaceSpec<'_>>, Failure> {
        let candidate_sets = self.candidate_sets(choices.groups);
        for (palace, (&PalaceChoices { style, .. }, candidates)) in
            NUMBERS.zip(choices.palaces.iter().zip(candidate_sets))
        {
            if let Some(cause) = self.style_obstacle(style, palace, candidates) {
                return Err(GenerateError::UnusableStyle { palace, style, cause }.in_palace(palace));
            }
        }
        (0..MAPS_IN_TABLE.len()).try_for_each(|table| self.fit_map_table(rng, choices, table))?;
        let spec = |number: u8| {
            let (options, index) = (&self.options, facts::index(number));
            let PalaceChoices { style, length, item_rooms, continues, thunderbird, drops } = choices.palaces[index];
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
                boss_distance: if number == GREAT_PALACE { options.dark_link_distance.steps(style) } else { 0 },
                drops,
                duplicates: if style == Style::Mirror { Duplicates::Rooms } else { options.duplicates },
                demands: options.demands(number, style),
                fits_rom: options.fit_rom,
                included: Vec::new(),
            };
            spec.check().map(|()| spec).map_err(|error| error.in_palace(number))
        };
        let mut specs = NUMBERS.map(spec).collect::<Result<Vec<PalaceSpec<'_>>, Failure>>()?;
        self.included.iter().try_for_each(|&piece| self.assign_included(rng, piece, &mut specs))?;
        Ok(specs)
    }

    /// Whether a style needs a room from outside the chosen groups, which other styles could do without.
    pub(super) fn must_borrow(&self, style: Style, candidates: &Candidates) -> bool {
        let lacks = |(role, side)| {
            !candidates.with_role(role).iter().any(|&id| self.prepared[id].exits == Exits::NONE.with(side))
        };
        style == Style::Tower && TOWER_ROOMS.into_iter().any(lacks)
    }

    pub(super) fn style_obstacle(&self, style: Style, number: u8, candidates: &Candidates) -> Option<String> {
        if style.uses_original_rooms() {
            let asked = *self.options.lengths[facts::index(number)].range(number, style).start();
            let (least, most) = (PalaceFacts::of(number).shortest_original, PalaceFacts::of(number).original_length());
            return match self.original(number) {
                Err(reason) => Some(reason.clone()),
                Ok(_) if !(least..=most).contains(&asked) => Some(format!(
                    "the original rooms allow a length of {least} to {most}, but the option `lengths` asks for {asked}"
                )),
                Ok(original) => {
                    let is_excluded = |piece: &&Piece| piece.exclusion == Some(Exclusion::Excluded);
                    let excluded = original.pieces().iter().map(|&id| &self.prepared[id]).find(is_excluded)?;
                    Some(format!(
                        "the option `exclude` names `{}`, which is one of the original rooms",
                        excluded.label()
                    ))
                }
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
        let (role, side) = TOWER_ROOMS.into_iter().find(|&(role, side)| style == Style::Tower && !has(role, side))?;
        Some(format!("there is no enabled {role} room with {}", describe_exits(Exits::NONE.with(side))))
    }

    /// Why a style never uses a piece in a palace.
    pub(super) fn style_exclusion(&self, piece: &Piece, style: Style, number: u8) -> Option<String> {
        if style.uses_original_rooms() {
            let is_original =
                self.original(number).as_ref().is_ok_and(|original| original.pieces().contains(&piece.id));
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
