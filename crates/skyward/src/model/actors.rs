//! What the bits of each actor's parameters mean.

use std::collections::BTreeSet;

use roomwright_core::words;
use rustc_hash::FxHashMap;

use super::{
    EntryField, FieldMeaning, FlagSpace, ObjectWord, Tag,
    catalogue::{game_actor, game_actors},
    literals::decode,
};

/// The known fields of one actor, or of a family of actors whose names share a prefix.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub(crate) fields: Vec<EntryField>,
    /// The section that the table states, in place of the section in which the game places this actor.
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

    /// The actors that can be added, in the order of their names, each with its usual section if that is known.
    /// The game's names that start with `$` stand for the actors of cutscenes, and are left out.
    pub fn catalogue(&self) -> Vec<(String, Option<Tag>)> {
        let names: BTreeSet<&[u8]> = self.names().filter(|name| !name.starts_with(b"$")).collect();
        names.into_iter().map(|name| (decode(name).into(), self.section_of(name))).collect()
    }

    /// The names of [`catalogue`](Self::catalogue), with repeats.
    pub(crate) fn names(&self) -> impl Iterator<Item = &[u8]> {
        let own = self.by_name.keys().filter(|name| !self.families.contains(name)).map(Vec::as_slice);
        game_actors().iter().map(|actor| actor.name.as_bytes()).chain(own)
    }

    /// Whether the game has this actor, or a table has an entry of exactly this name.
    pub(crate) fn exists(&self, name: &[u8]) -> bool {
        game_actor(name).is_some() || (self.by_name.contains_key(name) && !self.families.iter().any(|own| own == name))
    }

    /// The actor that a name is probably a typo of.
    pub(crate) fn closest(&self, name: &str) -> Option<&str> {
        words::closest(name, self.names().filter_map(|name| str::from_utf8(name).ok()))
    }

    /// The section in which an actor's objects usually are.
    pub fn section_of(&self, name: &[u8]) -> Option<Tag> {
        let family = self.families.iter().rfind(|family| name.starts_with(family));
        let of_family = family.and_then(|family| self.by_name.get(family)?.section);
        let stated = self.get(name).section;
        stated.filter(|&own| Some(own) != of_family).or_else(|| game_actor(name)?.section).or(stated)
    }

    /// A new object with the values that the game's objects of this actor usually have, and with no flag or link.
    pub(crate) fn new_object(&self, tag: Tag, name: &[u8]) -> Vec<u8> {
        let named = self.get(name).fields();
        let mut bytes = tag.new_entry(named);
        if game_actor(name).is_some_and(|actor| actor.apply_usual_values(tag, &mut bytes)) {
            let refers = |field: &&EntryField| {
                field.meaning != FieldMeaning::Plain && field.flag_space() != Some(FlagSpace::Item)
            };
            named.iter().filter(refers).for_each(|field| _ = field.set_truncated(&mut bytes, -1));
        }
        bytes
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
