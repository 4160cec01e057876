//! A text adventure, with a phase for each area.
//!
//! It can be won exactly when each area's treasures and goal can be reached with every ability, since every key can
//! be fetched, every reachable room leads back to the entrance, and no fight can be lost.
//!
//! The game uses only features that the solver handles without trying every order of moves: bosses do no damage, only
//! the last phase has items in its goal, and no two triggers fire on the same action.

mod connections;
mod gates;
mod places;

use std::{ops::Range, path::Path};

use connections::{Connections, Origin, Traversal};
use gates::Gates;
use roomwright_adventure::{
    AdventureFormat, Point,
    blueprint::{Blueprint, Character, Goal, Item, ItemType, Link, Map, Phase, Place, Position, Trigger},
};
use roomwright_core::{
    Files, Format, Input, Result, Verbs,
    graph::{
        Abilities, RoomId,
        labelled_graph::{Area, ContentKind, LabelledGraph},
    },
    words,
};

use super::{Conversion, counted, gated_rooms, has_extension, locked_links, names::UniqueNames};

const WEAPON: &str = "sword";
const ROAD: &str = "Open road";
/// Two hits defeat a boss.
const WEAPON_DAMAGE: f64 = 0.5;

pub(super) fn write(world: &LabelledGraph, files: &Files, out: &Path, conversion: &mut Conversion) -> Result<()> {
    let connections: Vec<Connections> = world.areas.iter().map(Connections::of).collect();
    let mut writer = AdventureWriter {
        world,
        game: Blueprint::default(),
        gates: Gates::new(world),
        names: UniqueNames::default(),
        map_names: UniqueNames::default(),
        held: Abilities::NONE,
        keys: Vec::new(),
        boss_phases: world.areas.iter().position(has_boss).unwrap_or(usize::MAX)
            ..world.areas.iter().rposition(has_boss).unwrap_or(0),
    };
    let mut needed_later = vec![Abilities::NONE; connections.len()];
    for next in (1..connections.len()).rev() {
        needed_later[next - 1] = gates::union([needed_later[next], gates::required_abilities(&connections[next])]);
    }
    for (number, connections) in connections.iter().enumerate() {
        writer.phase(number, connections, needed_later[number]);
    }
    notes(world, &connections, writer.keys.len(), conversion);
    let roads =
        writer.game.maps.iter().zip(&world.areas).filter(|(map, area)| {
            map.places[area.rooms().len()..].iter().any(|place| place.name.as_deref() == Some(ROAD))
        });
    conversion.added.extend(counted(roads.count(), "portal", ", each with a room beyond it, to end a phase"));
    let game = writer.finish();
    conversion.changes = if has_extension(out, "adventure") && !files.is_folder(out) {
        let (mut memory, folder) = (Files::memory(), Path::new("game"));
        memory.apply(&game.to_files(folder));
        AdventureFormat::export(&Input::new(&memory, folder), out)?
    } else {
        files.replace_folder(out, |file| AdventureFormat.is_part(file), game.to_files(out))?
    };
    Ok(())
}

struct AdventureWriter<'a> {
    world: &'a LabelledGraph,
    game: Blueprint,
    gates: Gates<'a>,
    /// The names of items and characters. Goals refer to items by name, so names must differ between areas.
    names: UniqueNames,
    map_names: UniqueNames,
    /// The abilities whose keys are in the phases so far.
    held: Abilities,
    /// Each key's ability, phase and room.
    keys: Vec<(usize, usize, RoomId)>,
    /// From the first phase with a boss up to the last one: the phases after which the weapon is still needed.
    boss_phases: Range<usize>,
}

/// What a phase asks of the player.
#[derive(Default)]
struct Objectives {
    enemies: Vec<String>,
    /// The items that the enemies drop.
    crests: Vec<String>,
    treasures: Vec<String>,
}

fn has_boss(area: &Area) -> bool {
    area.rooms().iter().flat_map(|room| &room.contents).any(|content| content.kind == ContentKind::Boss)
}

fn item(kind: ItemType, name: &str, location: &str, look: &str) -> Item {
    Item { descriptions: vec![format!("location:{location}"), format!("look:{look}")], ..Item::new(kind, name, 0.0) }
}

fn the(names: &[String]) -> String {
    words::list(names.iter().map(|name| format!("the {name}")), "and")
}

