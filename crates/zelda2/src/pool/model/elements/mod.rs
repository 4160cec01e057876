//! What a room holds, by name and position: floors, objects, items and enemies.

mod names;
mod notation;
mod rectangles;

use std::{ops::RangeInclusive, sync::LazyLock};

pub(crate) use names::kind_name;
use names::slug;
pub use names::{ElementTemplate, catalogue};
pub use rectangles::{KnownRectangle, WholeElement};
use rustc_hash::FxHashMap;

use crate::{
    game::{
        BytesError, Collectable, Command, CommandKind, Effect, Enemy, HEIGHT, InvalidRoomValue, MAX_WIDTH, Object,
        ObjectKind, PAGE_WIDTH, Sideview,
    },
    pool::model::Room,
};

/// What a [`RoomElement`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "as in `CommandKind` and `Enemy`")]
pub enum ElementKind {
    Floor {
        code: u8,
    },
    /// Where several ids draw one object, `form` is the digit that tells which.
    Object {
        kind: ObjectKind,
        form: Option<u8>,
    },
    Item(Collectable),
    Lava,
    Elevator {
        lift: u8,
    },
    PageSkip {
        unused: u8,
    },
    Special {
        byte: u8,
    },
    Enemy {
        id: u8,
        spawned: bool,
    },
}

/// One element in a room, with the cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomElement {
    /// What it is.
    pub kind: ElementKind,
    /// Its left column.
    pub x: usize,
    /// Its top row; 0 for a kind that has no row of its own.
    pub y: usize,
    /// Its columns. An object or lava may be larger than one command can make it.
    pub width: usize,
    /// Its rows.
    pub height: usize,
}

/// An element of one room of a pool.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedElement {
    /// The room's index in the pool.
    pub room: usize,
    /// Its index in [`Room::elements`].
    pub position: usize,
    /// Its index among the layout's commands, or in the enemy list.
    pub number: isize,
    pub element: RoomElement,
}

/// The floor of a room that names none: two rows of ceiling and two of floor.
pub(crate) const USUAL_FLOOR: u8 = 0x08;
/// The floor that leaves rows 8 to 10 open.
pub(crate) const DOORWAY: u8 = 0x0E;

impl ElementKind {
    /// Whether it is placed at a row as well as a column.
    pub fn has_row(self) -> bool {
        matches!(self, Self::Object { .. } | Self::Item(_) | Self::Enemy { .. })
    }

    /// Whether it only shapes the room's tiles.
    pub(crate) fn is_terrain(self) -> bool {
        match self {
            Self::Object { kind, .. } => kind.effect() != Effect::None,
            other => matches!(other, Self::Floor { .. } | Self::PageSkip { .. }),
        }
    }
}

/// The digit of an id that does not give the object's size.
fn form_of(id: u8) -> u8 {
    if id < 0x10 { id } else { id >> 4 }
}

/// The ids that draw a kind of object, in families that differ only in size.
fn families_of(kind: ObjectKind, great: bool) -> &'static [RangeInclusive<u8>] {
    type Families = Vec<RangeInclusive<u8>>;
    static FAMILIES: LazyLock<FxHashMap<(ObjectKind, bool), Families>> = LazyLock::new(|| {
        let mut families = FxHashMap::<_, Families>::default();
        for ids in (0..0x0F).map(|id| id..=id).chain((1..=0xF).map(|family| family << 4..=family << 4 | 0xF)) {
            for great in [false, true] {
                families.entry((Object::new(*ids.start(), 0, great).kind, great)).or_default().push(ids.clone());
            }
        }
        families
    });
    FAMILIES.get(&(kind, great)).map_or(&[], Vec::as_slice)
}

/// Each id that draws a kind of object from a row, with what it draws.
fn ids_of(kind: ObjectKind, y: usize, great: bool) -> impl Iterator<Item = (u8, Object)> {
    families_of(kind, great).iter().cloned().flatten().map(move |id| (id, Object::new(id, y, great)))
}

