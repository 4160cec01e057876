//! Compares a palace in the running game with its plan, map by map.

use std::collections::BTreeMap;

use roomwright_core::graph::Side;
use roomwright_playtest::{
    Entry, Game, Sprite,
    buttons::{DOWN, LEFT, NONE, RIGHT, UP},
    ram::{self, mode, sprite},
};
use roomwright_zelda2::{
    game::{Collectable, CommandKind, GREAT_PALACE, HEIGHT, Object, ObjectKind, Sideview, Tiles},
    pool::RoomRole,
};

use crate::{
    actions::{
        LAVA, SMALL_KEY, carry, cover_lava, ensure, fight, leave, safe_step, safe_until, take, walk_into_fight,
        win_fight,
    },
    plan::{MapPlan, PalacePlan},
};

const LARGE_BAG: u8 = 0x0C;
/// The value of [`ram::PHASE`] while the credits roll.
const CREDITS: u8 = 4;

/// How many things of each kind were right, and what was wrong.
#[derive(Debug, Default)]
pub struct Tally {
    pub right: BTreeMap<&'static str, usize>,
    pub faults: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, kind: &'static str, place: &str, outcome: Result<(), String>) {
        match outcome {
            Ok(()) => *self.right.entry(kind).or_default() += 1,
            Err(fault) => self.faults.push(format!("{place}: {kind}: {fault}")),
        }
    }
}

/// One map under test. Each check starts from a copy of `game`.
struct MapTest<'a> {
    game: &'a Game,
    palace: &'a PalacePlan,
    map: u8,
    plan: &'a MapPlan,
}

/// `game` must have just entered the palace.
pub fn check_palace(game: &Game, palace: &PalacePlan, title: &str, tally: &mut Tally) {
    let starts_right = palace.maps.get(&game.map()).is_some_and(|plan| plan.room.is_entrance);
    let place = format!("{title}, palace {}", palace.number);
    tally.add("entrances", &place, ensure(starts_right, || format!("it starts on map {}", game.map())));
    for (&map, plan) in &palace.maps {
        let (test, place) = (MapTest { game, palace, map, plan }, format!("{place}, map {map} ({})", plan.room.name));
        let mut built = game.clone();
        built.build_room(map, Entry::Left);
        tally.add("grids", &place, test.grid(&built));
        tally.add("enemy lists", &place, test.enemies(&built));
        for (side, to) in Side::ALL.into_iter().filter_map(|side| Some((side, plan.links[side as usize]?))) {
            tally.add("links", &place, test.link(&built, side, to).map_err(|fault| format!("{side}: {fault}")));
        }
        test.contents(&built, &place, tally);
        match plan.room.role() {
            RoomRole::Boss if palace.number == GREAT_PALACE => tally.add("endings", &place, test.ending()),
            RoomRole::Boss => tally.add("bosses with their crystals", &place, test.boss_and_crystal()),
            _ if plan.room.has_boss => tally.add("other bosses", &place, test.win(&mut game.clone())),
            _ => {}
        }
    }
}

