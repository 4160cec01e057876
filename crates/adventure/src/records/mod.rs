//! A game as a table, for `list`, `set`, `edit` and `diff`.

pub(crate) mod diff;

use roomwright_core::{Condition, Filter, Result, Row, Source, Table, json};
use serde_json::{Value, json};

use crate::{
    file::declaration::DESCRIPTION_KEYS,
    model::{
        Amount, Direction, DoorState, InventoryId, ItemId, ItemKind, Label, MapId, Origin, PlaceId, PlaceKind, Point,
        World,
    },
};

const COLUMNS: [&str; 7] = ["kind", "type", "name", "map", "coords", "room", "code"];

/// Every field that a condition may name, besides those with a dot.
const FIELDS: &str = "id kind type name map coords level preset listed inventory items open locked code aliases short look \
    location read death weight food water health damage fixed room at holder keeps invulnerable start end dir side map1 \
    coords1 map2 coords2 title intro ending phases maps carryLimit hungerRate thirstRate maxWeight auto-open use on give \
    to talk about defeat needs after text otherwise consumes gives reveals opens sets file line";

/// A row, and where it is written.
pub(crate) struct GameRecord {
    pub row: Row,
    pub kind: &'static str,
    /// What stays the same when it is edited, for `diff`.
    pub identity: String,
    /// `None` for a place that only a default fills.
    pub origin: Option<Origin>,
    pub place: Option<(MapId, Point)>,
    pub item: Option<ItemId>,
}

pub(super) fn place_id(map: MapId, point: Point) -> String {
    format!("place:{}:{point}", map.index())
}

impl World {
    /// An object as it is written.
    pub(super) fn written(&self, origin: Origin) -> Row {
        let text = Source::new("", &self.sources[origin.file].text()[origin.span()]);
        json::parse(&text).ok().and_then(|tree| serde_json::from_value(tree.into()).ok()).unwrap_or_default()
    }
}

struct Lister<'a> {
    world: &'a World,
    filter: &'a Filter,
    subjects: Vec<GameRecord>,
}

/// The places, items, characters and links that pass the filter, and with `all` the other kinds too.
pub(crate) fn select(world: &World, filter: &Filter, all: bool) -> Result<Vec<GameRecord>> {
    let plain =
        filter.0.iter().filter(|condition| !condition.field.contains('.') && !condition.field.starts_with("default-"));
    Filter(plain.cloned().collect()).require_fields(FIELDS.split_whitespace())?;
    // "2" and "2.0" are one coordinate.
    let canonical = |condition: &Condition| Condition {
        value: condition.value.parse::<Point>().map_or(condition.value.clone(), |point| point.to_string()),
        ..condition.clone()
    };
    let filter = Filter(filter.0.iter().map(canonical).collect());
    let mentions = |fields: &[&str]| {
        filter.0.iter().any(|condition| fields.iter().any(|field| field.eq_ignore_ascii_case(&condition.field)))
    };
    let mut lister = Lister { world, filter: &filter, subjects: Vec::new() };
    lister.places(mentions(&["coords", "id", "listed"]));
    lister.things();
    if all || mentions(&["kind", "id"]) {
        lister.definitions();
    }
    Ok(lister.subjects)
}

pub(crate) fn list(world: &World, filter: &Filter) -> Result<Table> {
    let rows: Vec<Row> = select(world, filter, false)?.into_iter().map(|subject| subject.row).collect();
    let is_used = |column: &&str| rows.is_empty() || rows.iter().any(|row| row.contains_key(*column));
    let columns: Vec<&str> = COLUMNS.into_iter().filter(is_used).collect();
    Ok(Table::new(columns, rows))
}

fn with_label(mut row: Value, label: &Label) -> Value {
    row["aliases"] = label.aliases.clone().into();
    for (key, text) in &label.descriptions {
        let key = key.trim().to_lowercase();
        let field = if DESCRIPTION_KEYS.contains(&key.as_str()) { key } else { format!("descriptions.{key}") };
        row[field] = text.trim().into();
    }
    row
}

