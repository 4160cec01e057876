//! `hint`: the solver's next step from where the player stands.

use std::collections::VecDeque;

use roomwright_core::words;

use super::progress::{Progress, Turn};
use crate::{
    model::World,
    parser::{
        referent::{Referent, the},
        unparse::{alike, commands_for},
    },
    rules::{Action, State, Status},
    solve::{GameOutcome, Solver},
};

/// The route that the last hint came from. It is kept while it still wins, so that hints never lead in circles.
#[derive(Default)]
pub(super) struct Hints {
    route: VecDeque<Action>,
}

impl Hints {
    pub fn note(&mut self, world: &World, done: Action) {
        if self.route.front().is_some_and(|&next| alike(world, next) == alike(world, done)) {
            self.route.pop_front();
        }
    }

    pub fn hint(&mut self, world: &World, state: &State, seed: u64, turns: &[Turn]) -> String {
        if state.status == Status::Won {
            return "You have won, and need no hint.".into();
        }
        if !world.has_win() {
            return "This game states no goal, so there is nothing to hint at. Explore as you please.".into();
        }
        let mut end = state.clone();
        let holds = self.route.iter().all(|&action| end.perform(world, action, &mut Vec::new()).is_ok());
        if !holds || end.status != Status::Won {
            let solver = Solver::new(world);
            match solver.short_search(state) {
                GameOutcome::Route(tasks) => self.route = solver.shortened_actions(state, tasks).into(),
                GameOutcome::Lost(why) => {
                    return format!("The game can no longer be won: {why}.\n{}", way_back(&solver, seed, turns));
                }
                GameOutcome::Unknown => {
                    return format!(
                        "I found no way to win from here, though there may be one.\n{}",
                        way_back(&solver, seed, turns)
                    );
                }
            }
        }
        // A route calls a wanderer wherever it stands, to win under any seed. A hint knows where it stands.
        while matches!(self.route.front(), Some(&Action::Call(who)) if state.character_room(who) == Some(state.room)) {
            self.route.pop_front();
        }
        next_step(world, state, self.route.make_contiguous())
    }
}

fn next_step(world: &World, state: &State, route: &[Action]) -> String {
    let is_walking = |action: &&Action| matches!(action, Action::Go(_) | Action::Unlock(..));
    // A walk ends where its phase does.
    let mut ahead = state.clone();
    let in_phase =
        |action: &&Action| ahead.phase == state.phase && ahead.perform(world, **action, &mut Vec::new()).is_ok();
    let walk: Vec<Action> = route.iter().take_while(is_walking).take_while(in_phase).copied().collect();
    // Calling a character is never the purpose, only a step before it.
    let step = walk.len() + usize::from(matches!(route.get(walk.len()), Some(Action::Call(_))));
    let commands = commands_for(world, state, &route[..route.len().min(step + 1)]).unwrap_or_default();
    let destination =
        walk.iter().rev().find_map(|action| if let Action::Go(exit) = action { Some(world[*exit].to) } else { None });
    let purpose = commands.get(step).filter(|_| ahead.phase == state.phase);
    let aim = match (destination.map(|room| the(world, Referent::Room(room))), purpose) {
        (Some(room), Some(step)) => format!("Make for {room}, and there: {step}.\n"),
        (Some(room), None) => format!("Make for {room}.\n"),
        (None, _) => String::new(),
    };
    format!("{aim}Try: {}", commands.first().map_or("look", String::as_str))
}

/// How far to undo. A lost game stays lost, so a binary search finds the last turn that could win.
fn way_back(solver: &Solver<'_>, seed: u64, turns: &[Turn]) -> String {
    let undoable_turns: Vec<usize> = (0..turns.len()).filter(|&index| turns[index].is_undoable()).collect();
    let can_win_before = |&step: &usize| {
        let state = Progress::after(solver.world, seed, &turns[..step]).state;
        matches!(solver.search(&state, solver.default_budget() / 16).0, GameOutcome::Route(_))
    };
    let Some(fatal) = undoable_turns.partition_point(can_win_before).checked_sub(1) else {
        return "I found no win from the start either, so undoing will not help.".into();
    };
    let (count, command) = (undoable_turns.len() - fatal, &turns[undoable_turns[fatal]].command);
    format!("It could still be won {} ago, before \"{command}\".\nTry: undo {count}", words::count(count, "turn"))
}
