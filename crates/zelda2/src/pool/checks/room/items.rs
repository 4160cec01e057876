use roomwright_core::words;

use crate::{
    game::{Collectable, Enemy, HEIGHT, ObjectKind, PAGE_WIDTH},
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, Group, Need, Room},
    },
};

roomwright_core::checks! {
    FLAG_MISMATCH = Error HasItemMismatch "`hasItem` disagrees with the items in the layout."
        "The Randomizer puts a palace's item in place of the major item of a room with `hasItem`. If the room has no \
        major item, that item is lost; a major item in any other room is a free extra. Keys, bags, jars and lives are \
        not major.";
    SHARED_BIT = Warning MultipleItemsOnPage "One page has several items, doors or hidden jars."
        "The game keeps one \"taken\" bit a page, so taking or opening one removes the others. Move them to \
        different pages.";
    BOSS_BIT = Warning ItemSharesBossBit "An item or a door is on the page that remembers a boss or a crystal."
        "The game remembers a beaten boss in the \"taken\" bit of page 1, and a placed crystal in that of page 3. \
        Taking the item or opening the door and then leaving removes the boss or the crystal's slot, and the other way \
        round. Move it to another page.";
    TWO_DOORS = Warning SeveralLockedDoors "A layout has more than one locked door."
        "The game remembers one door a room, so only the last in the layout exists. Keep one.";
    DOOR_WITHOUT_KEY = Error LockedDoorNotInRequirements "A Great Palace room with a locked door lacks KEY."
        "The Randomizer assumes a way through doors in the regular palaces only. Add KEY to the requirements (and \
        FAIRY, if flying through is enough), or remove the door.";
    ITEM_IN_GREAT = Error ItemInGreatPalace "A Great Palace room has `hasItem` or a major item."
        "The Great Palace has no item room, so the Randomizer never fills or counts it. Use a minor item, and clear \
        `hasItem`.";
    TWO_ITEMS = Error SeveralMajorItems "An item room has more than one major item."
        "The Randomizer replaces one; the other stays as a free extra. Keep one.";
    HIDDEN = Error ItemHiddenByBitmask "`bitmask` marks a room's major item as already taken."
        "The low four bits stand for pages 0 to 3, from `08` down to `01`, and a page whose bit is clear has no \
        item. The palace's item could never be collected. New rooms use `0F`.";
    ODD_BITMASK = Warning BitmaskOutOfRange "`bitmask` has bits above its low four."
        "Two rooms share each byte of the game's table, so the high bits may affect another room. New rooms \
        use `0F`.";
    UNUSABLE = Error UnknownCollectable "A layout places an item that does not exist."
        "Ids `09`, `16` and those above `24` are not items. Use another id.";
}

fn major_items(decoded: &DecodedRoom<'_>) -> impl Iterator<Item = (usize, usize, Collectable)> {
    decoded.collectables().filter(|(_, _, item)| item.is_major())
}

fn doors(decoded: &DecodedRoom<'_>) -> impl Iterator<Item = (usize, usize)> {
    decoded.places_of(ObjectKind::LockedDoor).filter(|&(_, y)| y < HEIGHT - 1)
}

pub(super) fn validate(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let room = decoded.room;
    if room.group != Group::Vanilla {
        (0..4).for_each(|page| shared_bit(decoded, page, found));
    }
    if room.is_great()
        && !room.requirements.needs().any(|need| need == Need::KEY)
        && let Some((x, y)) = doors(decoded).next()
    {
        let message = format!("the room has a locked door at ({x}, {y}), but its requirements do not include KEY");
        found.add(&DOOR_WITHOUT_KEY, "requirements", message, "add KEY to them, or remove the door").tile(x, y);
    }
}

