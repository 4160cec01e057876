//! The inventory's panel, in the game's pixels.

use super::{Cell, Minimap};

/// The most cells that the panel shows, across or down.
pub const PANEL_CELLS: usize = 10;

pub(crate) const TILE: i64 = 8;
/// The whole panel: the strip of items, then the map's background.
pub(crate) const PANEL: Rect = Rect { left: 0, top: 0, right: 80, bottom: 106 };
pub(crate) const MAP_AREA: Rect = Rect { top: 22, ..PANEL };
/// Where an offset of 0,0 puts the grid.
const ORIGIN: (i64, i64) = (6, 24);
/// The point on which the game's single-floor dungeons are centred.
const CENTRE: (i64, i64) = (40, 68);

/// A rectangle, in numbers wide enough for any offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    fn at((left, top): (i64, i64), (width, height): (i64, i64)) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn size(self) -> (i64, i64) {
        (self.right - self.left, self.bottom - self.top)
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn grown(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }
}

impl Minimap {
    /// Whether the whole grid lies on the map's part of the panel.
    pub fn fits(&self) -> bool {
        MAP_AREA.contains(self.area())
    }

    /// Centres the floor in the panel, as the game's single-floor dungeons are.
    pub fn centre(&mut self) {
        centre_together(&mut [self]);
    }

    pub(crate) fn area(&self) -> Rect {
        let corner = (ORIGIN.0 + i64::from(self.offset.0), ORIGIN.1 + i64::from(self.offset.1));
        Rect::at(corner, (self.width as i64 * TILE, self.height as i64 * TILE))
    }

    pub(crate) fn area_of(&self, cell: Cell) -> Rect {
        let grid = self.area();
        Rect::at((grid.left + i64::from(cell.x) * TILE, grid.top + i64::from(cell.y) * TILE), (TILE, TILE))
    }

    fn move_by(&mut self, dx: i64, dy: i64) {
        let moved = |offset: i32, by: i64| (i64::from(offset) + by).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.offset = (moved(self.offset.0, dx), moved(self.offset.1, dy));
    }
}

/// Centres floors as one picture.
pub(crate) fn centre_together(maps: &mut [&mut Minimap]) {
    let Some(all) = maps.iter().map(|map| map.area()).reduce(Rect::union) else { return };
    let (width, height) = all.size();
    let top = (CENTRE.1 - height / 2).min(MAP_AREA.bottom - height).max(MAP_AREA.top);
    maps.iter_mut().for_each(|map| map.move_by(CENTRE.0 - width / 2 - all.left, top - all.top));
}

/// Places floors side by side in the middle of the panel, or changes nothing and returns false.
pub(crate) fn arrange(maps: &mut [&mut Minimap]) -> bool {
    let sizes: Vec<_> = maps.iter().map(|map| map.area().size()).collect();
    let Some(places) = [4, 2, 0].into_iter().find_map(|gap| pack(&sizes, gap)) else { return false };
    for (map, place) in maps.iter_mut().zip(places) {
        let now = map.area();
        map.move_by(place.left - now.left, place.top - now.top);
    }
    centre_together(maps);
    true
}

/// Puts each rectangle, the tallest first, in the first corner where it fits.
fn pack(sizes: &[(i64, i64)], gap: i64) -> Option<Vec<Rect>> {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| (-sizes[index].1, -sizes[index].0));
    let mut places = vec![MAP_AREA; sizes.len()];
    let (mut lefts, mut tops) = (vec![MAP_AREA.left], vec![MAP_AREA.top]);
    for (done, &index) in order.iter().enumerate() {
        let corners = tops.iter().flat_map(|&top| lefts.iter().map(move |&left| (left, top)));
        let is_free = |area: &Rect| !order[..done].iter().any(|&other| places[other].grown(gap).overlaps(*area));
        let place = corners
            .map(|corner| Rect::at(corner, sizes[index]))
            .filter(|&area| MAP_AREA.contains(area))
            .find(is_free)?;
        for (edges, edge) in [(&mut lefts, place.right + gap), (&mut tops, place.bottom + gap)] {
            if let Err(at) = edges.binary_search(&edge) {
                edges.insert(at, edge);
            }
        }
        places[index] = place;
    }
    Some(places)
}
