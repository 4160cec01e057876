//! The binary layout of a `.bzs` file.

mod read;
mod write;

use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout,
    big_endian::{I16, I32, U16},
};

use crate::model::SLOT_BYTES;

const FILLER: u8 = 0xFF;
const MARKER: u16 = 0xFFFF;
const BODY_ALIGNMENT: usize = 4;
const FILE_ALIGNMENT: usize = 32;
const NODE_BYTES: usize = 12;

/// A layer's slot, or a node without its tag. The offset counts from the start of the slot or node.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Pointer {
    count: I16,
    marker: U16,
    offset: I32,
}

const _: () = assert!(size_of::<Pointer>() == SLOT_BYTES);
