//! Splits a diagram into connected components, which are placed separately.

use std::collections::VecDeque;

use super::diagram::Edge;
use crate::graph::{RoomId, Side};

/// A link between two rooms of a [`Component`], which are given by their indexes in that component.
#[derive(Clone, Copy)]
pub(super) struct LocalLink {
    pub from: usize,
    pub to: usize,
    pub side: Option<Side>,
}

/// Connected rooms, numbered from 0 so that each room but the first has a neighbour with a lower number.
#[derive(Default)]
pub(super) struct Component {
    /// Each room's id in the diagram.
    pub rooms: Vec<RoomId>,
    pub links: Vec<LocalLink>,
    /// For each room, the indexes in `links` of the links that start or end there.
    pub touching: Vec<Vec<usize>>,
    /// For each room but the first, the link by which it was found.
    pub found_by: Vec<Option<usize>>,
}

impl Component {
    pub fn has_sides(&self) -> bool {
        self.links.iter().any(|link| link.side.is_some())
    }

    /// The room at a link's other end, and on which side of `room` it belongs.
    pub fn across(&self, link: usize, room: usize) -> (usize, Option<Side>) {
        let LocalLink { from, to, side } = self.links[link];
        if from == room { (to, side) } else { (from, side.map(Side::opposite)) }
    }
}

/// Left and right come before up and down, so that a corridor is found, and later placed, in one piece.
pub(super) fn components(room_count: usize, edges: &[Edge]) -> Vec<Component> {
    let links: Vec<_> = edges.iter().map(|edge| edge.link).filter(|link| link.from != link.to).collect();
    let mut touching = vec![Vec::new(); room_count];
    for (index, link) in links.iter().enumerate() {
        touching[link.from].push(index);
        touching[link.to].push(index);
    }
    let (mut numbers, mut components) = (vec![None; room_count], Vec::new());
    for first in RoomId::all(room_count) {
        let (mut component, mut waiting) = (Component::default(), VecDeque::from([(first, None)]));
        while let Some((room, found_by)) = waiting.pop_front() {
            if numbers[room].is_some() {
                continue;
            }
            let number = *numbers[room].insert(component.rooms.len());
            component.rooms.push(room);
            component.touching.push(Vec::new());
            component.found_by.push(None);
            for &index in &touching[room] {
                let link = links[index];
                let other = if link.from == room { link.to } else { link.from };
                if let (Some(from), Some(to)) = (numbers[link.from], numbers[link.to]) {
                    if found_by == Some(index) {
                        component.found_by[number] = Some(component.links.len());
                    }
                    component.touching[from].push(component.links.len());
                    component.touching[to].push(component.links.len());
                    component.links.push(LocalLink { from, to, side: link.side });
                } else if link.side.is_some_and(Side::is_horizontal) {
                    waiting.push_front((other, Some(index)));
                } else {
                    waiting.push_back((other, Some(index)));
                }
            }
        }
        components.extend((!component.rooms.is_empty()).then_some(component));
    }
    components
}
