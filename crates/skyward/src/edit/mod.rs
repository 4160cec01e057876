//! Adds, copies, moves and removes entries, keeping serials and `OBJN` valid.

mod in_file;
mod operation;

pub use operation::{EntryDestination, StageOperation, StageRoom};
use roomwright_core::{Assignment, Error, Result};
use rustc_hash::FxHashSet;

use crate::{
    flags::{CrossReference, FlagScope, KnownFlags},
    model::{
        BodyShape, EntryAddress, EntryField, FlagKind, FlagSpace, Layer, ObjectWord, SectionEntry, StageFile, Stages,
        Tag, literals::encode,
    },
    records::Selection,
};

/// The index of a file, and an address in that file.
type Slot = (usize, EntryAddress);

impl Stages {
    /// Runs an operation on the selected entries, and returns the number of entries.
    pub fn edit(&mut self, selection: &Selection, operation: &StageOperation) -> Result<usize> {
        if let StageOperation::Add { what, to, fields } = operation {
            return self.add(selection, to, what, fields).map(|()| 1);
        } else if !selection.is_narrowed() {
            return Err(Error::selection_required("object"));
        }
        let selected = self.addresses(selection);
        match *operation {
            StageOperation::Copy { ref to, ref fields } => self.copy(&selected, to, fields)?,
            StageOperation::Move(ref to) => self.move_to(&selected, to)?,
            StageOperation::Shift { dx, dy, dz } => {
                selected.iter().try_for_each(|&slot| self.shift(slot, [dx, dy, dz]))?
            }
            _ => selected.iter().rev().try_for_each(|&(file, address)| self.files[file].remove(address))?,
        }
        Ok(selected.len())
    }

    fn shift(&mut self, (file, address): Slot, by: [f32; 3]) -> Result<()> {
        let entry = self.files[file].selected(address);
        let from = entry.position().ok_or_else(|| Error::refused(format!("{entry} has no position")))?;
        let axes = (0..3).filter(|&axis| by[axis] != 0.0);
        let to = axes.map(|axis| Assignment::new(["posx", "posy", "posz"][axis], from[axis] + by[axis]));
        self.set_each(&[(file, address)], &to.collect::<Vec<_>>()).map(drop)
    }

    fn move_to(&mut self, selected: &[Slot], to: &EntryDestination) -> Result<()> {
        if *to == EntryDestination::default() {
            return Err(Error::usage("`move` needs a layer, room or stage; `shift` changes the position"));
        }
        let mut moving = Vec::new();
        for &(file, address) in selected.iter().rev() {
            if !address.tag.holds_objects() {
                return Err(Error::refused(format!("only objects can be moved, and {} holds no objects", address.tag)));
            }
            let target = self.target((file, address), to)?;
            if target != (file, address) {
                moving.push((target, self.relinked((file, address), target.0, &[])?));
                self.files[file].take(address);
            }
        }
        for ((file, to), bytes) in moving.into_iter().rev() {
            self.files[file].insert(to.layer, to.tag, bytes)?;
        }
        Ok(())
    }

    /// Each copy gets a new serial and no view-clip group.
    fn copy(&mut self, selected: &[Slot], to: &EntryDestination, assignments: &[Assignment]) -> Result<()> {
        self.require_actors(selected.iter().map(|(_, address)| address.tag), assignments)?;
        for &slot in selected {
            let target = self.target(slot, to)?;
            let mut bytes = self.relinked(slot, target.0, assignments)?;
            if target.1.tag.holds_objects() {
                ObjectWord::Id.set_bits(&mut bytes, u32::MAX, u32::MAX);
            }
            // A copy on another layer is the same chest, but a copy that is loaded with its original is a new chest.
            let ((from, source), (into, copy)) = (slot, target);
            let is_apart = self.files[from].is_same_stage(&self.files[into]) && !source.layer.loads_with(copy.layer);
            let has_number =
                self.files[from].selected(source).uses().iter().any(|own| own.flag.kind == FlagKind::Chest);
            if has_number && !is_apart {
                self.number_chest(target, &mut bytes, assignments)?;
            }
            self.add_assigned(target, &bytes, assignments)?;
        }
        Ok(())
    }

