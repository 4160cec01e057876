//! Applies one file's operations, as the randomizer's routine does.

use rustc_hash::FxHashMap;

use super::{
    Problem,
    carry::Carrier,
    list::{Action, Operation, Selector, Serial, Target, Value},
};
use crate::{
    Address, Entry, NO_SERIAL, StageFile,
    bzs::{Layer, Placement, Tag},
    edit::{self, set_serial},
    field::{Field, Word},
};

/// What the randomizer gives a new entry besides zeros.
#[rustfmt::skip]
const DEFAULTS: &[(Tag, &str, &str)] = &[
    (Tag::PLY, "play_cutscene", "-1"), (Tag::PLY, "byte4", "-1"), (Tag::PLY, "entrance_id", "6"),
    (Tag::AREA, "area_link", "-1"), (Tag::AREA, "dummy", "FFFFFF"),
];
/// The randomizer keeps the pots that it adds out of the low view-clip groups.
const POT: (&[u8], u32) = (b"Tubo", 0xF000);

/// Which entry something is, wherever operations have moved it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Original(Address),
    /// By the operation of this index.
    Added(usize),
}

pub(super) struct Patcher<'a> {
    file: &'a mut StageFile,
    carrier: Option<&'a Carrier>,
    origins: FxHashMap<(Layer, Tag), Vec<Origin>>,
    next_serial: u16,
    /// The index of the running operation.
    step: usize,
    /// What each operation selected, and the last operation to give each entry its serial.
    pub selected: Vec<Option<Origin>>,
    numbered: Vec<(Origin, usize)>,
    pub problems: Vec<(usize, Problem)>,
}

impl<'a> Patcher<'a> {
    /// Runs operations that are in running order. With a carrier, they were written for another release.
    pub fn run(file: &'a mut StageFile, operations: &[&Operation], carrier: Option<&'a Carrier>) -> Self {
        let mut origins = FxHashMap::<_, Vec<_>>::default();
        for Entry { address, .. } in file.entries() {
            origins.entry((address.layer, address.tag)).or_default().push(Origin::Original(address));
        }
        // The counter looks only at the last entry of each section of each layer.
        let is_last =
            |object: &Entry| object.address.index + 1 == file.bzs.count(object.address.layer, object.address.tag);
        let in_layers = file.entries_where(|layer, tag| layer != Layer::Root && tag.holds_objects());
        let next_serial = in_layers.filter(is_last).filter_map(|object| object.serial()).max().unwrap_or(0) + 1;
        let (selected, numbered, problems) = (vec![None; operations.len()], Vec::new(), Vec::new());
        let mut patcher = Self { file, carrier, origins, next_serial, step: 0, selected, numbered, problems };
        for (step, operation) in operations.iter().enumerate() {
            patcher.step = step;
            let is_repeat = operation.type_name() == "layeroverride" && step > 0;
            let result =
                if is_repeat { Err("the stage has another layeroverride".into()) } else { patcher.apply(operation) };
            patcher.problems.extend(result.err().map(|message| (step, Problem::Failed(message))));
        }
        patcher.find_clashes();
        patcher
    }

    fn doubt(&mut self, message: String) {
        self.problems.push((self.step, Problem::Doubtful(message)));
    }

    fn apply(&mut self, operation: &Operation) -> Result<(), String> {
        let layer = operation.layer;
        match &operation.action {
            Action::AddPath(points) => {
                let mut path = edit::blank(Tag::PATH, b"", &self.file.actors);
                let run = [("pnt_start_idx", self.file.bzs.count(layer, Tag::PNT)), ("pnt_total_count", points.len())];
                let values = run.map(|(field, number)| Value { field: field.into(), text: number.to_string() });
                self.assign(Address { layer, tag: Tag::PATH, index: 0 }, &mut path, &values)?;
                self.push(layer, Tag::PATH, &path, Origin::Added(self.step))?;
                points.entries().try_for_each(|point| self.push(layer, Tag::PNT, point, Origin::Added(self.step)))
            }
            Action::Add { tag, values, serial, index } => self.add(layer, *tag, values, *serial, *index),
            Action::Patch { target, values } => {
                let address = self.select(layer, target)?;
                address.map_or(Ok(()), |address| self.patch(address, values))
            }
            Action::Move { target, to, serial } => {
                let Some(address) = self.select(layer, target)? else { return Ok(()) };
                let (mut bytes, origin) = self.take(address);
                set_serial(&mut bytes, self.serial(*serial, *to, origin)?);
                self.push(*to, address.tag, &bytes, origin)
            }
            Action::Delete(target) => {
                self.select(layer, target).map(|found| drop(found.map(|address| self.take(address))))
            }
            Action::AddName(name) => self.file.bzs.section_or_new(layer, Tag::OBJN, Placement::Last).push(name),
            Action::SetSection(section) => {
                self.file.bzs.section_or_new(layer, section.tag(), Placement::Last).replace_entries(section);
                self.origins.insert((layer, section.tag()), vec![Origin::Added(self.step); section.len()]);
                Ok(())
            }
            Action::DeleteSection(tag) => {
                self.file.bzs.section(layer, *tag).ok_or_else(|| format!("{}, {layer} has no {tag}", self.file))?;
                self.file.bzs.table_mut(layer).remove(*tag);
                self.origins.remove(&(layer, *tag));
                Ok(())
            }
            Action::Resource { .. } => Ok(()),
        }
    }

