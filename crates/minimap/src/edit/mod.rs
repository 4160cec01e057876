//! `edit`: changes by meaning.

pub(crate) mod export;
pub(crate) mod save;
pub(crate) mod set;

use std::collections::HashSet;

use roomwright_core::{Changes, Error, Filter, Input, Operation, Result, words};

use self::{
    save::{refuse_crashes, save},
    set::number,
};
use crate::{
    file::{
        folder::{FolderEntry, by_dungeon},
        paths::has_same_name,
    },
    game::dungeon::DungeonObject,
    model::{
        Cell, FloorName, Icon, IconField, IconKind, Minimap, Override, PANEL_CELLS, Sides, Tile, panel::centre_together,
    },
    records::{self, Rows, entries, game_data},
};

pub(crate) static OPERATIONS: &[Operation] = &[
    Operation::new("open", "X,Y SIDES [one-way]", "Open sides (north, or letters such as NE) on both of their rooms"),
    Operation::new("close", "X,Y SIDES [one-way]", "Close sides on both of their rooms"),
    Operation::new(
        "add-room",
        "X,Y [SIDES]",
        "Add a room, open on both rooms of those sides; the grid grows to hold it",
    ),
    Operation::new(
        "remove-room",
        "X,Y",
        "Turn a room into filler, with its icon and overrides, and close the sides that face it",
    ),
    Operation::new("entrance", "X,Y", "Put the arrow under a room, and open that room to the south"),
    Operation::new(
        "place-icon",
        "X,Y [chest|boss] [KEY]",
        "Place an icon; without a key, that of the game's chest or boss there",
    ),
    Operation::new("move-icon", "X,Y X,Y", "Move an icon to another room"),
    Operation::new("remove-icon", "X,Y", "Clear a cell's icon"),
    Operation::new(
        "add-override",
        "KEY X,Y +SIDES|SIDES|TILE",
        "Once KEY is set, open more sides of a cell, or give it another tile",
    ),
    Operation::new("remove-override", "KEY|X,Y [X,Y]", "Remove the overrides with a key, of a cell, or both"),
    Operation::new("resize", "WIDTH HEIGHT", "Add or drop columns at the right and rows at the bottom"),
    Operation::new(
        "shift",
        "DX DY",
        "Move everything by whole cells, adding or dropping columns at the left and rows at the top",
    ),
    Operation::new("centre", "", "Centre a floor in the panel or, in a folder, each dungeon's floors together"),
    Operation::new("center", "", "The same as centre"),
    Operation::new("arrange", "", "Place all floors of the dungeon side by side in the panel"),
    Operation::new("add-floor", "WIDTH HEIGHT", "Add the dungeon's next floor, all filler"),
    Operation::new("add-variant", "", "Copy a floor to its _alt variant"),
    Operation::new("remove-floor", "", "Delete a variant, or a dungeon's last floor with its variant"),
];

pub(crate) fn edit(input: Input<'_>, name: &str, filter: &Filter, arguments: &[String]) -> Result<Changes> {
    let (understood, entries) = (Rows::Floors.understand(filter)?, entries(input)?);
    let mut chosen = Vec::new();
    for entry in &entries {
        chosen.extend(records::floor(entry, entry.map()?, &understood).map(|_| entry));
    }
    let Some(&first) = chosen.first() else { return Err(filter.nothing_selected("floor")) };
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let is_one_dungeon = chosen.iter().all(|entry| dungeon_of(entry) == dungeon_of(first));
    match (name, &arguments[..]) {
        ("centre" | "center", []) => centre(input, &chosen),
        ("arrange", []) => arrange(input, &entries, &chosen),
        ("add-floor", size) if is_one_dungeon => add_floor(input, first, size),
        _ if chosen.len() > 1 => Err(Error::Usage(format!(
            "`{name}` changes one floor, and there are {}; name its file, or add --where name={}",
            chosen.len(),
            first.floor_name()
        ))),
        ("add-variant", []) => add_variant(input, first),
        ("remove-floor", []) => remove_floor(input, first),
        _ => {
            let mut map = first.map()?.clone();
            change(input, first, &mut map, name, &arguments)?;
            save(input.files, [(first, map)])
        }
    }
}

