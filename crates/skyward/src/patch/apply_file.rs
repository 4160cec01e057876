//! Applies one file's operations, as the randomizer's routine does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    operation::{EntrySelector, FieldText, NewEntry, PatchAction, PatchOperation, SelectBy, SerialChoice},
    other_release::{EntryOrigin, ReleaseMap},
    problem::PatchProblem,
};
use crate::model::{
    EntryAddress, EntryField, Layer, NO_SERIAL, ObjectWord, Placement, SectionEntry, StageFile, Tag, set_serial,
};

/// The randomizer keeps the pots that it adds out of the low view-clip groups.
const POT: (&[u8], u32) = (b"Tubo", 0xF000);

/// Runs the operations on the file that they were written for, and maps what they select there to `file`.
pub(super) fn map_releases(
    written_for: &StageFile,
    file: &StageFile,
    operations: &[&PatchOperation],
) -> Result<ReleaseMap, Vec<(usize, PatchProblem)>> {
    let mut copy = written_for.clone();
    let Patcher { selected, mut problems, .. } = Patcher::run(&mut copy, operations, None);
    problems.retain_mut(|(_, problem)| {
        let PatchProblem::Failed(message) = problem else { return false };
        message.insert_str(0, "in the release that the list was written for, ");
        true
    });
    if problems.is_empty() { Ok(ReleaseMap::new(written_for, file, selected)) } else { Err(problems) }
}

pub(super) struct Patcher<'a> {
    file: &'a mut StageFile,
    releases: Option<&'a ReleaseMap>,
    origins: FxHashMap<(Layer, Tag), Vec<EntryOrigin>>,
    next_serial: u16,
    /// The index of the running operation.
    step: usize,
    /// What each operation selected, and the last operation to give each entry its serial.
    pub selected: Vec<Option<EntryOrigin>>,
    numbered: Vec<(EntryOrigin, usize)>,
    pub problems: Vec<(usize, PatchProblem)>,
}

impl<'a> Patcher<'a> {
    /// Runs operations that are in running order. With `releases`, they were written for another release.
    pub fn run(file: &'a mut StageFile, operations: &[&PatchOperation], releases: Option<&'a ReleaseMap>) -> Self {
        let mut origins = FxHashMap::<_, Vec<_>>::default();
        for SectionEntry { address, .. } in file.entries() {
            origins.entry((address.layer, address.tag)).or_default().push(EntryOrigin::Original(address));
        }
        // The counter looks only at the last entry of each section of each layer.
        let is_last = |object: &SectionEntry| {
            object.address.index + 1 == file.bzs.count(object.address.layer, object.address.tag)
        };
        let in_layers = file.entries_where(|layer, tag| layer != Layer::Root && tag.holds_objects());
        let next_serial = in_layers.filter(is_last).filter_map(|object| object.serial()).max().unwrap_or(0) + 1;
        let (selected, numbered, problems) = (vec![None; operations.len()], Vec::new(), Vec::new());
        let mut patcher = Self { file, releases, origins, next_serial, step: 0, selected, numbered, problems };
        for (step, operation) in operations.iter().enumerate() {
            patcher.step = step;
            let is_repeat = operation.written.type_name == "layeroverride" && step > 0;
            let result =
                if is_repeat { Err("the stage has another layeroverride".into()) } else { patcher.apply(operation) };
            patcher.problems.extend(result.err().map(|message| (step, PatchProblem::Failed(message))));
        }
        patcher.find_clashes();
        patcher
    }

    fn warn(&mut self, message: String) {
        self.problems.push((self.step, PatchProblem::Doubtful(message)));
    }