    /// Adds an object of the actor `what`, or an entry of the section `what`. Conditions can also give the destination.
    fn add(&mut self, selection: &Selection, to: &EntryDestination, what: &str, fields: &[Assignment]) -> Result<()> {
        let file = self.one_file(|file| selection.accepts_file(file), to)?;
        let is_actor = || self.actor_names().any(|name| name == what.as_bytes());
        let record =
            what.parse::<Tag>().ok().filter(|tag| !tag.holds_objects() && (tag.as_str() == what || !is_actor()));
        let section = to.section.or(selection.stated("section").map(str::parse).transpose()?);
        let tag = record.or(section).map_or_else(|| self.usual_section(what), Ok)?;
        let usual_layer = if let BodyShape::Records(_) = tag.shape() { Layer::Root } else { Layer::Number(0) };
        let layer = to.layer.or(selection.stated("layer").map(str::parse).transpose()?).unwrap_or(usual_layer);
        let (mut bytes, name) = match (record, tag.shape()) {
            (Some(_), BodyShape::Names) => return self.add_name(file, layer, tag, fields),
            (Some(_), BodyShape::Records(_)) => (tag.new_entry(&[]), None),
            (None, BodyShape::Objects(_)) => {
                (self.actors.new_object(tag, what.as_bytes()), Some(Assignment::new("name", what)))
            }
            _ => return Err(Error::usage(format!("{what} cannot be added to {tag}"))),
        };
        let assignments: Vec<_> = name.into_iter().chain(fields.iter().cloned()).collect();
        self.require_actors([tag], &assignments)?;
        let slot = (file, EntryAddress { layer, tag, index: 0 });
        if tag == Tag::PLY {
            let taken: FxHashSet<_> = self.files[file].entrance_ids().collect();
            tag.fields()[0].set_truncated(&mut bytes, (0..).find(|id| !taken.contains(id)).unwrap_or_default());
        }
        self.number_chest(slot, &mut bytes, &assignments)?;
        self.add_assigned(slot, &bytes, &assignments)
    }

    fn add_name(&mut self, file: usize, layer: Layer, tag: Tag, assignments: &[Assignment]) -> Result<()> {
        let name = match assignments {
            [Assignment { field, value }] if field.eq_ignore_ascii_case("name") && !value.trim().is_empty() => value,
            _ => return Err(Error::usage(format!("give one name: add {tag} name=NAME"))),
        };
        let (file, name) = (&mut self.files[file], encode(name.trim()).map_err(Error::refused)?);
        if file.bzs.lists(layer, tag, &name) { Ok(()) } else { file.add(layer, tag, name.into()).map(drop) }
    }

    /// If a new entry is a chest, gives it a saved number that is free in its region, unless a number is assigned.
    fn number_chest(&self, (file, address): Slot, bytes: &mut [u8], assignments: &[Assignment]) -> Result<()> {
        let file = &self.files[file];
        let assigned = SectionEntry { file, address, bytes }.assigned(assignments)?;
        let entry = SectionEntry { file, address, bytes: &assigned };
        let Some(field) = entry.fields().find(|field| field.flag_space() == Some(FlagSpace::Chest)) else {
            return Ok(());
        };
        if assignments.iter().filter_map(|own| entry.field(&own.field)).any(|own: &EntryField| own.covers(field)) {
            return Ok(());
        }
        let (place, known) = (FlagScope::of_file(file), KnownFlags::default());
        let free = CrossReference::new(self, &known).unused(&place, &[FlagKind::Chest])?;
        let first = free.first().ok_or_else(|| {
            let region = place.widened_for(FlagKind::Chest);
            let remedy = "give `chestid=none`, and a free scene flag as `setscenefid`, which also keeps a chest open";
            Error::refused(format!("all 32 saved chest numbers of {region} are taken; {remedy}"))
        })?;
        field.set_truncated(bytes, first.flag.number.into());
        Ok(())
    }

