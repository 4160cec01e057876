//! The winning route, as far as a picture shows it.

use roomwright_core::words;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    file::load::LoadedGame,
    model::{ExitId, ItemId, RoomId},
    rules::{Action, State},
    solve::{GameOutcome, Solver},
};

#[derive(Default)]
pub(super) struct Route {
    pub caption: String,
    pub exits: FxHashSet<ExitId>,
    /// The numbers of the stops at which something is done.
    pub stops: FxHashMap<RoomId, Vec<usize>>,
    pub taken: FxHashSet<ItemId>,
}

impl Route {
    pub fn find(loaded: &LoadedGame) -> Self {
        let world = &loaded.world;
        let without = |caption: &str| Self { caption: caption.into(), ..Self::default() };
        if loaded.blocking_errors().next().is_some() {
            return without("No route: the game has errors");
        } else if !world.has_win() {
            return without("No route: the game states no goal");
        }
        let (solver, mut state) = (Solver::new(world), State::start(world));
        let actions = match solver.short_search(&state) {
            GameOutcome::Route(tasks) => solver.shortened_actions(&state, tasks),
            GameOutcome::Lost(_) => return without("No route: the game is unwinnable"),
            GameOutcome::Unknown => return without("No route was found"),
        };
        let mut route = without(&format!("Won in {}", words::count(actions.len(), "command")));
        let (mut stops, mut has_stopped) = (0, false);
        for action in actions {
            match action {
                Action::Go(exit) => {
                    route.exits.insert(exit);
                    has_stopped = false;
                }
                Action::Unlock(..) => {}
                _ if !std::mem::replace(&mut has_stopped, true) => {
                    stops += 1;
                    route.stops.entry(state.room).or_default().push(stops);
                }
                _ => {}
            }
            route.taken.extend(if let Action::Take(item) = action { Some(item) } else { None });
            let _ = state.perform(world, action, &mut Vec::new());
        }
        route
    }
}
