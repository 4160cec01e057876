use std::ops::Range;

use super::{BytesError, HEIGHT, PAGE_WIDTH, after_length, with_length};

/// A room's layout: a header, and commands that paint over one another in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sideview {
    /// The three bytes after the length.
    pub header: [u8; 3],
    /// The commands in stream order, page skips included.
    pub commands: Vec<Command>,
}

/// One command, at the column where it applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Command {
    /// Its column.
    pub x: usize,
    /// What it does.
    pub kind: CommandKind,
}

/// What a [`Command`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "`y` is the top row; the rest are explained with their variant")]
pub enum CommandKind {
    /// Places the [`Object`](super::Object) with this id.
    Object { y: usize, id: u8 },
    /// Places an item.
    Collectable { y: usize, id: u8 },
    /// Changes the floor and ceiling from this column on.
    Floor { code: u8 },
    /// Moves the cursor to the start of a page. The game does not use the second byte.
    PageSkip { unused: u8 },
    /// Lays lava along the bottom, 1 to 16 columns wide.
    Lava { width: usize },
    /// Places an elevator, 2 wide, that starts `lift` half rows above its usual place.
    Elevator { lift: u8 },
    /// A command of lava's and elevators' row that no palace uses.
    Unknown { byte: u8 },
}

const FLOOR_ROW: u8 = 13;
const SKIP_ROW: u8 = 14;
const SPECIAL_ROW: u8 = 15;
const COLLECTABLE: u8 = 0x0F;
const LAVA: u8 = 1;
const ELEVATOR: u8 = 5;

/// The bits of a floor code that the game reads.
const FLOOR_BITS: u8 = 0x8F;

pub(crate) fn pages_in(first_header_byte: u8) -> usize {
    usize::from(first_header_byte >> 5 & 3) + 1
}

impl Sideview {
    /// Four pages indoors, two rows of ceiling and of floor, and the usual palette.
    pub(crate) const USUAL_HEADER: [u8; 3] = [0x60, 0x08, 0x08];

    /// Decodes a layout.
    pub fn decode(bytes: &[u8]) -> Result<Self, BytesError> {
        if bytes.len() < 4 {
            return Err(BytesError::NoHeader);
        }
        let (&header, mut rest) = after_length(bytes)?.split_first_chunk().ok_or(BytesError::NoHeader)?;
        let (mut commands, mut x) = (Vec::with_capacity(rest.len() / 2), 0);
        while let Some(first) = rest.split_off_first() {
            let mut next = || rest.split_off_first().copied().ok_or(BytesError::CutOff);
            let (row, step, second) = (first >> 4, usize::from(first & 0xF), next()?);
            x = if row == SKIP_ROW { step * PAGE_WIDTH } else { x + step };
            let kind = match (row, second >> 4) {
                (FLOOR_ROW, _) => CommandKind::Floor { code: second },
                (SKIP_ROW, _) => CommandKind::PageSkip { unused: second },
                (SPECIAL_ROW, LAVA) => CommandKind::Lava { width: usize::from(second & 0xF) + 1 },
                (SPECIAL_ROW, ELEVATOR) => CommandKind::Elevator { lift: second & 0xF },
                (SPECIAL_ROW, _) => CommandKind::Unknown { byte: second },
                _ if second == COLLECTABLE => CommandKind::Collectable { y: row.into(), id: next()? },
                _ => CommandKind::Object { y: row.into(), id: second },
            };
            commands.push(Command { x, kind });
        }
        Ok(Self { header, commands })
    }

    /// Encodes it; what was decoded comes back byte for byte. A page skip is added wherever the cursor cannot step.
    pub fn encode(&self) -> Result<Vec<u8>, BytesError> {
        let mut bytes = vec![0];
        bytes.extend(self.header);
        let mut cursor = 0;
        for &Command { x, kind } in &self.commands {
            let skip = |unused| match u8::try_from(x / PAGE_WIDTH) {
                Ok(page @ 0..16) => Ok([SKIP_ROW << 4 | page, unused]),
                _ => Err(BytesError::OutOfReach(x, 0)),
            };
            let (row, second, third) = match kind {
                CommandKind::Object { y, .. } | CommandKind::Collectable { y, .. } if y >= HEIGHT => {
                    return Err(BytesError::OutOfReach(x, y));
                }
                CommandKind::Object { y, id } => (y as u8, id, None),
                CommandKind::Collectable { y, id } => (y as u8, COLLECTABLE, Some(id)),
                CommandKind::Floor { code } => (FLOOR_ROW, code, None),
                CommandKind::Lava { width } => (SPECIAL_ROW, LAVA << 4 | (width.clamp(1, 16) - 1) as u8, None),
                CommandKind::Elevator { lift } => (SPECIAL_ROW, ELEVATOR << 4 | lift & 0xF, None),
                CommandKind::Unknown { byte } => (SPECIAL_ROW, byte, None),
                CommandKind::PageSkip { unused } => {
                    bytes.extend(skip(unused)?);
                    cursor = x - x % PAGE_WIDTH;
                    continue;
                }
            };
            if !(cursor..cursor + PAGE_WIDTH).contains(&x) {
                bytes.extend(skip(0)?);
                cursor = x - x % PAGE_WIDTH;
            }
            bytes.extend([row << 4 | (x - cursor) as u8, second].into_iter().chain(third));
            cursor = x;
        }
        with_length(bytes)
    }

    /// How many pages wide the room is: 1 to 4.
    pub fn pages(&self) -> usize {
        pages_in(self.header[0])
    }

    /// How many columns wide the room is.
    pub fn width(&self) -> usize {
        self.pages() * PAGE_WIDTH
    }

    /// The floor code at column 0.
    pub fn first_floor(&self) -> u8 {
        self.header[1] & FLOOR_BITS
    }

    /// Changes the floor code at column 0.
    pub(crate) fn set_first_floor(&mut self, code: u8) {
        self.header[1] = self.header[1] & !FLOOR_BITS | code & FLOOR_BITS;
    }

    /// The floor code of each column.
    pub fn floors(&self) -> impl Iterator<Item = u8> {
        self.floor_runs().flat_map(|(columns, code)| columns.map(move |_| code))
    }

    /// The columns that each floor code covers. A floor command left of an earlier one is never reached, nor any
    /// after it.
    pub(super) fn floor_runs(&self) -> impl Iterator<Item = (Range<usize>, u8)> {
        let mut changes = self.commands.iter().filter_map(|command| match command.kind {
            CommandKind::Floor { code } => Some((command.x, code & FLOOR_BITS)),
            _ => None,
        });
        let mut current = Some((0, self.first_floor()));
        std::iter::from_fn(move || {
            let (start, code) = current?;
            current = changes.next().filter(|(x, _)| (start..self.width()).contains(x));
            Some((start..current.map_or(self.width(), |(x, _)| x), code))
        })
    }

    /// 0 indoors, 1 outdoors.
    pub fn tile_set(&self) -> u8 {
        self.header[1] >> 4 & 7
    }

    /// The palette of its tiles.
    pub fn background_palette(&self) -> u8 {
        self.header[2] >> 3 & 7
    }
}