/// Whether an object can be laid side by side to any size. The Great Palace's pit is the one fixed id that can.
fn stretches(id: u8, kind: ObjectKind) -> bool {
    id >= 0x10 || kind == ObjectKind::Pit
}

/// The elements that only the first list has, and those that only the second has.
pub(crate) fn unshared(
    mut first: Vec<RoomElement>,
    mut second: Vec<RoomElement>,
) -> (Vec<RoomElement>, Vec<RoomElement>) {
    first.retain(|element| !take(&mut second, element));
    (first, second)
}

/// Takes one `element` out of a list, if it is there.
pub(crate) fn take(elements: &mut Vec<RoomElement>, element: &RoomElement) -> bool {
    elements.iter().position(|own| own == element).map(|at| elements.remove(at)).is_some()
}

impl RoomElement {
    /// One cell of a kind.
    pub const fn new(kind: ElementKind, x: usize, y: usize) -> Self {
        Self { kind, x, y, width: 1, height: 1 }
    }

    /// What a command places.
    pub(crate) fn of_command(command: Command, great: bool) -> Self {
        let Command { x, kind } = command;
        let (kind, y) = match kind {
            CommandKind::Object { y, id } => {
                let Object { kind, width, height } = Object::new(id, y, great);
                let usual = Self { kind: ElementKind::Object { kind, form: None }, x, y, width, height };
                let form = (usual.exact_id(great) != Some(id)).then(|| form_of(id));
                return Self { kind: ElementKind::Object { kind, form }, ..usual };
            }
            CommandKind::Collectable { y, id } => (ElementKind::Item(Collectable(id)), y),
            CommandKind::Floor { code } => (ElementKind::Floor { code }, 0),
            CommandKind::PageSkip { unused } => (ElementKind::PageSkip { unused }, 0),
            CommandKind::Lava { width } => return Self { width, ..Self::new(ElementKind::Lava, x, 0) },
            CommandKind::Elevator { lift } => (ElementKind::Elevator { lift }, 0),
            CommandKind::Unknown { byte } => (ElementKind::Special { byte }, 0),
        };
        Self::new(kind, x, y)
    }

    /// An entry of an enemy list.
    pub(crate) fn of_enemy(Enemy { id, x, y, already_spawned }: Enemy) -> Self {
        Self::new(ElementKind::Enemy { id, spawned: already_spawned }, x, y)
    }

    /// Whether it belongs to the enemy list and not to the layout.
    pub fn is_enemy(&self) -> bool {
        matches!(self.kind, ElementKind::Enemy { .. })
    }

    /// The id of the one command that draws this object.
    fn exact_id(&self, great: bool) -> Option<u8> {
        let ElementKind::Object { kind, form } = self.kind else { return None };
        let fits = |&id: &u8| Object::new(id, self.y, great) == Object { kind, width: self.width, height: self.height };
        // Within a family, the id gives the width or the height.
        let fitting = families_of(kind, great).iter().filter_map(|ids| {
            [self.width, self.height]
                .into_iter()
                .filter_map(|size| ids.clone().nth(size.checked_sub(1)?))
                .chain([*ids.start()])
                .find(fits)
        });
        fitting.min_by_key(|&id| Some(form_of(id)) != form)
    }

    /// Splits it into one element for each command or enemy. The error says why the game cannot hold it.
    pub(crate) fn pieces(self, great: bool) -> Result<Vec<Self>, String> {
        if let ElementKind::Enemy { .. } = self.kind {
            return self.enemy().map(|_| vec![self]);
        }
        Ok(self.commands(great)?.into_iter().map(|command| Self::of_command(command, great)).collect())
    }

    /// Its command, if it is exactly one.
    pub(crate) fn command(self, great: bool) -> Option<CommandKind> {
        <[Command; 1]>::try_from(self.commands(great).ok()?).ok().map(|[command]| command.kind)
    }

    fn enemy(self) -> Result<Option<Enemy>, String> {
        let Self { kind: ElementKind::Enemy { id, spawned }, x, y, .. } = self else { return Ok(None) };
        let enemy = Enemy { id, x, y, already_spawned: spawned };
        let reach = || format!("an enemy must be in columns 0 to {}, and in row 1 or rows 3 to 9", MAX_WIDTH - 1);
        Enemy::encode_list(&[enemy]).map(|_| Some(enemy)).map_err(|_| reach())
    }

