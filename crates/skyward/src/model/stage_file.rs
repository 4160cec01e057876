//! One stage file or room file, and where it is stored.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use roomwright_core::Checksum;

use super::{Actors, Bzs, Layer, Tag};

/// The format of a file on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileForm {
    Bzs,
    /// U8, with or without LZ11 around it.
    Archive,
    Export,
}

/// Where a `.bzs` is stored, and its content there.
#[derive(Debug)]
pub(crate) struct StoredBzs {
    pub file: PathBuf,
    pub form: FileForm,
    /// The checksum of the whole file, as it was read.
    pub checksum: Checksum,
    /// The member's path in each archive around it, outermost first.
    pub members: Vec<String>,
    pub bzs: Arc<Bzs>,
}

pub(crate) fn inner_path(file: &Path, members: &[String]) -> PathBuf {
    let mut path = file.to_owned();
    path.extend(members.iter().flat_map(|member| member.split('/')));
    path
}

/// One `.bzs`, with the stage and room that its path names.
#[derive(Clone, Debug)]
pub struct StageFile {
    /// The content. Clones share it until [`bzs_mut`](Self::bzs_mut) is called.
    pub bzs: Arc<Bzs>,
    pub(crate) stored: Arc<StoredBzs>,
    pub(crate) name: String,
    pub(crate) stage: String,
    pub(crate) room: Option<u8>,
    /// Whether the path names the stage. If not, `stage` is the file's name.
    pub(crate) is_named: bool,
    /// The folder or archive that holds the whole stage.
    pub(crate) stage_path: PathBuf,
    pub(crate) flag_index: i8,
    pub(crate) actors: Arc<Actors>,
}

impl StageFile {
    /// The content, for editing.
    pub fn bzs_mut(&mut self) -> &mut Bzs {
        Arc::make_mut(&mut self.bzs)
    }

    /// The path from the folder that was opened, through any archives, with `/` between the parts.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path as the user would type it, through any archives.
    pub fn path(&self) -> PathBuf {
        inner_path(&self.stored.file, &self.stored.members)
    }

    /// The stage that the path names, or else the file's name.
    pub fn stage(&self) -> &str {
        &self.stage
    }

    /// The room that the path names, or `None` for a stage file.
    pub fn room(&self) -> Option<u8> {
        self.room
    }

    /// The index under which the game saves the stage's scene flags, or -1 if there is none or it is unknown.
    pub fn flag_index(&self) -> i8 {
        self.flag_index
    }

    /// Whether this is a stage file rather than a room file.
    pub fn is_stage_file(&self) -> bool {
        self.bzs.section(Layer::Root, Tag::STIF).is_some()
    }

    /// Whether the game ignores the objects of this section. In a room's root, it creates only two sections' objects.
    pub(crate) fn ignores_objects(&self, layer: Layer, tag: Tag) -> bool {
        layer == Layer::Root && tag.holds_objects() && ![Tag::SOBJ, Tag::STAG].contains(&tag) && !self.is_stage_file()
    }

    pub(crate) fn is_same_stage(&self, other: &Self) -> bool {
        self.stage == other.stage && self.stage_path == other.stage_path
    }
}

/// "F000 room 0", or "F000" for a stage file.
impl fmt::Display for StageFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.stage)?;
        self.room.iter().try_for_each(|room| write!(formatter, " room {room}"))
    }
}
