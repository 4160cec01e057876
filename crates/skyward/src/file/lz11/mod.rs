//! LZ11, the compression around the game's archives.
//!
//! After the header come groups of one flag byte and eight tokens. A token is a literal byte, or a reference to
//! earlier output in two, three or four bytes, by its length.
//!
//! ```
//! use roomwright_skyward::lz11;
//!
//! let packed = lz11::pack(&[b'A'; 288]);
//! assert_eq!(packed, [0x11, 0x20, 0x01, 0x00, 0x40, 0x41, 0x10, 0x00, 0xE0, 0x00]);
//! assert_eq!(lz11::unpack(&packed).unwrap(), [b'A'; 288]);
//! ```

mod pack;
mod unpack;

pub use pack::pack;
pub use unpack::unpack;

/// The first byte of packed data.
pub const MAGIC: u8 = 0x11;
/// The size limit of unpacked data. The console has 88 MiB of memory.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;

const WINDOW: usize = 4096;
const SHORTEST: usize = 3;
/// The shortest reference that takes three bytes.
const MEDIUM: usize = 0x11;
/// The shortest reference that takes four bytes.
const LONG: usize = 0x111;
const LONGEST: usize = LONG + 0xFFFF;
