//! Icons against the chests and bosses that the game places.

use std::{collections::HashSet, path::Path};

use roomwright_core::{Check, Finding, Severity, Splice, words};

use super::{
    NARROWED,
    floor::{MALFORMED_ICON, malformed},
};
use crate::{
    Cell, GameData, Icon, IconKind, MinimapFile, Thing, ThingKind, Tile,
    folder::{Entry, Stack},
    game::Site,
    model::Mark,
};

pub(super) static CHECKS: &[&Check] = &[&MISSING_ICON, &MISPLACED_ICON, &WRONG_ICON, &DEAD_KEY];

static MISSING_ICON: Check = Check {
    code: "MissingIcon",
    severity: Severity::Warning,
    summary: "A chest or a boss has no icon.",
    explanation: "The compass never shows it. --fix adds the icon. It is only a note, and --fix leaves it, for the \
        compass's own chest, whose icon could never be seen; for a room that the minimap hides or that only bombs \
        open, which may be a secret; for a chest in a side room; and for a cell that has another chest's icon.",
};

static MISPLACED_ICON: Check = Check {
    code: "MisplacedIcon",
    severity: Severity::Warning,
    summary: "An icon is not in the cell of the chest or boss that sets its key.",
    explanation: "The compass sends players to the wrong room. --fix moves the icon, unless the right cell is no room \
        or has an icon already. Something in a side room belongs to the cell of the door that leads there.",
};

static WRONG_ICON: Check = Check {
    code: "WrongIcon",
    severity: Severity::Warning,
    summary: "An icon does not match the chest or boss in its cell.",
    explanation: "It has the wrong picture, or a key that something else sets, so it goes too early or stays after the \
        chest is opened. --fix gives it the picture and key of what is in the cell. When the cell has no chest or \
        boss and the key is set by something else, this is a note.",
};

pub(super) static DEAD_KEY: Check = Check {
    code: "KeyNeverSet",
    severity: Severity::Warning,
    summary: "Nothing in the maps or the script sets the key of an icon or an override.",
    explanation: "The icon stays after its chest is opened, or the override never applies. Keys are compared exactly, \
        letter case included. The finding suggests the right key, and --fix gives an icon the key of the chest or \
        boss in its cell. `list DATA --table keys` shows every key.",
};

/// One file of a floor that some map names.
struct Sheet<'a> {
    stack: &'a Stack<'a>,
    site: &'a Site,
    data: &'a GameData,
    floor: u32,
    entry: &'a Entry,
    file: &'a MinimapFile,
}

/// What is wrong with one icon field, and the thing that the field was meant to mark.
type Verdict<'a> = Option<(Finding, Option<&'a Thing>)>;

pub(super) fn check<'a>(
    stack: &Stack<'a>,
    site: &Site,
    data: &GameData,
    explained: &mut HashSet<(&'a Path, Cell)>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (floor, entry, file) in stack.files().filter(|(floor, ..)| site.floors.contains_key(&(*floor as u32))) {
        let sheet = Sheet { stack, site, data, floor: floor as u32, entry, file };
        let mut accounted = HashSet::new();
        for (cell, square) in file.map().squares() {
            let verdict = match &square.mark {
                Mark::None => None,
                Mark::Icon(icon) => sheet.icon(cell, icon),
                Mark::Unread(text) => sheet.unread(cell, text),
            };
            let Some((finding, meant)) = verdict else { continue };
            if meant.is_some() {
                explained.insert((entry.path.as_path(), cell));
            }
            accounted.extend(meant.map(|thing| (thing.floor, thing.cell, &thing.key)));
            findings.push(finding);
        }
        let lacking = site.on(sheet.floor).iter().filter(|thing| sheet.lacks(thing));
        let lacking = lacking.filter(|thing| !accounted.contains(&(thing.floor, thing.cell, &thing.key)));
        findings.extend(lacking.filter_map(|thing| sheet.missing(thing)));
    }
    findings
}

fn marks(file: &MinimapFile, site: &Site, thing: &Thing) -> bool {
    let has_icon = |cell| file.map().icon(cell).is_some_and(|icon| icon.key == thing.key);
    let mut doors = site.with_key(&thing.key).filter(|other| other.floor == thing.floor && other.in_side_room);
    has_icon(thing.cell) || thing.in_side_room && doors.any(|other| has_icon(other.cell))
}

