//! Writes palaces as a patch, or lists what does not fit the ROM.

use std::{collections::BTreeMap, ops::Range};

use roomwright_core::{Error, Result, graph::Side, words};
use rustc_hash::FxHashMap;

use super::{
    CodeChange, Patch,
    code::has_rooms_behind_boss,
    map::RomMap,
    pack::pack,
    space::{layout_ranges, padding_before},
};
use crate::{
    game::{
        GREAT_PALACE, MAPS_IN_TABLE, PalaceFacts,
        rom_tables::{Bank, ENEMIES_IN_RAM, FAR_POINTER_STEP, MapTable},
    },
    palace::{Exclusion, KeyVerdict, MapBytes, MapContext, Palace, PalaceSet, PlacedRoom, rom_obstacle},
    pool::{Group, RoomRole},
};

/// One reason why a set cannot be written to the ROM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "`palace` is a number, `room` a name, and `great` tells the two banks apart")]
pub enum FitError {
    /// The distinct layouts of a bank do not fit.
    #[error("the layouts of {} take {needed} bytes, but {}", bank_name(*great), shortage(*needed, *limit))]
    Layouts { great: bool, needed: usize, limit: usize },
    /// The enemy lists of a bank do not fit.
    #[error("the enemies of {} take {needed} bytes, but {}", bank_name(*great), shortage(*needed, *limit))]
    Enemies { great: bool, needed: usize, limit: usize },
    /// A room cannot be written as it is.
    #[error("palace {palace}: {room}: {cause}")]
    Room { palace: u8, room: String, cause: String },
    /// A palace cannot be written as it is.
    #[error("palace {palace} {cause}")]
    Palace { palace: u8, cause: &'static str },
}

fn bank_name(great: bool) -> &'static str {
    if great { "the Great Palace" } else { "palaces 1 to 6" }
}

fn shortage(needed: usize, limit: usize) -> String {
    if needed <= limit {
        format!("the ROM's {limit} bytes are in separate ranges, which they cannot be divided among")
    } else {
        format!("the ROM has only {limit}")
    }
}

/// Everything that keeps a set out of the ROM; empty if it fits.
pub fn fit_errors(set: &PalaceSet) -> Vec<FitError> {
    build_patch(set).err().unwrap_or_default()
}

/// The patch that puts a set in the US ROM. The error lists what does not fit.
pub fn patch_for(set: &PalaceSet) -> Result<Patch> {
    build_patch(set).map_err(|fit_errors| {
        refusal("the set", &fit_errors, "generate the set with the option `fit-rom`, which is the default")
    })
}

/// What the player of a set should know. Each note is one sentence.
pub fn player_notes(set: &PalaceSet) -> Vec<String> {
    let mut notes = vec!["Start a new game: a saved game remembers the items and doors of the old rooms.".to_owned()];
    if let faults @ 1.. = set.faults().len() {
        notes.push(format!("The set has {}, such as traps; `check` lists them.", words::count(faults, "fault")));
    }
    for palace in &set.palaces {
        if matches!(palace.keys(&set.options).verdict, KeyVerdict::Short(_)) {
            notes.push(format!("{} can run out of small keys, and then needs Fairy or the magic key.", palace.title()));
        }
    }
    if set.palaces.iter().any(has_rooms_behind_boss) {
        notes.push("There are rooms behind a boss, so no palace turns to stone in this game.".into());
    }
    notes
}

pub(super) fn refusal(what: &str, fit_errors: &[FitError], remedy: &str) -> Error {
    let lines: String =
        fit_errors.iter().map(|fit_error| format!("\n  {}", words::one_line(&fit_error.to_string()))).collect();
    Error::refused(format!("{what} does not fit the ROM, so nothing was written:{lines}\n{remedy}"))
}

fn build_patch(set: &PalaceSet) -> Result<Patch, Vec<FitError>> {
    let mut writer = PatchWriter::default();
    for palace in 1..=GREAT_PALACE {
        let cause = match set.palaces.iter().filter(|own| own.number == palace).collect::<Vec<_>>()[..] {
            [] => "is missing; all seven palaces must be replaced together",
            [_, _, ..] => "is in the set twice",
            [own] if palace != GREAT_PALACE && own.rooms_with(RoomRole::Item).next().is_none() => {
                "has no item room, and the game cannot be finished without its item"
            }
            [_] => continue,
        };
        writer.errors.push(FitError::Palace { palace, cause });
    }
    let (great, regular): (Vec<_>, Vec<_>) = set.palaces.iter().partition(|palace| palace.number == GREAT_PALACE);
    writer.write(&regular, Bank::of(1), false);
    writer.write(&great, Bank::of(GREAT_PALACE), true);
    writer.finish()
}

