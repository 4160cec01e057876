//! The styles without a grid. [`room_selection`] or [`original`] chooses the rooms first. Then [`linker`] links them
//! at random, and changes links until the palace is sound.

mod linker;
mod original;
mod room_selection;

use linker::Linker;
pub(super) use original::OriginalPalace;
pub(super) use room_selection::select_rooms;
use roomwright_core::graph::RoomId;

use super::{Attempt, PalaceDraft, SeededRng, Validator};
use crate::palace::{Adjacency, Style};

/// How many changes `loopy` tries for each room, in search of longer loops.
const LENGTHENING_TRIES: usize = 2;

/// Replaces all of a draft's links with random, sound links.
pub(super) fn link<'a>(
    draft: PalaceDraft<'a>,
    rng: &mut SeededRng,
    validator: &mut Validator,
    attempt: usize,
) -> Attempt<'a> {
    let spec = draft.spec;
    let mut linker = Linker::link(draft, rng, validator, attempt)?;
    if spec.style == Style::Loopy {
        linker.improve(rng, validator, LENGTHENING_TRIES * spec.length, loop_score);
    }
    Ok(linker.draft)
}

/// The length of the shortest loop that is closed by a link outside the tree of shortest routes.
fn loop_score(adjacency: &Adjacency) -> usize {
    let distances = adjacency.distances(adjacency.entrance);
    let steps = |room| distances.to(room).unwrap_or(0);
    let parent = |room: RoomId| adjacency.links(room).find(|&(_, to)| steps(to) < steps(room));
    let length = |mut one: RoomId, mut other: RoomId| {
        let mut length = 1;
        while one != other {
            let deeper = if steps(one) >= steps(other) { &mut one } else { &mut other };
            let Some((_, nearer)) = parent(*deeper) else { break };
            (*deeper, length) = (nearer, length + 1);
        }
        length
    };
    let links = adjacency.rooms().flat_map(|from| adjacency.links(from).map(move |(side, to)| (from, side, to)));
    let closing = links.filter(|&(from, side, to)| {
        from < to && parent(from) != Some((side, to)) && parent(to) != Some((side.opposite(), from))
    });
    closing.map(|(from, _, to)| length(from, to)).min().unwrap_or(0)
}
