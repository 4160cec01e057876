//! The game's own palaces, rebuilt from a pool's original rooms, and shortened or changed as the options ask.

use roomwright_core::graph::{RoomId, Side};

use crate::{
    game::{GREAT_PALACE, PalaceFacts, rom_tables},
    generate::{Attempt, AttemptError, PalaceDraft, PalaceSpec, Piece, PieceId, PreparedRooms, RoomHalf, SeededRng},
    palace::{RoomSet, Thunderbird},
    pool::{Exits, Group, RoomRole},
};

/// One original palace.
pub struct OriginalPalace {
    /// The entrance first.
    pieces: Vec<PieceId>,
    /// The links of each half of each piece in turn.
    links: Vec<Vec<(Side, RoomId)>>,
}

impl OriginalPalace {
    /// The error says what the pool lacks.
    pub fn find(prepared: &PreparedRooms, palace_number: u8) -> Result<Self, String> {
        let (table, maps) =
            (rom_tables::connection_table(palace_number), PalaceFacts::of(palace_number).original_maps());
        let is_original = |&id: &PieceId| {
            let room = &prepared[id].first().record;
            room.group == Group::Vanilla && table.contains(&(room.memory_address as usize))
        };
        let originals: Vec<PieceId> = prepared.ids().filter(is_original).collect();
        let with_map = |map: u8| {
            let found = originals.iter().copied().find(|&id| prepared[id].first().record.map == map);
            found.ok_or_else(|| {
                format!(
                    "the pool lacks the original room {map} (enabled, in group VANILLA, with the game's `memoryAddress`)"
                )
            })
        };
        let mut pieces = maps.map(with_map).collect::<Result<Vec<PieceId>, String>>()?;
        pieces.sort_by_key(|&id| prepared[id].role);
        let count = |role| pieces.iter().filter(|&&id| prepared[id].role == role).count();
        let special_role = if palace_number == GREAT_PALACE { RoomRole::Thunderbird } else { RoomRole::Item };
        if [RoomRole::Entrance, RoomRole::Boss, special_role].map(count) != [1; 3]
            || count(RoomRole::Normal) + 3 != pieces.len()
        {
            return Err(format!(
                "the original rooms do not have one entrance, one boss room and one {special_role} room"
            ));
        }
        let halves: Vec<(u8, &RoomHalf)> = pieces
            .iter()
            .flat_map(|&id| prepared[id].halves.iter().map(move |half| (prepared[id].first().record.map, half)))
            .collect();
        let destination = |half: &RoomHalf, side: Side| {
            let map = half.record.connections[half.record.connection_index(side)] / 4;
            let falls = side == Side::Down && half.exits.has_drop();
            let takes =
                |other: &RoomHalf| if falls { other.is_drop_zone } else { other.exits.has_two_way(side.opposite()) };
            let found = halves.iter().position(|&(own, other)| own == map && takes(other));
            found.map(|room| (side, RoomId(room))).ok_or_else(|| {
                format!("the {side} exit of `{}` leads to no original room", half.record.label(half.pool_index))
            })
        };
        let links = halves.iter().map(|(_, half)| half.exits.sides().map(|side| destination(half, side)).collect());
        let links: Vec<Vec<(Side, RoomId)>> = links.collect::<Result<_, String>>()?;
        for (room, (_, half)) in RoomId::enumerate(&halves) {
            let leads_back = |&&(side, to): &&(Side, RoomId)| {
                !half.exits.has_two_way(side) || links[to].contains(&(side.opposite(), room))
            };
            if let Some((side, _)) = links[room].iter().find(|link| !leads_back(link)) {
                return Err(format!("the {side} exit of `{}` does not lead back", half.record.label(half.pool_index)));
            }
        }
        Ok(Self { pieces, links })
    }

    pub fn pieces(&self) -> &[PieceId] {
        &self.pieces
    }

