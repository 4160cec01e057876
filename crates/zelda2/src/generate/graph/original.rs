//! The game's own palaces, pieced together from a pool's original rooms, and cut or changed as the options ask.

use roomwright_core::graph::Side;

use crate::{
    game::facts::Facts,
    generate::{
        brief::Brief,
        dice::Dice,
        draft::Draft,
        setback::Setback,
        stock::{Half, Piece, PieceId, Stock},
    },
    options::Thunderbird,
    palace::{Node, NodeSet},
    pool::{Exits, Group, RoomRole},
};

/// One original palace.
pub(in crate::generate) struct Original {
    /// The entrance first.
    pieces: Vec<PieceId>,
    /// The links of each half of each piece in turn.
    links: Vec<Vec<(Side, Node)>>,
}

impl Original {
    /// The error says what the pool lacks.
    pub fn find(stock: &Stock, palace_number: u8) -> Result<Self, String> {
        let (table, maps) =
            (crate::game::rom_tables::connection_table(palace_number), Facts::of(palace_number).original_maps.clone());
        let is_original = |&id: &PieceId| {
            let room = &stock[id].first().record;
            room.group == Group::Vanilla && table.contains(&(room.memory_address as usize))
        };
        let originals: Vec<PieceId> = stock.ids().filter(is_original).collect();
        let with_map = |map: u8| {
            let found = originals.iter().copied().find(|&id| stock[id].first().record.map == map);
            found.ok_or_else(|| {
                format!(
                    "the pool lacks its original room {map}: enabled, in group VANILLA, with the game's `memoryAddress`"
                )
            })
        };
        let mut pieces = maps.map(with_map).collect::<Result<Vec<PieceId>, String>>()?;
        pieces.sort_by_key(|&id| stock[id].role);
        let count = |role| pieces.iter().filter(|&&id| stock[id].role == role).count();
        let prize = if palace_number == crate::game::GREAT_PALACE { RoomRole::Thunderbird } else { RoomRole::Item };
        if [RoomRole::Entrance, RoomRole::Boss, prize].map(count) != [1; 3]
            || count(RoomRole::Normal) + 3 != pieces.len()
        {
            return Err(format!("its original rooms do not have one entrance, one boss room and one {prize} room"));
        }
        let halves: Vec<(u8, &Half)> = pieces
            .iter()
            .flat_map(|&id| stock[id].halves.iter().map(move |half| (stock[id].first().record.map, half)))
            .collect();
        let destination = |half: &Half, side: Side| {
            let map = half.record.connections[half.record.connection_index(side)] / 4;
            let falls = side == Side::Down && half.exits.has_drop();
            let takes =
                |other: &Half| if falls { other.is_drop_zone } else { other.exits.has_two_way(side.opposite()) };
            let found = halves.iter().position(|&(own, other)| own == map && takes(other));
            found.map(|node| (side, node as Node)).ok_or_else(|| {
                format!("the {side} exit of `{}` leads to no original room", half.record.label(half.pool_index))
            })
        };
        let links = halves.iter().map(|(_, half)| half.exits.sides().map(|side| destination(half, side)).collect());
        let links: Vec<Vec<(Side, Node)>> = links.collect::<Result<_, String>>()?;
        for (node, (_, half)) in halves.iter().enumerate() {
            let leads_back = |&&(side, to): &&(Side, Node)| {
                !half.exits.has_two_way(side) || links[usize::from(to)].contains(&(side.opposite(), node as Node))
            };
            if let Some((side, _)) = links[node].iter().find(|link| !leads_back(link)) {
                return Err(format!("the {side} exit of `{}` does not lead back", half.record.label(half.pool_index)));
            }
        }
        Ok(Self { pieces, links })
    }

    pub fn holds(&self, id: PieceId) -> bool {
        self.pieces.contains(&id)
    }

