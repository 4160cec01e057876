//! Which rooms a palace may hold. The generator, `check` and `stats` all use these rules.

use super::{KeyRule, Options};
use crate::{
    game::{GREAT_PALACE, PalaceFacts, facts},
    palace::model::{Style, rom_obstacle},
    pool::{Group, Need, Requirements, Room, RoomRole, abilities_of},
};

/// Tags whose rooms are excluded unless the options allow them.
const EXCLUDED_BY_DEFAULT: [&str; 1] = ["Expert"];

/// Why a palace may not hold a room.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exclusion {
    #[error("the room is for {}", .0.map_or("palaces 1 to 6 (or 1 to 5, if it is a boss room)".into(), facts::name))]
    OtherPalace(Option<u8>),
    #[error("the stub would have other walls here, because the Great Palace reads objects in its own way")]
    StubWalls,
    #[error("this palace has no {0} room")]
    Role(RoomRole),
    #[error("the room's group, {0}, is not in the option `groups`")]
    Group(Group),
    #[error("the tag `{0}` is excluded; see the option `with-tags` and the option `without-tags`")]
    Tag(String),
    #[error("the room needs {0}, which is not one of the eight abilities")]
    NotAnAbility(Need),
    #[error(
        "the room needs {0}, which its palace may not require; see the option `blockers-anywhere` and the option `dash`"
    )]
    Blockers(Requirements),
    #[error("the room needs {0}, which the player cannot have before getting the raft in palace 3")]
    Progress(Requirements),
    #[error("the room needs {0}, but a set with enough keys must not need the magic key; see the option `keys`")]
    Keys(Requirements),
    #[error("the option `exclude` names the room")]
    Excluded,
    #[error("the room has the error {0}: {1}")]
    Error(&'static str, String),
    #[error("the player can fall down its elevator's shaft, and the game may then send them to the wrong room")]
    OpenShaft,
    #[error("the option `fit-rom` excludes the room: {0}")]
    Rom(String),
}

impl Options {
    /// Why a palace cannot hold a room or a half, whatever its group and tags are.
    pub(crate) fn unsuitable(&self, room: &Room, palace_number: u8) -> Option<Exclusion> {
        let role = room.role();
        let is_for_palace = match room.palace_number {
            _ if room.group == Group::Stubs => true,
            Some(own) => own == palace_number,
            None if role == RoomRole::Boss => palace_number < 6,
            None => palace_number < GREAT_PALACE,
        };
        let has_role = role != if palace_number == GREAT_PALACE { RoomRole::Item } else { RoomRole::Thunderbird };
        let palace = PalaceFacts::of(palace_number);
        let blockers = self.blockers(palace_number);
        let (table, needs) = (room.requirements.table(), || room.requirements.clone());
        if !is_for_palace {
            Some(Exclusion::OtherPalace(room.palace_number))
        } else if !room.keeps_its_walls_in(palace_number) {
            Some(Exclusion::StubWalls)
        } else if !has_role {
            Some(Exclusion::Role(role))
        } else if let Some(need) = room.requirements.needs().find(|need| !need.is_ability()) {
            Some(Exclusion::NotAnAbility(need))
        } else if !table.is_met_by(blockers) {
            Some(Exclusion::Blockers(needs()))
        } else if palace.passable_with.is_some_and(|west| !table.is_met_by(west.0)) {
            Some(Exclusion::Progress(needs()))
        } else if self.key_rule(Style::default()) == KeyRule::Enough
            && !table.is_met_by(blockers.without(abilities_of(&[Need::KEY])))
        {
            Some(Exclusion::Keys(needs()))
        } else if self.fit_rom && room.enabled {
            rom_obstacle(room, palace_number).map(Exclusion::Rom)
        } else {
            None
        }
    }

    /// Why the choice of groups and tags leaves an enabled room out.
    pub(crate) fn filtered_out(&self, room: &Room, groups: &[Group]) -> Option<Exclusion> {
        let is_allowed = |tag: &str| self.with_tags.iter().any(|wanted| wanted.eq_ignore_ascii_case(tag));
        let excluded = EXCLUDED_BY_DEFAULT.into_iter().filter(|tag| !is_allowed(tag));
        match excluded.chain(self.without_tags.iter().map(String::as_str)).find(|tag| room.has_tag(tag)) {
            Some(tag) => Some(Exclusion::Tag(tag.into())),
            None if room.group == Group::Stubs || groups.contains(&room.group) => None,
            // The newest group has too few rooms for a Great Palace of its own.
            None if room.group == Group::Vanilla && room.is_great() && groups == [Group::V5_0] => None,
            None => Some(Exclusion::Group(room.group)),
        }
    }

    /// Like [`filtered_out`](Self::unwanted), but for every choice of groups that a seed may get.
    pub(crate) fn always_filtered_out(&self, room: &Room) -> Option<Exclusion> {
        self.group_choices().map(|groups| self.filtered_out(room, &groups)).reduce(Option::and).flatten()
    }

    /// Whether the option `include` names this room.
    pub(crate) fn includes(&self, room: &Room, pool_index: usize) -> bool {
        self.include.iter().any(|name| room.is_named(name, pool_index))
    }
}

impl Room {
    /// Whether a palace builds the same walls from this room's bytes as the palace that it was drawn for.
    pub(crate) fn keeps_its_walls_in(&self, palace_number: u8) -> bool {
        self.is_great() == (palace_number == GREAT_PALACE) || {
            let there = Self { palace_number: Some(palace_number), ..self.clone() };
            matches!((self.tiles(), there.tiles()), (Ok(own), Ok(there)) if own.has_shape_of(&there))
        }
    }

    /// Whether `name` is this room's name or its pool index.
    pub(crate) fn is_named(&self, name: &str, pool_index: usize) -> bool {
        self.name.trim().eq_ignore_ascii_case(name.trim()) || name.trim().parse() == Ok(pool_index)
    }
}
