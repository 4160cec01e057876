//! Changing, adding, moving and deleting entries, keeping serials and `OBJN` valid.

pub(crate) mod destination;
mod in_file;

use roomwright_core::{Assignment, Error, Result, words};
use rustc_hash::FxHashSet;

use crate::{
    edit::destination::Destination,
    model::{
        bzs::{EntryAddress, Layer},
        defaults::blank,
        entry::SectionEntry,
        field::{EntryField, FieldMeaning, ObjectWord},
        flag::FlagSpace,
        literals,
        stage_file::StageFile,
        stages::Stages,
        tag::{BodyShape, Tag},
    },
    records::selection::Selection,
};

/// The game looks for exits, layer choices and the like only in the root, so a `layer` for such an entry is a mistake.
fn require_table(tag: Tag, layer: Layer) -> Result<()> {
    if layer == Layer::Root || !matches!(tag.shape(), BodyShape::Records(_)) {
        return Ok(());
    }
    let has_layer = tag.fields().iter().any(|field| field.name() == "layer");
    let remedy =
        if has_layer { "the field for the layer that the entry names is `to_layer`" } else { "leave out `layer`" };
    Err(Error::usage(format!("{tag} entries are in no layer; {remedy}")))
}

impl Stages {
    /// Each selected entry's file and address.
    fn addresses(&self, selection: &Selection) -> Vec<(usize, EntryAddress)> {
        let in_file = |(index, file)| selection.in_file(file).into_iter().map(move |entry| (index, entry.address));
        self.files.iter().enumerate().flat_map(in_file).collect()
    }

    /// Sets fields of the selected entries, and returns how many there were.
    pub fn set(&mut self, selection: &Selection, assignments: &[Assignment]) -> Result<usize> {
        let is_place =
            |name: &&str| ["stage", "room", "layer", "section"].iter().any(|own| own.eq_ignore_ascii_case(name));
        let selected = self.addresses(selection);
        let place = assignments.iter().map(|assignment| assignment.field.as_str()).find(is_place);
        if let Some(place) = place.filter(|_| selected.iter().any(|(_, address)| address.tag.holds_objects())) {
            return Err(Error::usage(format!("an object's {place} is changed with `edit PATH move {place}=…`")));
        }
        if selected.iter().any(|(_, address)| address.tag.holds_objects()) {
            self.require_actors(assignments)?;
        }
        for &(file, address) in &selected {
            self.files[file].set(address, assignments).map_err(Error::refused)?;
        }
        Ok(selected.len())
    }

    /// Moves the selected entries through space.
    pub fn shift(&mut self, selection: &Selection, by: [f32; 3]) -> Result<usize> {
        let selected = self.addresses(selection);
        for &(file, address) in &selected {
            let entry = self.files[file].entry(address).expect("it was just selected");
            let from = entry.position().ok_or_else(|| Error::refused(format!("{entry} has no position")))?;
            let to = (0..3).filter(|&axis| by[axis] != 0.0).map(|axis| Assignment {
                field: ["posx", "posy", "posz"][axis].into(),
                value: (from[axis] + by[axis]).to_string(),
            });
            self.files[file].set(address, &to.collect::<Vec<_>>()).map_err(Error::refused)?;
        }
        Ok(selected.len())
    }

    /// Deletes the selected entries.
    pub fn delete(&mut self, selection: &Selection) -> Result<usize> {
        let selected = self.addresses(selection);
        for &(file, address) in selected.iter().rev() {
            self.files[file].delete(address).map_err(Error::refused)?;
        }
        Ok(selected.len())
    }

    /// Moves the selected objects to another layer, room or section.
    pub fn move_to(&mut self, selection: &Selection, to: &Destination) -> Result<usize> {
        let selected = self.addresses(selection);
        let mut moving = Vec::new();
        for &(file, address) in selected.iter().rev() {
            let (target, layer, tag) = self.target(file, address, to)?;
            if !address.tag.holds_objects() {
                return Err(Error::refused(format!("only objects can be moved, and {} holds no objects", address.tag)));
            }
            if (target, layer, tag) != (file, address.layer, address.tag) {
                moving.push((target, layer, tag, self.relinked(file, address, target, &[])?));
                self.files[file].take(address);
            }
        }
        for (target, layer, tag, bytes) in moving.into_iter().rev() {
            self.files[target].add(layer, tag, bytes).map_err(Error::refused)?;
        }
        Ok(selected.len())
    }