/// A map whose layout and enemies do not have an address yet.
struct PreparedMap {
    table: &'static MapTable,
    number: usize,
    contents: MapBytes,
}

#[derive(Default)]
pub(super) struct PatchWriter {
    pub patch: Patch,
    errors: Vec<FitError>,
    /// By the byte's offset; two maps share each.
    item_bits: BTreeMap<usize, u8>,
    /// One bit for each map in use, by table.
    taken: [u64; 3],
}

impl PatchWriter {
    pub fn finish(mut self) -> Result<Patch, Vec<FitError>> {
        self.item_bits.into_iter().for_each(|(offset, byte)| self.patch.write(offset, &[byte]));
        if self.errors.is_empty() { Ok(self.patch) } else { Err(self.errors) }
    }

    /// Writes palaces that share a bank, with the code changes that they need.
    pub fn write(&mut self, palaces: &[&Palace], bank: &Bank, great: bool) {
        let maps: Vec<PreparedMap> = palaces.iter().flat_map(|palace| self.write_tables(palace)).collect();
        self.write_layouts(&maps, bank, great);
        self.write_enemies(&maps, bank, great);
        palaces.iter().copied().flat_map(CodeChange::needed_by).for_each(|change| self.patch.change_code(change));
    }

    fn write_pointer(&mut self, table: usize, map: usize, address: usize) {
        self.patch.write(table + 2 * map, &(address as u16).to_le_bytes());
    }

    /// The game marks spawned enemies in their list, so no two maps share one.
    fn write_enemies(&mut self, maps: &[PreparedMap], bank: &Bank, great: bool) {
        let lengths: Vec<usize> = maps.iter().map(|map| map.contents.enemies.len()).collect();
        let Some(offsets) = pack(&lengths, &bank.enemies) else {
            let (needed, limit) = (lengths.iter().sum(), bank.enemies.iter().map(Range::len).sum());
            return self.errors.push(FitError::Enemies { great, needed, limit });
        };
        for (map, offset) in maps.iter().zip(offsets) {
            self.write_pointer(map.table.enemy_pointers, map.number, offset - bank.enemy_base + ENEMIES_IN_RAM);
            self.patch.write(offset, &map.contents.enemies);
        }
        if great {
            self.patch.write(bank.enemy_base, &[1]);
        }
    }

    fn write_layouts(&mut self, maps: &[PreparedMap], bank: &Bank, great: bool) {
        let (mut layouts, mut indexes) = (Vec::<(&[u8], Vec<&PreparedMap>)>::new(), FxHashMap::default());
        for map in maps {
            let index = *indexes.entry(&map.contents.layout).or_insert(layouts.len());
            match layouts.get_mut(index) {
                Some((_, users)) => users.push(map),
                None => layouts.push((&map.contents.layout, vec![map])),
            }
        }
        let lengths: Vec<usize> =
            layouts.iter().map(|(layout, _)| padding_before(layout.len()) + layout.len()).collect();
        let ranges = layout_ranges(bank);
        let Some(offsets) = pack(&lengths, &ranges) else {
            let (needed, limit) = (lengths.iter().sum(), ranges.iter().map(Range::len).sum());
            return self.errors.push(FitError::Layouts { great, needed, limit });
        };
        for ((layout, users), &offset) in layouts.iter().zip(&offsets) {
            let start = offset + padding_before(layout.len());
            let pointer = if bank.far_layouts.iter().any(|range| range.contains(&start)) {
                self.patch.change_code(CodeChange::FarLayouts);
                start - bank.far_base - FAR_POINTER_STEP
            } else {
                start - bank.layout_base
            };
            users.iter().for_each(|map| self.write_pointer(map.table.layout_pointers, map.number, pointer));
            self.patch.write(offset, &[0][..start - offset]);
            self.patch.write(start, layout);
            // The last layout of a range is closed by a zero.
            if !offsets.contains(&(start + layout.len())) {
                self.patch.write(start + layout.len(), &[0]);
            }
        }
    }

