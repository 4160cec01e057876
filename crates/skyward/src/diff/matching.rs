//! Finds each entry's counterpart in another version of its file by what it is, since ids change between releases.

use rustc_hash::FxHashMap;

use crate::{Entry, StageFile, edit::set_serial, field::Word};

/// Objects that differ in both position and parameters are taken for the same only when this near.
const NEAR: f32 = 300.0;
/// Among more look-alikes than this, the first is paired with the first instead of each with its nearest.
const MOST_COMPARED: usize = 128;

/// What two entries of one section must share to be the same, from the surest to the least sure.
#[rustfmt::skip]
const PASSES: &[&[Likeness]] = {
    use Likeness::*;
    &[
        &[SameLayer, Index, Content],
        &[SameLayer, Content],
        &[SameLayer, Name, Spot],
        &[Object, Content],
        &[Object, Name, Spot],
        &[Object, SameLayer, Name, Parameters],
        &[Object, SameLayer, Name, Id],
        &[Object, SameLayer, Spot, Id],
        &[Object, SameLayer, Name, Nearby],
        &[Record, SameLayer, Id],
        &[Record, SameLayer, Index],
    ]
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Object,
    Record,
    SameLayer,
    Index,
    /// Every byte but the serial.
    Content,
    Name,
    Spot,
    Nearby,
    Parameters,
    /// An object's id, or an entrance's.
    Id,
}

/// The bytes that two entries share in a pass, unless the pass is not for this one.
fn key(entry: &Entry, pass: &[Likeness]) -> Option<Vec<u8>> {
    let mut key = entry.address.tag.0.to_vec();
    for likeness in pass {
        match likeness {
            Likeness::Object => entry.is_object().then_some(())?,
            Likeness::Record => (!entry.is_object()).then_some(())?,
            Likeness::SameLayer => key.push(entry.address.layer.number().unwrap_or(u8::MAX)),
            Likeness::Index => key.extend(entry.address.index.to_le_bytes()),
            Likeness::Content => key.extend(entry.content()),
            Likeness::Name => key.extend(entry.name_bytes().iter().chain(&[0])),
            Likeness::Spot => match entry.position() {
                Some(position) => key.extend(position.iter().flat_map(|axis| axis.to_be_bytes())),
                None => (!entry.name_bytes().is_empty()).then_some(())?,
            },
            Likeness::Nearby => {}
            Likeness::Parameters => {
                key.extend(Word::PARAMETERS.iter().flat_map(|word| word.get(entry.bytes).to_be_bytes()))
            }
            Likeness::Id => key.extend(entry.id().map(i64::from).or(entry.integer("entrance_id"))?.to_be_bytes()),
        }
    }
    Some(key)
}

impl Entry<'_> {
    /// Its bytes without its serial.
    pub(crate) fn content(&self) -> Vec<u8> {
        let mut bytes = self.bytes.to_vec();
        if self.is_object() {
            set_serial(&mut bytes, 0);
        }
        bytes
    }

    /// How far apart two entries stand; 0 if they have no position.
    pub(crate) fn distance_to(&self, other: &Entry) -> f32 {
        let squares =
            |(ours, theirs): ([f32; 3], [f32; 3])| (0..3).map(|axis| (ours[axis] - theirs[axis]).powi(2)).sum();
        self.position().zip(other.position()).map_or(0.0, |pair| f32::sqrt(squares(pair)))
    }
}

/// The entries of two versions of a file.
#[derive(Debug, Default)]
pub struct Matching<'a> {
    /// Each old entry that is still there, with what it is now, in the old file's order.
    pub pairs: Vec<(Entry<'a>, Entry<'a>)>,
    /// The old entries that are gone.
    pub removed: Vec<Entry<'a>>,
    /// The new entries that were not there.
    pub added: Vec<Entry<'a>>,
}

impl<'a> Matching<'a> {
    /// Matches the objects and other entries of fixed size.
    pub fn new(old: &'a StageFile, new: &'a StageFile) -> Self {
        if old.bzs == new.bzs {
            return Self { pairs: old.entries().zip(new.entries()).collect(), ..Self::default() };
        }
        let mut matching = Self { pairs: Vec::new(), removed: old.entries().collect(), added: new.entries().collect() };
        PASSES.iter().for_each(|pass| matching.pair_by(pass));
        matching.pairs.sort_by_key(|(old, _)| old.address);
        matching
    }

    fn pair_by(&mut self, pass: &[Likeness]) {
        let mut alike = FxHashMap::<_, [Vec<usize>; 2]>::default();
        for (side, entries) in [&self.removed, &self.added].into_iter().enumerate() {
            let keyed = entries.iter().enumerate().filter_map(|(index, entry)| Some((index, key(entry, pass)?)));
            keyed.for_each(|(index, key)| alike.entry(key).or_default()[side].push(index));
        }
        let mut taken = [vec![false; self.removed.len()], vec![false; self.added.len()]];
        for [olds, news] in alike.into_values() {
            let mut candidates: Vec<(usize, usize)> = match olds.len().max(news.len()) {
                ..=MOST_COMPARED => olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new))).collect(),
                _ => olds.into_iter().zip(news).collect(),
            };
            // Look-alikes that are the same in all but the serial keep their order, which renumbering does too.
            candidates.sort_by_cached_key(|&(old, new)| {
                let (old, new) = (&self.removed[old], &self.added[new]);
                let differing =
                    old.content().iter().zip(new.content()).filter(|(ours, theirs)| *ours != theirs).count();
                (old.distance_to(new).to_bits(), differing)
            });
            for (old, new) in candidates {
                let pair = (self.removed[old], self.added[new]);
                let is_too_far = pass.contains(&Likeness::Nearby) && pair.0.distance_to(&pair.1) > NEAR;
                if !taken[0][old] && !taken[1][new] && !is_too_far {
                    (taken[0][old], taken[1][new]) = (true, true);
                    self.pairs.push(pair);
                }
            }
        }
        for (entries, taken) in [&mut self.removed, &mut self.added].into_iter().zip(taken) {
            let mut taken = taken.into_iter();
            entries.retain(|_| taken.next() == Some(false));
        }
    }
}
