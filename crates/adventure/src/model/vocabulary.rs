//! The verbs, and the synonyms that a game's word list adds.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Direction, VerbId, phrases::normal};

/// The most words in a verb's phrase.
pub(crate) const LONGEST_PHRASE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verb {
    Go,
    Climb,
    Search,
    Put,
    Wear,
    Remove,
    Light,
    Extinguish,
    Say,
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
    /// A verb that does nothing without a trigger, by its row in [`VERBS`].
    #[serde(skip)]
    Idle(usize),
    /// A verb that only this game's triggers have.
    #[serde(skip)]
    Own(VerbId),
    /// What a word list calls a verb that does not exist.
    #[serde(skip)]
    Unknown,
    /// In a trigger, every verb that [`Verb::is_covered_by_any`].
    #[serde(skip)]
    Any,
    #[serde(untagged)]
    Move(Direction),
    #[serde(untagged)]
    Session(Control),
}

impl Verb {
    /// Whether a trigger can name the verb. The others take no turn.
    pub fn can_fire_triggers(self) -> bool {
        !matches!(self, Self::Session(_) | Self::Back | Self::Call | Self::Inventory | Self::Exits | Self::Unknown)
    }

    pub fn is_covered_by_any(self) -> bool {
        self.can_fire_triggers() && !matches!(self, Self::Go | Self::Move(_))
    }

    /// Whether the verb changes something by itself, if its noun is of the right kind.
    pub fn has_own_effect(self) -> bool {
        use Verb::*;
        !matches!(self, Look | Read | Search | Show | Idle(_) | Own(_) | Any)
    }

    /// Whether the verb alone is an incomplete command.
    pub fn needs_noun(self) -> bool {
        use Verb::*;
        !matches!(self, Move(_) | Climb | Enter | Leave | Search | Say | Wait | Fall | Die | Idle(_) | Own(_) | Any)
    }

    /// The usual word before the second noun.
    pub fn preposition(self) -> &'static str {
        match self {
            Self::Put => "in",
            Self::Give | Self::Show => "to",
            Self::Use => "on",
            _ => "with",
        }
    }
}

/// A verb as a trigger names it.
#[derive(Clone, Debug)]
pub struct TriggerVerb {
    /// The normalised words.
    pub phrase: String,
    pub(crate) meaning: Verb,
}

/// A verb that controls the session, such as `save`, and takes no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Control {
    Stats,
    Score,
    Map,
    Hint,
    Help,
    Commands,
    Story,
    About,
    Unscript,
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
    /// `None` for a verb that only prints a reply.
    verb: Option<Verb>,
    /// What word lists call the verb.
    pub name: String,
    phrases: String,
    pub help: String,
    /// Whether the verb also fires the triggers with `use`.
    uses: Option<bool>,
    /// The reply to the verb alone; empty if it needs a noun.
    pub reply: String,
    /// The reply with a noun in place of `{}`; empty if the noun is ignored.
    pub reply_to: String,
    #[serde(skip)]
    row: usize,
}

impl VerbDefinition {
    pub fn verb(&self) -> Verb {
        self.verb.unwrap_or(Verb::Idle(self.row))
    }

    pub fn means_use(&self) -> bool {
        self.uses == Some(true)
    }

    /// Whether a word list may give the verb's phrases another meaning. No route needs them, unless a trigger does.
    pub fn can_be_redefined(&self) -> bool {
        self.verb.is_none()
    }

    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        self.phrases.split('|')
    }
}

pub(crate) static VERBS: LazyLock<Vec<VerbDefinition>> = LazyLock::new(|| {
    let rows = csv::Reader::from_reader(&include_bytes!("../../data/verbs.csv")[..]).into_deserialize();
    let numbered = rows.enumerate().map(|(row, verb)| verb.map(|verb| VerbDefinition { row, ..verb }));
    numbered.collect::<Result<_, _>>().expect("a test reads the table of verbs")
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

/// The phrases that a game adds. Built-in verbs that do something keep their meaning, so routes work in every game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    /// From the word list.
    pub added: indexmap::IndexMap<String, Verb>,
    /// From triggers.
    pub own: FxHashMap<String, Verb>,
}

impl Vocabulary {
    /// The verb that a normalised phrase means.
    pub fn verb(&self, phrase: &str) -> Option<Verb> {
        let of_game = self.own.get(phrase).or_else(|| self.added.get(phrase));
        of_game.copied().or_else(|| built_in_verb(phrase).map(VerbDefinition::verb))
    }

    /// An added phrase, with the name of its verb.
    pub fn synonym(&self, index: usize) -> (&str, &'static str) {
        let (phrase, &verb) = self.added.get_index(index).expect("the index is that of a record");
        (phrase, VERBS.iter().find(|row| row.verb() == verb).map_or("none", |row| &row.name))
    }

    /// The phrases that may be suggested. A trigger's own verbs may be secrets, and no typo should lead to harm.
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        let harmless = VERBS.iter().filter(|row| !matches!(row.verb, Some(Verb::Die | Verb::Fall)));
        harmless.flat_map(VerbDefinition::phrases).chain(self.added.keys().map(String::as_str))
    }
}
