//! Graphviz's DOT language.

use std::fmt::Write;

use roomwright_core::{
    graph::{
        LinkPair, RoomId,
        labelled_graph::{Area, ContentKind, LabelledGraph},
    },
    words,
};

use super::positions::{self, CombinedGrid, GridPosition};

/// From one cell to the next, in inches.
const PITCH: [f64; 2] = [2.6, 1.8];
/// Graphviz refuses very long strings, and nobody could read them in a box.
const MAX_TEXT_CHARS: usize = 1000;
const MAX_CONTENTS_SHOWN: usize = 3;

pub(super) fn text(world: &LabelledGraph, title: &str, areas: &[Area]) -> String {
    // Where the source has no grid, Graphviz's own layout does better than cells would.
    let grid = areas.iter().all(positions::has_grid).then(|| CombinedGrid::of(areas));
    let title = quoted([title]);
    let engine = if grid.is_some() { "layout=neato, splines=true, " } else { "" };
    let mut text = format!(
        "digraph {title} {{\n  graph [{engine}label={title}, labelloc=t, fontname=Helvetica];\n  \
        node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11];\n  \
        edge [fontname=Helvetica, fontsize=9];\n"
    );
    for (number, area) in areas.iter().enumerate() {
        for (level, rooms) in area.rooms_by_level().into_iter().enumerate() {
            let heading = (areas.len() > 1).then_some(&area.name).into_iter().chain(area.levels.get(level));
            let heading: Vec<&str> = heading.map(String::as_str).collect();
            let (name, label) = (format!("{number}_{level}"), quoted(heading.iter().copied()));
            let _ = match &grid {
                None if !heading.is_empty() => writeln!(text, "  subgraph cluster_{name} {{\n    label={label};"),
                // Among pinned rooms a cluster's label would be hidden, so it goes in the free row above them.
                Some(grid) if areas.len() > 1 || area.levels.len() > 1 => {
                    let cells = || rooms.iter().map(|&room| grid.positions[number][room].cell);
                    let [left, top] = [0, 1].map(|axis| cells().map(|cell| cell[axis]).min().unwrap_or(0));
                    let at = pinned([f64::from(left) + 0.5, f64::from(top) - 0.1]);
                    writeln!(text, "  subgraph {{\n    heading{name} [label={label}, shape=plain, fontsize=18, {at}];")
                }
                _ => writeln!(text, "  subgraph {{"),
            };
            for room in rooms {
                let position = grid.as_ref().map(|grid| grid.positions[number][room]);
                let _ = writeln!(text, "    a{number}r{room} [{}];", node(world, area, room, position));
            }
            text += "  }\n";
        }
        for pair in area.link_pairs() {
            let link = area.graph().links()[pair.link];
            let _ = writeln!(text, "  a{number}r{} -> a{number}r{} [{}];", link.from, link.to, edge(area, pair));
        }
    }
    text + "}\n"
}

fn node(world: &LabelledGraph, area: &Area, id: RoomId, position: Option<GridPosition>) -> String {
    let room = &area.rooms()[id];
    let needs = world.describe(area.graph().needs(id)).map(|needs| format!("needs {needs}"));
    let more = room.contents.len().saturating_sub(MAX_CONTENTS_SHOWN);
    let more = (more > 0).then(|| format!("and {more} more"));
    let contents =
        room.contents.iter().take(MAX_CONTENTS_SHOWN).map(|content| content.name.as_str()).chain(more.as_deref());
    let mut attributes =
        format!("label={}", quoted([room.name.as_str()].into_iter().chain(needs.as_deref()).chain(contents)));
    let holds = |kind| room.contents.iter().any(|content| content.kind == kind);
    let colours = [
        (area.has_entrance && id == area.graph().entrance, "palegreen"),
        (holds(ContentKind::Boss) || area.goal == Some(id), "lightpink"),
        (holds(ContentKind::Treasure), "gold"),
        (room.is_deadly, "gray"),
    ];
    if let Some((_, colour)) = colours.iter().find(|(applies, _)| *applies) {
        let _ = write!(attributes, ", fillcolor={colour}");
    }
    let description = Some(room.description.as_str()).filter(|text| !text.is_empty());
    let unshown = room.contents.iter().skip(MAX_CONTENTS_SHOWN).map(|content| content.name.as_str());
    if description.is_some() || more.is_some() {
        let unshown = more.as_ref().map(|_| format!("Also: {}", words::list(unshown, "and")));
        let _ = write!(attributes, ", tooltip={}", quoted(description.into_iter().chain(unshown.as_deref())));
    }
    if let Some(position) = position {
        let _ = write!(attributes, ", {}", pinned(position.middle()));
    }
    attributes
}

fn pinned([x, y]: [f64; 2]) -> String {
    format!("pos=\"{:.2},{:.2}!\"", x * PITCH[0], -y * PITCH[1])
}

fn edge(area: &Area, pair: LinkPair) -> String {
    let (link, label) = (area.graph().links()[pair.link], &area.links()[pair.link]);
    let mut attributes = format!("dir={}", if pair.back.is_some() { "both" } else { "forward" });
    let lock = label.lock.as_ref().map(|lock| format!("needs {lock}"));
    let name = Some(label.name.as_str()).filter(|name| !name.is_empty());
    if name.is_some() || lock.is_some() {
        let _ = write!(attributes, ", label={}", quoted(name.into_iter().chain(lock.as_deref())));
    }
    if let Some(side) = link.side {
        let _ = write!(attributes, ", class={side}");
    }
    if link.falls {
        attributes += ", style=dashed";
    }
    attributes
}

/// Joins lines into one DOT string, escaped so that it is displayed literally. In a label a backslash starts an escape,
/// and `&` an entity.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escaped = |line| {
        let line: String = words::one_line(line).chars().take(MAX_TEXT_CHARS).collect();
        line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.into_iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}
