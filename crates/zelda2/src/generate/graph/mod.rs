//! The styles without a grid. Their rooms are settled first, by [`selected`] or [`original`], and [`rewire`] then links
//! them at random and mends the links until the palace is sound.

mod selected;
mod original;
mod rewire;

pub(super) use original::OriginalPalace;
use linker::{Linking, Linker};

use crate::{
    generate::{palace_spec::PalaceSpec, rng::SeededRng, draft::PalaceDraft, validate::Validator, attempt_error::AttemptError, prepared_rooms::Piece},
    palace::{RoomId, Adjacency},
    pool::RoomRole,
};

/// The chance, in percent, that a plain dead end is kept when it is drawn.
const RECONSTRUCTED_DEAD_ENDS: usize = 45;
const CHAOS_DEAD_ENDS: usize = 75;
/// How many changes `loopy` tries for each room, in search of longer loops.
const LENGTHENING_TRIES: usize = 2;

pub(super) fn vanilla<'a>(spec: &'a PalaceSpec<'a>, original: &OriginalPalace, rng: &mut SeededRng) -> Attempt<'a> {
    original.adapt(spec, rng)
}

pub(super) fn shuffled<'a>(
    spec: &'a PalaceSpec<'a>,
    original: &OriginalPalace,
    rng: &mut SeededRng,
    validator: &mut Validator,
    attempt: usize,
) -> Attempt<'a> {
    Ok(Linker::link(original.adapt(spec, rng)?, Linking::BothWays, rng, validator, attempt)?.draft)
}

pub(super) fn reconstructed<'a>(
    spec: &'a PalaceSpec<'a>,
    rng: &mut SeededRng,
    validator: &mut Validator,
    attempt: usize,
) -> Attempt<'a> {
    let draft = selected::draw(spec, rng, Linking::BothWays, RECONSTRUCTED_DEAD_ENDS, |_| true)?;
    Ok(Linker::link(draft, Linking::BothWays, rng, validator, attempt)?.draft)
}

pub(super) fn chaos<'a>(
    spec: &'a PalaceSpec<'a>,
    rng: &mut SeededRng,
    validator: &mut Validator,
    attempt: usize,
) -> Attempt<'a> {
    let draft = selected::draw(spec, rng, Linking::OneWay, CHAOS_DEAD_ENDS, |_| true)?;
    Ok(Linker::link(draft, Linking::OneWay, rng, validator, attempt)?.draft)
}

pub(super) fn loopy<'a>(
    spec: &'a PalaceSpec<'a>,
    rng: &mut SeededRng,
    validator: &mut Validator,
    attempt: usize,
) -> Attempt<'a> {
    let draft = selected::draw(spec, rng, Linking::BothWays, 0, suits_loopy)?;
    let mut linker = Linker::link(draft, Linking::BothWays, rng, validator, attempt)?;
    linker.improve(rng, validator, LENGTHENING_TRIES * spec.length, loop_score);
    Ok(linker.draft)
}

pub(super) const NOT_LOOPY: &str = "the loopy style has no drops or plain dead ends";

pub(super) fn suits_loopy(piece: &Piece) -> bool {
    !piece.exits.has_drop() && (piece.role != RoomRole::Normal || piece.exits.count() > 1)
}

/// The length of the shortest loop that a link off the shortest ways closes.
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
