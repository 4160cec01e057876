//! Reads lists of flags: a patch list's start flags, the user's own list, and the community's lists of names.

use std::sync::Arc;

use roomwright_core::{Result, Source, Span, UNREADABLE, json};

use super::{
    known::{KnownFlags, KnownOrigin, KnownRole, KnownUse},
    scope::{FlagQuery, FlagScope},
};
use crate::{
    file::yaml::{self, YamlNode, YamlPair},
    model::{Flag, FlagKind, FlagSpace, Stages, game, literals::parse_integer},
    patch::{
        PatchList,
        start_flags::{self, StartFlag},
    },
};

/// A `.json` file with spaces in place of its comments, which YAML does not read. `None` for any other file.
fn plain_json(source: &Source) -> Option<Source> {
    source.path().extension().filter(|ending| ending.eq_ignore_ascii_case("json") && json::parse(source).is_ok())?;
    let mut text = source.text().as_bytes().to_vec();
    for (span, _) in json::extensions::find(source) {
        text[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    Some(Source::new(source.path(), String::from_utf8(text).ok()?))
}

impl KnownFlags {
    fn add_listed(
        &mut self,
        flag: FlagQuery,
        name: Arc<str>,
        role: KnownRole,
        (source, span): (&Source, &Span),
    ) -> Result<()> {
        let origin = KnownOrigin::List(format!("{}:{}", source.path().display(), source.line_of(span.start)));
        let name = Some(name).filter(|name| !name.is_empty());
        Ok(self
            .add(KnownUse { flag, name, role, origin })
            .map_err(|message| UNREADABLE.at(source, span.clone(), message))?)
    }

    /// Adds the flags and items that a patch list starts a new game with, under any options.
    pub fn add_start_flags(&mut self, list: &PatchList, stages: &Stages) -> Result<()> {
        for StartFlag { place, flag, comment, span } in &list.start_flags {
            let scope = place.as_deref().map_or(Ok(FlagScope::default()), |place| FlagScope::parse(place, stages));
            let scope = scope.map_err(|error| UNREADABLE.at(&list.source, span.clone(), error.to_string()))?;
            self.add_listed(
                FlagQuery::new(&scope, *flag),
                (**comment).into(),
                KnownRole::SetAtStart,
                (&list.source, span),
            )?;
        }
        Ok(())
    }

    /// Adds a user's list of named and reserved flags and items, or one of the community's lists of names.
    pub fn add_list(&mut self, source: &Source, stages: &Stages) -> Result<()> {
        let plain = plain_json(source);
        let source = plain.as_ref().unwrap_or(source);
        let root = yaml::parse(source)?;
        if root.is_list() {
            return self.add_community_list(root.list()?);
        }
        if root.map()?.pairs.iter().any(|pair| start_flags::HD_KEYS.iter().any(|key| pair.is(key))) {
            return self.add_start_flags(&PatchList::read(source)?, stages);
        }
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

    /// `allstoryflags.json` has the name of each story flag. `allsceneflags.json` has an entry for each region.
    fn add_community_list(&mut self, items: &[YamlNode]) -> Result<()> {
        if !items.iter().any(YamlNode::is_map) {
            return self.add_names(FlagKind::Story, &FlagScope::default(), items);
        }
        for (position, region) in items.iter().enumerate().filter(|(_, region)| region.is_map()) {
            let keys = region.map()?;
            // The position is the flag index, except in the last region, so a known name comes first.
            let named = keys.read("name", YamlNode::text)?.and_then(game::region_named).map(|own| own.index);
            let index =
                named.or(position.try_into().ok()).ok_or_else(|| region.error("the list has too many regions"))?;
            let scope = FlagScope { flag_index: Some(index), ..FlagScope::default() };
            self.add_names(FlagKind::Scene, &scope, keys.require("sceneflags")?.list()?)?;
        }
        Ok(())
    }

    /// Adds the names of the flags from 0. A flag of unknown use has an empty name, or a dash.
    fn add_names(&mut self, kind: FlagKind, scope: &FlagScope, names: &[YamlNode]) -> Result<()> {
        for (node, number) in names.iter().zip(0..u16::MAX).filter(|(node, _)| !node.is_null()) {
            let (name, flag) = (node.text()?.trim(), Flag::stored(kind.space(), number.into()));
            if let Some(flag) = flag.filter(|_| !["", "-"].contains(&name)) {
                self.add_listed(FlagQuery::new(scope, flag), name.into(), KnownRole::Named, (node.source, &node.span))?;
            }
        }
        Ok(())
    }

    /// Adds a list of reserved flags, or a map of flags to their names. A key is one flag, or `FIRST-LAST`.
    fn add_flags(&mut self, space: FlagSpace, scope: &FlagScope, flags: &YamlNode) -> Result<()> {
        let mut add_range = |key: &YamlNode, name: &str, is_reserved: bool| {
            let (text, name) = (key.text()?, Arc::<str>::from(name));
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let [first, last] = [first, last].map(|end| match parse_integer(end) {
                // A range of chests may cross the numbers that are not saved.
                Ok(number @ 0..128) if space == FlagSpace::Chest => Ok(number as u16),
                _ => key.locate(Flag::parse_in(space, end)).map(|flag| flag.number),
            });
            let numbers = first?..=last?;
            if numbers.is_empty() {
                return Err(key.error("this range ends before it starts"));
            }
            let role = if is_reserved { KnownRole::Reserved } else { KnownRole::Named };
            let mut flags = numbers.filter_map(|number| Flag::stored(space, number.into()));
            flags.try_for_each(|flag| {
                self.add_listed(FlagQuery::new(scope, flag), name.clone(), role, (key.source, &key.span))
            })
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
