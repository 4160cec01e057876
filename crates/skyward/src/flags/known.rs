//! Uses of flags that stage files do not show: scripts, game code and a new game's state.

use std::{collections::BTreeMap, sync::Arc};

use roomwright_core::{Result, Source};

use super::{Flag, FlagQuery, Kind, Scope, Space};
use crate::{
    Stages,
    patch::PatchList,
    yaml::{self, Node},
};

/// The game has under 10,000 flags in all.
const MAX_CLAIMS: usize = 100_000;

/// One thing that is known of a flag or item from outside the stages.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The flag.
    pub flag: FlagQuery,
    /// What it is for; may be empty.
    pub name: Arc<str>,
    /// "named", "reserved" or "set at start".
    pub role: &'static str,
    /// The file and line that say so.
    pub origin: String,
}

impl Claim {
    const NAMED: &str = "named";
    const RESERVED: &str = "reserved";
    const AT_START: &str = "set at start";

    /// Whether no object may use it.
    pub fn is_reserved(&self) -> bool {
        self.role == Self::RESERVED
    }

    /// Whether a new game starts with it set.
    pub fn is_set_at_start(&self) -> bool {
        self.role == Self::AT_START
    }
}

/// Flags and items that something outside the stages uses.
#[derive(Clone, Debug, Default)]
pub struct KnownFlags {
    claims: BTreeMap<Flag, Vec<Claim>>,
    count: usize,
}

impl KnownFlags {
    /// Every claim, by flag and then in the order read.
    pub fn all(&self) -> impl Iterator<Item = &Claim> {
        self.claims.values().flatten()
    }

    /// What is known of one flag.
    pub fn of<'a>(&'a self, query: &FlagQuery) -> impl Iterator<Item = &'a Claim> {
        self.claims.get(&query.flag).into_iter().flatten().filter(|claim| claim.flag.overlaps(query))
    }

    fn add(&mut self, claim: Claim) -> Result<(), String> {
        if self.count == MAX_CLAIMS {
            return Err(format!("the lists name more than {MAX_CLAIMS} flags, the limit"));
        }
        self.count += 1;
        self.claims.entry(claim.flag.flag).or_default().push(claim);
        Ok(())
    }

    /// Adds the flags and items that a patch list starts a new game with, under any options.
    pub fn add_start_flags(&mut self, list: &PatchList, stages: &Stages) -> Result<()> {
        for start in &list.start_flags {
            let place = start.place.as_deref().map(|place| Scope::parse(place, stages)).transpose();
            let place = place.map_err(|message| list.error_at(&start.span, message))?.unwrap_or_default();
            let claim = Claim {
                flag: FlagQuery::new(&place, start.flag),
                name: start.comment.as_str().into(),
                role: Claim::AT_START,
                origin: origin(&list.source, start.span.start),
            };
            self.add(claim).map_err(|message| list.error_at(&start.span, message))?;
        }
        Ok(())
    }

    /// Adds a user's list of named and reserved flags and items.
    pub fn add_list(&mut self, source: &Source, stages: &Stages) -> Result<()> {
        let root = yaml::parse(source)?;
        let kinds = root.map()?.only(&["version", "story", "scene", "chests", "items"])?;
        kinds.require_version_1()?;
        for pair in kinds.pairs.iter().filter(|pair| !pair.is("version")) {
            match pair.key.blame(pair.name.parse::<Kind>())?.space() {
                space @ (Space::Story | Space::Item) => self.add_flags(source, space, &Scope::default(), pair.value)?,
                space => {
                    for place in pair.value.map()?.pairs {
                        self.add_flags(
                            source,
                            space,
                            &place.key.blame(Scope::parse(place.name, stages))?,
                            place.value,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads a list of reserved flags, or flags with their names.
    fn add_flags(&mut self, source: &Source, space: Space, place: &Scope, flags: &Node) -> Result<()> {
        if flags.is_list() {
            return flags.list()?.iter().try_for_each(|key| self.add_run(source, space, place, key, "", true));
        }
        for pair in flags.map()?.pairs {
            if pair.value.is_map() {
                let keys = pair.value.map()?.only(&["name", "reserved"])?;
                let (name, reserved) = (keys.read("name", Node::text)?, keys.read("reserved", Node::boolean)?);
                self.add_run(source, space, place, pair.key, name.unwrap_or_default(), reserved == Some(true))?;
            } else {
                let name = if pair.value.is_null() { "" } else { pair.value.text()? };
                self.add_run(source, space, place, pair.key, name, name.eq_ignore_ascii_case(Claim::RESERVED))?;
            }
        }
        Ok(())
    }

    /// Adds one flag, or `FIRST-LAST`.
    fn add_run(
        &mut self,
        source: &Source,
        space: Space,
        place: &Scope,
        key: &Node,
        name: &str,
        reserved: bool,
    ) -> Result<()> {
        let text = key.text()?;
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let [first, last] = [first, last].map(|end| key.blame(Flag::parse_in(space, end)));
        let (first, last) = (first?.number, last?.number);
        if last < first {
            return Err(key.error("this range ends before it starts"));
        }
        let (name, origin) = (Arc::<str>::from(name), origin(source, key.span.start));
        let role = if reserved { Claim::RESERVED } else { Claim::NAMED };
        (first..=last).filter_map(|number| Flag::stored(space, number.into())).try_for_each(|flag| {
            let claim = Claim { flag: FlagQuery::new(place, flag), name: name.clone(), role, origin: origin.clone() };
            key.blame(self.add(claim))
        })
    }
}

fn origin(source: &Source, offset: usize) -> String {
    format!("{}:{}", source.path().display(), source.line_of(offset))
}
