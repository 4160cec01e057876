//! Checks of which triggers can fire, and which endings and scores can be reached.

use roomwright_core::Severity;
use rustc_hash::FxHashSet;

use super::reporter::Reporter;
use crate::{
    model::{Condition, Hook, Test, Trigger, TriggerId, World},
    rules::State,
    solve::{Explainer, GameOutcome, Relaxation, Relevance, Solver, Target},
};

roomwright_core::checks! {
    NEVER_FIRES = Warning TriggerNeverFires "A trigger can never fire."
        "What fires it is out of reach, its conditions cannot be met together, or another trigger is always chosen \
        instead. The finding gives the cause.";
    UNREACHABLE_ENDING = Warning EndingOutOfReach "No sequence of commands reaches this ending."
        "The solver proved this, and the finding gives the cause. If the solver ran out of steps, the finding is only \
        a note.";
    UNREACHABLE_SCORE = Warning FullScoreOutOfReach "The game cannot be won with its full score."
        "The full score is `maxScore`, or else the sum of all that triggers award. If some points exclude others, set \
        `maxScore` to the most that can be had. If the solver ran out of steps, the finding is only a note.";
}

/// `outcome` is that of the search for a win, if the game defines one.
pub(super) fn check(solver: &Solver<'_>, start: &State, outcome: Option<GameOutcome>, report: &mut Reporter<'_>) {
    let world = solver.world;
    let is_lost = matches!(outcome, Some(GameOutcome::Lost(_)));
    // The triggers that some route has fired.
    let mut fired = FxHashSet::default();
    let mut search = |target, budget| {
        let solver = solver.aiming_at(target);
        let (outcome, tried) = solver.search(start, budget);
        if let GameOutcome::Route(tasks) = &outcome {
            fired.extend(solver.triggers_fired(start, tasks));
        }
        (outcome, tried)
    };
    let budget = solver.default_budget() / 4 / (world.endings.len() / 4 + 1);
    let mut require = |target, check, subject, what: &str| match search(target, budget).0 {
        GameOutcome::Route(_) => {}
        GameOutcome::Lost(why) => _ = report.add(check, subject, &format!("{what} cannot be reached: {why}"), ""),
        GameOutcome::Unknown => {
            let message = format!("a short search did not reach {what}, but there may be a way");
            report.add(check, subject, &message, "run `roomwright solve`").severity = Severity::Note;
        }
    };
    // An unwinnable game has been reported, and its winning endings would only repeat that.
    for id in world.ending_ids().filter(|&id| !is_lost || !world[id].is_won) {
        require(Target::Ending(id), &UNREACHABLE_ENDING, (world[id].origin, "name", &*world[id].name), "the ending");
    }
    if let Some(points) = world.game.max_score.filter(|_| !is_lost) {
        let subject = (world.game.origin, "maxScore", world.title());
        require(Target::FullScore, &UNREACHABLE_SCORE, subject, &format!("the full score of {points}"));
    }
    if let Some(GameOutcome::Route(tasks)) = outcome.as_ref().filter(|_| !world.triggers.is_empty()) {
        fired.extend(solver.triggers_fired(start, tasks));
    }
    triggers(solver, start, fired, report);
}

fn triggers(solver: &Solver<'_>, start: &State, mut fired: FxHashSet<TriggerId>, report: &mut Reporter<'_>) {
    let world = solver.world;
    if fired.len() == world.triggers.len() {
        return;
    }
    let relevance = Relevance::for_triggers(world, |_| true);
    let relaxation = Relaxation::new(world, &relevance, start, &Target::Win, true);
    let (mut explainer, mut budget) = (Explainer::new(&relaxation), solver.default_budget() / 8);
    for (id, trigger) in world.trigger_ids().zip(&world.triggers) {
        let why = if fired.contains(&id) {
            continue;
        } else if let Some(why) = contradiction(world, trigger).or_else(|| rival(world, id)) {
            why
        } else if !relaxation.may_fire(id) {
            format!("it is fired {}", explainer.no_firing(id))
        } else if budget > 0 && !trigger.repeats && trigger.has_effects() {
            let solver = solver.aiming_at(Target::Fire(id));
            let (outcome, tried) = solver.search(start, budget.min(solver.straight_budget() * 16));
            budget = budget.saturating_sub(tried.max(1));
            match outcome {
                GameOutcome::Lost(why) => why,
                GameOutcome::Route(tasks) => {
                    fired.extend(solver.triggers_fired(start, &tasks));
                    continue;
                }
                GameOutcome::Unknown => continue,
            }
        } else {
            continue;
        };
        let subject = (trigger.origin, "", &*trigger.cause.describe(world));
        report.add(&NEVER_FIRES, subject, &format!("the trigger can never fire: {why}"), "");
    }
}

/// Every condition of a trigger, with whether it must be true.
fn demands(world: &World, trigger: &Trigger) -> Vec<(Condition, bool)> {
    let tests = trigger.tests.iter().map(|test| (world[test.condition].clone(), test.expected));
    tests.chain(trigger.flags_needed().map(|flag| (Condition::Flag(flag), true))).collect()
}

fn contradiction(world: &World, trigger: &Trigger) -> Option<String> {
    let demands = demands(world, trigger);
    let is_denied = |test: &&Test| demands.contains(&(world[test.condition].clone(), !test.expected));
    let test = trigger.tests.iter().find(is_denied)?;
    Some(format!("it asks both that {} and that {}", test.describe(world), test.negated().describe(world)))
}

/// Finds a trigger for the same command that is ready whenever this one is, never runs out, and is chosen first.
fn rival(world: &World, id: TriggerId) -> Option<String> {
    let (trigger, ours) = (&world[id], demands(world, &world[id]));
    let hooked = trigger.cause.verbs().first().map_or(&[][..], |&verb| world.hooked(Hook::Verb(world[verb].meaning)));
    let is_exclusive = trigger.cause.is_a_command() && (trigger.refuses || !world.is_for_any_verb(id));
    let wins = |&other: &TriggerId| {
        let rival = &world[other];
        let is_chosen = match (rival.has_effects(), trigger.has_effects()) {
            _ if rival.refuses != trigger.refuses => rival.refuses,
            (true, true) => other < id,
            (false, false) => other > id,
            (has_effects, _) => has_effects,
        };
        is_chosen
            && is_exclusive
            && rival.cause == trigger.cause
            && (rival.repeats || rival.ends.is_some())
            && rival.room.is_none_or(|room| trigger.room == Some(room))
            && rival.needs.iter().all(|name| trigger.needs.contains(name))
            && demands(world, rival).iter().all(|demand| ours.contains(demand))
    };
    let origin = world[world.triggers_on(&trigger.cause).chain(hooked.iter().copied()).find(wins)?].origin;
    Some(format!("the trigger at {} is always chosen instead", world.line_name(origin)))
}
