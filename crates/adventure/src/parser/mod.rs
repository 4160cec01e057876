//! The command parser, which turns the words of a command into actions.

pub(crate) mod nouns;
pub(crate) mod referent;
pub(crate) mod tokens;
pub(crate) mod unparse;
mod verbs;

use std::{cell::OnceCell, ops::Range};

use roomwright_core::words;
use rustc_hash::FxHashSet;

use self::{
    nouns::{ARTICLES, Fit, Scope, looseness, parts},
    referent::{Referent, capitalised, the},
    tokens::{Token, joined, verb_at},
};
use crate::{
    model::{
        CharacterId, Direction, Item, ItemKind, Label, PlaceKind, RoomId, World,
        phrases::normal,
        vocabulary::{Control, Verb},
    },
    rules::{Action, State, rooms_in_call_range},
};

/// The most characters in one command, not counting spaces.
const MAX_COMMAND: usize = 2_000;
const ENDINGS: &[&str] = &[".", ";", "!", "?", "then"];
const JOINERS: &[&str] = &[",", "and"];
const EVERYTHING: &[&str] = &["all", "everything"];
const BOTH: &[&str] = &["both"];
const EXCEPTIONS: &[&str] = &["except", "but"];
const PRONOUNS: &[&str] = &["it", "them", "him", "her"];
pub(crate) const PREPOSITIONS: &[&str] = &[
    "with", "using", "on", "onto", "in", "into", "inside", "to", "at", "from", "about", "for", "off", "under",
    "through", "over",
];
/// Words that may end in a full stop in the middle of a name.
const TITLES: &[&str] = &["mr", "mrs", "ms", "dr", "st", "prof", "capt", "sgt", "lt", "col", "gen", "rev", "mt"];
/// What players expect in any room.
const SURROUNDINGS: &[&str] = &["floor", "ground", "ceiling", "sky", "wall", "walls", "air", "room"];

/// Some of a command's tokens.
pub(crate) type Words = Range<usize>;

/// Something to be shown, which changes nothing.
pub(crate) enum View {
    Room,
    Thing(Referent),
    Writing(Referent),
    /// All that is carried, or what is of one type.
    Carried(Option<&'static str>),
    Exits,
    Reply(String),
}

pub(crate) enum Command {
    Act(Vec<Action>),
    /// A walk to the nearest of these rooms.
    Travel(Vec<RoomId>),
    Back,
    Show(View),
    /// An action that only fires triggers, after what the command shows in any case.
    Attempt(Option<View>, Action),
    Control(Control),
}

pub(crate) enum ParseError {
    Say(String),
    /// A message about the token at this place, which `oops` can replace.
    Unknown(String, usize),
    /// These words mean several things.
    Which(Words, Vec<Referent>),
    /// A question. Its answer is appended to the command, after this word if the word is not empty.
    Missing(String, &'static str),
}

pub(crate) type Parsed<T> = Result<T, ParseError>;

pub(crate) fn say<T>(text: impl Into<String>) -> Parsed<T> {
    Err(ParseError::Say(text.into()))
}

pub(crate) struct Parser<'a> {
    pub world: &'a World,
    pub state: &'a State,
    /// For each room, whether the player has been there.
    pub visited: &'a [bool],
    /// What pronouns mean: the things last named, the latest last.
    pub pronouns: &'a [Referent],
    /// Whether those were named as one group, such as "all", so that none of them is the latest.
    pub follows_group: bool,
    /// Whether this command names such a group.
    pub names_group: bool,
    pub tokens: Vec<Token>,
    /// The things that the command names.
    pub named: Vec<Referent>,
    /// Found only when needed, as most commands are moves.
    scope: OnceCell<Scope<'a>>,
}

impl Verb {
    fn takes_particle(self) -> bool {
        self.takes_lists() || matches!(self, Self::Light | Self::Extinguish | Self::Idle(_) | Self::Own(_))
    }