    fn add(
        &mut self,
        layer: Layer,
        tag: Tag,
        values: &[Value],
        serial: Serial,
        index: Option<usize>,
    ) -> Result<(), String> {
        let address = Address { layer, tag, index: self.file.bzs.count(layer, tag) };
        if index.is_some_and(|index| index != address.index) && self.carrier.is_none() {
            return Err(format!("the new entry would have index {}, not the one stated", address.index));
        }
        let mut bytes = vec![0; tag.entry_size().unwrap_or(0)];
        let defaults = DEFAULTS.iter().filter(|own| own.0 == tag);
        let defaults = defaults.map(|&(_, field, text)| Value { field: field.into(), text: text.into() });
        self.assign(address, &mut bytes, &defaults.chain(values.iter().cloned()).collect::<Vec<_>>())?;
        self.carry_links(address, &mut bytes, |_| true)?;
        let origin = Origin::Added(self.step);
        if tag.holds_objects() {
            set_serial(&mut bytes, self.serial(serial, layer, origin)?);
            if serial == Serial::Next && self.view(address, &bytes).name_bytes() == POT.0 {
                Word::Id.set_bits(&mut bytes, POT.1, POT.1);
            }
        }
        self.push(layer, tag, &bytes, origin)
    }

    fn patch(&mut self, address: Address, values: &[Value]) -> Result<(), String> {
        let old = self.file.entry(address).expect("it was just selected").bytes.to_vec();
        let mut bytes = old.clone();
        self.assign(address, &mut bytes, values)?;
        let (before, after) = (self.view(address, &old), self.view(address, &bytes));
        let written: Vec<Field> = values.iter().filter_map(|value| after.field(&value.field).cloned()).collect();
        let (old_serial, new_serial) = (before.serial(), after.serial());
        if let Some(carrier) = self.carrier {
            let doubts = carrier.overwritten(self.step, &before, &written);
            self.problems.extend(doubts.map(|message| (self.step, Problem::Doubtful(message))));
            self.carry_links(address, &mut bytes, |link| written.iter().any(|field| field.covers(link)))?;
        }
        match old_serial.filter(|_| self.carrier.is_some_and(|carrier| carrier.serial_of(self.step) == new_serial)) {
            // The patch restates the other release's serial, to change the group beside it.
            Some(serial) => set_serial(&mut bytes, serial),
            None if old_serial != new_serial => self.numbered.push((self.origin(address), self.step)),
            None => {}
        }
        self.file.overwrite(address, &bytes);
        Ok(())
    }

    fn view<'e>(&'e self, address: Address, bytes: &'e [u8]) -> Entry<'e> {
        Entry { file: self.file, address, bytes }
    }

    /// Sets fields in order. A named field is cut to its width, as the randomizer does it.
    fn assign(&mut self, address: Address, bytes: &mut [u8], values: &[Value]) -> Result<(), String> {
        for Value { field, text } in values {
            let entry = self.view(address, bytes);
            let is_nameless = entry.is_object() && entry.name_bytes().is_empty();
            let hint = |message| {
                if is_nameless { format!("`{field}` is not known before `name`; put `name` first") } else { message }
            };
            let field = entry.require_field(field).map_err(hint)?.clone();
            match field.integer(bytes).and_then(|_| field.integer_for(text).ok()) {
                Some(number) if field.set_cut(bytes, number) => {}
                Some(_) if !address.tag.fields().contains(&field) => {
                    self.doubt(format!("{text} does not fit {}, and was cut to {}", field.name(), field.show(bytes)));
                }
                _ => field.set(bytes, text)?,
            }
        }
        Ok(())
    }

    /// Makes the indices that a carried operation wrote lead to the same entries in this release.
    fn carry_links(&self, address: Address, bytes: &mut [u8], written: impl Fn(&Field) -> bool) -> Result<(), String> {
        let Some(carrier) = self.carrier else { return Ok(()) };
        let links: Vec<_> =
            self.view(address, bytes).links().map(|(field, to, index)| (field.clone(), to, index)).collect();
        for (field, to, index) in links.into_iter().filter(|(field, _, index)| *index >= 0 && written(field)) {
            let carried = carrier.index_of(to, index as usize);
            let carried =
                carried.ok_or_else(|| format!("{} leads to {to} {index}, which this release lacks", field.name()))?;
            field.set(bytes, &carried.to_string())?;
        }
        Ok(())
    }

