/// What one cell of a room is made of. Doors, lava and elevators lie over the tiles, and are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Air.
    Open,
    /// It looks like a wall, and is air.
    FalseWall,
    /// Wall, floor or ceiling.
    Brick,
    /// A block that nothing breaks.
    Steel,
    /// A block that the glove breaks.
    Breakable,
    /// A floor that gives way.
    Crumbling,
    /// A bridge's deck.
    Bridge,
}

impl Tile {
    /// Whether it stops the player as it stands.
    pub const fn is_solid(self) -> bool {
        !matches!(self, Self::Open | Self::FalseWall)
    }
}

/// What an object does to the tiles that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Nothing: it is scenery, or a door.
    None,
    /// They become this tile.
    Fill(Tile),
    /// Its top row is cleared, and its lower row is walked on.
    Bridge,
}
