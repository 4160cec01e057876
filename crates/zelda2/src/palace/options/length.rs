use std::{ops::RangeInclusive, str::FromStr};

use crate::{
    game::facts::{self, MAP_TABLE, MAPS_IN_TABLE},
    palace::Style,
};

/// How many rooms a palace has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Length {
    /// This many.
    #[strum(to_string = "{0}")]
    Rooms(usize),
    /// 50% to 65% of the original's.
    Short,
    /// 60% to 80%.
    Medium,
    /// 85% to 115%.
    Full,
    /// 50% to 115%.
    Random,
}

impl Length {
    pub(super) const NAMED: [Self; 4] = [Self::Short, Self::Medium, Self::Full, Self::Random];

    /// The lengths that it allows a palace in a style.
    pub(crate) fn range(self, palace_number: u8, style: Style) -> RangeInclusive<usize> {
        let facts = facts::PalaceFacts::of(palace_number);
        let original = facts.original_length();
        let percents = match self {
            Self::Rooms(rooms) => return rooms..=rooms,
            Self::Full if style.uses_original_rooms() => [100, 100],
            Self::Short => [50, 65],
            Self::Medium => [60, 80],
            Self::Full => [85, 115],
            Self::Random => [50, 115],
        };
        let (least, most) = match style.uses_original_rooms() {
            true => (facts.shortest_original, original),
            false => (0, MAPS_IN_TABLE[MAP_TABLE[facts::index(palace_number)]]),
        };
        let [from, to] = percents
            .map(|percent| (((original * percent) as f64 / 100.0).round_ties_even() as usize).clamp(least, most));
        from..=to
    }
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let by_name = |_| {
            super::choose(text, &Self::NAMED).map_err(|_| {
                format!("`{}` is no length; use a number of rooms, short, medium, full or random", text.trim())
            })
        };
        text.trim().parse::<u32>().map(|rooms| Self::Rooms(rooms as usize)).or_else(by_name)
    }
}