fn change(input: Input<'_>, entry: &FolderEntry, map: &mut Minimap, name: &str, arguments: &[&str]) -> Result<()> {
    match (name, arguments) {
        ("open" | "close", [cell, sides @ ..]) => {
            let (one_way, sides): (Vec<&str>, Vec<&str>) =
                sides.iter().partition(|word| word.eq_ignore_ascii_case("one-way"));
            if sides.is_empty() {
                return Err(Operation::misused(OPERATIONS, name));
            }
            let cell = cell.parse()?;
            sides.join(",").parse::<Sides>()?.iter().try_for_each(|side| match name {
                _ if !one_way.is_empty() => map.set_side(cell, side, name == "open"),
                "open" => map.open(cell, side),
                _ => map.close(cell, side),
            })
        }
        ("add-room", [cell, sides @ ..]) => add_room(map, cell.parse()?, sides.join(",").parse()?),
        ("remove-room", [cell]) => map.remove_room(cell.parse()?),
        ("entrance", [cell]) => map.set_entrance(cell.parse()?),
        ("place-icon", [cell, rest @ ..]) => {
            let icon = match rest {
                [kind, key] => Icon { kind: kind.parse()?, key: (*key).into() },
                [key] if IconKind::read(key).is_none() => Icon::chest(*key),
                [] | [_] => {
                    icon_from_game(input, entry, cell.parse()?, rest.first().map(|kind| kind.parse()).transpose()?)?
                }
                _ => return Err(Operation::misused(OPERATIONS, name)),
            };
            place_icon(input, entry, map, cell.parse()?, icon)
        }
        ("move-icon", [from, to]) => {
            let (from, to) = (from.parse()?, to.parse()?);
            let icon = map.icon(from).cloned().ok_or_else(|| Error::Refused(format!("{from} has no icon")))?;
            if to != from {
                require_no_icon(map, to)?;
            }
            map.set_icon(from, None).and_then(|()| map.set_icon(to, Some(icon)))
        }
        ("remove-icon", [cell]) => map.set_icon(cell.parse()?, None),
        ("add-override", [key, cell, tile]) => add_override(entry, map, key, cell.parse()?, tile),
        ("remove-override", [_] | [_, _]) => {
            let is_named = |rule: &Override, word: &str| {
                rule.key == word || word.parse().is_ok_and(|cell: Cell| cell == rule.cell)
            };
            match map.remove_overrides(|rule| arguments.iter().all(|word| is_named(rule, word))) {
                0 => Err(Error::Refused(format!(
                    "no override has {}; `list --table overrides` shows them",
                    words::list(arguments, "and")
                ))),
                _ => Ok(()),
            }
        }
        ("resize", size) => read_size(name, size).and_then(|(width, height)| map.resize(width, height)),
        ("shift", [_] | [_, _]) => arguments.join(",").parse().and_then(|by: Cell| map.shift(by.x, by.y)),
        _ => Err(Operation::misused(OPERATIONS, name)),
    }
}

/// The grid grows for a room only as far as the panel can show, since a cell beyond is most likely a slip.
fn add_room(map: &mut Minimap, cell: Cell, open: Sides) -> Result<()> {
    let before = map.size();
    map.add_room(cell, open)?;
    let (width, height) = map.size();
    if width > before.0.max(PANEL_CELLS) || height > before.1.max(PANEL_CELLS) {
        return Err(Error::Refused(format!(
            "a room at {cell} makes the floor {width}x{height}, and the panel shows {PANEL_CELLS}x{PANEL_CELLS} cells; \
             if that is meant, `resize {width} {height}` first"
        )));
    }
    Ok(())
}

/// An icon in the cell may get another kind or another key, or become the game's own. Any other would be lost.
fn place_icon(input: Input<'_>, entry: &FolderEntry, map: &mut Minimap, cell: Cell, icon: Icon) -> Result<()> {
    let amends = map.icon(cell).is_some_and(|old| old.kind == icon.kind || old.key == icon.key);
    let is_the_games = || icon_from_game(input, entry, cell, Some(icon.kind)).is_ok_and(|own| own == icon);
    match require_no_icon(map, cell) {
        Err(taken) if !amends && !is_the_games() => Err(taken),
        _ => map.set_icon(cell, Some(icon)),
    }
}

fn require_no_icon(map: &Minimap, cell: Cell) -> Result<()> {
    match map.content(cell).filter(|content| content.icon != IconField::None) {
        Some(other) => Err(Error::Refused(format!("{cell} has the {} already; remove that first", other.icon))),
        None => Ok(()),
    }
}

/// From `8 9`, `8,9` or `8x9`.
fn read_size(name: &str, arguments: &[&str]) -> Result<(usize, usize)> {
    match arguments.iter().flat_map(|word| word.split([',', 'x', 'X'])).collect::<Vec<_>>()[..] {
        [width, height] => Ok((number(width, "the width")?, number(height, "the height")?)),
        _ => Err(Operation::misused(OPERATIONS, name)),
    }
}

fn icon_from_game(input: Input<'_>, entry: &FolderEntry, cell: Cell, kind: Option<IconKind>) -> Result<Icon> {
    let unknown = |why: &str| {
        Error::Refused(format!("{why}, so the icon's key is not known; give it, as in `place-icon {cell} chest KEY`"))
    };
    let data = game_data(input)
        .map_err(|error| if input.settings.has("data") { error } else { unknown("the game's maps are not here") })?;
    let name = name_of(entry)?;
    let things = data.dungeon(&name.dungeon).map_or(&[][..], |dungeon| dungeon.at(name.floor, cell));
    let mut icons = things.iter().filter_map(DungeonObject::icon);
    let icon = icons.find(|icon| kind.is_none_or(|kind| (kind == IconKind::BOSS) == (icon.kind == IconKind::BOSS)));
    let icon = icon.ok_or_else(|| unknown(&format!("the game's maps have no such chest or boss at {cell}")))?;
    Ok(Icon { kind: kind.unwrap_or(icon.kind), ..icon })
}

