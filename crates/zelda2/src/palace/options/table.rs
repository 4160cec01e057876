//! The options by name. Flags, settings files and the record in a set all go through this one table.

use std::fmt::Display;

use roomwright_core::{
    Error, Result,
    records::{FieldType, is_same_name},
};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    BossExit, DarkLinkDistance, DropRule, Duplicates, FigureCondition, ItemRooms, KeyRule, Length, Options,
    SELECTABLE_GROUPS, StyleChoice, Thunderbird, choices::parse_choice,
};
use crate::pool::Group;

/// The error says what was expected.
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
    /// Its value in `options`, in the form that a set records.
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
        "Each palace's length, as a number of rooms or a name: one value, seven, or two names (palaces 1 to 6, Great Palace)"),
    option!("groups" "G[,…]", groups, groups, show_list, SELECTABLE_GROUPS, "The room groups to use"),
    option!("maybe-groups" "G[,…]", maybe_groups, groups, show_list, SELECTABLE_GROUPS,
        "Groups that each seed uses or omits at random"),
    option!("with-tags" "TAG[,…]", with_tags, tags, show_texts, UNNAMED,
        "Allow rooms that are excluded by default: Expert"),
    option!("without-tags" "TAG[,…]", without_tags, tags, show_texts, UNNAMED,
        "Leave out rooms with these tags, such as LongDeadEnd"),
    option!("blockers-anywhere", blockers_anywhere, switch, show_switch, UNNAMED,
        "Let any palace require Jump, Fairy, the stabs, the glove or the magic key"),
    option!("dash", dash, switch, show_switch, UNNAMED, "Let rooms require Dash, for games in which Dash replaces Fire"),
    option!("duplicates" "WHAT", duplicates, one_of, show, Duplicates::VARIANTS,
        "What may appear twice in a palace: nothing, a layout with other enemies, or any room"),
    option!("drops" "RULE", drops, one_of, show, DropRule::VARIANTS,
        "Where a drop must lead; anything-goes allows traps, and lists them"),
    option!("boss-exit" "EXIT[,…]", boss_exits, each_of, show_each, BossExit::VARIANTS,
        "Where the boss's room leads in palaces 1 to 6: one value or six"),
    option!("item-rooms" "N[,…]", item_rooms, each_of, show_each, ItemRooms::VARIANTS,
        "Item rooms in each of palaces 1 to 6: one value or six"),
    option!("thunderbird" "PART", thunderbird, one_of, show, Thunderbird::VARIANTS,
        "Whether Thunderbird is present, and whether every route to Dark Link passes it"),
    option!("dark-link-distance" "STEPS", dark_link_distance, distance, show, DISTANCES.map(|(name, _)| name),
        "The fewest steps to Dark Link: a number, or 0, 8, 12 or 20 by name"),
    option!("keys" "RULE", keys, key_rule, show_key_rule, KeyRule::VARIANTS,
        "With `enough`, each palace can be finished with its own small keys; with `any`, a door may need the magic key or \
        Fairy. By style, it is `any` in vanilla and shuffled, and `enough` in all others"),
    option!("include" "ROOM", include, names, show_texts, UNNAMED,
        "Put this room, by name or pool_index, in a palace that may hold it; repeat for more"),
    option!("exclude" "ROOM", exclude, names, show_texts, UNNAMED,
        "Leave this room out, by name or pool_index; repeat for more"),
    option!("require" "CONDITION", require, conditions, show_list, UNNAMED,
        "Search for palaces like `loops>=3`, `7:drops=0` or `1-6:boss-distance>8`, or sets like `total:enemies<400`; \
        repeat for more. Figures: loops, dead-ends, boss-distance, item-distance, route-length, drops, segmented, \
        blockers, enemies, doors, keys, rooms, width, height"),
    option!("budget" "N", budget, budget, show, UNNAMED, "How many times each palace, or each set, may be built to meet the option `require`"),
    option!("fit-rom", fit_rom, switch, show_switch, UNNAMED,
        "Build only what can be written as a patch for the ROM"),
];

impl Options {
    /// Sets an option by its name. `texts` are its values as a user typed them.
    pub fn set(&mut self, name: &str, texts: &[&str]) -> Result<()> {
        let option = OPTIONS.iter().find(|option| is_same_name(option.name, &name.trim().replace(' ', "")));
        let option = option.ok_or_else(|| Error::unknown_name("option", name, OPTIONS.iter().map(|own| own.name)))?;
        (option.set)(self, texts).map_err(|cause| Error::invalid_value(option.name, texts.join(","), cause))
    }

