//! Tables of what sets and what reads each flag.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use roomwright_core::{Row, Table};
use serde_json::{Value, json};

use super::{
    known::{KnownFlags, KnownUse},
    scope::{FlagQuery, FlagScope},
    uses::FlagUse,
};
use crate::model::{Flag, FlagAccess, FlagKind, FlagSpace, Stages, game};

/// The story flags below this number cannot be used.
const FIRST_STORY_FLAG: u16 = 3;

/// Everything that is known to use each flag.
#[derive(Debug)]
pub struct CrossReference<'a> {
    stages: &'a Stages,
    by_flag: OnceLock<BTreeMap<Flag, Vec<FlagUse<'a>>>>,
    known: &'a KnownFlags,
}

impl<'a> CrossReference<'a> {
    /// Combines the uses in the stages with the uses known from outside them.
    pub fn new(stages: &'a Stages, known: &'a KnownFlags) -> Self {
        Self { stages, by_flag: OnceLock::new(), known }
    }

    /// The index is built on first use, because a table of one flag does not need it.
    fn by_flag(&self) -> &BTreeMap<Flag, Vec<FlagUse<'a>>> {
        self.by_flag.get_or_init(|| {
            let mut uses = BTreeMap::<_, Vec<_>>::new();
            for found in self.stages.files.iter().flat_map(|file| file.entries()).flat_map(|entry| entry.uses()) {
                uses.entry(found.flag).or_default().push(found);
            }
            uses
        })
    }

    /// The uses of a flag in the stages.
    pub fn uses(&self, query: &FlagQuery) -> impl Iterator<Item = &FlagUse<'a>> {
        self.by_flag().get(&query.flag).into_iter().flatten().filter(|found| found.scoped().overlaps(query))
    }

    /// The uses of a flag outside the stages.
    pub(crate) fn known_uses(&self, query: &FlagQuery) -> impl Iterator<Item = &'a KnownUse> {
        self.known.of(query)
    }

    /// A row for each use of a flag, with the setters first.
    pub fn table_of(&self, query: &FlagQuery) -> Table {
        let known_uses = self.known_uses(query).map(|known| {
            let more = json!({"access": known.role, "details": &*known.name, "file": known.origin});
            (known.flag.scope.clone(), false, self.row(&known.flag, more))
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
        rows.sort_by(|one, other| (&one.0, one.1).cmp(&(&other.0, other.1)));
        let columns = [
            "scope", "flag", "notation", "access", "stage", "room", "layer", "section", "index", "name", "field",
            "details",
        ];
        table(&columns, rows.into_iter().map(|(.., row)| row).collect())
    }

    /// A row for each flag of these kinds that something in `place` is known to use.
    pub fn summary(&self, place: &FlagScope, kinds: &[FlagKind]) -> Table {
        let is_in_place = |found: &&FlagUse| FlagScope::of(FlagKind::Zone, found.entry.file).overlaps(place);
        let shares =
            |found: &&FlagUse| found.flag.kind.space() == FlagSpace::Scene || found.flag.kind == FlagKind::Chest;
        let used =
            self.by_flag().values().flatten().filter(|found| shares(found) || is_in_place(found)).map(FlagUse::scoped);
        let listed = self.known.all().map(|known| known.flag.clone());
        let wanted = |query: &FlagQuery| {
            kinds.contains(&query.flag.kind) && query.scope.overlaps(&place.widened_for(query.flag.kind))
        };
        let in_order: BTreeSet<_> = used.chain(listed).filter(wanted).map(|query| (query.flag.kind, query)).collect();
        let rows = in_order.into_iter().map(|(_, query)| {
            let by = |wanted: fn(FlagAccess) -> bool| {
                let names = self.uses(&query).filter(|found| wanted(found.access)).map(|found| found.entry.subject());
                names.collect::<BTreeSet<_>>()
            };
            let more = json!({
                "uses": self.uses(&query).count(),
                "set_by": by(FlagAccess::sets),
                "read_by": by(|own| matches!(own, FlagAccess::Reads | FlagAccess::SetsAndReads | FlagAccess::Owns)),
                "used_by": by(|own| matches!(own, FlagAccess::Clears | FlagAccess::Uses | FlagAccess::Gives)),
                "known": self.known_uses(&query).map(|known| known.role).collect::<BTreeSet<_>>(),
            });
            self.row(&query, more)
        });
        let columns = ["scope", "kind", "flag", "notation", "uses", "set_by", "read_by", "used_by", "known", "label"];
        table(&columns, rows.collect())
    }

    /// The flags of these kinds that have no known use. Scripts, game code and unknown fields may still use them.
    pub fn unused(&self, place: &FlagScope, kinds: &[FlagKind]) -> Vec<FlagQuery> {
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
        every.filter(|query| self.uses(query).next().is_none() && self.known_uses(query).next().is_none()).collect()
    }

    /// [`unused`](Self::unused) as a table.
    pub fn unused_table(&self, place: &FlagScope, kinds: &[FlagKind]) -> Table {
        let rows =
            self.unused(place, kinds).into_iter().map(|query| self.row(&query, json!({"status": "no known use"})));
        table(&["scope", "kind", "flag", "notation", "status"], rows.collect())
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
        let label = self.known_uses(query).map(|known| &*known.name).find(|name| !name.is_empty());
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
