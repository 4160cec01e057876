//! The options by name. Flags, settings files and the record in a set all go through this one table.

use std::fmt::Display;

use roomwright_core::words;
use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    BossExit, SELECTABLE_GROUPS, DarkLinkDistance, DropRule, Duplicates, ItemRooms, KeyRule, Length, Options, StyleChoice,
    Thunderbird, choose, plain,
};
use crate::pool::{Group, flag};

/// The error is the cause and its remedy.
type Parsed<T> = Result<T, String>;

/// One option.
pub struct OptionSpec {
    /// Its flag, and its key in a settings file.
    pub name: &'static str,
    /// Its value's name in help; `None` for a switch.
    pub value: Option<&'static str>,
    /// What it does.
    pub help: &'static str,
    /// The values that have names.
    pub choices: fn() -> Vec<String>,
    set: fn(&mut Options, &[&str]) -> Parsed<()>,
    get: fn(&Options) -> Value,
}

impl OptionSpec {
    /// Its value in some options, as a set records it.
    pub fn value_in(&self, options: &Options) -> Value {
        (self.get)(options)
    }

    /// Its help, with its named values and its value in `defaults`.
    pub fn help_with_choices(&self, defaults: &Options) -> String {
        let note = |label: &str, text: String| if text.is_empty() { text } else { format!(" [{label}: {text}]") };
        let default = self.value_in(defaults).to_string().replace(['"', '[', ']'], "");
        format!("{}{}{}", self.help, note("names", (self.choices)().join(", ")), note("default", default))
    }
}

macro_rules! option {
    ($name:literal $($value:literal)?, $field:ident, $parse:expr, $show:expr, $choices:expr, $help:literal) => {
        OptionSpec {
            name: $name,
            value: option!(@some $($value)?),
            help: $help,
            choices: || $choices.iter().map(ToString::to_string).collect(),
            set: |options, texts| $parse(texts).map(|parsed| options.$field = parsed),
            get: |options| $show(&options.$field),
        }
    };
    (@some) => { None };
    (@some $value:literal) => { Some($value) };
}

const UNNAMED: [&str; 0] = [];

/// Every option, in the order of help.
#[rustfmt::skip]
pub const OPTIONS: &[OptionSpec] = &[
    option!("style" "S[,…]", styles, styles, show_each, StyleChoice::all(),
        "One style; or two, for palaces 1 to 6 and the Great Palace; or seven"),
    option!("random-may-be-vanilla", random_may_be_vanilla, switch, show_switch, UNNAMED,
        "Let a random style be vanilla or shuffled"),
    option!("lengths" "L[,…]", lengths, lengths, show_list, Length::NAMED,
        "Seven numbers of rooms or names, or one for all, or two names (palaces 1 to 6, Great Palace)"),
    option!("groups" "G[,…]", groups, groups, show_list, SELECTABLE_GROUPS, "The room groups to use"),
    option!("maybe-groups" "G[,…]", maybe_groups, groups, show_list, SELECTABLE_GROUPS,
        "Groups that each seed uses or not, by chance"),
    option!("with-tags" "TAG[,…]", with_tags, tags, show_texts, UNNAMED,
        "Let in rooms that are out by default: Expert"),
    option!("without-tags" "TAG[,…]", without_tags, tags, show_texts, UNNAMED,
        "Leave out rooms with these tags, such as LongDeadEnd"),
    option!("blockers-anywhere", blockers_anywhere, switch, show_switch, UNNAMED,
        "Let any palace ask for Jump, Fairy, the stabs, the glove or the magic key"),
    option!("dash", dash, switch, show_switch, UNNAMED, "Let rooms ask for Dash, as when it replaces Fire"),
    option!("duplicates" "WHAT", duplicates, one_of, show, Duplicates::VARIANTS,
        "What may stand twice in a palace: nothing, a layout with other enemies, or any room"),
    option!("drops" "RULE", drops, one_of, show, DropRule::VARIANTS,
        "Where a drop must lead; anything-goes allows traps, and names them"),
    option!("boss-exit" "EXIT[,…]", boss_exits, each_of, show_each, BossExit::VARIANTS,
        "Where the boss's room leads in palaces 1 to 6: one value or six"),
    option!("item-rooms" "N[,…]", item_rooms, each_of, show_each, ItemRooms::VARIANTS,
        "Item rooms in each of palaces 1 to 6: one value or six"),
    option!("thunderbird" "PART", thunderbird, one_of, show, Thunderbird::VARIANTS,
        "Whether every way to Dark Link passes Thunderbird, or it is there at all"),
    option!("dark-link-distance" "STEPS", dark_link_distance, distance, show, DISTANCES.map(|(name, _)| name),
        "The fewest steps to Dark Link: a number, or 0, 8, 12 or 20 by name"),
    option!("keys" "RULE", keys, one_of, show, KeyRule::VARIANTS,
        "With enough, a palace can be finished with its own keys, without the magic key or Fairy"),
    option!("include" "ROOM", include, names, show_texts, UNNAMED,
        "Put this room, by name or pool_index, in a palace that may hold it; repeat for more"),
    option!("require" "CONDITION", require, conditions, show_list, UNNAMED,
        "Search for palaces like `loops>=3`, `7:drops=0` or `1-6:boss-distance>8`; repeat for more. Figures: loops, \
        dead-ends, boss-distance, item-distance, drops, segmented, blockers, rooms, width, height"),
    option!("budget" "N", budget, budget, show, UNNAMED, "How many palaces --require may try for each of the seven"),
    option!("fit-rom", fit_rom, switch, show_switch, UNNAMED,
        "Build only what an unmodified ROM can hold, with enough keys; Great Palace rooms may repeat"),
];

