use crate::{
    game::{CommandKind, ObjectKind, Sideview},
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, Group},
    },
};

roomwright_core::checks! {
    TILE_SET = Note TilesHeader "A room uses a tile set that palaces do not."
        "Palaces use tile set 0 indoors and 1 outdoors; Dark Link's room may use 3. The set is bits 6 to 4 of the \
        layout's third byte.";
    PALETTE = Note BackgroundPalette "A room's background palette does not suit its tile set."
        "The Great Palace uses palette 1, and regular outdoor rooms use 0; others give odd colours. The palette is \
        bits 5 to 3 of the layout's fourth byte.";
    BACKGROUND_MAP_GREAT = Note BackgroundMapInCustomRoom "A community room of the Great Palace has a background map."
        "A background map is a layout in the ROM that the room is drawn over, so the room's own bytes do not say \
        what it looks like. Clear the low three bits of the layout's fourth byte, and draw the rest in the room.";
    BACKGROUND_MAP_REGULAR = Note BackgroundMapInRegularRoom "A regular community room has a background map."
        "The same problem as `BackgroundMapInCustomRoom`, which the Randomizer's validator never reports for regular \
        rooms. Either code in `suppressWarning` silences it.";
    NO_SUCH_MAP = Error UnknownBackgroundMap "A regular room names a background map that does not exist."
        "There are maps 1 to 3, and 0 is none; the Randomizer crashes on any other number. The number is the low \
        three bits of the layout's fourth byte.";
    FALSE_WALL = Note WalkthroughWall "A room has a walk-through wall and lacks the tag that says so."
        "Add `WalkthroughWall` to its `tags`. The Randomizer's validator also mistakes a floor code for such a wall \
        when its unused bits make it look like one; clear bits 6 to 4 of that code.";
}

const INDOORS: u8 = 0;
const OUTDOORS: u8 = 1;
const DARK_LINK_TILES: u8 = 3;
const LAST_BACKGROUND_MAP: u8 = 3;

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, layout, great) = (decoded.room, &decoded.layout, decoded.room.is_great());
    let wanted_palette = match layout.tile_set() {
        INDOORS => great.then_some(1),
        OUTDOORS if great => (!room.is_entrance).then_some(1),
        OUTDOORS => Some(0),
        DARK_LINK_TILES if great && room.is_boss_room => None,
        other => {
            found.add(
                &TILE_SET,
                "sideviewData",
                format!("the room uses tile set {other}"),
                "use 0 indoors, or 1 outdoors",
            );
            None
        }
    };
    if let Some(wanted) = wanted_palette.filter(|&wanted| wanted != layout.background_palette()) {
        let message = format!("the room uses background palette {}", layout.background_palette());
        found.add(&PALETTE, "sideviewData", message, format!("use palette {wanted}"));
    }
    if great {
        background_map(decoded, layout, &BACKGROUND_MAP_GREAT, found);
    }
    if !room.tags.iter().any(|tag| tag == FALSE_WALL.code) {
        false_wall(decoded, found);
    }
}

fn background_map(
    decoded: &DecodedRoom<'_>,
    own: &Sideview,
    check: &'static roomwright_core::Check,
    found: &mut RoomFindings,
) {
    if decoded.room.group != Group::Vanilla && own.background_map() != 0 {
        let message = format!("the room is drawn over background map {}", own.background_map());
        found.add(check, "sideviewData", message, "draw the whole room in its own layout");
    }
}

fn false_wall(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let family = if decoded.room.is_great() { 0xB } else { 0xA };
    let lookalike = decoded.layout.commands.iter().find(|command| match command.kind {
        CommandKind::Floor { code: byte } | CommandKind::PageSkip { unused: byte } | CommandKind::Unknown { byte } => {
            byte >> 4 == family
        }
        _ => false,
    });
    if let Some((x, y)) = decoded.places_of(ObjectKind::WalkThroughWall).next() {
        let message = format!("the room has a walk-through wall at ({x}, {y}), but no tag for it");
        let finding = found.add(&FALSE_WALL, "tags", message, "add the tag `WalkthroughWall`").tile(x, y);
        if !decoded.room.has_tag(FALSE_WALL.code) {
            finding
                .set("tags", decoded.room.tags.iter().map(String::as_str).chain([FALSE_WALL.code]).collect::<Vec<_>>());
        }
    } else if let Some(command) = lookalike {
        let message =
            format!("the Randomizer's validator mistakes the command at column {} for a walk-through wall", command.x);
        found.add(&FALSE_WALL, "sideviewData", message, "clear the unused bits of its second byte");
    }
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let Some(&[_, first, second, third]) = decoded.room.sideview_data.first_chunk() else { return };
    let own = Sideview { header: [first, second, third], commands: Vec::new() };
    if decoded.room.is_great() {
    } else if own.background_map() > LAST_BACKGROUND_MAP {
        let message = format!("the room is drawn over background map {}, which does not exist", own.background_map());
        found.add(&NO_SUCH_MAP, "sideviewData", message, "clear the low three bits of the layout's fourth byte");
    } else {
        background_map(decoded, &own, &BACKGROUND_MAP_REGULAR, found);
    }
}
