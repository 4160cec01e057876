//! The verbs, and the synonyms that a game's word list adds.

use std::sync::LazyLock;

use roomwright_core::{Finding, Source, Span, Splice, words};
use rustc_hash::FxHashMap;

use super::tokens::{Token, joined, normal};
use crate::{check::codes, model::Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Move(Direction),
    Go,
    Enter,
    Leave,
    Back,
    Look,
    Read,
    Take,
    Drop,
    Destroy,
    Give,
    Open,
    Close,
    Lock,
    Unlock,
    Eat,
    Drink,
    Heal,
    Hit,
    Use,
    Talk,
    Call,
    Wait,
    Fall,
    Die,
    Inventory,
    Show,
    Exits,
    /// It only has this reply.
    Flavour(&'static str),
    Session(Control),
}

/// A verb that is about the game rather than in it, and takes no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Stats,
    Score,
    Map,
    Hint,
    Help,
    Commands,
    Story,
    Verbose,
    Brief,
    Again,
    Oops,
    Undo,
    Save,
    Restore,
    Transcript,
    Replay,
    Restart,
    Quit,
}

/// A verb, its name in word lists, the phrases for it, and its help.
type Row = (Verb, &'static str, &'static [&'static str], &'static str);

#[rustfmt::skip]
pub(super) const VERBS: &[Row] = {
    use {Control as C, Direction as D, Verb::*};
    &[
        (Move(D::North), "north", &["north", "n"], "go north"),
        (Move(D::East), "east", &["east", "e"], "go east"),
        (Move(D::South), "south", &["south", "s"], "go south"),
        (Move(D::West), "west", &["west", "w"], "go west"),
        (Move(D::Up), "up", &["up", "u", "climb", "climb up"], "go up"),
        (Move(D::Down), "down", &["down", "d", "climb down"], "go down"),
        (Go, "move", &["go", "go to", "move", "travel", "walk", "run"], "go a way, or to a room that you have seen"),
        (Enter, "enter", &["enter", "go in", "go into", "go through", "in", "board", "get in", "get into"], "pass a door or passage, or enter a room next door"),
        (Leave, "exit", &["exit", "leave", "out", "go out", "get out", "go away"], "take the way out"),
        (Back, "back", &["back", "go back"], "return to the last room"),
        (Look, "look", &["look", "l", "x", "examine", "see", "inspect", "search", "look at", "look in", "look under"], "look at the room, a thing or a side"),
        (Read, "read", &["read"], "read something"),
        (Take, "pickUp", &["take", "get", "pick up", "grab", "steal", "pick"], "take things; also `all`, `all except X`, `X from NAME`"),
        (Drop, "drop", &["drop", "dump", "discard", "throw away", "put down"], "put things down"),
        (Destroy, "destroy", &["destroy", "smash", "break"], "destroy an item for good"),
        (Give, "give", &["give", "give away", "offer", "hand", "feed"], "give X to NAME"),
        (Open, "open", &["open"], "open a door"),
        (Close, "close", &["close", "shut"], "close a door"),
        (Lock, "lock", &["lock"], "lock a door with its key"),
        (Unlock, "unlock", &["unlock"], "unlock a door; walking into it with the key does too"),
        (Eat, "eat", &["eat"], "eat food"),
        (Drink, "drink", &["drink"], "drink something"),
        (Heal, "heal", &["heal", "heal with"], "heal yourself with a health item"),
        (Hit, "hit", &["hit", "attack", "fight", "kill", "strike"], "hit NAME with a weapon"),
        (Use, "use", &["use", "put", "pull", "push", "press", "turn", "light", "ring", "play", "pour", "tie", "wind", "blow", "insert", "fill", "throw", "wave", "wear"], "use X, or use X on Y"),
        (Talk, "talk", &["talk", "talk to", "talk with", "speak to", "ask", "tell", "greet"], "talk to NAME, or ask NAME about a topic"),
        (Call, "call", &["call"], "call over somebody who wanders nearby"),
        (Wait, "wait", &["wait", "z"], "let time pass"),
        (Inventory, "inventory", &["inventory", "i", "inv", "stuff", "things"], "list what you carry"),
        (Show, "getAllOf", &["show", "show all", "see all", "get all", "pick all"], "list the keys, food, weapons or health items that you carry"),
        (Exits, "displayExits", &["exits"], "list the ways out"),
        (Session(C::Stats), "displayStatistics", &["stats", "stat", "statistics", "status"], "show your meters"),
        (Session(C::Score), "score", &["score"], "show the score"),
        (Session(C::Map), "map", &["map", "m"], "draw the rooms that you have seen"),
        (Session(C::Hint), "hint", &["hint", "hints"], "get the next step"),
        (Session(C::Undo), "undo", &["undo"], "take back a turn, or `undo 3`"),
        (Session(C::Again), "again", &["again", "g"], "repeat the last command"),
        (Session(C::Oops), "oops", &["oops"], "replace the word that was not understood"),
        (Session(C::Save), "save", &["save"], "save the game, to a file if you name one"),
        (Session(C::Restore), "restore", &["restore", "load"], "go on from a saved game"),
        (Session(C::Transcript), "transcript", &["transcript", "script"], "record play in a file, until `transcript off`"),
        (Session(C::Replay), "replay", &["replay"], "run the commands of a file or transcript"),
        (Session(C::Verbose), "verbose", &["verbose"], "describe rooms on every visit"),
        (Session(C::Brief), "brief", &["brief"], "describe rooms on the first visit only"),
        (Session(C::Story), "storyline", &["story", "timeline"], "tell the story so far"),
        (Session(C::Help), "help", &["help", "h", "assistance"], "explain how to play"),
        (Session(C::Commands), "commands", &["commands", "c", "command", "words", "verbs"], "list these"),
        (Session(C::Restart), "restart", &["restart", "r", "redo"], "start the phase again, or `restart game`"),
        (Session(C::Quit), "quit", &["quit", "q", "stop", "give up"], "stop playing"),
        (Die, "die", &["die", "suicide"], "end it all"),
        (Fall, "fall", &["fall", "trip"], "fall over, which hurts"),
        (Flavour("You scream. The echo does it better."), "scream", &["scream", "yell", "shout"], ""),
        (Flavour("Hello yourself."), "hi", &["hi", "hello", "hey", "sup"], ""),
        (Flavour("You sniff. It smells much as it looks."), "smell", &["smell", "scent", "sniff"], ""),
        (Flavour("That felt good, and changed nothing."), "swear", &["swear", "crap", "dammit"], ""),
        (Flavour("You jump, and come down where you started."), "jump", &["jump"], ""),
        (Flavour("In, and out. You have a gift for it."), "breathe", &["breathe"], ""),
        (Flavour("You pray. You are placed in a queue."), "pray", &["pray"], ""),
        (Flavour("You knock. Nobody hurries."), "knock", &["knock"], ""),
        (Flavour("You listen, and hear yourself listening."), "listen", &["listen"], ""),
    ]
};

/// The most words in a verb's phrase.
const LONGEST_PHRASE: usize = 6;

static BUILT_IN: LazyLock<FxHashMap<String, Verb>> = LazyLock::new(|| {
    let phrases_of = |&(verb, name, phrases, _): &Row| {
        phrases.iter().copied().chain([name]).map(move |phrase| (normal(phrase), verb))
    };
    VERBS.iter().flat_map(phrases_of).collect()
});

/// The phrases that a game adds. The built-in ones always keep their meaning, so walkthroughs work in every game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    added: indexmap::IndexMap<String, Verb>,
}

