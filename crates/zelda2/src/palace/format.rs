use roomwright_core::{
    Changes, Check, Difference, DifferenceKind, Error, Filter, Finding, Format, Input, Probe, Result, Row, Setting,
    Solution, Table, Verb, graph::RoomId,
};
use serde_json::json;

use super::{
    checks::codes,
    file::{
        FORMAT,
        read::{POOL_SETTING, StoredSet, for_each_set},
    },
    model::{Palace, PalaceSet},
};
use crate::{game::facts, options::KeyRule, palace::draw};

/// Palace sets, for the shared verbs.
#[derive(Debug)]
pub struct PalaceFormat;

const SETTINGS: &[Setting] = &[
    POOL_SETTING,
    draw::ABILITIES_SETTING,
    Setting {
        name: "palace",
        value: Some("N"),
        verbs: &[Verb::Solve, Verb::Draw, Verb::List, Verb::Convert],
        help: "Only this palace of a set, or these: 3, or 1,2,7",
    },
    Setting {
        name: "keys",
        value: Some("RULE"),
        verbs: &[Verb::Solve],
        help: "With `enough`, a palace whose small keys can run out is unwinnable",
    },
];

impl PalaceSet {
    /// The palaces that the setting `palace` names, or all.
    pub(crate) fn chosen(&self, settings: &roomwright_core::Settings) -> Result<Vec<&Palace>> {
        let number_of = |typed: &String| {
            let known = typed.parse().ok().filter(|&number| self.palaces.iter().any(|palace| palace.number == number));
            known.ok_or_else(|| Error::usage(format!("the set has no palace {typed}; palaces are numbered 1 to 7")))
        };
        let numbers = settings.list("palace")?.iter().map(number_of).collect::<Result<Vec<u8>>>()?;
        Ok(self.palaces.iter().filter(|palace| numbers.is_empty() || numbers.contains(&palace.number)).collect())
    }
}

