//! The game's actors, and what their objects are usually like, from `data/actor_catalogue.csv`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{ObjectWord, Tag, data_rows::data_rows};

/// The game compares only this many bytes of an actor's name.
const COMPARED_BYTES: usize = 7;

#[derive(Deserialize)]
pub struct GameActor {
    pub name: String,
    pub section: Option<Tag>,
    words: String,
    size: String,
    models: String,
}

/// In bytewise order of names.
pub fn game_actors() -> &'static [GameActor] {
    static ACTORS: LazyLock<Vec<GameActor>> =
        LazyLock::new(|| data_rows(include_str!("../../data/actor_catalogue.csv")));
    &ACTORS
}

/// The actor that the game creates for an object of this name.
pub fn game_actor(name: &[u8]) -> Option<&'static GameActor> {
    let compared = &name[..name.len().min(COMPARED_BYTES)];
    let index = game_actors().binary_search_by_key(&compared, |actor| actor.name.as_bytes()).ok()?;
    Some(&game_actors()[index])
}

impl GameActor {
    /// The archives that hold the actor's models.
    pub fn models(&self) -> impl Iterator<Item = &str> {
        self.models.split_whitespace()
    }

    /// Gives an object of this section the usual parameters and size. Returns whether those are known.
    pub fn apply_usual_values(&self, tag: Tag, object: &mut [u8]) -> bool {
        for (word, digits) in ObjectWord::PARAMETERS.into_iter().zip(self.words.split_whitespace()) {
            word.set_bits(object, word.mask(), u32::from_str_radix(digits, 16).expect("it is tested"));
        }
        let sizes = tag.fields().iter().filter(|field| field.name().starts_with("size"));
        sizes.zip(self.size.split_whitespace()).for_each(|(axis, size)| axis.set(object, size).expect("it is tested"));
        !self.words.is_empty()
    }
}
