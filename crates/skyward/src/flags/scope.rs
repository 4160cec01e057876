//! The part of the game that shares a flag.

use std::fmt;

use roomwright_core::{Error, Result};

use crate::model::{
    Flag, FlagKind, StageFile, Stages,
    game::{self, NO_REGION},
};

/// A part of the game: all of it, the stages with one flag index, one stage, or one room.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FlagScope {
    /// The flag index.
    pub flag_index: Option<i8>,
    /// The stage.
    pub stage: Option<String>,
    /// The room.
    pub room: Option<u8>,
}

impl FlagScope {
    /// A file's room, or its stage if it is the stage file.
    pub fn of_file(file: &StageFile) -> Self {
        Self::of(FlagKind::Zone, file)
    }

    /// The part of the game that shares flags of this kind with a file.
    pub(crate) fn of(kind: FlagKind, file: &StageFile) -> Self {
        Self::reach(kind, Some(file.flag_index), Some(&file.stage), file.room)
    }

    /// The part of the game that shares flags of this kind with this scope.
    pub(crate) fn widened_for(&self, kind: FlagKind) -> Self {
        Self::reach(kind, self.flag_index, self.stage.as_deref(), self.room)
    }

    fn reach(kind: FlagKind, flag_index: Option<i8>, stage: Option<&str>, room: Option<u8>) -> Self {
        match kind {
            FlagKind::Story | FlagKind::Item => Self::default(),
            FlagKind::Scene | FlagKind::Chest if flag_index != Some(NO_REGION) => {
                Self { flag_index, stage: None, room: None }
            }
            _ => Self { flag_index, stage: stage.map(String::from), room: room.filter(|_| kind == FlagKind::Zone) },
        }
    }

    /// Whether some room is in both scopes.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        agree(&self.flag_index, &other.flag_index) && agree(&self.stage, &other.stage) && agree(&self.room, &other.room)
    }

    /// Parses a region's name or flag index, a stage's code or name, or `STAGE/ROOM`.
    pub fn parse(text: &str, stages: &Stages) -> Result<Self> {
        let text = text.trim();
        if let Some(index) = game::region_named(text).map(|region| region.index).or(text.parse().ok()) {
            return Ok(Self { flag_index: Some(index), ..Self::default() });
        }
        let in_room = text.rsplit_once('/').and_then(|(stage, room)| Some((stage, Some(room.parse().ok()?))));
        let (stage, room) = in_room.unwrap_or((text, None));
        let stage = stages.code_of(stage);
        let opened = stages.stage(stage).map(|files| (files[0].stage(), files[0].flag_index));
        let of_game =
            || game::stages().find(|own| own.eq_ignore_ascii_case(stage)).zip(Some(game::region_of(stage)?.index));
        let (stage, flag_index) = opened.or_else(of_game).ok_or_else(|| {
            let regions = game::regions().iter().flat_map(|region| &region.names).map(String::as_str);
            let known = regions.chain(stages.by_stage().map(|files| files[0].stage()));
            Error::unknown_name("region or stage", stage, known)
        })?;
        Ok(Self { flag_index: Some(flag_index), stage: Some(stage.into()), room })
    }
}

/// The text that [`FlagScope::parse`] accepts. The scope of the whole game is an empty string.
impl fmt::Display for FlagScope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.flag_index, &self.stage, self.room) {
            (_, Some(stage), Some(room)) => write!(formatter, "{stage}/{room}"),
            (_, Some(stage), None) => formatter.write_str(stage),
            (Some(index), ..) => match game::region_name(index) {
                Some(name) => formatter.write_str(name),
                None => index.fmt(formatter),
            },
            _ => Ok(()),
        }
    }
}

/// A flag, in one part of the game or wherever its number is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FlagQuery {
    /// The part of the game.
    pub scope: FlagScope,
    /// The flag.
    pub flag: Flag,
}

impl FlagQuery {
    /// A flag as it is seen from `place`.
    pub fn new(place: &FlagScope, flag: Flag) -> Self {
        Self { scope: place.widened_for(flag.kind), flag: flag.resolved() }
    }

    /// Parses `FLAG` or `PLACE:FLAG`, such as `Skyloft:22`, `D100:0x3 40` or `story:341`.
    pub fn parse(text: &str, stages: &Stages) -> Result<Self> {
        let (place, flag) = match text.split_once(':').filter(|(place, _)| place.parse::<FlagKind>().is_err()) {
            Some((place, flag)) => (FlagScope::parse(place, stages)?, flag),
            None => (FlagScope::default(), text),
        };
        Ok(Self::new(&place, flag.replace(':', " ").parse::<Flag>().map_err(Error::usage)?))
    }

    /// Whether both queries can refer to the same flag.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.flag == other.flag && self.scope.overlaps(&other.scope)
    }
}

/// The text that [`FlagQuery::parse`] accepts.
impl fmt::Display for FlagQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scope != FlagScope::default() {
            write!(formatter, "{}:", self.scope)?;
        }
        self.flag.fmt(formatter)
    }
}
