//! A text adventure, with a phase for each area.
//!
//! It can be won exactly when each area's treasures and goal can be reached with every ability, since every key can
//! be fetched, every reachable room leads back to the entrance, and no fight can be lost.
//!
//! It also keeps to what the solver settles without trying every order of moves: no boss wounds, no phase but the last
//! ends on items, and no two triggers share a cue.

mod gates;
mod places;
mod ways;

use std::path::Path;

use gates::Gates;
use roomwright_adventure::{
    Point,
    blueprint::{Blueprint, Character, Goal, Item, ItemType, Link, Map, Phase, Place, Position, Trigger},
};
use roomwright_core::{
    Files, Result,
    graph::{
        Abilities, Requirement, RoomId,
        atlas::{Area, Atlas, Role},
    },
    words,
};
use ways::{Heading, Origin, Ways};

use super::{Conversion, Target, counted, has_ending, names::Names};
use crate::{Document, format_named};

const WEAPON: &str = "sword";
const ROAD: &str = "Open road";
/// A boss falls to the second blow.
const BLOW: f64 = 0.5;

pub(super) fn write(atlas: &Atlas, files: &Files, out: &Path, conversion: &mut Conversion) -> Result<()> {
    let ways: Vec<Ways> = atlas.areas.iter().map(Ways::of).collect();
    let mut writer = Writer {
        atlas,
        game: Blueprint::default(),
        gates: Gates::new(atlas),
        names: Names::default(),
        map_names: Names::default(),
        held: Abilities::NONE,
        keys: Vec::new(),
    };
    let asked_for: Vec<Abilities> = ways.iter().map(gates::asked_for).collect();
    for (number, ways) in ways.iter().enumerate() {
        writer.phase(number, ways, gates::union(asked_for[number + 1..].iter().copied()));
    }
    notes(atlas, &ways, writer.keys.len(), conversion);
    let roads =
        writer.game.maps.iter().zip(&atlas.areas).filter(|(map, area)| {
            map.places[area.rooms().len()..].iter().any(|place| place.name.as_deref() == Some(ROAD))
        });
    conversion.added.extend(counted(roads.count(), "portal", ", each with a room beyond it, to end a phase"));
    let game = writer.finish();
    conversion.changes = if has_ending(out, "adventure") && !files.is_folder(out) {
        // The folder exists only in memory.
        let (mut files, folder) = (files.clone(), out.with_extension("adventure-unpacked"));
        files.apply(&game.to_files(&folder));
        Document::open_in(files, folder, Some(format_named(Target::Adventure.name())?))?.export(out)?
    } else {
        game.to_files(out)
    };
    Ok(())
}

struct Writer<'a> {
    atlas: &'a Atlas,
    game: Blueprint,
    gates: Gates<'a>,
    /// Of items and characters. Endpoints go by name, so one area's must not stand in for another's.
    names: Names,
    map_names: Names,
    /// The abilities whose keys are in the phases so far.
    held: Abilities,
    /// Each key's ability, phase and room.
    keys: Vec<(usize, usize, RoomId)>,
}

/// What a phase asks of the player.
#[derive(Default)]
struct Errand {
    foes: Vec<String>,
    /// What the foes leave behind.
    crests: Vec<String>,
    treasures: Vec<String>,
}

fn has_boss(area: &Area) -> bool {
    area.rooms().iter().flat_map(|room| &room.things).any(|thing| thing.role == Role::Boss)
}

fn item(kind: ItemType, name: &str, location: &str, look: &str) -> Item {
    Item { descriptions: vec![format!("location:{location}"), format!("look:{look}")], ..Item::new(kind, name, 0.0) }
}

fn the(names: &[String]) -> String {
    words::list(names.iter().map(|name| format!("the {name}")), "and")
}

