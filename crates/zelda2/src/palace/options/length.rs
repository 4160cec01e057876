use std::ops::RangeInclusive;

use crate::{
    game::{MAPS_IN_TABLE, PalaceFacts},
    palace::model::Style,
};

/// How many rooms a palace has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Length {
    /// This many rooms.
    #[strum(to_string = "{0}")]
    Rooms(usize),
    /// 50% to 65% of the original palace's length.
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
        let facts = PalaceFacts::of(palace_number);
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
            false => (0, MAPS_IN_TABLE[facts.map_table]),
        };
        let [from, to] = percents
            .map(|percent| (((original * percent) as f64 / 100.0).round_ties_even() as usize).clamp(least, most));
        from..=to
    }
}
