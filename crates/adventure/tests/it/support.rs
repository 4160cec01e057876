//! Small games, written in place.

use std::path::Path;

pub use roomwright_adventure::AdventureFormat;
use roomwright_adventure::{GameFullScore, GameProof, GameRoute, GameTrapKind, Session, Status, World};
use roomwright_core::{Changes, Files, Filter, Finding, Input, Result, Row, Verdict, arguments};
pub use roomwright_core::{Format, Verbs};
use serde_json::{Value, json};

pub const FOLDER: &str = "game-in-memory";

/// A row of rooms named `room 0`, `room 1` and so on from west to east, in the map `Row`. Play starts in the first.
#[derive(Clone)]
pub struct Game {
    pub game: Value,
    pub map: Value,
    pub others: Vec<(String, String)>,
}

pub fn cell(column: usize) -> String {
    format!("{column}.5,0.5,0.5")
}

pub fn at(column: usize) -> Value {
    json!({"map": "Row", "coords": cell(column)})
}

pub fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn item(name: &str, more: Value) -> Value {
    merged(json!({"type": "item", "name": name, "weight": 1, "descriptions": ["location:here"]}), more)
}

pub fn plain(name: &str) -> Value {
    item(name, json!({}))
}

pub fn key(name: &str, code: &str) -> Value {
    item(name, json!({"type": "key", "code": code}))
}

impl Game {
    pub fn row(length: usize) -> Self {
        let rooms: Vec<Value> =
            (0..length).map(|x| json!({"type": "room", "name": format!("room {x}"), "coords": cell(x)})).collect();
        let wall = |name| json!({"type": "wall", "name": name});
        let map = json!({"name": "Row", "default-side-vertical": wall("wall"), "default-side-horizontal": wall("floor"), "places": rooms});
        Self { game: json!({"playerStart": at(0)}), map, others: Vec::new() }
    }

    pub fn with(mut self, fields: Value) -> Self {
        self.game = merged(self.game, fields);
        self
    }

    pub fn goal(self, column: usize, items: &[&str]) -> Self {
        self.with(json!({"goal": merged(at(column), json!({"items": items}))}))
    }

    pub fn room(mut self, column: usize, fields: Value) -> Self {
        self.map["places"][column] = merged(self.map["places"][column].take(), fields);
        self
    }

    pub fn items(self, column: usize, items: impl IntoIterator<Item = Value>) -> Self {
        self.room(column, json!({"items": items.into_iter().collect::<Vec<_>>()}))
    }

    pub fn place(mut self, place: Value) -> Self {
        self.map["places"].as_array_mut().unwrap().push(place);
        self
    }

    /// A side to the west of a column.
    pub fn side(self, column: usize, fields: Value) -> Self {
        self.place(merged(fields, json!({"coords": format!("{column},0.5,0.5")})))
    }

    pub fn wall(self, column: usize) -> Self {
        self.side(column, json!({"type": "wall", "name": "partition"}))
    }

    pub fn lock(self, column: usize, code: &str) -> Self {
        self.side(column, json!({"type": "door", "name": "gate", "open": false, "locked": true, "code": code}))
    }

    pub fn file(mut self, name: &str, content: impl ToString) -> Self {
        self.others.push((name.into(), content.to_string()));
        self
    }

    pub fn link(self, from: usize, to: usize, fields: Value) -> Self {
        let link = merged(json!({"map1": "Row", "coords1": cell(from), "map2": "Row", "coords2": cell(to)}), fields);
        let name = format!("links/{}.json", self.others.len());
        self.file(&name, json!({"links": [link]}))
    }

    pub fn character(self, name: &str, column: usize, fields: Value) -> Self {
        self.file(&format!("characters/{name}.json"), merged(merged(json!({"name": name}), at(column)), fields))
    }

    /// Each trigger gets a line of its own, from line 2 on.
    pub fn triggers(self, triggers: Value) -> Self {
        let lines: Vec<String> = triggers.as_array().unwrap().iter().map(Value::to_string).collect();
        self.file("triggers/all.json", format!("{{\"triggers\": [\n{}\n]}}", lines.join(",\n")))
    }

    pub fn phase(mut self, name: &str, from: usize, endpoint: Value) -> Self {
        let mut names = self.game["phases"].as_array().cloned().unwrap_or_default();
        names.push(name.into());
        self.game["phases"] = names.into();
        self.file(
            &format!("phases/{name}.json"),
            json!({"name": name, "maps": ["Row"], "checkpoint": at(from), "endpoint": endpoint}),
        )
    }

    pub fn files(&self) -> Files {
        let own =
            [("game.json".into(), format!("{:#}", self.game)), ("maps/row.json".into(), format!("{:#}", self.map))];
        own.iter()
            .chain(&self.others)
            .fold(Files::memory(), |files, (name, text)| files.with(Path::new(FOLDER).join(name), text))
    }

