//! `draw`: from its flags to a state, and from a path to dungeons.

use std::collections::BTreeSet;

use roomwright_core::{
    Error, Input, Result, Settings,
    scene::{Drawing, Picture},
    words,
};

use super::state::{PlayerState, Subset};
use crate::{
    file::{
        folder::{FolderEntry, read_dungeons},
        paths::stem,
    },
    model::{Cell, Dungeon, FloorName},
};

/// One panel to draw: a dungeon in a state or, without one, labelled.
struct View {
    dungeon: Dungeon,
    state: Option<PlayerState>,
    variants: bool,
}

impl View {
    fn title(&self) -> String {
        format!("{}{}", self.dungeon.name, if self.variants { "_alt" } else { "" })
    }
}

pub(crate) fn draw(input: Input<'_>) -> Result<Drawing> {
    let picture = |view: &View| {
        let View { dungeon, state, variants } = view;
        let scene = state.as_ref().map_or_else(|| dungeon.draw_labelled(*variants), |state| dungeon.draw(state));
        let rooms = dungeon.floors.iter().map(|floor| floor.map.rooms().count()).sum();
        let caption = format!("{}, {}", words::count(dungeon.floors.len(), "floor"), words::count(rooms, "room"));
        Picture { name: view.title(), title: view.title(), caption, scene }
    };
    Ok(Drawing {
        title: format!("Minimaps of {}", stem(input.path)),
        pictures: views(input)?.iter().map(picture).collect(),
    })
}

pub(crate) fn draw_text(input: Input<'_>) -> Result<String> {
    let text = |view: &View| {
        let View { dungeon, state, variants } = view;
        let panel =
            state.as_ref().map_or_else(|| dungeon.draw_labelled_text(*variants), |state| dungeon.draw_text(state));
        format!("{}\n{panel}", words::one_line(&view.title()))
    };
    Ok(views(input)?.iter().map(text).collect::<Vec<_>>().join("\n"))
}

fn views(input: Input<'_>) -> Result<Vec<View>> {
    let (settings, is_folder) = (input.settings, input.files.is_folder(input.path));
    let own = FloorName::of(input.path).filter(|_| !is_folder);
    let dungeons = dungeons(input, is_folder)?;
    let mut views = Vec::new();
    if settings.has("labels") {
        if let Some(flag) = ["has", "visited", "keys"].into_iter().find(|flag| settings.has(flag)) {
            return Err(Error::Usage(format!("--labels shows the files as written, in no state; drop it or --{flag}")));
        }
        for dungeon in dungeons {
            let has_variants = dungeon.floors.iter().any(|floor| floor.variant.is_some());
            let sides = match &own {
                Some(name) => vec![name.variant && has_variants],
                None => [false, true].into_iter().filter(|&variants| has_variants || !variants).collect(),
            };
            views.extend(sides.into_iter().map(|variants| View { dungeon: dungeon.clone(), state: None, variants }));
        }
        return Ok(views);
    }
    let mut state = state(settings, &dungeons, own.as_ref().map_or(0, |name| name.floor))?;
    if let (Some(name), Subset::Only(keys), [dungeon]) =
        (own.filter(|name| name.variant), &mut state.keys, &dungeons[..])
    {
        keys.insert(FloorName::new(&dungeon.name, name.floor).variant_key());
    }
    Ok(dungeons.into_iter().map(|dungeon| View { dungeon, state: Some(state.clone()), variants: false }).collect())
}

pub(crate) fn dungeons(input: Input<'_>, is_folder: bool) -> Result<Vec<Dungeon>> {
    let mut dungeons = match input.settings.has("alone") {
        true if is_folder => return Err(Error::Usage("--alone takes one file; name it".into())),
        true => vec![FolderEntry::open(input.files, input.path)?.alone()?],
        false => read_dungeons(input.files, input.path)?,
    };
    if let Some(wanted) = input.settings.get::<String>("dungeon")? {
        let remedy = words::suggest(&wanted, dungeons.iter().map(|dungeon| dungeon.name.as_str()));
        dungeons.retain(|dungeon| dungeon.name.eq_ignore_ascii_case(&wanted));
        if dungeons.is_empty() {
            return Err(Error::Refused(format!("there is no dungeon `{wanted}` here; {remedy}")));
        }
    }
    if dungeons.is_empty() {
        return Err(Error::Refused(
            "the game would load none of these, as none is a floor 0; name one file to take it alone".into(),
        ));
    }
    Ok(dungeons)
}

fn state(settings: &Settings, dungeons: &[Dungeon], own_floor: u32) -> Result<PlayerState> {
    let mut state = PlayerState::default();
    if settings.has("has") {
        let items: Vec<String> = settings.list::<String>("has")?.iter().map(|item| item.to_lowercase()).collect();
        if let Some(other) = items.iter().find(|item| !["map", "compass", "none"].contains(&item.as_str())) {
            return Err(Error::Usage(format!("--has {other}: use map, compass or none")));
        }
        [state.has_map, state.has_compass] = ["map", "compass"].map(|wanted| items.iter().any(|item| item == wanted));
    }
    if settings.has("visited") {
        let rooms = settings.values("visited").flat_map(|value| value.split([';', ' ']));
        state.visited = selection(rooms, |room| visited_room(room, dungeons, own_floor))?;
    }
    let known = known_keys(dungeons);
    state.keys = selection(settings.values("keys").flat_map(|value| value.split(',')), |key| {
        let key = key.strip_suffix("=_alt").or(key.strip_suffix("=1")).unwrap_or(key);
        known.get(key).cloned().ok_or_else(|| {
            Error::Usage(format!(
                "--keys {key}: nothing drawn here has that key; {}",
                words::suggest(key, known.iter().map(String::as_str))
            ))
        })
    })?;
    Ok(state)
}

fn selection<'a, T: Ord>(words: impl Iterator<Item = &'a str>, read: impl Fn(&str) -> Result<T>) -> Result<Subset<T>> {
    let words: Vec<&str> =
        words.map(str::trim).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none")).collect();
    if words.iter().any(|word| word.eq_ignore_ascii_case("all")) {
        return Ok(Subset::All);
    }
    words.into_iter().map(read).collect::<Result<_>>().map(Subset::Only)
}

fn visited_room(text: &str, dungeons: &[Dungeon], own_floor: u32) -> Result<(u32, Cell)> {
    let (floor, cell) = match text.split_once(':') {
        Some((floor, cell)) => (
            floor.trim().parse().map_err(|_| Error::Usage(format!("invalid floor `{floor}`: expected a number")))?,
            cell.parse()?,
        ),
        None => (own_floor, text.parse()?),
    };
    let mut floors = dungeons.iter().flat_map(|dungeon| &dungeon.floors);
    if !floors.any(|other| other.number == floor && other.map.contains(cell)) {
        return Err(Error::Usage(format!("--visited {text}: floor {floor} has no cell {cell}")));
    }
    Ok((floor, cell))
}

fn known_keys(dungeons: &[Dungeon]) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for (name, map) in dungeons.iter().flat_map(Dungeon::maps) {
        keys.extend(
            map.icons().map(|(_, icon)| &icon.key).chain(map.overrides().iter().map(|rule| &rule.key)).cloned(),
        );
        keys.extend(name.variant.then(|| name.variant_key()));
    }
    keys
}
