//! The line that a route takes through one room. It keeps to the floor where it can; it is only a visual guide, and
//! proves nothing about jumps.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    game::{HEIGHT, MAX_WIDTH, Tile},
    pool::draw::{
        sprites::TILE,
        view::{RoomView, TilePosition},
    },
};

/// What a step costs: along a floor or in an elevator, through the air, and through blocks.
const WALK: u32 = 4;
const JUMP: u32 = 6;
const DIG: u32 = 9;
const THROUGH_WALL: u32 = 200;

/// The corners of the line between two points of a room, in pixels.
pub(super) fn between(view: &RoomView, from: (f32, f32), to: (f32, f32)) -> Vec<(f32, f32)> {
    // A spot is where the player's feet are. The line runs at the top of that tile, which is waist high.
    let spot =
        |(x, y): (f32, f32)| (((x / TILE - 0.5) as usize).min(view.width() - 1), ((y / TILE) as usize).min(HEIGHT - 1));
    // A shaft or a fall keeps to the line of its link, which may run between two columns.
    let vertical_ends = [from, to].into_iter().filter(|&(_, y)| !(0.5..HEIGHT as f32 * TILE - 0.5).contains(&y));
    let point = |(x, y): TilePosition| {
        let link = vertical_ends.clone().find(|&end| spot(end).0 == x);
        (link.map_or((x as f32 + 0.5) * TILE, |end| end.0), y as f32 * TILE)
    };
    let spots = search(view, spot(from), spot(to));
    let turns =
        spots.windows(3).filter(|run| run[0].0 + run[2].0 != 2 * run[1].0 || run[0].1 + run[2].1 != 2 * run[1].1);
    [from].into_iter().chain(turns.map(|run| point(run[1]))).chain([to]).collect()
}

/// The cheapest way, by A*.
fn search(view: &RoomView, start: TilePosition, goal: TilePosition) -> Vec<TilePosition> {
    let shaft = view.elevator();
    let cost = |(x, y): TilePosition| match view.tiles.at(x, y) {
        _ if view.is_lava(x, y) => THROUGH_WALL,
        Tile::Breakable => DIG,
        tile if tile.is_solid() => THROUGH_WALL,
        _ if y > 0 && view.is_ground(x, y - 1) => DIG,
        _ if view.is_ground(x, y + 1) || shaft == Some(x) => WALK,
        _ => JUMP,
    };
    let mut best = [[(u32::MAX, (0_u8, 0_u8)); HEIGHT]; MAX_WIDTH];
    best[start.0][start.1].0 = 0;
    let mut open = BinaryHeap::from([(Reverse(0), 0, start.0 as u8, start.1 as u8)]);
    while let Some((_, so_far, column, row)) = open.pop().filter(|&(.., x, y)| (x.into(), y.into()) != goal) {
        let (x, y) = (usize::from(column), usize::from(row));
        if so_far > best[x][y].0 {
            continue;
        }
        for next in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
            if next.0 < view.width() && next.1 < HEIGHT && so_far + cost(next) < best[next.0][next.1].0 {
                let so_far = so_far + cost(next);
                best[next.0][next.1] = (so_far, (column, row));
                let to_go = WALK * (next.0.abs_diff(goal.0) + next.1.abs_diff(goal.1)) as u32;
                open.push((Reverse(so_far + to_go), so_far, next.0 as u8, next.1 as u8));
            }
        }
    }
    let before = |&(x, y): &TilePosition| ((x, y) != start).then(|| (best[x][y].1.0.into(), best[x][y].1.1.into()));
    let mut spots: Vec<TilePosition> = std::iter::successors(Some(goal), before).collect();
    spots.reverse();
    spots
}
