//! Presets, items, inventories and characters.

use roomwright_core::Severity;

use super::{Loader, ObjectReader, REPEATED_NAME, Template, look_up, reader::BAD_VALUE};
use crate::model::{
    Amount, Character, CharacterId, Container, DoorState, Inventory, InventoryId, Item, ItemId, ItemKind, Light,
    Meters, PlaceKind, Preset,
};

roomwright_core::checks! {
    OVERWEIGHT = Warning InventoryOverweight "An inventory's items weigh more than its maxWeight."
        "Roomwright keeps all the items, but the original engine drops those that do not fit. Raise maxWeight.";
    UNPLACED = Warning CharacterMisplaced "A character has no room, or starts outside the box that it wanders in."
        "Without `map` and `coords`, a character appears only if a trigger moves it. Outside the box from `start` to `end`, it never moves.";
}

impl Loader<'_> {
    /// Reads the presets that are items, and returns the others with their numbers.
    pub fn read_item_presets<'f>(
        &mut self,
        entries: Vec<ObjectReader<'f>>,
    ) -> Vec<(usize, &'static str, ObjectReader<'f>)> {
        let mut places = Vec::new();
        for fields in entries {
            let Some(name) = fields.name() else {
                fields.abandon();
                continue;
            };
            fields.disallowed.set(&["preset", "coords"]);
            let number = self.world.presets.len();
            self.world.presets.push(Preset { name: name.into(), origin: fields.origin(), is_used: false });
            if self.names.presets.insert(name.into(), (number, Template::Unusable)).is_some() {
                let message = "this preset replaces an earlier one with the same name";
                let finding = fields.finding(&REPEATED_NAME, fields.span("name"), message);
                fields.push(finding.severity(Severity::Warning).remedy("rename or remove one of them"));
            }
            match fields.kind(&[ItemKind::NAMES, PlaceKind::NAMES].concat()) {
                Some(kind) if ItemKind::NAMES.contains(&kind) => self.define(number, |loader| {
                    Template::Item(Item { preset: Some(number), ..loader.item(&fields, kind, name) })
                }),
                Some(kind) => places.push((number, kind, fields)),
                None => {}
            }
        }
        places
    }

    pub fn read_place_presets(&mut self, entries: Vec<(usize, &'static str, ObjectReader<'_>)>) {
        for (number, kind, fields) in entries {
            self.define(number, |loader| {
                let name = loader.world.presets[number].name.clone();
                Template::Place(loader.add_place(&fields, kind, &name, Some(number)))
            });
        }
    }

    /// Defines a preset, unless it has errors or a later preset has the same name.
    fn define(&mut self, number: usize, read: impl FnOnce(&mut Self) -> Template) {
        let before = self.findings.borrow().len();
        let template = read(self);
        let is_valid = !self.findings.borrow()[before..].iter().any(|finding| finding.is_error());
        if let Some(slot) = self.names.presets.get_mut(&self.world.presets[number].name)
            && slot.0 == number
            && is_valid
        {
            slot.1 = template;
        }
    }

    /// The preset that a `preset` field names, if `accept` accepts it. `wanted` describes what is accepted.
    pub fn preset<T>(
        &mut self,
        fields: &ObjectReader<'_>,
        wanted: &str,
        accept: impl Fn(&Template) -> Option<T>,
    ) -> Option<T> {
        let found = look_up(&self.names.presets, fields, "preset", "preset").and_then(|(number, template)| {
            self.world.presets[*number].is_used = true;
            accept(template).or_else(|| {
                let message = format!("the preset has errors, or is not {wanted}");
                fields.report(&BAD_VALUE, "preset", message, "fix the preset in presets.json, or use another preset");
                None
            })
        });
        if found.is_none() {
            fields.abandon();
        }
        found
    }

    /// Reads an item, or a reference to a preset of one, into the world.
    pub fn add_item(&mut self, fields: &ObjectReader<'_>, inventory: Option<InventoryId>) -> Option<ItemId> {
        let item = if fields.has("preset") {
            let accept =
                |template: &Template| if let Template::Item(item) = template { Some(item.clone()) } else { None };
            self.preset(fields, "an item", accept)?
        } else {
            self.item(fields, fields.kind(ItemKind::NAMES)?, fields.name().unwrap_or_default())
        };
        self.world.items.push(Item { inventory, origin: fields.origin(), ..item });
        Some(ItemId::new(self.world.items.len() - 1))
    }

    fn add_inventory(
        &mut self,
        fields: &ObjectReader<'_>,
        name: Option<&str>,
        capacity: Option<Amount>,
    ) -> InventoryId {
        let id = InventoryId::new(self.world.inventories.len());
        let items = fields.objects("items").filter_map(|item| self.add_item(&item, Some(id))).collect();
        let (name, origin) = (name.map(String::from), fields.origin());
        self.world.inventories.push(Inventory { name, capacity, items, origin, ..Inventory::default() });
        id
    }

    pub fn read_inventory(&mut self, fields: &ObjectReader<'_>) {
        let Some(name) = fields.name() else { return fields.abandon() };
        if let Some(&first) = self.names.inventories.get(name) {
            self.report_duplicate(fields, "list of items", self.world[first].origin.file);
            return fields.abandon();
        }
        let capacity = fields.amount("maxWeight");
        let id = self.add_inventory(fields, Some(name), capacity);
        self.names.inventories.insert(name.into(), id);
        let weight: Amount = self.world[id].items.iter().map(|&item| self.world[item].weight).sum();
        if let Some(capacity) = capacity.filter(|&capacity| weight > capacity) {
            let message = format!("the items weigh {weight} kg, but maxWeight is {capacity}");
            fields.report(&OVERWEIGHT, "maxWeight", message, "raise maxWeight, or remove it");
        }
    }

    /// The inventory of a room or character: the one that `inventory` names, or one made from `items`.
    pub fn held_inventory(&mut self, fields: &ObjectReader<'_>) -> Option<InventoryId> {
        let named = look_up(&self.names.inventories, fields, "inventory", "inventory").copied();
        if !fields.has("items") {
            return named;
        }
        if fields.has("inventory") {
            let message = "both `inventory` and `items` are given";
            fields.report(&BAD_VALUE, "items", message, "move the items into the inventory");
        }
        Some(self.add_inventory(fields, None, None))
    }

    pub fn read_character(&mut self, fields: &ObjectReader<'_>) -> Option<CharacterId> {
        let Some(name) = fields.name() else {
            fields.abandon();
            return None;
        };
        let id = CharacterId::new(self.world.characters.len());
        let first = *self.names.characters.entry(name.into()).or_insert(id);
        if first != id {
            let message = format!(
                "the character in {} has the same name, and triggers refer to that character",
                self.world.file_name(self.world[first].origin.file)
            );
            let finding = fields.finding(&REPEATED_NAME, fields.span("name"), message);
            fields.push(finding.severity(Severity::Warning).remedy("rename one of them"));
        }
        let is_placed = fields.has("map") || fields.has("coords");
        let room = is_placed.then(|| self.room(fields, ["map", "coords"])).flatten();
        self.names.unplaced.extend((!is_placed).then_some(id));
        let has_range = fields.has("start") || fields.has("end");
        let corner = |key| has_range.then(|| fields.require(key).point(key)).flatten();
        let range = corner("start").zip(corner("end")).map(<[_; 2]>::from);
        let is_inside = |range: &[_; 2]| room.is_some_and(|room| self.world[room].at.is_within(*range));
        if room.is_some() && range.is_some_and(|range| !is_inside(&range)) {
            let message = "the character starts outside the box from `start` to `end`, so it never moves";
            fields.report(&UNPLACED, "coords", message, "move the character, or make the box larger");
        }
        let range = range.filter(|range| range[0] != range[1] && is_inside(range));
        let damage = fields.amount("damage").unwrap_or_default().max(Amount::ZERO);
        let character = Character {
            label: self.label(fields, name),
            weight: fields.amount("weight").unwrap_or_default(),
            meters: fields.meters(),
            room,
            range,
            inventory: self.held_inventory(fields).map(|inventory| self.claim(inventory)),
            damage,
            keeps: fields.boolean("keeps").unwrap_or(damage.is_positive()),
            invulnerable: fields.boolean("invulnerable").unwrap_or(false),
            is_hidden: fields.boolean("hidden").unwrap_or(false),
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

    fn item(&mut self, fields: &ObjectReader<'_>, kind: &str, name: &str) -> Item {
        let amount = |key| fields.amount(key).unwrap_or_default();
        let kind = match kind {
            "food" => ItemKind::Food(Meters { food: amount("food"), water: amount("water"), health: Amount::ZERO }),
            "health" => ItemKind::Health(amount("health")),
            "weapon" => ItemKind::Weapon(amount("damage")),
            "key" => ItemKind::Key(fields.text("code").unwrap_or_default().into()),
            _ => ItemKind::Plain,
        };
        let fixed = fields.boolean("fixed").unwrap_or(false);
        if !fixed {
            fields.require("weight");
        }
        let weight = fields.amount("weight").unwrap_or_default();
        let [is_wearable, is_worn, is_hidden] =
            ["wearable", "worn", "hidden"].map(|key| fields.boolean(key) == Some(true));
        let light = |light| if light == "always" { Light::Always } else { Light::Switched(light == "on") };
        Item {
            label: self.label(fields, name).into(),
            kind,
            weight,
            fixed,
            inventory: None,
            container: container(fields),
            inside: None,
            inside_name: fields.text("in").map(String::from),
            light: fields.choice("light").map(light),
            is_wearable: is_wearable || is_worn,
            is_worn,
            is_hidden,
            first_copy: ItemId(0),
            origin: fields.origin(),
            preset: None,
        }
    }
}

/// `open` or `lock` is enough to make a container.
fn container(fields: &ObjectReader<'_>) -> Option<Container> {
    let (holds, is_open) = (fields.choice("holds"), fields.boolean("open"));
    let code = fields.text("lock").filter(|code| !code.is_empty()).map(String::from);
    let lid = match (is_open, &code) {
        (Some(true), _) => Some(DoorState::Open),
        (_, Some(_)) => Some(DoorState::Locked),
        (Some(false), None) => Some(DoorState::Closed),
        (None, None) => None,
    };
    (holds.is_some() || lid.is_some()).then(|| Container { is_surface: holds == Some("on"), lid, code })
}
