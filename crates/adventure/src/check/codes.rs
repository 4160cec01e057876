//! Every kind of finding about an adventure.

use roomwright_core::{Check, Severity};

macro_rules! checks {
    ($($name:ident = $code:ident, $severity:ident, $summary:literal, $explanation:literal;)*) => {
        $(pub static $name: Check = Check {
            code: stringify!($code),
            severity: Severity::$severity,
            summary: $summary,
            explanation: $explanation,
        };)*

        pub static ALL: &[&Check] = &[$(&$name),*];
    };
}

checks! {
    MISSING_FIELD = FieldRequired, Error, "An object lacks a field that it must have.",
    "Items need type, name and weight; places need coords and either preset, or type and name. The finding names \
    the field. Add it.";
    BAD_VALUE = InvalidFieldValue, Error, "A field's value is not of the kind that the field takes.",
    "Numbers and true or false may be bare or quoted, but must be nothing else. The finding says what to write.";
    BAD_COORDINATES = BadCoordinates, Error, "Coordinates are not three multiples of 0.5.",
    "Write \"x,y,z\" with no negative part. Four parts usually mean a comma typed for a decimal point.";
    MISPLACED = PlaceOffGrid, Error, "A room is not in the middle of a cell, or a side is not between two cells.",
    "All three of a room's coordinates end in .5. A wall, opening or door has exactly one whole number. Mend the \
    coordinates or the type.";
    UNKNOWN_NAME = UnresolvedName, Error, "A name refers to nothing.",
    "Maps, inventories, phases, presets, characters and items go by their inner name, in its exact letter case, and \
    never by file name. Flags must be set by some trigger, and codes must be on some door.";
    REPEATED_NAME = NameDefinedTwice, Error, "Two maps, inventories, phases, characters or presets have one name.",
    "A reference could mean either. Rename or remove one. For presets this is a warning, as the later one counts.";
    NO_ROOM = NoRoomAtCoordinates, Error, "A start, goal, checkpoint, link, character or trigger is where no room is.",
    "List a room at those coordinates, or point them at one that exists.";
    NO_KEY_IN_DESCRIPTION = DescriptionWithoutKey, Error, "A description has no colon.",
    "Each is \"key:text\", such as \"short:A damp cellar.\" or \"look:It is rusty.\". Put the key in front.";
    UNKNOWN_FIELD = UnknownAdventureField, Warning, "A field is not one that the format has.",
    "It is ignored, so whatever it was meant to say is lost. Where one known field is close, --fix renames it.";
    SPELLING = LooseSpelling, Warning, "A field or type is in the wrong letter case, or a name has spaces around it.",
    "Roomwright reads it as meant, but the original engine compares letter for letter. --fix respells it.";
    REPEATED_FIELD = FieldGivenTwice, Warning, "An object has one field twice.",
    "Here the last counts, but the original engine refuses the file. Remove the other.";
    FIELD_OF_OTHER_TYPE = FieldOfOtherType, Warning, "A field belongs to another type, such as `locked` on a room.",
    "It is ignored. Most often the type is what is wrong.";
    BESIDE_PRESET = IgnoredBesidePreset, Warning, "A field stands beside `preset`, where it is ignored.",
    "Only coords and, for rooms, inventory are read there. To change more, write the place out in full; `set` \
    does that for you.";
    DESCRIPTIONS_NOT_LIST = DescriptionsNotAList, Warning, "`descriptions` is one text instead of a list.",
    "Roomwright reads it, but the original engine loses the text. --fix adds the brackets.";
    COMMENT = CommentInGameFile, Note, "A game file has a comment.",
    "Roomwright reads comments and keeps them when it edits. They are not JSON, and the original engine refuses them.";
    BYTE_ORDER_MARK = ByteOrderMarkInGameFile, Warning, "A game file is UTF-16, or starts with a byte order mark.",
    "Roomwright reads it and keeps the encoding when it edits, but the original engine takes the mark for text. Save \
    the file as UTF-8 without BOM.";
    MISNAMED = GameFileMisnamed, Warning, "A file is not read, as its name or its folder's is slightly off.",
    "Notepad adds .txt to a new file's name, and folders are named maps, inventories, characters, phases, links and \
    triggers. Rename it.";
    OUT_OF_RANGE = MeterValueOutOfRange, Warning, "A health, food, water or damage value is outside 0 to 1.",
    "These are shares of a full meter, so 0.4 is 40%. A negative food or water value takes from the meter, which may \
    be meant, and is only a note.";
    LOCK_STATE = ContradictoryLock, Warning, "A door is locked without a code, or both open and locked.",
    "Either way it does not stop the player. Give it a code, and set open to false.";
    OVERWEIGHT = InventoryOverweight, Warning, "An inventory's items weigh more than its maxWeight.",
    "Roomwright keeps them all, but the original engine drops those that do not fit. Raise maxWeight.";
    REPEATED_COORDINATES = CoordinatesListedTwice, Warning, "Two places of a map have the same coordinates.",
    "The last counts. A repeat of the same wall, opening or room is harmless, and only a note. Otherwise one of them \
    was probably meant for somewhere else.";
    NO_GOAL = NoGoal, Warning, "The game does not say how it is won.",
    "Add \"goal\": {\"map\": …, \"coords\": …, \"items\": […]} to game.json, or phases whose last has an endpoint.";
    UNWINNABLE = AdventureUnwinnable, Error, "No commands win the game.",
    "The solver proved it under the rules that `play` runs, and the finding gives the cause. If its budget ran out \
    first, this is a note that claims nothing; `solve --budget` searches further.";
    PHASE_MISMATCH = PhaseMismatch, Warning, "A phase disagrees with its own maps, or with playerStart.",
    "A checkpoint and an endpoint should lie in the phase's maps, and every phase but the last needs an endpoint. \
    Play starts at the first checkpoint, whatever playerStart says.";
    LISTED_WALL = ListedWallMayOpen, Warning, "A side between two rooms has the name of default-side-vertical.",
    "Roomwright opens only the sides that this default filled. The original engine compares names, so it opens this \
    one as well, perhaps past a locked door. Give the side a name of its own.";
    POINTLESS_LOCK = PointlessLock, Warning, "The two faces of a locked door are joined by a way that needs no key.",
    "Unlisted sides between two rooms open by themselves, so a wall is probably missing.";
    DOOR_TO_NOWHERE = DoorToNowhere, Warning, "A door or listed opening has no room behind it.",
    "Nobody can pass it. Add the room, or make the side a wall. An airlock's hatch kills when opened, and is reported \
    all the same.";
    LINK_HIDES_EXIT = LinkHidesExit, Warning, "A link takes a side that is already a way out.",
    "The link wins, and of two links the later, so the other way cannot be taken from this room. Choose another side.";
    AIRLOCK = AirlockWithoutHatch, Warning, "A room is named airlock, but has no door named hatch.",
    "An open hatch kills whoever is in its airlock. If another hatch is listed twice, it was probably meant for here.";
    UNDEFINED_SIDES = UndefinedSides, Note, "Some sides of rooms are filled by nothing.",
    "They cannot be passed, and there is nothing to see of them. Add default-side-vertical or default-side-horizontal.";
    UNREACHABLE_ROOM = RoomOutOfReach, Warning, "The player can never get to a room.",
    "No way leads there even with every key that can be had. The finding gives the obstacle.";
    PROSE_DEATH = DeathOnlyInProse, Warning, "A room's name or text says that it kills, but it does not.",
    "Only a description with the key `death` kills. Add one, such as \"death:The ice gives way.\".";
    SHARED_INVENTORY = SharedInventory, Warning, "Several rooms or characters name one inventory.",
    "They share its items: what is taken from one is gone from all, in play and in proofs. For separate copies, give \
    each an inventory of its own.";
    KEY_FITS_NOTHING = KeyFitsNoDoor, Warning, "No door has this key's code.",
    "Codes must match exactly, letter case included.";
    LOCK_WITHOUT_KEY = LockWithoutKey, Warning, "Nothing in the game opens this locked door.",
    "No key in play has its code, and no trigger opens it.";
    NO_LOOK = NoLookText, Note, "A side or item has a `short` text but no `look`.",
    "Roomwright shows the short text instead. The original engine prints null.";
    NO_LOCATION = NoLocationText, Note, "An item lies in a room, and has no `location` text.",
    "Roomwright lists the bare name. The original engine prints null after it. Add one, such as \"location:on a desk\".";
    UNPLACED = CharacterMisplaced, Warning, "A character is nowhere, or starts outside the box that it wanders in.",
    "Without map and coords it never appears. Outside the box from start to end it never moves.";
    UNUSED_INVENTORY = UnusedInventory, Warning, "No room or character names this inventory.",
    "Its items are not in the game. Name it in an `inventory` field, or remove the file.";
    UNUSED_PART = UnusedMapOrPhase, Warning, "Nothing leads to this map, or game.json does not list this phase.",
    "Errors in it do not stop the game from being played. Link it in, or remove the file.";
    UNUSED_PRESET = UnusedPreset, Note, "Nothing uses this preset.", "Use it, or remove it.";
    WORD_LIST = WordListMistake, Warning, "A line of the word list does not do what it seems to.",
    "Lines are verb:synonym,synonym,help text. A lost comma joins two fields, the original engine takes a stray space \
    as part of a synonym, a phrase belongs to the first line that has it, and an unknown verb does nothing.";
}
