//! Which dungeons the options choose, and in which state they are drawn.

use std::collections::BTreeSet;

use roomwright_core::{Error, Result, scene::Picture, words};

use super::state::{PlayerState, Subset};
use crate::{
    document::MinimapDocument,
    model::{Dungeon, FloorName},
    options::{DungeonItem, MinimapOptions, VisitedRooms},
};

/// One panel to draw: a dungeon in a state or, without a state, labelled.
pub(crate) struct View {
    dungeon: Dungeon,
    state: Option<PlayerState>,
    variants: bool,
}

impl View {
    fn title(&self) -> String {
        format!("{}{}", self.dungeon.name, if self.variants { "_alt" } else { "" })
    }

    pub fn picture(&self) -> Picture {
        let Self { dungeon, state, variants } = self;
        let scene = state.as_ref().map_or_else(|| dungeon.draw_labelled(*variants), |state| dungeon.draw(state));
        let rooms = dungeon.floors.iter().map(|floor| floor.map.rooms().count()).sum();
        let caption = format!("{}, {}", words::count(dungeon.floors.len(), "floor"), words::count(rooms, "room"));
        Picture { name: self.title(), title: self.title(), caption, scene }
    }

    pub fn text(&self) -> String {
        let Self { dungeon, state, variants } = self;
        let panel =
            state.as_ref().map_or_else(|| dungeon.draw_labelled_text(*variants), |state| dungeon.draw_text(state));
        format!("{}\n{panel}", words::one_line(&self.title()))
    }
}

pub(crate) fn views(document: &MinimapDocument, options: &MinimapOptions) -> Result<Vec<View>> {
    let (dungeons, own) = (chosen_dungeons(document, options)?, document.floor_name());
    if !options.labels {
        let state = player_state(options, &dungeons, own)?;
        return Ok(dungeons
            .into_iter()
            .map(|dungeon| View { dungeon, state: Some(state.clone()), variants: false })
            .collect());
    }
    if options.has.len() + options.visited.len() + options.keys.len() > 0 {
        let others = "the option `has`, the option `visited` or the option `keys`";
        return Err(Error::usage(format!(
            "the option `labels` shows the files as written; do not use it with {others}"
        )));
    }
    let mut views = Vec::new();
    for dungeon in dungeons {
        let has_variants = dungeon.floors.iter().any(|floor| floor.variant.is_some());
        let is_shown = |&variants: &bool| match &own {
            Some(name) => variants == (name.variant && has_variants),
            None => has_variants || !variants,
        };
        let shown = [false, true].into_iter().filter(is_shown);
        views.extend(shown.map(|variants| View { dungeon: dungeon.clone(), state: None, variants }));
    }
    Ok(views)
}

pub(crate) fn chosen_dungeons(document: &MinimapDocument, options: &MinimapOptions) -> Result<Vec<Dungeon>> {
    if options.alone && document.is_folder {
        return Err(Error::usage("the option `alone` needs one file, not a folder"));
    }
    let mut dungeons = if options.alone { vec![document.entries()?[0].alone()?] } else { document.dungeons()? };
    if dungeons.is_empty() {
        return Err(Error::refused("the game loads none of these files, because there is no floor 0; name one file"));
    }
    if let Some(wanted) = &options.dungeon {
        let remedy = words::suggest(wanted, dungeons.iter().map(|dungeon| dungeon.name.as_str()));
        dungeons.retain(|dungeon| dungeon.name.eq_ignore_ascii_case(wanted));
        if dungeons.is_empty() {
            return Err(Error::refused(format!("there is no dungeon `{wanted}` here; {remedy}")));
        }
    }
    Ok(dungeons)
}

/// `own` is the file that was named. If it is a variant, the state selects it.
fn player_state(options: &MinimapOptions, dungeons: &[Dungeon], own: Option<FloorName>) -> Result<PlayerState> {
    let has = |item| options.has.is_empty() || options.has.contains(&item);
    let mut rooms = BTreeSet::new();
    for visited in &options.visited {
        let &VisitedRooms::One(floor, cell) = visited else { continue };
        let floor = floor.or(own.as_ref().map(|name| name.floor)).unwrap_or(0);
        let mut floors = dungeons.iter().flat_map(|dungeon| &dungeon.floors);
        if !floors.any(|other| other.number == floor && other.map.contains(cell)) {
            return Err(Error::invalid_value("visited", visited, format!("floor {floor} has no cell {cell}")));
        }
        rooms.insert((floor, cell));
    }
    let all_rooms = options.visited.is_empty() || options.visited.contains(&VisitedRooms::All);
    let own_variant =
        own.filter(|name| name.variant).map(|name| FloorName::new(&dungeons[0].name, name.floor).variant_key());
    Ok(PlayerState {
        has_map: has(DungeonItem::Map),
        has_compass: has(DungeonItem::Compass),
        visited: if all_rooms { Subset::All } else { Subset::Only(rooms) },
        keys: set_keys(&options.keys, dungeons, own_variant)?,
    })
}

fn set_keys(given: &[String], dungeons: &[Dungeon], own_variant: Option<String>) -> Result<Subset<String>> {
    if given.iter().any(|key| key.eq_ignore_ascii_case("all")) {
        return Ok(Subset::All);
    }
    let mut known = BTreeSet::new();
    for (name, map) in dungeons.iter().flat_map(Dungeon::maps) {
        known.extend(map.keys().map(String::from).chain(name.variant.then(|| name.variant_key())));
    }
    let keys = given.iter().filter(|key| !key.eq_ignore_ascii_case("none")).map(|key| {
        let key = key.strip_suffix("=_alt").or(key.strip_suffix("=1")).unwrap_or(key);
        known.get(key).cloned().ok_or_else(|| Error::unknown_name("key", key, &known))
    });
    keys.chain(own_variant.map(Ok)).collect::<Result<_>>().map(Subset::Only)
}
