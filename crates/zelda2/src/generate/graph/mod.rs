//! The styles without a grid. Their rooms are settled first, by [`hand`] or [`original`], and [`rewire`] then links
//! them at random and mends the links until the palace is sound.

mod hand;
mod original;
mod rewire;

pub(super) use original::Original;
use rewire::{Linking, Switchboard};

use crate::{
    generate::{brief::Brief, dice::Dice, draft::Draft, judge::Judge, setback::Setback, stock::Piece},
    palace::{Node, Wiring},
    pool::RoomRole,
};

/// The chance, in percent, that a plain dead end is kept when it is drawn.
const RECONSTRUCTED_DEAD_ENDS: usize = 45;
const CHAOS_DEAD_ENDS: usize = 75;
/// How many changes `loopy` tries for each room, in search of longer loops.
const LENGTHENING_TRIES: usize = 2;

pub(super) fn vanilla<'a>(brief: &'a Brief<'a>, original: &Original, dice: &mut Dice) -> Result<Draft<'a>, Setback> {
    original.adapt(brief, dice)
}

pub(super) fn shuffled<'a>(
    brief: &'a Brief<'a>,
    original: &Original,
    dice: &mut Dice,
    judge: &mut Judge,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    Ok(Switchboard::link(original.adapt(brief, dice)?, Linking::BothWays, dice, judge, attempt)?.draft)
}

pub(super) fn reconstructed<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    judge: &mut Judge,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let draft = hand::draw(brief, dice, Linking::BothWays, RECONSTRUCTED_DEAD_ENDS, |_| true)?;
    Ok(Switchboard::link(draft, Linking::BothWays, dice, judge, attempt)?.draft)
}

pub(super) fn chaos<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    judge: &mut Judge,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let draft = hand::draw(brief, dice, Linking::OneWay, CHAOS_DEAD_ENDS, |_| true)?;
    Ok(Switchboard::link(draft, Linking::OneWay, dice, judge, attempt)?.draft)
}

pub(super) fn loopy<'a>(
    brief: &'a Brief<'a>,
    dice: &mut Dice,
    judge: &mut Judge,
    attempt: usize,
) -> Result<Draft<'a>, Setback> {
    let draft = hand::draw(brief, dice, Linking::BothWays, 0, suits_loopy)?;
    let mut board = Switchboard::link(draft, Linking::BothWays, dice, judge, attempt)?;
    board.improve(dice, judge, LENGTHENING_TRIES * brief.length, loop_score);
    Ok(board.draft)
}

pub(super) const NOT_LOOPY: &str = "the loopy style has no drops or plain dead ends";

pub(super) fn suits_loopy(piece: &Piece) -> bool {
    !piece.exits.has_drop() && (piece.role != RoomRole::Normal || piece.exits.count() > 1)
}

/// The length of the shortest loop that a link off the shortest ways closes.
fn loop_score(wiring: &Wiring) -> usize {
    let distances = wiring.distances(wiring.entrance);
    let steps = |node| distances.to(node).unwrap_or(0);
    let parent = |node: Node| wiring.links(node).find(|&(_, to)| steps(to) < steps(node));
    let length = |mut one: Node, mut other: Node| {
        let mut length = 1;
        while one != other {
            let deeper = if steps(one) >= steps(other) { &mut one } else { &mut other };
            let Some((_, nearer)) = parent(*deeper) else { break };
            (*deeper, length) = (nearer, length + 1);
        }
        length
    };
    let links = wiring.nodes().flat_map(|from| wiring.links(from).map(move |(side, to)| (from, side, to)));
    let closing = links.filter(|&(from, side, to)| {
        from < to && parent(from) != Some((side, to)) && parent(to) != Some((side.opposite(), from))
    });
    closing.map(|(from, _, to)| length(from, to)).min().unwrap_or(0)
}