    pub(crate) fn takes_lists(self) -> bool {
        use Verb::*;
        matches!(self, Take | Drop | Destroy | Eat | Drink | Heal | Give | Put | Wear | Remove)
    }
}

impl<'a> Parser<'a> {
    pub fn new(world: &'a World, state: &'a State, visited: &'a [bool], pronouns: &'a [Referent]) -> Self {
        Self {
            world,
            state,
            visited,
            pronouns,
            follows_group: false,
            names_group: false,
            tokens: Vec::new(),
            named: Vec::new(),
            scope: OnceCell::new(),
        }
    }

    pub fn scope(&self) -> &Scope<'a> {
        self.scope.get_or_init(|| Scope::here(self.world, self.state))
    }

    /// Takes the first command off a line, and returns how many of the line's tokens that used.
    pub fn read_command(&mut self, line: &[Token]) -> usize {
        let verb = verb_at(self.world, line);
        let mut next = verb.map_or(0, |(_, length)| length);
        self.tokens = line[..next].to_vec();
        while let Some(token) = line.get(next) {
            if let Some((name, length)) = self.name_with_grammar(&line[next..]) {
                self.tokens.push(Token { is_name: true, end: token.end, ..Token::word(&name) });
                next += length;
                continue;
            }
            next += 1;
            if token.is(&["."]) && self.continues_name(line.get(next)) {
                continue;
            }
            let is_address = || token.is(&[","]) && verb.is_none() && self.listener(0..self.tokens.len()).is_some();
            if token.is(ENDINGS)
                || (token.is(JOINERS)
                    && self.starts_command(&line[next..], verb.map(|(verb, _)| verb))
                    && !is_address())
            {
                break;
            }
            self.tokens.push(token.clone());
        }
        next
    }

    /// Whether the last word is a title, which makes one name with the word after a full stop: "Mrs. Quill".
    fn continues_name(&self, next: Option<&Token>) -> bool {
        let Some((title, next)) = self.tokens.last().filter(|last| last.is(TITLES)).zip(next) else { return false };
        let phrase = joined([title, next]);
        self.labels().any(|label| label.names().any(|name| looseness(&phrase, &[normal(name)]).is_some()))
    }

    fn labels(&self) -> impl Iterator<Item = &Label> {
        let world = self.world;
        let (items, people) =
            (world.items.iter().map(|item| &*item.label), world.characters.iter().map(|who| &who.label));
        items.chain(people).chain(world.places.iter().map(|place| &place.label))
    }

    /// The longest name at the start of the tokens that would otherwise be taken apart: "salt and pepper".
    fn name_with_grammar(&self, tokens: &[Token]) -> Option<(String, usize)> {
        let grammar = [ENDINGS, JOINERS, EVERYTHING, BOTH, EXCEPTIONS, PRONOUNS, PREPOSITIONS, ARTICLES];
        let has_grammar =
            |name: &&String| name.split(' ').any(|word| grammar.iter().any(|words| words.contains(&word)));
        let starts = |name: &String| {
            let length = name.split(' ').count();
            let typed = tokens.get(..length)?;
            (length > 1 && name.split(' ').zip(typed).all(|(word, token)| token.is(&[word])))
                .then(|| (name.clone(), length))
        };
        let names = self.scope().things.iter().flat_map(|(_, names)| names);
        names.filter(has_grammar).filter_map(starts).max_by_key(|(_, length)| *length)
    }

    /// Whether what follows a comma or "and" is another command, rather than another thing for this verb.
    fn starts_command(&self, rest: &[Token], verb: Option<Verb>) -> bool {
        let Some(first) = rest.first() else { return true };
        let names_item = |(thing, names): &(Referent, Vec<String>)| {
            thing.item().is_some() && looseness(&first.word, names).is_some_and(|tier| tier < 2)
        };
        first.is(&["then"])
            || (verb_at(self.world, rest).is_some()
                && !(verb.is_some_and(Verb::takes_lists) && self.scope().things.iter().any(names_item)))
    }