impl Lister<'_> {
    /// Adds a row, without its empty fields, if it passes the filter.
    fn add(
        &mut self,
        (kind, id): (&'static str, String),
        identity: String,
        origin: Option<Origin>,
        fields: Value,
    ) -> Option<&mut GameRecord> {
        let mut row = Row::from_iter([("id".into(), id.into()), ("kind".into(), kind.into())]);
        let Value::Object(fields) = fields else { return None };
        row.extend(
            fields.into_iter().filter(|(_, value)| !value.is_null() && !value.as_array().is_some_and(Vec::is_empty)),
        );
        if let Some(origin) = origin {
            row.insert("file".into(), self.world.file_name(origin.file).into());
            row.insert("line".into(), self.world.sources[origin.file].line_of(origin.start).into());
        }
        self.filter.accepts_row(&row).then_some(())?;
        self.subjects.push(GameRecord { row, kind, identity, origin, place: None, item: None });
        self.subjects.last_mut()
    }

    fn inventory_name(&self, inventory: Option<InventoryId>) -> Option<&str> {
        self.world[inventory?].name.as_deref()
    }

    fn with_place(&self, mut row: Value, place: PlaceId) -> Value {
        let place = &self.world[place];
        if let PlaceKind::Door(state, code) = &place.kind {
            (row["open"], row["locked"], row["code"]) =
                (json!(*state == DoorState::Open), json!(*state == DoorState::Locked), json!(code));
        }
        row["preset"] = json!(place.preset.map(|preset| &self.world.presets[preset].name));
        with_label(row, &place.label)
    }

    fn places(&mut self, with_default_sides: bool) {
        let world = self.world;
        for id in world.map_ids() {
            let map = &world[id];
            let mut points: Vec<Point> =
                map.listed.keys().chain(map.rooms.keys()).chain(map.doors.keys()).copied().collect();
            if with_default_sides {
                points.extend(map.rooms.keys().flat_map(|cell| Direction::ALL.map(|way| cell.towards(way))));
            }
            points.sort_unstable_by_key(|&Point([x, y, z])| [z, y, x]);
            points.dedup();
            for point in points {
                let room = map.room_at(point).map(|room| &world[room]);
                let Some(place) = world.place_at(id, point) else { continue };
                let (origin, inventory) =
                    (map.entry_at(point).map(|entry| entry.origin), room.and_then(|room| room.inventory));
                let items: Vec<&String> =
                    world.starting_items(inventory).iter().map(|&item| &world[item].label.name).collect();
                let fields = json!({
                    "type": world[place].kind.name(), "name": world[place].label.name, "map": map.name,
                    "coords": point.to_string(), "level": point.whole()[2], "listed": origin.is_some(),
                    "inventory": self.inventory_name(inventory), "items": items,
                });
                let identity = format!("at {point} in {}", map.name);
                if let Some(subject) =
                    self.add(("place", place_id(id, point)), identity, origin, self.with_place(fields, place))
                {
                    subject.place = Some((id, point));
                }
            }
        }
    }

    fn item(&mut self, id: ItemId) {
        let (world, item) = (self.world, &self.world[id]);
        let inventory = item.inventory.map(|inventory| &world[inventory]);
        let rooms = inventory.map_or(&[][..], |inventory| &inventory.rooms);
        let holder = inventory.and_then(|inventory| inventory.holders.first()).map(|&who| &world[who].label.name);
        let mut fields =
            json!({ "type": item.kind.name(), "name": item.label.name, "weight": Value::from(item.weight) });
        match &item.kind {
            ItemKind::Plain => {}
            ItemKind::Food(meters) => (fields["food"], fields["water"]) = (meters.food.into(), meters.water.into()),
            ItemKind::Health(health) => fields["health"] = (*health).into(),
            ItemKind::Weapon(damage) => fields["damage"] = (*damage).into(),
            ItemKind::Key(code) => fields["code"] = json!(code),
        }
        fields["fixed"] = item.fixed.into();
        fields["inventory"] = self.inventory_name(item.inventory).into();
        fields["map"] = json!(rooms.first().map(|&room| &world[world[room].map].name));
        fields["room"] = rooms.iter().map(|&room| world.room_label(room).name.as_str()).collect();
        fields["at"] = rooms.iter().map(|&room| world[room].at.to_string()).collect();
        fields["holder"] = json!(holder);
        fields["preset"] = json!(item.preset.map(|preset| &world.presets[preset].name));
        let home = self.inventory_name(item.inventory).or(holder.map(String::as_str)).map(String::from);
        let home = home.or(rooms.first().map(|&room| format!("{} {}", world[world[room].map].name, world[room].at)));
        let identity = format!("{} in {}", item.label.name, home.unwrap_or("a trigger".into()));
        if let Some(subject) = self.add(
            ("item", format!("item:{}", id.index())),
            identity,
            Some(item.origin),
            with_label(fields, &item.label),
        ) {
            subject.item = Some(id);
        }
    }

    fn things(&mut self) {
        let world = self.world;
        world.item_ids().for_each(|item| self.item(item));
        for (index, who) in world.characters.iter().enumerate() {
            let mut fields = json!({
                "type": "character", "name": who.label.name, "weight": Value::from(who.weight),
                "map": who.room.map(|room| &world[world[room].map].name),
                "coords": who.room.map(|room| world[room].at.to_string()),
                "room": who.room.map(|room| &world.room_label(room).name),
                "start": who.range.map(|range| range[0].to_string()), "end": who.range.map(|range| range[1].to_string()),
                "inventory": self.inventory_name(who.inventory), "damage": Value::from(who.damage),
                "keeps": who.keeps, "invulnerable": who.invulnerable,
            });
            who.meters.named().into_iter().for_each(|(meter, level)| fields[meter] = level.into());
            self.add(
                ("character", format!("character:{index}")),
                who.label.name.clone(),
                Some(who.origin),
                with_label(fields, &who.label),
            );
        }
        for (index, link) in world.links.iter().enumerate() {
            let [(map1, coords1), (map2, coords2)] =
                link.rooms.map(|room| (&world[world[room].map].name, world[room].at.to_string()));
            let fields = json!({
                "type": world[link.place].kind.name(), "name": world[link.place].label.name, "dir": link.dir, "side": link.side,
                "map1": map1, "coords1": coords1, "map2": map2, "coords2": coords2,
            });
            let identity = format!("from {map1} {coords1} to {map2} {coords2}");
            self.add(
                ("link", format!("link:{index}")),
                identity,
                Some(link.origin),
                self.with_place(fields, link.place),
            );
        }
    }

    /// The kinds that are shown as they are written, with the fields of inner objects as `outer.inner`.
    fn definitions(&mut self) {
        let world = self.world;
        let mut seen = rustc_hash::FxHashSet::default();
        let inventories = world
            .inventories
            .iter()
            .filter(|inventory| seen.insert(inventory.origin))
            .filter_map(|inventory| Some((inventory.name.clone()?, inventory.origin)));
        let kinds: [(&str, Vec<(String, Origin)>); 6] = [
            ("game", vec![(world.file_name(world.game.origin.file), world.game.origin)]),
            ("phase", world.game.phases.iter().map(|phase| (phase.name.clone(), phase.origin)).collect()),
            ("map", world.maps.iter().map(|map| (map.name.clone(), map.origin)).collect()),
            ("inventory", inventories.collect()),
            ("preset", world.presets.iter().map(|preset| (preset.name.clone(), preset.origin)).collect()),
            ("trigger", world.triggers.iter().map(|trigger| (trigger.cause.describe(world), trigger.origin)).collect()),
        ];
        let kind_conditions = self.filter.0.iter().filter(|condition| condition.field.eq_ignore_ascii_case("kind"));
        for (kind, members) in
            kinds.into_iter().filter(|(kind, _)| kind_conditions.clone().all(|condition| condition.holds(&json!(kind))))
        {
            for (index, (name, origin)) in members.into_iter().enumerate() {
                let mut fields = json!({ "name": name });
                for (key, value) in world.written(origin) {
                    match value {
                        _ if ["places", "items", "$schema"].contains(&key.as_str()) => {}
                        Value::Object(inner) => inner
                            .into_iter()
                            .for_each(|(part, value)| fields[format!("{key}.{part}")] = unquoted(&part, value)),
                        value => fields[&key] = unquoted(&key, value),
                    }
                }
                self.add((kind, format!("{kind}:{index}")), name, Some(origin), fields);
            }
        }
    }
}

/// A value in one form, however the file quotes it.
fn unquoted(key: &str, value: Value) -> Value {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    match key {
        "coords" => text.parse::<Point>().map_or(value, |point| point.to_string().into()),
        _ if crate::edit::assign::is_number_or_flag(key) => {
            text.parse::<Amount>().map(Value::from).or_else(|_| text.parse::<bool>().map(Value::from)).unwrap_or(value)
        }
        _ => value,
    }
}
