//! The checks that the parser reports.

roomwright_core::checks! {
    BAD_HEADER = Error BadMinimapHeader
        "One of a minimap's first four lines is not a whole number, or its size is negative."
        "The game crashes when the player enters the dungeon, or loads a save that has visited it. The four lines are \
        the x offset and y offset in pixels, then the width and height in cells.";
    SHORT_HEADER = Warning ShortMinimapHeader "A minimap has fewer than four lines."
        "The game reads the missing values as 0 and draws nothing. Usually the file was emptied or truncated by \
        accident. Restore the file, or remove it if it is the dungeon's last floor.";
    STRAY_LINE = Error StrayLine "A minimap has a blank line or a comment where the game expects data."
        "The game reads by line position and does not support comments. An extra line crashes the game; an extra line \
        before the override count makes it ignore all overrides. Exactly one line follows each grid. The automatic \
        fix removes the extra lines.";
    BAD_TILE = Error BadTileField "A tile is empty or not a whole number."
        "The game crashes when it loads the minimap. Write 5 to 20 for a room, 4 for filler, 1 for the entrance's \
        arrow, or 0 for nothing.";
    SHORT_ROW = Error ShortRow "A row of tiles or icons has fewer fields than the minimap's width."
        "The game crashes when it loads the minimap. Add the missing fields (4 for a tile, 0 for an icon), or correct \
        the width on line 3. Only commas separate fields.";
    WRONG_ROW_COUNT = Error WrongRowCount "A minimap's grid has more or fewer rows than its height."
        "The game crashes when it loads the minimap. Both grids need as many rows as line 4 says, including the row \
        of the entrance's arrow.";
    MISSING_SEPARATOR = Error MissingSeparator "The blank line after a minimap's tiles or icons is missing."
        "The game skips one line after each grid, whatever the line contains. Without the first blank line the game \
        crashes; without the second it silently ignores every override. The example on the port's wiki lacks both. \
        The automatic fix inserts them.";
    BAD_ICON_NUMBER = Error BadIconField "The text before an icon's dot is not a whole number."
        "The game crashes when it loads the minimap. An icon is 1.KEY for a chest or 3.KEY for the boss, and the key \
        cannot contain a dot.";
    OVERRIDE_COUNT = Error OverrideCount "The override count is missing, or does not match the number of overrides."
        "If the count is too high, the game crashes when it loads the minimap. If it is too low or missing, the game \
        silently ignores overrides, and their walls never open on the map. The automatic fix writes the right count.";
    BAD_OVERRIDE = Error BadOverride "An override is not KEY,X,Y,TILE."
        "With any other number of fields, or a trailing comma, the game crashes when the inventory opens in that \
        dungeon. An x, y or tile that is not a whole number is read as 0. The automatic fix removes a trailing comma.";
    IGNORED_TEXT = Warning IgnoredText "A minimap has fields or rows that the game never reads."
        "The game silently ignores fields past the width and lines after the last override. Usually a column or row \
        was added without increasing the size on lines 3 and 4.";
}
