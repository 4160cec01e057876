use super::{BytesError, MAX_WIDTH, PAGE_WIDTH, after_length, with_length};

/// One entry of a room's enemy list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Enemy {
    /// Its kind, below `0x40`; the meaning depends on the palace.
    pub id: u8,
    /// Its column.
    pub x: usize,
    /// Its row: 1, or 3 to 9.
    pub y: usize,
    /// The game's mark for an enemy that it has spawned, and now skips.
    pub already_spawned: bool,
}

impl Enemy {
    /// Decodes a list.
    pub fn decode_list(bytes: &[u8]) -> Result<Vec<Self>, BytesError> {
        let (entries, []) = after_length(bytes)?.as_chunks() else { return Err(BytesError::CutOff) };
        let decode = |&[first, second]: &[u8; 2]| Self {
            id: second & 0x3F,
            x: usize::from(second >> 6) * PAGE_WIDTH + usize::from(first & 0xF),
            y: match usize::from(first >> 4 & 7) {
                0 => 1,
                height => height + 2,
            },
            already_spawned: first >> 7 == 1,
        };
        Ok(entries.iter().map(decode).collect())
    }

    /// The entry of a list that keeps the one at `index` from ever appearing: the game looks only at the first entry
    /// of each column.
    pub(crate) fn hidden_by(list: &[Self], index: usize) -> Option<&Self> {
        list[..index].iter().find(|earlier| earlier.x == list[index].x)
    }

    /// Encodes a list; what was decoded comes back byte for byte.
    pub fn encode_list(enemies: &[Self]) -> Result<Vec<u8>, BytesError> {
        let mut bytes = vec![0];
        for &Self { id, x, y, already_spawned } in enemies {
            let height = match y {
                1 if x < MAX_WIDTH => 0,
                3..=9 if x < MAX_WIDTH => y as u8 - 2,
                _ => return Err(BytesError::OutOfReach(x, y)),
            };
            let (page, column) = ((x / PAGE_WIDTH) as u8, (x % PAGE_WIDTH) as u8);
            bytes.extend([u8::from(already_spawned) << 7 | height << 4 | column, page << 6 | id & 0x3F]);
        }
        with_length(bytes)
    }
}