impl Format for PalaceFormat {
    fn name(&self) -> &'static str {
        "palaces"
    }

    fn noun(&self) -> &'static str {
        "a Zelda II palace set"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        // A tool that sorts keys may have moved `format` far from the start.
        let has = |key: &str| probe.text.contains(key);
        let has_keys = has("\"pool_index\"") && (has("\"palaces\"") || has("\"records\""));
        has(&format!("\"{FORMAT}\"")) || has_keys || probe.files.is_file(&probe.path.join("palaces.json"))
    }

    fn checks(&self) -> Vec<&'static Check> {
        codes::ALL.into()
    }

    fn settings(&self) -> &'static [Setting] {
        SETTINGS
    }

    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for_each_set(input, |StoredSet { set, text }| {
            findings.extend(set.faults().into_iter().map(|fault| {
                let Some(palace) = fault.palace.map(|place| &set.palaces[place]) else {
                    return text.finding(fault.check, None, None, fault.message).detail("seed", set.seed);
                };
                let room = fault.room.map(|id| &palace.rooms[id]);
                let message = if room.is_some() {
                    format!("in {}, {}", facts::name(palace.number), fault.message)
                } else {
                    fault.message
                };
                let finding = text.finding(fault.check, fault.palace, fault.room, message).detail("seed", set.seed);
                let finding =
                    finding.subject(room.map_or(palace.title(), |room| room.label())).detail("palace", palace.number);
                match room {
                    Some(room) => finding.detail("room", fault.room).detail("pool_index", room.pool_index),
                    None => finding,
                }
            }));
            Ok(())
        })?;
        Ok(findings)
    }

    fn solve(&self, input: Input<'_>) -> Result<Vec<Solution>> {
        let key_rule: KeyRule = input.settings.get("keys")?.unwrap_or_default();
        let mut solutions = Vec::new();
        for_each_set(input, |StoredSet { set, .. }| {
            for palace in set.chosen(input.settings)? {
                let mut solution = palace.solve(key_rule).into_solution(palace);
                solution.json["seed"] = set.seed.into();
                solutions.push(solution);
            }
            Ok(())
        })?;
        Ok(solutions)
    }

    fn draw(&self, input: Input<'_>) -> Result<roomwright_core::scene::Drawing> {
        draw::palace_set(&PalaceSet::open(input)?, input.settings)
    }

    fn atlas(&self, input: Input<'_>) -> Result<roomwright_core::graph::atlas::Atlas> {
        crate::palace::graph::of_set(input)
    }

    fn example(&self, folder: &std::path::Path) -> Result<Changes> {
        let set = crate::Generator::new(&crate::pool::Pool::built_in(), Default::default())?.generate(1)?;
        Ok(Changes::one(folder.join("palaces.json"), set.to_json()))
    }

    fn list(&self, input: Input<'_>, filter: &Filter) -> Result<Table> {
        let mut rows = Vec::new();
        for_each_set(input, |StoredSet { set, .. }| {
            filter.require_fields(row(&set, &set.palaces[0], 0).keys().map(String::as_str))?;
            for palace in set.chosen(input.settings)? {
                rows.extend(
                    (0..palace.rooms.len()).map(|id| row(&set, palace, id)).filter(|row| filter.accepts_row(row)),
                );
            }
            Ok(())
        })?;
        Ok(Table::new(["palace", "room", "name", "role", "at", "left", "right", "up", "down", "requirements"], rows))
    }

    fn diff(&self, old: Input<'_>, new: Input<'_>) -> Result<Vec<Difference>> {
        let rows = |input| {
            let set = PalaceSet::open(input)?;
            let entries = set.palaces.iter().flat_map(|palace| (0..palace.rooms.len()).map(move |id| (palace, id)));
            Ok::<_, Error>(entries.map(|(palace, id)| ((palace.number, id), row(&set, palace, id))).collect())
        };
        let (old, new): (std::collections::BTreeMap<_, _>, std::collections::BTreeMap<_, _>) = (rows(old)?, rows(new)?);
        let places: std::collections::BTreeSet<_> = old.keys().chain(new.keys()).collect();
        let difference = |place @ &(number, id): &(u8, RoomId)| {
            let (kind, details) = match (old.get(place), new.get(place)) {
                (Some(old), Some(new)) => {
                    let changed = old.iter().filter(|&(field, value)| field != "seed" && new[field] != *value);
                    (
                        DifferenceKind::Changed,
                        changed.map(|(field, value)| format!("{field}: {value} → {}", new[field])).collect(),
                    )
                }
                (Some(old), None) => (DifferenceKind::Removed, vec![format!("name: {}", old["name"])]),
                (None, new) => (DifferenceKind::Added, vec![format!("name: {}", new?["name"])]),
            };
            (!details.is_empty()).then(|| Difference {
                kind,
                subject: format!("room {id} of {}", facts::name(number)),
                details,
            })
        };
        Ok(places.into_iter().filter_map(difference).collect())
    }
}

fn row(set: &PalaceSet, palace: &Palace, id: RoomId) -> Row {
    let room = &palace.rooms[id];
    let [left, right, up, down] = room.links;

    let fields = [
        ("seed", json!(set.seed)),
        ("palace", json!(palace.number)),
        ("style", json!(palace.style)),
        ("room", json!(id)),
        ("name", json!(room.record.name)),
        ("author", json!(room.record.author)),
        ("pool_index", json!(room.pool_index)),
        ("map", json!(room.map)),
        ("role", json!(room.record.role())),
        ("at", json!(room.at)),
        ("left", json!(left)),
        ("right", json!(right)),
        ("up", json!(up)),
        ("down", json!(down)),
        ("mirrored", json!(room.mirrored)),
        ("hasDrop", json!(room.record.has_drop)),
        ("requirements", json!(room.record.requirements.cell())),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
