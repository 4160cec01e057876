//! Side rooms against the floors that lead to them.

use roomwright_core::Finding;

use crate::game::{DungeonData, GameData};

roomwright_core::checks! {
    SIDE_ROOM = Warning SideRoomMarker "In a side room, the player's marker on the minimap is missing or wrong."
        "A side room needs a `dungeon` object with the name of its dungeon, with position tracking off, and with the \
        floor of the door that leads there. The marker then stays in the cell of that door. Without the object, the \
        game shows no minimap in the room. With tracking on, the marker follows the side room's own coordinates. A \
        negative floor hides the marker, which suits a passage between floors. Change the map in the game's editor.";
}

/// Checks the side rooms of a dungeon whose index is `is_wanted`.
pub(super) fn check(dungeon: &DungeonData, data: &GameData, is_wanted: impl Fn(usize) -> bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (&index, doors) in dungeon.side_rooms.iter().filter(|(index, _)| is_wanted(**index)) {
        let (map, name) = (&data.maps[index], &dungeon.name);
        let Some(&(floor, cell)) = doors.first() else { continue };
        let entered = format!("{cell} of {name}_{floor} leads here");
        let is_entered_from = |own: u32| doors.iter().any(|&(floor, _)| floor == own);
        let finding = match &map.dungeon {
            None => SIDE_ROOM.in_file(
                map.source.path(),
                format!(
                    "the side room has no `dungeon` object, so it shows no minimap and no player's marker; {entered}"
                ),
            ),
            Some(label) => {
                let problem = match label.floor {
                    _ if !label.name.eq_ignore_ascii_case(name) => format!("shows the dungeon `{}`", label.name),
                    Some(own) if !is_entered_from(own) => format!("puts the player's marker on floor {own}"),
                    _ if label.tracks_position => "tracks the position, so the player's marker leaves its cell".into(),
                    _ => continue,
                };
                let message = format!("the side room's `dungeon` object {problem}; {entered}");
                SIDE_ROOM.at(&map.source, label.span.clone(), message)
            }
        };
        let remedy = format!("give the map a `dungeon` object with the parameters `{name}`, `False` and `{floor}`");
        findings.push(finding.subject(map.file_name()).remedy(remedy));
    }
    findings
}