/// A line of the word list: its verb, and the fields after the colon.
struct Line<'a> {
    verb: (&'a str, Span),
    fields: Vec<(&'a str, Span)>,
}

impl<'a> Line<'a> {
    fn read(source: &'a Source, span: Span) -> Option<Self> {
        let text =
            Some(&source.text()[span.clone()]).filter(|text| !text.trim().is_empty() && !text.starts_with('#'))?;
        let (verb, rest) = text.split_once(':').unwrap_or((text, ""));
        let mut start = span.start + verb.len() + 1;
        let field = |field: &'a str| {
            let span = start..start + field.len();
            start = span.end + 1;
            (field, span)
        };
        let fields = rest.split(',').map(field).filter(|(field, _)| !field.trim().is_empty()).collect();
        Some(Self { verb: (verb.trim(), span.start..span.start + verb.len()), fields })
    }

    fn ends_in_sentence(&self) -> bool {
        self.fields
            .last()
            .is_some_and(|(last, _)| last.trim().starts_with(char::is_uppercase) && last.trim().contains(' '))
    }
}

impl Vocabulary {
    pub fn read(source: &Source, findings: &mut Vec<Finding>) -> Self {
        let lines: Vec<Line> = source.lines().filter_map(|span| Line::read(source, span)).collect();
        // Older lists have no help field, and nothing but the look of the lines says which kind this is.
        let has_help = lines.iter().filter(|line| line.ends_in_sentence()).count() * 2 >= lines.len();
        let (mut this, mut owners) = (Self::default(), FxHashMap::<String, &str>::default());
        for Line { verb: (name, name_span), mut fields } in lines {
            let report =
                |span: &Span, message: String| codes::WORD_LIST.at(source, span.clone(), message).subject(name);
            let verb = BUILT_IN.get(&normal(name)).copied().unwrap_or_else(|| {
                let remedy = words::suggest(name, VERBS.iter().map(|row| row.1));
                findings.push(report(&name_span, format!("`{name}` is no verb that has a meaning")).remedy(remedy));
                Verb::Flavour("Nothing comes of it.")
            });
            if let Some((help, span)) = has_help.then(|| fields.pop()).flatten() {
                let is_joint = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
                if let Some(joint) = help.as_bytes().windows(2).position(is_joint).map(|index| index + 1) {
                    let at = span.start + joint;
                    let finding = report(&span, format!("a comma seems lost after `{}`", &help[..joint]));
                    findings.push(finding.fix("add the comma", source, [Splice::new(at..at, ",")]));
                }
            }
            for (phrase, span) in [(name, name_span)].into_iter().chain(fields) {
                if phrase != phrase.trim() {
                    let finding = report(&span, format!("`{}` has a stray space beside it", phrase.trim()));
                    findings.push(finding.fix("remove the space", source, [Splice::new(span.clone(), phrase.trim())]));
                }
                let phrase = normal(phrase);
                let owner = *owners.entry(phrase.clone()).or_insert(name);
                let built_in = VERBS.iter().find(|row| Some(&row.0) == BUILT_IN.get(&phrase));
                if owner != name {
                    findings.push(
                        report(&span, format!("`{phrase}` is already a synonym of `{owner}`")).remedy("remove one"),
                    );
                } else if let Some((_, meaning, ..)) = built_in.filter(|row| row.0 != verb) {
                    let finding = report(&span, format!("`{phrase}` keeps its built-in meaning, `{meaning}`"));
                    findings.push(finding.severity(roomwright_core::Severity::Note));
                } else if built_in.is_none() {
                    this.added.insert(phrase, verb);
                }
            }
        }
        this
    }

    /// The verb of the longest phrase at the start, and how many tokens it takes.
    pub(super) fn verb_at(&self, tokens: &[Token]) -> Option<(Verb, usize)> {
        let longest = tokens.iter().take(LONGEST_PHRASE).take_while(|token| !token.is_name).count();
        (1..=longest).rev().find_map(|length| {
            let phrase = joined(&tokens[..length]);
            BUILT_IN.get(&phrase).or(self.added.get(&phrase)).map(|&verb| (verb, length))
        })
    }

    pub(super) fn added(&self) -> impl Iterator<Item = (&str, Verb)> {
        self.added.iter().map(|(phrase, &verb)| (phrase.as_str(), verb))
    }

    /// Each added phrase, with the name of its verb.
    pub fn synonyms(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.added().map(|(phrase, verb)| (phrase, VERBS.iter().find(|row| row.0 == verb).map_or("none", |row| row.1)))
    }

    pub(super) fn phrases(&self) -> impl Iterator<Item = &str> {
        VERBS.iter().flat_map(|row| row.2.iter().copied()).chain(self.added.keys().map(String::as_str))
    }
}
