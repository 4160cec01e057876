/// What one cell of a room is made of. Doors, items and elevators lie over the tiles, and are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Air, or scenery that the player passes.
    Open,
    /// It looks like a wall, and is air.
    FalseWall,
    /// Lava. Its top row kills.
    Lava,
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
    /// The Great Palace's canopy.
    Canopy,
}

impl Tile {
    /// Every tile, in the order of its declaration.
    pub(super) const ALL: [Self; 9] = [
        Self::Open,
        Self::FalseWall,
        Self::Lava,
        Self::Brick,
        Self::Steel,
        Self::Breakable,
        Self::Crumbling,
        Self::Bridge,
        Self::Canopy,
    ];

    /// Whether it stops the player as it stands.
    pub const fn is_solid(self) -> bool {
        !matches!(self, Self::Open | Self::FalseWall | Self::Lava)
    }
}

/// What an object does to the tiles that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Nothing: it is a door, or is unknown.
    None,
    /// They become this tile. Scenery makes them open, so over a wall it makes a hole.
    Fill(Tile),
    /// Its top row is cleared, and its lower row is walked on.
    Bridge,
}