    fn apply(&mut self, operation: &PatchOperation) -> Result<(), String> {
        let layer = operation.layer;
        match &operation.action {
            PatchAction::AddPath(points) => {
                let mut path = Tag::PATH.new_entry(&[]);
                let run = [("pnt_start_idx", self.file.bzs.count(layer, Tag::PNT)), ("pnt_total_count", points.len())];
                let values = run.map(|(field, number)| FieldText { field: field.into(), text: number.to_string() });
                self.assign(EntryAddress { layer, tag: Tag::PATH, index: 0 }, &mut path, &values)?;
                self.push(layer, Tag::PATH, &path, EntryOrigin::Added(self.step))?;
                points.entries().try_for_each(|point| self.push(layer, Tag::PNT, point, EntryOrigin::Added(self.step)))
            }
            PatchAction::Add(entry) => self.add(layer, entry),
            PatchAction::Patch { target, values } => {
                let address = self.select(layer, target)?;
                address.map_or(Ok(()), |address| self.patch(address, values))
            }
            PatchAction::Move { target, to, serial } => {
                let Some(address) = self.select(layer, target)? else { return Ok(()) };
                let (mut bytes, origin) = self.take(address);
                self.number(&mut bytes, *serial, *to, origin)?;
                self.push(*to, address.tag, &bytes, origin)
            }
            PatchAction::Delete(target) => {
                self.select(layer, target).map(|found| drop(found.map(|address| self.take(address))))
            }
            PatchAction::AddName(name) => {
                Ok(self.file.bzs_mut().section_or_new(layer, Tag::OBJN, Placement::Last).push(name)?)
            }
            PatchAction::AddModels(names) => {
                let models = self.file.bzs_mut().section_or_new(layer, Tag::ARCN, Placement::Last);
                let mut listed: FxHashSet<_> = models.entries().map(<[u8]>::to_vec).collect();
                Ok(names.iter().filter(|&name| listed.insert(name.clone())).try_for_each(|name| models.push(name))?)
            }
            PatchAction::SetSection(section) => {
                self.file.bzs_mut().section_or_new(layer, section.tag(), Placement::Last).replace_entries(section);
                self.origins.insert((layer, section.tag()), vec![EntryOrigin::Added(self.step); section.len()]);
                Ok(())
            }
            PatchAction::DeleteSection(tag) => {
                self.file.bzs.section(layer, *tag).ok_or_else(|| format!("{}, {layer} has no {tag}", self.file))?;
                self.file.bzs_mut().table_mut(layer).remove(*tag);
                self.origins.remove(&(layer, *tag));
                Ok(())
            }
            PatchAction::Resource { .. } | PatchAction::Dropped(_) => Ok(()),
        }
    }

    fn add(&mut self, layer: Layer, &NewEntry { tag, ref values, serial, index }: &NewEntry) -> Result<(), String> {
        let address = EntryAddress { layer, tag, index: self.file.bzs.count(layer, tag) };
        if index.is_some_and(|index| index != address.index) && self.releases.is_none() {
            return Err(format!("the new entry would have index {}, not the stated index", address.index));
        }
        let mut bytes = tag.new_patch_entry();
        self.assign(address, &mut bytes, values)?;
        self.carry_links(address, &mut bytes, tag.fields())?;
        let origin = EntryOrigin::Added(self.step);
        if tag.holds_objects() {
            self.number(&mut bytes, serial, layer, origin)?;
            let is_randomizer_s = matches!(serial, SerialChoice::Next | SerialChoice::Hardcoded(_));
            if is_randomizer_s && self.view(address, &bytes).name_bytes() == POT.0 {
                ObjectWord::Id.set_bits(&mut bytes, POT.1, POT.1);
            }
        }
        self.push(layer, tag, &bytes, origin)
    }

    fn patch(&mut self, address: EntryAddress, values: &[FieldText]) -> Result<(), String> {
        let old = self.file.selected(address).bytes.to_vec();
        let mut bytes = old.clone();
        self.assign(address, &mut bytes, values)?;
        let (before, after) = (self.view(address, &old), self.view(address, &bytes));
        let written: Vec<EntryField> = values.iter().filter_map(|value| after.field(&value.field).cloned()).collect();
        let (old_serial, new_serial) = (before.serial(), after.serial());
        if let Some(releases) = self.releases {
            releases.overwritten(self.step, &before, &written).into_iter().for_each(|message| self.warn(message));
            self.carry_links(address, &mut bytes, &written)?;
        }
        match old_serial.filter(|_| self.releases.is_some_and(|releases| releases.serial_of(self.step) == new_serial)) {
            // The patch restates the other release's serial, to change the group beside it.
            Some(serial) => set_serial(&mut bytes, serial),
            None if old_serial != new_serial => self.numbered.push((self.origin(address), self.step)),
            None => {}
        }
        self.file.bzs_mut().overwrite(address, &bytes);
        Ok(())
    }

