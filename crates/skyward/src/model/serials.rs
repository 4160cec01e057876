//! Two rules for a file's objects: serials are unique, and each actor is listed in `OBJN`.

use super::{Bzs, EntryAddress, Layer, ObjectWord, Placement, Tag, ValueError};

/// The serial of an object without a serial. It is also the mask of the serial in an id.
pub const NO_SERIAL: u16 = 0x3FF;

pub(crate) fn set_serial(object: &mut [u8], serial: u16) {
    ObjectWord::Id.set_bits(object, NO_SERIAL.into(), serial.into());
}

impl Bzs {
    /// One entry's bytes, for editing.
    pub fn entry_mut(&mut self, EntryAddress { layer, tag, index }: EntryAddress) -> Option<&mut [u8]> {
        self.table_mut(layer).get_mut(tag)?.entry_mut(index)
    }

    /// Replaces the bytes of an entry that exists.
    pub(crate) fn overwrite(&mut self, address: EntryAddress, bytes: &[u8]) {
        self.entry_mut(address).expect("the entry exists").copy_from_slice(bytes);
    }

    fn serials_in(&self, wanted: impl Fn(Layer) -> bool) -> impl Iterator<Item = u16> {
        let sections = self.sections().filter(move |(layer, section)| section.tag.holds_objects() && wanted(*layer));
        let serials = sections
            .flat_map(|(_, section)| section.entries())
            .map(|object| ObjectWord::Id.get(object) as u16 & NO_SERIAL);
        serials.filter(|&serial| serial != NO_SERIAL)
    }

    /// Whether `serial` is a real serial that no object loaded with `layer` has.
    pub(crate) fn is_unused_serial(&self, layer: Layer, serial: u16) -> bool {
        serial < NO_SERIAL && !self.serials_in(|other| other.loads_with(layer)).any(|taken| taken == serial)
    }

    /// The serials that are unused in `layer`: first those above the file's highest serial, then the gaps below it.
    pub(crate) fn unused_serials(&self, layer: Layer) -> impl Iterator<Item = Result<u16, ValueError>> + use<> {
        let next = self.serials_in(|_| true).max().map_or(0, |highest| highest + 1);
        let mut taken = [false; NO_SERIAL as usize];
        self.serials_in(|other| other.loads_with(layer)).for_each(|serial| taken[usize::from(serial)] = true);
        let gaps = (0..next).filter(move |&serial| !taken[usize::from(serial)]);
        let full = move || Err(format!("all {NO_SERIAL} serials are taken in {layer}; remove an object first").into());
        (next..NO_SERIAL).chain(gaps).map(Ok).chain(std::iter::repeat_with(full))
    }

    /// A serial that no object loaded with `layer` has. If possible, it is above the file's highest serial.
    pub fn unused_serial(&self, layer: Layer) -> Result<u16, ValueError> {
        self.unused_serials(layer).next().expect("the iterator is endless")
    }

    /// Whether an `OBJN` or `ARCN` section contains a name.
    pub fn lists(&self, layer: Layer, tag: Tag, name: &[u8]) -> bool {
        self.section(layer, tag).is_some_and(|names| names.entries().any(|own| own == name))
    }

    /// Appends an entry unchanged. For an object, also adds its actor to the table's `OBJN`.
    pub fn push(
        &mut self,
        layer: Layer,
        tag: Tag,
        bytes: &[u8],
        placement: Placement,
    ) -> Result<EntryAddress, ValueError> {
        let section = self.section_or_new(layer, tag, placement);
        section.push(bytes)?;
        let address = EntryAddress { layer, tag, index: section.len() - 1 };
        self.list_actor(address, placement).map(|()| address)
    }

    pub(crate) fn list_actor(&mut self, address: EntryAddress, placement: Placement) -> Result<(), ValueError> {
        let EntryAddress { layer, tag, index } = address;
        let object = self.section(layer, tag).filter(|_| tag.holds_objects()).and_then(|section| section.entry(index));
        let name =
            object.and_then(|object| tag.fields()[0].text(object)).filter(|name| !self.lists(layer, Tag::OBJN, name));
        name.map(<[u8]>::to_vec).map_or(Ok(()), |name| self.section_or_new(layer, Tag::OBJN, placement).push(&name))
    }
}
