//! What a noun phrase means among the things in reach.

use super::{
    referent::Referent,
    tokens::{Token, joined},
};
use crate::{
    model::{ItemId, World},
    rules::{ItemLocation, State},
};

pub(crate) const ARTICLES: &[&str] = &["the", "a", "an", "my", "some", "please"];
const ORDINALS: [&str; 9] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
/// The fewest letters that may stand for a longer word.
const SHORTEST_PART: usize = 3;

/// How well a thing suits a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Best,
    Good,
    /// Chosen only if nothing else matches the words. The verb then says why it is impossible.
    Bad,
}

impl Fit {
    pub fn when(is_best: bool, is_possible: bool) -> Self {
        match (is_possible, is_best) {
            (true, true) => Self::Best,
            (true, false) => Self::Good,
            (false, _) => Self::Bad,
        }
    }
}

pub(crate) fn parts(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split([' ', '-']).filter(|part| !part.is_empty())
}

fn is_plural_of(typed: &str, word: &str) -> bool {
    let endings = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")];
    let fits =
        |(many, one): (&str, &str)| typed.strip_suffix(many).is_some_and(|stem| word.strip_suffix(one) == Some(stem));
    word.len() > 1 && endings.into_iter().any(fits)
}

/// How loosely a phrase matches some names: 0 for a whole name, 1 for their words, 2 for parts of their words.
pub(crate) fn looseness(phrase: &str, names: &[String]) -> Option<u8> {
    let all_fit = |fits: fn(&str, &str) -> bool| {
        parts(phrase).next().is_some()
            && parts(phrase).all(|typed| names.iter().flat_map(|name| parts(name)).any(|word| fits(typed, word)))
    };
    let is_part = |typed: &str, word: &str| {
        typed == word
            || is_plural_of(typed, word)
            || (typed.len() >= SHORTEST_PART && (word.starts_with(typed) || word.ends_with(typed)))
    };
    let fits = [names.iter().any(|name| name == phrase), all_fit(|typed, word| typed == word), all_fit(is_part)];
    fits.iter().position(|&fits| fits).map(|tier| tier as u8)
}

/// The number that a word picks from a list, counted from 0: "second", or "#2".
pub(crate) fn ordinal(word: &str) -> Option<usize> {
    ORDINALS
        .iter()
        .position(|known| *known == word)
        .or_else(|| word.strip_prefix('#')?.parse::<usize>().ok()?.checked_sub(1))
}

/// The things in reach, with their names.
pub(crate) struct Scope<'a> {
    world: &'a World,
    state: &'a State,
    pub things: Vec<(Referent, Vec<String>)>,
}

impl<'a> Scope<'a> {
    pub fn of(world: &'a World, state: &'a State, things: impl IntoIterator<Item = Referent>) -> Self {
        Self { world, state, things: things.into_iter().map(|thing| (thing, thing.names(world))).collect() }
    }

    pub fn here(world: &'a World, state: &'a State) -> Self {
        let held = state.characters_here(world).flat_map(|who| state.items_with(world, who));
        let mut items: Vec<ItemId> = state.items_in_reach(world).into_iter().chain(held).collect();
        // Numbered choices must not depend on which copy was picked up first.
        items.sort_unstable_by_key(|&item| {
            (world[item].first_copy, !state.carries(item), state.containers_of(item).next(), item)
        });
        items.dedup();
        let others = state
            .characters_here(world)
            .map(Referent::Character)
            .chain(state.sides(world).into_iter().map(Referent::Side));
        Self::of(world, state, items.into_iter().map(Referent::Item).chain(others))
    }

    pub fn all(&self) -> impl Iterator<Item = Referent> {
        self.things.iter().map(|(thing, _)| *thing)
    }

    /// Whether it makes no difference which of two things is meant.
    pub fn are_alike(&self, one: Referent, other: Referent) -> bool {
        let world = self.world;
        let holder = |item| match self.state.location(world, item) {
            ItemLocation::Carried => None,
            _ if self.state.lies_in(world, item, self.state.room) => None,
            _ => self.state.holders_of(world, item).next().map(|holder| (holder, world.lets_player_take(holder, item))),
        };
        match (one, other) {
            (Referent::Item(one), Referent::Item(other)) => {
                let container = |item| self.state.containers_of(item).next();
                world[one].first_copy == world[other].first_copy
                    && (holder(one), container(one)) == (holder(other), container(other))
            }
            (Referent::Side(one), Referent::Side(other)) => {
                one.place == other.place && [one, other].iter().all(|side| side.door.is_none() && side.exit.is_none())
            }
            _ => one == other,
        }
    }

    /// Whether a word is the plural of a word in an item's name, and is in no name itself.
    pub fn is_plural(&self, token: &Token) -> bool {
        let items = self.things.iter().filter(|(thing, _)| thing.item().is_some());
        let mut words = items.flat_map(|(_, names)| names).flat_map(|name| parts(name));
        !token.is_name
            && words.clone().any(|word| is_plural_of(&token.word, word))
            && words.all(|word| word != token.word)
    }

    /// Every thing that fits a phrase best, copies included.
    pub fn all_fitting(&self, phrase: &str, suits: &dyn Fn(Referent) -> Fit) -> Vec<Referent> {
        let rank = |(thing, names): &(Referent, Vec<String>)| {
            let (looseness, suits) = (looseness(phrase, names)?, suits(*thing));
            Some(((suits == Fit::Bad, looseness, suits), *thing))
        };
        let ranked: Vec<_> = self.things.iter().filter_map(rank).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min();
        ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, thing)| thing).collect()
    }

    /// The different things that some words may mean. An ordinal among them picks one.
    pub fn meanings(&self, tokens: &[Token], suits: &dyn Fn(Referent) -> Fit) -> Vec<Referent> {
        let distinct = |phrase: String| {
            let mut things = self.all_fitting(&phrase, suits);
            things.dedup_by(|one, other| self.are_alike(*one, *other));
            things
        };
        let plain = || tokens.iter().filter(|token| !token.is(ARTICLES));
        let is_ordinal = |token: &&Token| !token.is_name && ordinal(&token.word).is_some();
        // After a whole name, a number is never the rest of some other name.
        let is_numbered = plain().any(|token| token.is_name) && plain().any(|token| is_ordinal(&token));
        let things = if is_numbered { Vec::new() } else { distinct(joined(plain())) };
        match plain().find(is_ordinal).and_then(|token| ordinal(&token.word)) {
            Some(number) if things.is_empty() => {
                distinct(joined(plain().filter(|token| !is_ordinal(token)))).get(number).copied().into_iter().collect()
            }
            _ => things,
        }
    }
}
