//! The methods that change a floor. A method that returns an error has changed nothing.

use roomwright_core::{Error, Result};

use super::{
    Cell, CellContent, Icon, IconField, MAX_OVERRIDES, MAX_SIDE, Minimap, Override, Side, Sides, Tile,
    icon::is_plain_key,
};

impl Minimap {
    /// A grid of filler.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let mut map = Self::default();
        map.resize(width, height).map(|()| map)
    }

    /// Gives one cell any tile that the game has, and leaves its neighbours alone.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        require_known(tile)?;
        self.inside(cell)?.tile = tile;
        Ok(())
    }

    /// Adds a room with these sides open, and opens the rooms beside it to match. The grid grows right and down to
    /// hold it. A room in the arrow's place becomes the entrance.
    pub fn add_room(&mut self, cell: Cell, open: Sides) -> Result<()> {
        if self.sides(cell).is_some() {
            return Err(Error::refused(format!("{cell} is already a room; use `open` or `close` to change its sides")));
        }
        let was_arrow = self.tile(cell) == Some(Tile::ARROW);
        self.grow_to(if was_arrow { cell.beside(Side::South) } else { cell })?;
        if self.is_arrow_row(cell.y) {
            let row = &mut self.contents[cell.y as usize * self.width..][..self.width];
            row.iter_mut().filter(|content| content.tile.is_blank()).for_each(|content| content.tile = Tile::FILLER);
        }
        self.inside(cell)?.tile = Tile::room(open);
        for side in Side::ALL {
            // Match a neighbour that is already open towards the new room, such as the room above the arrow.
            if open.has(side) || self.is_open(cell.beside(side), side.opposite()) {
                self.set_both(cell, side, true);
            }
        }
        if was_arrow && self.sides(cell.beside(Side::South)).is_none() { self.place_arrow(cell) } else { Ok(()) }
    }

    /// Turns a room into filler, with its icon, overrides and arrow, and closes the sides that faced it.
    /// On the entrance's arrow, it removes the arrow.
    pub fn remove_room(&mut self, cell: Cell) -> Result<()> {
        if self.tile(cell) == Some(Tile::ARROW) {
            self.remove_arrow(cell);
            return Ok(());
        }
        self.require_room(cell)?;
        self.remove_arrow(cell.beside(Side::South));
        for side in Side::ALL {
            // A side that is closed in both rooms needs no change, so the neighbour's overrides stay as they are.
            if self.is_open(cell, side) || self.is_open(cell.beside(side), side.opposite()) {
                self.set_both(cell, side, false);
            }
        }
        self.overrides.retain(|rule| rule.cell != cell);
        *self.inside(cell)? = Tile::FILLER.into();
        Ok(())
    }

    /// Opens a side on both of its rooms.
    pub fn open(&mut self, cell: Cell, side: Side) -> Result<()> {
        self.require_room(cell)?;
        let beyond = cell.beside(side);
        if self.sides(beyond).is_none() && self.tile(beyond) != Some(Tile::ARROW) {
            let remedy = match (i32::from(beyond.x < 0), i32::from(beyond.y < 0)) {
                (0, 0) => format!("add one at {beyond}"),
                (dx, dy) => format!("make space with `shift {dx} {dy}` and add one at {}", beyond.moved(dx, dy)),
            };
            return Err(Error::refused(format!(
                "there is no room {side} of {cell}; {remedy}, or open the side `one-way`"
            )));
        }
        self.set_both(cell, side, true);
        Ok(())
    }

    /// Closes a side on both of its rooms.
    pub fn close(&mut self, cell: Cell, side: Side) -> Result<()> {
        self.require_room(cell).map(|()| self.set_both(cell, side, false))
    }

    /// Opens or closes a side of this room only.
    pub fn set_side(&mut self, cell: Cell, side: Side, open: bool) -> Result<()> {
        self.require_room(cell).map(|()| self.set_one(cell, side, open))
    }

    /// Makes a room the only entrance: open to the south, with the arrow under it.
    pub fn set_entrance(&mut self, cell: Cell) -> Result<()> {
        self.require_room(cell)?;
        let below = cell.beside(Side::South);
        if self.sides(below).is_some() {
            return Err(Error::refused(format!("no space for the entrance's arrow: {below} is a room")));
        }
        self.grow_to(below)?;
        let arrows: Vec<Cell> = self.cells().filter(|&(_, tile)| tile == Tile::ARROW).map(|(at, _)| at).collect();
        arrows.into_iter().filter(|&arrow| arrow != below).for_each(|arrow| self.remove_arrow(arrow));
        self.place_arrow(cell)
    }

    /// Places an icon in a room, or clears a cell.
    pub fn set_icon(&mut self, cell: Cell, icon: Option<Icon>) -> Result<()> {
        self.inside(cell)?;
        if let Some(Icon { kind, key }) = &icon {
            kind.0.to_string().parse::<super::IconKind>()?;
            if !Icon::is_valid_key(key) {
                return Err(invalid_key(key, "commas, dots"));
            }
            if !self.takes_icon(cell) {
                self.require_room(cell)?;
            }
        }
        self.inside(cell)?.icon = icon.map_or(IconField::None, IconField::Icon);
        Ok(())
    }

    /// Adds an override after the others, or replaces the one with the same key and cell.
    pub fn add_override(&mut self, rule: Override) -> Result<()> {
        let same = self.overrides.iter().position(|other| other.key == rule.key && other.cell == rule.cell);
        self.put_override(same.unwrap_or(self.overrides.len()), rule)
    }

    /// Removes the overrides that `unwanted` selects, and returns their number.
    pub fn remove_overrides(&mut self, unwanted: impl Fn(&Override) -> bool) -> usize {
        let before = self.overrides.len();
        self.overrides.retain(|rule| !unwanted(rule));
        before - self.overrides.len()
    }

    /// Adds or drops columns at the right and rows at the bottom. Only filler and blanks can be dropped.
    pub fn resize(&mut self, width: usize, height: usize) -> Result<()> {
        self.reframe(width, height, (0, 0))
    }

    /// Moves everything by whole cells, adding or dropping columns at the left and rows at the top.
    pub fn shift(&mut self, dx: i32, dy: i32) -> Result<()> {
        let grown = |length: usize, by: i32| length.saturating_add_signed(by as isize);
        self.reframe(grown(self.width, dx), grown(self.height, dy), (dx, dy))
    }

    pub(crate) fn put_override(&mut self, index: usize, rule: Override) -> Result<()> {
        self.inside(rule.cell)?;
        require_known(rule.tile)?;
        if !is_plain_key(&rule.key) {
            return Err(invalid_key(&rule.key, "commas"));
        }
        match self.overrides.get_mut(index) {
            Some(old) => *old = rule,
            None if index < MAX_OVERRIDES => self.overrides.push(rule),
            None => return Err(Error::refused(format!("a floor can have at most {MAX_OVERRIDES} overrides"))),
        }
        Ok(())
    }

    fn reframe(&mut self, width: usize, height: usize, (dx, dy): (i32, i32)) -> Result<()> {
        if width.max(height) > MAX_SIDE {
            return Err(Error::refused(format!("{width}x{height} is over the limit of {MAX_SIDE} cells a side")));
        }
        let mut contents = Vec::with_capacity(width * height);
        for y in 0..height as i32 {
            let old_y = y.saturating_sub(dy);
            let under_the_rooms = self.is_arrow_row(old_y.min(self.height as i32 - 1));
            let new = CellContent::from(if under_the_rooms { Tile::BLANK } else { Tile::FILLER });
            let old = |x: i32| self.content(Cell::new(x.saturating_sub(dx), old_y));
            contents.extend((0..width as i32).map(|x| old(x).unwrap_or(&new).clone()));
        }
        let mut framed = Self::from_contents(width, height, contents);
        let matters = |content: &CellContent| content.icon != IconField::None || !content.tile.is_padding();
        let used = self.contents().filter(|(_, content)| matters(content)).map(|(cell, _)| cell);
        let overridden = self.overrides.iter().map(|rule| rule.cell).filter(|&cell| self.contains(cell));
        if let Some(lost) = used.chain(overridden).find(|cell| !framed.contains(cell.moved(dx, dy))) {
            return Err(Error::refused(format!(
                "that would cut off {lost}, which is in use; remove its room, arrow, icon or override first"
            )));
        }
        framed.offset = self.offset;
        framed.shifted = (self.shifted.0.saturating_add(dx), self.shifted.1.saturating_add(dy));
        framed.overrides = std::mem::take(&mut self.overrides);
        framed.overrides.iter_mut().for_each(|rule| rule.cell = rule.cell.moved(dx, dy));
        *self = framed;
        Ok(())
    }

    fn grow_to(&mut self, cell: Cell) -> Result<()> {
        match (usize::try_from(cell.x), usize::try_from(cell.y)) {
            _ if self.contains(cell) => Ok(()),
            (Ok(x), Ok(y)) => self.resize(self.width.max(x + 1), self.height.max(y + 1)),
            _ => Err(Error::refused(format!("there is no cell {cell}, because cells count from 0,0; use `shift`"))),
        }
    }

    /// Whether a row holds nothing but blanks and arrows.
    fn is_arrow_row(&self, y: i32) -> bool {
        let row = usize::try_from(y).ok().and_then(|y| self.rows().nth(y)).unwrap_or_default();
        !row.is_empty() && row.iter().all(|content| content.tile.is_blank() || content.tile == Tile::ARROW)
    }

    fn place_arrow(&mut self, entrance: Cell) -> Result<()> {
        let below = entrance.beside(Side::South);
        let last_row = self.contents.len() - self.width;
        if below.y as usize + 1 == self.height && self.contents[last_row..].iter().all(|at| at.tile == Tile::FILLER) {
            self.contents[last_row..].iter_mut().for_each(|content| content.tile = Tile::BLANK);
        }
        self.set_one(entrance, Side::South, true);
        self.set_tile(below, Tile::ARROW)
    }

    fn remove_arrow(&mut self, cell: Cell) {
        let left = if self.is_arrow_row(cell.y) { Tile::BLANK } else { Tile::FILLER };
        if let Some(content) = self.content_mut(cell).filter(|content| content.tile == Tile::ARROW) {
            content.tile = left;
            self.set_one(cell.beside(Side::North), Side::South, false);
        }
    }

    fn set_both(&mut self, cell: Cell, side: Side, open: bool) {
        self.set_one(cell, side, open);
        self.set_one(cell.beside(side), side.opposite(), open);
    }

    /// The cell's overrides follow, or they would undo the edit once their keys are set.
    fn set_one(&mut self, cell: Cell, side: Side, open: bool) {
        let Some(index) = self.index(cell) else { return };
        let room = self.contents[index].tile;
        let replacements = self.overrides.iter_mut().filter(|rule| rule.cell == cell).map(|rule| &mut rule.tile);
        // An override that equals its room has no effect: its side was opened by an edit, and closing undoes only that.
        for tile in replacements.filter(|tile| open || **tile != room).chain([&mut self.contents[index].tile]) {
            *tile = tile.sides().map_or(*tile, |sides| Tile::room(sides.with(side, open)));
        }
    }

    fn inside(&mut self, cell: Cell) -> Result<&mut CellContent> {
        self.require_inside(cell).map(|index| &mut self.contents[index])
    }

    pub(crate) fn require_inside(&self, cell: Cell) -> Result<usize> {
        self.index(cell).ok_or_else(|| {
            Error::refused(format!("{cell} is outside the {} grid, whose cells count from 0,0", self.size_text()))
        })
    }

    fn require_room(&self, cell: Cell) -> Result<()> {
        let tile = self.contents[self.require_inside(cell)?].tile;
        if tile.is_room() { Ok(()) } else { Err(Error::refused(format!("{cell} is {tile}, not a room"))) }
    }
}

fn require_known(tile: Tile) -> Result<()> {
    if tile.is_known() { Ok(()) } else { Err(Error::usage(format!("the game has no tile {}; use 0 to 20", tile.0))) }
}

fn invalid_key(key: &str, forbidden: &str) -> Error {
    Error::invalid_value("key", key, format!("expected text without {forbidden}, line breaks or surrounding spaces"))
}
