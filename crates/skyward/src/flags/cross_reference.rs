//! Tables of what sets and what reads each flag.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use roomwright_core::{Error, Result, Row, Table};
use serde_json::{Value, json};

use super::{
    known::{KnownFlags, KnownOrigin, KnownRole, KnownUse},
    scope::{FlagQuery, FlagScope},
    uses::FlagUse,
};
use crate::model::{Flag, FlagAccess, FlagKind, FlagSpace, Stages, game, names};

/// The story flags below this number cannot be used.
const FIRST_STORY_FLAG: u16 = 3;
/// The remedy for missing event scripts.
pub(crate) const NAME_SCRIPTS: &str =
    "name the game's folder US/Object/en_US, or a folder of .msbf files, in the option `scripts`";

type UseIndex<'a> = BTreeMap<Flag, BTreeMap<FlagScope, Vec<FlagUse<'a>>>>;

/// Everything that is known to use each flag.
#[derive(Debug)]
pub struct CrossReference<'a> {
    stages: &'a Stages,
    by_flag: OnceLock<UseIndex<'a>>,
    known: &'a KnownFlags,
}

impl<'a> CrossReference<'a> {
    /// Combines the uses in the stages with the uses known from outside them.
    pub fn new(stages: &'a Stages, known: &'a KnownFlags) -> Self {
        Self { stages, by_flag: OnceLock::new(), known }
    }

