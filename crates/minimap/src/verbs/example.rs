//! What `new minimap` makes: a `Data` folder with one small dungeon, and the map and script to check it against.

use std::path::Path;

use roomwright_core::{Changes, Result};

use crate::{
    Cell, Dungeon, Icon, Minimap, Override, Side, Tile,
    game::map::{ROOM, TILE},
};

const NAME: &str = "grotto";
const ENTRANCE: Cell = Cell::new(2, 3);
/// Each room, with its open sides.
const ROOMS: [(i32, i32, &str); 11] = [
    (2, 0, "S"),
    (4, 0, "S"),
    (0, 1, "S"),
    (2, 1, "NS"),
    (3, 1, "ES"),
    (4, 1, "NW"),
    (0, 2, "NE"),
    (1, 2, "EW"),
    (2, 2, "NESW"),
    (3, 2, "NW"),
    (2, 3, "NS"),
];
/// The room that a bomb opens, to the west of the entrance.
const SECRET: Cell = Cell::new(1, 3);
/// Each object: its name, its cell, its tile in that room, and its parameters.
const OBJECTS: [(&str, Cell, (i32, i32), &str); 8] = [
    ("dungeon", ENTRANCE, (1, 1), "grotto;;"),
    ("door", ENTRANCE, (4, 7), ";;grotto;overworld.map;grotto;1;;"),
    ("dungeonWall", ENTRANCE, (0, 3), ";grotto_wall"),
    ("chest", Cell::new(0, 1), (4, 3), "dmap;grotto;grotto_map"),
    ("chest", Cell::new(4, 0), (4, 3), "nightmarekey;grotto;grotto_boss_key"),
    ("objectSpawner", SECRET, (4, 3), "grotto_wall;1;chest;ruby50..grotto_rupees;False"),
    ("positionDialog", Cell::new(3, 2), (4, 3), "grotto_switch;1;grotto_reward"),
    ("nightmare_genie", Cell::new(2, 0), (4, 3), "grotto_boss"),
];
const SCRIPT: &str = "// Pressing the switch makes a chest appear.
grotto_reward:0 -> [set:1] -> [path:grotto_reward]
grotto_reward:1 -> [spawn:chest:smallkeyChest.grotto.grotto_key.0]
";

pub(super) fn files(folder: &Path) -> Result<Changes> {
    let floor = floor()?;
    let mut changes = Changes::one(folder.join("Maps").join(format!("{NAME}.map")), map(&floor));
    changes.write(folder.join("scripts.zScript"), SCRIPT);
    changes.extend(Dungeon::new(NAME, [floor]).to_files(&folder.join("Dungeon"))?);
    Ok(changes)
}

fn floor() -> Result<Minimap> {
    let mut map = Minimap::default();
    for (x, y, open) in ROOMS {
        map.add_room(Cell::new(x, y), open.parse()?)?;
    }
    map.add_room(SECRET, Default::default())?;
    map.set_side(SECRET, Side::East, true)?;
    map.set_entrance(ENTRANCE)?;
    map.add_override(Override { key: "grotto_wall".into(), cell: ENTRANCE, tile: "NSW".parse::<Tile>()? })?;
    for (x, y, key) in [(0, 1, "grotto_map"), (4, 0, "grotto_boss_key"), (1, 3, "grotto_rupees"), (3, 2, "grotto_key")]
    {
        map.set_icon(Cell::new(x, y), Some(Icon::chest(key)))?;
    }
    map.set_icon(Cell::new(2, 0), Some(Icon::boss("grotto_boss")))?;
    map.centre();
    Ok(map)
}

/// A bare `.map` with the floor's rooms, their walls and the objects.
fn map(floor: &Minimap) -> String {
    let (width, height) = (floor.size().0 as i32 * ROOM.0, floor.size().1 as i32 * ROOM.1);
    let cell = |x: i32, y: i32| Cell::new(x / ROOM.0, y / ROOM.1);
    let mut lines = vec![format!("3\n0\n0\ndungeon 1.png\n{width}\n{height}\n1")];
    let row = |y| (0..width).map(|x| if floor.sides(cell(x, y)).is_some() { "0," } else { "," }).collect();
    lines.extend((0..height).map(row));
    let mut objects: Vec<(&str, i32, i32, &str)> =
        OBJECTS.iter().map(|&(name, at, (x, y), rest)| (name, at.x * ROOM.0 + x, at.y * ROOM.1 + y, rest)).collect();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let Some(open) = floor.sides_after_overrides(cell(x, y)) else { continue };
        let (across, down) = (x % ROOM.0, y % ROOM.1);
        let walls = [
            (down == 0, across == 4),
            (across == ROOM.0 - 1, down == 3),
            (down == ROOM.1 - 1, across == 4),
            (across == 0, down == 3),
        ];
        if Side::ALL
            .into_iter()
            .zip(walls)
            .any(|(side, (is_wall, is_doorway))| is_wall && !(is_doorway && open.has(side)))
        {
            objects.push(("c1", x, y, ""));
        }
    }
    let mut names: Vec<&str> = objects.iter().map(|object| object.0).collect();
    names.sort_unstable();
    names.dedup();
    lines.push(format!("{}\n{}\n{}", names.len(), names.join("\n"), objects.len()));
    lines.extend(objects.iter().map(|(name, x, y, rest)| {
        format!("{};{};{};{rest}", names.partition_point(|other| other < name), x * TILE, y * TILE)
    }));
    lines.join("\n") + "\n"
}
