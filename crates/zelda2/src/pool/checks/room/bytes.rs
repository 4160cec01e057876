use super::enemies::editor_row;
use crate::{
    game::{BytesError, Command, CommandKind, Enemy, HEIGHT, MAX_WIDTH, Object, ObjectKind, Sideview},
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, Room},
    },
};

roomwright_core::checks! {
    BAD_LAYOUT = Error BadSideviewData "A room's layout cannot be decoded."
        "A layout is a length byte that counts itself, three more header bytes, and whole commands of two bytes \
        (three for an item). With a wrong length the game reads into the next room's bytes. The automatic fix raises \
        a length byte that is too low. A length byte that is too high may mean that data was lost.";
    BAD_ENEMIES = Error BadEnemyData "A room's enemy list cannot be decoded."
        "The list is a length byte that counts itself, then two bytes an enemy; `01` is the empty list.";
    OVERFLOW = Error PageOverflow "An object or an enemy lies past column 63 or below row 12."
        "The game still draws it, into memory that holds other data. Shorten the object, or move it.";
    PAST_THE_END = Warning PastEndOfRoom "An object or an enemy lies past the end of a short room."
        "The player never sees it. Either the header has too few pages, or it is left over from a longer room.";
    UNKNOWN_OBJECT = Error UnknownObject "A layout has a command that palaces do not have."
        "The Randomizer crashes on it. Object `06` exists only in the Great Palace, and row 15 holds only lava (`1n`) \
        and elevators (`5n`).";
}

/// The room decoded, unless its layout cannot be.
pub(super) fn decode<'a>(
    room: &'a Room,
    other_half: Option<&'a Room>,
    found: &mut RoomFindings,
) -> Option<DecodedRoom<'a>> {
    let enemies = decode_key(&room.enemies, Enemy::decode_list, &BAD_ENEMIES, "enemies", found);
    let layout = decode_key(&room.sideview_data, Sideview::decode, &BAD_LAYOUT, "sideviewData", found);
    if !room.mirror_sideview_data.is_empty() {
        decode_key(&room.mirror_sideview_data, Sideview::decode, &BAD_LAYOUT, "mirrorSideviewData", found);
    }
    Some(DecodedRoom::new(room, other_half, layout?.expanded(room.is_great()), enemies.unwrap_or_default()))
}

fn decode_key<T>(
    bytes: &[u8],
    decode: fn(&[u8]) -> Result<T, BytesError>,
    check: &'static roomwright_core::Check,
    key: &'static str,
    found: &mut RoomFindings,
) -> Option<T> {
    let error = match decode(bytes) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let remedy = "copy the bytes again from the editor that made them";
    let finding = found.add(check, key, format!("`{key}` cannot be decoded: {error}"), remedy);
    if let BytesError::WrongLength { stated, actual } = error
        && let Ok(length) = u8::try_from(actual)
    {
        let fixed = [&[length], &bytes[1..]].concat();
        if decode(&fixed).is_ok() {
            finding.remedy = format!("if no bytes were lost, make the first byte {length:02X}");
            if stated < actual {
                finding.set(key, hex::encode_upper(fixed));
            }
        }
    }
    None
}

/// A command's name, its top row, and how many columns and rows it covers.
fn extent(command: &Command, great: bool) -> Option<(&'static str, usize, usize, usize)> {
    match command.kind {
        CommandKind::Object { y, id } => {
            let object = Object::new(id, y, great);
            Some((object.kind.name(), y, object.width, object.height))
        }
        CommandKind::Collectable { y, .. } => Some(("item", y, 1, 1)),
        CommandKind::Lava { width } => Some(("lava", HEIGHT - 2, width, 2)),
        CommandKind::Elevator { .. } => Some(("elevator", 8, 2, 3)),
        CommandKind::Floor { .. } => Some(("floor change", 0, 0, 0)),
        CommandKind::PageSkip { .. } | CommandKind::Unknown { .. } => None,
    }
}

fn extents(decoded: &DecodedRoom<'_>) -> impl Iterator<Item = (usize, (&'static str, usize, usize, usize))> {
    decoded.layout.commands.iter().filter_map(|command| Some((command.x, extent(command, decoded.room.is_great())?)))
}

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let overflowing = extents(decoded).find(|&(x, (_, y, width, height))| x + width > MAX_WIDTH || y + height > HEIGHT);
    if let Some((x, (name, y, width, _))) = overflowing {
        let limit = if x + width > MAX_WIDTH { "past column 63" } else { "below row 12" };
        let message = format!("the {name} at ({x}, {y}) would be drawn {limit}");
        found.add(&OVERFLOW, "sideviewData", message, "shorten it or move it").tile(x, y);
    }
    if let Some(enemy) = decoded.enemies.iter().find(|enemy| editor_row(enemy) >= HEIGHT) {
        let message = format!("the height of {} reads as row {}", decoded.describe(enemy), editor_row(enemy));
        found.add(&OVERFLOW, "enemies", message, "put it on row 9 or above").tile(enemy.x, enemy.y);
    }
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let end = decoded.width();
    let remedy = "remove it, or give the room more pages";
    if let Some((x, (name, y, ..))) = extents(decoded).find(|&(x, (_, _, width, _))| x + width > end)
        && end < MAX_WIDTH
    {
        let message = format!("the {name} at ({x}, {y}) reaches past the last column, {}", end - 1);
        found.add(&PAST_THE_END, "sideviewData", message, remedy).tile(x, y);
    }
    for enemy in decoded.enemies.iter().filter(|enemy| enemy.x >= end) {
        let message = format!("{} lies past the last column, {}", decoded.describe(enemy), end - 1);
        found.add(&PAST_THE_END, "enemies", message, remedy).tile(enemy.x, enemy.y);
    }
    for &Command { x, kind } in &decoded.layout.commands {
        let (y, byte) = match kind {
            CommandKind::Object { y, id }
                if Object::new(id, y, decoded.room.is_great()).kind == ObjectKind::Unknown =>
            {
                (y, id)
            }
            CommandKind::Unknown { byte } => (15, byte),
            _ => continue,
        };
        let message = format!("the command {byte:02X} at ({x}, {y}) has no meaning in this palace");
        found.add(&UNKNOWN_OBJECT, "sideviewData", message, "remove it, or correct `palaceNumber`");
    }
}
