//! Draws a palace's rooms from the pool, and trades some until their exits can all be linked.

use roomwright_core::graph::{Requirement, Side};

use super::rewire::Linking;
use crate::{
    generate::{
        brief::Brief,
        dice::Dice,
        draft::Draft,
        setback::Setback,
        stock::{Piece, PieceId},
    },
    pool::{Exits, RoomRole},
};

/// How many trades are tried for each room before the hand is given up.
const TRADES_A_ROOM: usize = 30;

/// A draft with every room and no link.
pub(super) fn draw<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    linking: Linking,
    dead_ends_kept_percent: usize,
    suits: impl Fn(&Piece) -> bool,
) -> Result<Draft<'a>, Setback> {
    let mut draft = Draft::new(brief);
    let mut tally = Tally::default();
    tally.two_way[Side::Right as usize] = isize::from(brief.continues);
    let mut hand: Vec<PieceId> = Vec::with_capacity(brief.length);
    let ordinary = |draft: &Draft<'_>, dice: &mut Dice| {
        let keeps_dead_end = dice.chance(dead_ends_kept_percent);
        let drawn = draft
            .pick_role(dice, RoomRole::Normal, |piece| suits(piece) && (keeps_dead_end || piece.exits.count() > 1));
        drawn
            .or_else(|_| draft.pick_role(dice, RoomRole::Normal, &suits))
            .or_else(|none| stub(brief, dice, &suits).ok_or(none))
    };
    for role in [RoomRole::Entrance, RoomRole::Boss, RoomRole::Item, RoomRole::Thunderbird, RoomRole::Normal] {
        for _ in 0..brief.count_of(role) {
            let asked_for = brief.wanted.iter().copied().find(|id| brief.stock[*id].role == role && !hand.contains(id));
            let id = match (asked_for, role) {
                (Some(id), _) => id,
                (None, RoomRole::Normal) => ordinary(&draft, dice)?,
                (None, _) => draft.pick_role(dice, role, &suits)?,
            };
            draft.claim(id);
            tally.count(&brief.stock[id], 1);
            hand.push(id);
        }
    }
    for trade in 0.. {
        let trouble = tally.trouble(linking);
        if trouble == 0 {
            break;
        } else if trade == TRADES_A_ROOM * brief.length {
            return Err(Setback::Unbalanced);
        }
        // Rooms with a role are traded only once that seems needed, so that each is seen equally often.
        let is_hard = trade > TRADES_A_ROOM * brief.length / 2;
        let place =
            brief.length - 1 - dice.below(if is_hard { brief.length } else { brief.count_of(RoomRole::Normal).max(1) });
        let old = hand[place];
        if brief.wanted.contains(&old) {
            continue;
        }
        draft.release(old);
        let new = match brief.stock[old].role {
            RoomRole::Normal if is_hard && dice.chance(10) => stub(brief, dice, &suits),
            RoomRole::Normal => ordinary(&draft, dice).ok(),
            role => draft.pick_role(dice, role, &suits).ok(),
        };
        let mut traded = tally;
        traded.count(&brief.stock[old], -1);
        traded.count(&brief.stock[new.unwrap_or(old)], 1);
        if let Some(new) = new.filter(|_| traded.trouble(linking) < trouble + usize::from(is_hard)) {
            (hand[place], tally) = (new, traded);
        }
        draft.claim(hand[place]);
    }
    hand.into_iter().for_each(|id| _ = draft.add_piece(id));
    Ok(draft)
}

fn stub(brief: &Brief<'_>, dice: &mut Dice, suits: &impl Fn(&Piece) -> bool) -> Option<PieceId> {
    let stubs = Exits::every_set().flat_map(|exits| &brief.catalogue.shelf(exits).stubs);
    dice.one_of(&stubs.copied().filter(|&id| suits(&brief.stock[id])).collect::<Vec<_>>())
}

/// The sums that decide whether some rooms can be linked.
#[derive(Clone, Copy, Default)]
struct Tally {
    rooms: isize,
    two_way: [isize; 4],
    drops: isize,
    /// Drop zones that anyone can pass and walk out of.
    safe_landings: isize,
    /// Rooms that can only be fallen into.
    shafts: isize,
}

impl Tally {
    fn count(&mut self, piece: &Piece, times: isize) {
        for half in &piece.halves {
            let is_shaft = half.exits == Exits::NONE.with_drop();
            self.rooms += times;
            Side::ALL
                .into_iter()
                .for_each(|side| self.two_way[side as usize] += times * isize::from(half.exits.has_two_way(side)));
            self.drops += times * isize::from(half.exits.has_drop());
            self.safe_landings +=
                times * isize::from(half.is_drop_zone && !half.exits.has_drop() && half.needs == Requirement::ALWAYS);
            self.shafts += times * isize::from(is_shaft);
        }
    }

    /// How far they are from linkable; 0 when nothing is plainly wrong.
    fn trouble(&self, linking: Linking) -> usize {
        let [left, right, up, down] = self.two_way;
        let unpaired = match linking {
            Linking::BothWays => {
                let missing_links = self.rooms - 1 - (left + right + up + down) / 2 - self.drops;
                left.abs_diff(right) + up.abs_diff(down) + 2 * missing_links.max(0).unsigned_abs()
            }
            Linking::OneWay => usize::from((left == 0) != (right == 0)) + usize::from((up == 0) != (down == 0)),
        };
        let has_no_landing = self.drops > 0 && self.safe_landings == 0;
        unpaired + 2 * usize::from(has_no_landing) + 2 * usize::from(self.shafts > 0 && self.drops <= self.shafts)
    }
}
