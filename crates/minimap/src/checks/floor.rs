//! What one floor shows to be wrong without any other file.

use std::collections::BTreeMap;

use roomwright_core::{Check, Finding, Severity, words};

use crate::{
    Cell, MinimapFile, Override, PANEL_CELLS, Side, Tile,
    model::{Mark, integer, panel::MAP_AREA},
};

pub(super) static CHECKS: &[&Check] = &[
    &UNKNOWN_TILE,
    &MALFORMED_ICON,
    &UNKNOWN_ICON,
    &BAD_KEY,
    &ICON_OFF_ROOM,
    &OVERRIDE_OUTSIDE,
    &LEAVES_PANEL,
    &ONE_WAY,
];

static UNKNOWN_TILE: Check = Check {
    code: "UnknownMinimapTile",
    severity: Severity::Error,
    summary: "A cell or an override has a tile outside 0 to 20.",
    explanation: "The game draws nothing there, or a piece of unrelated art. Rooms are 5 to 20; `edit` and `set` choose \
        the number from the open sides.",
};

pub(super) static MALFORMED_ICON: Check = Check {
    code: "MalformedIcon",
    severity: Severity::Error,
    summary: "An icon field is not NUMBER.KEY, so nothing is drawn.",
    explanation: "The game passes over any field that does not have exactly one dot, and players never see the chest. \
        In a Data folder, --fix writes the icon in the cell where its chest or boss really is.",
};

static UNKNOWN_ICON: Check = Check {
    code: "UnknownIcon",
    severity: Severity::Error,
    summary: "An icon's number is not 1, 2 or 3.",
    explanation: "1 is a chest, 2 an open chest and 3 the boss. With 0 or less nothing is drawn, which is a warning; \
        from 4 up the game draws whatever lies beside its icons.",
};

static BAD_KEY: Check = Check {
    code: "BlankInKey",
    severity: Severity::Warning,
    summary: "The key of an icon or an override is empty, or has spaces around it.",
    explanation: "The game compares keys exactly and trims nothing, so the icon stays for ever or the override never \
        applies. Remove the spaces.",
};

static ICON_OFF_ROOM: Check = Check {
    code: "IconOffRoom",
    severity: Severity::Warning,
    summary: "An icon is in a cell that has no room.",
    explanation: "The compass shows it in solid rock. Most often it is one cell off. In a Data folder, --fix moves it \
        to its chest; otherwise use `edit FILE move-icon FROM TO`.",
};

pub(super) static OVERRIDE_OUTSIDE: Check = Check {
    code: "OverrideOutsideGrid",
    severity: Severity::Error,
    summary: "An override names a cell outside the grid.",
    explanation: "Once its key is set, the game crashes whenever the inventory opens. Cells count from 0,0. A floor's \
        overrides apply to its _alt variant too, so they have to fit that grid as well.",
};

static LEAVES_PANEL: Check = Check {
    code: "LeavesPanel",
    severity: Severity::Warning,
    summary: "A floor does not lie within the map's part of the panel.",
    explanation: "The game cuts off what sticks out, or draws it over the items. It fits when the x offset is at least \
        -6, the y offset at least -2, x offset + 8 × width at most 74, and y offset + 8 × height at most 82. \
        `edit FILE centre` sets the offsets. When only blank cells stick out, this is a note.",
};

static ONE_WAY: Check = Check {
    code: "OneWayOpening",
    severity: Severity::Note,
    summary: "A room is open on a side where its neighbour is not.",
    explanation: "The game's own minimaps do this for bombable walls, turnstiles, shutters and the room after the boss. \
        If it is a slip, `edit FILE open X,Y SIDE` or `close` sets both halves.",
};

