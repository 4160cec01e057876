//! Icons against the chests and bosses that the game places.

use std::{collections::HashSet, path::Path};

use roomwright_core::{Finding, Severity, Splice, words};

use super::{
    NARROWED,
    evidence::Evidence,
    floor::{MALFORMED_ICON, malformed},
    never_set, unchecked,
};
use crate::{
    file::{DungeonFiles, FolderEntry, MinimapFile},
    game::{DungeonData, DungeonObject, DungeonObjectKind, GameData, MAX_SUGGESTIONS, SCRIPT},
    model::{Cell, Icon, IconField, IconKind, Tile},
};

roomwright_core::checks! {
    MISSING_ICON = Warning MissingIcon "A chest or a boss has no icon."
        "The compass never shows the chest or boss. The automatic fix adds the icon. In these cases the finding is a \
        note and has no fix: the chest holds the compass, so its icon could never be seen; the room is hidden or only \
        bombs open it, so it may be a secret; the chest is in a side room; the cell has the icon of another chest.";
    MISPLACED_ICON = Warning MisplacedIcon "An icon is not in the cell of the chest or boss that sets its key."
        "The compass sends players to the wrong room. The automatic fix moves the icon, unless the right cell is not \
        a room or already has an icon. An object in a side room belongs to the cell of the door that leads there.";
    WRONG_ICON = Warning WrongIcon "An icon does not match the chest or boss in its cell."
        "The icon has the wrong picture, or a key that another object sets, so it disappears too early or stays after \
        the chest is opened. The automatic fix gives it the picture and key of the chest or boss in the cell. If the \
        cell has neither, and something else sets the key, this is a note.";
    KEY_NEVER_SET = Warning KeyNeverSet "Nothing in the maps or the script sets the key of an icon or an override."
        "The icon stays after its chest is opened, or the override never applies. Keys are compared exactly, \
        including letter case. The finding suggests the right key, and the automatic fix gives an icon the key of the \
        chest or boss in its cell. `list` shows every key in the table `keys`.";
    MAPS_DISAGREE = Warning MapsDisagree "Two maps of one floor disagree about a chest or a boss."
        "Both maps name the same dungeon and floor, and they have one key in different cells, or different keys in one \
        cell. One minimap cannot be right for both, so there is no automatic fix. Usually one map is an old copy: move \
        it out of the Maps folder. If the maps are two states of the floor, give the second one an _alt variant.";
}

/// Checks one file of a floor that some map names.
struct IconChecker<'a> {
    loaded: &'a DungeonFiles<'a>,
    dungeon: &'a DungeonData,
    data: &'a GameData,
    floor: u32,
    entry: &'a FolderEntry,
    file: &'a MinimapFile,
    evidence: Evidence<'a>,
    /// The chests and bosses of the floor that have no icon in this file.
    unmarked: Vec<&'a DungeonObject>,
}

/// What is wrong with one icon field, and the object that the field was meant to mark.
type IconProblem<'a> = Option<(Finding, Option<&'a DungeonObject>)>;

pub(super) fn check<'a>(
    loaded: &DungeonFiles<'a>,
    dungeon: &DungeonData,
    data: &GameData,
    explained: &mut HashSet<(&'a Path, Cell)>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (floor, entry, file) in loaded.files().filter(|(floor, ..)| dungeon.floors.contains_key(&(*floor as u32))) {
        let unmarked =
            dungeon.on(floor as u32).iter().filter(|object| object.wants_icon() && !marks(file, dungeon, object));
        let (floor, evidence) = (floor as u32, Evidence::new(data, dungeon, floor as u32, file.map()));
        let checker = IconChecker { loaded, dungeon, data, floor, entry, file, evidence, unmarked: unmarked.collect() };
        if !entry.floor.variant {
            findings.extend(checker.disagreements());
        }
        let mut accounted = HashSet::new();
        for (cell, content) in file.map().contents() {
            let problem = match &content.icon {
                IconField::None => None,
                IconField::Icon(icon) => checker.icon(cell, icon),
                IconField::Unread(text) => checker.unread(cell, text),
            };
            let Some((finding, meant)) = problem else { continue };
            if meant.is_some() {
                explained.insert((entry.path.as_path(), cell));
            }
            accounted.extend(meant.map(|object| (object.floor, object.cell, &object.key)));
            findings.push(finding);
        }
        let lacking =
            checker.unmarked.iter().filter(|object| !accounted.contains(&(object.floor, object.cell, &object.key)));
        findings.extend(lacking.filter_map(|object| checker.missing(object)));
    }
    findings
}