    /// The palace with the length, item rooms and Thunderbird that were asked for.
    pub(super) fn adapt<'a>(&self, brief: &'a Brief<'a>, dice: &mut Dice) -> Result<Draft<'a>, Setback> {
        let mut draft = Draft::new(brief);
        for &id in &self.pieces {
            draft.claim(id);
            draft.add_piece(id);
        }
        for (node, links) in draft.wiring.nodes().zip(&self.links) {
            links.iter().for_each(|&(side, to)| draft.wiring.point(node, side, to));
        }
        let unwanted = match (brief.thunderbird, brief.item_rooms) {
            (Thunderbird::Removed, 0) => {
                draft.rooms_where(|half| matches!(half.role, RoomRole::Thunderbird | RoomRole::Item))
            }
            _ => NodeSet::EMPTY,
        };
        for node in unwanted.iter() {
            let (exits, is_landing) = (draft.wiring.exits(node), draft.wiring.is_landing(node));
            let id = draft
                .pick_ordinary(dice, node, is_landing, is_plain_original)
                .or_else(|| draft.pick_ordinary(dice, node, is_landing, is_plain));
            draft.put(
                node,
                id.filter(|_| !draft.piece(node).is_segmented()).ok_or(Setback::NoPieceFor(exits, is_landing))?,
            );
        }
        for _ in 1..brief.item_rooms {
            add_item_room(&mut draft, dice).ok_or(Setback::NoPlaceForItem)?;
        }
        shorten(draft, dice, self.pieces.len() - brief.length)
    }
}

fn is_plain(piece: &Piece) -> bool {
    !piece.is_segmented() && !piece.has_boss
}

fn is_plain_original(piece: &Piece) -> bool {
    is_plain(piece) && piece.first().record.group == Group::Vanilla
}

/// The ordinary rooms that nothing depends on.
fn spare_rooms(draft: &Draft<'_>) -> NodeSet {
    let is_spare = |&node: &Node| {
        let is_wanted = draft[node].piece.is_some_and(|id| draft.brief.wanted.contains(&id));
        !draft.piece(node).is_segmented()
            && !draft.wiring.is_landing(node)
            && !draft.wiring.has_drop(node)
            && !is_wanted
    };
    draft.rooms_where(|half| half.role == RoomRole::Normal).iter().filter(is_spare).collect()
}

/// Turns a dead end to one side into an item room.
fn add_item_room(draft: &mut Draft<'_>, dice: &mut Dice) -> Option<()> {
    let is_side_dead_end =
        |&node: &Node| [Side::Left, Side::Right].map(|side| Exits::NONE.with(side)).contains(&draft.wiring.exits(node));
    let node = dice.member(spare_rooms(draft).iter().filter(is_side_dead_end).collect())?;
    let mut pick = |test: fn(&Piece) -> bool| {
        draft.pick_role(dice, RoomRole::Item, |piece| piece.exits == draft.wiring.exits(node) && test(piece)).ok()
    };
    let id = pick(is_plain_original).or_else(|| pick(is_plain))?;
    draft.put(node, id);
    Some(())
}

/// Cuts out corridors, shafts and pairs of corners that together lead straight on.
fn shorten<'a>(mut draft: Draft<'a>, dice: &mut Dice, rooms: usize) -> Result<Draft<'a>, Setback> {
    let mut gone = NodeSet::EMPTY;
    while gone.len() < rooms {
        let wiring = &draft.wiring;
        let passages: NodeSet =
            (spare_rooms(&draft) - gone).iter().filter(|&node| wiring.exits(node).count() == 2).collect();
        let onward = |node: Node, way_in: Side| wiring.links(node).find(|&(side, _)| side != way_in);
        // Each cut is its first room, the side by which that is entered, and its last room.
        let cut = |(first, way_in): (Node, Side)| {
            let (side, next) = onward(first, way_in)?;
            if side == way_in.opposite() {
                return Some((first, way_in, first));
            }
            let is_pair = gone.len() + 2 <= rooms && passages.contains(next);
            (is_pair && onward(next, side.opposite())?.0 == way_in.opposite()).then_some((first, way_in, next))
        };
        let entries = passages.iter().flat_map(|node| wiring.links(node).map(move |(side, _)| (node, side)));
        let (first, way_in, last) = dice.one_of(&entries.filter_map(cut).collect::<Vec<_>>()).ok_or(Setback::Shape)?;
        let (before, after) =
            wiring.link(first, way_in).zip(wiring.link(last, way_in.opposite())).ok_or(Setback::Shape)?;
        if before == after || draft[before].other_half == Some(after) {
            return Err(Setback::Shape);
        }
        draft.wiring.join(after, way_in, before);
        gone = gone.with(first).with(last);
    }
    Ok(if rooms == 0 { draft } else { draft.without(gone) })
}
