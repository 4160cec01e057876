use std::fmt;

use roomwright_core::words;

use super::{Flag, Kind};
use crate::{
    StageFile, Stages,
    game::{self, NO_REGION},
};

/// A part of the game: all of it, the stages with one flag index, one stage, or one room.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scope {
    /// The flag index.
    pub flag_index: Option<i8>,
    /// The stage.
    pub stage: Option<String>,
    /// The room.
    pub room: Option<u8>,
}

impl Scope {
    /// Where a flag of this kind in this file is the same flag.
    pub(crate) fn of(kind: Kind, file: &StageFile) -> Self {
        Self::reach(kind, Some(file.flag_index), Some(&file.stage), file.room)
    }

    /// Where a flag of this kind that is used in here is the same flag.
    pub(crate) fn widened_for(&self, kind: Kind) -> Self {
        Self::reach(kind, self.flag_index, self.stage.as_deref(), self.room)
    }

    fn reach(kind: Kind, flag_index: Option<i8>, stage: Option<&str>, room: Option<u8>) -> Self {
        match kind {
            Kind::Story | Kind::Item => Self::default(),
            Kind::Scene | Kind::Chest if flag_index != Some(NO_REGION) => Self { flag_index, stage: None, room: None },
            _ => Self { flag_index, stage: stage.map(String::from), room: room.filter(|_| kind == Kind::Zone) },
        }
    }

    /// Whether some room is in both.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        agree(&self.flag_index, &other.flag_index) && agree(&self.stage, &other.stage) && agree(&self.room, &other.room)
    }

    /// Reads a region's name or flag index, a stage's name, or `STAGE/ROOM`.
    pub fn parse(text: &str, stages: &Stages) -> Result<Self, String> {
        let text = text.trim();
        let region =
            game::REGIONS.iter().find(|region| region.names.iter().any(|name| name.eq_ignore_ascii_case(text)));
        if let Some(index) = region.map(|region| region.index).or(text.parse().ok()) {
            return Ok(Self { flag_index: Some(index), ..Self::default() });
        }
        let in_room = text.rsplit_once('/').and_then(|(stage, room)| Some((stage, Some(room.parse().ok()?))));
        let (stage, room) = in_room.unwrap_or((text, None));
        let opened = stages.stage(stage).map(|files| (files[0].stage(), files[0].flag_index));
        let of_game =
            || game::stages().find(|own| own.eq_ignore_ascii_case(stage)).zip(Some(game::region_of(stage)?.index));
        let (stage, flag_index) = opened.or_else(of_game).ok_or_else(|| {
            let regions = game::REGIONS.iter().flat_map(|region| region.names).copied();
            let known = regions.chain(stages.by_stage().map(|files| files[0].stage()));
            format!("there is no region or stage `{stage}`; {}", words::suggest(stage, known))
        })?;
        Ok(Self { flag_index: Some(flag_index), stage: Some(stage.into()), room })
    }
}

/// As [`Scope::parse`] reads it; the whole game is empty.
impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.flag_index, &self.stage, self.room) {
            (_, Some(stage), Some(room)) => write!(formatter, "{stage}/{room}"),
            (_, Some(stage), None) => formatter.write_str(stage),
            (Some(index), ..) => formatter.write_str(&game::region_name(index)),
            _ => Ok(()),
        }
    }
}

/// A flag, in one part of the game or wherever its number is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FlagQuery {
    /// Where.
    pub scope: Scope,
    /// Which.
    pub flag: Flag,
}

impl FlagQuery {
    /// A flag as it is seen from `place`.
    pub fn new(place: &Scope, flag: Flag) -> Self {
        Self { scope: place.widened_for(flag.kind), flag }
    }

    /// Reads `FLAG` or `PLACE:FLAG`, such as `Skyloft:22`, `D100:0x3 40` or `story:341`.
    pub fn parse(text: &str, stages: &Stages) -> Result<Self, String> {
        let (place, flag) = match text.split_once(':').filter(|(place, _)| place.parse::<Kind>().is_err()) {
            Some((place, flag)) => (Scope::parse(place, stages)?, flag),
            None => (Scope::default(), text),
        };
        Ok(Self::new(&place, flag.replace(':', " ").parse()?))
    }

    /// Whether both can be the one flag.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.flag == other.flag && self.scope.overlaps(&other.scope)
    }
}

/// As [`FlagQuery::parse`] reads it.
impl fmt::Display for FlagQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scope != Scope::default() {
            write!(formatter, "{}:", self.scope)?;
        }
        self.flag.fmt(formatter)
    }
}
