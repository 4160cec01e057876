//! A three-way merge of one floor: by cell, and within a cell by side, icon and overrides.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::Conflict;
use serde_json::Value;

use super::{Cell, CellContent, IconField, Minimap, Override, PANEL_CELLS, Side, Tile};

/// The merged floor, which has `theirs` in each conflict, and the conflicts. The versions are base, ours and theirs.
pub(crate) fn merge(name: &str, versions: [&Minimap; 3]) -> (Minimap, Vec<Conflict>) {
    let mut merger = Merger { subject: name.into(), conflicts: Vec::new() };
    let [base, ours, theirs] = versions;
    let mut merged = if is_shifted(base, ours) || is_shifted(base, theirs) {
        // Cells cannot be matched by position, so the grid counts as one value.
        let grids = versions.map(|map| (map.size(), &map.contents, &map.overrides));
        let describe = |&((width, height), ..): &((usize, usize), _, _)| format!("changed, {width}x{height}").into();
        if merger.pick(Some("grid"), grids, describe) == grids[1] { ours.clone() } else { theirs.clone() }
    } else {
        merger.grid(versions)
    };
    merger.subject = name.into();
    merged.offset = (
        merger.pick(Some("offset_x"), versions.map(|map| map.offset.0), |&x| x.into()),
        merger.pick(Some("offset_y"), versions.map(|map| map.offset.1), |&y| y.into()),
    );
    (merged, merger.conflicts)
}

/// Whether the rooms of `base` are found better at another position in `changed`, as after `shift`.
fn is_shifted(base: &Minimap, changed: &Minimap) -> bool {
    let rooms: Vec<_> = base.rooms().collect();
    let matches = |dx, dy| rooms.iter().filter(|(cell, open)| changed.sides(cell.moved(dx, dy)) == Some(*open)).count();
    let (in_place, reach) = (matches(0, 0), PANEL_CELLS as i32);
    in_place < rooms.len() && (-reach..=reach).any(|dx| (-reach..=reach).any(|dy| matches(dx, dy) > in_place))
}

struct Merger {
    /// The floor or cell that is being merged.
    subject: String,
    conflicts: Vec<Conflict>,
}

impl Merger {
    /// The side that changed a value. If both changed it differently, that is a conflict.
    fn pick<T: PartialEq>(
        &mut self,
        field: Option<&str>,
        [base, ours, theirs]: [T; 3],
        describe: impl Fn(&T) -> Value,
    ) -> T {
        if theirs == base {
            return ours;
        }
        if ours != base && ours != theirs {
            let (subject, field) = (self.subject.clone(), field.map(String::from));
            self.conflicts.push(Conflict { subject, field, ours: describe(&ours), theirs: describe(&theirs) });
        }
        theirs
    }

    fn grid(&mut self, versions: [&Minimap; 3]) -> Minimap {
        let (widths, heights) = (versions.map(|map| map.width), versions.map(|map| map.height));
        let largest = |lengths: [usize; 3]| lengths.into_iter().max().unwrap_or(0);
        let padded = versions.map(|map| {
            let mut padded = map.clone();
            padded.resize(largest(widths), largest(heights)).expect("growing loses nothing");
            padded
        });
        let (name, overrides) = (self.subject.clone(), padded.each_ref().map(Minimap::overrides_by_cell));
        let mut cells: BTreeSet<Cell> = padded[0].cells().map(|(cell, _)| cell).collect();
        cells.extend(overrides.iter().flat_map(BTreeMap::keys));
        let (mut merged, mut from_theirs) = (padded[1].clone(), BTreeSet::new());
        for cell in cells {
            self.subject = format!("{name} {cell}");
            let states = [0, 1, 2].map(|version| CellState {
                content: padded[version].content(cell).cloned().unwrap_or(Tile::BLANK.into()),
                overrides: overrides[version].get(&cell).map_or(&[], Vec::as_slice),
            });
            let ours = states[1].overrides;
            let state = self.cell(states);
            from_theirs.extend((state.overrides != ours).then_some(cell));
            merged.content_mut(cell).into_iter().for_each(|content| *content = state.content.clone());
        }
        merged.overrides.retain(|rule| !from_theirs.contains(&rule.cell));
        merged.overrides.extend(padded[2].overrides.iter().filter(|rule| from_theirs.contains(&rule.cell)).cloned());
        let length = |[base, ours, theirs]: [usize; 3]| match base {
            _ if theirs == base => ours,
            _ if ours == base => theirs,
            _ => ours.max(theirs),
        };
        // If one side uses cells that the other dropped, the grid keeps its largest size.
        let _ = merged.resize(length(widths), length(heights));
        merged
    }

    fn cell<'a>(&mut self, states: [CellState<'a>; 3]) -> CellState<'a> {
        let [Some(base), Some(ours), Some(theirs)] = states.each_ref().map(|state| state.content.tile.sides()) else {
            // An icon or an override makes no sense in a room that the other side removed.
            return self.pick(None, states, CellState::describe);
        };
        let side = |side| if ours.has(side) == base.has(side) { theirs.has(side) } else { ours.has(side) };
        let tile = Tile::room(Side::ALL.into_iter().filter(|&one| side(one)).collect());
        let icons = states.each_ref().map(|state| &state.content.icon);
        let icon = self.pick(Some("icon"), icons, |icon| icon.to_string().into()).clone();
        let overrides = self.pick(Some("overrides"), states.each_ref().map(|state| state.overrides), |rules| {
            rules.iter().map(ToString::to_string).collect()
        });
        CellState { content: CellContent { tile, icon }, overrides }
    }
}

#[derive(PartialEq)]
struct CellState<'a> {
    content: CellContent,
    overrides: &'a [&'a Override],
}

impl CellState<'_> {
    fn describe(&self) -> Value {
        let icon = (self.content.icon != IconField::None).then(|| self.content.icon.to_string());
        let parts = [self.content.tile.to_string()]
            .into_iter()
            .chain(icon)
            .chain(self.overrides.iter().map(ToString::to_string));
        parts.collect::<Vec<_>>().join(", ").into()
    }
}