    /// The palace with the length, item rooms and Thunderbird that were asked for.
    pub fn adapt<'a>(&self, spec: &'a PalaceSpec<'a>, rng: &mut SeededRng) -> Attempt<'a> {
        let mut draft = PalaceDraft::new(spec);
        for &id in &self.pieces {
            draft.claim(id);
            draft.add_piece(id);
        }
        for (room, links) in draft.adjacency.rooms().zip(&self.links) {
            links.iter().for_each(|&(side, to)| draft.adjacency.set_link(room, side, to));
        }
        let filtered_out = match (spec.thunderbird, spec.item_rooms) {
            (Thunderbird::Removed, 0) => {
                draft.rooms_where(|half| matches!(half.role, RoomRole::Thunderbird | RoomRole::Item))
            }
            _ => RoomSet::EMPTY,
        };
        for room in filtered_out.iter() {
            let (exits, is_landing) = (draft.adjacency.exits(room), draft.adjacency.is_landing(room));
            let id = draft
                .pick_ordinary(rng, room, is_landing, is_plain_original)
                .or_else(|| draft.pick_ordinary(rng, room, is_landing, is_plain));
            draft.put(
                room,
                id.filter(|_| !draft.piece(room).is_segmented()).ok_or(AttemptError::NoPieceFor(exits, is_landing))?,
            );
        }
        for _ in 1..spec.item_rooms {
            add_item_room(&mut draft, rng).ok_or(AttemptError::NoPlaceForItem)?;
        }
        shorten(draft, rng, self.pieces.len() - spec.length)
    }
}

fn is_plain(piece: &Piece) -> bool {
    !piece.is_segmented() && !piece.has_boss
}

fn is_plain_original(piece: &Piece) -> bool {
    is_plain(piece) && piece.first().record.group == Group::Vanilla
}

/// The ordinary rooms that nothing depends on.
fn spare_rooms(draft: &PalaceDraft<'_>) -> RoomSet {
    let is_spare = |&room: &RoomId| {
        let is_included = draft[room].piece.is_some_and(|id| draft.spec.included.contains(&id));
        !draft.piece(room).is_segmented()
            && !draft.adjacency.is_landing(room)
            && !draft.adjacency.has_drop(room)
            && !is_included
    };
    draft.rooms_where(|half| half.role == RoomRole::Normal).iter().filter(is_spare).collect()
}

/// Turns a dead end with a left or right exit into an item room.
fn add_item_room(draft: &mut PalaceDraft<'_>, rng: &mut SeededRng) -> Option<()> {
    let is_side_dead_end = |&room: &RoomId| {
        [Side::Left, Side::Right].map(|side| Exits::NONE.with(side)).contains(&draft.adjacency.exits(room))
    };
    let room = rng.member(spare_rooms(draft).iter().filter(is_side_dead_end).collect())?;
    let mut pick = |test: fn(&Piece) -> bool| {
        draft.pick_role(rng, RoomRole::Item, |piece| piece.exits == draft.adjacency.exits(room) && test(piece)).ok()
    };
    let id = pick(is_plain_original).or_else(|| pick(is_plain))?;
    draft.put(room, id);
    Some(())
}

/// Cuts out what leads straight on: a corridor, a shaft, a pair of corners, or a junction with the dead end beside it.
fn shorten<'a>(mut draft: PalaceDraft<'a>, rng: &mut SeededRng, rooms: usize) -> Attempt<'a> {
    let mut gone = RoomSet::EMPTY;
    while gone.len() < rooms {
        let (adjacency, spare, may_cut_two) = (&draft.adjacency, spare_rooms(&draft) - gone, gone.len() + 2 <= rooms);
        // Each cut is its first room, the side by which that is entered, its last room, and its second room.
        let cut = |(first, way_in): (RoomId, Side)| {
            let (ahead, exits) = (way_in.opposite(), adjacency.exits(first));
            let mut turns = adjacency.links(first).filter(|&(side, _)| side != way_in && side != ahead);
            let Some((turn, second)) = turns.next() else {
                return exits.has(ahead).then_some((first, way_in, first, first));
            };
            let (way_back, is_junction) = (Exits::NONE.with(turn.opposite()), exits.has(ahead));
            let (last, wanted) = if is_junction { (first, way_back) } else { (second, way_back.with(ahead)) };
            let is_pair = turns.next().is_none() && spare.contains(second) && adjacency.exits(second) == wanted;
            (may_cut_two && is_pair).then_some((first, way_in, last, second))
        };
        let entries = spare.iter().flat_map(|room| adjacency.links(room).map(move |(side, _)| (room, side)));
        let (first, way_in, last, second) =
            rng.one_of(&entries.filter_map(cut).collect::<Vec<_>>()).ok_or(AttemptError::Shape)?;
        let (before, after) =
            adjacency.link(first, way_in).zip(adjacency.link(last, way_in.opposite())).ok_or(AttemptError::Shape)?;
        if before == after || draft[before].other_half == Some(after) {
            return Err(AttemptError::Shape);
        }
        draft.adjacency.connect(after, way_in, before);
        gone = gone.with(first).with(second);
    }
    Ok(if rooms == 0 { draft } else { draft.without(gone) })
}
