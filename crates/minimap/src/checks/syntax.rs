//! The checks that the reader makes as it goes.

use roomwright_core::{Check, Severity};

pub(super) static CHECKS: &[&Check] = &[
    &BAD_HEADER,
    &SHORT_HEADER,
    &STRAY_LINE,
    &BAD_TILE,
    &SHORT_ROW,
    &WRONG_ROW_COUNT,
    &MISSING_SEPARATOR,
    &BAD_ICON_NUMBER,
    &OVERRIDE_COUNT,
    &BAD_OVERRIDE,
    &IGNORED_TEXT,
];

pub(crate) static BAD_HEADER: Check = Check {
    code: "BadMinimapHeader",
    severity: Severity::Error,
    summary: "One of a minimap's first four lines is not a whole number, or its size is negative.",
    explanation: "The game crashes on entering the dungeon, and on loading any save that has been there. The lines are \
        the x offset and y offset in pixels, then the width and height in cells, each alone on its line.",
};

pub(crate) static SHORT_HEADER: Check = Check {
    code: "ShortMinimapHeader",
    severity: Severity::Warning,
    summary: "A minimap ends within its first four lines.",
    explanation: "The game takes what is missing for 0 and draws nothing. Most often the file was emptied or cut short \
        by accident; restore it, or remove it if it is the dungeon's last floor.",
};

pub(crate) static STRAY_LINE: Check = Check {
    code: "StrayLine",
    severity: Severity::Error,
    summary: "A minimap has a blank line or a comment where the game expects data.",
    explanation: "The game reads by line position and knows no comments. An extra line crashes it or, before the count \
        of overrides, makes it lose them all. Exactly one line follows each grid. --fix removes the others.",
};

pub(crate) static BAD_TILE: Check = Check {
    code: "BadTileField",
    severity: Severity::Error,
    summary: "A tile is empty or not a whole number.",
    explanation: "The game crashes on loading the minimap. Write 5 to 20 for a room, 4 for filler, 1 for the entrance's \
        arrow, or 0 for nothing.",
};

pub(crate) static SHORT_ROW: Check = Check {
    code: "ShortRow",
    severity: Severity::Error,
    summary: "A row of tiles or icons has fewer fields than the minimap's width.",
    explanation: "The game crashes on loading the minimap. Fill the row up, with 4 among tiles and 0 among icons, or \
        correct the width on line 3. Fields are separated by commas alone.",
};

pub(crate) static WRONG_ROW_COUNT: Check = Check {
    code: "WrongRowCount",
    severity: Severity::Error,
    summary: "A minimap's grid has more or fewer rows than its height.",
    explanation: "The game crashes on loading the minimap. Both grids have as many rows as line 4 says, and the row of \
        the entrance's arrow is one of them.",
};

pub(crate) static MISSING_SEPARATOR: Check = Check {
    code: "MissingSeparator",
    severity: Severity::Error,
    summary: "The blank line after a minimap's tiles or icons is missing.",
    explanation: "The game skips one line after each grid, whatever it holds. Without the first it crashes; without \
        the second it loses every override in silence. The example on the port's wiki lacks both. --fix inserts them.",
};

pub(crate) static BAD_ICON_NUMBER: Check = Check {
    code: "BadIconField",
    severity: Severity::Error,
    summary: "What stands before an icon's dot is not a whole number.",
    explanation: "The game crashes on loading the minimap. An icon is 1.KEY for a chest or 3.KEY for the boss, and its \
        key cannot hold a dot.",
};

pub(crate) static OVERRIDE_COUNT: Check = Check {
    code: "OverrideCount",
    severity: Severity::Error,
    summary: "The count of overrides is missing, or is not their number.",
    explanation: "With too high a count the game crashes on loading the minimap. With too low a count, or none, it \
        loses overrides in silence, and their walls never open on the map. --fix writes the right count.",
};

pub(crate) static BAD_OVERRIDE: Check = Check {
    code: "BadOverride",
    severity: Severity::Error,
    summary: "An override is not KEY,X,Y,TILE.",
    explanation: "With any other number of fields, even one final comma, the game crashes when the inventory opens in \
        that dungeon. An x, y or tile that is no whole number counts as 0. --fix removes a final comma.",
};

pub(crate) static IGNORED_TEXT: Check = Check {
    code: "IgnoredText",
    severity: Severity::Warning,
    summary: "A minimap has fields or rows that the game never reads.",
    explanation: "Fields past the width and lines past the last override are dropped in silence. Most often a column \
        or row was added without raising the size on lines 3 and 4.",
};