impl Options {
    /// Sets an option by its name from its texts, as typed after its flag. The error gives the cause and a remedy.
    pub fn set(&mut self, name: &str, texts: &[&str]) -> Result<(), String> {
        let option = OPTIONS.iter().find(|option| option.name.replace('-', "") == plain(name).replace('-', ""));
        let unknown =
            || format!("there is no such option; {}", words::suggest(name, OPTIONS.iter().map(|own| own.name)));
        (option.ok_or_else(unknown)?.set)(self, texts)
    }

    /// Like [`set`](Self::set), from a text, a number, a boolean, or a list of those.
    pub(crate) fn set_value(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let text = |value: &Value| match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            _ => Err("write a text, a number, true or false, or a list of those".to_owned()),
        };
        let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text);
        let texts = texts.collect::<Parsed<Vec<String>>>()?;
        self.set(name, &texts.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Every option by its name, as a set records them.
    pub fn to_json(&self) -> Map<String, Value> {
        OPTIONS.iter().map(|option| (option.name.into(), option.value_in(self))).collect()
    }
}

fn items<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    texts.iter().flat_map(|text| text.split(',')).map(str::trim).filter(|item| !item.is_empty()).collect()
}

fn single<'a>(texts: &[&'a str]) -> Parsed<&'a str> {
    match items(texts).as_slice() {
        [text] => Ok(text),
        others => Err(format!("it takes one value, and has {}", others.len())),
    }
}

fn one_of<T: VariantArray + Copy + Display>(texts: &[&str]) -> Parsed<T> {
    choose(single(texts)?, T::VARIANTS)
}

/// One value for all palaces, or one for each; among seven, also one for the first six and one for the last.
fn per_palace<T: Copy, const N: usize>(texts: &[&str], parse: impl Fn(&str) -> Parsed<T>) -> Parsed<[T; N]> {
    match items(texts).into_iter().map(parse).collect::<Parsed<Vec<T>>>()?.as_slice() {
        &[all] => Ok([all; N]),
        &[regular, great] if N == 7 => Ok(std::array::from_fn(|index| if index < 6 { regular } else { great })),
        each => each.try_into().map_err(|_| format!("it takes one value or {N}, and has {}", each.len())),
    }
}

fn each_of<T: VariantArray + Copy + Display, const N: usize>(texts: &[&str]) -> Parsed<[T; N]> {
    per_palace(texts, |text| choose(text, T::VARIANTS))
}

fn styles(texts: &[&str]) -> Parsed<[StyleChoice; 7]> {
    per_palace(texts, |text| choose(text, &StyleChoice::all()))
}

fn lengths(texts: &[&str]) -> Parsed<[Length; 7]> {
    match items(texts).as_slice() {
        // Two numbers are far more likely a list cut short than one length for six unlike palaces.
        [first, _] if first.parse::<usize>().is_ok() => Err("it takes one number or 7, and has 2".into()),
        _ => per_palace(texts, str::parse),
    }
}

fn groups(texts: &[&str]) -> Parsed<Vec<Group>> {
    let named =
        |name: &str| if name.eq_ignore_ascii_case("all") { Ok(None) } else { name.to_owned().try_into().map(Some) };
    let named = items(texts).into_iter().map(named).collect::<Parsed<Vec<Option<Group>>>>()?;
    Ok(SELECTABLE_GROUPS.into_iter().filter(|&group| named.contains(&Some(group)) || named.contains(&None)).collect())
}

fn tags(texts: &[&str]) -> Parsed<Vec<String>> {
    names(&items(texts))
}

fn names(texts: &[&str]) -> Parsed<Vec<String>> {
    Ok(texts.iter().map(|&text| text.to_owned()).collect())
}

fn conditions(texts: &[&str]) -> Parsed<Vec<super::FigureCondition>> {
    items(texts).into_iter().map(str::parse).collect()
}

fn switch(texts: &[&str]) -> Parsed<bool> {
    flag(single(texts)?)
}

const DISTANCES: [(&str, DarkLinkDistance); 4] = [
    ("none", DarkLinkDistance::Steps(0)),
    ("short", DarkLinkDistance::Steps(8)),
    ("medium", DarkLinkDistance::Steps(12)),
    ("max", DarkLinkDistance::Max),
];

fn distance(texts: &[&str]) -> Parsed<DarkLinkDistance> {
    let text = single(texts)?;
    let named = DISTANCES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, distance)| distance);
    let counted = text.parse::<u16>().ok().map(|steps| DarkLinkDistance::Steps(steps.into()));
    named
        .or(counted)
        .ok_or_else(|| format!("`{text}` is no distance; use a number of steps, none, short, medium or max"))
}

fn budget(texts: &[&str]) -> Parsed<usize> {
    let text = single(texts)?;
    text.parse()
        .ok()
        .filter(|&palaces| palaces > 0)
        .ok_or_else(|| format!("`{text}` is no number of palaces; use 1 or more"))
}

fn show(value: &impl Display) -> Value {
    let text = value.to_string();
    text.parse::<u64>().map_or_else(|_| text.into(), Value::from)
}

fn show_list<T: Display>(values: &[T]) -> Value {
    values.iter().map(show).collect()
}

/// One value where the palaces agree.
fn show_each<T: Display + PartialEq>(values: &[T]) -> Value {
    if values.iter().all(|value| *value == values[0]) { show(&values[0]) } else { show_list(values) }
}

fn show_texts(texts: &[String]) -> Value {
    texts.into()
}

fn show_switch(on: &bool) -> Value {
    (*on).into()
}
