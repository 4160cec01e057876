//! The flags and items that a new game starts with: `global` in the Wii randomizer's list, and the HD randomizer's
//! `startflags.yaml`.

use roomwright_core::{Result, Span};

use crate::{
    file::yaml::{YamlNode, YamlPair},
    model::{Flag, FlagSpace},
};

/// The name of the HD randomizer's file, which lies beside its patch list.
pub(crate) const HD_FILE: &str = "startflags.yaml";
/// The keys of that file. Dungeon flags have their own numbers, which no stage or script uses.
pub(crate) const HD_KEYS: [&str; 4] = ["Storyflags", "Sceneflags", "Itemflags", "Dungeonflags"];
/// A longer comment is not used as a flag's name.
const LONGEST_COMMENT: usize = 256;

/// A flag or item that a new game starts with.
#[derive(Debug)]
pub(crate) struct StartFlag {
    pub place: Option<String>,
    pub flag: Flag,
    pub comment: String,
    pub span: Span,
}

/// Adds the flags under one key, whatever their conditions. A key that holds no flags is skipped.
pub(super) fn read(pair: &YamlPair, flags: &mut Vec<StartFlag>) -> Result<()> {
    match pair.name.to_lowercase().as_str() {
        "startstoryflags" | "storyflags" => read_items(pair.value, FlagSpace::Story, None, flags),
        "startitems" | "itemflags" => read_items(pair.value, FlagSpace::Item, None, flags),
        "startsceneflags" | "sceneflags" => {
            let places = pair.value.map()?.pairs;
            places.iter().try_for_each(|place| read_items(place.value, FlagSpace::Scene, Some(place.name), flags))
        }
        _ => Ok(()),
    }
}

fn read_items(list: &YamlNode, space: FlagSpace, place: Option<&str>, flags: &mut Vec<StartFlag>) -> Result<()> {
    for item in list.list()? {
        let keys = item.is_map().then(|| item.map()).transpose()?;
        let number = match &keys {
            None => item,
            // The HD randomizer writes `condition: [numbers]`.
            Some(keys) if keys.pairs.iter().all(|pair| pair.value.list().is_ok()) => {
                keys.pairs.iter().try_for_each(|pair| read_items(pair.value, space, place, flags))?;
                continue;
            }
            Some(keys) => keys.get("storyflag").or(keys.get("item")).map_or(keys.require("flag"), Ok)?,
        };
        // The HD release has story flags above the last of the Wii release.
        let of_hd = number.integer::<u16>().ok().filter(|&number| space == FlagSpace::Story && number < 0x7FF);
        let flag = match of_hd.and_then(|number| Flag::stored(space, number.into())) {
            Some(flag) => flag,
            None => number.locate(Flag::parse_in(space, number.number_text()?))?,
        };
        let (place, span) = (place.map(String::from), number.span.clone());
        flags.push(StartFlag { place, flag, comment: comment_after(number).into(), span });
    }
    Ok(())
}

/// A list says what a flag is for only in the comment after it.
fn comment_after<'a>(number: &YamlNode<'a>) -> &'a str {
    let line = number.source.line_span(number.source.line_of(number.span.start));
    let rest = number.source.text().get(number.span.end..line.end).filter(|rest| rest.len() <= LONGEST_COMMENT);
    rest.and_then(|rest| rest.split_once('#')).map_or("", |(_, comment)| comment.trim())
}