    fn commands(self, great: bool) -> Result<Vec<Command>, String> {
        let Self { x, y, .. } = self;
        if y >= HEIGHT {
            return Err(format!("the rows are 0 to {}", HEIGHT - 1));
        }
        let kind = match self.kind {
            ElementKind::Object { kind, .. } => return self.object_commands(kind, great),
            ElementKind::Lava => {
                let strip =
                    |from| Command { x: x + from, kind: CommandKind::Lava { width: 16.min(self.width - from) } };
                return Ok((0..self.width).step_by(16).map(strip).collect());
            }
            ElementKind::Enemy { .. } => return Ok(Vec::new()),
            ElementKind::Floor { code } => CommandKind::Floor { code },
            ElementKind::Item(Collectable(id)) => CommandKind::Collectable { y, id },
            ElementKind::Elevator { lift } => CommandKind::Elevator { lift },
            ElementKind::PageSkip { unused } => CommandKind::PageSkip { unused },
            ElementKind::Special { byte } => CommandKind::Unknown { byte },
        };
        Ok(vec![Command { x, kind }])
    }

    /// One command if possible. Otherwise it covers the area with rows or with columns, whichever takes fewer commands.
    fn object_commands(self, kind: ObjectKind, great: bool) -> Result<Vec<Command>, String> {
        let command = |x, y, id| Command { x, kind: CommandKind::Object { y, id } };
        if let Some(id) = self.exact_id(great) {
            return Ok(vec![command(self.x, self.y, id)]);
        }
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        let cover = |better: fn(&Object) -> (usize, usize)| {
            let (mut commands, mut y) = (Vec::new(), self.y);
            while y < bottom {
                let (mut x, mut band) = (self.x, None);
                while x < right {
                    let fits = |object: &Object| {
                        x + object.width <= right
                            && band.map_or(y + object.height <= bottom, |height| object.height == height)
                    };
                    let fitting = ids_of(kind, y, great).filter(|(id, object)| stretches(*id, kind) && fits(object));
                    let (id, object) = fitting.min_by_key(|(_, object)| std::cmp::Reverse(better(object)))?;
                    commands.push(command(x, y, id));
                    (x, band) = (x + object.width, Some(object.height));
                }
                y += band.filter(|_| y < HEIGHT)?;
            }
            Some(commands)
        };
        let ways = [cover(|object| (object.width, object.height)), cover(|object| (object.height, object.width))];
        ways.into_iter().flatten().min_by_key(Vec::len).ok_or_else(|| self.size_remedy(kind, great))
    }

    fn size_remedy(&self, kind: ObjectKind, great: bool) -> String {
        let name = slug(kind.name());
        match ids_of(kind, self.y, great).next() {
            None if great => format!("the Great Palace has no {name}"),
            None => format!("only the Great Palace has {name}"),
            Some(_) if kind == ObjectKind::Pit && great => {
                format!("a pit of the Great Palace reaches the bottom: write {}x{}", self.width, HEIGHT - self.y)
            }
            Some((..0x10, object)) => format!("{name} is always {}x{}", object.width, object.height),
            Some(_) if self.y + self.height > HEIGHT => format!("the object would reach below row {}", HEIGHT - 1),
            Some((_, object)) => format!("the height of {name} must be a multiple of {}", object.height),
        }
    }
}

impl Room {
    /// What its own layout places, in stream order, starting with the floor at column 0. Page skips that follow from
    /// the positions are left out.
    pub fn layout_elements(&self) -> Result<Vec<RoomElement>, BytesError> {
        Ok(self.numbered_layout_elements()?.into_iter().map(|(_, element)| element).collect())
    }