    pub fn parse(&mut self) -> Parsed<Command> {
        let typed = self.tokens.iter().filter(|token| token.end > 0);
        if typed.map(|token| token.word.chars().count().max(1)).sum::<usize>() > MAX_COMMAND {
            return say(format!("That is longer than the {MAX_COMMAND} letters that I can follow in one command."));
        }
        match self.parse_verb() {
            idle @ (Err(_) | Ok(Command::Show(View::Reply(_)))) => {
                self.typed_password().map_or(idle, |action| Ok(Command::Act(vec![action])))
            }
            command => command,
        }
    }

    fn parse_verb(&mut self) -> Parsed<Command> {
        let Some((verb, length)) = verb_at(self.world, &self.tokens) else {
            let (name, rest) = self.split(0..self.tokens.len(), &[","]);
            if let Some(who) = self.listener(name).filter(|_| !rest.is_empty()) {
                return self.address(who, rest);
            }
            let word = &self.tokens[0].word;
            let is_thing =
                self.scope().things.iter().any(|(_, names)| looseness(word, names).is_some_and(|tier| tier < 2));
            let phrases = self.world.vocabulary.phrases().filter(|phrase| phrase.len() > 2);
            let advice = match words::closest(word, phrases) {
                _ if is_thing => format!("Start with a verb, as in \"examine {word}\"."),
                Some(near) => format!("Did you mean \"{near}\"?"),
                None => "COMMANDS lists those that I know.".into(),
            };
            return Err(ParseError::Unknown(format!("I don't know the verb \"{word}\". {advice}"), 0));
        };
        match self.parted_verb().filter(|_| length == 1) {
            Some(verb) => self.interpret(verb, 1..self.tokens.len() - 1),
            None => self.interpret(verb, length..self.tokens.len()),
        }
    }

    /// The verb of "pick it up" and "put the lamp down", unless the last word belongs to an item's name.
    fn parted_verb(&self) -> Option<Verb> {
        let [first, _, .., last] = &self.tokens[..] else { return None };
        let particle = last.is(&["up", "down", "away", "on", "off", "out"]).then(|| [first.clone(), last.clone()])?;
        let (verb, _) = verb_at(self.world, &particle).filter(|&(_, length)| length == 2)?;
        let phrase = joined(self.tokens[1..].iter().filter(|token| !token.is(ARTICLES)));
        let is_name =
            |(thing, names): &(Referent, Vec<String>)| thing.item().is_some() && looseness(&phrase, names).is_some();
        (verb.takes_particle() && !self.scope().things.iter().any(is_name)).then_some(verb)
    }

    /// The words before and after the first of some words; the second part is empty if none is there.
    pub fn split(&self, words: Words, at: &[&str]) -> (Words, Words) {
        match words.clone().find(|&index| self.tokens[index].is(at)) {
            Some(index) => (words.start..index, index + 1..words.end),
            None => (words.clone(), words.end..words.end),
        }
    }

    pub fn skip(&self, words: Words, these: &[&str]) -> Words {
        words.clone().find(|&index| !self.tokens[index].is(these)).unwrap_or(words.end)..words.end
    }

    /// "Take what?"
    pub fn ask<T>(&self, question: &str, joiner: &'static str) -> Parsed<T> {
        Err(ParseError::Missing(capitalised(format!("{} {question}?", joined(&self.tokens)).trim()), joiner))
    }

    /// The one thing that some words mean.
    pub fn thing(&mut self, words: Words, suits: &dyn Fn(Referent) -> Fit) -> Parsed<Referent> {
        let thing = self.thing_in(self.scope(), words, suits)?;
        self.named.push(thing);
        Ok(thing)
    }

