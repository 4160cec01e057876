use roomwright_core::Error;

use crate::{
    game::{GREAT_PALACE, facts},
    palace::Style,
    pool::RoomRole,
};

/// Why a seed gave no set. It converts to a refusal, with the same message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum GenerateError {
    /// The options contradict each other or the game's limits.
    #[error("{0}")]
    ConflictingOptions(String),
    /// The pool has no room with a role that a palace needs.
    #[error("there is no enabled {role} room for {}{}", facts::name(*palace), missing_room_hint(*palace, *role))]
    MissingRoom { palace: u8, role: RoomRole },
    /// The pool or the options do not allow this style.
    #[error("the {style} style cannot be used for {}: {cause}", facts::name(*palace))]
    UnusableStyle { palace: u8, style: Style, cause: String },
    /// No palace may hold a room that the option `include` names.
    #[error("cannot include `{room}`: {cause}")]
    CannotInclude { room: String, cause: String },
    /// Every attempt at a palace failed.
    #[error("cannot build {} with {length} rooms in the {style} style: {cause}", facts::name(*palace))]
    NoSoundPalace { palace: u8, style: Style, length: usize, cause: String },
    /// No palace within the budget met the option `require`.
    #[error("none of {tries} tries at {} met the option `require`: {seen}; relax the condition, choose another style or \
        length, or raise the option `budget`", facts::name(*palace))]
    FiguresNotMet { palace: u8, style: Style, tries: usize, seen: String },
    /// No set within the budget met the totals in the option `require`.
    #[error(
        "none of {tries} sets met the option `require`: {seen}; relax the condition, choose another style or \
        length, or raise the option `budget`"
    )]
    TotalsNotMet { tries: usize, seen: String },
}

/// An error, and the palace whose choices may have caused it.
pub(super) struct Failure {
    pub error: GenerateError,
    /// `None` if the choices of several palaces did.
    pub palace: Option<u8>,
}

impl GenerateError {
    pub(super) fn in_palace(self, number: u8) -> Failure {
        Failure { error: self, palace: Some(number) }
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        Self { error, palace: None }
    }
}

fn missing_room_hint(palace: u8, role: RoomRole) -> &'static str {
    match (role, palace) {
        (RoomRole::Boss, 6) => "; boss rooms with a null `palaceNumber` are for palaces 1 to 5, so set one to 6",
        (_, GREAT_PALACE) => "; its rooms must have `palaceNumber` 7",
        _ => "",
    }
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        Self::refused(error.to_string())
    }
}
