//! Finding minimaps, and the game's data around them.

use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

use roomwright_core::{Error, Files, Finding, Result, Source, UNREADABLE};

use crate::{
    Dungeon, Floor, Minimap, MinimapFile,
    file::{EXPORT_ENDING, is_export, looks_like_minimap},
};

/// What a minimap's file is called: `<dungeon>_<floor>`, with `_alt` for the variant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloorName {
    /// The dungeon, as its maps name it.
    pub dungeon: String,
    /// The floor, from 0.
    pub floor: u32,
    /// Whether it is the `_alt` variant.
    pub variant: bool,
}

impl FloorName {
    /// The name of a floor's base file.
    pub fn new(dungeon: impl Into<String>, floor: u32) -> Self {
        Self { dungeon: dungeon.into(), floor, variant: false }
    }

    /// The name in a path, if the game would ask for such a file, or it is the export of one.
    pub fn of(path: &Path) -> Option<Self> {
        let stem = path.file_stem()?.to_str().filter(|_| has_ending(path, "txt") || has_ending(path, EXPORT_ENDING))?;
        let base = stem.rsplit_once('_').filter(|(_, last)| last.eq_ignore_ascii_case("alt")).map(|(base, _)| base);
        let (dungeon, number) = base.unwrap_or(stem).rsplit_once('_')?;
        let floor = number.parse::<u32>().ok().filter(|floor| floor.to_string() == number && !dungeon.is_empty())?;
        Some(Self::new(dungeon, floor).with_variant(base.is_some()))
    }

    /// The name with its ending.
    pub fn file_name(&self) -> String {
        format!("{self}.txt")
    }

    pub(crate) fn with_variant(&self, variant: bool) -> Self {
        Self { variant, ..self.clone() }
    }

    /// The key that holds `_alt` while the variant is shown.
    pub(crate) fn variant_key(&self) -> String {
        format!("{}_map", self.with_variant(false))
    }

    /// Letter case makes no difference to a file's name on Windows, where the game runs.
    pub(crate) fn is_of(&self, dungeon: &str) -> bool {
        self.dungeon.to_lowercase() == dungeon.to_lowercase()
    }
}

impl fmt::Display for FloorName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}{}", self.dungeon, self.floor, if self.variant { "_alt" } else { "" })
    }
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The user may have typed a name in another letter case than its folder has it.
pub(crate) fn has_same_name(one: &Path, other: &Path) -> bool {
    folded_name(one) == folded_name(other)
}

fn folded_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder above, also for `.` and for the empty path.
pub(crate) fn above(folder: &Path) -> PathBuf {
    folder.file_name().and(folder.parent()).map_or_else(|| folder.join(".."), Path::to_owned)
}

/// A subfolder, under the game's name for it or in one letter case.
pub(crate) fn subfolder(files: &Files, folder: &Path, name: &str) -> Option<PathBuf> {
    let spellings = [name.to_owned(), name.to_lowercase(), name.to_uppercase()];
    spellings.into_iter().map(|name| folder.join(name)).find(|path| files.is_folder(path))
}

/// The folder that holds the minimaps, given a minimap, that folder, a `Data` folder or the game's.
pub(crate) fn minimap_folder(files: &Files, path: &Path) -> PathBuf {
    if !files.is_folder(path) {
        return path.parent().unwrap_or(path).to_owned();
    }
    let in_data = || subfolder(files, &subfolder(files, path, "Data")?, "Dungeon");
    subfolder(files, path, "Dungeon").or_else(in_data).unwrap_or_else(|| path.to_owned())
}

/// Whether a file starts like a minimap or an export.
pub(crate) fn holds_minimap(files: &Files, path: &Path) -> bool {
    let text = files.text(path);
    text.is_ok_and(|source| is_export(source.text()) || looks_like_minimap(source.text()))
}

/// One minimap on disk, readable or not.
pub(crate) struct Entry {
    pub path: PathBuf,
    pub name: Option<FloorName>,
    content: Result<MinimapFile, Vec<Finding>>,
    /// The text that it was built from, if the file is an export.
    pub export: Option<Source>,
}