fn add_override(entry: &FolderEntry, map: &mut Minimap, key: &str, cell: Cell, tile: &str) -> Result<()> {
    if let Some(name) = entry.name.as_ref().filter(|name| name.variant) {
        let base = name.with_variant(false).file_name();
        return Err(Error::Refused(format!(
            "the game ignores a variant's overrides; add it to {base}, and it applies to both"
        )));
    }
    let tile = match tile.strip_prefix('+') {
        Some(more) => {
            let open = map.sides_after_overrides(cell).unwrap_or_default();
            Tile::room(open.iter().chain(more.parse::<Sides>()?.iter()).collect())
        }
        None => tile.parse()?,
    };
    map.add_override(Override { key: key.into(), cell, tile })
}

fn dungeon_of(entry: &FolderEntry) -> String {
    entry.floor_name().dungeon.to_lowercase()
}

fn name_of(entry: &FolderEntry) -> Result<&FloorName> {
    entry.name.as_ref().ok_or_else(|| {
        Error::Refused(format!(
            "{} belongs to no dungeon; name it as the game would, such as one_0.txt",
            entry.path.display()
        ))
    })
}

/// All files of an entry's dungeon.
fn family(input: Input<'_>, entry: &FolderEntry) -> Result<Vec<FolderEntry>> {
    FolderEntry::open_dungeon(input.files, &entry.path, &name_of(entry)?.dungeon)
}

/// The path of another floor, beside an entry and in its form.
fn sibling(entry: &FolderEntry, name: &FloorName) -> Result<std::path::PathBuf> {
    match entry.export {
        Some(_) => Err(Error::Refused("a floor is added to the game's form; `build` the export first".into())),
        None => Ok(entry.path.with_file_name(name.file_name())),
    }
}

fn centre(input: Input<'_>, chosen: &[&FolderEntry]) -> Result<Changes> {
    let mut edited = Vec::new();
    for floors in chosen.chunk_by(|one, other| dungeon_of(one) == dungeon_of(other)) {
        let mut maps = floors.iter().map(|entry| entry.map().cloned()).collect::<Result<Vec<_>>>()?;
        centre_together(&mut maps.iter_mut().collect::<Vec<_>>());
        edited.extend(floors.iter().copied().zip(maps));
    }
    save(input.files, edited)
}

/// Places every floor of each dungeon that has a chosen one.
fn arrange(input: Input<'_>, entries: &[FolderEntry], chosen: &[&FolderEntry]) -> Result<Changes> {
    let wanted: HashSet<String> =
        chosen.iter().map(|entry| Ok(name_of(entry)?.dungeon.to_lowercase())).collect::<Result<_>>()?;
    let beside = (!input.files.is_folder(input.path)).then(|| family(input, chosen[0])).transpose()?;
    let mut edited = Vec::new();
    for loaded in by_dungeon(beside.as_deref().unwrap_or(entries)) {
        if wanted.contains(&loaded.name.to_lowercase()) {
            let mut dungeon = loaded.dungeon()?;
            dungeon.arrange()?;
            edited.extend(loaded.files().map(|(_, entry, _)| entry).zip(dungeon.maps().map(|(_, map)| map.clone())));
        }
    }
    save(input.files, edited)
}

fn add_floor(input: Input<'_>, entry: &FolderEntry, size: &[&str]) -> Result<Changes> {
    let (width, height) = read_size("add-floor", size)?;
    let family = family(input, entry)?;
    let next = by_dungeon(&family).first().map_or(0, |loaded| loaded.floors.len());
    let mut map = Minimap::new(width, height)?;
    map.centre();
    let path = sibling(entry, &FloorName::new(&name_of(entry)?.dungeon, next as u32))?;
    refuse_crashes(input.files, Changes::one(path, map.to_text()).only_creating())
}

fn add_variant(input: Input<'_>, entry: &FolderEntry) -> Result<Changes> {
    let path = sibling(entry, &name_of(entry)?.with_variant(true))?;
    if let Some(variant) =
        input.files.list(path.parent().unwrap_or(&path))?.iter().find(|own| has_same_name(own, &path))
    {
        return Err(Error::Refused(format!("{} exists already, and a floor has one variant", variant.display())));
    }
    let mut map = entry.map()?.clone();
    map.remove_overrides(|_| true);
    Ok(Changes::one(path, entry.file()?.rewritten(&map)).only_creating())
}

fn remove_floor(input: Input<'_>, entry: &FolderEntry) -> Result<Changes> {
    let (name, family) = (name_of(entry)?, family(input, entry)?);
    let names = family.iter().filter_map(|other| Some((other.name.as_ref()?, &other.path)));
    if let Some((next, _)) =
        names.clone().find(|(other, _)| !name.variant && other.floor.checked_sub(1) == Some(name.floor))
    {
        return Err(Error::Refused(format!(
            "without {name} the game would not load {next}; remove the last floor first"
        )));
    }
    let mut changes = Changes::new();
    names
        .filter(|(other, _)| other.floor == name.floor && (other.variant || !name.variant))
        .for_each(|(_, path)| changes.remove(path));
    Ok(changes)
}