    pub fn thing_in(&self, scope: &Scope<'_>, words: Words, suits: &dyn Fn(Referent) -> Fit) -> Parsed<Referent> {
        let tokens = &self.tokens[self.skip(words.clone(), ARTICLES)];
        let in_reach = |thing: &Referent| scope.things.iter().any(|(other, _)| other == thing);
        let is_of_group = |(thing, _): &(Referent, Vec<String>)| {
            thing.item().is_some() && self.pronouns.contains(thing) && suits(*thing) != Fit::Bad
        };
        let mut things = match tokens {
            [] => return self.ask("what", ""),
            [Token { meaning: Some(thing), .. }] if in_reach(thing) => vec![*thing],
            [it] if it.is(&["it"]) && self.follows_group && scope.things.iter().any(is_of_group) => {
                let mut group: Vec<Referent> =
                    scope.things.iter().filter(|named| is_of_group(named)).map(|(thing, _)| *thing).collect();
                group.dedup_by(|one, other| scope.are_alike(*one, *other));
                group
            }
            [pronoun] if pronoun.is(PRONOUNS) => {
                let is_meant =
                    |thing: &&Referent| pronoun.is(&["it", "them"]) || matches!(thing, Referent::Character(_));
                let candidates = self.pronouns.iter().rev().filter(is_meant);
                return match candidates.clone().find(|thing| suits(**thing) != Fit::Bad).or(candidates.clone().next()) {
                    Some(thing) if in_reach(thing) => Ok(*thing),
                    Some(&thing) => say(format!("You can't see {} now.", the(self.world, thing))),
                    None => say(format!("I don't know what \"{}\" means here.", pronoun.word)),
                };
            }
            _ => scope.meanings(tokens, suits),
        };
        if things.is_empty() {
            // Words that mean nothing in this game are ignored, as long as a whole name is left.
            let (known, unknown): (Vec<usize>, Vec<usize>) =
                words.clone().partition(|&index| self.is_known(&self.tokens[index]));
            let rest: Vec<Token> = known
                .iter()
                .map(|&index| self.tokens[index].clone())
                .filter(|token| !token.is(ARTICLES) && !token.is(PREPOSITIONS))
                .collect();
            things = scope.meanings(&rest, suits);
            things.retain(|thing| thing.names(self.world).contains(&joined(&rest)));
            if things.is_empty() {
                return Err(self.absence(words, unknown.first().copied(), scope));
            }
        }
        match things[..] {
            [thing] => Ok(thing),
            _ => Err(ParseError::Which(words, things)),
        }
    }

    /// Whether a word is part of any name in the game.
    fn is_known(&self, token: &Token) -> bool {
        let mut names = self.labels().flat_map(Label::names);
        token.is(ARTICLES)
            || token.is(PREPOSITIONS)
            || token.is(PlaceKind::NAMES)
            || token.word.parse::<Direction>().is_ok()
            || nouns::ordinal(&token.word).is_some()
            || names.any(|name| looseness(&token.word, &[normal(name)]).is_some())
    }

    /// Why some words mean nothing here. `unknown` is the first of them that means nothing anywhere.
    fn absence(&self, words: Words, unknown: Option<usize>, scope: &Scope<'_>) -> ParseError {
        let (world, state) = (self.world, self.state);
        let phrase = joined(self.tokens[words].iter().filter(|token| !token.is(ARTICLES)));
        if state.is_dark(world) {
            return ParseError::Say("It is too dark to find that.".into());
        } else if ["me", "myself", "self"].contains(&&*phrase) {
            return ParseError::Say("That would do you no good.".into());
        }
        let is_near = |&who: &CharacterId| {
            looseness(&phrase, &Referent::Character(who).names(world)).is_some()
                && rooms_in_call_range(world, state, who).contains(&state.room)
        };
        if let Some(who) = world.character_ids().find(is_near) {
            let name = the(world, Referent::Character(who));
            return ParseError::Say(capitalised(&format!("{name} is not here, but is near enough to CALL.")));
        }
        let (room, is_item) =
            (world.room_label(state.room), |item: &Item| looseness(&phrase, &[normal(&item.label.name)]).is_some());
        let prose = normal(&format!("{} {}", room.name, state.text(world, room, "short").unwrap_or_default()));
        let is_in_prose = phrase.len() > 2 && format!(" {prose} ").contains(&format!(" {phrase} "));
        if (is_in_prose || SURROUNDINGS.contains(&&*phrase)) && !world.items.iter().any(is_item) {
            return ParseError::Say(format!("You needn't bother with the {phrase}."));
        }
        let Some(index) = unknown else { return ParseError::Say(format!("You can't see any {phrase} here.")) };
        let word = &self.tokens[index].word;
        let known =
            scope.things.iter().flat_map(|(_, names)| names).flat_map(|name| parts(name)).filter(|part| part.len() > 2);
        let advice = words::closest(word, known).map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default();
        ParseError::Unknown(format!("I don't know the word \"{word}\".{advice}"), index)
    }

