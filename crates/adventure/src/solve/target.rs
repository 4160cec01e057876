//! What a search looks for.

use crate::{
    model::{EndingId, Objective, TriggerId, World},
    rules::{State, Status},
};

#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// Any win.
    Win,
    /// A win by the goal or the last endpoint.
    Goal,
    Ending(EndingId),
    /// A win with the full score, or only that score if the game defines no win.
    FullScore,
    /// The firing of a trigger that does not repeat.
    Fire(TriggerId),
    /// Standing in a room.
    Visit(Objective),
}

impl Target {
    pub fn is_met(&self, world: &World, state: &State) -> bool {
        let is_won = state.status == Status::Won;
        match self {
            Self::Win => is_won,
            Self::Goal => is_won && state.ending.is_none(),
            Self::Ending(ending) => state.ending == Some(*ending),
            Self::FullScore => (is_won || !world.has_win()) && Some(state.score(world)) >= world.game.max_score,
            Self::Fire(trigger) => state.fired.contains(trigger),
            Self::Visit(visit) => state.room == visit.room && !matches!(state.status, Status::Dead(_)),
        }
    }

    /// Whether meeting the game's goal or its last endpoint can be the last step.
    pub fn accepts_goal(&self) -> bool {
        matches!(self, Self::Win | Self::Goal | Self::FullScore)
    }

    /// The room to get to in any phase, with its items.
    pub fn goal<'a>(&'a self, world: &'a World) -> Option<&'a Objective> {
        match self {
            Self::Visit(visit) => Some(visit),
            _ => world.game.goal.as_ref().filter(|_| self.accepts_goal()),
        }
    }

    /// Whether firing a trigger can be the last step.
    pub fn accepts(&self, world: &World, id: TriggerId) -> bool {
        match self {
            Self::Win | Self::FullScore => world[id].ends.is_some_and(|ending| world[ending].is_won),
            Self::Ending(ending) => world[id].ends == Some(*ending),
            Self::Fire(trigger) => *trigger == id,
            Self::Goal | Self::Visit(_) => false,
        }
    }
}
