//! The steps that may lose a game, and how they are described.

use crate::{
    model::{CharacterId, DoorId, ExitId, ItemId, PlaceId, TriggerId},
    parser::unparse::command_for,
    rules::{Action, Event, State},
    solve::tasks::Simulation,
};

/// A risky step. It is reported once, even if it can be taken from several points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Risk {
    /// A single command. The other risks include the walk to their room, and fetching what they need.
    Command(Action),
    Destroy(ItemId),
    Consume(ItemId),
    Take(ItemId),
    Enter(PlaceId),
    Open(DoorId),
    Pass(ExitId),
    EndPhase(usize),
    Fire(TriggerId),
    Attack(CharacterId),
}

/// Describes with a gerund the last thing that `run` has done since `before`.
pub(super) fn describe(before: &State, run: &Simulation<'_>) -> String {
    let (world, name) = (run.world, |item: ItemId| &run.world[item].label.name);
    let Some((&last, earlier)) = run.actions.split_last() else { return String::new() };
    let mut state = earlier.iter().fold(before.clone(), |state, &action| state.after(world, action).unwrap_or(state));
    let (command, room, mut events) = (command_for(world, &state, last), world.room_title(state.room), Vec::new());
    let _ = state.perform(world, last, &mut events);
    let is_direct =
        |id: TriggerId| world[id].has_effects() && world[id].cause.is_a_command() && !world.is_for_any_verb(id);
    let fired =
        events.iter().find_map(|event| if let Event::Fired(id) = *event { is_direct(id).then_some(id) } else { None });
    let destroys_several = earlier.iter().any(|action| matches!(action, Action::Destroy(_)));
    match (last, fired) {
        _ if run.state.phase > before.phase => {
            format!("ending the phase {} too soon", world.game.phases[before.phase].name)
        }
        (Action::Go(exit), _) => {
            let to = world.room_title(world[exit].to);
            match world.exits_of(world[exit].to).any(|back| world[back].to == world[exit].from) {
                _ if world[world[exit].to].is_lethal => format!("entering {to}"),
                true => format!("going from {room} to {to}"),
                false => format!("taking the one-way passage from {room} to {to}"),
            }
        }
        (Action::Hit(who, _), _) => format!("attacking {}", world[who].label.name),
        (_, Some(id)) => world[id].cause.describe(world),
        (Action::Destroy(item), _) => {
            format!("destroying {} {}", if destroys_several { "every" } else { "the" }, name(item))
        }
        (Action::Consume(item), _) => format!("consuming the {}", name(item)),
        (Action::Take(item), _) => format!("taking the {}", name(item)),
        (Action::Open(door), _) if world[state.room].hatches.contains(&door) => format!("opening the hatch of {room}"),
        _ => format!("typing \"{}\" in {room}", command.unwrap_or_default()),
    }
}
