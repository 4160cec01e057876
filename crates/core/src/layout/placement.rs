//! Gives each room a cell.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{
    annealing::Placement,
    component::{Component, components},
    diagram::{Diagram, Edge},
    grid::{Cell, close_gaps, extent},
    initial_cells,
};

pub(super) fn cells(diagram: &Diagram, edges: &[Edge]) -> Vec<Cell> {
    let pitch = diagram.pitch();
    let mut placed: Vec<(Component, Vec<Cell>)> = Vec::new();
    for component in components(diagram.rooms.len(), edges) {
        let mut cells = best_cells(&component, pitch);
        close_gaps(&mut cells);
        placed.push((component, cells));
    }
    placed.sort_by_key(|(component, _)| Reverse(component.rooms.len()));

    // Shelf packing: components are put in rows, so that the layout is about twice as wide as it is high.
    let area: i32 = placed.iter().map(|(_, cells)| extent(cells).iter().product::<i32>()).sum();
    let widest = placed.iter().map(|(_, cells)| extent(cells)[0]).max().unwrap_or(0);
    let shelf_width = widest.max((2.0 * area as f32 * pitch[1] / pitch[0]).sqrt() as i32);
    let (mut all, mut left, mut top, mut bottom) = (vec![[0, 0]; diagram.rooms.len()], 0, 0, 0);
    for (component, cells) in placed {
        let [width, height] = extent(&cells);
        if left + width > shelf_width {
            (left, top) = (0, bottom);
        }
        for (room, [x, y]) in component.rooms.into_iter().zip(cells) {
            all[room] = [left + x, top + y];
        }
        (left, bottom) = (left + width, bottom.max(top + height));
    }
    all
}

/// Placing by sides suits a map that fits on a plane, and placing by distances suits the others. The cheaper one wins.
fn best_cells(component: &Component, pitch: [f32; 2]) -> Vec<Cell> {
    let mut random = Pcg32::seed_from_u64(0);
    let is_small = component.rooms.len() <= initial_cells::MAX_ROOMS_BY_DISTANCE;
    let by_sides = (component.has_sides() || !is_small)
        .then(|| Placement::new(component, initial_cells::by_sides(component), pitch).annealed(&mut random));
    let by_distances = (is_small && by_sides.as_ref().is_none_or(Placement::has_crossings)).then(|| {
        Placement::new(component, initial_cells::by_distances(component, pitch, &mut random), pitch)
            .annealed(&mut random)
    });
    by_sides.into_iter().chain(by_distances).min_by_key(Placement::cost).map(|best| best.cells).unwrap_or_default()
}
