//! Picks a palace's rooms from the pool, and swaps some until their exits can all be linked.

use roomwright_core::graph::{Requirement, Side};

use crate::{
    generate::{Attempt, AttemptError, PalaceDraft, PalaceSpec, Piece, PieceId, SeededRng},
    palace::Style,
    pool::{Exits, RoomRole},
};

/// How many swaps are tried for each room before the attempt fails.
const SWAPS_PER_ROOM: usize = 30;

/// A draft with every room and no link.
pub fn select_rooms<'a>(spec: &'a PalaceSpec<'a>, rng: &mut SeededRng) -> Attempt<'a> {
    let dead_ends_kept_percent = match spec.style {
        Style::Reconstructed => 45,
        Style::Chaos => 75,
        _ => 0,
    };
    let (is_loopy, links_lead_back) = (spec.style == Style::Loopy, spec.style.links_lead_back());
    let suits = |piece: &Piece| !is_loopy || piece.suits_loopy();
    let mut draft = PalaceDraft::new(spec);
    let mut counts = ExitCounts::default();
    counts.two_way[Side::Right as usize] = isize::from(spec.continues);
    let mut selected: Vec<PieceId> = Vec::with_capacity(spec.length);
    let ordinary = |draft: &PalaceDraft<'_>, rng: &mut SeededRng| {
        let keeps_dead_end = rng.chance(dead_ends_kept_percent);
        let picked =
            draft.pick_role(rng, RoomRole::Normal, |piece| suits(piece) && (keeps_dead_end || piece.exits.count() > 1));
        picked
            .or_else(|_| draft.pick_role(rng, RoomRole::Normal, suits))
            .or_else(|none| stub(spec, rng, suits).ok_or(none))
    };
    for role in [RoomRole::Entrance, RoomRole::Boss, RoomRole::Item, RoomRole::Thunderbird, RoomRole::Normal] {
        for _ in 0..spec.count_of(role) {
            let included_piece =
                spec.included.iter().copied().find(|id| spec.prepared[*id].role == role && !selected.contains(id));
            let id = match (included_piece, role) {
                (Some(id), _) => id,
                (None, RoomRole::Normal) => ordinary(&draft, rng)?,
                (None, _) => draft.pick_role(rng, role, suits)?,
            };
            draft.claim(id);
            counts.count(&spec.prepared[id], 1);
            selected.push(id);
        }
    }
    for swap in 0.. {
        let imbalance = counts.imbalance(links_lead_back);
        if imbalance == 0 {
            break;
        } else if swap == SWAPS_PER_ROOM * spec.length {
            return Err(AttemptError::Unbalanced);
        }
        // Rooms with a role are swapped only if the first swaps fail, so that each such room appears equally often.
        let is_hard = swap > SWAPS_PER_ROOM * spec.length / 2;
        let index =
            spec.length - 1 - rng.below(if is_hard { spec.length } else { spec.count_of(RoomRole::Normal).max(1) });
        let old = selected[index];
        if spec.included.contains(&old) {
            continue;
        }
        draft.release(old);
        let new = match spec.prepared[old].role {
            RoomRole::Normal if is_hard && rng.chance(10) => stub(spec, rng, suits),
            RoomRole::Normal => ordinary(&draft, rng).ok(),
            role => draft.pick_role(rng, role, suits).ok(),
        };
        let mut swapped = counts;
        swapped.count(&spec.prepared[old], -1);
        swapped.count(&spec.prepared[new.unwrap_or(old)], 1);
        if let Some(new) = new.filter(|_| swapped.imbalance(links_lead_back) < imbalance + usize::from(is_hard)) {
            (selected[index], counts) = (new, swapped);
        }
        draft.claim(selected[index]);
    }
    selected.into_iter().for_each(|id| _ = draft.add_piece(id));
    Ok(draft)
}

fn stub(spec: &PalaceSpec<'_>, rng: &mut SeededRng, suits: impl Fn(&Piece) -> bool) -> Option<PieceId> {
    let stubs = Exits::every_set().flat_map(|exits| &spec.candidates.exit_group(exits).stubs);
    rng.one_of(&stubs.copied().filter(|&id| suits(&spec.prepared[id])).collect::<Vec<_>>())
}

/// The sums that decide whether some rooms can be linked.
#[derive(Clone, Copy, Default)]
struct ExitCounts {
    rooms: isize,
    two_way: [isize; 4],
    drops: isize,
    /// Drop zones that anyone can pass and walk out of.
    safe_landings: isize,
    /// Rooms that can only be fallen into.
    shafts: isize,
}

impl ExitCounts {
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

    /// How far the rooms are from being linkable; 0 if the counts show no problem.
    fn imbalance(&self, links_lead_back: bool) -> usize {
        let [left, right, up, down] = self.two_way;
        let unpaired = if links_lead_back {
            let missing_links = self.rooms - 1 - (left + right + up + down) / 2 - self.drops;
            left.abs_diff(right) + up.abs_diff(down) + 2 * missing_links.max(0).unsigned_abs()
        } else {
            usize::from((left == 0) != (right == 0)) + usize::from((up == 0) != (down == 0))
        };
        let has_no_landing = self.drops > 0 && self.safe_landings == 0;
        unpaired + 2 * usize::from(has_no_landing) + 2 * usize::from(self.shafts > 0 && self.drops <= self.shafts)
    }
}