    /// The things of a list: "A, B and C", "all", "all keys", "both keys", "keys", "all except A and B", or "them".
    ///
    /// "All" means the things that suit the verb best.
    pub fn things(&mut self, words: Words, suits: &dyn Fn(Referent) -> Fit) -> Parsed<Vec<Referent>> {
        let (wanted, excepted) = self.split(words, EXCEPTIONS);
        let mut things = Vec::new();
        let parts = self.list_parts(wanted);
        let listed = parts.len();
        for part in parts {
            let scope = self.scope();
            let suitable = scope.all().filter(|&thing| suits(thing) == Fit::Best);
            match &self.tokens[part.clone()] {
                [all] if all.is(EVERYTHING) => things.extend(suitable),
                [them] if them.is(&["them", "both"]) => {
                    things.extend(suitable.filter(|thing| self.pronouns.contains(thing)))
                }
                [all, ..] if all.is(EVERYTHING) || all.is(BOTH) => {
                    things.extend(self.every(part.start + 1..part.end, suits)?)
                }
                [.., last] if scope.is_plural(last) => things.extend(self.every(part, suits)?),
                _ => things.push(self.thing_in(scope, part, suits)?),
            }
        }
        if !excepted.is_empty() {
            for part in self.list_parts(excepted) {
                let unwanted = FxHashSet::from_iter(self.every(part, suits)?);
                things.retain(|thing| !unwanted.contains(thing));
            }
        }
        self.names_group = things.len() > listed;
        self.named.extend(&things);
        Ok(things)
    }

    fn list_parts(&self, mut words: Words) -> Vec<Words> {
        let mut parts = Vec::new();
        while parts.is_empty() || !words.is_empty() {
            let (part, rest) = self.split(words, JOINERS);
            parts.push(part);
            words = self.skip(rest, JOINERS);
        }
        parts
    }

    /// Every thing that some words fit, or every item of the type that they name.
    fn every(&self, words: Words, suits: &dyn Fn(Referent) -> Fit) -> Parsed<Vec<Referent>> {
        let words = self.skip(words, &[ARTICLES, &["of"]].concat());
        let (scope, phrase) = (self.scope(), joined(&self.tokens[words.clone()]));
        let mut things = scope.all_fitting(&phrase, suits);
        if let Some(kind) = kind_named(&phrase) {
            let is_of_kind = |thing: &Referent| thing.item().is_some_and(|item| self.world[item].kind.name() == kind);
            let more = scope.all().filter(|thing| is_of_kind(thing) && suits(*thing) == Fit::Best);
            let named = FxHashSet::from_iter(things.clone());
            things.extend(more.filter(|thing| !named.contains(thing)));
        }
        if things.is_empty() { Ok(vec![self.thing_in(scope, words, suits)?]) } else { Ok(things) }
    }
}

/// The type of item that a word names, in the singular or the plural.
pub(crate) fn kind_named(word: &str) -> Option<&'static str> {
    ItemKind::NAMES.iter().copied().find(|kind| *kind == word || Some(*kind) == word.strip_suffix('s'))
}
