use roomwright_core::{Table, words};
use serde_json::{Value, json};

use super::{RoomUse, Stats};

/// How many of the most and the least used rooms are named, unless all are asked for.
const EXTREMES: usize = 5;

fn table<const N: usize>(columns: [&str; N], rows: impl Iterator<Item = [Value; N]>) -> String {
    Table::new(columns, rows.map(|cells| columns.map(String::from).into_iter().zip(cells).collect()).collect())
        .to_text()
}

fn rounded(number: f64) -> Value {
    json!((number * 10.0).round() / 10.0)
}

impl Stats {
    /// One line: how many sets, and how many rooms they used.
    pub fn headline(&self) -> String {
        let (sets, traps) = (words::count(self.sets, "set"), self.sets_with_a_trap);
        format!("{sets}, {traps} with a trap; {} of the pool's {} records used", self.distinct_rooms, self.rooms.len())
    }

    /// The rooms that were used, the most used first.
    pub(super) fn used_rooms(&self) -> Vec<&RoomUse> {
        let mut used: Vec<&RoomUse> = self.rooms.iter().filter(|room| room.uses > 0).collect();
        used.sort_by_key(|room| std::cmp::Reverse(room.uses));
        used
    }

    /// The enabled rooms that were never used, by reason.
    pub(super) fn unused_rooms(&self) -> Vec<(&RoomUse, &str)> {
        let enabled = self.rooms.iter().filter(|room| room.enabled);
        let mut unused: Vec<_> = enabled.filter_map(|room| Some((room, room.why_never.as_deref()?))).collect();
        unused.sort_by_key(|&(_, reason)| reason);
        unused
    }

    /// Tables for a terminal. Without `every_room`, only the most and least used rooms are named.
    pub fn to_text(&self, every_room: bool) -> String {
        let figures = self.figures.iter().map(|distribution| {
            let (set, [p1, p2, p3, p4, p5, p6, great]) =
                (&distribution.set, std::array::from_fn(|index| rounded(distribution.palaces[index].mean)));
            [
                json!(distribution.figure),
                rounded(set.mean),
                json!(set.least),
                json!(set.median),
                json!(set.most),
                p1,
                p2,
                p3,
                p4,
                p5,
                p6,
                great,
            ]
        });
        let short = self.shapes.iter().filter(|shape| shape.is_short).map(|shape| {
            [
                json!(shape.palaces),
                json!(shape.exits),
                json!(shape.layouts),
                rounded(shape.used),
                rounded(shape.stubs),
                rounded(100.0 * shape.ran_out),
            ]
        });
        let used = self.used_rooms();
        let is_named =
            |&(place, _): &(usize, &&RoomUse)| every_room || place < EXTREMES || place + EXTREMES >= used.len();
        let named = used
            .iter()
            .enumerate()
            .filter(is_named)
            .map(|(_, room)| [json!(room.pool_index), json!(room.name), json!(room.uses)]);
        let unused = self
            .unused_rooms()
            .into_iter()
            .map(|(room, reason)| [json!(room.pool_index), json!(room.name), json!(reason)]);
        let disabled = self.rooms.iter().filter(|room| !room.enabled && room.uses == 0).count();
        [
            self.headline() + "\n",
            "Shapes: the sum over a set, then each palace's mean".into(),
            table(["figure", "mean", "least", "median", "most", "1", "2", "3", "4", "5", "6", "great"], figures),
            "Exits that the pool is short of".into(),
            table(["palaces", "exits", "layouts", "used a palace", "stubs", "ran out %"], short),
            if every_room { "Rooms by use" } else { "Most and least used rooms (--every-room lists them all)" }.into(),
            table(["pool_index", "name", "uses"], named),
            format!("Never used, besides {disabled} that are not enabled"),
            table(["pool_index", "name", "why"], unused),
        ]
        .join("\n")
    }
}
