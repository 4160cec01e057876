//! The verbs, and the synonyms that a game's word list adds.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Direction, phrases::normal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verb {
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
    /// A verb that only prints this reply.
    #[serde(skip)]
    Reply(#[serde(skip)] &'static str),
    #[serde(untagged)]
    Move(Direction),
    #[serde(untagged)]
    Session(Control),
}

/// A verb that controls the session, such as `save`, and takes no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Control {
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

/// A row of `data/verbs.csv`.
#[derive(Deserialize)]
pub(crate) struct VerbDefinition {
    /// `None` for a verb that only prints `reply`.
    verb: Option<Verb>,
    /// What word lists call the verb.
    pub name: String,
    phrases: String,
    pub help: String,
    reply: String,
}

impl VerbDefinition {
    pub fn verb(&'static self) -> Verb {
        self.verb.unwrap_or(Verb::Reply(&self.reply))
    }

    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        self.phrases.split('|')
    }
}

pub(crate) static VERBS: LazyLock<Vec<VerbDefinition>> = LazyLock::new(|| {
    let rows = csv::Reader::from_reader(&include_bytes!("../../data/verbs.csv")[..]).into_deserialize();
    rows.collect::<Result<_, _>>().expect("a test reads the table of verbs")
});

static BUILT_IN: LazyLock<FxHashMap<String, &VerbDefinition>> = LazyLock::new(|| {
    let phrases_of =
        |row: &'static VerbDefinition| row.phrases().chain([&*row.name]).map(move |phrase| (normal(phrase), row));
    VERBS.iter().flat_map(phrases_of).collect()
});

/// The verb that a phrase means in every game. The phrase must be normalised.
pub(crate) fn built_in_verb(phrase: &str) -> Option<&'static VerbDefinition> {
    BUILT_IN.get(phrase).copied()
}

/// The phrases that a game adds. The built-in ones always keep their meaning, so walkthroughs work in every game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub added: indexmap::IndexMap<String, Verb>,
}

impl Vocabulary {
    /// The verb that a normalised phrase means.
    pub fn verb(&self, phrase: &str) -> Option<Verb> {
        built_in_verb(phrase).map(VerbDefinition::verb).or_else(|| self.added.get(phrase).copied())
    }

    /// An added phrase, with the name of its verb.
    pub fn synonym(&self, index: usize) -> (&str, &'static str) {
        let (phrase, &verb) = self.added.get_index(index).expect("the index is that of a record");
        (phrase, VERBS.iter().find(|row| row.verb() == verb).map_or("none", |row| &row.name))
    }

    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        VERBS.iter().flat_map(VerbDefinition::phrases).chain(self.added.keys().map(String::as_str))
    }
}