/// Whether a thing's icon can be written without covering anything, and into a room.
fn has_place(file: &MinimapFile, thing: &Thing) -> bool {
    let is_free = file.map().square(thing.cell).is_some_and(|square| square.mark == Mark::None);
    is_free && file.map().tile(thing.cell).is_some_and(Tile::is_room) && Icon::can_hold(&thing.key)
}

/// Where in the game's data a thing comes from.
fn origin(thing: &Thing) -> String {
    match thing.placed_by.as_str() {
        "map" => thing.map.clone(),
        "spawner" => format!("a spawner in {}", thing.map),
        script => format!("{}, through the {script}", thing.map),
    }
}

impl<'a> Sheet<'a> {
    fn lacks(&self, thing: &Thing) -> bool {
        thing.wants_icon() && !marks(self.file, self.site, thing)
    }

    /// The chest or boss in a cell that has no icon.
    fn unmarked_in(&self, cell: Cell) -> Option<&'a Thing> {
        let unmarked = self.site.at(self.floor, cell).iter().filter(|thing| self.lacks(thing) && !thing.key.is_empty());
        unmarked.min_by_key(|thing| thing.is_compass())
    }

    fn write(&self, cell: Cell, thing: Option<&Thing>) -> Splice {
        Splice::new(self.file.icon_span(cell), thing.and_then(Thing::icon).map_or("0".into(), |icon| icon.field()))
    }

    /// Gives a field the icon of the thing in its cell.
    fn rewrite(&self, finding: Finding, thing: &'a Thing) -> Verdict<'a> {
        let splice = self.write(thing.cell, Some(thing));
        let is_safe = Icon::can_hold(&thing.key) && self.file.map().takes_icon(thing.cell);
        let title = format!("write `{}`", splice.text);
        Some((if is_safe { finding.fix(title, self.file.source(), [splice]) } else { finding }, Some(thing)))
    }

    /// Moves a field's icon to a thing elsewhere on the floor.
    fn relocate(&self, finding: Finding, from: Cell, thing: &'a Thing) -> Verdict<'a> {
        let mut splices = [self.write(from, None), self.write(thing.cell, Some(thing))];
        if let Some(icon) = self.file.map().icon(from).filter(|icon| icon.key == thing.key && suits(icon.kind, thing)) {
            splices[1].text = icon.field();
        }
        let title = format!("move it to {} as `{}`", thing.cell, splices[1].text);
        Some((
            if has_place(self.file, thing) { finding.fix(title, self.file.source(), splices) } else { finding },
            Some(thing),
        ))
    }

    fn unread(&self, cell: Cell, text: &str) -> Verdict<'a> {
        let is_named =
            |thing: &&Thing| text.split(['.', ':', ';', ' ']).any(|word| !word.is_empty() && word == thing.key);
        let named = self.site.on(self.floor).iter().filter(|thing| self.lacks(thing)).find(is_named);
        let thing = named.or_else(|| self.unmarked_in(cell))?;
        let message = format!("{}; {} is at {}", malformed(text), thing.title(), thing.cell);
        let finding = self.file.at_icon(&MALFORMED_ICON, cell, message).detail("key", thing.key.as_str());
        if thing.cell == cell { self.rewrite(finding, thing) } else { self.relocate(finding, cell, thing) }
    }

    fn icon(&self, cell: Cell, icon: &Icon) -> Verdict<'a> {
        let own = self.site.at(self.floor, cell).iter().find(|thing| thing.key == icon.key);
        let verdict = match own {
            Some(thing) if thing.wants_icon() && !suits(icon.kind, thing) => {
                let message = format!("{} has icon {}", thing.title(), icon.kind.0);
                let severity = if icon.kind.0 > 3 { Severity::Error } else { Severity::Warning };
                self.rewrite(self.file.at_icon(&WRONG_ICON, cell, message).severity(severity), thing)
            }
            Some(thing) if thing.wants_icon() || self.unmarked_in(cell).is_none_or(Thing::is_compass) => None,
            _ => {
                let homes = self.site.with_key(&icon.key).filter(|thing| thing.wants_icon() && !thing.key.is_empty());
                match homes.min_by_key(|thing| (thing.floor != self.floor, !self.lacks(thing))) {
                    Some(home) => self.misplaced(cell, home),
                    None => self.homeless(cell, icon),
                }
            }
        };
        verdict.map(|(finding, meant)| (finding.detail("key", icon.key.as_str()), meant))
    }

    fn misplaced(&self, cell: Cell, home: &'a Thing) -> Verdict<'a> {
        let here = if home.floor == self.floor { Some(self.file) } else { self.base_of(home.floor) };
        let is_wanted = here.is_some_and(|file| !marks(file, self.site, home));
        let can_move = is_wanted && here.is_some_and(|file| has_place(file, home));
        let place = if home.floor == self.floor {
            home.cell.to_string()
        } else {
            format!("{} of floor {}", home.cell, home.floor)
        };
        if let Some(thing) = self.unmarked_in(cell).filter(|thing| !can_move && !thing.is_compass()) {
            let message = format!("the icon has the key of {} at {place}; {} is here", home.title(), thing.title());
            return self.rewrite(self.file.at_icon(&WRONG_ICON, cell, message), thing);
        }
        let off_room = if self.file.map().takes_icon(cell) { "" } else { ", on no room" };
        let message = format!("the icon is here{off_room}, but {} is at {place}", home.title());
        let finding = self.file.at_icon(&MISPLACED_ICON, cell, message);
        if !is_wanted {
            return Some((finding.remedy("remove this icon"), Some(home)));
        }
        let finding = if can_move {
            finding
        } else {
            finding.remedy(format!("make {place} a room without an icon, then move it"))
        };
        if home.floor == self.floor {
            return self.relocate(finding, cell, home);
        }
        // The other floor's own finding puts it there.
        let is_added = can_move && self.excuse(home, here?).is_none();
        let title = format!("remove it here; floor {} gets it", home.floor);
        Some((
            if is_added { finding.fix(title, self.file.source(), [self.write(cell, None)]) } else { finding },
            Some(home),
        ))
    }

    /// An icon whose key is that of no chest or boss known in this dungeon.
    fn homeless(&self, cell: Cell, icon: &Icon) -> Verdict<'a> {
        let key = icon.key.as_str();
        let unmarked = || self.site.on(self.floor).iter().filter(|thing| self.lacks(thing));
        let near = words::closest(key.trim(), unmarked().map(|thing| thing.key.as_str()));
        let hidden = self.hidden_in(cell);
        let rival = self.unmarked_in(cell).filter(|thing| {
            hidden.is_none() || near == Some(&thing.key) || icon.kind == IconKind::BOSS && thing.kind == ThingKind::Boss
        });
        let is_live = self.data.is_live(key);
        if let Some(thing) = rival {
            let (check, fault) =
                if is_live { (&WRONG_ICON, "something else sets") } else { (&DEAD_KEY, "nothing sets") };
            let message =
                format!("{fault} the icon's key `{key}`; the {} here sets `{}`", thing.kind.name(), thing.key);
            return self.rewrite(self.file.at_icon(check, cell, message).remedy(format!("use `{}`", thing.key)), thing);
        }
        if let Some(other) = self.data.things().find(|thing| thing.key == key && thing.wants_icon() && !key.is_empty())
        {
            let message = format!("the icon is here, but {} is in the dungeon `{}`", other.title(), other.dungeon);
            return Some((self.file.at_icon(&MISPLACED_ICON, cell, message).remedy("remove this icon"), None));
        }
        let doubt = hidden.or_else(|| self.site.absent_floor().filter(|_| near.is_none()));
        let finding = match doubt {
            Some(absent) => {
                self.file.at_icon(&NARROWED, cell, format!("the key `{key}` was not checked, since {absent} is absent"))
            }
            None if is_live => {
                let message = format!("no chest or boss is here, and something else sets the icon's key `{key}`");
                self.file.at_icon(&WRONG_ICON, cell, message).severity(Severity::Note)
            }
            None => {
                let remedy = match unmarked().find(|thing| Some(thing.key.as_str()) == near) {
                    Some(thing) => format!("did you mean `{}`, at {}?", thing.key, thing.cell),
                    None => "no chest or boss without an icon is here; remove the icon".into(),
                };
                self.file
                    .at_icon(&DEAD_KEY, cell, format!("nothing sets the key `{key}`, so the icon never goes"))
                    .remedy(remedy)
            }
        };
        Some((finding, None))
    }

    /// The absent file that may put something in a cell.
    fn hidden_in(&self, cell: Cell) -> Option<&'a str> {
        let needs_script = !self.data.has_script() && self.site.has_dialog(self.floor, cell);
        self.site.absent_behind(self.floor, cell).or(needs_script.then_some("scripts.zScript"))
    }

    fn base_of(&self, floor: u32) -> Option<&'a MinimapFile> {
        self.stack.floors.get(floor as usize)?.0.readable()
    }

    fn missing(&self, thing: &Thing) -> Option<Finding> {
        let mut doors = self.site.with_key(&thing.key).filter(|other| other.in_side_room && other.floor == thing.floor);
        if thing.in_side_room && doors.next() != Some(thing) || !self.is_due(thing) {
            return None;
        }
        let message = format!("{} has no icon", thing.title());
        let finding = match self.excuse(thing, self.file) {
            Some((severity, why)) => {
                self.file.at_icon(&MISSING_ICON, thing.cell, format!("{message}; {why}")).severity(severity)
            }
            None => {
                let (finding, splice) =
                    (self.file.at_icon(&MISSING_ICON, thing.cell, message), self.write(thing.cell, Some(thing)));
                let title = format!("write `{}`", splice.text);
                if has_place(self.file, thing) { finding.fix(title, self.file.source(), [splice]) } else { finding }
            }
        };
        let finding = finding.remedy(format!("it comes from {}", origin(thing)));
        Some(finding.detail("key", thing.key.as_str()).detail("map", thing.map.as_str()))
    }

    /// Whether this file, of the floor's base and variant, is one that should mark the thing.
    fn is_due(&self, thing: &Thing) -> bool {
        let (base, Some(variant)) = self.stack.floors[self.floor as usize] else { return true };
        let is_base = std::ptr::eq(base, self.entry);
        let Some(other) = if is_base { variant } else { base }.readable() else { return false };
        let has_room = |file: &MinimapFile| file.map().takes_icon(thing.cell);
        let is_in_every_state = thing.maps == self.site.floors[&self.floor].len() && self.site.absent_floor().is_none();
        match (has_room(self.file), has_room(other)) {
            (false, false) => is_base,
            (false, true) => false,
            _ if self.site.with_later_state.contains(&self.floor) => thing.states[usize::from(!is_base)],
            _ if is_in_every_state => true,
            // The data does not tell which state of the floor goes with which file, so one icon is enough.
            (true, other_has_room) => !marks(other, self.site, thing) && (is_base || !other_has_room),
        }
    }

    /// Why a thing may rightly have no icon, or cannot be given one.
    fn excuse(&self, thing: &Thing, file: &MinimapFile) -> Option<(Severity, &'static str)> {
        let map = file.map();
        let is_walled_in = map.sides(thing.cell).is_some_and(|sides| {
            sides.iter().next().is_some()
                && sides.iter().all(|side| self.site.wall(thing.floor, thing.cell, side).is_some())
        });
        let marks_another =
            |icon: &Icon| self.site.at(thing.floor, thing.cell).iter().any(|other| other.key == icon.key);
        let is_chest = thing.kind == ThingKind::Chest;
        let (severity, why) = match () {
            _ if thing.is_compass() => (Severity::Note, "it holds the compass, so none could ever be seen"),
            _ if !map.contains(thing.cell) => (Severity::Warning, "its cell is outside the grid"),
            _ if !Icon::can_hold(&thing.key) => {
                (Severity::Warning, "no icon can hold its key, so change that in the map")
            }
            _ if !map.takes_icon(thing.cell) => (
                if is_chest { Severity::Note } else { Severity::Warning },
                "the minimap has no room there, which may be a secret",
            ),
            _ if map.icon(thing.cell).is_some_and(marks_another) => {
                (Severity::Note, "a cell takes one, and this has another's")
            }
            _ if is_chest && is_walled_in => (Severity::Note, "only bombs open its room, which may be a secret"),
            _ if is_chest && thing.in_side_room => (Severity::Note, "it is in a side room behind this cell"),
            _ => return None,
        };
        Some((severity, why))
    }
}

fn suits(kind: IconKind, thing: &Thing) -> bool {
    kind.is_known() && (kind == IconKind::BOSS) == (thing.kind == ThingKind::Boss)
}
