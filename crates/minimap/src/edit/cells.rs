//! The operations that change the cells of one floor.

use roomwright_core::{Error, Result};

use super::operation::{KeyOrCell, MinimapOperation, OverrideTile, SidesOfRoom};
use crate::{
    document::MinimapDocument,
    file::FolderEntry,
    game::DungeonObject,
    model::{Cell, FloorName, Icon, IconField, IconKind, Minimap, Override, PANEL_CELLS, Sides, Tile},
};

pub(super) fn changed(
    document: &MinimapDocument,
    entry: &FolderEntry,
    operation: &MinimapOperation,
) -> Result<Minimap> {
    let mut map = entry.map()?.clone();
    match operation.clone() {
        MinimapOperation::Open(sides) => set_sides(&mut map, sides, true),
        MinimapOperation::Close(sides) => set_sides(&mut map, sides, false),
        MinimapOperation::AddRoom { cell, sides } => add_room(&mut map, cell, sides.unwrap_or_default()),
        MinimapOperation::RemoveRoom { cell } => map.remove_room(cell),
        MinimapOperation::Entrance { cell } => map.set_entrance(cell),
        MinimapOperation::PlaceIcon { cell, icon: kind, key } => {
            let from_game = |kind| icon_from_game(document, entry, cell, kind);
            let icon =
                key.map_or_else(|| from_game(kind), |key| Ok(Icon { kind: kind.unwrap_or(IconKind::CHEST), key }))?;
            // Replacing an icon loses it, unless its kind or key stays, or the new icon is what the game has there.
            let keeps_part = map.icon(cell).is_some_and(|old| old.kind == icon.kind || old.key == icon.key);
            match require_no_icon(&map, cell) {
                Err(taken) if !keeps_part && !from_game(Some(icon.kind)).is_ok_and(|own| own == icon) => Err(taken),
                _ => map.set_icon(cell, Some(icon)),
            }
        }
        MinimapOperation::MoveIcon { from, to } => move_icon(&mut map, from, to),
        MinimapOperation::RemoveIcon { cell } => map.set_icon(cell, None),
        MinimapOperation::AddOverride { key, cell, tile } => add_override(&mut map, &entry.floor, key, cell, tile),
        MinimapOperation::RemoveOverride { first, second } => remove_overrides(&mut map, [Some(first), second]),
        MinimapOperation::Resize { width, height } => map.resize(width, height),
        MinimapOperation::Shift { dx, dy } => map.shift(dx, dy),
        _ => unreachable!("the other operations change whole files"),
    }?;
    Ok(map)
}

fn set_sides(map: &mut Minimap, SidesOfRoom { cell, sides, one_way }: SidesOfRoom, open: bool) -> Result<()> {
    sides.iter().try_for_each(|side| match open {
        _ if one_way => map.set_side(cell, side, open),
        true => map.open(cell, side),
        false => map.close(cell, side),
    })
}

/// The grid grows only as far as the panel can show, because a cell beyond that is probably a typo.
fn add_room(map: &mut Minimap, cell: Cell, open: Sides) -> Result<()> {
    let before = map.size();
    map.add_room(cell, open)?;
    let (width, height) = map.size();
    if width > before.0.max(PANEL_CELLS) || height > before.1.max(PANEL_CELLS) {
        return Err(Error::refused(format!(
            "a room at {cell} makes the floor {width}x{height}, and the panel shows {PANEL_CELLS}x{PANEL_CELLS} cells; \
             if you want that, run `resize {width} {height}` first"
        )));
    }
    Ok(())
}

fn move_icon(map: &mut Minimap, from: Cell, to: Cell) -> Result<()> {
    let icon = map.icon(from).cloned().ok_or_else(|| Error::refused(format!("{from} has no icon")))?;
    map.set_icon(from, None)?;
    require_no_icon(map, to)?;
    map.set_icon(to, Some(icon))
}

fn require_no_icon(map: &Minimap, cell: Cell) -> Result<()> {
    match map.content(cell).filter(|content| content.icon != IconField::None) {
        Some(other) => Err(Error::refused(format!("{cell} has the {} already; remove that first", other.icon))),
        None => Ok(()),
    }
}

fn icon_from_game(document: &MinimapDocument, entry: &FolderEntry, cell: Cell, kind: Option<IconKind>) -> Result<Icon> {
    let unknown =
        |why: &str| Error::refused(format!("{why}; give the icon's key, as in `place-icon {cell} chest KEY`"));
    let data = document.data()?.ok_or_else(|| unknown("the game's maps are not here"))?;
    let name = entry.require_name()?;
    let objects = data.dungeon(&name.dungeon).map_or(&[][..], |dungeon| dungeon.at(name.floor, cell));
    let mut icons = objects.iter().filter_map(DungeonObject::icon);
    let icon = icons.find(|icon| kind.is_none_or(|kind| (kind == IconKind::BOSS) == (icon.kind == IconKind::BOSS)));
    let icon = icon.ok_or_else(|| unknown(&format!("the game's maps have no such chest or boss at {cell}")))?;
    Ok(Icon { kind: kind.unwrap_or(icon.kind), ..icon })
}

fn add_override(map: &mut Minimap, floor: &FloorName, key: String, cell: Cell, tile: OverrideTile) -> Result<()> {
    if floor.variant {
        let base = floor.with_variant(false).file_name();
        return Err(Error::refused(format!("the game ignores an override in a variant; add it to {base} instead")));
    }
    let open = map.sides_after_overrides(cell).unwrap_or_default();
    let tile = match tile {
        OverrideTile::MoreSides(more) => Tile::room(open.iter().chain(more.iter()).collect()),
        OverrideTile::Whole(tile) => tile,
    };
    map.add_override(Override { key, cell, tile })
}

fn remove_overrides(map: &mut Minimap, selectors: [Option<KeyOrCell>; 2]) -> Result<()> {
    let selects = |selector: &KeyOrCell, rule: &Override| match selector {
        KeyOrCell::Cell(cell) => rule.cell == *cell,
        KeyOrCell::Key(key) => rule.key == *key,
    };
    match map.remove_overrides(|rule| selectors.iter().flatten().all(|selector| selects(selector, rule))) {
        0 => Err(Error::refused("no override has that key or cell; `list` shows them in the table `overrides`")),
        _ => Ok(()),
    }
}
