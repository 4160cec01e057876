//! Writes a world in another format. The source is lowered to a [`LabelledGraph`], and each target reads only that.

mod adventure;
mod dot;
pub(crate) mod html;
mod minimap;
mod names;
mod positions;
pub(crate) mod randomizer;
mod tiled;

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use roomwright_adventure::World;
use roomwright_core::{
    Changes, Error, Files, Result,
    checksum::{Comment, mark_generated},
    graph::{
        Requirement, RoomId,
        labelled_graph::{Area, LabelledGraph},
    },
    words,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a world can be converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// A text adventure: a folder, or one file if its name ends in `.adventure`.
    Adventure,
    /// Link's Awakening minimaps: a folder, or one dungeon's files if the name ends in `.txt`.
    Minimap,
    /// A map for the Tiled editor, and the picture of its tiles.
    Tiled,
    /// A Graphviz graph.
    Dot,
    /// A room pool that the Zelda II Randomizer turns back into the same palaces. Only a palace set can become one.
    Randomizer,
    /// One web page that plays a text adventure. Any other world becomes an adventure first.
    Html,
}

impl Target {
    /// Every target.
    pub const ALL: [Self; 6] = [Self::Adventure, Self::Minimap, Self::Tiled, Self::Dot, Self::Randomizer, Self::Html];

    /// The target's name, which [`FromStr`] accepts.
    pub fn name(self) -> &'static str {
        ["adventure", "minimap", "tiled", "dot", "randomizer", "html"][self as usize]
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|target| target.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown_name("target format", name, Self::ALL.map(Self::name)))
    }
}

/// The files of a conversion, and how they differ in meaning from their source.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversion {
    /// The files.
    pub changes: Changes,
    /// What could not be carried over.
    pub lost: Vec<String>,
    /// What the target needs and the source does not have.
    pub added: Vec<String>,
    /// What the user must do with the files, in order.
    #[serde(default)]
    pub steps: Vec<String>,
}

pub(crate) fn convert(mut world: LabelledGraph, target: Target, files: &Files, out: &Path) -> Result<Conversion> {
    let mut conversion = Conversion { lost: std::mem::take(&mut world.losses), ..Conversion::default() };
    let empty = world.areas.extract_if(.., |area| area.rooms().is_empty());
    conversion.lost.extend(empty.map(|area| format!("{}, which has no room", area.name)));
    if world.areas.is_empty() {
        return Err(Error::refused("there is no room to convert"));
    }
    match target {
        Target::Randomizer => {
            return Err(Error::usage("only a Zelda II palace set can be converted for the Randomizer"));
        }
        Target::Adventure => adventure::write(&world, files, out, &mut conversion)?,
        Target::Html => {
            let (mut memory, folder) = (Files::memory(), Path::new("game"));
            adventure::write(&world, &memory, folder, &mut conversion)?;
            memory.apply(&conversion.changes);
            conversion.changes = html::write(&World::open(&memory, folder)?, files, out)?;
        }
        Target::Minimap => minimap::write(&world, files, out, &mut conversion)?,
        Target::Tiled => {
            for page in pages(&world, files, out, "tmx") {
                tiled::write(&world, &page, &mut conversion)?;
            }
        }
        Target::Dot => {
            for Page { path, title, areas } in pages(&world, files, out, "dot") {
                conversion.changes.create(path, mark_generated(dot::text(&world, title, areas), Comment::Slashes));
            }
        }
    }
    Ok(conversion)
}

/// One output file, and the areas that it shows.
struct Page<'a> {
    path: PathBuf,
    title: &'a str,
    areas: &'a [Area],
}

/// One file for all areas or, in a folder, one for each.
fn pages<'a>(world: &'a LabelledGraph, files: &Files, out: &Path, extension: &str) -> Vec<Page<'a>> {
    if !files.names_folder(out) {
        return vec![Page { path: out.to_owned(), title: &world.title, areas: &world.areas }];
    }
    let mut stems = names::UniqueNames::default();
    let mut path = |area: &Area| out.join(format!("{}.{extension}", stems.file_stem(&area.name)));
    world.areas.chunks(1).map(|areas| Page { path: path(&areas[0]), title: &areas[0].name, areas }).collect()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A note that starts with a count, or `None` if the count is 0: "3 drops, which …".
fn counted(count: usize, noun: &str, rest: &str) -> Option<String> {
    (count > 0).then(|| words::count(count, noun) + rest)
}

/// How many rooms have a requirement.
fn gated_rooms(area: &Area) -> usize {
    RoomId::all(area.rooms().len()).filter(|&room| area.graph().needs(room) != Requirement::ALWAYS).count()
}

/// How many openings have a lock.
fn locked_links(area: &Area) -> usize {
    area.link_pairs().iter().filter(|pair| area.links()[pair.link].lock.is_some()).count()
}
