use super::{HEIGHT, Tile};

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

/// A kind of object, whatever its size and id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// How far an object reaches one way.
#[derive(Clone, Copy)]
enum Extent {
    Fixed(usize),
    /// The id's low nibble, plus one.
    Sized,
    ToBottom,
}

use Extent::{Fixed, Sized, ToBottom};
use ObjectKind as Kind;

type Entry = (ObjectKind, Extent, Extent);

const SMALL_CLOUD: Entry = (Kind::SmallCloud, Fixed(2), Fixed(1));

/// Ids `00` to `0E` of regular palaces.
const FIXED: [Entry; 15] = [
    (Kind::Window, Fixed(1), Fixed(2)),
    (Kind::DragonHead, Fixed(1), Fixed(1)),
    (Kind::WolfHead, Fixed(1), Fixed(1)),
    (Kind::CrystalStatue, Fixed(4), Fixed(5)),
    (Kind::CrystalStatue, Fixed(4), Fixed(5)),
    (Kind::LockedDoor, Fixed(1), Fixed(3)),
    (Kind::Unknown, Fixed(1), Fixed(1)),
    (Kind::LargeCloud, Fixed(2), Fixed(1)),
    SMALL_CLOUD,
    (Kind::KnightStatue, Fixed(1), Fixed(2)),
    SMALL_CLOUD,
    SMALL_CLOUD,
    SMALL_CLOUD,
    SMALL_CLOUD,
    SMALL_CLOUD,
];

/// Where the Great Palace departs from those.
const FIXED_GREAT: [(u8, Entry); 3] = [
    (0x06, (Kind::Pit, Fixed(1), ToBottom)),
    (0x09, (Kind::SleepingZelda, Fixed(2), Fixed(1))),
    (0x0A, (Kind::FokkaStatue, Fixed(1), Fixed(2))),
];

/// Ids `1n` to `Fn`: in regular palaces, and in the Great Palace.
const SIZED: [[Entry; 2]; 15] = [
    [(Kind::Pit, Sized, Fixed(1)), (Kind::Canopy, Sized, Fixed(1))],
    [(Kind::Bricks, Sized, Fixed(1)), (Kind::Bricks, Sized, Fixed(1))],
    [(Kind::Breakable, Sized, Fixed(1)), (Kind::Breakable, Sized, Fixed(1))],
    [(Kind::SteelBricks, Sized, Fixed(1)), (Kind::SteelBricks, Sized, Fixed(1))],
    [(Kind::CrumblingBridge, Sized, Fixed(1)), (Kind::CastleBricks, Sized, Fixed(1))],
    [(Kind::Bridge, Sized, Fixed(2)), (Kind::CastleSteps, Sized, Fixed(1))],
    [(Kind::Bricks, Sized, Fixed(2)), (Kind::CrumblingBridge, Sized, Fixed(1))],
    [(Kind::Curtains, Sized, Fixed(2)), (Kind::Bridge, Sized, Fixed(2))],
    [(Kind::Breakable, Sized, Fixed(2)), (Kind::Bricks, Sized, Fixed(2))],
    [(Kind::WalkThroughWall, Sized, Fixed(2)), (Kind::Curtains, Sized, Fixed(2))],
    [(Kind::Breakable, Fixed(1), Sized), (Kind::WalkThroughWall, Sized, Fixed(2))],
    [(Kind::Pillar, Fixed(1), Sized), (Kind::Breakable, Sized, Fixed(2))],
    [(Kind::Pit, Fixed(1), Sized), (Kind::Breakable, Fixed(1), Sized)],
    [(Kind::Pit, Fixed(1), Sized), (Kind::ElectricBarrier, Fixed(1), Sized)],
    [(Kind::Pit, Sized, ToBottom), (Kind::Pillar, Fixed(1), Sized)],
];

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
        let (kind, width, height) = match usize::from(id >> 4) {
            0 => {
                let in_great = FIXED_GREAT.iter().find(|(own, _)| great && *own == id).map(|(_, entry)| entry);
                *in_great.or(FIXED.get(usize::from(id))).unwrap_or(&(Kind::Unknown, Fixed(1), Fixed(1)))
            }
            family => SIZED[family - 1][usize::from(great)],
        };
        let measure = |extent| match extent {
            Fixed(size) => size,
            Sized => usize::from(id & 0xF) + 1,
            ToBottom => HEIGHT.saturating_sub(y),
        };
        Self { kind, width: measure(width), height: measure(height) }
    }

    /// Whether an id's low nibble gives the object's width.
    pub(super) fn has_free_width(id: u8, great: bool) -> bool {
        id >= 0x10 && matches!(SIZED[usize::from(id >> 4) - 1][usize::from(great)].1, Sized)
    }
}

impl ObjectKind {
    /// What messages call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Window => "window",
            Self::DragonHead => "dragon head",
            Self::WolfHead => "wolf head",
            Self::CrystalStatue => "crystal statue",
            Self::LockedDoor => "locked door",
            Self::LargeCloud => "large cloud",
            Self::SmallCloud => "small cloud",
            Self::KnightStatue => "knight statue",
            Self::SleepingZelda => "sleeping Zelda",
            Self::FokkaStatue => "Fokka statue",
            Self::Pit => "pit",
            Self::Canopy => "canopy",
            Self::Bricks => "bricks",
            Self::CastleBricks => "castle bricks",
            Self::CastleSteps => "castle steps",
            Self::SteelBricks => "steel bricks",
            Self::Breakable => "breakable blocks",
            Self::CrumblingBridge => "crumbling bridge",
            Self::Bridge => "bridge",
            Self::Curtains => "curtains",
            Self::WalkThroughWall => "walk-through wall",
            Self::Pillar => "pillar",
            Self::ElectricBarrier => "electric barrier",
            Self::Unknown => "unknown object",
        }
    }

    /// What it does to the tiles.
    pub(crate) const fn effect(self) -> Effect {
        match self {
            Self::Pit => Effect::Fill(Tile::Open),
            Self::WalkThroughWall => Effect::Fill(Tile::FalseWall),
            Self::Bricks | Self::CastleBricks | Self::CastleSteps => Effect::Fill(Tile::Brick),
            Self::SteelBricks => Effect::Fill(Tile::Steel),
            Self::Breakable => Effect::Fill(Tile::Breakable),
            Self::CrumblingBridge => Effect::Fill(Tile::Crumbling),
            Self::Bridge => Effect::Bridge,
            _ => Effect::None,
        }
    }
}