    fn add_assigned(&mut self, (file, address): Slot, bytes: &[u8], assignments: &[Assignment]) -> Result<()> {
        let (file, EntryAddress { layer, tag, .. }) = (&mut self.files[file], address);
        // The game looks for exits, layer choices and the like only in the root.
        if layer != Layer::Root && matches!(tag.shape(), BodyShape::Records(_)) {
            let has_layer = tag.fields().iter().any(|field| field.name() == "layer");
            let remedy =
                if has_layer { "the layer that such an entry names is `to_layer`" } else { "leave out `layer`" };
            return Err(Error::usage(format!("{tag} entries are in no layer; {remedy}")));
        }
        let bytes = SectionEntry { file, address, bytes }.assigned(assignments)?;
        let asked = SectionEntry { file, address, bytes: &bytes }.serial();
        if let Some(serial) = asked.filter(|&serial| !file.bzs.is_unused_serial(layer, serial)) {
            let remedy = "leave out `id` to get an unused serial, and give `viewclip` for the group";
            return Err(Error::refused(format!("serial {serial} is taken in {file}; {remedy}")));
        }
        file.add(layer, tag, bytes).map(drop)
    }

    /// An actor's section in the game or in a table of actors, or else the section of its first object.
    fn usual_section(&self, actor: &str) -> Result<Tag> {
        let placed = || self.objects().find(|object| object.name_bytes() == actor.as_bytes());
        self.actors.section_of(actor.as_bytes()).or_else(|| Some(placed()?.address.tag)).ok_or_else(|| {
            let closest = self.actors.closest(actor).filter(|&name| name != actor);
            let hint = closest.map(|name| format!("did you mean `{name}`? If not, ")).unwrap_or_default();
            Error::usage(format!("unknown section for actor `{actor}`; {hint}add section=OBJ, or STAG for a trigger"))
        })
    }

    /// An entry's bytes for another room, with links changed to point to equal entries there. An exit is copied.
    fn relinked(&mut self, (file, address): Slot, target: usize, assigned: &[Assignment]) -> Result<Vec<u8>> {
        let mut bytes = self.files[file].selected(address).bytes.to_vec();
        let Ok([source, room]) = self.files.get_disjoint_mut([file, target]) else { return Ok(bytes) };
        let entry = source.selected(address);
        for (field, tag, index) in
            entry.links().filter(|(field, ..)| !assigned.iter().any(|own| field.has_name(&own.field)))
        {
            let Some(linked) = entry.linked(tag, index) else { continue };
            // Two paths with equal bytes may have different points.
            let same =
                room.section(Layer::Root, tag).position(|own| own.bytes == linked.bytes && own.points().is_empty());
            let index = match same {
                Some(index) => index,
                None if tag == Tag::SCEN && !room.is_stage_file() => {
                    room.add(Layer::Root, tag, linked.bytes.into())?.index
                }
                None => {
                    let remedy = format!("set {} to `none` first", field.name());
                    return Err(Error::refused(format!("{room} lacks the {tag} that {entry} links to; {remedy}")));
                }
            };
            field.set(&mut bytes, &index.to_string())?;
        }
        Ok(bytes)
    }

    /// The file, table and section that an entry goes to.
    fn target(&self, (file, from): Slot, to: &EntryDestination) -> Result<Slot> {
        let (own, tag) = (&self.files[file], to.section.unwrap_or(from.tag));
        if tag != from.tag && (!tag.holds_objects() || tag.shape() != from.tag.shape()) {
            return Err(Error::refused(format!("{} and {tag} hold entries of different kinds", from.tag)));
        }
        let target = match to {
            EntryDestination { stage: None, room: None, .. } => file,
            EntryDestination { stage: None, .. } => self.one_file(|other| other.is_same_stage(own), to)?,
            _ => self.one_file(|other| to.room.is_some() || other.room == own.room, to)?,
        };
        Ok((target, EntryAddress { layer: to.layer.unwrap_or(from.layer), tag, ..from }))
    }

    fn one_file(&self, among: impl Fn(&StageFile) -> bool, to: &EntryDestination) -> Result<usize> {
        let stage = to.stage.as_deref().map(|stage| self.code_of(stage));
        let is_meant = |file: &StageFile| {
            among(file)
                && stage.is_none_or(|stage| stage.eq_ignore_ascii_case(&file.stage))
                && to.room.is_none_or(|room| room.0 == file.room)
        };
        let remedy = "add stage=NAME and room=NUMBER, or room=none for the stage file";
        match (0..self.files.len()).filter(|&index| is_meant(&self.files[index])).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(Error::refused(format!("{} has no such stage or room", self.root.display()))),
            ref many => Err(Error::usage(format!("this could go into {} files; {remedy}", many.len()))),
        }
    }
}
