//! What the editors of pools and palaces need besides rows and pictures.

use roomwright_core::{Error, Input, Result, Verb};
use roomwright_zelda2::{
    Generator, Options,
    bytes::EnemyTable,
    draw,
    options::OPTIONS,
    palace::PalaceSet,
    pool::{ABILITIES, ATTRIBUTES, Need, Pool, Room},
    rom,
    stats::{Sample, Tally},
    things::{Catalogued, Kind, Thing, catalogue},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shared, Query, pictures};
use crate::Document;

const MAX_SAMPLED_SETS: u64 = 100_000;
/// The bit of a floor's code that takes its ceiling away.
const SKY: u8 = 0x80;

/// Options of the generator by name, as they would be typed.
pub type Given = Vec<(String, String)>;

/// What settles a palace set, besides its pool.
#[derive(Deserialize)]
pub struct Roll {
    seed: u64,
    options: Given,
}

impl Roll {
    pub fn generate(&self, pool: &Document) -> Result<PalaceSet> {
        generator(&open_pool(pool)?, &self.options)?.generate(self.seed)
    }
}

fn open_pool(document: &Document) -> Result<Pool> {
    Pool::open(Input::new(document.files(), document.path()))
}

fn generator(pool: &Pool, given: &Given) -> Result<Generator> {
    let mut options = Options::default();
    for (name, text) in given {
        options.set(name, &[text]).map_err(|problem| Error::usage(format!("{name}: {problem}")))?;
    }
    Generator::new(pool, options)
}

/// The names that forms offer.
pub fn vocabulary() -> Value {
    let defaults = Options::default();
    let options = OPTIONS.iter().map(|option| {
        json!({
            "name": option.name, "value": option.value, "help": option.help, "choices": (option.choices)(),
            "usual": option.value_in(&defaults),
        })
    });
    let attributes = ATTRIBUTES.iter().map(|attribute| (attribute.name, attribute.help));
    json!({ "options": options.collect::<Value>(), "help": attributes.collect::<Value>(), "abilities": ABILITIES.map(Need::name) })
}

pub fn thumbnails(shared: &Shared, path: &str, rooms: &[usize]) -> Result<Value> {
    let pool = open_pool(&Query::at(path).open(shared, Verb::Draw)?)?;
    Ok(rooms.iter().map(|&index| pool.rooms().get(index).map(|room| draw::room(room, index).to_svg())).collect())
}

/// Each kind of thing that a palace's rooms may hold, with a picture of a room that holds nothing else.
pub fn palette(palace: u8) -> Value {
    let table = EnemyTable::of_palace(palace);
    let floor = |code| Thing::new(Kind::Floor { code }, 0, 0);
    let floors =
        (0..16).chain((0..16).map(|code| code | SKY)).map(|code| Catalogued { thing: floor(code), stretches: false });
    let others = catalogue(table).into_iter().filter(|one| !matches!(one.thing.kind, Kind::Floor { .. }));
    let entry = |Catalogued { mut thing, stretches }| {
        let mut room = Room { palace_number: Some(palace), ..Room::blank("") };
        if thing.shape().is_none() {
            (thing.x, thing.y) = (4, if thing.kind.has_row() { 5 } else { 0 });
        }
        let things = [floor(SKY), thing];
        let placed = room
            .set_layout(&things[usize::from(thing.shape().is_some())..], true)
            .and_then(|()| room.set_enemies(&things));
        json!({
            "category": thing.kind.category(), "kind": thing.kind.name(table), "shape": thing.shape(),
            "line": thing.line(table), "stretches": stretches, "hasRow": thing.kind.has_row(),
            "svg": placed.ok().map(|()| draw::room(&room, 0).to_svg()),
        })
    };
    floors.chain(others).map(entry).collect()
}

pub fn statistics(shared: &Shared, path: &str, options: &Given, count: u64) -> Result<Value> {
    let pool = open_pool(&Query::at(path).open(shared, Verb::List)?)?;
    let generator = generator(&pool, options)?;
    let mut tally = Tally::new(&pool, &generator);
    let count_one = |sample| {
        tally.add(&sample);
        Ok(())
    };
    generator.generate_each(1..=count.clamp(1, MAX_SAMPLED_SETS), None, |set| Ok(Sample::of(&set)), count_one)?;
    let stats = tally.report();
    Ok(json!({
        "headline": stats.headline(), "pictures": pictures(&stats.draw()), "text": stats.to_text(false),
        "warnings": generator.warnings(),
    }))
}

pub fn set_of(shared: &Shared, query: &Query) -> Result<PalaceSet> {
    PalaceSet::open(query.open(shared, Verb::List)?.input(Verb::List)?)
}

pub fn patch(shared: &Shared, query: &Query) -> Result<Vec<u8>> {
    Ok(rom::patch_for(&set_of(shared, query)?)?.to_ips())
}