    /// The entry meant; `None` if the operation was written for a release that has it, and this one does not.
    fn select(&mut self, layer: Layer, target: &Target) -> Result<Option<Address>, String> {
        let address = match self.carrier {
            Some(carrier) => carrier.counterpart(self.step).and_then(|origin| self.find(origin)),
            None => Some(self.search(layer, target)?),
        };
        if let Some(carrier) = self.carrier.filter(|_| address.is_none()) {
            self.problems.push((self.step, Problem::Missing(carrier.describe(self.step))));
        }
        self.selected[self.step] = address.map(|address| self.origin(address));
        Ok(address)
    }

    fn search(&self, layer: Layer, Target { tag, by, expected }: &Target) -> Result<Address, String> {
        let place = || format!("{tag} of {}, {layer}", self.file);
        let is_meant = |entry: &Entry| match *by {
            Selector::Id(id) => entry.id() == Some(id),
            Selector::Index(index) => entry.address.index == index,
        };
        let entry = match (&self.file.section(layer, *tag).filter(is_meant).collect::<Vec<_>>()[..], *by) {
            ([only], _) => *only,
            (_, Selector::Index(index)) => {
                return Err(format!(
                    "{} has {} entries, and so no index {index}",
                    place(),
                    self.file.bzs.count(layer, *tag)
                ));
            }
            ([], Selector::Id(id)) => {
                let elsewhere = self.file.objects().find(|object| object.id() == Some(id));
                let hint = elsewhere
                    .map(|own| format!("; {} of {} has {} with it", own.address.tag, own.address.layer, own.subject()));
                return Err(format!("{} has no id 0x{id:04X}{}", place(), hint.unwrap_or_default()));
            }
            (many, Selector::Id(id)) => {
                return Err(format!("{} has id 0x{id:04X} {} times; select by index", place(), many.len()));
            }
        };
        for Value { field, text } in expected {
            let (field, mut wanted) = (entry.require_field(field)?, entry.bytes.to_vec());
            field.set(&mut wanted, text)?;
            if field.value(&wanted) != field.value(entry.bytes) {
                return Err(format!("expected {} {text}, but {entry} has {}", field.name(), field.show(entry.bytes)));
            }
        }
        Ok(entry.address)
    }

    fn origin(&self, address: Address) -> Origin {
        self.origins[&(address.layer, address.tag)][address.index]
    }

    fn find(&self, origin: Origin) -> Option<Address> {
        self.origins.iter().find_map(|(&(layer, tag), origins)| {
            Some(Address { layer, tag, index: origins.iter().position(|own| *own == origin)? })
        })
    }

    fn serial(&mut self, how: Serial, layer: Layer, origin: Origin) -> Result<u16, String> {
        self.numbered.push((origin, self.step));
        let serial = match how {
            Serial::Unused => return self.file.bzs.unused_serial(layer),
            Serial::Given(NO_SERIAL) => return Ok(NO_SERIAL),
            Serial::Given(serial) => serial,
            Serial::Next => self.next_serial,
        };
        self.next_serial = self.next_serial.saturating_add((how == Serial::Next).into());
        let is_taken = || self.file.bzs.serials_loaded_with(layer).get(usize::from(serial)) != Some(&false);
        match serial {
            _ if self.carrier.is_some() && is_taken() => self.file.bzs.unused_serial(layer),
            NO_SERIAL.. => Err("the file's serials have run out; add `serial: unused`".into()),
            _ => Ok(serial),
        }
    }

    fn push(&mut self, layer: Layer, tag: Tag, bytes: &[u8], origin: Origin) -> Result<(), String> {
        let pushed = self.file.bzs.push(layer, tag, bytes, Placement::Last);
        // The entry is there even when `OBJN` had no room for its name.
        self.origins.entry((layer, tag)).or_default().resize(self.file.bzs.count(layer, tag), origin);
        pushed.map(drop)
    }

    /// A section that becomes empty stays.
    fn take(&mut self, Address { layer, tag, index }: Address) -> (Vec<u8>, Origin) {
        let bytes = self.file.bzs.table_mut(layer).get_mut(tag).and_then(|section| section.remove(index));
        (bytes.expect("it was just selected"), self.origins.entry((layer, tag)).or_default().remove(index))
    }

    /// Looks at the end, when the objects that were to make way are gone.
    fn find_clashes(&mut self) {
        for &(origin, step) in &self.numbered {
            let Some(object) = self.find(origin).and_then(|address| self.file.entry(address)) else { continue };
            let Some(serial) = object.serial() else { continue };
            let mut loaded =
                self.file.entries_where(|layer, tag| tag.holds_objects() && layer.loads_with(object.address.layer));
            if let Some(other) = loaded.find(|other| other.serial() == Some(serial) && !other.is(&object)) {
                let message =
                    format!("serial {serial} clashes with {other}; `serial: unused` lets objadd and objmove pick one");
                self.problems.push((step, Problem::Failed(message)));
            }
        }
    }
}
