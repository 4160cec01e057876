//! What the bits of each actor's parameters mean.

use rustc_hash::FxHashMap;

use super::{EntryField, ObjectWord, Tag};

/// The known fields of one actor, or of a family of actors whose names share a prefix.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub(crate) fields: Vec<EntryField>,
    /// The section in which the game usually places this actor.
    pub(crate) section: Option<Tag>,
    /// Whether some objects of this actor store other data in the bits of the story flag fields.
    pub(crate) doubtful: bool,
}

impl Actor {
    /// The named fields.
    pub fn fields(&self) -> &[EntryField] {
        &self.fields
    }

    /// The bits of a word that have names.
    pub(crate) fn named_bits(&self, word: ObjectWord) -> u32 {
        self.fields.iter().fold(0, |bits, field| bits | field.mask_in(word))
    }
}

/// A table of actors: the built-in table, plus any tables that the user adds.
///
/// ```
/// use roomwright_core::Source;
/// use roomwright_skyward::Actors;
///
/// let mut actors = Actors::clone(&Actors::built_in());
/// actors.add(&Source::new("mine.yaml", "Lantern: {litscenefid: 0x0000FF00}")).unwrap();
/// assert_eq!(actors.get(b"Lantern").fields()[0].name(), "litscenefid");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Actors {
    pub(crate) by_name: FxHashMap<Vec<u8>, Actor>,
    pub(crate) families: Vec<Vec<u8>>,
}

impl Actors {
    /// Looks up an actor by name, then by family. An unknown actor has no fields.
    pub fn get(&self, name: &[u8]) -> &Actor {
        static UNKNOWN: Actor = Actor { fields: Vec::new(), section: None, doubtful: false };
        let family = || self.by_name.get(self.families.iter().rfind(|family| name.starts_with(family))?);
        self.by_name.get(name).or_else(family).unwrap_or(&UNKNOWN)
    }

    /// The fields of every section, then those of every actor, with repeated names.
    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &EntryField> {
        Tag::KNOWN.iter().flat_map(|tag| tag.fields()).chain(self.by_name.values().flat_map(Actor::fields))
    }

    /// Each actor and family in the table, in arbitrary order.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &Actor)> + Clone {
        self.by_name.iter().map(|(name, actor)| (name.as_slice(), actor))
    }
}
