//! Large games, for tests and benchmarks.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use roomwright_adventure::{
    Direction, Point,
    blueprint::{Blueprint, Goal, Item, ItemType, Map, Place, PlaceType, Position},
};

/// A square maze without loops. Every lock is on the way to the goal, and its key is anywhere before it.
pub fn maze(side: i32, locks: usize, key_weight: f64, seed: u64) -> Blueprint {
    let mut rng = Pcg64::seed_from_u64(seed);
    let number = |cell: Point| (cell.whole()[1] * side + cell.whole()[0]) as usize;
    let start = Point::cell(0, 0, 0);
    // Each cell with the side that it was entered by and its parent's position here, in the order of digging.
    let mut dug: Vec<(Point, Point, usize)> = vec![(start, start, 0)];
    let (mut is_dug, mut trail, mut longest) = (vec![false; (side * side) as usize], vec![0], vec![0]);
    is_dug[0] = true;
    while let Some(&here) = trail.last() {
        let mut ways = Direction::ALL[..4].to_vec();
        ways.shuffle(&mut rng);
        let mut steps = ways.into_iter().map(|way| (dug[here].0.towards(way), dug[here].0.towards(way).towards(way)));
        match steps
            .find(|(_, cell)| cell.whole()[..2].iter().all(|part| (0..side).contains(part)) && !is_dug[number(*cell)])
        {
            Some((wall, cell)) => {
                is_dug[number(cell)] = true;
                trail.push(dug.len());
                dug.push((cell, wall, here));
            }
            None => {
                if trail.len() > longest.len() {
                    longest = trail.clone();
                }
                trail.pop();
            }
        }
    }
    let mut rooms: Vec<Place> =
        dug.iter().map(|(cell, ..)| Place::room(format!("room {}", number(*cell))).at(*cell)).collect();
    let mut sides: Vec<Place> =
        dug.iter().map(|(_, wall, _)| Place::new(PlaceType::Opening, "arch").at(*wall)).collect();
    for lock in 0..locks {
        let (behind, code) = (longest[(lock + 1) * (longest.len() - 1) / locks], format!("code {lock}"));
        sides[behind] = Place::locked_door("door", &code).at(dug[behind].1);
        let key = Item { weight: Some(key_weight), ..Item::key(format!("key {lock}"), code) };
        rooms[rng.random_range(0..behind)].items.push(key);
    }
    for room in rooms.iter_mut().step_by(5) {
        room.items.push(Item::new(ItemType::Item, "pebble", 0.5));
    }
    let mut game = Blueprint::default();
    game.game.player_start = Some(Position::new("Maze", start));
    game.game.goal = Some(Goal::new("Maze", dug[longest[longest.len() - 1]].0));
    let places = rooms.into_iter().chain(sides.into_iter().skip(1)).collect();
    game.maps.push(Map { name: "Maze".into(), places, ..Map::default() });
    game
}
