use roomwright_core::{graph::Side, words};

use crate::{
    game::{Enemy, EnemyClass, EnemyTable, LAVA_ROW, ObjectKind, PAGE_WIDTH, Tile},
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, Room},
    },
};

roomwright_core::checks! {
    NO_PALACE = Error EntranceWithoutPalace "An entrance has no `palaceNumber`."
        "The Randomizer chooses each palace's entrance by its number. Write the palace that it is for, 1 to 7.";
    TWO_ROLES = Error ConflictingRoles "A room claims more than one role."
        "A room is an entrance, an item room, a boss room or Thunderbird's room. The Randomizer takes the first of \
        those that it claims, and the others do not count.";
    CONTRADICTION = Error RoleContradictsContent "A role flag disagrees with what the room holds."
        "`hasBoss` marks any boss, `isBossRoom` the last boss with the crystal's slot (or Dark Link), and \
        `isThunderBirdRoom` Thunderbird. The Randomizer trusts the flags, so a palace may end without its boss, or \
        let the player reach a boss from behind.";
    TWO_BOSSES = Error SeveralBosses "A room has more than one boss."
        "The game runs one boss fight a room: one life bar, and one locked screen that opens when the first boss dies. \
        Keep one.";
    LAVA_ARENA = Error LavaArenaForAnyPalace "A boss room with lava in its arena is open to palaces 1 to 5."
        "A boss room gets the boss of the palace that uses it, and one without `palaceNumber` is used in palaces 1 to 5, \
        never in Barba's palace 6. Only Barba is made for lava: the others walk over it, where the player cannot \
        follow. Set `palaceNumber` to 6, or remove the lava from page 1.";
    OUTSIDE_EXIT = Error ExitLeadsOutside "An entrance has a left exit, or a boss room a right exit."
        "Those sides lead to the overworld, and the Randomizer expects their connection bytes to be `FC`.";
}

pub(super) fn check(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let room = decoded.room;
    if decoded.is_second_half() {
        return;
    }
    if room.is_entrance && room.palace_number.is_none() {
        let message = "the room is an entrance, but `palaceNumber` does not name its palace";
        found.add(&NO_PALACE, "palaceNumber", message, "write its palace's number, 1 to 7");
    }
    let roles = [
        ("isEntrance", room.is_entrance),
        ("hasItem", room.has_item),
        ("isBossRoom", room.is_boss_room),
        ("isThunderBirdRoom", room.is_thunder_bird_room),
    ];
    let claimed = || roles.into_iter().filter_map(|(key, claimed)| claimed.then_some(key));
    if let Some(second) = claimed().nth(1) {
        let message =
            format!("the room has several roles: {}", words::list(claimed().map(|key| format!("`{key}`")), "and"));
        found.add(&TWO_ROLES, second, message, "keep one of them");
    }
    let outside = [(room.is_entrance, Side::Left, "an entrance"), (room.is_boss_room, Side::Right, "a boss room")];
    for (_, side, role) in outside.into_iter().filter(|&(claimed, side, _)| claimed && room.exits().has(side)) {
        let message = format!("the room has a {side} exit, but the {side} side of {role} must lead outside");
        found.add(&OUTSIDE_EXIT, "connections", message, format!("set byte {} to FC", room.connection_index(side)));
    }
    if room.is_entrance && !decoded.has_opening(0) {
        let message = "`isEntrance` is set, but the left side has no opening";
        found.add(&CONTRADICTION, "isEntrance", message, "open column 0, or clear the flag");
    }
    if room.is_boss_room && room.palace_number.is_none() {
        lava_arena(decoded, found);
    }
    if room.enemy_list().is_ok() {
        bosses(decoded, found);
    }
}

fn lava_arena(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (surface, arena) = (LAVA_ROW[0], Room::BOSS_PAGE * PAGE_WIDTH..(Room::BOSS_PAGE + 1) * PAGE_WIDTH);
    let lava = decoded.tiles.columns_of(Tile::Lava, surface).without(decoded.tiles.solid_in(surface - 1)).within(arena);
    if let Some(x) = lava.first() {
        let message = format!("its arena has lava in {lava}, but palaces 1 to 5 would put their own bosses there");
        let remedy = "set `palaceNumber` to 6, which is Barba's palace, or remove the lava";
        found.add(&LAVA_ARENA, "palaceNumber", message, remedy).tile(x, surface);
    }
}

fn bosses(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let (room, great) = (decoded.room, decoded.room.is_great());
    let tables: &[_] = if great { &[EnemyTable::Great] } else { &[EnemyTable::First, EnemyTable::Second] };
    let is_boss = |enemy: &&Enemy| {
        enemy.id != Enemy::UNHORSED_REBONACK && tables.iter().any(|table| table.is(enemy.id, EnemyClass::Boss))
    };
    let mut bosses = decoded.enemies.iter().filter(is_boss);
    let boss = bosses.next();
    if let Some(second) = bosses.next() {
        let message = format!("{} is a second boss", decoded.describe(second));
        found.add(&TWO_BOSSES, "enemies", message, "remove it").tile(second.x, second.y);
    }
    let thunderbird = decoded.enemies_with(Enemy::THUNDERBIRD).next().filter(|_| great);
    let (ending, ending_name) =
        if great { (Enemy::DARK_LINK, "Dark Link") } else { (Enemy::CRYSTAL_SLOT, "crystal slot") };
    let flags = [
        ("hasBoss", room.has_boss, boss, "boss"),
        ("isBossRoom", room.is_boss_room, decoded.enemies_with(ending).next(), ending_name),
        ("isThunderBirdRoom", room.is_thunder_bird_room, thunderbird, "Thunderbird"),
    ];
    for (key, claimed, evidence, name) in flags {
        match (claimed, evidence) {
            (true, None) => {
                let message = format!("`{key}` is set, but the enemy list has no {name}");
                found.add(&CONTRADICTION, key, message, "add one, or clear the flag");
            }
            (false, Some(enemy)) => {
                let message = format!("the room has {}, but `{key}` is not set", decoded.describe(enemy));
                let finding = found.add(&CONTRADICTION, key, message, format!("set `{key}`, or remove that enemy"));
                if key == "hasBoss" && (room.is_boss_room || room.is_thunder_bird_room) {
                    finding.set(key, true);
                }
            }
            _ => {}
        }
    }
    if room.is_boss_room && !great && decoded.places_of(ObjectKind::CrystalStatue).next().is_none() {
        let message = "`isBossRoom` is set, but the layout has no crystal statue";
        found.add(&CONTRADICTION, "isBossRoom", message, "add the statue, or clear the flag");
    }
}