    pub fn world(&self) -> World {
        load(&self.files())
    }

    pub fn findings(&self) -> Vec<Finding> {
        AdventureFormat::check(&Input::new(&self.files(), FOLDER)).unwrap()
    }

    pub fn session(&self) -> Session {
        Session::new(self.world(), 1)
    }

    /// The reply to the last of some lines.
    pub fn reply(&self, lines: &[&str]) -> String {
        let mut session = self.session();
        lines.iter().map(|line| session.send(line)).reduce(|_, last| last).unwrap()
    }

    pub fn proof(&self) -> GameProof {
        checked_proof(&self.world())
    }
}

/// A game in memory, edited as the command line would.
#[derive(Clone)]
pub struct TestGame(pub Files);

impl TestGame {
    pub fn new() -> Self {
        let mut files = Files::memory();
        files.apply(&AdventureFormat.example(FOLDER.as_ref()).unwrap());
        Self(files)
    }

    pub fn input(&self) -> Input<AdventureFormat> {
        Input::new(&self.0, FOLDER)
    }

    pub fn rows(&self, conditions: &[&str]) -> Vec<Row> {
        AdventureFormat::list(&self.input(), &Filter::parse(conditions).unwrap()).unwrap().rows
    }

    pub fn keep(&mut self, changes: Result<Changes>) -> Result<(), String> {
        let checked = changes.and_then(|changes| self.0.check_changes(&changes).map(|()| changes));
        checked.map(|changes| self.0.apply(&changes)).map_err(|error| error.to_string())
    }

    pub fn set(&mut self, conditions: &[&str], assignments: &[&str]) -> Result<(), String> {
        let assignments: Vec<_> = assignments.iter().map(|text| text.parse().unwrap()).collect();
        self.keep(AdventureFormat::set(&self.input(), &Filter::parse(conditions).unwrap(), &assignments))
    }

    pub fn edit(&mut self, conditions: &[&str], words: &[&str]) -> Result<(), String> {
        let operation = arguments::parse_operation(words).map_err(|error| error.to_string())?;
        self.keep(AdventureFormat::edit(&self.input(), &operation, &Filter::parse(conditions).unwrap()))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.0.read(&Path::new(FOLDER).join(name)).unwrap()).unwrap()
    }
}

pub fn load(files: &Files) -> World {
    World::load(Input::new(files, FOLDER)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn carried(session: &Session) -> Vec<&str> {
    session.state().carried().map(|item| session.world()[item].label.name.as_str()).collect()
}

pub fn column(session: &Session) -> i32 {
    session.world()[session.state().room].at.whole()[0]
}

pub fn played<'a>(world: &World, seed: u64, commands: impl IntoIterator<Item = &'a str>) -> Session {
    let mut session = Session::new(world.clone(), seed);
    commands.into_iter().for_each(|command| drop(session.send(command)));
    session
}

/// The solver's result, having seen in play that its routes and its traps end as it says.
pub fn replayed_proof(world: &World) -> GameProof {
    let proof = roomwright_adventure::solve(world, None);
    let end_of = |seed, commands: &[String]| played(world, seed, commands.iter().map(String::as_str)).state().clone();
    for seed in (0..3).filter(|_| proof.verdict == Verdict::Winnable) {
        assert_eq!(end_of(seed, &proof.commands).status, Status::Won, "{:?}", proof.commands);
    }
    for ending in &proof.endings {
        let GameRoute::Reachable { commands } = &ending.route else { continue };
        let end = end_of(1, commands);
        assert_eq!(
            (end.ending.map(|id| &world[id].name), end.status == Status::Won),
            (ending.name.as_ref(), ending.won)
        );
    }
    if let Some(GameFullScore { points, route: GameRoute::Reachable { commands } }) = &proof.full_score {
        assert!(end_of(1, commands).score(world) >= *points, "{commands:?}");
    }
    for trap in &proof.traps {
        let kind = match played(world, 1, proof.commands_of(trap)).state().status {
            Status::Dead(_) => GameTrapKind::Death,
            Status::Lost => GameTrapKind::Ending,
            _ => GameTrapKind::DeadEnd,
        };
        assert_eq!(kind, trap.kind, "{trap:?}");
    }
    proof
}

/// Also sees that `hint` knows each trap for one.
pub fn checked_proof(world: &World) -> GameProof {
    let proof = replayed_proof(world);
    for trap in &proof.traps {
        assert_has(&played(world, 1, proof.commands_of(trap)).send("hint"), "can no longer be won");
    }
    proof
}

#[track_caller]
pub fn assert_has(text: &(impl ToString + ?Sized), part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
