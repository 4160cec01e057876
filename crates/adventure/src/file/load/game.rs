//! `game.json` and the phases.

use super::{Loader, ObjectReader, REPEATED_NAME, reader::BAD_VALUE};
use crate::model::{Counter, CounterId, Ending, EndingId, Game, Meters, Objective, Phase, Trigger};

const POSITION: [&str; 2] = ["map", "coords"];

impl Loader<'_> {
    fn objective(&self, parent: &ObjectReader<'_>, key: &'static str) -> Option<Objective> {
        let fields = parent.object(key)?;
        let items = fields.names("items");
        Some(Objective { room: self.room(&fields, POSITION)?, items, origin: fields.origin() })
    }

    pub fn read_phase(&mut self, fields: &ObjectReader<'_>, is_fallback: bool) {
        let Some(name) = fields.name() else { return fields.abandon() };
        if let Some(&(first, _)) = self.names.phases.get(name) {
            if !is_fallback {
                self.report_duplicate(fields, "phase", first);
            }
            return fields.abandon();
        }
        let known = &self.names.maps;
        let maps = fields.texts("maps").into_iter().filter_map(|(name, span)| {
            known.get(name).copied().or_else(|| {
                fields.unresolved(span, "map", name, known.keys().map(String::as_str));
                None
            })
        });
        let (maps, endpoint) = (maps.collect(), self.objective(fields, "endpoint"));
        let (intro, ending, origin) = (fields.prose("intro"), fields.prose("ending"), fields.origin());
        let checkpoint = fields.object("checkpoint").and_then(|at| self.room(&at, POSITION));
        let phase =
            checkpoint.map(|checkpoint| Phase { name: name.into(), maps, checkpoint, endpoint, intro, ending, origin });
        self.names.phases.insert(name.into(), (origin.file, phase));
    }

    pub fn read_counters_and_endings(&mut self, game: &ObjectReader<'_>) {
        let report_duplicate = |fields: &ObjectReader<'_>, noun: &str| {
            let message = format!("an earlier {noun} has the same name");
            fields.report(&REPEATED_NAME, "name", message, "rename or remove one of them");
        };
        for fields in game.objects("counters") {
            let Some(name) = fields.name() else { continue };
            let min = fields.integer("min").unwrap_or(0);
            let max = fields.integer("max").unwrap_or(min);
            let start = fields.integer("start").unwrap_or(min);
            if max < min {
                fields.report(&BAD_VALUE, "max", "`max` is below `min`", format!("write {min} or more"));
            } else if !(min..=max).contains(&start) {
                fields.report(&BAD_VALUE, "start", "`start` is out of bounds", format!("write {min} to {max}"));
            }
            if self.names.counters.insert(name.into(), CounterId::new(self.world.counters.len())).is_some() {
                report_duplicate(&fields, "counter");
            }
            self.world.counters.push(Counter { name: name.into(), min, max: max.max(min), start });
        }
        for fields in game.objects("endings") {
            let Some(name) = fields.name() else { continue };
            if self.names.endings.insert(name.into(), EndingId::new(self.world.endings.len())).is_some() {
                report_duplicate(&fields, "ending");
            }
            let (is_won, text) = (fields.boolean("won").unwrap_or(false), fields.prose("text"));
            self.world.endings.push(Ending { name: name.into(), is_won, text, origin: fields.origin() });
        }
    }

    /// All the points that triggers award. Of the triggers that end the game only one can fire, and it must win.
    fn sum_of_scores(&self) -> Option<i64> {
        let world = &self.world;
        let points = |trigger: &Trigger| i64::from(trigger.score.max(0));
        let on_the_way: i64 = world.triggers.iter().filter(|trigger| trigger.ends.is_none()).map(points).sum();
        let winning = world.triggers.iter().filter(|trigger| trigger.ends.is_some_and(|ending| world[ending].is_won));
        let is_scored = world.triggers.iter().any(|trigger| trigger.score != 0);
        is_scored.then(|| on_the_way + winning.map(points).max().unwrap_or(0))
    }

    /// Returns whether `playerStart` differs from the first checkpoint.
    pub fn read_game(&mut self, fields: &ObjectReader<'_>) -> bool {
        let mut phases = Vec::new();
        let listed = fields.texts("phases");
        if listed.is_empty() {
            fields.require("playerStart");
        }
        for (name, span) in listed {
            match self.names.phases.get(name) {
                Some((file, phase)) => {
                    self.names.listed_phases.insert(*file);
                    phases.extend(phase.clone());
                }
                None => fields.unresolved(span, "phase", name, self.names.phases.keys().map(String::as_str)),
            }
        }
        let player_start = fields.object("playerStart").and_then(|start| self.room(&start, POSITION));
        let start = phases.first().map(|first| first.checkpoint).or(player_start);
        let meters = Meters::default().changed_by(fields.meters());
        for (key, _) in meters.named().into_iter().filter(|(_, level)| !level.is_positive()) {
            fields.report(&BAD_VALUE, key, format!("the player starts dead, with no {key}"), "write more than 0");
        }
        self.world.game = Game {
            title: fields.text("title").filter(|title| !title.is_empty()).map(String::from),
            intro: fields.prose("intro"),
            ending: fields.prose("ending"),
            start: start.unwrap_or_default(),
            goal: self.objective(fields, "goal"),
            phases,
            carry_limit: fields.amount("carryLimit").unwrap_or_default(),
            meters,
            hunger: fields.amount("hungerRate").unwrap_or_default(),
            thirst: fields.amount("thirstRate").unwrap_or_default(),
            items: fields.objects("items").filter_map(|item| self.add_item(&item, None)).collect(),
            max_score: fields.integer("maxScore").map(i64::from).or_else(|| self.sum_of_scores()),
            origin: fields.origin(),
        };
        player_start.is_some() && player_start != start
    }
}
