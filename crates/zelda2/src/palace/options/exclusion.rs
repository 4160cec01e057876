//! Which rooms a palace may hold. The generator picks by these rules, `check` judges by them, and `stats` quotes them.

use std::fmt;

use roomwright_core::graph::Abilities;

use super::Options;
use crate::{
    game::{
        GREAT_PALACE,
        facts::{self, ANY_BLOCKER, PalaceFacts, RAFT_PALACE},
    },
    pool::{Group, Need, Requirements, Room, RoomRole, abilities_of},
};

/// Tags whose rooms are out unless asked for.
const EXCLUDED_BY_DEFAULT: [&str; 1] = ["Expert"];

/// Why a palace may not hold a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exclusion {
    /// It is for another palace.
    OtherPalace(Option<u8>),
    /// The palace has no room of its role.
    RoomRole(RoomRole),
    /// Its group is switched off.
    Group(Group),
    /// It has this tag, which is out.
    Tag(String),
    /// Its requirements name something that proofs do not cover.
    NotAnAbility(Need),
    /// It asks for more than the palace may.
    Blockers(Requirements),
    /// It would lock the raft away from a player who has only the west's abilities.
    Progress(Requirements),
    /// It cannot be passed without Fairy or the magic key.
    Keys(Requirements),
    /// An unmodified ROM cannot hold it, for this reason.
    Rom(String),
}

impl fmt::Display for Exclusion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherPalace(Some(number)) => write!(formatter, "it is for {}", facts::name(*number)),
            Self::OtherPalace(None) => write!(formatter, "it is for palaces 1 to 6, or as a boss room for 1 to 5"),
            Self::Rom(reason) => write!(formatter, "an unmodified ROM cannot hold it (--fit-rom): {reason}"),
            Self::RoomRole(role) => write!(formatter, "its palace has no {role} room"),
            Self::Group(group) => write!(formatter, "its group, {group}, is not among --groups"),
            Self::Tag(tag) => write!(formatter, "its tag `{tag}` is out (--with-tags, --without-tags)"),
            Self::NotAnAbility(need) => write!(formatter, "it needs {need}, which is none of the eight abilities"),
            Self::Blockers(needs) => {
                write!(
                    formatter,
                    "it needs {needs}, which its palace may not ask for (see --blockers-anywhere and --dash)"
                )
            }
            Self::Progress(needs) => write!(formatter, "it needs {needs}, which nobody has before palace 3's raft"),
            Self::Keys(needs) => {
                write!(formatter, "it needs {needs}, and --keys enough does without Fairy and the magic key")
            }
        }
    }
}

impl Options {
    /// Why a room, or a half of one, cannot stand in a palace whatever its group and tags.
    pub(crate) fn unsuitable(&self, room: &Room, palace_number: u8) -> Option<Exclusion> {
        let role = room.role();
        let is_meant = match room.palace_number {
            _ if room.group == Group::Stubs => true,
            Some(own) => own == palace_number,
            None if role == RoomRole::Boss => palace_number < 6,
            None => palace_number < GREAT_PALACE,
        };
        let has_role = role != if palace_number == GREAT_PALACE { RoomRole::Item } else { RoomRole::Thunderbird };
        let blockers = if self.blockers_anywhere { ANY_BLOCKER } else { PalaceFacts::of(palace_number).blockers };
        let blockers = Abilities(blockers.0 | abilities_of(if self.dash { &[Need::DASH] } else { &[] }).0);
        let (table, needs) = (room.requirements.table(), || room.requirements.clone());
        if !is_meant {
            Some(Exclusion::OtherPalace(room.palace_number))
        } else if !has_role {
            Some(Exclusion::RoomRole(role))
        } else if let Some(need) = room.requirements.needs().find(|need| !need.is_ability()) {
            Some(Exclusion::NotAnAbility(need))
        } else if !table.is_met_by(blockers) {
            Some(Exclusion::Blockers(needs()))
        } else if palace_number == RAFT_PALACE.0 && !table.is_met_by(RAFT_PALACE.1) {
            Some(Exclusion::Progress(needs()))
        } else if self.needs_enough_keys()
            && !table.is_met_by(Abilities::ALL.without(abilities_of(&[Need::FAIRY, Need::KEY])))
        {
            Some(Exclusion::Keys(needs()))
        } else if self.fit_rom {
            let unwritable = || {
                (room.enabled && room.rom_cost(palace_number).is_none()).then(|| "its bytes cannot be written".into())
            };
            room.patch_needs().first().map(ToString::to_string).or_else(unwritable).map(Exclusion::Rom)
        } else {
            None
        }
    }

    /// Why the choice of groups and tags leaves an enabled room out.
    pub(crate) fn filtered_out(&self, room: &Room, groups: &[Group]) -> Option<Exclusion> {
        let is_let_in = |tag: &str| self.with_tags.iter().any(|wanted| wanted.eq_ignore_ascii_case(tag));
        let out = EXCLUDED_BY_DEFAULT.into_iter().filter(|tag| !is_let_in(tag));
        match out.chain(self.without_tags.iter().map(String::as_str)).find(|tag| room.has_tag(tag)) {
            Some(tag) => Some(Exclusion::Tag(tag.into())),
            None if room.group == Group::Stubs || groups.contains(&room.group) => None,
            // The newest group has too few rooms for a Great Palace of its own.
            None if room.group == Group::Vanilla && room.is_great() && groups == [Group::V5_0] => None,
            None => Some(Exclusion::Group(room.group)),
        }
    }

    /// Like [`filtered_out`](Self::unwanted), whichever groups a seed draws.
    pub(crate) fn always_filtered_out(&self, room: &Room) -> Option<Exclusion> {
        self.group_choices().map(|groups| self.filtered_out(room, &groups)).reduce(Option::and).flatten()
    }

    /// Whether `--include` names this room.
    pub(crate) fn includes(&self, room: &Room, pool_index: usize) -> bool {
        self.include.iter().any(|name| room.is_named(name, pool_index))
    }
}

impl Room {
    /// Whether a user means this room by a name or an index.
    pub(crate) fn is_named(&self, name: &str, pool_index: usize) -> bool {
        self.name.trim().eq_ignore_ascii_case(name.trim()) || name.trim().parse() == Ok(pool_index)
    }
}
