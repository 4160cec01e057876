//! The operations of `edit`.

use std::collections::BTreeSet;

use roomwright_core::{Changes, Error, Filter, Result, UsageError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    edit::PoolEdit,
    model::Exits,
    records::{PoolSelection, RoomTable},
};

/// An edit of a pool. It applies to the rooms or things that the filter and the option `room` select.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "operation", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each operation's help explains its fields")]
pub enum PoolOperation {
    /// Add a bare corridor at the end of the pool; PALACE is 7 for the Great Palace
    AddRoom {
        name: String,
        #[schemars(range(min = 1, max = 7))]
        palace: Option<u8>,
    },
    /// Add a copy of the selected room
    Copy {
        #[schemars(title = "NEW_NAME")]
        name: String,
    },
    /// Flip the selected rooms or, with a name, add a flipped copy of one room
    Mirror {
        #[schemars(title = "NEW_NAME")]
        name: Option<String>,
    },
    /// Place a thing in the selected rooms: bricks 10,8 4x2, enemy bot 30,9, floor 20 open 1-8
    Add {
        #[schemars(extend("rest" = true))]
        thing: String,
    },
    /// Move the selected things by a number of columns and rows
    #[schemars(extend("aliases" = ["move"]))]
    Shift { right: i8, down: i8 },
    /// Remove the selected things, or the selected rooms with their other halves
    Remove,
    /// Remove the selected rooms, or the rooms of the selected things, with their other halves
    RemoveRoom,
    /// Make the selected room a segmented room, whose new second half takes these exits
    Split {
        #[schemars(title = "NEW_NAME")]
        name: String,
        #[schemars(extend("rest" = true))]
        exits: Exits,
    },
    /// Make the halves of the selected segmented room one room again
    Join,
    /// Remove an unknown key from the selected rooms
    RemoveKey { key: String },
    /// Convert a pool from before 2024 to today's shape
    Upgrade,
}

impl PoolOperation {
    pub(super) fn run(&self, table: &RoomTable<'_>, filter: &Filter) -> Result<Changes> {
        let (mut edit, selection) = (table.pool.edit(), PoolSelection::new(table, filter)?);
        let (rooms, is_narrowed) = (selection.rooms(), !filter.conditions.is_empty() || table.chosen.is_some());
        let noun = if matches!(selection, PoolSelection::Rooms(_)) { "room" } else { "object or enemy" };
        let is_removal = matches!(self, Self::Remove | Self::RemoveRoom);
        match self {
            Self::AddRoom { .. } | Self::Upgrade => {}
            _ if rooms.is_empty() => return Err(filter.nothing_selected(noun)),
            Self::RemoveKey { .. } => {}
            _ if !is_narrowed && (is_removal || table.pool.rooms().len() > 1) => {
                return Err(Error::selection_required(noun));
            }
            _ => {}
        }
        // A segmented room counts once, as its first half.
        let whole_rooms: BTreeSet<usize> = rooms.iter().map(|&index| edit.halves(index)[0]).collect();
        let one_room = || match whole_rooms.first() {
            Some(&index) if whole_rooms.len() == 1 => Ok(index),
            _ => Err(UsageError::AmbiguousSelection { noun: "room".into(), count: whole_rooms.len() }),
        };
        let all_halves = |edit: &PoolEdit<'_>| Vec::from_iter(whole_rooms.iter().flat_map(|&index| edit.halves(index)));
        match (self, selection) {
            (Self::Upgrade, _) => {}
            (Self::AddRoom { name, palace }, _) => edit.add_corridor(name, *palace)?,
            (Self::Copy { name }, _) => edit.copy(one_room()?, name, false)?,
            (Self::Mirror { name: Some(name) }, _) => edit.copy(one_room()?, name, true)?,
            (Self::Mirror { name: None }, _) => all_halves(&edit).into_iter().try_for_each(|half| edit.mirror(half))?,
            (Self::Add { thing }, _) => whole_rooms.iter().try_for_each(|&index| edit.add_element(index, thing))?,
            (Self::Shift { .. }, PoolSelection::Rooms(_)) => {
                return Err(Error::usage(
                    "`shift` moves things; select them with a condition such as enemy=0 or kind=bricks",
                ));
            }
            (&Self::Shift { right, down }, PoolSelection::Elements(selected)) => {
                edit.change_selected(&selected, |element, table| element.shifted(right, down, table).map(Some))?;
            }
            (Self::Remove, PoolSelection::Elements(selected)) => edit.change_selected(&selected, |_, _| Ok(None))?,
            (Self::Remove | Self::RemoveRoom, _) => all_halves(&edit).into_iter().for_each(|half| edit.remove(half)),
            (Self::Split { name, exits }, _) => edit.split(one_room()?, name, *exits)?,
            (Self::Join, _) => whole_rooms.iter().try_for_each(|&index| edit.join(index))?,
            (Self::RemoveKey { key }, _) => edit.remove_key(&rooms, key)?,
        }
        edit.finish()
    }
}
