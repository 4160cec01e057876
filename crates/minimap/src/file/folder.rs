//! The minimaps of a folder, and the dungeons that they form.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use roomwright_core::{Changes, Error, Files, Finding, Result, Source, UNREADABLE};

use super::{
    MinimapFile,
    export::is_export,
    lines::looks_like_minimap,
    paths::{folded_name, has_extension, has_same_name, stem},
};
use crate::model::{Dungeon, EXPORT_EXTENSION, Floor, FloorName, Minimap};

/// Whether a file starts like a minimap or an export.
pub(crate) fn holds_minimap(files: &Files, path: &Path) -> bool {
    let text = files.text(path);
    text.is_ok_and(|source| is_export(source.text()) || looks_like_minimap(source.text()))
}

/// One minimap or export in a folder, which may have failed to parse.
pub(crate) struct FolderEntry {
    pub path: PathBuf,
    /// A file with a name that the game never loads counts as floor 0 of a dungeon with that name.
    pub floor: FloorName,
    has_floor_name: bool,
    content: Result<MinimapFile, Vec<Finding>>,
    /// The text that it was built from, if the file is an export.
    pub export: Option<Source>,
}

impl FolderEntry {
    pub fn open(files: &Files, path: &Path) -> Result<Self> {
        let mut export = None;
        let read = files.text(path).and_then(|source| {
            if is_export(source.text()) || has_extension(path, EXPORT_EXTENSION) && !looks_like_minimap(source.text()) {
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
        let name = FloorName::of(path);
        let (has_floor_name, floor) = (name.is_some(), name.unwrap_or_else(|| FloorName::new(stem(path), 0)));
        Ok(Self { path: path.to_owned(), floor, has_floor_name, content, export })
    }

    /// The minimaps among `paths`, which are the files that were found for `folder`.
    pub fn open_all(files: &Files, folder: &Path, mut paths: Vec<PathBuf>) -> Result<Vec<Self>> {
        let is_minimap = |path: &Path| {
            FloorName::of(path).is_some() || FloorName::has_minimap_extension(path) && holds_minimap(files, path)
        };
        // If a floor and its export are in one folder, the export is ignored.
        let names: HashSet<String> = paths.iter().map(|path| folded_name(path)).collect();
        let is_shadowed = |path: &Path| {
            has_extension(path, EXPORT_EXTENSION) && names.contains(&folded_name(&path.with_extension("txt")))
        };
        paths.retain(|path| is_minimap(path) && !is_shadowed(path));
        let entries = Self::open_in_order(files, &paths)?;
        if entries.is_empty() {
            let finding = UNREADABLE.in_file(folder, "the folder contains no minimap");
            return Err(finding.remedy("name the game's Data folder, or a folder with files such as one_0.txt").into());
        }
        Ok(entries)
    }

    /// The files of one dungeon among `paths` that are in the same form as `path`, including `path`.
    pub fn open_dungeon(files: &Files, path: &Path, dungeon: &str, mut paths: Vec<PathBuf>) -> Result<Vec<Self>> {
        paths.retain(|other| {
            let is_same_dungeon = FloorName::of(other).is_some_and(|name| name.is_of(dungeon));
            is_same_dungeon && !has_same_name(other, path) && has_extension(other, "txt") == has_extension(path, "txt")
        });
        paths.extend(files.is_file(path).then(|| path.to_owned()));
        Self::open_in_order(files, &paths)
    }

    pub fn open_in_order(files: &Files, paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut entries = paths.iter().map(|path| Self::open(files, path)).collect::<Result<Vec<_>>>()?;
        entries.sort_by_cached_key(|entry| {
            entry.name().map(|name| (name.dungeon.to_lowercase(), name.floor, name.variant))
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

    /// The parser's findings.
    pub fn findings(&self) -> &[Finding] {
        self.content.as_ref().map_or_else(Vec::as_slice, |file| &file.findings)
    }

    /// The file name without its extension.
    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    /// The floor, if the game loads a file with this name.
    pub fn name(&self) -> Option<&FloorName> {
        self.has_floor_name.then_some(&self.floor)
    }

    pub fn require_name(&self) -> Result<&FloorName> {
        let path = self.path.display();
        self.name()
            .ok_or_else(|| Error::refused(format!("{path} belongs to no dungeon; give it a name such as one_0.txt")))
    }

    /// The bytes that were parsed. They are read again only if the file could not be parsed.
    pub fn bytes(&self, files: &Files) -> Result<Vec<u8>> {
        let source = self.export.as_ref().or(self.readable().map(MinimapFile::source));
        source.map_or_else(|| files.read(&self.path), |source| Ok(source.bytes().to_vec()))
    }

    /// A dungeon with only this floor. A variant is also used as its base.
    pub fn alone(&self) -> Result<Dungeon> {
        let (name, map) = (self.floor.clone(), self.map()?);
        let floor = Floor { number: name.floor, map: map.clone(), variant: name.variant.then(|| map.clone()) };
        Ok(Dungeon { name: name.dungeon, floors: vec![floor] })
    }
}

/// The entries of one dungeon, among those that [`FolderEntry::open_all`] gave.
pub(crate) fn of_dungeon<'a>(entries: &'a [FolderEntry], dungeon: &str) -> &'a [FolderEntry] {
    let wanted = Some(dungeon.to_lowercase());
    let own = |entry: &FolderEntry| entry.name().map(|name| name.dungeon.to_lowercase());
    let rest = &entries[entries.partition_point(|entry| own(entry) < wanted)..];
    &rest[..rest.partition_point(|entry| own(entry) == wanted)]
}

/// One dungeon's files.
pub(crate) struct DungeonFiles<'a> {
    pub name: &'a str,
    /// The base file and variant of floors 0, 1, 2 and so on, up to the first that is missing.
    pub floors: Vec<(&'a FolderEntry, Option<&'a FolderEntry>)>,
    /// The files that the game never loads.
    pub unloaded: Vec<&'a FolderEntry>,
}

/// Groups entries into dungeons, as the game loads them. They must be sorted as by [`FolderEntry::open_all`].
pub(crate) fn by_dungeon(entries: &[FolderEntry]) -> Vec<DungeonFiles<'_>> {
    let mut dungeons: Vec<DungeonFiles<'_>> = Vec::new();
    for (name, entry) in entries.iter().filter_map(|entry| Some((entry.name()?, entry))) {
        if !dungeons.last().is_some_and(|dungeon| name.is_of(dungeon.name)) {
            dungeons.push(DungeonFiles { name: &name.dungeon, floors: Vec::new(), unloaded: Vec::new() });
        }
        let dungeon = dungeons.last_mut().expect("one was just added");
        let next_floor = dungeon.floors.len();
        match dungeon.floors.get_mut(name.floor as usize) {
            Some((_, variant @ None)) if name.variant => *variant = Some(entry),
            None if !name.variant && name.floor as usize == next_floor => dungeon.floors.push((entry, None)),
            _ => dungeon.unloaded.push(entry),
        }
    }
    dungeons
}

impl<'a> DungeonFiles<'a> {
    pub fn loads(&self, entry: &FolderEntry) -> bool {
        entry.name().is_some() && !self.unloaded.iter().any(|other| other.path == entry.path)
    }

    /// The readable files that the game loads, each with its floor's number.
    pub fn files(&self) -> impl Iterator<Item = (usize, &'a FolderEntry, &'a MinimapFile)> {
        let entries = self.floors.iter().enumerate().flat_map(|(floor, &(base, variant))| {
            std::iter::once(base).chain(variant).map(move |entry| (floor, entry))
        });
        entries.filter_map(|(floor, entry)| Some((floor, entry, entry.readable()?)))
    }

    pub fn dungeon(&self) -> Result<Dungeon> {
        let floor = |(number, (base, variant)): (u32, &(&FolderEntry, Option<&FolderEntry>))| {
            Ok(Floor { number, map: base.map()?.clone(), variant: variant.map(FolderEntry::map).transpose()?.cloned() })
        };
        Ok(Dungeon { name: self.name.into(), floors: (0..).zip(&self.floors).map(floor).collect::<Result<_>>()? })
    }
}

impl Dungeon {
    /// Creates the dungeon's files in `folder`, without replacing existing files.
    pub fn to_files(&self, folder: &Path) -> Result<Changes> {
        if self.name.is_empty()
            || self.name.contains(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter))
        {
            return Err(Error::refused(format!("`{}` cannot be used in a file name; rename the dungeon", self.name)));
        }
        let mut changes = Changes::new();
        self.maps().for_each(|(name, map)| changes.create(folder.join(name.file_name()), map.to_text()));
        Ok(changes)
    }
}
