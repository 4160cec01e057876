//! `diff`: by floor and cell.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::{
    Difference, DifferenceKind, Error, Input, Result,
    scene::{Drawing, Picture},
    words,
};

use super::entries;
use crate::{
    draw::{CellLabel, CellLabelKind, Layer, draw_with_labels},
    file::folder::FolderEntry,
    model::{Cell, CellContent, IconField, Minimap, Side, Tile},
};

/// One floor before and after.
struct Pair {
    name: String,
    maps: [Option<Minimap>; 2],
}

fn pairs(old: Input<'_>, new: Input<'_>) -> Result<Vec<Pair>> {
    let is_folder = old.files.is_folder(old.path);
    if is_folder != new.files.is_folder(new.path) {
        return Err(Error::Usage("compare two files, or two folders".into()));
    }
    let mut pairs = BTreeMap::<String, Pair>::new();
    for (side, input) in [old, new].into_iter().enumerate() {
        for entry in entries(input)? {
            let key = if is_folder { FolderEntry::stem(&entry).to_lowercase() } else { String::new() };
            let pair = pairs.entry(key).or_insert_with(|| Pair { name: entry.stem(), maps: [None, None] });
            pair.maps[side] = Some(entry.map()?.clone());
        }
    }
    Ok(pairs.into_values().filter(|pair| pair.maps[0] != pair.maps[1]).collect())
}

pub(crate) fn diff(old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
    let is_folder = old.files.is_folder(old.path);
    let mut differences = Vec::new();
    for Pair { name, maps } in pairs(old, new)? {
        let whole = |kind, map: &Minimap| {
            let details = vec![format!("{}, {}", map.size_text(), words::count(map.rooms().count(), "room"))];
            Difference { kind, subject: name.clone(), details }
        };
        match &maps {
            [Some(old), Some(new)] => {
                let details = header(old, new);
                differences.extend((!details.is_empty()).then(|| Difference {
                    kind: DifferenceKind::Changed,
                    subject: name.clone(),
                    details,
                }));
                let subject = |cell: Cell| if is_folder { format!("{name} {cell}") } else { cell.to_string() };
                differences.extend(cells(old, new).map(|(cell, kind, details)| Difference {
                    kind,
                    subject: subject(cell),
                    details,
                }));
            }
            [old, new] => {
                differences.extend(old.iter().map(|map| whole(DifferenceKind::Removed, map)));
                differences.extend(new.iter().map(|map| whole(DifferenceKind::Added, map)));
            }
        }
    }
    Ok(differences)
}

fn changed(field: &str, old: String, new: String) -> Option<String> {
    (old != new).then(|| format!("{field}: {old} → {new}"))
}

fn header(old: &Minimap, new: &Minimap) -> Vec<String> {
    let offset = |map: &Minimap| format!("{},{}", map.offset.0, map.offset.1);
    changed("offset", offset(old), offset(new))
        .into_iter()
        .chain(changed("size", old.size_text(), new.size_text()))
        .collect()
}

fn cells<'a>(old: &'a Minimap, new: &'a Minimap) -> impl Iterator<Item = (Cell, DifferenceKind, Vec<String>)> {
    let rules = [old, new].map(Minimap::overrides_by_cell);
    let all =
        old.cells().chain(new.cells()).map(|(cell, _)| cell).chain(rules.iter().flat_map(BTreeMap::keys).copied());
    all.collect::<BTreeSet<Cell>>().into_iter().filter_map(move |cell| {
        let [before, after] = [old, new].map(|map| map.content(cell));
        let icon =
            |content: Option<&CellContent>| content.map_or(&IconField::None, |content| &content.icon).to_string();
        let [old_rules, new_rules] = rules.each_ref().map(|rules| {
            rules.get(&cell).map_or("none".into(), |rules| {
                rules.iter().map(ToString::to_string).collect::<Vec<_>>().join(", then ")
            })
        });
        let mut details = tile(before.map(|content| content.tile), after.map(|content| content.tile));
        details.extend(changed("icon", icon(before), icon(after)));
        details.extend(changed("overrides", old_rules, new_rules));
        let kind = match (old.sides(cell), new.sides(cell)) {
            (None, Some(_)) => DifferenceKind::Added,
            (Some(_), None) => DifferenceKind::Removed,
            _ => DifferenceKind::Changed,
        };
        (!details.is_empty()).then_some((cell, kind, details))
    })
}

/// Filler and blanks that only come or go with the grid's size are told by that.
fn tile(old: Option<Tile>, new: Option<Tile>) -> Vec<String> {
    let is_void = |tile: Option<Tile>| tile.is_none_or(|tile| tile == Tile::FILLER || tile.is_blank());
    if let (Some(old), Some(new)) = (old.and_then(Tile::sides), new.and_then(Tile::sides)) {
        let state = |open: bool| if open { "open" } else { "closed" }.to_owned();
        return Side::ALL
            .iter()
            .filter_map(|&side| changed(&side.to_string(), state(old.has(side)), state(new.has(side))))
            .collect();
    }
    let text = |tile: Option<Tile>| tile.map_or("none".into(), |tile| tile.to_string());
    changed("tile", text(old), text(new))
        .filter(|_| old.and(new).is_some() || !is_void(old) || !is_void(new))
        .into_iter()
        .collect()
}

/// Each floor that differs, before and after, with its changed cells marked.
pub(crate) fn pictures(old: Input<'_>, new: Input<'_>) -> Result<Drawing> {
    let mut pictures = Vec::new();
    for Pair { name, maps } in pairs(old, new)? {
        let mut labels = Vec::new();
        let mut caption = String::new();
        if let [Some(old), Some(new)] = &maps {
            labels.extend(cells(old, new).map(|(cell, _, details)| CellLabel {
                layer: 0,
                cell,
                kind: CellLabelKind::Alert,
                text: details.join("; "),
            }));
            caption = header(old, new).join("; ");
        }
        for (when, map) in ["before", "after"].into_iter().zip(maps).filter_map(|(when, map)| Some((when, map?))) {
            let title = format!("{name} {when}");
            let scene = draw_with_labels(&title, &[Layer { name: name.clone(), map }], &labels);
            pictures.push(Picture { name: title.clone(), title, caption: caption.clone(), scene });
        }
    }
    if pictures.is_empty() {
        return Err(Error::Refused("the minimaps are alike, so there is nothing to draw".into()));
    }
    Ok(Drawing { title: "Minimaps before and after".into(), pictures })
}
