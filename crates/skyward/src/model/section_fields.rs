//! The fields of each kind of entry, under the names that patch lists use.

use super::{
    bzs::section::MAX_NAME_BYTES,
    field::{EntryField, FieldMeaning, FieldStorage, ObjectWord},
    flag::{FlagAccess, FlagSpace},
    tag::Tag,
};

impl Tag {
    /// The fields of each entry. An object's named fields depend on its actor: see [`Actors`](crate::Actors).
    pub fn fields(self) -> &'static [EntryField] {
        match self {
            Self::OBJS | Self::OBJ | Self::DOOR => PLAIN_OBJECT,
            Self::SOBS | Self::SOBJ | Self::STAS | Self::STAG | Self::SNDT => SIZED_OBJECT,
            Self::OBJN | Self::ARCN => NAME,
            Self::LYSE => LAYER_CHOICE,
            Self::STIF => STAGE_INFO,
            Self::PCAM => STAGE_CAMERA,
            Self::LYLT => LAYER_CUTSCENE,
            Self::FILE => ROOM_INFO,
            Self::SCEN => EXIT,
            Self::CAM => CAMERA,
            Self::PATH | Self::SPTH => PATH,
            Self::PNT | Self::SPNT => POINT,
            Self::BPNT => CURVE_POINT,
            Self::AREA => AREA,
            Self::EVNT => EVENT,
            Self::PLY => ENTRANCE,
            _ => &[],
        }
    }
}

const fn unsigned(name: &'static str, offset: usize, size: usize) -> EntryField {
    EntryField::fixed(name, FieldStorage::Integer { offset, size, signed: false }, FieldMeaning::Plain)
}

const fn signed(name: &'static str, offset: usize, size: usize) -> EntryField {
    EntryField::fixed(name, FieldStorage::Integer { offset, size, signed: true }, FieldMeaning::Plain)
}

const fn float(name: &'static str, offset: usize) -> EntryField {
    EntryField::fixed(name, FieldStorage::Float { offset }, FieldMeaning::Plain)
}

const fn text(name: &'static str, offset: usize, size: usize) -> EntryField {
    EntryField::fixed(name, FieldStorage::Text { offset, size }, FieldMeaning::Plain)
}

const fn bytes(name: &'static str, offset: usize, size: usize) -> EntryField {
    EntryField::fixed(name, FieldStorage::Bytes { offset, size }, FieldMeaning::Plain)
}

const fn word(word: ObjectWord) -> EntryField {
    EntryField::fixed(word.name(), FieldStorage::masked(word, word.mask()), FieldMeaning::Plain)
}

const fn link(name: &'static str, offset: usize, size: usize, to: Tag) -> EntryField {
    EntryField::fixed(
        name,
        FieldStorage::Integer { offset, size, signed: true },
        FieldMeaning::Link { to, certain: true },
    )
}

const fn flag(name: &'static str, offset: usize, space: FlagSpace, access: FlagAccess) -> EntryField {
    let (size, signed) = if let FlagSpace::Scene = space { (1, false) } else { (2, true) };
    EntryField::fixed(
        name,
        FieldStorage::Integer { offset, size, signed },
        FieldMeaning::Flag { space, access, run: 1 },
    )
}

const SERIAL: EntryField =
    EntryField::fixed("serial", FieldStorage::masked(ObjectWord::Id, 0x03FF), FieldMeaning::Plain);
const VIEW_CLIP: EntryField =
    EntryField::fixed("viewclip", FieldStorage::masked(ObjectWord::Id, 0xFC00), FieldMeaning::Plain);

#[rustfmt::skip]
static PLAIN_OBJECT: &[EntryField] = &[
    text("name", 28, 8), word(ObjectWord::Id), SERIAL, VIEW_CLIP, word(ObjectWord::Params1), word(ObjectWord::Params2),
    float("posx", 8), float("posy", 12), float("posz", 16),
    word(ObjectWord::AngleX), word(ObjectWord::AngleY), word(ObjectWord::AngleZ),
];

#[rustfmt::skip]
static SIZED_OBJECT: &[EntryField] = &[
    text("name", 40, 8), word(ObjectWord::Id), SERIAL, VIEW_CLIP, word(ObjectWord::Params1), word(ObjectWord::Params2),
    float("posx", 8), float("posy", 12), float("posz", 16), float("sizex", 20), float("sizey", 24), float("sizez", 28),
    word(ObjectWord::AngleX), word(ObjectWord::AngleY), word(ObjectWord::AngleZ),
];

