use std::{num::ParseIntError, sync::LazyLock};

use serde::Deserialize;

use super::{
    HEIGHT, read_table,
    tile::{Effect, Tile},
};

/// A kind of object, whatever its size and id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum ObjectKind {
    Window,
    DragonHead,
    WolfHead,
    CrystalStatue,
    LockedDoor,
    LargeCloud,
    SmallCloud,
    KnightStatue,
    SleepingZelda,
    FokkaStatue,
    Pit,
    Canopy,
    Bricks,
    CastleBricks,
    CastleSteps,
    SteelBricks,
    Breakable,
    CrumblingBridge,
    Bridge,
    Curtains,
    WalkThroughWall,
    Pillar,
    ElectricBarrier,
    /// An id whose meaning is not known, on which the Randomizer crashes.
    Unknown,
}

/// An object's width or height.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
enum Extent {
    Fixed(usize),
    /// The id's low nibble, plus one.
    FromId,
    ToBottom,
}

impl TryFrom<String> for Extent {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        match text.as_str() {
            "from-id" => Ok(Self::FromId),
            "to-bottom" => Ok(Self::ToBottom),
            size => size.parse().map(Self::Fixed),
        }
    }
}

#[derive(Deserialize)]
struct ObjectRow {
    kind: ObjectKind,
    name: String,
    width: Extent,
    height: Extent,
}

static OBJECTS: LazyLock<Vec<ObjectRow>> = LazyLock::new(|| read_table(include_str!("../../data/objects.csv")));

impl ObjectRow {
    /// Ids `00` to `0F` have a row each, and `1n` to `Fn` share one for each first digit.
    fn of(id: u8, great: bool) -> &'static Self {
        let row = usize::from(if id < 0x10 { id } else { 0x0F + (id >> 4) });
        &OBJECTS[if great { OBJECTS.len() / 2 + row } else { row }]
    }
}

/// What an object command places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    /// Its kind.
    pub kind: ObjectKind,
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
}

impl Object {
    /// The object with this id whose top row is `y`, in the Great Palace or in a regular one.
    pub fn new(id: u8, y: usize, great: bool) -> Self {
        let &ObjectRow { kind, width, height, .. } = ObjectRow::of(id, great);
        let measure = |extent| match extent {
            Extent::Fixed(size) => size,
            Extent::FromId => usize::from(id & 0xF) + 1,
            Extent::ToBottom => HEIGHT.saturating_sub(y),
        };
        Self { kind, width: measure(width), height: measure(height) }
    }

    /// The same object with the size in which the game writes its tiles. For a few kinds, that is not the size that
    /// the Randomizer and its editors give them.
    pub(crate) fn painted(id: u8, y: usize, great: bool) -> Self {
        let object = Self::new(id, y, great);
        match object.kind {
            ObjectKind::DragonHead | ObjectKind::WolfHead => Self { height: 2, ..object },
            ObjectKind::CrystalStatue if great => Self { kind: ObjectKind::WolfHead, width: 1, height: 2 },
            _ => object,
        }
    }

    /// Whether an id's low nibble gives the object's width.
    pub(super) fn has_free_width(id: u8, great: bool) -> bool {
        matches!(ObjectRow::of(id, great).width, Extent::FromId)
    }
}

impl ObjectKind {
    /// What messages call it.
    pub fn name(self) -> &'static str {
        OBJECTS.iter().find(|row| row.kind == self).map_or("", |row| &row.name)
    }

    /// What it does to the tiles.
    pub(crate) const fn effect(self) -> Effect {
        match self {
            Self::LockedDoor | Self::Unknown => Effect::None,
            Self::WalkThroughWall => Effect::Fill(Tile::FalseWall),
            Self::Bricks => Effect::Fill(Tile::Brick),
            Self::Canopy => Effect::Fill(Tile::Canopy),
            Self::SteelBricks => Effect::Fill(Tile::Steel),
            Self::Breakable => Effect::Fill(Tile::Breakable),
            Self::CrumblingBridge => Effect::Fill(Tile::Crumbling),
            Self::Bridge => Effect::Bridge,
            _ => Effect::Fill(Tile::Open),
        }
    }
}