impl Writer<'_> {
    fn phase(&mut self, number: usize, ways: &Ways, needed_later: Abilities) {
        let area = &self.atlas.areas[number];
        let (name, points) = (self.map_names.fresh(&area.name), places::points(area));
        let (mut map, links) = places::map(&name, area, ways, &points, &mut self.gates);
        let reach = ways.reach(Abilities::ALL, Heading::Onward, None);
        let goal = area.goal.unwrap_or(reach.rooms[reach.rooms.len() - 1]);

        for (bit, room) in gates::hide_keys(ways, self.held, goal) {
            self.held.0 |= 1 << bit;
            self.keys.push((bit, number, room));
        }
        let (earlier, later) = (&self.atlas.areas[..number], &self.atlas.areas[number + 1..]);
        if has_boss(area) && !earlier.iter().any(has_boss) {
            let sword = item(ItemType::Weapon, WEAPON, "leaning on the wall", "Plain steel, and sharp enough.");
            map.places[ways.entrance].items.push(Item { damage: Some(BLOW), ..sword });
        }
        // No phase can be gone back to, so it does not end without what the later ones need.
        let kept_keys = Abilities(self.held.0 & needed_later.0).bits().map(|bit| self.gates.key_name(bit));
        let keeps_weapon = (has_boss(area) || earlier.iter().any(has_boss)) && later.iter().any(has_boss);
        let kept: Vec<String> = keeps_weapon.then(|| WEAPON.into()).into_iter().chain(kept_keys).collect();

        let mut errand = Errand::default();
        for (room, label) in area.rooms().iter().enumerate() {
            for thing in &label.things {
                let items = &mut map.places[room].items;
                match thing.role {
                    Role::Treasure => {
                        let name = self.names.fresh(&thing.name);
                        items.push(item(ItemType::Item, &name, "on a pedestal", "This is what you came for."));
                        errand.treasures.push(name);
                    }
                    Role::Item => items.push(item(ItemType::Item, &thing.name, "in a chest", "It may come in useful.")),
                    Role::Boss => {
                        let is_in_the_way =
                            || reach.has[goal] && !ways.reach(Abilities::ALL, Heading::Onward, Some(room)).has[goal];
                        let (foe, crest) = self.boss(&thing.name, Position::new(&name, points[room]));
                        if room == goal || area.has_logic && is_in_the_way() {
                            errand.foes.push(foe);
                            errand.crests.push(crest);
                        }
                    }
                    Role::Key | Role::Person => {}
                }
            }
        }
        let goal_name = map.places[goal].name.clone().unwrap_or_default();
        let items = [errand.crests.as_slice(), &errand.treasures, &kept].concat();
        let has_portal = !later.is_empty() && !items.is_empty();
        let endpoint = if has_portal {
            self.portal(&mut map, &points, goal, items)
        } else {
            Goal { items, ..Goal::new(&name, points[goal]) }
        };
        self.game.phases.push(Phase {
            name: name.clone(),
            maps: vec![name.clone()],
            checkpoint: Position::new(&name, points[ways.entrance]),
            endpoint: Some(endpoint),
            intro: Some(errand.told(&goal_name, &kept, has_portal)),
            ending: Some(format!("{name} is behind you.")),
        });
        self.game.game.phases.push(name);
        self.game.maps.push(map);
        self.game.links.extend(links);
    }

    /// Adds a way out of the goal's room that opens to whoever has the items, and returns the road beyond it.
    fn portal(&mut self, map: &mut Map, points: &[Point], goal: RoomId, mut items: Vec<String>) -> Goal {
        let road = places::free_point(points[goal], |point| points.contains(&point));
        map.places.push(Place::room(ROAD).described("short", "The sky is wide, and the road goes on.").at(road));
        let (name, all, used) = (format!("{} portal", map.name), the(&items), items.remove(0));
        self.game.links.push(Link {
            dir: 1,
            name: Some(name.clone()),
            open: Some(false),
            locked: Some(true),
            code: Some(name.clone()),
            descriptions: vec![format!("look:It opens to whoever has {all}. Use the {used} on it.")],
            ..Link::between(Position::new(&map.name, points[goal]), Position::new(&map.name, road))
        });
        self.game.triggers.push(Trigger {
            used: Some(used),
            on: Some(name.clone()),
            needs: items,
            text: Some("Light runs along its edges, and it swings wide.".into()),
            otherwise: Some(format!("It does not stir. It wants {all}.")),
            opens: Some(name),
            ..Trigger::default()
        });
        Goal::new(&map.name, road)
    }

    /// Adds a boss, and returns its name and that of what it leaves behind.
    fn boss(&mut self, name: &str, at: Position) -> (String, String) {
        let name = self.names.fresh(name);
        let crest = self.names.fresh(&format!("{name} crest"));
        self.game.characters.push(Character {
            name: name.clone(),
            map: Some(at.map),
            coords: at.coords,
            items: vec![item(ItemType::Item, &crest, "where its owner fell", "It is proof of a fight that you won.")],
            keeps: Some(true),
            descriptions: vec![
                "location:ready to fight".into(),
                format!("look:It will not give up its crest while it stands. A {WEAPON} would settle that."),
            ],
            ..Character::default()
        });
        self.game.triggers.push(Trigger {
            defeat: Some(name.clone()),
            text: Some("The echoes die away, and the hall falls quiet.".into()),
            ..Trigger::default()
        });
        (name, crest)
    }

    fn finish(mut self) -> Blueprint {
        for &(bit, phase, room) in &self.keys {
            self.game.maps[phase].places[room].items.push(self.gates.key(bit));
        }
        let gate_triggers = self.gates.triggers();
        let advice = [
            (
                !self.keys.is_empty(),
                "Gates bar some ways, and their keys lie about. Mind the drops until you have them.",
            ),
            (!gate_triggers.is_empty(), "A gate with several signs wants a key used on it; look at it to see which."),
            (!self.game.characters.is_empty(), "Do not go far without a weapon."),
        ];
        let advice: Vec<&str> = advice.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect();
        self.game.triggers.extend(gate_triggers);
        self.game.game.title = Some(self.atlas.title.clone());
        self.game.game.intro = (!advice.is_empty()).then(|| advice.join(" "));
        self.game.game.ending = Some("You step out into the daylight. It is done.".into());
        self.game
    }
}

