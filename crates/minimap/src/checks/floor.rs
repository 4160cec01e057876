//! Checks of one floor that need no other file.

use std::collections::BTreeMap;

use roomwright_core::{Finding, Severity, words};

use crate::{
    file::MinimapFile,
    model::{Cell, IconField, Override, PANEL_CELLS, Side, Tile, panel::MAP_AREA, parse_integer},
};

roomwright_core::checks! {
    UNKNOWN_TILE = Error UnknownMinimapTile "A cell or an override has a tile outside 0 to 20."
        "The game draws nothing there, or a piece of unrelated art. Rooms are 5 to 20; `edit` and `set` choose the \
        number from the open sides.";
    MALFORMED_ICON = Error MalformedIcon "An icon field is not NUMBER.KEY, so nothing is drawn."
        "The game ignores any field that does not have exactly one dot, so players never see the icon. In a Data \
        folder, the automatic fix writes the icon in the cell of its chest or boss.";
    UNKNOWN_ICON = Error UnknownIcon "An icon's number is not 1, 2 or 3."
        "1 is a chest, 2 an open chest and 3 the boss. For 0 or less the game draws nothing, and this is a warning. \
        For 4 or more it draws unrelated art.";
    BLANK_IN_KEY = Warning BlankInKey "The key of an icon or an override is empty, or has spaces around it."
        "The game compares keys exactly, so the icon never disappears or the override never applies. Remove the \
        spaces.";
    ICON_OFF_ROOM = Warning IconOffRoom "An icon is in a cell that has no room."
        "The compass shows the icon in solid rock. Usually it is off by one cell. In a Data folder, the automatic fix \
        moves the icon to its chest; otherwise use `edit FILE move-icon FROM TO`.";
    OVERRIDE_OUTSIDE = Error OverrideOutsideGrid "An override names a cell outside the grid."
        "Once its key is set, the game crashes whenever the inventory opens. Cells count from 0,0. A floor's \
        overrides also apply to its _alt variant, so they must fit that grid too.";
    LEAVES_PANEL = Warning LeavesPanel "A floor does not fit in the map area of the panel."
        "The game cuts off the part that is outside, or draws it over the items. A floor fits when the x offset is at \
        least -6, the y offset at least -2, x offset + 8 × width at most 74, and y offset + 8 × height at most 82. \
        `edit FILE centre` sets the offsets. If only blank cells are outside, this is a note.";
    ONE_WAY = Note OneWayOpening "A room is open on a side where its neighbour is not."
        "The game's own minimaps do this for bombable walls, turnstiles, shutters and the room after the boss. If it \
        is a mistake, `edit FILE open X,Y SIDE` or `close` changes both rooms.";
}

/// `is_explained` picks the icon fields that another check has dealt with.
pub(super) fn check(file: &MinimapFile, is_explained: impl Fn(Cell) -> bool) -> Vec<Finding> {
    let mut findings = Vec::from_iter(panel(file));
    let unknown = |tile: Tile| format!("the game has no tile {}", tile.0);
    let overrides = file.map().overrides_by_cell();
    for (cell, content) in file.map().contents() {
        if !content.tile.is_known() {
            findings.push(file.at_tile(&UNKNOWN_TILE, cell, unknown(content.tile)).remedy(TILES));
        }
        let open = content.tile.sides().unwrap_or_default();
        findings.extend(open.iter().filter_map(|side| one_way(file, &overrides, cell, side)));
        if content.icon != IconField::None && !is_explained(cell) {
            findings.extend(check_icon(file, cell, &content.icon, content.tile));
        }
    }
    for (index, rule) in file.map().overrides().iter().enumerate() {
        if !file.map().contains(rule.cell) {
            let size = file.map().size_text();
            let message = format!("the override `{}` is outside the {size} grid, which crashes the game", rule.key);
            findings.push(file.at_override(&OVERRIDE_OUTSIDE, index, message).remedy("cells count from 0,0"));
        }
        if !rule.tile.is_known() {
            findings.push(file.at_override(&UNKNOWN_TILE, index, unknown(rule.tile)).remedy(TILES));
        }
        if let Some(problem) = key_problem(&rule.key) {
            findings.push(file.at_override(&BLANK_IN_KEY, index, format!("{problem}, so the override never applies")));
        }
    }
    findings
}

const TILES: &str = "use 5 to 20 for a room, 4 for filler, 1 for the arrow or 0 for nothing";