impl Entry {
    pub fn open(files: &Files, path: &Path) -> Result<Self> {
        let mut export = None;
        let read = files.text(path).and_then(|source| {
            if is_export(source.text()) || has_ending(path, EXPORT_ENDING) && !looks_like_minimap(source.text()) {
                MinimapFile::build(export.insert(source), path)
            } else {
                MinimapFile::parse(source)
            }
        });
        let content = match read {
            Ok(file) => Ok(file),
            Err(Error::Unreadable(findings)) => Err(findings),
            Err(other) => return Err(other),
        };
        Ok(Self { path: path.to_owned(), name: FloorName::of(path), content, export })
    }

    /// The file that a path names, or the minimaps of a folder.
    pub fn open_all(files: &Files, path: &Path) -> Result<Vec<Self>> {
        if !files.is_folder(path) {
            return Ok(vec![Self::open(files, path)?]);
        }
        let is_minimap = |path: &Path| {
            FloorName::of(path).is_some()
                || (has_ending(path, "txt") || has_ending(path, EXPORT_ENDING)) && holds_minimap(files, path)
        };
        let mut paths = files.list(&minimap_folder(files, path))?;
        // Where a floor lies beside its own export, the game's form is the one that counts.
        let names: HashSet<String> = paths.iter().map(|path| folded_name(path)).collect();
        let is_shadowed =
            |path: &Path| has_ending(path, EXPORT_ENDING) && names.contains(&folded_name(&path.with_extension("txt")));
        paths.retain(|path| is_minimap(path) && !is_shadowed(path));
        let entries = Self::open_in_order(files, &paths)?;
        if entries.is_empty() {
            let finding = UNREADABLE.in_file(path, "the folder holds no minimap");
            return Err(finding.remedy("name the game's Data folder, or one with files such as one_0.txt").into());
        }
        Ok(entries)
    }

    /// The files of one dungeon that lie beside `path` and are in the same form, `path` among them.
    pub fn open_dungeon(files: &Files, path: &Path, dungeon: &str) -> Result<Vec<Self>> {
        let mut paths = files.list(path.parent().unwrap_or(path))?;
        paths.retain(|other| {
            let is_kin = FloorName::of(other).is_some_and(|name| name.is_of(dungeon));
            is_kin && !has_same_name(other, path) && has_ending(other, "txt") == has_ending(path, "txt")
        });
        paths.extend(files.is_file(path).then(|| path.to_owned()));
        Self::open_in_order(files, &paths)
    }

    fn open_in_order(files: &Files, paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut entries = paths.iter().map(|path| Self::open(files, path)).collect::<Result<Vec<_>>>()?;
        entries.sort_by_cached_key(|entry| {
            entry.name.as_ref().map(|name| (name.dungeon.to_lowercase(), name.floor, name.variant))
        });
        Ok(entries)
    }

    pub fn readable(&self) -> Option<&MinimapFile> {
        self.content.as_ref().ok()
    }

    pub fn file(&self) -> Result<&MinimapFile> {
        self.content.as_ref().map_err(|findings| Error::Unreadable(findings.clone()))
    }

    pub fn map(&self) -> Result<&Minimap> {
        self.file().map(MinimapFile::map)
    }

    /// What the reader found.
    pub fn faults(&self) -> &[Finding] {
        self.content.as_ref().map_or_else(Vec::as_slice, |file| &file.faults)
    }

    /// Its name without the ending.
    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    /// The floor that it is; under any other name it counts as floor 0 of a dungeon of that name.
    pub fn floor_name(&self) -> FloorName {
        self.name.clone().unwrap_or_else(|| FloorName::new(self.stem(), 0))
    }

    /// It as a dungeon of one floor. A variant stands in for its own base.
    pub fn alone(&self) -> Result<Dungeon> {
        let (name, map) = (self.floor_name(), self.map()?);
        let floor = Floor { number: name.floor, map: map.clone(), variant: name.variant.then(|| map.clone()) };
        Ok(Dungeon { name: name.dungeon, floors: vec![floor] })
    }
}

