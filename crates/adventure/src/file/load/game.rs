//! `game.json` and the phases.

use super::{Loader, ObjectReader, reader::BAD_VALUE};
use crate::model::{Game, Meters, Objective, Phase};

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
            origin: fields.origin(),
        };
        player_start.is_some() && player_start != start
    }
}
