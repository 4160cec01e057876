//! Differences in words.

use roomwright_core::words;

use super::record::Record;
use crate::model::{IconField, Minimap, Side, Tile};

fn changed(field: &str, [old, new]: [String; 2]) -> Option<String> {
    (old != new).then(|| format!("{field}: {old} → {new}"))
}

pub(super) fn floor(maps: [Option<&Minimap>; 2]) -> Vec<String> {
    let [Some(old), Some(new)] = maps else {
        let summary = |map: &Minimap| format!("{}, {}", map.size_text(), words::count(map.rooms().count(), "room"));
        return maps.into_iter().flatten().map(summary).collect();
    };
    let offset = changed("offset", [old, new].map(|map| format!("{},{}", map.offset.0, map.offset.1)));
    offset.into_iter().chain(changed("size", [old, new].map(Minimap::size_text))).collect()
}

pub(super) fn cell(records: [Option<&Record<'_>>; 2]) -> Vec<String> {
    let icons = records.map(|record| record.map_or(&IconField::None, Record::icon_field).to_string());
    let overrides = records.map(|record| match record.filter(|record| !record.overrides.is_empty()) {
        Some(record) => record.overrides.iter().map(ToString::to_string).collect::<Vec<_>>().join(", then "),
        None => "none".into(),
    });
    let mut details = tile(records.map(|record| record?.tile()));
    details.extend(changed("icon", icons).into_iter().chain(changed("overrides", overrides)));
    details
}

fn tile(tiles: [Option<Tile>; 2]) -> Vec<String> {
    if let [Some(old), Some(new)] = tiles.map(|tile| tile?.sides()) {
        let states = |side| [old, new].map(|open| if open.has(side) { "open" } else { "closed" }.into());
        return Side::ALL.into_iter().filter_map(|side| changed(&side.to_string(), states(side))).collect();
    }
    // The change of size already covers filler and blanks that were added or dropped with it.
    let is_padding = tiles.contains(&None) && tiles.iter().flatten().all(|tile| tile.is_padding());
    let texts = tiles.map(|tile| tile.map_or("none".into(), |tile| tile.to_string()));
    changed("tile", texts).filter(|_| !is_padding).into_iter().collect()
}