fn marks(file: &MinimapFile, dungeon: &DungeonData, object: &DungeonObject) -> bool {
    let has_icon = |cell| file.map().icon(cell).is_some_and(|icon| icon.key == object.key);
    let mut doors = dungeon.with_key(&object.key).filter(|other| other.floor == object.floor && other.in_side_room);
    has_icon(object.cell) || object.in_side_room && doors.any(|other| has_icon(other.cell))
}

/// Whether an object's icon can be written without covering anything, and into a room.
fn can_place_icon(file: &MinimapFile, object: &DungeonObject) -> bool {
    let is_free = file.map().content(object.cell).is_some_and(|content| content.icon == IconField::None);
    is_free && file.map().tile(object.cell).is_some_and(Tile::is_room) && Icon::is_valid_key(&object.key)
}

/// Where in the game's data an object comes from.
fn origin(object: &DungeonObject) -> String {
    match object.placed_by.as_str() {
        "map" => object.map.clone(),
        "spawner" => format!("a spawner in {}", object.map),
        script => format!("{}, through the {script}", object.map),
    }
}

/// Adds to a finding's remedy why it has no fix.
pub(super) fn without_fix(finding: Finding, why: &str) -> Finding {
    let earlier = finding.remedy.as_ref().map(|remedy| format!("{remedy}; ")).unwrap_or_default();
    let mut finding = finding.remedy(format!("{earlier}there is no automatic fix, because {why}"));
    finding.fix = None;
    finding
}

impl<'a> IconChecker<'a> {
    /// One finding for each pair of objects that contradict each other.
    fn disagreements(&self) -> Vec<Finding> {
        let (mut findings, mut reported) = (Vec::new(), HashSet::new());
        for object in self.dungeon.on(self.floor).iter().filter(|object| object.wants_icon()) {
            let other = self.evidence.contradiction(object).filter(|_| !reported.contains(&(object.cell, &object.key)));
            let Some(other) = other else { continue };
            reported.insert((other.cell, &other.key));
            let version = |one: &DungeonObject| format!("{} has {} at {}", one.map, one.title(), one.cell);
            let message = format!("two maps disagree: {}, and {}", version(object), version(other));
            let remedy = "if one of them is an old copy, move it out of the Maps folder";
            let finding = self.file.at_icon(&MAPS_DISAGREE, object.cell, message).remedy(remedy);
            findings.push(finding.detail("key", object.key.as_str()).detail("map", object.map.as_str()));
        }
        findings
    }

    fn lacks_icon(&self, object: &DungeonObject) -> bool {
        object.wants_icon() && !marks(self.file, self.dungeon, object)
    }

