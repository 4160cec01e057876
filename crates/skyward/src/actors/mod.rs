//! What the bits of each actor's parameters mean.

mod load;

use std::sync::{Arc, LazyLock};

use roomwright_core::Source;
use rustc_hash::FxHashMap;

use crate::{
    bzs::Tag,
    field::{Field, Word},
};

/// What is known of one actor, or of a family whose names start alike.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub(crate) fields: Vec<Field>,
    /// The section that the game usually has it in.
    pub(crate) section: Option<Tag>,
    /// Whether some of its objects keep other things in the bits of its story flags.
    pub(crate) doubtful: bool,
}

impl Actor {
    /// Its named fields.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The bits of a word that have names.
    pub(crate) fn named_bits(&self, word: Word) -> u32 {
        self.fields.iter().fold(0, |bits, field| bits | field.mask_in(word))
    }
}

/// A table of actors: the built-in one, with any of the user's on top.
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
    by_name: FxHashMap<Vec<u8>, Actor>,
    families: Vec<Vec<u8>>,
}

impl Actors {
    /// The table that comes with Roomwright.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Actors>> = LazyLock::new(|| {
            let mut actors = Actors::default();
            actors.add(&Source::new("actors.yaml", include_str!("../../data/actors.yaml"))).expect("it is tested");
            actors.into()
        });
        BUILT_IN.clone()
    }

    /// An actor's own entry, or else its family's, or else one without fields.
    pub fn get(&self, name: &[u8]) -> &Actor {
        static UNKNOWN: Actor = Actor { fields: Vec::new(), section: None, doubtful: false };
        let family = || self.by_name.get(self.families.iter().rfind(|family| name.starts_with(family))?);
        self.by_name.get(name).or_else(family).unwrap_or(&UNKNOWN)
    }

    /// Each actor and family that has an entry, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &Actor)> + Clone {
        self.by_name.iter().map(|(name, actor)| (name.as_slice(), actor))
    }
}
