//! Tries every trip of one room, with each least set of abilities that the model says is enough.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use roomwright_core::graph::Abilities;
use roomwright_playtest::{Entry, Game, buttons::NONE, patched_rom};
use roomwright_zelda2::{
    game::Sideview,
    pool::{Endpoint, Need, Pool, Room, Trip, ability_names},
    rom::RoomTrial,
};

use crate::{
    explorer::Explorer,
    player::{Place, Player},
    search::Search,
    style::Style,
};

/// The columns in which a drop's hole may be.
const FALL_COLUMNS: std::ops::Range<i32> = 17..46;
/// The frames after which a search is given up for another.
const ROUND: usize = 3000;
/// How often a new search goes on from the nearest state, before the trip starts again.
const ROUNDS_IN_START: usize = 3;

/// How many explorers try a trip that the search did not make, and for how many frames each.
const EXPLORERS: u64 = 6;
const EXPLORER_FRAMES: usize = 80_000;

/// One trip with one set of abilities, which the search did not make.
pub struct Miss {
    from: Endpoint,
    entry: Entry,
    to: Endpoint,
    abilities: Abilities,
    nearest: Place,
    /// Whether the room's own requirements say that these abilities are enough.
    pub is_stated: bool,
}

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, entry, to, abilities, nearest: Place { column, row, pose }, is_stated } = self;
        let (names, stated) = (ability_names(*abilities), if *is_stated { "" } else { " (less than the room states)" });
        write!(formatter, "{from:?} to {to:?} with {names:?}{stated}, entered as {entry:?}; ")?;
        write!(formatter, "nearest {pose:?} at ({column}, {row})")
    }
}

/// The counts are of pairs of a trip and a set of abilities.
#[derive(Default)]
pub struct Outcome {
    pub made: usize,
    pub misses: Vec<Miss>,
    /// These climb on falling blocks, which are enemies.
    pub need_enemies: usize,
    pub frames: usize,
}

/// A room in the game, and a player in it.
struct Visit<'a> {
    room: &'a Room,
    layout: &'a Sideview,
    player: Player,
    budget: usize,
    /// By the way in, and by the item or key that was fetched before the search starts.
    searches: HashMap<(Entry, Option<Endpoint>), Search>,
    /// The frames of the searches that are not kept.
    frames: usize,
}

/// Fails if no patch can hold the room.
pub fn try_trips(pool: &Pool, index: usize, budget: usize) -> roomwright_core::Result<Outcome> {
    let (room, trial) = (&*pool.rooms()[index], RoomTrial::new(pool, index)?);
    let (layout, trips) = (room.layout().expect("a room with a patch has a layout"), room.trips());
    let (mut outcome, mut cases) = (Outcome::default(), BTreeMap::<Abilities, Vec<_>>::new());
    let without_enemies = Room { enemies: vec![1], ..room.clone() }.trips();
    for &Trip { from, to, needs, .. } in &trips {
        for abilities in needs.minimal_sets() {
            let is_same = |trip: &Trip| (trip.from, trip.to) == (from, to) && trip.needs.is_met_by(abilities);
            if without_enemies.iter().any(is_same) {
                cases.entry(abilities).or_default().push((from, to));
            } else {
                outcome.need_enemies += 1;
            }
        }
    }

    let (rom, mut halls, mut entered) = (patched_rom(&trial.patch.to_ips()), HashMap::new(), HashMap::new());
    for (abilities, mut cases) in cases {
        let (player, searches) = (Player(abilities), HashMap::new());
        let has_dash = player.has(Need::DASH);
        let hall = halls.entry(has_dash).or_insert_with(|| Game::start(&player.rom(rom.clone())));
        let mut visit = Visit { room, layout: &layout, player, budget, searches, frames: 0 };
        // The item and the keys come first, before other trips take them in passing.
        cases.sort_by_key(|&(from, to)| !is_pickup(from) && !is_pickup(to));
        for (from, to) in cases {
            // A trip on from a pickup starts with the first way in from which the model lets the player fetch it.
            let fetched = Some(from).filter(|&from| is_pickup(from));
            let fetch = trips.iter().find(|trip| Some(trip.to) == fetched && trip.needs.is_met_by(abilities));
            let miss = visit.entries(fetch.map_or(from, |trip| trip.from)).into_iter().find_map(|entry| {
                let start = entered.entry((entry, has_dash)).or_insert_with(|| enter(hall.clone(), trial.map, entry));
                let nearest = Place::of(&visit.travel(start, entry, fetched, to).err()?);
                let is_stated = room.requirements.table().is_met_by(abilities);
                let is_made = visit.retry(start, fetched, to) || visit.explore(start, fetched, to);
                (!is_made).then_some(Miss { from, entry, to, abilities, nearest, is_stated })
            });
            outcome.made += usize::from(miss.is_none());
            outcome.misses.extend(miss);
        }
        outcome.frames += visit.frames + visit.searches.values().map(|search| search.frames).sum::<usize>();
    }
    Ok(outcome)
}