    fn view<'e>(&'e self, address: EntryAddress, bytes: &'e [u8]) -> SectionEntry<'e> {
        SectionEntry { file: self.file, address, bytes }
    }

    /// Sets fields in order. A named field is truncated to its width, as in the randomizer.
    fn assign(&mut self, address: EntryAddress, bytes: &mut [u8], values: &[FieldText]) -> Result<(), String> {
        for FieldText { field, text } in values {
            let entry = self.view(address, bytes);
            let is_nameless = entry.is_object() && entry.name_bytes().is_empty();
            let hint = |message| {
                if is_nameless { format!("`{field}` is not known before `name`; put `name` first") } else { message }
            };
            let field = entry.require_field(field).map_err(hint)?.clone();
            match field.integer(bytes).and_then(|_| field.integer_for(text).ok()) {
                Some(number) if field.set_truncated(bytes, number) => {}
                Some(_) if !address.tag.fields().contains(&field) => {
                    let (name, stored) = (field.name(), field.show(bytes));
                    self.warn(format!("{text} does not fit {name}, and was truncated to {stored}"));
                }
                _ => field.set(bytes, text)?,
            }
        }
        Ok(())
    }

    /// Makes the indices that a carried operation wrote lead to the same entries in this release.
    fn carry_links(&self, address: EntryAddress, bytes: &mut [u8], written: &[EntryField]) -> Result<(), String> {
        let Some(releases) = self.releases else { return Ok(()) };
        let old = bytes.to_vec();
        let links = self.view(address, &old).links().filter(|(link, ..)| written.iter().any(|own| own.covers(link)));
        for (field, to, index) in links.filter(|&(.., index)| index >= 0) {
            let carried = releases.index_of(to, index as usize);
            let carried =
                carried.ok_or_else(|| format!("{} leads to {to} {index}, which this release lacks", field.name()))?;
            field.set(bytes, &carried.to_string())?;
        }
        Ok(())
    }

    /// The selected entry, or `None` if only the release that the list was written for has the entry.
    fn select(&mut self, layer: Layer, target: &EntrySelector) -> Result<Option<EntryAddress>, String> {
        let address = match self.releases {
            Some(releases) => releases.counterpart(self.step).and_then(|origin| self.find(origin)),
            None => Some(self.search(layer, target)?),
        };
        if let Some(releases) = self.releases.filter(|_| address.is_none()) {
            self.problems.push((self.step, PatchProblem::Missing(releases.describe(self.step))));
        }
        self.selected[self.step] = address.map(|address| self.origin(address));
        Ok(address)
    }

    fn search(&self, layer: Layer, selector: &EntrySelector) -> Result<EntryAddress, String> {
        let EntrySelector { tag, by, expected } = selector;
        let place = || format!("{tag} of {}, {layer}", self.file);
        let is_meant = |entry: &SectionEntry| match *by {
            SelectBy::Id(id) => entry.id() == Some(id),
            SelectBy::Index(index) => entry.address.index == index,
        };
        let entry = match (&self.file.section(layer, *tag).filter(is_meant).collect::<Vec<_>>()[..], *by) {
            ([only], _) => *only,
            (_, SelectBy::Index(index)) => {
                let count = self.file.bzs.count(layer, *tag);
                return Err(format!("index {index} is out of range: {} has {count} entries", place()));
            }
            ([], SelectBy::Id(id)) => {
                let elsewhere = self.file.objects().find(|object| object.id() == Some(id));
                let hint = elsewhere.map(|own| {
                    format!("; {} in {} of {} has that id", own.subject(), own.address.tag, own.address.layer)
                });
                return Err(format!("{} has no id 0x{id:04X}{}", place(), hint.unwrap_or_default()));
            }
            (many, SelectBy::Id(id)) => {
                return Err(format!("{} has id 0x{id:04X} {} times; select by index", place(), many.len()));
            }
        };
        for FieldText { field, text } in expected.iter() {
            let (field, mut wanted) = (entry.require_field(field)?, entry.bytes.to_vec());
            field.set(&mut wanted, text)?;
            if field.value(&wanted) != field.value(entry.bytes) {
                return Err(format!("expected {} {text}, but {entry} has {}", field.name(), field.show(entry.bytes)));
            }
        }
        Ok(entry.address)
    }