    /// Writes a palace's start room, connections and item bits.
    fn write_tables(&mut self, palace: &Palace) -> Vec<PreparedMap> {
        let (number, great) = (palace.number, palace.number == GREAT_PALACE);
        let maps = self.merge(palace);
        match palace.rooms_with(RoomRole::Entrance).next() {
            Some(entrance) if great && palace.rooms[entrance].map != 0 => {
                let cause = "must have its entrance on map 0, where the game continues after the last life";
                self.errors.push(FitError::Palace { palace: number, cause });
            }
            Some(entrance) => self.patch.write(PalaceFacts::of(number).start_offset, &[palace.rooms[entrance].map]),
            None => self.errors.push(FitError::Palace { palace: number, cause: "has no entrance" }),
        }
        let item_map = palace.rooms_with(RoomRole::Item).next().map(|room| palace.rooms[room].map);
        let mut prepared = Vec::with_capacity(maps.len());
        for (placed, map) in maps.values() {
            let (table, index) = (MapTable::of(number), usize::from(map.number));
            let leads_on = map.links[Side::Right as usize].is_some();
            let context = MapContext { item_is_taken: item_map != Some(map.number), leads_on };
            let contents =
                rom_obstacle(&map.room, number).map_or_else(|| MapBytes::of(&map.room, number, context), Err);
            match contents
                .and_then(|contents| Ok((contents, map.connections(|other| Some(&*maps.get(&other)?.1.room))?)))
            {
                Ok((contents, connections)) => {
                    self.patch.write(table.connections + 4 * index, &connections);
                    let shift = if index % 2 == 0 { 4 } else { 0 };
                    *self.item_bits.entry(table.item_bits + index / 2).or_insert(0xFF) &=
                        !((!map.room.bitmask & 0xF) << shift);
                    prepared.push(PreparedMap { table, number: index, contents });
                }
                Err(cause) => self.errors.push(FitError::Room { palace: number, room: placed.label(), cause }),
            }
        }
        prepared
    }

    /// A palace's maps by number, with the halves of each segmented room as one.
    fn merge<'a>(&mut self, palace: &'a Palace) -> BTreeMap<u8, (&'a PlacedRoom, RomMap<'a>)> {
        let table = PalaceFacts::of(palace.number).map_table;
        let mut maps = BTreeMap::<u8, (&PlacedRoom, RomMap<'_>)>::new();
        let (first_halves, second_halves): (Vec<_>, Vec<_>) =
            palace.rooms.iter().partition(|placed| placed.record.enabled);
        for placed in first_halves.into_iter().chain(second_halves) {
            let (number, record) = (placed.map, &*placed.record);
            let links = placed.links.map(|link| Some(palace.rooms.get(link?.index())?.map));
            let cause = match maps.get_mut(&number) {
                Some((_, map)) if map.room.linked_room_name.as_ref() == Some(&record.name) => {
                    map.links = std::array::from_fn(|side| map.links[side].or(links[side]));
                    map.is_drop_zone |= record.is_drop_zone;
                    // Flipping moves a drop to the other page, and only the half that has the drop knows that.
                    if let (true, Ok(half)) = (record.has_drop && placed.mirrored, placed.flipped_record()) {
                        map.room.to_mut().set_drop_page(half.drop_page());
                    }
                    continue;
                }
                _ if usize::from(number) >= MAPS_IN_TABLE[table] => {
                    format!("its map number is {number}, but the highest is {}", MAPS_IN_TABLE[table] - 1)
                }
                _ if self.taken[table] >> number & 1 == 1 => format!("another room has the same map number, {number}"),
                _ if record.is_great() != (palace.number == GREAT_PALACE) && record.group != Group::Stubs => {
                    "the Great Palace and the other palaces cannot use each other's rooms".into()
                }
                _ if !record.keeps_its_walls_in(palace.number) => Exclusion::StubWalls.to_string(),
                _ => match placed.flipped_record() {
                    Ok(room) => {
                        self.taken[table] |= 1 << number;
                        maps.insert(
                            number,
                            (placed, RomMap { number, room, links, is_drop_zone: record.is_drop_zone }),
                        );
                        continue;
                    }
                    Err(error) => format!("the room cannot be flipped: {error}"),
                },
            };
            self.errors.push(FitError::Room { palace: palace.number, room: placed.label(), cause });
        }
        maps
    }
}
