//! Recognises the copies of one object, which the game stores for each layer and stage that shows the object.

use rustc_hash::FxHashMap;

use crate::model::{SectionEntry, StageFile};

/// An object is compared with at most this many others that share its flag, so that no check takes quadratic time.
pub const MAX_COMPARED: usize = 64;
/// The same limit for the objects of one actor at one position on one layer.
const MAX_STACKED: usize = 4;
/// The largest distance between two objects at the same position.
const MAX_DISTANCE: f32 = 1.0;

fn is_same_spot(one: &SectionEntry, other: &SectionEntry) -> bool {
    one.name_bytes() == other.name_bytes() && one.distance_to(other) <= MAX_DISTANCE
}

/// Whether two objects have one actor and give the same item.
pub fn is_same_pickup(one: &SectionEntry, other: &SectionEntry) -> bool {
    one.name_bytes() == other.name_bytes() && one.item().is_some_and(|item| other.item() == Some(item))
}

/// Whether two objects that share a flag are one object, shown in places that are never loaded together.
pub fn is_copy(one: &SectionEntry, other: &SectionEntry) -> bool {
    if one.file.stage() != other.file.stage() {
        return is_same_spot(one, other);
    }
    !one.address.layer.loads_with(other.address.layer) && (is_same_spot(one, other) || is_same_pickup(one, other))
}

/// Finds objects by their actor and position.
#[derive(Default)]
pub struct SpotIndex<'a>(FxHashMap<(&'a [u8], [i32; 2]), Vec<SectionEntry<'a>>>);

/// The cell of a grid over x and z.
fn cell(object: &SectionEntry) -> [i32; 2] {
    let [x, _, z] = object.position().unwrap_or_default();
    [x, z].map(|axis| (axis / MAX_DISTANCE).floor() as i32)
}

impl<'a> SpotIndex<'a> {
    pub fn new(objects: impl IntoIterator<Item = SectionEntry<'a>>) -> Self {
        let (mut index, mut counts) = (Self::default(), FxHashMap::<_, usize>::default());
        for object in objects {
            let key = (object.name_bytes(), cell(&object));
            let count = counts.entry((key, object.address.layer)).or_default();
            *count += 1;
            index.0.entry(key).or_default().extend((*count <= MAX_STACKED).then_some(object));
        }
        index
    }

    pub fn of_file(file: &'a StageFile) -> Self {
        Self::new(file.objects())
    }

    /// The objects of this object's actor at its position.
    pub fn at(&self, object: SectionEntry<'a>) -> impl Iterator<Item = SectionEntry<'a>> {
        let [x, z] = cell(&object);
        let around = (-1..=1).flat_map(move |dx| (-1..=1).map(move |dz| [x.wrapping_add(dx), z.wrapping_add(dz)]));
        let near = around.filter_map(move |cell| self.0.get(&(object.name_bytes(), cell))).flatten().copied();
        near.filter(move |other| object.distance_to(other) <= MAX_DISTANCE)
    }
}
