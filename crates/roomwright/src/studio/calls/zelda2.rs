//! What the editors of pools and palaces need besides rows and pictures.

use roomwright_core::{Error, Result};
use roomwright_zelda2::{
    Options,
    game::EnemyTable,
    options::OPTIONS,
    pool::{
        ABILITIES, ElementKind, ElementTemplate, KnownRectangle, Need, Room, RoomElement, WholeElement, catalogue, draw,
    },
    rom,
    stats::{SetSample, StatsCollector},
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{
    pictures::{SvgPicture, as_svg},
    query::{Query, SharedWorkspace, generator, pool_of},
};
use crate::studio::generator_cache::GeneratorOptions;

const MAX_SAMPLED_SETS: u64 = 100_000;
/// The bit of a floor's code that takes its ceiling away.
const SKY: u8 = 0x80;

/// The rows of a room.
const ROWS: usize = 13;

/// The names that the generator's form offers.
#[derive(Serialize, JsonSchema)]
pub struct Vocabulary {
    options: Vec<GeneratorOption>,
    abilities: Vec<&'static str>,
}

#[derive(Serialize, JsonSchema)]
struct GeneratorOption {
    name: &'static str,
    /// Its value's name in help; `None` for a switch.
    value: Option<&'static str>,
    help: &'static str,
    choices: Vec<String>,
    /// Its default, as it would be typed.
    usual: String,
    /// For how many palaces it takes a value each; 0 if it has one value for the set.
    palaces: usize,
    /// Whether it takes any number of values.
    list: bool,
}

/// A kind of thing that can be placed.
#[derive(Serialize, JsonSchema)]
pub struct Brush {
    category: &'static str,
    kind: String,
    shape: Option<String>,
    /// Such a thing, as the operation `add` takes it.
    line: String,
    stretches: bool,
    /// The rows that it can be in; none if it fills its column.
    rows: Vec<usize>,
    svg: Option<String>,
}

/// A thing in a room. A large rectangle is one thing of several commands.
#[derive(Serialize, JsonSchema)]
pub struct RoomThing {
    category: &'static str,
    kind: String,
    x: usize,
    y: Option<usize>,
    width: usize,
    height: usize,
    shape: Option<String>,
    lift: Option<u8>,
    spawned: Option<bool>,
    /// The thing, as the operation `add` takes it.
    line: String,
    /// Its commands or its enemy, as the field `among` selects them.
    pieces: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Statistics {
    headline: String,
    pictures: Vec<SvgPicture>,
    text: String,
    warnings: Vec<String>,
    rooms: Vec<RoomUsage>,
}

#[derive(Serialize, JsonSchema)]
struct RoomUsage {
    pool_index: usize,
    name: String,
    uses: usize,
    why_never: Option<String>,
}

pub fn vocabulary() -> Vocabulary {
    let defaults = Options::default();
    let options = OPTIONS.iter().map(|option| {
        let usual = option.value_in(&defaults);
        let first = (option.choices)().into_iter().next().unwrap_or_default();
        let takes = |count: usize| Options::default().set(option.name, &vec![&*first; count]).is_ok();
        let list = usual.is_array() && (takes(3) || first.is_empty());
        GeneratorOption {
            name: option.name,
            value: option.value,
            help: option.help,
            choices: (option.choices)(),
            usual: if usual == Value::Null {
                String::new()
            } else {
                roomwright_core::records::cell_text(&usual).into()
            },
            palaces: [7, 6].into_iter().find(|&count| !list && takes(count)).unwrap_or(0),
            list,
        }
    });
    Vocabulary { options: options.collect(), abilities: ABILITIES.map(Need::name).into() }
}

pub fn thumbnails(shared: &SharedWorkspace, path: &str, rooms: &[usize]) -> Result<Vec<Option<String>>> {
    let document = Query::at(path).open(shared)?;
    let pool = pool_of(&document)?;
    Ok(rooms.iter().map(|&index| pool.rooms().get(index).map(|room| draw::room(room, index).to_svg())).collect())
}

pub fn things(shared: &SharedWorkspace, path: &str, index: usize, known: &[KnownRectangle]) -> Result<Vec<RoomThing>> {
    let document = Query::at(path).open(shared)?;
    let room = pool_of(&document)?.rooms().get(index);
    let room = room.ok_or_else(|| Error::refused(format!("the pool has no room {index}")))?;
    let thing = |WholeElement { element, pieces }| RoomThing {
        category: element.kind.category(),
        kind: element.kind.name(room.enemy_table()),
        x: element.x,
        y: element.kind.has_row().then_some(element.y),
        width: element.width,
        height: element.height,
        shape: element.shape(),
        lift: if let ElementKind::Elevator { lift } = element.kind { Some(lift) } else { None },
        spawned: if let ElementKind::Enemy { spawned, .. } = element.kind { Some(spawned) } else { None },
        line: element.line(room.enemy_table()),
        pieces,
    };
    Ok(room.whole_elements(known).into_iter().map(thing).collect())
}

/// Each kind of thing that a palace's rooms may hold, with a picture of a room that holds nothing else.
pub fn palette(palace: u8) -> Vec<Brush> {
    let table = EnemyTable::of_palace(palace);
    let floor = |code| RoomElement::new(ElementKind::Floor { code }, 0, 0);
    let floors = (0..16)
        .chain((0..16).map(|code| code | SKY))
        .map(|code| ElementTemplate { element: floor(code), stretches: false });
    let others = catalogue(table).into_iter().filter(|one| !matches!(one.element.kind, ElementKind::Floor { .. }));
    let entry = |ElementTemplate { element: mut thing, stretches }| {
        let mut room = Room { palace_number: Some(palace), ..Room::blank("") };
        if thing.shape().is_none() {
            (thing.x, thing.y) = (4, if thing.kind.has_row() { 5 } else { 0 });
        }
        let things = [floor(SKY), thing];
        let placed = room
            .set_layout(&things[usize::from(thing.shape().is_some())..], true)
            .and_then(|()| room.set_enemies(&things));
        let is_storable = |&y: &usize| Room::blank("").set_enemies(&[RoomElement { y, ..thing }]).is_ok();
        Brush {
            category: thing.kind.category(),
            kind: thing.kind.name(table),
            shape: thing.shape(),
            line: thing.line(table),
            stretches,
            rows: (0..ROWS).filter(|_| thing.kind.has_row()).filter(is_storable).collect(),
            svg: placed.ok().map(|()| draw::room(&room, 0).to_svg()),
        }
    };
    floors.chain(others).map(entry).collect()
}

pub fn statistics(shared: &SharedWorkspace, path: &str, options: &GeneratorOptions, count: u64) -> Result<Statistics> {
    let document = Query::at(path).open(shared)?;
    let pool = pool_of(&document)?;
    let generator = generator(pool, options)?;
    let mut collector = StatsCollector::new(pool, &generator);
    let count_one = |sample| {
        collector.add(&sample);
        Ok(())
    };
    generator.generate_each(1..=count.clamp(1, MAX_SAMPLED_SETS), None, |set| Ok(SetSample::of(&set)), count_one)?;
    let stats = collector.report();
    let usage = |room: &roomwright_zelda2::stats::RoomUse| RoomUsage {
        pool_index: room.pool_index,
        name: room.name.clone(),
        uses: room.uses,
        why_never: room.why_never.clone(),
    };
    Ok(Statistics {
        headline: stats.headline(),
        pictures: as_svg(stats.draw()),
        text: stats.to_text(false),
        warnings: generator.warnings().iter().map(ToString::to_string).collect(),
        rooms: stats.rooms.iter().map(usage).collect(),
    })
}

pub fn patch(shared: &SharedWorkspace, query: &Query) -> Result<Vec<u8>> {
    Ok(rom::patch_for(&query.palace_set(shared)?)?.to_ips())
}

pub fn patched_rom(shared: &SharedWorkspace, query: &Query, name: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    Ok(rom::Rom::unmodified(name.as_ref(), bytes)?.patched(&rom::patch_for(&query.palace_set(shared)?)?))
}

/// What a player of the patch should know.
pub fn patch_notes(shared: &SharedWorkspace, query: &Query) -> Result<Vec<String>> {
    Ok(rom::player_notes(&query.palace_set(shared)?))
}
