//! Games of the kind that authors write, for tests and benchmarks.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use roomwright_adventure::{
    Direction, Point,
    blueprint::{
        Blueprint, Character, Condition, Goal, Item, ItemType, Map, Place, PlaceType, Position, Reward, Trigger,
    },
};

const COLUMNS: i32 = 6;
const ROWS: i32 = 5;

/// Each cell with the side that it was entered by, in an order in which every cell comes after its parent.
fn branching_map(rng: &mut Pcg64) -> Vec<(Point, Point)> {
    let mut cells = vec![(Point::cell(2, ROWS - 1, 0), Point::cell(0, 0, 0))];
    while cells.len() < (COLUMNS * ROWS) as usize {
        // Recent cells are likelier, which makes wings and not a star.
        let parent = cells[rng.random_range(0..cells.len()).max(rng.random_range(0..cells.len()))].0;
        let way = Direction::ALL[rng.random_range(0..4)];
        let (side, cell) = (parent.towards(way), parent.towards(way).towards(way));
        let [x, y, _] = cell.whole();
        if (0..COLUMNS).contains(&x) && (0..ROWS).contains(&y) && cells.iter().all(|&(known, _)| known != cell) {
            cells.push((cell, side));
        }
    }
    cells
}

/// 30 rooms with six gates, three treasures to bring home, four meals and some junk. Items weigh 1 or 2 kg.
///
/// The gates take a key, a tool, a gift or two parts. Odd seeds also give a dark room, a chest and a password.
pub fn ordinary(seed: u64, hunger_rate: f64, carry_limit: f64) -> Blueprint {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let (cells, mut game) = (branching_map(rng), Blueprint::default());
    let room = |(number, (cell, _)): (usize, &(Point, Point))| Place::room(format!("room {number}")).at(*cell);
    let mut rooms: Vec<Place> = cells.iter().enumerate().map(room).collect();
    let mut sides: Vec<Place> =
        cells.iter().map(|(_, side)| Place::new(PlaceType::Opening, "arch").at(*side)).collect();
    let thing = |rng: &mut Pcg64, name: &str| Item::new(ItemType::Item, name, rng.random_range(1..3).into());
    let fixture = |name: &str| Item { fixed: Some(true), ..Item::new(ItemType::Item, name, 0.0) };
    for (gate, behind) in [5, 9, 14, 18, 22, 26].into_iter().enumerate() {
        let [code, tool, part] = ["gate", "tool", "part"].map(|word| format!("{word} {gate}"));
        let [first, second] = [0; 2].map(|_| rng.random_range(0..behind));
        let opener = Trigger { opens: Some(code.clone()), ..Trigger::default() };
        sides[behind] = Place::locked_door("gate", &code).at(cells[behind].1);
        let key = Item { kind: Some(ItemType::Key), code: Some(code), ..thing(rng, &tool) };
        match rng.random_range(0..4) {
            0 => rooms[first].items.push(key),
            1 => {
                rooms[first].items.push(thing(rng, &tool));
                rooms[second].items.push(fixture(&part));
                game.triggers.push(Trigger { used: Some(tool), on: Some(part), ..opener });
            }
            2 => {
                let name = format!("Keeper {gate}");
                let (map, coords) = (Some("Manor".into()), Some(cells[second].0));
                rooms[first].items.push(thing(rng, &tool));
                game.characters.push(Character { name: name.clone(), map, coords, ..Character::default() });
                game.triggers.push(Trigger { give: Some(tool), to: Some(name), ..opener });
            }
            _ => {
                let halves = vec![format!("left {part}"), format!("right {part}")];
                rooms[first].items.push(thing(rng, &halves[0]));
                rooms[second].items.push(thing(rng, &halves[1]));
                let (used, on, gives) =
                    (halves.first().cloned(), halves.last().cloned(), vec![Reward::New(key.into())]);
                game.triggers.push(Trigger { used, on, consumes: halves, gives, ..Trigger::default() });
            }
        }
    }
    let treasures = ["crown", "orb", "sceptre"];
    for (name, room) in treasures.into_iter().zip([rng.random_range(10..20), rng.random_range(20..26), 29]) {
        rooms[room].items.push(thing(rng, name));
    }
    for number in 0..4 {
        let meal = Item { food: Some(0.25), ..Item::new(ItemType::Food, format!("meal {number}"), 0.5) };
        rooms[rng.random_range(0..30)].items.push(meal);
        rooms[rng.random_range(0..30)].items.push(thing(rng, &format!("junk {number}")));
    }
    if seed % 2 == 1 {
        let chest = Item { open: Some(false), ..fixture("chest") };
        let lamp = Item { light: Some("off".into()), inside: Some("chest".into()), ..thing(rng, "lamp") };
        rooms[rng.random_range(0..14)].items.extend([chest, lamp]);
        rooms[29].dark = Some(true);
        let (say, coords) = (Some("friend".into()), Some(cells[rng.random_range(0..28)].0));
        game.triggers.push(Trigger {
            say,
            map: Some("Manor".into()),
            coords,
            sets: vec!["welcome".into()],
            ..Trigger::default()
        });
        sides[29].required.push(Condition { flag: Some("welcome".into()), ..Condition::default() });
    }
    game.game.player_start = Some(Position::new("Manor", cells[0].0));
    game.game.goal = Some(Goal { items: treasures.map(String::from).into(), ..Goal::new("Manor", cells[0].0) });
    (game.game.hunger_rate, game.game.carry_limit) = (Some(hunger_rate), Some(carry_limit));
    let places = rooms.into_iter().chain(sides.into_iter().skip(1)).collect();
    game.maps.push(Map { name: "Manor".into(), places, ..Map::default() });
    game
}