fn is_pickup(end: Endpoint) -> bool {
    matches!(end, Endpoint::Item | Endpoint::Key(_))
}

fn enter(mut game: Game, map: u8, entry: Entry) -> Game {
    game.build_room(map, entry);
    game.remove_enemies();
    game.wait_for_control();
    // The first frames put the player on the floor or in the car.
    game.hold_until(NONE, 4, |game| game.link().is_in_elevator);
    game
}

impl Visit<'_> {
    /// A fall is tried from the first and the last column, and from each column where it ends on another row.
    fn entries(&self, way_in: Endpoint) -> Vec<Entry> {
        let page = self.layout.elevator().map_or(0, |(column, _)| column as u8 / 16);
        match way_in {
            Endpoint::Left => vec![Entry::Left],
            Endpoint::Right => vec![Entry::Right { page: self.room.pages() as u8 - 1 }],
            Endpoint::Up => vec![Entry::FromAbove { page }],
            Endpoint::Down => vec![Entry::FromBelow { page }],
            _ => {
                let tiles = self.room.tiles().expect("a room with a patch has tiles");
                let floor = |column: i32| (0..13).find(|&row| tiles.is_solid(column as usize, row));
                let is_new =
                    |&x: &i32| x == FALL_COLUMNS.start || x == FALL_COLUMNS.end - 1 || floor(x) != floor(x - 1);
                let columns = FALL_COLUMNS.filter(|&x| x < tiles.width() as i32).filter(is_new);
                columns.map(|column| Entry::Fall { column: column as u8 }).collect()
            }
        }
    }

    /// Goes from the start to an endpoint, by way of the item or a key if one is given. Trips share these searches.
    fn travel(&mut self, start: &Game, entry: Entry, by: Option<Endpoint>, to: Endpoint) -> Result<Game, Game> {
        if !self.searches.contains_key(&(entry, by)) {
            let game = by.map_or_else(|| Ok(start.clone()), |pickup| self.travel(start, entry, None, pickup))?;
            self.searches.insert((entry, by), self.search_from(game, Style::default()));
        }
        self.searches.get_mut(&(entry, by)).expect("it was just added").run(to, self.layout, ROUND)
    }

    /// Starts a trip again and again, since a block that was broken or a bridge that crumbled may have ended it.
    fn retry(&mut self, start: &Game, by: Option<Endpoint>, to: Endpoint) -> bool {
        let (limit, mut seed) = (self.frames + self.budget, 0);
        while self.frames < limit {
            let careful = Style::careful(seed);
            let fetched = by.map_or_else(|| Some(start.clone()), |pickup| self.go(start.clone(), pickup, careful));
            if fetched.and_then(|game| self.go(game, to, Style { seed, most_broken: None })).is_some() {
                return true;
            }
            seed += 1;
        }
        false
    }

    fn explore(&mut self, start: &Game, by: Option<Endpoint>, to: Endpoint) -> bool {
        let ends: Vec<Endpoint> = by.into_iter().chain([to]).collect();
        (0..EXPLORERS).any(|seed| {
            let mut explorer = Explorer::new(start, self.player, &ends, self.layout, seed);
            let is_made = explorer.run(EXPLORER_FRAMES);
            self.frames += explorer.frames;
            is_made
        })
    }

    /// Each round is guided by the tiles as they are by then.
    fn go(&mut self, mut game: Game, to: Endpoint, style: Style) -> Option<Game> {
        for _ in 0..if style.most_broken.is_some() { 1 } else { ROUNDS_IN_START } {
            let mut search = self.search_from(game, style);
            let found = search.run(to, self.layout, ROUND);
            self.frames += search.frames;
            match found {
                Ok(arrived) => return Some(arrived),
                Err(nearest) => game = nearest,
            }
        }
        None
    }

    fn search_from(&self, mut game: Game, style: Style) -> Search {
        self.player.go_on_after_pickup(&mut game);
        Search::new(game, self.player, style)
    }
}