impl MapTest<'_> {
    fn entered(&self, entry: Entry) -> Game {
        let mut game = self.game.clone();
        game.load_room(self.map, entry);
        game.remove_enemies();
        game
    }

    fn in_sight_of(&self, column: usize) -> Game {
        // In a page's first column, Link would count as on the page before.
        let mut game = self.entered(Entry::Fall { column: column as u8 | 1 });
        cover_lava(&mut game);
        game
    }

    fn grid(&self, built: &Game) -> Result<(), String> {
        let layout = self.plan.room.layout().unwrap();
        let tiles = Tiles::of(&layout, self.plan.room.is_great());
        let has_lava = |x: usize| {
            layout
                .commands
                .iter()
                .any(|own| matches!(own.kind, CommandKind::Lava { width } if (own.x..own.x + width).contains(&x)))
        };
        ensure(usize::from(built.peek(ram::LAST_PAGE)) + 1 == self.plan.room.pages(), || "wrong width".into())?;
        let is_right = |x, y| match LAVA.contains(&built.tile(x, y)) {
            true => has_lava(x),
            false => built.is_solid(x, y) == tiles.is_solid(x, y),
        };
        let mut places = (0..tiles.width()).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
        places.find(|&(x, y)| !is_right(x, y)).map_or(Ok(()), |at| Err(format!("{at:?}")))
    }

    /// Only the places are compared, because a palace has its own ids and boss.
    fn enemies(&self, built: &Game) -> Result<(), String> {
        let (room, list) = (&self.plan.room, built.enemy_list());
        let places =
            |list: &[u8]| list[1..].chunks(2).map(|enemy| (enemy[0] & 0x7F, enemy[1] >> 6)).collect::<Vec<_>>();
        let is_right = if room.has_boss {
            list[1..].chunks(2).any(|enemy| enemy[1] & 0x3F >= 0x20)
        } else {
            places(&list) == places(&room.enemies)
        };
        ensure(is_right, || format!("{list:02X?}"))
    }

    /// Link comes in by a side and turns round, or he is put into the hole of a drop.
    fn link(&self, built: &Game, side: Side, to: u8) -> Result<(), String> {
        let (is_fall, target) = (side == Side::Down && self.plan.exits.has_drop(), &self.palace.maps[&to].room);
        let mut game = if is_fall { self.in_hole(built)? } else { self.entered(self.plan.entry(side)) };
        let column = game.link().column();
        game.poke(ram::MAGIC_KEY, 1);
        let button = if is_fall { NONE } else { [LEFT, RIGHT, UP, DOWN][side as usize] };
        ensure(leave(&mut game, button), || "Link cannot leave".into())?;
        ensure(game.is_playing() && game.map() == to, || format!("it leads to map {}, not {to}", game.map()))?;
        let link = game.link();
        let arrives_right = match side {
            _ if is_fall => link.column() == column && link.y < 16,
            Side::Left => link.column() >= 16 * target.pages() - 3,
            Side::Right => link.column() <= 2,
            Side::Up | Side::Down => game.sprite(sprite::ELEVATOR).is_some_and(|car| {
                car.x.abs_diff(link.x) < 24 && car.y.abs_diff(link.y) < 12 && (link.y < 0x40) == (side == Side::Down)
            }),
        };
        ensure(arrives_right, || format!("in {}, Link arrives at {link:?}", target.name))
    }

    fn in_hole(&self, built: &Game) -> Result<Game, String> {
        let is_open = |column, row| !built.is_solid(column, row) && !LAVA.contains(&built.tile(column, row));
        let car = usize::from(built.peek(ram::ELEVATOR_COLUMN));
        let is_hole = |&column: &usize| is_open(column, 11) && is_open(column, 12) && !(car..car + 2).contains(&column);
        let holes: Vec<usize> = (17..46).filter(is_hole).collect();
        let column = *holes.get(holes.len() / 2).ok_or("the room has no hole")?;
        let mut game = self.entered(Entry::Fall { column: column as u8 });
        carry(&mut game, 16 * column as u16 - 8, 0xD0);
        Ok(game)
    }

    /// The door, the elevator and each collectable that the room starts with.
    fn contents(&self, built: &Game, place: &str, tally: &mut Tally) {
        let room = &self.plan.room;
        let is_present = |column: usize| room.bitmask << (column / 16) & 8 != 0;
        let (mut door, mut elevator) = (None, None);
        let commands = Sideview::decode(&room.sideview_data).unwrap().commands;
        for command in commands {
            match command.kind {
                CommandKind::Collectable { y, id } if is_present(command.x) => {
                    let kind = match id {
                        SMALL_KEY => "keys",
                        _ if Collectable(id).is_major() => "items",
                        _ => "bags, jars and lives",
                    };
                    tally.add(kind, place, self.collectable(built, command.x, y, id));
                }
                CommandKind::Object { y, id } if Object::new(id, y, room.is_great()).kind == ObjectKind::LockedDoor => {
                    door = Some((command.x, y));
                }
                CommandKind::Elevator { lift } => elevator = Some((command.x, lift)),
                _ => {}
            }
        }
        if let Some((column, row)) = door.filter(|&(column, _)| is_present(column)) {
            tally.add("doors", place, self.door(column, row));
        }
        if let Some((column, lift)) = elevator {
            let car = self.entered(Entry::Left).sprite(sprite::ELEVATOR).map(|car| (usize::from(car.x / 16), car.y));
            tally.add(
                "elevators",
                place,
                ensure(car == Some((column, 0x98 - 8 * lift)), || format!("it is at {car:?}")),
            );
        }
    }

    fn collectable(&self, built: &Game, column: usize, row: usize, id: u8) -> Result<(), String> {
        let is_it = |own: &Sprite| own.id == sprite::ITEM && usize::from(own.x / 16) == column;
        let item =
            built.sprites().filter(is_it).find(|item| usize::from(item.y / 16) == row + 2).ok_or("it is missing")?;
        let is_palace_item = self.plan.room.has_item && Collectable(id).is_major();
        let expected = if is_palace_item { [self.palace.number - 1, LARGE_BAG] } else { [id; 2] };
        ensure(expected.contains(&item.item), || format!("it is item {:02X}", item.item))?;

        let mut game = self.in_sight_of(column);
        let counter = match item.item {
            SMALL_KEY => Some(ram::KEYS),
            major @ 0..SMALL_KEY => Some(ram::ITEMS + u16::from(major)),
            _ => None,
        };
        ensure(take(&mut game, item) && counter.is_none_or(|at| game.peek(at) >= 1), || "Link cannot take it".into())?;
        game.build_room(self.map, Entry::Left);
        ensure(!game.sprites().any(|own| is_it(&own) && own.y == item.y), || "it comes back".into())
    }

    /// The door stands at its place, and takes one key to open for good.
    fn door(&self, column: usize, row: usize) -> Result<(), String> {
        let mut game = self.in_sight_of(column);
        let door = game.sprite(sprite::DOOR).ok_or("it is missing")?;
        ensure((usize::from(door.x / 16), usize::from(door.y / 16)) == (column, row + 2), || format!("{door:?}"))?;
        game.poke(ram::KEYS, 1);
        for _ in 0..40 {
            carry(&mut game, door.x.saturating_sub(16), door.y + 16);
            safe_step(&mut game, NONE);
        }
        ensure(game.peek(ram::KEYS) == 0 && game.sprite(sprite::DOOR).is_none(), || "a key does not open it".into())?;
        game.load_room(self.map, Entry::Left);
        ensure(game.sprite(sprite::DOOR).is_none(), || "it closes again".into())
    }

    /// Comes in by the way that is left of the arena, and walks until the fight starts.
    fn start_fight(&self, game: &mut Game) -> Result<(), String> {
        let way_in = [Side::Left, Side::Up, Side::Down].into_iter().find(|&side| self.plan.exits.has_two_way(side));
        game.load_room(self.map, self.plan.entry(way_in.unwrap_or(Side::Left)));
        if let Some(side @ (Side::Up | Side::Down)) = way_in {
            let is_on_floor = |game: &Game| game.link().y.abs_diff(0xA0) < 4;
            safe_until(game, if side == Side::Up { DOWN } else { UP }, 300, is_on_floor);
        }
        walk_into_fight(game, RIGHT)
    }

    fn win(&self, game: &mut Game) -> Result<(), String> {
        self.start_fight(game)?;
        let had_elevator = game.sprite(sprite::ELEVATOR).is_some();
        win_fight(game)?;
        ensure(game.sprite(sprite::ELEVATOR).is_some() == had_elevator, || "the elevator is destroyed".into())
    }

    fn boss_and_crystal(&self) -> Result<(), String> {
        let mut game = self.game.clone();
        self.win(&mut game)?;
        let is_placed = safe_until(&mut game, RIGHT, 1500, |game| game.peek(ram::CRYSTALS_LEFT) == 5);
        ensure(is_placed, || "the crystal cannot be placed".into())?;
        ensure(safe_until(&mut game, RIGHT, 3000, |game| game.link().column() > 60), || "Link cannot walk on".into())?;
        ensure(leave(&mut game, RIGHT), || "Link cannot leave".into())?;
        let is_right = match self.plan.links[Side::Right as usize] {
            Some(to) => game.is_playing() && game.map() == to,
            None => game.mode() == mode::OVERWORLD,
        };
        ensure(is_right, || format!("the way out leads to map {}", game.map()))
    }

    fn ending(&self) -> Result<(), String> {
        let mut game = self.game.clone();
        self.start_fight(&mut game)?;
        fight(&mut game, |game| game.peek(ram::PHASE) != 1)?;
        let has_credits = game.hold_until(NONE, 10_000, |game| game.peek(ram::PHASE) == CREDITS);
        ensure(has_credits, || format!("the ending stops in phase {}", game.peek(ram::PHASE)))
    }
}