static NAME: &[EntryField] = &[text("name", 0, MAX_NAME_BYTES)];

#[rustfmt::skip]
static STAGE_INFO: &[EntryField] = &[
    float("wtf1", 0), float("wtf2", 4), float("wtf3", 8), signed("byte1", 12, 1), signed("flagindex", 13, 1),
    signed("byte3", 14, 1), signed("byte4", 15, 1), bytes("unk1", 16, 2), signed("map_name_id", 18, 1),
    bytes("unk2", 19, 1),
];

static LAYER_CHOICE: &[EntryField] =
    &[flag("story_flag", 0, FlagSpace::Story, FlagAccess::Reads), signed("night", 2, 1), signed("layer", 3, 1)];

static LAYER_CUTSCENE: &[EntryField] =
    &[signed("layer", 0, 1), signed("demo_high", 1, 1), signed("demo_low", 2, 1), signed("dummy", 3, 1)];

#[rustfmt::skip]
static STAGE_CAMERA: &[EntryField] = &[
    float("pos1x", 0), float("pos1y", 4), float("pos1z", 8), float("pos2x", 12), float("pos2y", 16), float("pos2z", 20),
    float("angle", 24), float("wtf", 28), bytes("unk", 32, 4),
];

static ROOM_INFO: &[EntryField] = &[signed("unk", 0, 2), signed("dummy", 2, 2)];

#[rustfmt::skip]
static EXIT: &[EntryField] = &[
    text("name", 0, 32), signed("room", 32, 1), signed("layer", 33, 1), signed("entrance", 34, 1),
    signed("night", 35, 1), signed("byte5", 36, 1), signed("flag6", 37, 1), signed("zero", 38, 1),
    signed("saveprompt", 39, 1),
];

#[rustfmt::skip]
static ENTRANCE: &[EntryField] = &[
    signed("entrance_id", 22, 2), flag("storyflag", 0, FlagSpace::Story, FlagAccess::Reads),
    link("play_cutscene", 2, 1, Tag::EVNT), signed("byte4", 3, 1), float("posx", 4), float("posy", 8), float("posz", 12),
    unsigned("anglex", 16, 2), unsigned("angley", 18, 2), unsigned("anglez", 20, 2),
];

#[rustfmt::skip]
static EVENT: &[EntryField] = &[
    text("name", 24, 32), bytes("unk1", 0, 2),
    flag("story_flag1", 2, FlagSpace::Story, FlagAccess::Uses), flag("story_flag2", 4, FlagSpace::Story, FlagAccess::Uses),
    bytes("unk2", 6, 3), link("exit_id", 9, 1, Tag::SCEN), bytes("unk3", 10, 3), signed("skipevent", 13, 1),
    bytes("unk4", 14, 1), flag("sceneflag1", 15, FlagSpace::Scene, FlagAccess::Uses),
    flag("sceneflag2", 16, FlagSpace::Scene, FlagAccess::Uses), flag("skipflag", 17, FlagSpace::Scene, FlagAccess::Uses),
    signed("dummy1", 18, 2), flag("item", 20, FlagSpace::Item, FlagAccess::Gives), signed("dummy2", 22, 2),
];

#[rustfmt::skip]
static AREA: &[EntryField] = &[
    float("posx", 0), float("posy", 4), float("posz", 8), float("sizex", 12), float("sizey", 16), float("sizez", 20),
    unsigned("angle", 24, 2), link("area_link", 26, 2, Tag::AREA), signed("unk3", 28, 1), bytes("dummy", 29, 3),
];

#[rustfmt::skip]
static CAMERA: &[EntryField] = &[
    text("name", 28, 16), bytes("unk1", 0, 4), float("posx", 4), float("posy", 8), float("posz", 12),
    float("angle", 16), bytes("unk2", 20, 8),
];

#[rustfmt::skip]
static PATH: &[EntryField] = &[
    signed("unk1", 0, 1), signed("unk2", 1, 1), unsigned("pnt_start_idx", 2, 2), unsigned("pnt_total_count", 4, 2),
    bytes("unk3", 6, 6),
];

static POINT: &[EntryField] = &[float("posx", 0), float("posy", 4), float("posz", 8), bytes("unk", 12, 4)];

#[rustfmt::skip]
static CURVE_POINT: &[EntryField] = &[
    float("pos1x", 0), float("pos1y", 4), float("pos1z", 8), float("pos2x", 12), float("pos2y", 16), float("pos2z", 20),
    float("pos3x", 24), float("pos3y", 28), float("pos3z", 32), bytes("unk", 36, 4),
];
