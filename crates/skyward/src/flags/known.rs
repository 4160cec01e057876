//! Uses of flags that stage files do not show: scripts, game code and a new game's state.

use std::{collections::BTreeMap, sync::Arc};

use roomwright_core::{Result, Source};

use super::scope::{FlagQuery, FlagScope};
use crate::{
    file::yaml::{self, YamlNode},
    model::{Flag, FlagKind, FlagSpace, Stages},
    patch::PatchList,
};

/// The game has under 10,000 flags in all.
const MAX_KNOWN_USES: usize = 100_000;

/// A use of a flag or item outside the stage files.
#[derive(Clone, Debug)]
pub struct KnownUse {
    /// The flag.
    pub flag: FlagQuery,
    /// What the flag is for. May be empty.
    pub name: Arc<str>,
    /// "named", "reserved" or "set at start".
    pub role: &'static str,
    /// The file and line that declare the use.
    pub origin: String,
}

impl KnownUse {
    const NAMED: &str = "named";
    const RESERVED: &str = "reserved";
    const AT_START: &str = "set at start";

    /// Whether the flag is reserved, so that no object may use it.
    pub fn is_reserved(&self) -> bool {
        self.role == Self::RESERVED
    }

    /// Whether a new game starts with the flag set.
    pub fn is_set_at_start(&self) -> bool {
        self.role == Self::AT_START
    }
}

/// Flags and items that something outside the stages uses.
#[derive(Clone, Debug, Default)]
pub struct KnownFlags {
    by_flag: BTreeMap<Flag, Vec<KnownUse>>,
    count: usize,
}

impl KnownFlags {
    /// Every use, by flag and then in the order read.
    pub fn all(&self) -> impl Iterator<Item = &KnownUse> {
        self.by_flag.values().flatten()
    }

    /// The uses of one flag.
    pub fn of<'a>(&'a self, query: &FlagQuery) -> impl Iterator<Item = &'a KnownUse> {
        self.by_flag.get(&query.flag).into_iter().flatten().filter(|known| known.flag.overlaps(query))
    }

    fn add(&mut self, known: KnownUse) -> Result<(), String> {
        if self.count == MAX_KNOWN_USES {
            return Err(format!("the lists name more than {MAX_KNOWN_USES} flags, the limit"));
        }
        self.count += 1;
        self.by_flag.entry(known.flag.flag).or_default().push(known);
        Ok(())
    }

    /// Adds the flags and items that a patch list starts a new game with, under any options.
    pub fn add_start_flags(&mut self, list: &PatchList, stages: &Stages) -> Result<()> {
        for start in &list.start_flags {
            let place = start.place.as_deref().map(|place| FlagScope::parse(place, stages)).transpose();
            let place = place.map_err(|error| list.error_at(&start.span, error.to_string()))?.unwrap_or_default();
            let known = KnownUse {
                flag: FlagQuery::new(&place, start.flag),
                name: start.comment.as_str().into(),
                role: KnownUse::AT_START,
                origin: origin(&list.source, start.span.start),
            };
            self.add(known).map_err(|message| list.error_at(&start.span, message))?;
        }
        Ok(())
    }

    /// Adds a user's list of named and reserved flags and items.
    pub fn add_list(&mut self, source: &Source, stages: &Stages) -> Result<()> {
        let root = yaml::parse(source)?;
        let kinds = root.map()?.only(&["version", "story", "scene", "chests", "items"])?;
        kinds.require_version_1()?;
        for pair in kinds.pairs.iter().filter(|pair| !pair.is("version")) {
            match pair.key.locate(pair.name.parse::<FlagKind>())?.space() {
                space @ (FlagSpace::Story | FlagSpace::Item) => {
                    self.add_flags(source, space, &FlagScope::default(), pair.value)?
                }
                space => {
                    for place in pair.value.map()?.pairs {
                        let scope = place.key.locate(FlagScope::parse(place.name, stages))?;
                        self.add_flags(source, space, &scope, place.value)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads a list of reserved flags, or flags with their names.
    fn add_flags(&mut self, source: &Source, space: FlagSpace, place: &FlagScope, flags: &YamlNode) -> Result<()> {
        if flags.is_list() {
            return flags.list()?.iter().try_for_each(|key| self.add_run(source, space, place, key, "", true));
        }
        for pair in flags.map()?.pairs {
            if pair.value.is_map() {
                let keys = pair.value.map()?.only(&["name", "reserved"])?;
                let (name, reserved) = (keys.read("name", YamlNode::text)?, keys.read("reserved", YamlNode::boolean)?);
                self.add_run(source, space, place, pair.key, name.unwrap_or_default(), reserved == Some(true))?;
            } else {
                let name = if pair.value.is_null() { "" } else { pair.value.text()? };
                self.add_run(source, space, place, pair.key, name, name.eq_ignore_ascii_case(KnownUse::RESERVED))?;
            }
        }
        Ok(())
    }

    /// Adds one flag, or `FIRST-LAST`.
    fn add_run(
        &mut self,
        source: &Source,
        space: FlagSpace,
        place: &FlagScope,
        key: &YamlNode,
        name: &str,
        reserved: bool,
    ) -> Result<()> {
        let text = key.text()?;
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let [first, last] = [first, last].map(|end| key.locate(Flag::parse_in(space, end)));
        let (first, last) = (first?.number, last?.number);
        if last < first {
            return Err(key.error("this range ends before it starts"));
        }
        let (name, origin) = (Arc::<str>::from(name), origin(source, key.span.start));
        let role = if reserved { KnownUse::RESERVED } else { KnownUse::NAMED };
        (first..=last).filter_map(|number| Flag::stored(space, number.into())).try_for_each(|flag| {
            let known =
                KnownUse { flag: FlagQuery::new(place, flag), name: name.clone(), role, origin: origin.clone() };
            key.locate(self.add(known))
        })
    }
}

fn origin(source: &Source, offset: usize) -> String {
    format!("{}:{}", source.path().display(), source.line_of(offset))
}