impl AdventureWriter<'_> {
    fn phase(&mut self, number: usize, connections: &Connections, needed_later: Abilities) {
        let area = &self.world.areas[number];
        let (name, points) = (self.map_names.unique(&area.name), places::points(area));
        let (mut map, links) = places::map(&name, area, connections, &points, &mut self.gates);
        let reach = connections.reach(Abilities::ALL, Traversal::Forward, None);
        let goal = area.goal.unwrap_or(reach.rooms[reach.rooms.len() - 1]);

        for (bit, room) in gates::place_keys(connections, self.held, goal) {
            self.held.0 |= 1 << bit;
            self.keys.push((bit, number, room));
        }
        if number == self.boss_phases.start {
            let sword = item(ItemType::Weapon, WEAPON, "leaning on the wall", "Plain steel, and sharp enough.");
            map.places[connections.entrance].items.push(Item { damage: Some(WEAPON_DAMAGE), ..sword });
        }
        // The player cannot return to an earlier phase, so its goal includes the items that later phases need.
        let kept_keys = Abilities(self.held.0 & needed_later.0).bits().map(|bit| self.gates.key_name(bit));
        let keeps_weapon = self.boss_phases.contains(&number);
        let kept: Vec<String> = keeps_weapon.then(|| WEAPON.into()).into_iter().chain(kept_keys).collect();

        let mut objectives = Objectives::default();
        for (room, label) in RoomId::enumerate(area.rooms()) {
            for content in &label.contents {
                let items = &mut map.places[room].items;
                match content.kind {
                    ContentKind::Treasure if area.has_logic => {
                        let name = self.names.unique(&content.name);
                        items.push(item(ItemType::Item, &name, "on a pedestal", "This is what you came for."));
                        objectives.treasures.push(name);
                    }
                    ContentKind::Treasure | ContentKind::Item => {
                        items.push(item(ItemType::Item, &content.name, "in a chest", "It may come in useful."))
                    }
                    ContentKind::Boss => {
                        let is_in_the_way = || {
                            reach.has[goal]
                                && !connections.reach(Abilities::ALL, Traversal::Forward, Some(room)).has[goal]
                        };
                        let (enemy, crest) = self.boss(&content.name, Position::new(&name, points[room]));
                        if room == goal || area.has_logic && is_in_the_way() {
                            objectives.enemies.push(enemy);
                            objectives.crests.push(crest);
                        }
                    }
                    ContentKind::Key | ContentKind::Person => {}
                }
            }
        }
        let goal_name = map.places[goal].name.clone().unwrap_or_default();
        let items = [objectives.crests.as_slice(), &objectives.treasures, &kept].concat();
        let has_portal = number + 1 < self.world.areas.len() && !items.is_empty();
        let endpoint = if has_portal {
            self.portal(&mut map, &points, goal, items)
        } else {
            Goal { items, ..Goal::new(&name, points[goal]) }
        };
        self.game.phases.push(Phase {
            name: name.clone(),
            maps: vec![name.clone()],
            checkpoint: Position::new(&name, points[connections.entrance]),
            endpoint: Some(endpoint),
            intro: Some(objectives.intro(&goal_name, &kept, has_portal)),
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

    /// Adds a boss, and returns the boss's name and the name of the item that it drops.
    fn boss(&mut self, name: &str, at: Position) -> (String, String) {
        let name = self.names.unique(name);
        let crest = self.names.unique(&format!("{name} crest"));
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
        self.game.game.title = Some(self.world.title.clone());
        self.game.game.intro = (!advice.is_empty()).then(|| advice.join(" "));
        self.game.game.ending = Some("You step out into the daylight. It is done.".into());
        self.game
    }
}

impl Objectives {
    fn intro(&self, goal: &str, kept: &[String], has_portal: bool) -> String {
        let finding = (!self.treasures.is_empty()).then(|| format!("find {}", the(&self.treasures)));
        let fighting = (!self.enemies.is_empty()).then(|| format!("defeat {}", words::list(&self.enemies, "and")));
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

fn notes(world: &LabelledGraph, connections: &[Connections], keys: usize, conversion: &mut Conversion) {
    let sum = |count: &dyn Fn(&Area, &Connections) -> usize| {
        world.areas.iter().zip(connections).map(|(area, connections)| count(area, connections)).sum()
    };
    let made = |origin| sum(&|_, connections| connections.count(origin));
    let contents = |kind| {
        sum(&|area, _| {
            area.rooms().iter().flat_map(|room| &room.contents).filter(|content| content.kind == kind).count()
        })
    };
    let lost = [
        counted(
            sum(&|area, _| gated_rooms(area)),
            "room",
            " that needed abilities to pass but not to enter: gates now block the way in",
        ),
        counted(contents(ContentKind::Key), "small key", ": the master key opens every locked door"),
        counted(contents(ContentKind::Person), "character", ""),
        counted(sum(&|area, _| locked_links(area)), "lock", ": the door is shut, and opens without a key"),
    ];
    let added = [
        counted(keys, "key", " for abilities, each placed where the player can get it before it is needed"),
        world.areas.iter().any(has_boss).then(|| format!("a {WEAPON}, and a crest for each boss to leave behind")),
        counted(made(Origin::Detour), "crawlway", ", where turning back at a gate would have led to a different room"),
        counted(made(Origin::Escape), "escape tunnel", " to the entrance, from rooms that have no way back"),
        counted(
            made(Origin::Stairs),
            "staircase",
            " to parts that no link leads to; move the stairs to the right rooms",
        ),
        counted(
            sum(&|_, connections| connections.reversed),
            "one-way opening",
            " made two-way, as the only way to a room",
        ),
        counted(sum(&|area, _| usize::from(!area.has_entrance)), "start", ", where no entrance is marked"),
        counted(sum(&|area, _| usize::from(area.goal.is_none())), "goal", " in a far room, where no end is marked"),
    ];
    conversion.lost.extend(lost.into_iter().flatten());
    conversion.added.extend(added.into_iter().flatten());
}