    /// Adds a copy of each selected entry, with a new serial, no view-clip group, and some fields changed.
    pub fn copy(&mut self, selection: &Selection, to: &Destination, assignments: &[Assignment]) -> Result<usize> {
        let selected = self.addresses(selection);
        if selected.iter().any(|(_, address)| address.tag.holds_objects()) {
            self.require_actors(assignments)?;
        }
        for &(file, address) in &selected {
            let (target, layer, tag) = self.target(file, address, to)?;
            require_table(tag, layer)?;
            let mut bytes = self.relinked(file, address, target, assignments)?;
            if tag.holds_objects() {
                ObjectWord::Id.set_bits(&mut bytes, u32::MAX, u32::MAX);
            }
            self.add_assigned(target, EntryAddress { layer, tag, index: 0 }, bytes, assignments)?;
        }
        Ok(selected.len())
    }

    /// Adds an object of the actor `what`, or an entry of the section `what`, to the one file that is meant.
    pub fn add(&mut self, files: &Selection, to: &Destination, what: &str, assignments: &[Assignment]) -> Result<()> {
        let file = self.one_file(|file| files.accepts_file(file), to)?;
        let is_actor = || self.actor_names().any(|name| name == what.as_bytes());
        let record =
            what.parse::<Tag>().ok().filter(|tag| !tag.holds_objects() && (tag.as_str() == what || !is_actor()));
        let tag = record.or(to.section).map_or_else(|| self.usual_section(what), Ok)?;
        let layer = to.layer.unwrap_or(if tag.entry_size().is_none() || tag.holds_objects() {
            Layer::Number(0)
        } else {
            Layer::Root
        });
        if record.is_some() && tag.shape() == BodyShape::Names {
            let name = match assignments {
                [Assignment { field, value }] if field.eq_ignore_ascii_case("name") && !value.trim().is_empty() => {
                    value
                }
                _ => return Err(Error::usage(format!("give one name: add {tag} name=NAME"))),
            };
            let (file, name) = (&mut self.files[file], literals::encode(name.trim()).map_err(Error::refused)?);
            return if file.bzs.lists(layer, tag, &name) {
                Ok(())
            } else {
                file.add(layer, tag, name.into()).map(drop).map_err(Error::refused)
            };
        }
        if record.is_some() != matches!(tag.shape(), BodyShape::Records(_)) || tag.entry_size().is_none() {
            return Err(Error::usage(format!("{what} cannot be added to {tag}")));
        }
        let name = record.is_none().then(|| Assignment { field: "name".into(), value: what.into() });
        let assignments: Vec<_> = name.into_iter().chain(assignments.iter().cloned()).collect();
        require_table(tag, layer)?;
        if record.is_none() {
            self.require_actors(&assignments)?;
        }
        let mut bytes = blank(tag, what.as_bytes(), &self.actors);
        self.assign_unused_number(file, tag, what, &mut bytes);
        self.add_assigned(file, EntryAddress { layer, tag, index: 0 }, bytes, &assignments)
    }

    /// Gives a new entrance or chest an unused number, because these fields have no "none" value.
    fn assign_unused_number(&self, file: usize, tag: Tag, actor: &str, bytes: &mut [u8]) {
        let file = &self.files[file];
        let is_chest =
            |field: &&EntryField| matches!(field.meaning, FieldMeaning::Flag { space: FlagSpace::Chest, .. });
        let (field, taken): (_, FxHashSet<_>) = match self.actors.get(actor.as_bytes()).fields().iter().find(is_chest) {
            Some(field) => {
                let sharing = self.files.iter().filter(|other| other.flag_index == file.flag_index);
                let chests = sharing.flat_map(StageFile::objects).flat_map(|object| object.uses());
                (field, chests.filter(|found| is_chest(&found.field)).map(|found| found.flag.number.into()).collect())
            }
            None if tag == Tag::PLY => (
                &tag.fields()[0],
                file.section(Layer::Root, tag).filter_map(|own| own.integer("entrance_id")).collect(),
            ),
            None => return,
        };
        field.set_truncated(bytes, (0..).find(|number| !taken.contains(number)).unwrap_or_default());
    }

    fn add_assigned(
        &mut self,
        file: usize,
        at: EntryAddress,
        bytes: Vec<u8>,
        assignments: &[Assignment],
    ) -> Result<()> {
        let file = &mut self.files[file];
        let bytes = file.assigned(at, bytes, assignments).map_err(Error::refused)?;
        let asked = SectionEntry { file, address: at, bytes: &bytes }.serial();
        if let Some(serial) = asked.filter(|&serial| file.bzs.serials_loaded_with(at.layer)[usize::from(serial)]) {
            let remedy = "leave out `id` to get an unused serial, and give `viewclip` for the group";
            return Err(Error::refused(format!("serial {serial} is taken in {file}; {remedy}")));
        }
        file.add(at.layer, at.tag, bytes).map(drop).map_err(Error::refused)
    }