    /// Those elements, each with its index among the commands; the first floor, which is the header's, has -1.
    fn numbered_layout_elements(&self) -> Result<Vec<(isize, RoomElement)>, BytesError> {
        let layout = Sideview::decode(&self.sideview_data)?;
        let mut elements = vec![(-1, RoomElement::new(ElementKind::Floor { code: layout.first_floor() }, 0, 0))];
        let is_skip = |command: &Command| matches!(command.kind, CommandKind::PageSkip { .. });
        let mut cursor = 0;
        for (index, &command) in layout.commands.iter().enumerate() {
            let implied = command.kind == CommandKind::PageSkip { unused: 0 }
                && layout
                    .commands
                    .get(index + 1)
                    .is_some_and(|next| !is_skip(next) && !(cursor..cursor + PAGE_WIDTH).contains(&next.x));
            if !implied {
                elements.push((index as isize, RoomElement::of_command(command, self.is_great())));
            }
            cursor = command.x;
        }
        Ok(elements)
    }

    /// Its layout's elements, and then its enemies.
    pub fn elements(&self) -> Result<Vec<RoomElement>, BytesError> {
        let mut elements = self.layout_elements()?;
        elements.extend(self.enemy_list()?.into_iter().map(RoomElement::of_enemy));
        Ok(elements)
    }

    /// Its elements, for the room at this index of a pool. Bytes that cannot be decoded have none.
    pub(crate) fn placed_elements(&self, room: usize) -> impl Iterator<Item = PlacedElement> + use<> {
        let enemies = (0..).zip(self.enemy_list().into_iter().flatten().map(RoomElement::of_enemy));
        let all = self.numbered_layout_elements().into_iter().flatten().chain(enemies).enumerate();
        all.map(move |(position, (number, element))| PlacedElement { room, position, number, element })
    }

    /// Whether two rooms have the same tiles, and the same other elements in any order.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.tiles() == other.tiles() && self.shares_elements(other, |element| !element.kind.is_terrain())
    }

    /// Whether two rooms have the same elements in any order, among those that `counts` accepts.
    pub(crate) fn shares_elements(&self, other: &Self, counts: fn(&RoomElement) -> bool) -> bool {
        let counted = |room: &Self| Some(room.elements().ok()?.into_iter().filter(counts).collect());
        counted(self).zip(counted(other)).is_some_and(|(own, other)| unshared(own, other) == Default::default())
    }

    /// Replaces its layout, keeping the header's settings. Later elements paint over earlier ones; with `sort` they are
    /// stored from left to right, as the game expects. Enemies among them are ignored.
    pub fn set_layout(&mut self, elements: &[RoomElement], sort: bool) -> Result<(), InvalidRoomValue> {
        let header = self.sideview_data.get(1..4).and_then(|header| header.try_into().ok());
        let mut layout = Sideview { header: header.unwrap_or(Sideview::USUAL_HEADER), commands: Vec::new() };
        for element in elements {
            layout.commands.extend(element.commands(self.is_great()).map_err(InvalidRoomValue)?);
        }
        let mut floors = layout.commands.iter().enumerate().filter_map(|(index, command)| match command.kind {
            CommandKind::Floor { code } if command.x == 0 => Some((index, code)),
            _ => None,
        });
        let (index, code) = floors.next().unzip();
        layout.set_first_floor(code.unwrap_or(USUAL_FLOOR));
        index.map(|index| layout.commands.remove(index));
        // Sorting compares every pair, so what cannot fit is refused first.
        if sort && layout.commands.len() <= usize::from(u8::MAX) {
            layout.sort_by_column(self.is_great());
        }
        self.sideview_data =
            layout.encode().map_err(|error| InvalidRoomValue(format!("the layout cannot be stored: {error}")))?;
        Ok(())
    }

    /// Replaces its enemies by those among `elements`.
    pub fn set_enemies(&mut self, elements: &[RoomElement]) -> Result<(), InvalidRoomValue> {
        let enemies: Vec<Enemy> = elements
            .iter()
            .filter_map(|element| element.enemy().transpose())
            .collect::<Result<_, _>>()
            .map_err(InvalidRoomValue)?;
        self.enemies = Enemy::encode_list(&enemies)
            .map_err(|error| InvalidRoomValue(format!("the enemies cannot be stored: {error}")))?;
        Ok(())
    }
}
