use super::{LONG, LONGEST, MAGIC, MEDIUM, SHORTEST, WINDOW};

const HASH_BITS: u32 = 15;
/// How many earlier positions with the same four bytes are tried.
const TRIES: usize = 48;
/// A match this long is used without looking for a longer match at the next byte.
const GOOD_ENOUGH: usize = 8;

/// Packs data, which must be shorter than 4 GiB. The same data always gives the same bytes.
pub fn pack(data: &[u8]) -> Vec<u8> {
    let mut tokens = Tokens::new(data.len());
    let mut finder = Finder::new(data);
    let mut at = 0;
    while at < data.len() {
        let mut found = finder.longest(at, SHORTEST - 1);
        if found.length < SHORTEST {
            tokens.literal(data[at]);
            at += 1;
            continue;
        }
        while found.length < GOOD_ENOUGH {
            let later = finder.longest(at + 1, found.length);
            if later.length <= found.length {
                break;
            }
            tokens.literal(data[at]);
            (at, found) = (at + 1, later);
        }
        tokens.reference(found);
        at += found.length;
    }
    tokens.bytes
}

#[derive(Clone, Copy, Default)]
struct Match {
    length: usize,
    distance: usize,
}

/// Hash chains over the window. Positions have 16 bits: a stale position costs a comparison, but never mismatches.
struct Finder<'a> {
    data: &'a [u8],
    last_of_three: Box<[u16; 1 << HASH_BITS]>,
    last_of_four: Box<[u16; 1 << HASH_BITS]>,
    previous: Box<[u16; WINDOW]>,
    entered: usize,
}

impl<'a> Finder<'a> {
    fn new(data: &'a [u8]) -> Self {
        let heads = || Box::new([0; 1 << HASH_BITS]);
        Self { data, last_of_three: heads(), last_of_four: heads(), previous: Box::new([0; WINDOW]), entered: 0 }
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.data[at..at + 4].try_into().expect("four bytes"))
    }

    /// Records a position, and returns the latest positions with the same hash of three bytes and of four bytes.
    #[inline(always)]
    fn enter(&mut self, at: usize, word: u32) -> (u16, u16) {
        let hash = |bytes: u32| (bytes.wrapping_mul(0x9E37_79B1) >> (32 - HASH_BITS)) as usize;
        let three = std::mem::replace(&mut self.last_of_three[hash(word << 8)], at as u16);
        let four = std::mem::replace(&mut self.last_of_four[hash(word)], at as u16);
        self.previous[at % WINDOW] = four;
        (three, four)
    }

    /// The longest match at `at`, if it is longer than `to_beat`. `at` must increase with each call.
    #[inline(always)]
    fn longest(&mut self, at: usize, to_beat: usize) -> Match {
        let data = self.data;
        let mut best = Match { length: to_beat, distance: 0 };
        let limit = (data.len() - at).min(LONGEST);
        if limit < 4 || limit <= to_beat {
            return best;
        }
        let first = self.entered.max(at.saturating_sub(WINDOW));
        for (skipped, bytes) in (first..).zip(data[first..at + 3].array_windows()) {
            self.enter(skipped, u32::from_le_bytes(*bytes));
        }
        self.entered = at + 1;
        let word = self.word(at);
        let (three, mut candidate) = self.enter(at, word);
        let distance_to = |place: u16| usize::from((at as u16).wrapping_sub(place));
        let reach = at.min(WINDOW);
        if to_beat < SHORTEST {
            let distance = distance_to(three);
            if distance.wrapping_sub(1) >= reach {
                return best;
            }
            let agrees = (self.word(at - distance) ^ word) << 8 == 0;
            best = Match { length: to_beat + usize::from(agrees), distance };
        }
        let mut nearer = 0;
        for _ in 0..TRIES {
            let distance = distance_to(candidate);
            if distance <= nearer || distance > reach {
                break;
            }
            // A candidate can only be longer if it also matches at the end of the best match.
            let probe = at + best.length.max(SHORTEST) - SHORTEST;
            if self.word(probe - distance) == self.word(probe) {
                let length = common_prefix(&data[at..at + limit], &data[at - distance..]);
                if length > best.length {
                    best = Match { length, distance };
                    if length == limit {
                        break;
                    }
                }
            }
            (nearer, candidate) = (distance, self.previous[usize::from(candidate) % WINDOW]);
        }
        best
    }
}

#[inline(always)]
fn common_prefix(shorter: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    for (ours, theirs) in shorter.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        let difference = u64::from_le_bytes(*ours) ^ u64::from_le_bytes(*theirs);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + shorter[length..].iter().zip(&other[length..]).take_while(|(ours, theirs)| ours == theirs).count()
}

struct Tokens {
    bytes: Vec<u8>,
    flags_at: usize,
    /// The flag of the last token written.
    flag: u8,
}

impl Tokens {
    fn new(size: usize) -> Self {
        let mut bytes = Vec::with_capacity(size + size / 8 + 16);
        let size = u32::try_from(size).expect("the data is shorter than 4 GiB");
        if (1..1 << 24).contains(&size) {
            bytes.extend((size << 8 | u32::from(MAGIC)).to_le_bytes());
        } else {
            bytes.extend([MAGIC, 0, 0, 0].into_iter().chain(size.to_le_bytes()));
        }
        Self { bytes, flags_at: 0, flag: 1 }
    }

    #[inline(always)]
    fn next_flag(&mut self) {
        self.flag = self.flag.rotate_right(1);
        if self.flag == 0x80 {
            self.flags_at = self.bytes.len();
            self.bytes.push(0);
        }
    }

    #[inline(always)]
    fn literal(&mut self, byte: u8) {
        self.next_flag();
        self.bytes.push(byte);
    }

    #[inline(always)]
    fn reference(&mut self, Match { length, distance }: Match) {
        self.next_flag();
        self.bytes[self.flags_at] |= self.flag;
        let (width, code) = match length {
            ..MEDIUM => (2, length - 1),
            MEDIUM..LONG => (3, length - MEDIUM),
            _ => (4, 1 << 16 | (length - LONG)),
        };
        let end = self.bytes.len() + width;
        self.bytes.extend((((code << 12 | (distance - 1)) as u32) << (32 - 8 * width)).to_be_bytes());
        self.bytes.truncate(end);
    }
}