    /// The chest or boss in a cell that has no icon.
    fn unmarked_in(&self, cell: Cell) -> Option<&'a DungeonObject> {
        let unmarked =
            self.dungeon.at(self.floor, cell).iter().filter(|object| self.lacks_icon(object) && !object.key.is_empty());
        unmarked.min_by_key(|object| object.is_compass())
    }

    fn write(&self, cell: Cell, object: Option<&DungeonObject>) -> Splice {
        let field = object.and_then(DungeonObject::icon).map_or("0".into(), |icon| icon.field());
        Splice::new(self.file.icon_span(cell), field)
    }

    /// Offers a fix that gives an object its icon, if that can be done and the evidence for it agrees.
    fn fix_if<const N: usize>(
        &self,
        is_possible: bool,
        (finding, object): (Finding, &'a DungeonObject),
        is_named: bool,
        title: String,
        splices: [Splice; N],
    ) -> IconProblem<'a> {
        let finding = match is_possible.then(|| self.doubt(object, is_named)) {
            Some(None) => finding.fix(title, self.file.source(), splices),
            Some(Some(why)) => without_fix(finding, &why),
            None => finding,
        };
        Some((finding, Some(object)))
    }

    /// `is_named` says that the minimap has the object's key already, so no other object in its cell can be meant.
    fn doubt(&self, object: &DungeonObject, is_named: bool) -> Option<String> {
        if object.floor != self.floor {
            let base = self.base_of(object.floor)?;
            let unmarked = self.dungeon.at(object.floor, object.cell).iter();
            let choice = Evidence::choice(unmarked.filter(|one| one.wants_icon() && !marks(base, self.dungeon, one)));
            return Evidence::new(self.data, self.dungeon, object.floor, base.map()).doubt(object).or(choice);
        }
        let unmarked = self.dungeon.at(self.floor, object.cell).iter().filter(|one| self.lacks_icon(one));
        self.evidence.doubt(object).or_else(|| Evidence::choice(unmarked).filter(|_| !is_named))
    }

    /// Gives a field the icon of the object in its cell.
    fn rewrite(&self, finding: Finding, object: &'a DungeonObject) -> IconProblem<'a> {
        let splice = self.write(object.cell, Some(object));
        let is_named = self.file.source().text()[splice.span.clone()].split('.').any(|part| part.trim() == object.key);
        let is_safe = Icon::is_valid_key(&object.key) && self.file.map().takes_icon(object.cell);
        self.fix_if(is_safe, (finding, object), is_named, format!("write `{}`", splice.text), [splice])
    }

    /// Moves a field's icon to an object elsewhere on the floor.
    fn relocate(&self, finding: Finding, from: Cell, object: &'a DungeonObject) -> IconProblem<'a> {
        let mut splices = [self.write(from, None), self.write(object.cell, Some(object))];
        if let Some(icon) =
            self.file.map().icon(from).filter(|icon| icon.key == object.key && kind_matches(icon.kind, object))
        {
            splices[1].text = icon.field();
        }
        let title = format!("move the icon to {} as `{}`", object.cell, splices[1].text);
        self.fix_if(can_place_icon(self.file, object), (finding, object), true, title, splices)
    }

    fn unread(&self, cell: Cell, text: &str) -> IconProblem<'a> {
        let words = text.split(['.', ':', ';', ' ']).filter(|word| !word.is_empty());
        let named = words.flat_map(|word| self.dungeon.with_key(word));
        let named = named
            .filter(|object| object.floor == self.floor && self.lacks_icon(object))
            .min_by_key(|object| object.cell);
        let object = named.or_else(|| self.unmarked_in(cell))?;
        let message = format!("{}; {} is at {}", malformed(text), object.title(), object.cell);
        let finding = self.file.at_icon(&MALFORMED_ICON, cell, message).detail("key", object.key.as_str());
        if object.cell == cell { self.rewrite(finding, object) } else { self.relocate(finding, cell, object) }
    }

    fn icon(&self, cell: Cell, icon: &Icon) -> IconProblem<'a> {
        let own = self.dungeon.at(self.floor, cell).iter().find(|object| object.key == icon.key);
        let problem = match own {
            Some(object) if object.wants_icon() && !kind_matches(icon.kind, object) => {
                let message = format!("{} has icon {}", object.title(), icon.kind.0);
                let severity = if icon.kind.0 > 3 { Severity::Error } else { Severity::Warning };
                self.rewrite(self.file.at_icon(&WRONG_ICON, cell, message).severity(severity), object)
            }
            Some(object) if object.wants_icon() || self.unmarked_in(cell).is_none_or(DungeonObject::is_compass) => None,
            _ => {
                let owners =
                    self.dungeon.with_key(&icon.key).filter(|object| object.wants_icon() && !object.key.is_empty());
                match owners.min_by_key(|object| (object.floor != self.floor, !self.lacks_icon(object))) {
                    Some(owner) => self.misplaced(cell, owner),
                    None => self.unknown_key(cell, icon),
                }
            }
        };
        problem.map(|(finding, meant)| (finding.detail("key", icon.key.as_str()), meant))
    }

    fn misplaced(&self, cell: Cell, owner: &'a DungeonObject) -> IconProblem<'a> {
        let here = if owner.floor == self.floor { Some(self.file) } else { self.base_of(owner.floor) };
        let is_wanted = here.is_some_and(|file| !marks(file, self.dungeon, owner));
        let can_move = is_wanted && here.is_some_and(|file| can_place_icon(file, owner));
        let place = owner.position_from(self.floor);
        if let Some(object) = self.unmarked_in(cell).filter(|object| !can_move && !object.is_compass()) {
            let message = format!("the icon has the key of {} at {place}; {} is here", owner.title(), object.title());
            return self.rewrite(self.file.at_icon(&WRONG_ICON, cell, message), object);
        }
        let off_room = if self.file.map().takes_icon(cell) { "" } else { ", outside any room" };
        let message = format!("the icon is here{off_room}, but {} is at {place}", owner.title());
        let mut finding = self.file.at_icon(&MISPLACED_ICON, cell, message);
        if !is_wanted {
            return Some((finding.remedy("remove this icon"), Some(owner)));
        }
        finding.remedy = (!can_move).then(|| format!("make {place} a room without an icon, then move the icon there"));
        if owner.floor == self.floor {
            return self.relocate(finding, cell, owner);
        }
        // The fix of the other floor's finding adds the icon there.
        let is_added = can_move && self.reason_for_no_icon(owner, here?).is_none();
        let title = format!("remove the icon here, and add it on floor {}", owner.floor);
        self.fix_if(is_added, (finding, owner), false, title, [self.write(cell, None)])
    }

    /// An icon whose key belongs to no known chest or boss of this dungeon.
    fn unknown_key(&self, cell: Cell, icon: &Icon) -> IconProblem<'a> {
        let key = icon.key.as_str();
        let unmarked = || self.unmarked.iter().take(MAX_SUGGESTIONS);
        let near = words::closest(key.trim(), unmarked().map(|object| object.key.as_str()));
        let hidden = self.missing_file_at(cell);
        let in_cell = self.unmarked_in(cell).filter(|object| {
            hidden.is_none()
                || near == Some(&object.key)
                || icon.kind == IconKind::BOSS && object.kind == DungeonObjectKind::Boss
        });
        let can_be_set = self.data.can_be_set(key);
        if let Some(object) = in_cell {
            let (check, cause) =
                if can_be_set { (&WRONG_ICON, "something else sets") } else { (&KEY_NEVER_SET, "nothing sets") };
            let message =
                format!("{cause} the icon's key `{key}`; the {} here sets `{}`", object.kind.name(), object.key);
            return self
                .rewrite(self.file.at_icon(check, cell, message).remedy(format!("use `{}`", object.key)), object);
        }
        if let Some(other) = self.data.owner_of(key).filter(|_| !key.is_empty()) {
            let message = format!("the icon is here, but {} is in the dungeon `{}`", other.title(), other.dungeon);
            return Some((self.file.at_icon(&MISPLACED_ICON, cell, message).remedy("remove this icon"), None));
        }
        let missing_file = hidden.or_else(|| self.dungeon.missing_floor_map.as_deref().filter(|_| near.is_none()));
        let finding = match missing_file {
            Some(missing) => self.file.at_icon(&NARROWED, cell, unchecked(key, missing)),
            None if can_be_set => {
                let message = format!("no chest or boss is here, and something else sets the icon's key `{key}`");
                self.file.at_icon(&WRONG_ICON, cell, message).severity(Severity::Note)
            }
            None => {
                let remedy = match unmarked().find(|object| Some(object.key.as_str()) == near) {
                    Some(object) => format!("did you mean `{}`, at {}?", object.key, object.cell),
                    None => "no chest or boss in this cell needs an icon; remove the icon".into(),
                };
                self.file.at_icon(&KEY_NEVER_SET, cell, never_set(key)).remedy(remedy)
            }
        };
        Some((finding, None))
    }

    /// The missing file that may put something in a cell.
    fn missing_file_at(&self, cell: Cell) -> Option<&'a str> {
        let needs_script = !self.data.has_script() && self.dungeon.dialogs.contains(&(self.floor, cell));
        self.dungeon.missing_map_behind(self.floor, cell).or(needs_script.then_some(SCRIPT))
    }

    fn base_of(&self, floor: u32) -> Option<&'a MinimapFile> {
        self.loaded.floors.get(floor as usize)?.0.readable()
    }

    fn missing(&self, object: &DungeonObject) -> Option<Finding> {
        let mut doors =
            self.dungeon.with_key(&object.key).filter(|other| other.in_side_room && other.floor == object.floor);
        if object.in_side_room && doors.next() != Some(object) || !self.should_mark(object) {
            return None;
        }
        // The minimap follows the other map, and the disagreement has a finding of its own.
        if self.evidence.contradiction(object).is_some_and(|other| marks(self.file, self.dungeon, other)) {
            return None;
        }
        let (message, remedy) =
            (format!("{} has no icon", object.title()), format!("it comes from {}", origin(object)));
        let finding = |message| self.file.at_icon(&MISSING_ICON, object.cell, message).remedy(&remedy);
        let finding = match self.reason_for_no_icon(object, self.file) {
            Some((severity, why)) => finding(format!("{message}; {why}")).severity(severity),
            None if can_place_icon(self.file, object) => self.rewrite(finding(message), object)?.0,
            None => finding(message),
        };
        Some(finding.detail("key", object.key.as_str()).detail("map", object.map.as_str()))
    }

    /// Whether this file, of the floor's base and variant, is one that should mark the object.
    fn should_mark(&self, object: &DungeonObject) -> bool {
        let (base, Some(variant)) = self.loaded.floors[self.floor as usize] else { return true };
        let is_base = std::ptr::eq(base, self.entry);
        let Some(other) = if is_base { variant } else { base }.readable() else { return false };
        let has_room = |file: &MinimapFile| file.map().takes_icon(object.cell);
        let is_in_every_state =
            object.maps.len() == self.dungeon.floors[&self.floor].len() && self.dungeon.missing_floor_map.is_none();
        match (has_room(self.file), has_room(other)) {
            (false, false) => is_base,
            (false, true) => false,
            _ if self.dungeon.floors_with_variant_map.contains(&self.floor) => object.states[usize::from(!is_base)],
            _ if is_in_every_state => true,
            // The data does not tell which state of the floor goes with which file, so one icon is enough.
            (true, other_has_room) => !marks(other, self.dungeon, object) && (is_base || !other_has_room),
        }
    }

    /// Why an object may be meant to have no icon, or cannot have one.
    fn reason_for_no_icon(&self, object: &DungeonObject, file: &MinimapFile) -> Option<(Severity, &'static str)> {
        let map = file.map();
        let is_walled_in = map.sides(object.cell).is_some_and(|sides| {
            sides.iter().next().is_some()
                && sides.iter().all(|side| self.dungeon.wall(object.floor, object.cell, side).is_some())
        });
        let marks_another =
            |icon: &Icon| self.dungeon.at(object.floor, object.cell).iter().any(|other| other.key == icon.key);
        let is_chest = object.kind == DungeonObjectKind::Chest;
        let (note, warning) = (|why| Some((Severity::Note, why)), |why| Some((Severity::Warning, why)));
        let no_room = "the minimap has no room there, which may be a secret";
        match map.icon(object.cell) {
            _ if object.is_compass() => note("it holds the compass, so its icon could never be seen"),
            _ if !map.contains(object.cell) => warning("its cell is outside the grid"),
            _ if !Icon::is_valid_key(&object.key) => {
                warning("an icon cannot have its key, so change the key in the map")
            }
            _ if !map.takes_icon(object.cell) && is_chest => note(no_room),
            _ if !map.takes_icon(object.cell) => warning(no_room),
            Some(icon) if marks_another(icon) => note("its cell already has the icon of another object"),
            _ if is_chest && is_walled_in => note("only bombs open its room, which may be a secret"),
            _ if is_chest && object.in_side_room => note("it is in a side room behind this cell"),
            _ => None,
        }
    }
}

fn kind_matches(kind: IconKind, object: &DungeonObject) -> bool {
    kind.is_known() && (kind == IconKind::BOSS) == (object.kind == DungeonObjectKind::Boss)
}
