//! The fields of each kind of entry, under the names that patch lists use.

use super::Tag;
use crate::{
    field::{Field, Meaning, Storage, Word},
    flags::{Access, Space},
};

const fn unsigned(name: &'static str, offset: usize, size: usize) -> Field {
    Field::fixed(name, Storage::Integer { offset, size, signed: false }, Meaning::Plain)
}

const fn signed(name: &'static str, offset: usize, size: usize) -> Field {
    Field::fixed(name, Storage::Integer { offset, size, signed: true }, Meaning::Plain)
}

const fn float(name: &'static str, offset: usize) -> Field {
    Field::fixed(name, Storage::Float { offset }, Meaning::Plain)
}

const fn text(name: &'static str, offset: usize, size: usize) -> Field {
    Field::fixed(name, Storage::Text { offset, size }, Meaning::Plain)
}

const fn bytes(name: &'static str, offset: usize, size: usize) -> Field {
    Field::fixed(name, Storage::Bytes { offset, size }, Meaning::Plain)
}

const fn word(word: Word) -> Field {
    Field::fixed(word.name(), Storage::masked(word, word.mask()), Meaning::Plain)
}

const fn link(name: &'static str, offset: usize, size: usize, to: Tag) -> Field {
    Field::fixed(name, Storage::Integer { offset, size, signed: true }, Meaning::Link { to, certain: true })
}

const fn flag(name: &'static str, offset: usize, space: Space, access: Access) -> Field {
    let (size, signed) = if let Space::Scene = space { (1, false) } else { (2, true) };
    Field::fixed(name, Storage::Integer { offset, size, signed }, Meaning::Flag { space, access, run: 1 })
}

const SERIAL: Field = Field::fixed("serial", Storage::masked(Word::Id, 0x03FF), Meaning::Plain);
const VIEW_CLIP: Field = Field::fixed("viewclip", Storage::masked(Word::Id, 0xFC00), Meaning::Plain);

#[rustfmt::skip]
pub static PLAIN_OBJECT: &[Field] = &[
    text("name", 28, 8), word(Word::Id), SERIAL, VIEW_CLIP, word(Word::Params1), word(Word::Params2),
    float("posx", 8), float("posy", 12), float("posz", 16),
    word(Word::AngleX), word(Word::AngleY), word(Word::AngleZ),
];

#[rustfmt::skip]
pub static SIZED_OBJECT: &[Field] = &[
    text("name", 40, 8), word(Word::Id), SERIAL, VIEW_CLIP, word(Word::Params1), word(Word::Params2),
    float("posx", 8), float("posy", 12), float("posz", 16), float("sizex", 20), float("sizey", 24), float("sizez", 28),
    word(Word::AngleX), word(Word::AngleY), word(Word::AngleZ),
];

pub static NAME: &[Field] = &[text("name", 0, super::MAX_NAME_BYTES)];

#[rustfmt::skip]
pub static STAGE_INFO: &[Field] = &[
    float("wtf1", 0), float("wtf2", 4), float("wtf3", 8), signed("byte1", 12, 1), signed("flagindex", 13, 1),
    signed("byte3", 14, 1), signed("byte4", 15, 1), bytes("unk1", 16, 2), signed("map_name_id", 18, 1),
    bytes("unk2", 19, 1),
];

pub static LAYER_CHOICE: &[Field] =
    &[flag("story_flag", 0, Space::Story, Access::Reads), signed("night", 2, 1), signed("layer", 3, 1)];

pub static LAYER_CUTSCENE: &[Field] =
    &[signed("layer", 0, 1), signed("demo_high", 1, 1), signed("demo_low", 2, 1), signed("dummy", 3, 1)];

#[rustfmt::skip]
pub static STAGE_CAMERA: &[Field] = &[
    float("pos1x", 0), float("pos1y", 4), float("pos1z", 8), float("pos2x", 12), float("pos2y", 16), float("pos2z", 20),
    float("angle", 24), float("wtf", 28), bytes("unk", 32, 4),
];

pub static ROOM_INFO: &[Field] = &[signed("unk", 0, 2), signed("dummy", 2, 2)];

#[rustfmt::skip]
pub static EXIT: &[Field] = &[
    text("name", 0, 32), signed("room", 32, 1), signed("layer", 33, 1), signed("entrance", 34, 1),
    signed("night", 35, 1), signed("byte5", 36, 1), signed("flag6", 37, 1), signed("zero", 38, 1),
    signed("saveprompt", 39, 1),
];

#[rustfmt::skip]
pub static ENTRANCE: &[Field] = &[
    signed("entrance_id", 22, 2), flag("storyflag", 0, Space::Story, Access::Reads),
    link("play_cutscene", 2, 1, Tag::EVNT), signed("byte4", 3, 1), float("posx", 4), float("posy", 8), float("posz", 12),
    unsigned("anglex", 16, 2), unsigned("angley", 18, 2), unsigned("anglez", 20, 2),
];

#[rustfmt::skip]
pub static EVENT: &[Field] = &[
    text("name", 24, 32), bytes("unk1", 0, 2),
    flag("story_flag1", 2, Space::Story, Access::Uses), flag("story_flag2", 4, Space::Story, Access::Uses),
    bytes("unk2", 6, 3), link("exit_id", 9, 1, Tag::SCEN), bytes("unk3", 10, 3), signed("skipevent", 13, 1),
    bytes("unk4", 14, 1), flag("sceneflag1", 15, Space::Scene, Access::Uses),
    flag("sceneflag2", 16, Space::Scene, Access::Uses), flag("skipflag", 17, Space::Scene, Access::Uses),
    signed("dummy1", 18, 2), flag("item", 20, Space::Item, Access::Gives), signed("dummy2", 22, 2),
];

#[rustfmt::skip]
pub static AREA: &[Field] = &[
    float("posx", 0), float("posy", 4), float("posz", 8), float("sizex", 12), float("sizey", 16), float("sizez", 20),
    unsigned("angle", 24, 2), link("area_link", 26, 2, Tag::AREA), signed("unk3", 28, 1), bytes("dummy", 29, 3),
];

#[rustfmt::skip]
pub static CAMERA: &[Field] = &[
    text("name", 28, 16), bytes("unk1", 0, 4), float("posx", 4), float("posy", 8), float("posz", 12),
    float("angle", 16), bytes("unk2", 20, 8),
];

#[rustfmt::skip]
pub static PATH: &[Field] = &[
    signed("unk1", 0, 1), signed("unk2", 1, 1), unsigned("pnt_start_idx", 2, 2), unsigned("pnt_total_count", 4, 2),
    bytes("unk3", 6, 6),
];

pub static POINT: &[Field] = &[float("posx", 0), float("posy", 4), float("posz", 8), bytes("unk", 12, 4)];

#[rustfmt::skip]
pub static CURVE_POINT: &[Field] = &[
    float("pos1x", 0), float("pos1y", 4), float("pos1z", 8), float("pos2x", 12), float("pos2y", 16), float("pos2z", 20),
    float("pos3x", 24), float("pos3y", 28), float("pos3z", 32), bytes("unk", 36, 4),
];
