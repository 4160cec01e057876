use super::{LONG, LONGEST, MAGIC, MAX_UNPACKED_BYTES, MEDIUM};
use crate::file::error::{ParseError, reject_if};

/// Copies are made in whole blocks, which may run past their end into bytes that are written later.
const BLOCK: usize = 32;
/// Enough for a group of eight four-byte references, and a word read after the last.
const GROUP_VIEW: usize = 48;
/// The most that one group unpacks to.
const GROUP_YIELD: usize = 8 * LONGEST;
/// Real archives unpack to less than this many times their size.
const USUAL_RATIO: usize = 16;

/// Unpacks LZ11 data. Bytes after the last token are ignored.
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, ParseError> {
    let (size, mut read) = header(packed)?;
    // The header's size is not trusted: the buffer grows only as data is unpacked.
    let room_for = |bytes: usize| size.min(bytes.saturating_add(GROUP_YIELD)) + 2 * BLOCK;
    let mut out = vec![0; room_for(packed.len().saturating_mul(USUAL_RATIO))];
    let mut written = 0;
    let mut padded = [0; GROUP_VIEW];
    while written < size {
        if out.len() < room_for(written) {
            out.resize(room_for(2 * written), 0);
        }
        let group = match packed[read..].first_chunk::<GROUP_VIEW>() {
            Some(group) => group,
            None => {
                padded[..packed.len() - read].copy_from_slice(&packed[read..]);
                &padded
            }
        };
        let used = unpack_group(group, &mut out, &mut written, size);
        read += used.unwrap_or_else(|bad_token| bad_token + 1);
        reject_if!(read > packed.len(), packed.len(), "the data ends before the {size} bytes that its header declares");
        reject_if!(used.is_err(), read - 1, "a reference points to before the start of the unpacked data");
    }
    out.truncate(size);
    Ok(out)
}

/// The unpacked size, and the length of the header.
fn header(packed: &[u8]) -> Result<(usize, usize), ParseError> {
    let (size, length, place) = match *packed {
        [MAGIC, 0, 0, 0, a, b, c, d, ..] => (u32::from_le_bytes([a, b, c, d]) as usize, 8, 4),
        [MAGIC, a, b, c, ..] => (u32::from_le_bytes([a, b, c, 0]) as usize, 4, 1),
        [MAGIC, ..] | [] => return Err(ParseError::new(packed.len(), "the file ends inside the LZ11 header")),
        _ => return Err(ParseError::new(0, "LZ11 data starts with the byte 0x11")),
    };
    if size > MAX_UNPACKED_BYTES {
        let limit = MAX_UNPACKED_BYTES >> 20;
        return Err(ParseError::new(place, format!("the header declares {size} bytes, over the limit of {limit} MiB")));
    }
    let packed = packed.len();
    let is_too_large = size / LONGEST > packed / 4;
    reject_if!(is_too_large, place, "the header declares {size} bytes, more than {packed} packed bytes can hold");
    Ok((size, length))
}

/// Returns how many bytes of the group were used, or the offset in the group of an invalid reference.
#[inline(always)]
fn unpack_group(group: &[u8; GROUP_VIEW], out: &mut [u8], written: &mut usize, size: usize) -> Result<usize, usize> {
    // The bit below the flags ends the last run of literals.
    let mut flags = u32::from(group[0]) << 24 | 1 << 23;
    let (mut at, mut to) = (1, *written);
    loop {
        let literals = flags.leading_zeros() as usize;
        out[to..to + 8].copy_from_slice(&group[at..at + 8]);
        (at, to) = (at + literals, to + literals);
        flags <<= literals + 1;
        if flags == 0 || to >= size {
            *written = to;
            return Ok(if to > size { at - (to - size) } else { at });
        }
        let token = u32::from_be_bytes(group[at..at + 4].try_into().expect("four bytes")) as usize;
        let (width, length) = match token >> 28 {
            1 => (4, (token >> 12 & 0xFFFF) + LONG),
            0 => (3, (token >> 20) + MEDIUM),
            short => (2, short + 1),
        };
        let distance = (token >> (32 - 8 * width) & 0xFFF) + 1;
        let Some(from) = to.checked_sub(distance) else { return Err(at) };
        let length = length.min(size - to);
        if length <= distance.min(BLOCK) {
            out.copy_within(from..from + BLOCK, to);
        } else {
            repeat(out, from, to, to + length);
        }
        (at, to) = (at + width, to + length);
    }
}

/// Fills `to..end` from `from`, where the source may run into what is being written.
#[inline]
fn repeat(out: &mut [u8], mut from: usize, mut to: usize, end: usize) {
    // Each copy of a short period doubles it, until a whole block is valid.
    while to - from < BLOCK && to < end {
        out.copy_within(from..from + BLOCK, to);
        to += to - from;
    }
    while to < end {
        out.copy_within(from..from + BLOCK, to);
        (from, to) = (from + BLOCK, to + BLOCK);
    }
}
