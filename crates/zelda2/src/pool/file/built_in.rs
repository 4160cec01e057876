use roomwright_core::Source;

use super::Pool;

const TEXT: &str = concat!(
    include_str!("../../../rooms/landmarks.rooms"),
    include_str!("../../../rooms/regular.rooms"),
    include_str!("../../../rooms/great-palace.rooms"),
);

impl Pool {
    /// Roomwright's own rooms, which are enough for full-length palaces in every style that is not the original game's.
    pub fn built_in() -> Self {
        Self::read(Source::new("built-in.rooms", TEXT)).expect("a test reads the built-in rooms")
    }
}