    /// The actors of the table and of the opened stages, with repeats.
    fn actor_names(&self) -> impl Iterator<Item = &[u8]> {
        self.actors.iter().map(|(name, _)| name).chain(self.objects().map(|object| object.name_bytes()))
    }

    /// Refuses a known actor's name in the wrong letter case, because the game would not find the actor.
    fn require_actors(&self, assignments: &[Assignment]) -> Result<()> {
        let names =
            assignments.iter().filter(|own| ["name", "actor"].iter().any(|key| own.field.eq_ignore_ascii_case(key)));
        for name in names.map(|own| own.value.trim()) {
            let alike: Vec<_> = self.actor_names().filter(|own| own.eq_ignore_ascii_case(name.as_bytes())).collect();
            if let Some(meant) = alike.first().filter(|_| !alike.contains(&name.as_bytes())) {
                return Err(Error::usage(format!("the actor `{name}` must be written `{}`", literals::decode(meant))));
            }
        }
        Ok(())
    }

    /// An actor's section according to the table of actors, or else the section of its first object.
    fn usual_section(&self, actor: &str) -> Result<Tag> {
        let placed = || self.objects().find(|object| object.name_bytes() == actor.as_bytes());
        self.actors.get(actor.as_bytes()).section.or_else(|| Some(placed()?.address.tag)).ok_or_else(|| {
            let closest = words::closest(actor, self.actor_names().filter_map(|name| str::from_utf8(name).ok()));
            let hint = closest.map(|name| format!("did you mean `{name}`? If not, ")).unwrap_or_default();
            Error::usage(format!(
                "the section of actor `{actor}` is not known; {hint}add section=OBJ, or STAG for a trigger"
            ))
        })
    }

    /// An entry's bytes for another room, with links changed to point to equal entries there. An exit is copied.
    fn relinked(
        &mut self,
        file: usize,
        address: EntryAddress,
        target: usize,
        assigned: &[Assignment],
    ) -> Result<Vec<u8>> {
        let entry = self.files[file].entry(address).expect("it was just selected");
        let is_kept = |field: &EntryField| file != target && !assigned.iter().any(|own| field.has_name(&own.field));
        let links = entry
            .links()
            .filter(|(field, ..)| is_kept(field))
            .filter_map(|(field, tag, index)| Some((field.clone(), tag, entry.linked(tag, index)?.bytes.to_vec())));
        let (links, mut bytes, name): (Vec<_>, _, _) = (links.collect(), entry.bytes.to_vec(), entry.to_string());
        let room = &mut self.files[target];
        for (field, tag, linked) in links {
            // Two paths with equal bytes may have different points.
            let same = room.section(Layer::Root, tag).position(|own| own.bytes == linked && own.points().is_empty());
            let index = match same {
                Some(index) => Ok(index),
                None if tag == Tag::SCEN && !room.is_stage_file() => {
                    room.add(Layer::Root, tag, linked).map(|at| at.index)
                }
                None => {
                    Err(format!("{room} lacks the {tag} that {name} links to; set {} to `none` first", field.name()))
                }
            };
            index.and_then(|index| field.set(&mut bytes, &index.to_string())).map_err(Error::refused)?;
        }
        Ok(bytes)
    }

    /// The file, table and section that an entry goes to.
    fn target(&self, file: usize, from: EntryAddress, to: &Destination) -> Result<(usize, Layer, Tag)> {
        let (own, tag) = (&self.files[file], to.section.unwrap_or(from.tag));
        if tag != from.tag && (!tag.holds_objects() || tag.shape() != from.tag.shape()) {
            return Err(Error::refused(format!("{} and {tag} hold entries of different kinds", from.tag)));
        }
        let target = match to {
            Destination { stage: None, room: None, .. } => file,
            Destination { stage: None, .. } => {
                self.one_file(|other| other.stage == own.stage && other.stage_path == own.stage_path, to)?
            }
            _ => self.one_file(|_| true, &Destination { room: to.room.or(Some(own.room)), ..to.clone() })?,
        };
        Ok((target, to.layer.unwrap_or(from.layer), tag))
    }

    fn one_file(&self, among: impl Fn(&StageFile) -> bool, to: &Destination) -> Result<usize> {
        let is_meant = |file: &StageFile| {
            among(file)
                && to.stage.as_ref().is_none_or(|stage| stage.eq_ignore_ascii_case(&file.stage))
                && to.room.is_none_or(|room| room == file.room)
        };
        match (0..self.files.len()).filter(|&index| is_meant(&self.files[index])).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(Error::refused(format!("{} has no such stage or room", self.root.display()))),
            ref many => Err(Error::usage(format!(
                "this could go into {} files; add stage=NAME and room=NUMBER, or room=none for the stage file",
                many.len()
            ))),
        }
    }
}
