//! The checks on a palace set: one for each rule of a sound palace.

use roomwright_core::{Check, Severity};

macro_rules! checks {
    ($($name:ident $code:literal: $summary:literal $explanation:literal,)*) => {
        $(pub(crate) static $name: Check =
            Check { code: $code, severity: Severity::Error, summary: $summary, explanation: $explanation };)*
        pub(crate) static ALL: &[&Check] = &[$(&$name),*];
    };
}

checks! {
    TRAP "Trap": "With some abilities, the player can get where there is no way out."
        "From everywhere they can reach, the player must be able to reach the entrance, or an end boss that they can \
        pass and that has the outside behind it. The finding names the fewest abilities that are trapped and the step \
        of no return; `solve` gives the whole route. Replace the room that blocks the way out, or generate again \
        without `--drops anything-goes`. The original Great Palace has such a trap.",
    WRONG_LENGTH "WrongLength": "A palace has another number of rooms than was asked for."
        "A segmented room counts once. A set that records no options is held to 14, 21, 15, 21, 28, 27 and 55. If the \
        length is meant, record it under `options.lengths`.",
    LAYOUT_TWICE "LayoutTwice": "A palace holds one layout twice, against its options."
        "Stubs may repeat, and so may anything in the `vanilla`, `shuffled` and `mirror` styles. Replace one of the \
        rooms, or allow it with `--duplicates`.",
    HALF_A_SEGMENTED_ROOM "HalfASegmentedRoom": "A segmented room is in a palace without its other half."
        "The game shows the whole room, so the missing half's exits would throw the player out of the palace. Add the \
        other half with the same `map`, and link its exits.",
    THUNDERBIRD_SKIPPED "ThunderbirdSkipped": "Dark Link can be reached without passing Thunderbird."
        "Thunderbird is required unless the set's options say otherwise. Cut the way round it, or generate with \
        `--thunderbird optional`.",
    UNREACHABLE_ROOM "UnreachableRoom": "A room cannot be reached, even with every ability."
        "No chain of exits leads there from the entrance. Link the room to one that can be reached.",
    ROLES "PalaceRoles": "A palace has the wrong number of entrances, boss rooms, item rooms or Thunderbirds."
        "It needs one entrance and one end-boss room. Palaces 1 to 6 have the item rooms asked for, one by default; \
        the Great Palace has none, and one Thunderbird unless that is removed.",
    ROOM_NOT_ALLOWED "PalaceRoomNotAllowed": "A palace holds a room that it may not."
        "The room is damaged or disabled, is meant for another palace, asks for more than this palace may, is left out by the \
        set's groups or tags, or stands flipped although it may not be. Replace it, or record the option that lets \
        it in.",
    LINK "PalaceLink": "An exit leads nowhere, or a link does not match its rooms' exits."
        "Every exit needs a link and every link an exit. Doors and elevators lead back the way they came, except in \
        the `chaos` style; a drop lands in a drop zone.",
    BOSS_SIDE "PalaceBossSide": "A boss can be met from its right."
        "A boss's fight starts only for a player who comes from the left or by elevator, so the room on its right \
        must be out of reach except through it. The Great Palace is exempt in the `loopy` and `chaos` styles.",
    MAPS "PalaceMaps": "Map numbers clash, or do not fit their table."
        "Palaces 1, 2 and 5 share the numbers 0 to 62, as do 3, 4 and 6; the Great Palace has 0 to 60. Only the halves \
        of a segmented room share one.",
    MISSING "PalaceMissing": "A set lacks one of the seven palaces, or has one twice."
        "The game needs each once. Generate the set again, or copy the palace from a set with the same pool.",
    CELLS "PalaceCells": "The cells of a grid palace disagree with its links."
        "Each room has a cell of its own, which only its other half shares, and each exit leads to the next cell; a \
        tower's floors wrap round. Mend `at`, or make it null throughout the palace.",
    REQUEST "PalaceRequest": "A set does not meet the `require` or `include` that it records."
        "The set was changed after it was generated. Generate it again, or remove the option from it.",
    PROGRESS "PalaceProgress": "The glove or the raft is locked behind itself."
        "Palace 2's item room must be in reach with Jump, Fairy and Downstab, and all of palace 3 passable with those \
        and the glove, since that is all the western continent offers. Replace the room that is in the way.",
    DARK_LINK_NEAR "PalaceDarkLinkNear": "Dark Link is nearer to the entrance than was asked for."
        "The set's options give the fewest steps as `dark-link-distance`. Cut the short way, or lower that number.",
    KEYS "PalaceKeys": "The player can run out of small keys, in a set that promises enough."
        "It applies to sets generated with `--keys enough` or `--fit-rom`. `solve` shows an order of doors that leaves \
        the player stuck. Replace a room with a door by one without, or add keys.",
}
