//! Uses of flags that stage files do not show: scripts, game code and a new game's state.

use std::{collections::BTreeMap, sync::Arc};

use roomwright_core::{Result, Source, Span, UNREADABLE};

use super::scope::{FlagQuery, FlagScope};
use crate::{
    file::yaml::{self, YamlNode, YamlPair},
    model::{Flag, FlagKind, FlagSpace, Stages},
    patch::{PatchList, list::StartFlag},
};

/// The game has under 10,000 flags in all.
const MAX_KNOWN_USES: usize = 100_000;

/// A use of a flag or item outside the stage files.
#[derive(Clone, Debug)]
pub(crate) struct KnownUse {
    pub flag: FlagQuery,
    /// What the flag is for. May be empty.
    pub name: Arc<str>,
    pub role: KnownRole,
    /// The file and line that declare the use.
    pub origin: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum KnownRole {
    Named,
    /// No object may use the flag.
    Reserved,
    #[serde(rename = "set at start")]
    SetAtStart,
}

/// Flags and items that something outside the stages uses.
#[derive(Clone, Debug, Default)]
pub struct KnownFlags {
    by_flag: BTreeMap<Flag, Vec<KnownUse>>,
    count: usize,
}

impl KnownFlags {
    /// Every use, by flag and then in the order read.
    pub(crate) fn all(&self) -> impl Iterator<Item = &KnownUse> {
        self.by_flag.values().flatten()
    }

    /// The uses of one flag.
    pub(crate) fn of<'a>(&'a self, query: &FlagQuery) -> impl Iterator<Item = &'a KnownUse> {
        self.by_flag.get(&query.flag).into_iter().flatten().filter(|known| known.flag.overlaps(query))
    }

    fn add(
        &mut self,
        flag: FlagQuery,
        name: Arc<str>,
        role: KnownRole,
        (source, span): (&Source, &Span),
    ) -> Result<()> {
        if self.count == MAX_KNOWN_USES {
            let message = format!("the lists name more than {MAX_KNOWN_USES} flags, the limit");
            return Err(UNREADABLE.at(source, span.clone(), message).into());
        }
        self.count += 1;
        let origin = format!("{}:{}", source.path().display(), source.line_of(span.start));
        self.by_flag.entry(flag.flag).or_default().push(KnownUse { flag, name, role, origin });
        Ok(())
    }

    /// Adds the flags and items that a patch list starts a new game with, under any options.
    pub fn add_start_flags(&mut self, list: &PatchList, stages: &Stages) -> Result<()> {
        for StartFlag { place, flag, comment, span } in &list.start_flags {
            let scope = place.as_deref().map_or(Ok(FlagScope::default()), |place| FlagScope::parse(place, stages));
            let scope = scope.map_err(|error| UNREADABLE.at(&list.source, span.clone(), error.to_string()))?;
            self.add(FlagQuery::new(&scope, *flag), (**comment).into(), KnownRole::SetAtStart, (&list.source, span))?;
        }
        Ok(())
    }

    /// Adds a user's list of named and reserved flags and items.
    pub fn add_list(&mut self, source: &Source, stages: &Stages) -> Result<()> {
        let root = yaml::parse(source)?;
        let kinds = root.map()?.only(&["version", "story", "scene", "chests", "items"])?;
        kinds.require_version_1()?;
        for pair in kinds.pairs.iter().filter(|pair| !pair.is("version")) {
            let space = pair.key.parsed::<FlagKind>()?.space();
            if let FlagSpace::Story | FlagSpace::Item = space {
                self.add_flags(space, &FlagScope::default(), pair.value)?;
                continue;
            }
            for place in pair.value.map()?.pairs {
                self.add_flags(space, &place.key.locate(FlagScope::parse(place.name, stages))?, place.value)?;
            }
        }
        Ok(())
    }

    /// Adds a list of reserved flags, or a map of flags to their names. A key is one flag, or `FIRST-LAST`.
    fn add_flags(&mut self, space: FlagSpace, scope: &FlagScope, flags: &YamlNode) -> Result<()> {
        let mut add_range = |key: &YamlNode, name: &str, is_reserved: bool| {
            let (text, name) = (key.text()?, Arc::<str>::from(name));
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let [first, last] = [first, last].map(|end| key.locate(Flag::parse_in(space, end)));
            let numbers = first?.number..=last?.number;
            if numbers.is_empty() {
                return Err(key.error("this range ends before it starts"));
            }
            let role = if is_reserved { KnownRole::Reserved } else { KnownRole::Named };
            let mut flags = numbers.filter_map(|number| Flag::stored(space, number.into()));
            flags
                .try_for_each(|flag| self.add(FlagQuery::new(scope, flag), name.clone(), role, (key.source, &key.span)))
        };
        if flags.is_list() {
            return flags.list()?.iter().try_for_each(|key| add_range(key, "", true));
        }
        for YamlPair { key, value, .. } in flags.map()?.pairs {
            if value.is_map() {
                let keys = value.map()?.only(&["name", "reserved"])?;
                let (name, reserved) = (keys.read("name", YamlNode::text)?, keys.read("reserved", YamlNode::boolean)?);
                add_range(key, name.unwrap_or_default(), reserved == Some(true))?;
            } else {
                let name = if value.is_null() { "" } else { value.text()? };
                add_range(key, name, name.eq_ignore_ascii_case("reserved"))?;
            }
        }
        Ok(())
    }
}