    /// The index is built on first use, because a table of one flag does not need it.
    fn by_flag(&self) -> &UseIndex<'a> {
        self.by_flag.get_or_init(|| {
            let mut uses = UseIndex::new();
            for found in self.stages.files.iter().flat_map(|file| file.entries()).flat_map(|entry| entry.uses()) {
                uses.entry(found.flag).or_default().entry(found.scoped().scope).or_default().push(found);
            }
            uses
        })
    }

    /// The uses of a flag in the stages.
    pub fn uses(&self, query: &FlagQuery) -> impl Iterator<Item = &FlagUse<'a>> {
        // The scopes of one region, and of one stage in it, are next to each other in the index.
        let scope = query.scope.widened_for(query.flag.kind);
        let first = scope.flag_index.map_or(FlagScope::default(), |_| FlagScope { room: None, ..scope.clone() });
        let later = self.by_flag().get(&query.flag).map(|scopes| scopes.range(first.clone()..));
        let adjacent = later.into_iter().flatten().take_while(move |(own, _)| own.overlaps(&first));
        adjacent.filter(move |(own, _)| own.overlaps(&scope)).flat_map(|(_, uses)| uses)
    }

    /// The uses of a flag outside the stages.
    pub(crate) fn known_uses(&self, query: &FlagQuery) -> impl Iterator<Item = &'a KnownUse> {
        self.known.of(query)
    }

    /// Says which event scripts were not found, if any.
    pub(crate) fn missing_scripts(&self) -> Option<String> {
        self.known.missing_scripts(self.stages)
    }

    /// A row for each use of a flag, with the setters first.
    pub fn table_of(&self, query: &FlagQuery) -> Table {
        let known_uses = self.known_uses(query).map(|known| {
            let (access, origin) = (known.role.text(), known.origin.to_string());
            let more = match &known.origin {
                KnownOrigin::List(_) => {
                    json!({"access": access, "details": known.name.as_deref().unwrap_or_default(), "file": origin})
                }
                KnownOrigin::Script(file, node) => json!({
                    "access": access, "name": file.name,
                    "details": if known.is_placed() { origin } else { origin + ", in an unknown region" },
                    "file": file.path.to_string_lossy(),
                    "script": file.name, "node": node, "script_labels": known.origin.labels(),
                }),
            };
            let is_later = matches!(known.role, KnownRole::Script(access) if !access.sets());
            (known.flag.scope.clone(), is_later, self.row(&known.flag, more))
        });
        let files = self.stages.files.iter().filter(|file| FlagScope::of(query.flag.kind, file).overlaps(&query.scope));
        let uses = files.flat_map(|file| file.entries()).flat_map(|entry| entry.uses());
        let uses = uses.filter(|found| found.flag == query.flag).map(|found| {
            let mut row =
                self.row(&found.scoped(), json!({"access": found.access.verb(), "field": found.field.name()}));
            row.extend(found.entry.row());
            row.insert("name".into(), found.entry.subject().into());
            (found.scoped().scope, !found.access.sets(), row)
        });
        let mut rows: Vec<_> = known_uses.chain(uses).collect();
        rows.sort_by_cached_key(|(scope, is_later, _)| (scope.flag_index.is_none(), scope.clone(), *is_later));
        let columns = [
            "scope", "flag", "notation", "access", "stage", "room", "layer", "section", "index", "name", "field",
            "details",
        ];
        table(&columns, rows.into_iter().map(|(.., row)| row).collect())
    }

    /// A row for each flag of these kinds that something in `place` is known to use.
    pub fn summary(&self, place: &FlagScope, kinds: &[FlagKind]) -> Table {
        let is_shared = |flag: Flag| flag.kind.space() == FlagSpace::Scene || flag.kind == FlagKind::Chest;
        let is_in_place =
            |found: &&FlagUse| is_shared(found.flag) || FlagScope::of_file(found.entry.file).overlaps(place);
        let used = self.by_flag().values().flat_map(BTreeMap::values).filter_map(|uses| uses.iter().find(is_in_place));
        let used: BTreeSet<FlagQuery> = used.map(FlagUse::scoped).collect();
        // A script's story flags and items belong to no place.
        let is_listed = |known: &&KnownUse| {
            !matches!(known.role, KnownRole::Script(_)) || is_shared(known.flag.flag) || *place == FlagScope::default()
        };
        // A use in an unknown region may be in this place.
        let placed = |known: &KnownUse| match known.is_placed() {
            true => known.flag.clone(),
            false => FlagQuery::new(place, known.flag.flag),
        };
        let listed: Vec<FlagQuery> = self.known.all().filter(is_listed).map(placed).collect();
        let wanted = |query: &&FlagQuery| {
            kinds.contains(&query.flag.kind) && query.scope.overlaps(&place.widened_for(query.flag.kind))
        };
        let in_order: BTreeSet<_> =
            used.iter().chain(&listed).filter(wanted).map(|query| (query.flag.kind, query)).collect();
        let rows = in_order.into_iter().map(|(_, query)| {
            // A script may name a wider scope than any object has. The uses inside it have their own rows.
            let has_objects = used.contains(query) || !is_shared(query.flag);
            let objects = self.uses(query).filter(|_| has_objects).map(|found| (found.access, found.entry.subject()));
            let (mut users, mut roles): (Vec<_>, _) = (objects.collect(), BTreeSet::new());
            for known in self.known_uses(query).filter(|known| has_objects || placed(known) == *query) {
                match (known.role, &known.origin) {
                    (KnownRole::Script(access), KnownOrigin::Script(file, _)) => {
                        users.push((access, file.name.clone()))
                    }
                    (role, _) => _ = roles.insert(role.text()),
                }
            }
            let by = |wanted: fn(FlagAccess) -> bool| {
                users.iter().filter(|(access, _)| wanted(*access)).map(|(_, name)| name).collect::<BTreeSet<_>>()
            };
            let more = json!({
                "uses": users.len(),
                "set_by": by(FlagAccess::sets),
                "read_by": by(FlagAccess::reads),
                "used_by": by(|access| !access.sets() && !access.reads()),
                "known": roles,
            });
            self.row(query, more)
        });
        let columns = ["scope", "kind", "flag", "notation", "uses", "set_by", "read_by", "used_by", "known", "label"];
        table(&columns, rows.collect())
    }

    /// The flags of these kinds that have no known use. Game code and unknown fields may still use them.
    ///
    /// If event scripts are missing, only chest numbers are answered, because scripts use most other free flags.
    pub fn unused(&self, place: &FlagScope, kinds: &[FlagKind]) -> Result<Vec<FlagQuery>> {
        if let Some(missing) = self.missing_scripts().filter(|_| kinds.iter().any(|&kind| kind != FlagKind::Chest)) {
            let reason = "scripts use most of the flags that no stage uses";
            return Err(Error::refused(format!("{missing}, and {reason}; {NAME_SCRIPTS}")));
        }
        let mut scopes = BTreeSet::new();
        for &kind in kinds {
            let of_files = self.stages.files.iter().map(|file| FlagScope::of(kind, file));
            let is_whole = |scope: &FlagScope| kind != FlagKind::Zone || scope.room.is_some();
            let shared = place.widened_for(kind);
            scopes.extend(of_files.filter(|own| is_whole(own) && own.overlaps(&shared)).map(|own| (own, kind)));
        }
        let every = scopes.into_iter().flat_map(|(scope, kind)| {
            let numbers = kind.numbers().filter(move |&number| kind != FlagKind::Story || number >= FIRST_STORY_FLAG);
            numbers.map(move |number| FlagQuery { scope: scope.clone(), flag: Flag { kind, number } })
        });
        let unopened = self.stages_not_seen(place, kinds);
        let chests_elsewhere: BTreeSet<_> = (unopened.iter())
            .flat_map(|&stage| {
                names::chests_of(stage).map(|number| (game::region_of(stage).map(|own| own.index), number))
            })
            .collect();
        let is_used = |query: &FlagQuery| {
            let is_elsewhere = chests_elsewhere.contains(&(query.scope.flag_index, query.flag.number));
            (is_elsewhere && query.flag.kind == FlagKind::Chest)
                || self.uses(query).next().is_some()
                || self.known_uses(query).next().is_some()
        };
        Ok(every.filter(|query| !is_used(query)).collect())
    }

    /// [`unused`](Self::unused) as a table.
    pub fn unused_table(&self, place: &FlagScope, kinds: &[FlagKind]) -> Result<Table> {
        let rows =
            self.unused(place, kinds)?.into_iter().map(|query| self.row(&query, json!({"status": "no known use"})));
        Ok(table(&["scope", "kind", "flag", "notation", "status"], rows.collect()))
    }

    /// The game's stages that share flags of these kinds with `place`, and were not opened.
    pub fn stages_not_seen(&self, place: &FlagScope, kinds: &[FlagKind]) -> Vec<&'static str> {
        let indices: BTreeSet<i8> = match place.flag_index {
            Some(index) => [index].into(),
            None => self.stages.files.iter().map(|file| file.flag_index).collect(),
        };
        let regions: Vec<_> = indices.into_iter().filter_map(game::region_numbered).collect();
        let sharing: Vec<_> = match kinds {
            [FlagKind::Story] if !regions.is_empty() => game::stages().collect(),
            _ if kinds.iter().any(|kind| matches!(kind, FlagKind::Scene | FlagKind::Chest)) => {
                regions.into_iter().flat_map(|region| &region.stages).map(String::as_str).collect()
            }
            _ => Vec::new(),
        };
        let is_whole = |stage| self.stages.stage(stage).is_some_and(|files| files.len() > 1);
        sharing.into_iter().filter(|stage| !is_whole(stage)).collect()
    }

    /// The number of objects in `place` whose actor has no known field, and the number of all objects there.
    pub fn unknown_objects(&self, place: &FlagScope) -> (usize, usize) {
        let scope = place.widened_for(FlagKind::Scene);
        let files = self.stages.files.iter().filter(|file| FlagScope::of(FlagKind::Scene, file).overlaps(&scope));
        let objects = files.flat_map(|file| file.objects());
        objects
            .fold((0, 0), |(unknown, all), object| (unknown + usize::from(object.actor().fields().is_empty()), all + 1))
    }

    fn row(&self, query: &FlagQuery, more: Value) -> Row {
        let label = self.known_uses(query).find_map(|known| known.name.as_deref()).or(query.flag.item_name());
        let own = json!({
            "key": query.to_string(),
            "scope": Some(query.scope.to_string()).filter(|scope| !scope.is_empty()),
            "flag_index": query.scope.flag_index,
            "kind": query.flag.kind.name(),
            "flag": query.flag.number,
            "notation": query.flag.notation(),
            "label": label,
        });
        let fields = |part| if let Value::Object(row) = part { row } else { Row::new() };
        [own, more].into_iter().flat_map(fields).collect()
    }
}

/// A table without the columns that no row fills.
fn table(columns: &[&str], rows: Vec<Row>) -> Table {
    let is_filled =
        |value: &Value| !value.is_null() && value != "" && value.as_array().is_none_or(|list| !list.is_empty());
    let shown = columns
        .iter()
        .filter(|&&column| rows.is_empty() || rows.iter().filter_map(|row| row.get(column)).any(is_filled));
    Table::new(shown.copied().collect::<Vec<_>>(), rows)
}
