//! The rooms of a palace set as a table, for `list` and `diff`.

use std::{collections::BTreeMap, sync::LazyLock};

use roomwright_core::{
    FieldChange, Result,
    graph::{RoomId, Side},
    records::{Field, FieldType, RecordPair, RecordTable, TableSchema, TypedCondition},
};
use serde_json::{Value, json};
use strum::VariantNames;

use super::{
    model::{Palace, PlacedRoom, Style},
    set::PalaceSet,
};
use crate::game::facts;

/// The rooms of a set.
pub(super) struct PalaceRooms<'a> {
    pub set: &'a PalaceSet,
    /// The numbers of the palaces to list; empty for all.
    pub numbers: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) struct RoomRecord<'a> {
    seed: u64,
    palace: &'a Palace,
    id: RoomId,
    room: &'a PlacedRoom,
}

type Getter = fn(&RoomRecord<'_>) -> Value;

static ROOMS: LazyLock<TableSchema<Getter>> = LazyLock::new(|| {
    use FieldType::{Bool, Choice, List, Text};
    const NUMBER: FieldType = FieldType::INTEGER;
    const ROLES: &[&str] = &["entrance", "item", "boss", "thunderbird", "normal"];
    let field = Field::<Getter>::new;
    let link = |name, get| field(name, NUMBER, "The room that this side leads to.", get).optional().column();
    let fields = [
        field("seed", FieldType::Number, "The set's seed.", |at| at.seed.into()).key().uncompared(),
        field("palace", NUMBER, "The palace's number.", |at| at.palace.number.into()).key().column(),
        field("style", Choice(Style::VARIANTS), "The palace's style.", |at| json!(at.palace.style)),
        field("room", NUMBER, "The room's index in its palace.", |at| json!(at.id)).key().column(),
        field("name", Text, "The room's name.", |at| json!(at.room.record.name)).column(),
        field("author", Text, "The room's author.", |at| json!(at.room.record.author)),
        field("pool_index", NUMBER, "The room's index in its pool.", |at| at.room.pool_index.into()),
        field("map", NUMBER, "The room's number in its ROM table.", |at| at.room.map.into()),
        field("role", Choice(ROLES), "The room's role.", |at| json!(at.room.record.role())).column(),
        field("at", List(&NUMBER), "The room's cell, with y upward.", |at| json!(at.room.at)).optional().column(),
        link("left", |at| json!(at.room.link(Side::Left))),
        link("right", |at| json!(at.room.link(Side::Right))),
        link("up", |at| json!(at.room.link(Side::Up))),
        link("down", |at| json!(at.room.link(Side::Down))),
        field("mirrored", Bool, "Whether the room is flipped.", |at| at.room.mirrored.into()),
        field("hasDrop", Bool, "Whether the exit down is a drop.", |at| at.room.record.has_drop.into()),
        field("requirements", Text, "What passing it needs.", |at| at.room.record.requirements.cell().into()).column(),
    ];
    TableSchema::new("rooms", "room", fields)
});

impl<'a> RecordTable for PalaceRooms<'a> {
    type Record = RoomRecord<'a>;
    type Accessor = Getter;

    fn schema(&self) -> &'static TableSchema<Getter> {
        &ROOMS
    }

    fn records(&self, _: &[TypedCondition<Getter>]) -> Result<Vec<RoomRecord<'a>>> {
        let mut records = Vec::new();
        for palace in self.set.select(self.numbers)? {
            let rooms = RoomId::enumerate(&palace.rooms);
            records.extend(rooms.map(|(id, room)| RoomRecord { seed: self.set.seed, palace, id, room }));
        }
        Ok(records)
    }

    fn value(&self, record: &RoomRecord<'a>, field: &Field<Getter>) -> Option<Value> {
        Some((field.accessor)(record))
    }

    fn label(&self, record: &RoomRecord<'a>) -> String {
        format!("room {} of {}", record.id, facts::name(record.palace.number))
    }

    /// Pairs by palace and room, so that sets with different seeds can be compared.
    fn pair_with(&self, new: &Self) -> Option<Result<Vec<RecordPair<Self>>>> {
        Some(self.records(&[]).and_then(|old| {
            let mut pairs = BTreeMap::<_, RecordPair<Self>>::new();
            old.into_iter().for_each(|at| pairs.entry((at.palace.number, at.id)).or_default().0 = Some(at));
            new.records(&[])?
                .into_iter()
                .for_each(|at| pairs.entry((at.palace.number, at.id)).or_default().1 = Some(at));
            Ok(pairs.into_values().collect())
        }))
    }

    fn describe(&self, _: &Self, pair: &RecordPair<Self>, changes: &mut Vec<FieldChange>) -> Vec<String> {
        match pair {
            (Some(only), None) | (None, Some(only)) => vec![format!("name: {}", only.room.record.name)],
            _ => changes.iter().map(FieldChange::to_string).collect(),
        }
    }
}