    /// Like [`set`](Self::set), from a text, a number, a boolean, or a list of those.
    pub(crate) fn set_value(&mut self, name: &str, value: &Value) -> Result<()> {
        let text = |value: &Value| match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            _ => Err(Error::invalid_value(name, value, "expected a text, a number, true or false, or a list of those")),
        };
        let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text);
        let texts = texts.collect::<Result<Vec<String>>>()?;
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
        others => Err(format!("expected one value, found {}", others.len())),
    }
}

fn one_of<T: VariantArray + Copy + Display>(texts: &[&str]) -> Parsed<T> {
    parse_choice(single(texts)?, T::VARIANTS)
}

/// One value for all palaces, or one for each; among seven, also one for the first six and one for the last.
fn per_palace<T: Copy, const N: usize>(texts: &[&str], parse: impl Fn(&str) -> Parsed<T>) -> Parsed<[T; N]> {
    match items(texts).into_iter().map(parse).collect::<Parsed<Vec<T>>>()?.as_slice() {
        &[all] => Ok([all; N]),
        &[regular, great] if N == 7 => Ok(std::array::from_fn(|index| if index < 6 { regular } else { great })),
        each => each.try_into().map_err(|_| format!("expected 1 or {N} values, found {}", each.len())),
    }
}

fn each_of<T: VariantArray + Copy + Display, const N: usize>(texts: &[&str]) -> Parsed<[T; N]> {
    per_palace(texts, |text| parse_choice(text, T::VARIANTS))
}

fn styles(texts: &[&str]) -> Parsed<[StyleChoice; 7]> {
    per_palace(texts, |text| parse_choice(text, &StyleChoice::all()))
}

fn lengths(texts: &[&str]) -> Parsed<[Length; 7]> {
    match items(texts).as_slice() {
        // Two numbers are more likely an incomplete list than one length for six different palaces.
        [first, _] if first.parse::<usize>().is_ok() => Err("expected 1 or 7 numbers, found 2".into()),
        _ => per_palace(texts, length),
    }
}

fn length(text: &str) -> Parsed<Length> {
    let rooms = text.parse::<u32>().map(|rooms| Length::Rooms(rooms as usize));
    let length = rooms.or_else(|_| parse_choice(text, &Length::NAMED));
    length.map_err(|_| "expected a number of rooms, or short, medium, full or random".into())
}

fn groups(texts: &[&str]) -> Parsed<Vec<Group>> {
    let named = |name: &str| {
        if name.eq_ignore_ascii_case("all") { Ok(None) } else { name.parse().map(Some).map_err(String::from) }
    };
    let named = items(texts).into_iter().map(named).collect::<Parsed<Vec<Option<Group>>>>()?;
    Ok(SELECTABLE_GROUPS.into_iter().filter(|&group| named.contains(&Some(group)) || named.contains(&None)).collect())
}

/// The value of the option `keys` that leaves the rule to each palace's style.
const BY_STYLE: &str = "by-style";

fn key_rule(texts: &[&str]) -> Parsed<Option<KeyRule>> {
    if is_same_name(BY_STYLE, single(texts)?) { Ok(None) } else { one_of(texts).map(Some) }
}

fn show_key_rule(rule: &Option<KeyRule>) -> Value {
    rule.as_ref().map_or(BY_STYLE.into(), show)
}

fn tags(texts: &[&str]) -> Parsed<Vec<String>> {
    names(&items(texts))
}

fn names(texts: &[&str]) -> Parsed<Vec<String>> {
    Ok(texts.iter().map(|&text| text.to_owned()).collect())
}

fn conditions(texts: &[&str]) -> Parsed<Vec<FigureCondition>> {
    items(texts).into_iter().map(FigureCondition::parse).collect()
}

fn switch(texts: &[&str]) -> Parsed<bool> {
    FieldType::Bool.parse(single(texts)?).map(|on| on == true)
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
    named.or(counted).ok_or_else(|| "expected a number of steps, or none, short, medium or max".into())
}

fn budget(texts: &[&str]) -> Parsed<usize> {
    single(texts)?
        .parse()
        .ok()
        .filter(|&palaces| palaces > 0)
        .ok_or_else(|| "expected a whole number, 1 or more".into())
}

fn show(value: &impl Display) -> Value {
    let text = value.to_string();
    text.parse::<u64>().map_or_else(|_| text.into(), Value::from)
}

fn show_list<T: Display>(values: &[T]) -> Value {
    values.iter().map(show).collect()
}

/// A single value if all palaces have the same one.
fn show_each<T: Display + PartialEq>(values: &[T]) -> Value {
    if values.iter().all(|value| *value == values[0]) { show(&values[0]) } else { show_list(values) }
}

fn show_texts(texts: &[String]) -> Value {
    texts.into()
}

fn show_switch(on: &bool) -> Value {
    (*on).into()
}