    fn origin(&self, address: EntryAddress) -> EntryOrigin {
        self.origins[&(address.layer, address.tag)][address.index]
    }

    fn find(&self, origin: EntryOrigin) -> Option<EntryAddress> {
        self.origins.iter().find_map(|(&(layer, tag), origins)| {
            Some(EntryAddress { layer, tag, index: origins.iter().position(|own| *own == origin)? })
        })
    }

    fn number(
        &mut self,
        object: &mut [u8],
        how: SerialChoice,
        layer: Layer,
        origin: EntryOrigin,
    ) -> Result<(), String> {
        self.numbered.push((origin, self.step));
        if let SerialChoice::Hardcoded(id) = how {
            ObjectWord::Id.set_bits(object, u32::MAX, id.into());
        }
        self.serial(how, layer).map(|serial| set_serial(object, serial))
    }

    fn serial(&mut self, how: SerialChoice, layer: Layer) -> Result<u16, String> {
        let serial = match how {
            SerialChoice::Unused => return Ok(self.file.bzs.unused_serial(layer)?),
            SerialChoice::Given(NO_SERIAL) => return Ok(NO_SERIAL),
            // The randomizer's code looks for this id, so it is kept even where it is taken.
            SerialChoice::Hardcoded(id) => return Ok(id & NO_SERIAL),
            SerialChoice::Given(serial) => serial,
            SerialChoice::Next => self.next_serial,
        };
        self.next_serial = self.next_serial.saturating_add((how == SerialChoice::Next).into());
        let is_taken = || !self.file.bzs.is_unused_serial(layer, serial);
        match serial {
            _ if self.releases.is_some() && is_taken() => Ok(self.file.bzs.unused_serial(layer)?),
            NO_SERIAL.. => Err("the file's serials have run out; add `serial: unused`".into()),
            _ => Ok(serial),
        }
    }

    fn push(&mut self, layer: Layer, tag: Tag, bytes: &[u8], origin: EntryOrigin) -> Result<(), String> {
        let pushed = self.file.bzs_mut().push(layer, tag, bytes, Placement::Last);
        // The entry is there even when `OBJN` had no room for its name.
        self.origins.entry((layer, tag)).or_default().resize(self.file.bzs.count(layer, tag), origin);
        Ok(pushed.map(drop)?)
    }

    /// A section that becomes empty stays.
    fn take(&mut self, EntryAddress { layer, tag, index }: EntryAddress) -> (Vec<u8>, EntryOrigin) {
        let bytes = self.file.bzs_mut().table_mut(layer).get_mut(tag).and_then(|section| section.remove(index));
        (bytes.expect("it was just selected"), self.origins.entry((layer, tag)).or_default().remove(index))
    }

    /// Runs after all operations, because a later operation may remove the object that has the serial.
    fn find_clashes(&mut self) {
        for &(origin, step) in &self.numbered {
            let Some(object) = self.find(origin).and_then(|address| self.file.entry(address)) else { continue };
            let Some(serial) = object.serial() else { continue };
            let mut loaded =
                self.file.entries_where(|layer, tag| tag.holds_objects() && layer.loads_with(object.address.layer));
            if let Some(other) = loaded.find(|other| other.serial() == Some(serial) && !other.is(&object)) {
                self.problems.push((step, PatchProblem::Clash(format!("serial {serial} clashes with {other}"))));
            }
        }
    }
}
