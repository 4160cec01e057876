//! Parses a patch list: the Wii randomizer's `patches.yaml`, the HD randomizer's `stagepatches.yaml` or
//! `startflags.yaml`, or a list in one of these formats.

use std::collections::BTreeSet;

use roomwright_core::{Finding, Result, Severity, Source, Span};

use super::{
    operation::PatchOperation,
    parse_operation,
    problem::DOUBTFUL,
    randomizer::Randomizer,
    start_flags::{self, StartFlag},
};
use crate::{
    file::{
        file_names::has_name,
        yaml::{self, YamlMap, YamlNode, YamlPair},
    },
    model::Tag,
};

/// The name of the HD randomizer's list.
const HD_FILE: &str = "stagepatches.yaml";
/// The limit on a list's steps. The HD randomizer's list has about 1,000.
const MAX_STEPS: usize = 200_000;

/// A list of edits to stages.
#[derive(Debug)]
pub struct PatchList {
    pub(crate) source: Source,
    rules: Randomizer,
    pub(super) operations: Vec<PatchOperation>,
    pub(crate) start_flags: Vec<StartFlag>,
    /// The keys of `global` or of `startflags.yaml`. They are about data outside the stage files.
    pub(super) global_keys: Vec<(String, Span)>,
    /// The first key or value in a letter case that the randomizer does not accept, and its correct spelling.
    wrong_case: Option<(Span, String)>,
}

impl PatchList {
    /// Parses a list, and recognises the randomizer that it is for. An unknown key or operation type is an error.
    pub fn read(source: &Source) -> Result<Self> {
        Self::read_for(source, None)
    }

    /// Like [`read`](Self::read), but with the rules of this randomizer, if one is given.
    pub fn read_for(source: &Source, randomizer: Option<Randomizer>) -> Result<Self> {
        let root = yaml::parse(source)?;
        let top = root.map()?;
        let is_start_flags = |pair: &&YamlPair| start_flags::HD_KEYS.iter().any(|key| pair.is(key));
        let (hd_start_flags, stages): (Vec<_>, Vec<_>) =
            top.pairs.iter().filter(|pair| !pair.is("global")).partition(is_start_flags);
        let mut list = Self {
            source: source.clone(),
            rules: randomizer.unwrap_or_else(|| recognise(source, &top, &stages)),
            operations: Vec::new(),
            start_flags: Vec::new(),
            global_keys: Vec::new(),
            wrong_case: None,
        };
        if let Some(global) = top.read("global", YamlNode::map)? {
            global.require_version_1()?;
            global
                .pairs
                .iter()
                .filter(|pair| !pair.is("version"))
                .try_for_each(|pair| list.read_global("global ", pair))?;
        }
        hd_start_flags.into_iter().try_for_each(|pair| list.read_global("", pair))?;
        for stage in stages {
            for node in stage.value.list()? {
                let keys = node.map()?;
                list.wrong_case = list.wrong_case.or_else(|| wrong_case(&keys));
                list.operations.extend(parse_operation::parse(stage.name, keys, list.rules)?);
                if list.operations.len() > MAX_STEPS {
                    return Err(node.error(format!("the list has over {MAX_STEPS} operations and ids, the limit")));
                }
            }
        }
        Ok(list)
    }

    /// The randomizer whose rules the list follows.
    pub fn randomizer(&self) -> Randomizer {
        self.rules
    }

    /// Notes on what Roomwright accepts in this list but the randomizer would not.
    pub fn check(&self) -> Vec<Finding> {
        let encoding = self.source.is_utf16().then(|| {
            let finding = DOUBTFUL.in_file(self.source.path(), "the randomizer cannot read UTF-16");
            finding.remedy("to use the list with the randomizer, save it as UTF-8")
        });
        let letter_case = self.wrong_case.iter().map(|(span, usual)| {
            let finding =
                DOUBTFUL.at(&self.source, span.clone(), format!("the randomizer reads this only as `{usual}`"));
            finding.remedy("to use the list with the randomizer, fix the letter case here and in later operations")
        });
        encoding.into_iter().chain(letter_case).map(|finding| finding.severity(Severity::Note)).collect()
    }

    fn read_global(&mut self, prefix: &str, pair: &YamlPair) -> Result<()> {
        self.global_keys.push(([prefix, pair.name].concat(), pair.key.span.clone()));
        start_flags::read(pair, &mut self.start_flags)
    }
}

/// A list is for the HD randomizer if it has something that only that randomizer has, and nothing of the other's.
fn recognise(source: &Source, top: &YamlMap, stages: &[&YamlPair]) -> Randomizer {
    let operations = stages.iter().flat_map(|stage| stage.value.list().unwrap_or_default()).flat_map(YamlNode::map);
    let mut signs: BTreeSet<_> = operations.flat_map(|keys| parse_operation::signs(&keys)).collect();
    signs.extend(top.pairs.iter().any(|pair| pair.is("global")).then_some(Randomizer::Wii));
    signs.extend(has_name(source.path(), HD_FILE).then_some(Randomizer::Hd));
    signs.first().copied().unwrap_or(Randomizer::Wii)
}

fn wrong_case(operation: &YamlMap) -> Option<(Span, String)> {
    let keys = operation.pairs.iter().map(|pair| (pair.key, pair.name.to_lowercase()));
    let value =
        |key, spell: fn(&str) -> String| operation.get(key).and_then(|node| Some((node, spell(node.text().ok()?))));
    let tag = value("objtype", str::to_uppercase).filter(|(_, tag)| tag.parse::<Tag>().is_ok());
    let mut words = keys.chain(value("type", str::to_lowercase)).chain(tag);
    words
        .find(|(node, usual)| node.text().is_ok_and(|own| own != usual))
        .map(|(node, usual)| (node.span.clone(), usual))
}
