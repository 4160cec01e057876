//! What the editors of pools and palaces need besides rows and pictures.

use roomwright_core::{Files, Result};
use roomwright_zelda2::{
    Options, PalaceFormat, PoolFormat,
    game::EnemyTable,
    options::OPTIONS,
    palace::PalaceSet,
    pool::{ABILITIES, ElementKind, ElementTemplate, Need, Room, RoomElement, catalogue, draw},
    rom,
    stats::{SetSample, StatsCollector},
};
use serde_json::{Value, json};

use super::{
    pictures::as_svg,
    query::{GeneratorOptions, Query, SharedWorkspace, generator, pool_of},
};
use crate::Document;

const MAX_SAMPLED_SETS: u64 = 100_000;
/// The bit of a floor's code that takes its ceiling away.
const SKY: u8 = 0x80;

/// The names that forms offer.
pub fn vocabulary() -> Result<Value> {
    let defaults = Options::default();
    let options = OPTIONS.iter().map(|option| {
        json!({
            "name": option.name, "value": option.value, "help": option.help, "choices": (option.choices)(),
            "usual": option.value_in(&defaults),
        })
    });
    let empty_pool = Document::open_in(Files::memory().with("pool.json", "[]"), "pool.json", Some(&PoolFormat))?;
    let fields = &empty_pool.table_schemas()?["rooms"]["properties"];
    Ok(json!({ "options": options.collect::<Value>(), "fields": fields, "abilities": ABILITIES.map(Need::name) }))
}

pub fn thumbnails(shared: &SharedWorkspace, path: &str, rooms: &[usize]) -> Result<Value> {
    let document = Query::at(path).open(shared)?;
    let pool = pool_of(&document)?;
    Ok(rooms.iter().map(|&index| pool.rooms().get(index).map(|room| draw::room(room, index).to_svg())).collect())
}

/// Each kind of thing that a palace's rooms may hold, with a picture of a room that holds nothing else.
pub fn palette(palace: u8) -> Value {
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
        json!({
            "category": thing.kind.category(), "kind": thing.kind.name(table), "shape": thing.shape(),
            "line": thing.line(table), "stretches": stretches, "hasRow": thing.kind.has_row(),
            "svg": placed.ok().map(|()| draw::room(&room, 0).to_svg()),
        })
    };
    floors.chain(others).map(entry).collect()
}

pub fn statistics(shared: &SharedWorkspace, path: &str, options: &GeneratorOptions, count: u64) -> Result<Value> {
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
    Ok(json!({
        "headline": stats.headline(), "pictures": as_svg(stats.draw()), "text": stats.to_text(false),
        "warnings": generator.warnings(),
    }))
}

pub fn set_of(shared: &SharedWorkspace, query: &Query) -> Result<PalaceSet> {
    query.open(shared)?.input::<PalaceFormat>()?.model()?.only().cloned()
}

pub fn patch(shared: &SharedWorkspace, query: &Query) -> Result<Vec<u8>> {
    Ok(rom::patch_for(&set_of(shared, query)?)?.to_ips())
}