/// `is_explained` picks the icon fields that another check has dealt with.
pub(super) fn check(file: &MinimapFile, is_explained: impl Fn(Cell) -> bool) -> Vec<Finding> {
    let mut findings = Vec::from_iter(panel(file));
    let overrides = file.map().overrides_by_cell();
    for (cell, square) in file.map().squares() {
        if !square.tile.is_known() {
            findings
                .push(file.at_tile(&UNKNOWN_TILE, cell, format!("there is no tile {}", square.tile.0)).remedy(TILES));
        }
        findings.extend(
            square
                .tile
                .sides()
                .iter()
                .flat_map(|sides| sides.iter())
                .filter_map(|side| one_way(file, &overrides, cell, side)),
        );
        if square.mark != Mark::None && !is_explained(cell) {
            findings.extend(mark(file, cell, &square.mark, square.tile));
        }
    }
    for (index, rule) in file.map().overrides().iter().enumerate() {
        if !file.map().contains(rule.cell) {
            let message = format!(
                "the override `{}` is outside the {} grid, which crashes the game",
                rule.key,
                file.map().size_text()
            );
            findings.push(file.at_override(&OVERRIDE_OUTSIDE, index, message).remedy("cells count from 0,0"));
        }
        if !rule.tile.is_known() {
            findings.push(
                file.at_override(&UNKNOWN_TILE, index, format!("there is no tile {}", rule.tile.0)).remedy(TILES),
            );
        }
        findings.extend(
            key_fault(&rule.key)
                .map(|fault| file.at_override(&BAD_KEY, index, format!("{fault}, so the override never applies"))),
        );
    }
    findings
}

const TILES: &str = "use 5 to 20 for a room, 4 for filler, 1 for the arrow or 0 for nothing";

pub(super) fn key_fault(key: &str) -> Option<String> {
    match key.trim() {
        "" => Some("the key is empty".into()),
        trimmed => (trimmed != key).then(|| format!("the key `{key}` has a space around it")),
    }
}

fn mark(file: &MinimapFile, cell: Cell, mark: &Mark, tile: Tile) -> Vec<Finding> {
    let icon = match mark {
        Mark::None => return Vec::new(),
        Mark::Icon(icon) => icon,
        Mark::Unread(text) => {
            let remedy =
                "write 1.KEY for a chest, 3.KEY for the boss, or 0; checking the Data folder finds the key's cell";
            return vec![file.at_icon(&MALFORMED_ICON, cell, malformed(text)).remedy(remedy)];
        }
    };
    let mut findings = Vec::new();
    if !icon.kind.is_known() {
        let finding = file.at_icon(&UNKNOWN_ICON, cell, format!("there is no icon {}", icon.kind.0));
        let severity = if icon.kind.0 > 0 { Severity::Error } else { Severity::Warning };
        findings.push(finding.severity(severity).remedy("use 1 for a chest, or 3 for the boss"));
    }
    findings.extend(
        key_fault(&icon.key).map(|fault| file.at_icon(&BAD_KEY, cell, format!("{fault}, so the icon never goes"))),
    );
    if !file.map().takes_icon(cell) {
        let finding =
            file.at_icon(&ICON_OFF_ROOM, cell, format!("the icon for `{}` is on {tile}, not in a room", icon.key));
        findings.push(finding.remedy("move it to its room; checking the Data folder finds that"));
    }
    findings
}

pub(super) fn malformed(text: &str) -> String {
    let cause = match integer(text) {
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
        LEAVES_PANEL.at(file.source(), file.header_span(line), format!("the floor leaves the panel by {over}"));
    let is_cut = map.squares().any(|(cell, square)| {
        (!square.tile.is_blank() || square.mark != Mark::None) && !MAP_AREA.holds(map.area_of(cell))
    });
    let (width, height) = map.size();
    let remedy = if width.max(height) > PANEL_CELLS {
        format!(
            "the panel shows {PANEL_CELLS}x{PANEL_CELLS} cells, the arrow's row included, and this is {width}x{height}"
        )
    } else {
        "change the offsets, or run `roomwright edit FILE centre`".into()
    };
    Some(finding.severity(if is_cut { Severity::Warning } else { Severity::Note }).remedy(remedy))
}
