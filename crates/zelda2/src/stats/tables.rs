use roomwright_core::{Table, words};
use serde_json::{Value, json};

use super::{FigureDistribution, RoomUse, Stats};

/// How many of the most and the least used rooms are named, unless all are asked for.
const EXTREMES: usize = 5;

fn table(columns: &[&str], rows: impl Iterator<Item = Vec<Value>>) -> String {
    let row = |cells: Vec<Value>| columns.iter().map(|&column| column.into()).zip(cells).collect();
    Table::new(columns.iter().copied(), rows.map(row).collect()).to_text()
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
        let figures = self.figures.iter().map(|FigureDistribution { figure, set, palaces }| {
            let of_set = [json!(figure), rounded(set.mean), json!(set.least), json!(set.median), json!(set.most)];
            of_set.into_iter().chain(palaces.iter().map(|palace| rounded(palace.mean))).collect()
        });
        let short = self.shapes.iter().filter(|shape| shape.is_short).map(|shape| {
            let use_of = [shape.used, shape.stubs, 100.0 * shape.ran_out].map(rounded);
            [[json!(shape.palaces), json!(shape.exits), json!(shape.layouts)], use_of].concat()
        });
        let room_row = |room: &RoomUse, last: Value| vec![json!(room.pool_index), json!(room.name), last];
        let used = self.used_rooms();
        let is_shown = |&(rank, _): &(usize, _)| every_room || rank < EXTREMES || rank + EXTREMES >= used.len();
        let shown = used.iter().enumerate().filter(is_shown).map(|(_, room)| room_row(room, json!(room.uses)));
        let unused = self.unused_rooms().into_iter().map(|(room, reason)| room_row(room, json!(reason)));
        let disabled = self.rooms.iter().filter(|room| !room.enabled && room.uses == 0).count();
        [
            self.headline() + "\n",
            "Shapes: the sum over a set, then each palace's mean".into(),
            table(&["figure", "mean", "least", "median", "most", "1", "2", "3", "4", "5", "6", "great"], figures),
            "Exits that the pool is short of".into(),
            table(&["palaces", "exits", "layouts", "used per palace", "stubs", "ran out %"], short),
            if every_room { "Rooms by use" } else { "Most and least used rooms (the option `every-room` lists all)" }
                .into(),
            table(&["pool_index", "name", "uses"], shown),
            format!("Never used, not counting {disabled} disabled rooms"),
            table(&["pool_index", "name", "why"], unused),
        ]
        .join("\n")
    }
}