impl Errand {
    fn told(&self, goal: &str, kept: &[String], has_portal: bool) -> String {
        let finding = (!self.treasures.is_empty()).then(|| format!("find {}", the(&self.treasures)));
        let fighting = (!self.foes.is_empty()).then(|| format!("defeat {}", words::list(&self.foes, "and")));
        let deeds = words::list(finding.into_iter().chain(fighting), "and");
        let task = if deeds.is_empty() { String::new() } else { format!("You are here to {deeds}. ") };
        let items = [self.crests.as_slice(), &self.treasures, kept].concat();
        match items.first() {
            None => format!("Make your way to {goal}."),
            Some(first) if has_portal => {
                format!("{task}Bring {} to {goal}, and use the {first} on the portal there.", the(&items))
            }
            Some(_) => format!("{task}It ends when you stand in {goal} with {}.", the(&items)),
        }
    }
}

fn notes(atlas: &Atlas, ways: &[Ways], keys: usize, conversion: &mut Conversion) {
    let sum = |count: &dyn Fn(&Area, &Ways) -> usize| {
        atlas.areas.iter().zip(ways).map(|(area, ways)| count(area, ways)).sum()
    };
    let made = |origin| sum(&|_, ways| ways.count(origin));
    let things = |role| {
        sum(&|area, _| area.rooms().iter().flat_map(|room| &room.things).filter(|thing| thing.role == role).count())
    };
    let gated =
        sum(&|area, _| (0..area.rooms().len()).filter(|&room| area.graph().needs(room) != Requirement::ALWAYS).count());
    let locked = sum(&|area, _| area.passages().iter().filter(|way| area.links()[way.link].lock.is_some()).count());
    let lost = [
        counted(gated, "room", " that took abilities to pass, and none to enter: gates now bar the way in"),
        counted(things(Role::Key), "small key", ": the master key opens every locked door"),
        counted(things(Role::Person), "character", ""),
        counted(locked, "lock", ": the door is shut, and opens without a key"),
    ];
    let added = [
        counted(keys, "key", " for abilities, each where it can be fetched in time"),
        atlas.areas.iter().any(has_boss).then(|| format!("a {WEAPON}, and a crest for each boss to leave behind")),
        counted(made(Origin::Detour), "crawlway", ", where turning round at a gate would have led somewhere new"),
        counted(made(Origin::Escape), "escape tunnel", " to the entrance, from where nothing leads back"),
        counted(made(Origin::Stairs), "staircase", " to parts that nothing leads to; move them to where they belong"),
        counted(sum(&|_, ways| ways.reversed), "one-way opening", " made two-way, as the only way to a room"),
        counted(sum(&|area, _| usize::from(!area.has_entrance)), "start", ", where no entrance is marked"),
        counted(sum(&|area, _| usize::from(area.goal.is_none())), "goal", " in a far room, where no end is marked"),
    ];
    conversion.lost.extend(lost.into_iter().flatten());
    conversion.added.extend(added.into_iter().flatten());
}
