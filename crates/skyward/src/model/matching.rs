//! Matches the entries of two versions of a file by their content, because ids change between releases.

use rustc_hash::FxHashMap;

use super::{EntryField, FieldStorage, Layer, ObjectWord, SectionEntry, StageFile, Tag, set_serial};

/// Objects that differ in both position and parameters match only within this distance.
const NEAR: f32 = 300.0;
/// With more equal candidates than this, they are paired in order instead of by distance.
const MAX_COMPARED: usize = 128;

/// What two entries of one section must share to match, from the most to the least reliable rule.
#[rustfmt::skip]
const PASSES: &[&[Criterion]] = {
    use Criterion::*;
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
enum Criterion {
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

/// The key by which a pass groups entries, or `None` if the pass does not apply to this entry.
fn key(entry: &SectionEntry, pass: &[Criterion]) -> Option<Vec<u8>> {
    let mut key = entry.address.tag.0.to_vec();
    for likeness in pass {
        match likeness {
            Criterion::Object => entry.is_object().then_some(())?,
            Criterion::Record => (!entry.is_object()).then_some(())?,
            Criterion::SameLayer => key.push(entry.address.layer.number().unwrap_or(u8::MAX)),
            Criterion::Index => key.extend(entry.address.index.to_le_bytes()),
            Criterion::Content => key.extend(entry.content()),
            Criterion::Name => key.extend(entry.name_bytes().iter().chain(&[0])),
            Criterion::Spot => match entry.position() {
                Some(position) => key.extend(position.iter().flat_map(|axis| axis.to_be_bytes())),
                None => (!entry.name_bytes().is_empty()).then_some(())?,
            },
            Criterion::Nearby => {}
            Criterion::Parameters => {
                key.extend(ObjectWord::PARAMETERS.iter().flat_map(|word| word.get(entry.bytes).to_be_bytes()))
            }
            Criterion::Id => key.extend(entry.id().map(i64::from).or(entry.integer("entrance_id"))?.to_be_bytes()),
        }
    }
    Some(key)
}

impl SectionEntry<'_> {
    /// The entry's bytes, with the serial set to 0.
    pub(crate) fn content(&self) -> Vec<u8> {
        let mut bytes = self.bytes.to_vec();
        if self.is_object() {
            set_serial(&mut bytes, 0);
        }
        bytes
    }

    /// The distance between two entries, or 0 if either has no position.
    pub(crate) fn distance_to(&self, other: &SectionEntry) -> f32 {
        let squares =
            |(ours, theirs): ([f32; 3], [f32; 3])| (0..3).map(|axis| (ours[axis] - theirs[axis]).powi(2)).sum();
        self.position().zip(other.position()).map_or(0.0, |pair| f32::sqrt(squares(pair)))
    }
}

/// The entries of two versions of a file.
#[derive(Debug, Default)]
pub struct Matching<'a> {
    /// Each old entry that still exists, with its new version, in the old file's order.
    pub pairs: Vec<(SectionEntry<'a>, SectionEntry<'a>)>,
    /// The old entries that are gone.
    pub removed: Vec<SectionEntry<'a>>,
    /// The new entries that were not there.
    pub added: Vec<SectionEntry<'a>>,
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

    fn pair_by(&mut self, pass: &[Criterion]) {
        let mut alike = FxHashMap::<_, [Vec<usize>; 2]>::default();
        for (side, entries) in [&self.removed, &self.added].into_iter().enumerate() {
            let keyed = entries.iter().enumerate().filter_map(|(index, entry)| Some((index, key(entry, pass)?)));
            keyed.for_each(|(index, key)| alike.entry(key).or_default()[side].push(index));
        }
        let mut taken = [vec![false; self.removed.len()], vec![false; self.added.len()]];
        for [olds, news] in alike.into_values() {
            let mut candidates: Vec<(usize, usize)> = match olds.len().max(news.len()) {
                ..=MAX_COMPARED => olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new))).collect(),
                _ => olds.into_iter().zip(news).collect(),
            };
            // The sort is stable: objects that differ only in their serial keep their order, as they do in renumbering.
            candidates.sort_by_cached_key(|&(old, new)| {
                let (old, new) = (&self.removed[old], &self.added[new]);
                let differing =
                    old.content().iter().zip(new.content()).filter(|(ours, theirs)| *ours != theirs).count();
                (old.distance_to(new).to_bits(), differing)
            });
            for (old, new) in candidates {
                let pair = (self.removed[old], self.added[new]);
                let is_too_far = pass.contains(&Criterion::Nearby) && pair.0.distance_to(&pair.1) > NEAR;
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

/// The sections that differ, or that only one version has.
pub(crate) fn changed_sections(old: &StageFile, new: &StageFile) -> Vec<(Layer, Tag)> {
    let mut places: Vec<_> =
        old.bzs.sections().chain(new.bzs.sections()).map(|(layer, own)| (layer, own.tag)).collect();
    places.sort_unstable();
    places.dedup();
    places.retain(|&(layer, tag)| old.bzs.section(layer, tag) != new.bzs.section(layer, tag));
    places
}

/// The fields that differ, except the serial. A whole word is included only if its unnamed bits differ.
pub(crate) fn changed_fields<'a>(old: &SectionEntry, new: &SectionEntry<'a>) -> Vec<&'a EntryField> {
    if old.bytes == new.bytes {
        return Vec::new();
    }
    let same_actor = old.name_bytes() == new.name_bytes();
    let differs = |field: &&EntryField| match field.storage {
        FieldStorage::Bits { word: ObjectWord::Id, .. } => {
            field.name() == "viewclip" && old.view_clip() != new.view_clip()
        }
        FieldStorage::Bits { word, mask, .. } if new.address.tag.fields().contains(field) => {
            let named = if same_actor { new.actor().named_bits(word) } else { 0 };
            (word.get(old.bytes) ^ word.get(new.bytes)) & mask & !named != 0
        }
        FieldStorage::Bits { .. } if !same_actor => false,
        _ => field.show(old.bytes) != field.show(new.bytes),
    };
    new.fields().filter(differs).collect()
}