/// The entries of one dungeon, among those that [`Entry::open_all`] gave.
pub(crate) fn of_dungeon<'a>(entries: &'a [Entry], dungeon: &str) -> &'a [Entry] {
    let wanted = Some(dungeon.to_lowercase());
    let own = |entry: &Entry| entry.name.as_ref().map(|name| name.dungeon.to_lowercase());
    &entries
        [entries.partition_point(|entry| own(entry) < wanted)..entries.partition_point(|entry| own(entry) <= wanted)]
}

/// One dungeon's files.
pub(crate) struct Stack<'a> {
    pub name: &'a str,
    /// The base file and variant of floors 0, 1, 2 and so on, up to the first that is missing.
    pub floors: Vec<(&'a Entry, Option<&'a Entry>)>,
    /// The files that the game does not get to.
    pub stranded: Vec<(&'a FloorName, &'a Entry)>,
}

/// Sorts entries into dungeons, as the game loads them. They are in the order that [`Entry::open_all`] gives.
pub(crate) fn stacks(entries: &[Entry]) -> Vec<Stack<'_>> {
    let mut stacks: Vec<Stack<'_>> = Vec::new();
    for (name, entry) in entries.iter().filter_map(|entry| Some((entry.name.as_ref()?, entry))) {
        if !stacks.last().is_some_and(|stack| name.is_of(stack.name)) {
            stacks.push(Stack { name: &name.dungeon, floors: Vec::new(), stranded: Vec::new() });
        }
        let stack = stacks.last_mut().expect("one was just made");
        let loaded = stack.floors.len();
        match stack.floors.get_mut(name.floor as usize) {
            Some((_, variant @ None)) if name.variant => *variant = Some(entry),
            None if !name.variant && name.floor as usize == loaded => stack.floors.push((entry, None)),
            _ => stack.stranded.push((name, entry)),
        }
    }
    stacks
}

impl<'a> Stack<'a> {
    /// The readable files that the game loads, each with its floor's number.
    pub fn files(&self) -> impl Iterator<Item = (usize, &'a Entry, &'a MinimapFile)> {
        let entries = self.floors.iter().enumerate().flat_map(|(floor, &(base, variant))| {
            std::iter::once(base).chain(variant).map(move |entry| (floor, entry))
        });
        entries.filter_map(|(floor, entry)| Some((floor, entry, entry.readable()?)))
    }

    pub fn dungeon(&self) -> Result<Dungeon> {
        let floor = |(number, (base, variant)): (u32, &(&Entry, Option<&Entry>))| {
            Ok(Floor { number, map: base.map()?.clone(), variant: variant.map(Entry::map).transpose()?.cloned() })
        };
        Ok(Dungeon { name: self.name.into(), floors: (0..).zip(&self.floors).map(floor).collect::<Result<_>>()? })
    }
}

/// The dungeons of a folder as the game loads them, or the one that a file is a floor of.
///
/// A file that the game would not load comes as a dungeon of that one floor, if the path names it.
pub fn read_dungeons(files: &Files, path: &Path) -> Result<Vec<Dungeon>> {
    if files.is_folder(path) {
        let entries = Entry::open_all(files, path)?;
        return stacks(&entries).iter().filter(|stack| !stack.floors.is_empty()).map(Stack::dungeon).collect();
    }
    let entry = Entry::open(files, path)?;
    let siblings = entry.name.as_ref().map(|name| Entry::open_dungeon(files, path, &name.dungeon)).transpose()?;
    let stacks = stacks(siblings.as_deref().unwrap_or_default());
    let is_it = |other: &Entry| other.path == path;
    let own = stacks
        .iter()
        .find(|stack| stack.floors.iter().any(|(base, variant)| is_it(base) || variant.is_some_and(is_it)));
    Ok(vec![own.map_or_else(|| entry.alone(), Stack::dungeon)?])
}