fn shared_bit(decoded: &DecodedRoom<'_>, page: usize, found: &mut RoomFindings) {
    let doors = doors(decoded).map(|(x, _)| (x, "locked door"));
    let items = decoded.collectables().map(|(x, _, item)| (x, item.name().unwrap_or("item")));
    let on_page = |&(x, _): &(usize, &str)| x / PAGE_WIDTH == page;
    let mut elements: Vec<_> = doors.chain(items).filter(on_page).collect();
    if !elements.is_empty() {
        elements.extend(decoded.enemies_with(Enemy::HIDDEN_JAR).map(|jar| (jar.x, "hidden jar")).filter(on_page));
    }
    if elements.len() > 1 {
        let elements = words::list(elements.iter().map(|(x, name)| format!("the {name} at column {x}")), "and");
        let message = format!("{elements} share page {page}'s \"taken\" bit");
        found.add(&SHARED_BIT, "sideviewData", message, "keep one of them on this page");
    }
}

fn boss_bits(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let room = decoded.room;
    let bits = [(room.has_boss, Room::BOSS_PAGE, "the boss"), (room.is_boss_room, Room::CRYSTAL_PAGE, "the crystal")];
    for (_, page, owner) in bits.into_iter().filter(|&(is_used, ..)| is_used && !room.is_great()) {
        let items = decoded.collectables().map(|(x, y, item)| (x, y, item.name().unwrap_or("item")));
        let mut elements = doors(decoded).map(|(x, y)| (x, y, "locked door")).chain(items);
        if let Some((x, y, name)) = elements.find(|(x, ..)| x / PAGE_WIDTH == page) {
            let message = format!("the {name} at ({x}, {y}) shares page {page}'s \"taken\" bit with {owner}");
            found.add(&BOSS_BIT, "sideviewData", message, "move it to another page").tile(x, y);
        }
    }
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let room = decoded.room;
    if room.bitmask > 0x0F {
        let message = format!("`bitmask` is {:02X}, but only the low four bits belong to this room", room.bitmask);
        found.add(&ODD_BITMASK, "bitmask", message, "write 0F, unless a page should start empty");
    }
    for (x, y, Collectable(id)) in decoded.collectables().filter(|(_, _, item)| item.name().is_none()) {
        let message = format!("the item at ({x}, {y}) has the invalid id {id:02X}");
        found.add(&UNUSABLE, "sideviewData", message, "place another item").tile(x, y);
    }
    if decoded.is_second_half() {
        return;
    }
    if let Some((x, y)) = doors(decoded).next().filter(|_| doors(decoded).count() > 1) {
        let message = format!("the locked door at ({x}, {y}) never appears, because the game makes only the last door");
        found.add(&TWO_DOORS, "sideviewData", message, "keep one door").tile(x, y);
    }
    boss_bits(decoded, found);
    let mut majors = major_items(decoded);
    match (majors.next(), room.has_item) {
        (None, false) => {}
        (first, _) if room.is_great() => {
            let what = first.map_or("`hasItem`".into(), |(x, y, _)| format!("a major item at ({x}, {y})"));
            let message = format!("this Great Palace room has {what}");
            found.add(&ITEM_IN_GREAT, "hasItem", message, "use a minor item and clear `hasItem`");
        }
        (None, true) => {
            let message = "`hasItem` is set, but the layout has no major item";
            found.add(&FLAG_MISMATCH, "hasItem", message, "place one, such as the candle, or clear `hasItem`");
        }
        (Some((x, y, _)), false) => {
            let message = format!("the room has a major item at ({x}, {y}), but `hasItem` is not set");
            found.add(&FLAG_MISMATCH, "hasItem", message, "set `hasItem`, or use a minor item").tile(x, y);
        }
        (Some((x, y, _)), true) => {
            if x < decoded.width() && !room.is_present_at_start(&decoded.layout, x) {
                let message = format!("`bitmask` {:02X} marks the item at ({x}, {y}) as already taken", room.bitmask);
                let bitmask = format!("{:02X}", room.bitmask | 0b1000 >> (x / PAGE_WIDTH));
                let finding = found.add(&HIDDEN, "bitmask", message, format!("write {bitmask}")).tile(x, y);
                if decoded.other_half.is_none() {
                    finding.set("bitmask", bitmask);
                }
            }
            if let Some((x, y, _)) = majors.next() {
                let message = format!("the room has a second major item at ({x}, {y})");
                found.add(&TWO_ITEMS, "sideviewData", message, "make it a minor item, or remove it").tile(x, y);
            }
        }
    }
}
