//! Names that no two things share.

use std::collections::HashMap;

/// The names given out, in lower case, each with the last number that was put after it.
#[derive(Default)]
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    /// The name itself, or with a number if it is taken.
    pub fn fresh(&mut self, name: &str) -> String {
        self.numbered(name, " ")
    }

    /// The same in letters and digits alone, for a file or a key in a saved game.
    pub fn slug(&mut self, name: &str) -> String {
        const LONGEST: usize = 60;
        let slug: String =
            name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).take(LONGEST).collect();
        self.numbered(if slug.is_empty() { "unnamed" } else { &slug }, "-")
    }

    /// A slug that every system takes for a file's name.
    pub fn file_stem(&mut self, name: &str) -> String {
        let slug = self.slug(name);
        if roomwright_core::is_device_name(&slug) { self.slug(name) } else { slug }
    }

    fn numbered(&mut self, name: &str, separator: &str) -> String {
        let (key, mut candidate) = (name.to_lowercase(), name.to_owned());
        while self.0.contains_key(&candidate.to_lowercase()) {
            let number = self.0.entry(key.clone()).or_insert(1);
            *number += 1;
            candidate = format!("{name}{separator}{number}");
        }
        self.0.insert(candidate.to_lowercase(), 1);
        candidate
    }
}