pub(super) fn key_problem(key: &str) -> Option<String> {
    match key.trim() {
        "" => Some("the key is empty".into()),
        trimmed => (trimmed != key).then(|| format!("the key `{key}` has a space around it")),
    }
}

fn check_icon(file: &MinimapFile, cell: Cell, icon: &IconField, tile: Tile) -> Vec<Finding> {
    let icon = match icon {
        IconField::None => return Vec::new(),
        IconField::Icon(icon) => icon,
        IconField::Unread(text) => {
            let remedy =
                "write 1.KEY for a chest, 3.KEY for the boss, or 0; check the Data folder to find the right cell";
            return vec![file.at_icon(&MALFORMED_ICON, cell, malformed(text)).remedy(remedy)];
        }
    };
    let mut findings = Vec::new();
    if !icon.kind.is_known() {
        let finding = file.at_icon(&UNKNOWN_ICON, cell, format!("the game has no icon {}", icon.kind.0));
        let severity = if icon.kind.0 > 0 { Severity::Error } else { Severity::Warning };
        findings.push(finding.severity(severity).remedy("use 1 for a chest, or 3 for the boss"));
    }
    if let Some(problem) = key_problem(&icon.key) {
        findings.push(file.at_icon(&BLANK_IN_KEY, cell, format!("{problem}, so the icon never disappears")));
    }
    if !file.map().takes_icon(cell) {
        let finding =
            file.at_icon(&ICON_OFF_ROOM, cell, format!("the icon for `{}` is on {tile}, not in a room", icon.key));
        findings.push(finding.remedy("move the icon to its room; check the Data folder to find the room"));
    }
    findings
}

pub(super) fn malformed(text: &str) -> String {
    let cause = match parse_integer(text) {
        Some(_) => "has no key",
        None if text.contains('.') => "has more than one dot",
        None => "has no icon number",
    };
    format!("`{text}` {cause}, so the game draws nothing")
}

fn one_way(file: &MinimapFile, overrides: &BTreeMap<Cell, Vec<&Override>>, cell: Cell, side: Side) -> Option<Finding> {
    let (map, beyond) = (file.map(), cell.beside(side));
    let there = match map.tile(beyond) {
        _ if map.is_open(beyond, side.opposite()) => return None,
        Some(Tile::ARROW) if side == Side::South => return None,
        None => "the grid ends there".into(),
        Some(tile) if tile.is_room() => format!("{beyond} is closed to the {}", side.opposite()),
        Some(tile) => format!("{beyond} is {}", tile.kind()),
    };
    let opens = |tile: Tile| tile.sides().is_some_and(|sides| sides.has(side.opposite()));
    let rule = overrides.get(&beyond).into_iter().flatten().find(|rule| opens(rule.tile));
    let until = rule.map(|rule| format!(" until `{}` is set", rule.key)).unwrap_or_default();
    Some(file.at_tile(&ONE_WAY, cell, format!("open to the {side}, while {there}{until}")))
}

fn panel(file: &MinimapFile) -> Option<Finding> {
    let (map, area) = (file.map(), file.map().area());
    if map.fits() || map.cells().next().is_none() {
        return None;
    }
    let edges = [
        ("left", MAP_AREA.left - area.left),
        ("right", area.right - MAP_AREA.right),
        ("top", MAP_AREA.top - area.top),
        ("bottom", area.bottom - MAP_AREA.bottom),
    ];
    let over = edges.iter().filter(|(_, pixels)| *pixels > 0);
    let over = words::list(
        over.map(|(edge, pixels)| format!("{} at the {edge}", words::count(*pixels as usize, "pixel"))),
        "and",
    );
    let line = usize::from(edges[0].1.max(edges[1].1) <= 0);
    let finding =
        LEAVES_PANEL.at(file.source(), file.header_span(line), format!("the floor extends past the panel by {over}"));
    let is_cut = map.contents().any(|(cell, content)| {
        (!content.tile.is_blank() || content.icon != IconField::None) && !MAP_AREA.contains(map.area_of(cell))
    });
    let (width, height) = map.size();
    let remedy = if width.max(height) > PANEL_CELLS {
        format!(
            "the floor is {width}x{height} with the arrow's row, and the panel shows {PANEL_CELLS}x{PANEL_CELLS} cells"
        )
    } else {
        "change the offsets, or run `edit FILE centre`".into()
    };
    Some(finding.severity(if is_cut { Severity::Warning } else { Severity::Note }).remedy(remedy))
}
