use std::{fmt, path::Path};

/// The extension of an exported minimap.
pub(crate) const EXPORT_EXTENSION: &str = "minimap";

/// The name of a minimap's file: `<dungeon>_<floor>`, with `_alt` for the variant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloorName {
    /// The dungeon, as its maps name it.
    pub dungeon: String,
    /// The floor, from 0.
    pub floor: u32,
    /// Whether it is the `_alt` variant.
    pub variant: bool,
}

impl FloorName {
    /// The name of a floor's base file.
    pub fn new(dungeon: impl Into<String>, floor: u32) -> Self {
        Self { dungeon: dungeon.into(), floor, variant: false }
    }

    /// Parses the file name of a minimap or of its export. `None` if the game never loads a file with that name.
    pub fn of(path: &Path) -> Option<Self> {
        let stem = path.file_stem()?.to_str().filter(|_| Self::has_minimap_extension(path))?;
        let base = stem.rsplit_once('_').filter(|(_, last)| last.eq_ignore_ascii_case("alt")).map(|(base, _)| base);
        let (dungeon, number) = base.unwrap_or(stem).rsplit_once('_')?;
        let floor = number.parse::<u32>().ok().filter(|floor| floor.to_string() == number && !dungeon.is_empty())?;
        Some(Self::new(dungeon, floor).with_variant(base.is_some()))
    }

    pub(crate) fn has_minimap_extension(path: &Path) -> bool {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("txt") || own.eq_ignore_ascii_case(EXPORT_EXTENSION))
    }

    /// The name with `.txt`.
    pub fn file_name(&self) -> String {
        format!("{self}.txt")
    }

    pub(crate) fn with_variant(&self, variant: bool) -> Self {
        Self { variant, ..self.clone() }
    }

    /// The key that holds `_alt` while the variant is shown.
    pub(crate) fn variant_key(&self) -> String {
        format!("{}_map", self.with_variant(false))
    }

    /// Ignores letter case, because the game runs on Windows.
    pub(crate) fn is_of(&self, dungeon: &str) -> bool {
        self.dungeon.to_lowercase() == dungeon.to_lowercase()
    }
}

impl fmt::Display for FloorName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}{}", self.dungeon, self.floor, if self.variant { "_alt" } else { "" })
    }
}
