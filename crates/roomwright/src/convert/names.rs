//! Makes names unique by numbering them.

use std::collections::HashMap;

/// The names in use, in lower case, each with the last number that was appended to it.
#[derive(Default)]
pub(super) struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    /// The name itself, or with a number if it is taken.
    pub fn unique(&mut self, name: &str) -> String {
        self.numbered(name, " ")
    }

    /// A unique name made of letters and digits only, for a file or a key in a saved game.
    pub fn slug(&mut self, name: &str) -> String {
        const MAX_CHARS: usize = 60;
        let slug: String =
            name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).take(MAX_CHARS).collect();
        self.numbered(if slug.is_empty() { "unnamed" } else { &slug }, "-")
    }

    /// A slug that is a valid file name on every system.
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
