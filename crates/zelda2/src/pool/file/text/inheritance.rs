//! Which blocks of a text inherit from which others, by `like` and `defaults`.

use std::collections::{BTreeSet, HashMap};

use super::{TextForm, lines::BlockKind};

/// What one block inherits from, and what inherits from it. A block is known by its index.
#[derive(Clone, Debug, Default)]
pub struct Inheritance {
    /// The defaults that apply to it.
    defaults: Option<usize>,
    /// The room that it is like.
    pub model: Option<usize>,
    /// The rooms that are like it.
    pub copies: Vec<usize>,
}

impl TextForm {
    pub(super) fn find_inheritance(&self) -> Vec<Inheritance> {
        let mut inheritance = vec![Inheritance::default(); self.blocks.len()];
        let (mut defaults, mut by_name) = (None, HashMap::<String, usize>::new());
        for (at, block) in self.blocks.iter().enumerate() {
            match block.kind {
                BlockKind::File => {}
                BlockKind::Defaults => defaults = Some(at),
                BlockKind::Room => {
                    let like = block.lines.iter().map(|line| self.statement(line)).find(|line| line.is("like"));
                    let model = like.and_then(|line| by_name.get(&*line.value().ok()?).copied());
                    (inheritance[at].defaults, inheritance[at].model) = (defaults, model);
                    model.into_iter().for_each(|model| inheritance[model].copies.push(at));
                    by_name.extend(self.statement(&block.head).room_head().map(|(name, _)| (name, at)));
                }
            }
        }
        inheritance
    }

    /// These blocks, and the rooms that are like one of them, however indirectly.
    pub(super) fn with_copies(&self, blocks: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        closure(blocks, |at| self.inheritance[at].copies.iter().copied())
    }

    /// These blocks, and all that have to be read before them.
    pub(super) fn with_sources(&self, blocks: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        closure(blocks, |at| self.inheritance[at].model.into_iter().chain(self.inheritance[at].defaults))
    }
}

fn closure<I: Iterator<Item = usize>>(
    start: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> I,
) -> BTreeSet<usize> {
    let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(start));
    while let Some(at) = waiting.pop() {
        if found.insert(at) {
            waiting.extend(next(at));
        }
    }
    found
}
