//! Presets, items, inventories and characters.

use roomwright_core::Severity;

use super::{Fields, Loader, Template, look_up};
use crate::{
    check::codes,
    model::{
        Amount, Character, CharacterId, Inventory, InventoryId, Item, ItemId, ItemKind, Meters, PlaceKind, Preset,
    },
};

impl Loader<'_> {
    /// Reads the presets that are items, and returns the others with their numbers.
    pub fn read_item_presets<'f>(&mut self, entries: Vec<Fields<'f>>) -> Vec<(usize, &'static str, Fields<'f>)> {
        let mut places = Vec::new();
        for fields in entries {
            let Some(name) = fields.name() else {
                fields.abandon();
                continue;
            };
            let number = self.world.presets.len();
            self.world.presets.push(Preset { name: name.into(), origin: fields.origin(), is_used: false });
            if self.names.presets.insert(name.into(), (number, Template::Unusable)).is_some() {
                let message = "this replaces an earlier preset of the same name";
                let finding = fields.finding(&codes::REPEATED_NAME, fields.span("name"), message);
                fields.push(finding.severity(Severity::Warning).remedy("rename or remove one of them"));
            }
            match fields.kind(&[&ItemKind::NAMES[..], &PlaceKind::NAMES[..]].concat()) {
                Some(kind) if ItemKind::NAMES.contains(&kind) => {
                    self.define(number, |_| Template::Item(Item { preset: Some(number), ..item(&fields, kind, name) }))
                }
                Some(kind) => places.push((number, kind, fields)),
                None => {}
            }
        }
        places
    }

    pub fn read_place_presets(&mut self, entries: Vec<(usize, &'static str, Fields<'_>)>) {
        for (number, kind, fields) in entries {
            self.define(number, |loader| {
                let name = loader.world.presets[number].name.clone();
                Template::Place(loader.add_place(&fields, kind, &name, Some(number)))
            });
        }
    }

    /// Gives a preset its meaning, unless reading it finds errors or a later one has taken its name.
    fn define(&mut self, number: usize, read: impl FnOnce(&mut Self) -> Template) {
        let before = self.findings.borrow().len();
        let template = read(self);
        let is_sound = !self.findings.borrow()[before..].iter().any(|finding| finding.is_error());
        if let Some(slot) = self.names.presets.get_mut(&self.world.presets[number].name)
            && slot.0 == number
            && is_sound
        {
            slot.1 = template;
        }
    }

    /// What a `preset` field stands for, if `accept` takes it as `wanted`.
    pub fn preset<T>(
        &mut self,
        fields: &Fields<'_>,
        wanted: &str,
        accept: impl Fn(&Template) -> Option<T>,
    ) -> Option<T> {
        let found = look_up(&self.names.presets, fields, "preset", "preset").and_then(|(number, template)| {
            self.world.presets[*number].is_used = true;
            accept(template).or_else(|| {
                let message = format!("the preset has errors, or is not {wanted}");
                fields.report(&codes::BAD_VALUE, "preset", message, "mend it in presets.json, or use another");
                None
            })
        });
        if found.is_none() {
            fields.abandon();
        }
        found
    }

    /// Reads an item, or a reference to a preset of one, into the world.
    pub fn add_item(&mut self, fields: &Fields<'_>, inventory: Option<InventoryId>) -> Option<ItemId> {
        let item = if fields.has("preset") {
            let accept =
                |template: &Template| if let Template::Item(item) = template { Some(item.clone()) } else { None };
            self.preset(fields, "an item", accept)?
        } else {
            item(fields, fields.kind(&ItemKind::NAMES)?, fields.name().unwrap_or_default())
        };
        self.world.items.push(Item { inventory, origin: fields.origin(), ..item });
        Some(ItemId::new(self.world.items.len() - 1))
    }

    fn add_inventory(&mut self, fields: &Fields<'_>, name: Option<&str>, capacity: Option<Amount>) -> InventoryId {
        let id = InventoryId::new(self.world.inventories.len());
        let items = fields.objects("items").filter_map(|item| self.add_item(&item, Some(id))).collect();
        let (name, origin) = (name.map(String::from), fields.origin());
        self.world.inventories.push(Inventory {
            name,
            capacity,
            items,
            rooms: vec![],
            holders: vec![],
            has_copies: false,
            origin,
        });
        id
    }

    pub fn read_inventory(&mut self, fields: &Fields<'_>) {
        let Some(name) = fields.name() else { return fields.abandon() };
        if let Some(&first) = self.names.inventories.get(name) {
            self.report_namesake(fields, "list of items", self.world[first].origin.file);
            return fields.abandon();
        }
        let capacity = fields.quantity("maxWeight");
        let id = self.add_inventory(fields, Some(name), capacity);
        self.names.inventories.insert(name.into(), id);
        let weight: Amount = self.world[id].items.iter().map(|&item| self.world[item].weight).sum();
        if let Some(capacity) = capacity.filter(|&capacity| weight > capacity) {
            let message = format!("its items weigh {weight} kg, and maxWeight is {capacity}");
            fields.report(&codes::OVERWEIGHT, "maxWeight", message, "raise maxWeight, or remove it");
        }
    }

    /// What a room or character holds: the inventory that it names, or its own `items`.
    pub fn holdings(&mut self, fields: &Fields<'_>) -> Option<InventoryId> {
        let named = look_up(&self.names.inventories, fields, "inventory", "inventory").copied();
        if fields.value("items").is_none() {
            return named;
        }
        if fields.has("inventory") {
            let message = "both `inventory` and `items` are given";
            fields.report(&codes::BAD_VALUE, "items", message, "move the items into the inventory");
        }
        Some(self.add_inventory(fields, None, None))
    }

    pub fn read_character(&mut self, fields: &Fields<'_>) -> Option<CharacterId> {
        let Some(name) = fields.name() else {
            fields.abandon();
            return None;
        };
        let id = CharacterId::new(self.world.characters.len());
        let first = *self.names.characters.entry(name.into()).or_insert(id);
        if first != id {
            let message = format!(
                "{} has this name too, and triggers mean that one",
                self.world.file_name(self.world[first].origin.file)
            );
            let finding = fields.finding(&codes::REPEATED_NAME, fields.span("name"), message);
            fields.push(finding.severity(Severity::Warning).remedy("rename one of them"));
        }
        let is_placed = fields.value("map").or(fields.value("coords")).is_some();
        let room = is_placed.then(|| self.room(fields, ["map", "coords"])).flatten();
        if !is_placed {
            fields.report(&codes::UNPLACED, "name", "it is nowhere, so it never appears", "add `map` and `coords`");
        }
        let has_range = fields.value("start").or(fields.value("end")).is_some();
        let corner = |key| has_range.then(|| fields.require(key).point(key)).flatten();
        let range = corner("start").zip(corner("end")).map(<[_; 2]>::from);
        let is_inside = |range: &[_; 2]| room.is_some_and(|room| self.world[room].at.is_within(*range));
        if room.is_some() && range.is_some_and(|range| !is_inside(&range)) {
            let message = "it starts outside the box from `start` to `end`, so it stays put";
            fields.report(&codes::UNPLACED, "coords", message, "move it, or widen the box");
        }
        let range = range.filter(|range| range[0] != range[1] && is_inside(range));
        let damage = fields.share("damage").unwrap_or_default().max(Amount::ZERO);
        let character = Character {
            label: fields.label(name),
            weight: fields.quantity("weight").unwrap_or_default(),
            meters: fields.meters(),
            room,
            range,
            inventory: self.holdings(fields).map(|inventory| self.claim(inventory)),
            damage,
            keeps: fields.flag("keeps").unwrap_or(damage.is_positive()),
            invulnerable: fields.flag("invulnerable").unwrap_or(false),
            origin: fields.origin(),
        };
        if let Some(inventory) = character.inventory {
            self.world.inventories[inventory.index()].holders.push(id);
        }
        self.world.characters.push(character);
        Some(id)
    }

    pub fn claim(&mut self, inventory: InventoryId) -> InventoryId {
        self.names.claimed.insert(inventory);
        inventory
    }
}

fn item(fields: &Fields<'_>, kind: &str, name: &str) -> Item {
    let required = |key| fields.require(key).share(key).unwrap_or_default();
    let kind = match kind {
        "food" => {
            let [food, water] = ["food", "water"].map(|key| fields.share(key).unwrap_or_default());
            ItemKind::Food(Meters { food, water, health: Amount::ZERO })
        }
        "health" => ItemKind::Health(required("health")),
        "weapon" => ItemKind::Weapon(required("damage")),
        "key" => ItemKind::Key(fields.require("code").text("code").unwrap_or_default().into()),
        _ => ItemKind::Plain,
    };
    let fixed = fields.flag("fixed").unwrap_or(false);
    if !fixed {
        fields.require("weight");
    }
    let weight = fields.quantity("weight").unwrap_or_default();
    let (label, origin) = (fields.label(name).into(), fields.origin());
    Item { label, kind, weight, fixed, inventory: None, twin: ItemId(0), origin, preset: None }
}
