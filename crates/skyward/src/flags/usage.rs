//! Who sets a flag and who reads it.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::{Row, Table};
use serde_json::{Value, json};

use super::{Access, Claim, Flag, FlagQuery, Kind, KnownFlags, Scope};
use crate::{
    Entry, Stages,
    field::{Field, Meaning},
    game,
};

/// Story flags below this are not real ones.
const FIRST_STORY_FLAG: u16 = 3;

/// One field of one entry that names a flag or an item.
#[derive(Clone, Copy, Debug)]
pub struct Use<'a> {
    /// The entry.
    pub entry: Entry<'a>,
    /// Its field.
    pub field: &'a Field,
    /// The flag.
    pub flag: Flag,
    /// What is done with it.
    pub access: Access,
}

impl Use<'_> {
    /// The flag, with how far it reaches from here.
    pub fn scoped(&self) -> FlagQuery {
        FlagQuery { scope: Scope::of(self.flag.kind, self.entry.file), flag: self.flag }
    }

    /// Whether it is a use of that flag.
    pub(crate) fn is_of(&self, query: &FlagQuery) -> bool {
        self.flag == query.flag && self.scoped().overlaps(query)
    }
}

impl<'a> Entry<'a> {
    /// The flags and items that its known fields name.
    pub fn uses(&self) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        for field in self.fields() {
            if let (Meaning::Flag { space, access, run }, Some(first)) = (field.meaning, field.flag(self.bytes)) {
                let flags = (0..run).filter_map(|step| Flag::stored(space, i64::from(first.number) + i64::from(step)));
                uses.extend(flags.map(|flag| Use { entry: *self, field, flag, access }));
            }
        }
        if uses.iter().any(|found| !found.flag.is_in_range()) && self.actor().doubtful {
            uses.retain(|found| found.flag.kind != Kind::Story);
        }
        uses
    }

    /// Whether one of its known fields names the flag.
    pub fn uses_flag(&self, flag: &FlagQuery) -> bool {
        self.uses().iter().any(|found| found.is_of(flag))
    }
}

/// Everything that is known to use each flag.
#[derive(Debug)]
pub struct CrossReference<'a> {
    stages: &'a Stages,
    uses: BTreeMap<Flag, Vec<Use<'a>>>,
    known: &'a KnownFlags,
}

impl<'a> CrossReference<'a> {
    /// Gathers the uses in the stages, and those known from outside them.
    pub fn new(stages: &'a Stages, known: &'a KnownFlags) -> Self {
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for found in stages.files.iter().flat_map(|file| file.entries()).flat_map(|entry| entry.uses()) {
            uses.entry(found.flag).or_default().push(found);
        }
        Self { stages, uses, known }
    }

    /// Every use in the stages, by flag.
    pub fn all_uses(&self) -> impl Iterator<Item = &Use<'a>> {
        self.uses.values().flatten()
    }

    /// The uses of a flag in the stages.
    pub fn uses(&self, query: &FlagQuery) -> impl Iterator<Item = &Use<'a>> {
        self.uses.get(&query.flag).into_iter().flatten().filter(|found| found.is_of(query))
    }

    /// What is known of a flag from outside the stages.
    pub fn claims(&self, query: &FlagQuery) -> impl Iterator<Item = &'a Claim> {
        self.known.of(query)
    }

    /// A row for each use of a flag, those that set it first.
    pub fn table_of(&self, query: &FlagQuery) -> Table {
        let claims = self.claims(query).map(|claim| {
            let more = json!({"access": claim.role, "details": &*claim.name, "file": claim.origin});
            (claim.flag.scope.clone(), false, self.row(&claim.flag, more))
        });
        let uses = self.uses(query).map(|found| {
            let mut row =
                self.row(&found.scoped(), json!({"access": found.access.verb(), "field": found.field.name()}));
            row.extend(found.entry.row());
            row.insert("name".into(), found.entry.subject().into());
            (found.scoped().scope, !found.access.sets(), row)
        });
        let mut rows: Vec<_> = claims.chain(uses).collect();
        rows.sort_by(|one, other| (&one.0, one.1).cmp(&(&other.0, other.1)));
        let columns = [
            "scope", "flag", "notation", "access", "stage", "room", "layer", "section", "index", "name", "field",
            "details",
        ];
        table(&columns, rows.into_iter().map(|(.., row)| row).collect())
    }

    /// A row for each flag of these kinds that something in `place` is known to use.
    pub fn summary(&self, place: &Scope, kinds: &[Kind]) -> Table {
        let is_in_place = |found: &&Use| Scope::of(Kind::Zone, found.entry.file).overlaps(place);
        let shares = |found: &&Use| found.flag.kind.space() == super::Space::Scene || found.flag.kind == Kind::Chest;
        let used = self.all_uses().filter(|found| shares(found) || is_in_place(found)).map(Use::scoped);
        let claimed = self.known.all().map(|claim| claim.flag.clone());
        let wanted = |query: &FlagQuery| {
            kinds.contains(&query.flag.kind) && query.scope.overlaps(&place.widened_for(query.flag.kind))
        };
        let in_order: BTreeSet<_> = used.chain(claimed).filter(wanted).map(|query| (query.flag.kind, query)).collect();
        let rows = in_order.into_iter().map(|(_, query)| {
            let by = |wanted: fn(Access) -> bool| {
                let names = self.uses(&query).filter(|found| wanted(found.access)).map(|found| found.entry.subject());
                names.collect::<BTreeSet<_>>()
            };
            let more = json!({
                "uses": self.uses(&query).count(),
                "set_by": by(Access::sets),
                "read_by": by(|access| matches!(access, Access::Reads | Access::SetsAndReads | Access::Owns)),
                "used_by": by(|access| matches!(access, Access::Clears | Access::Uses | Access::Gives)),
                "known": self.claims(&query).map(|claim| claim.role).collect::<BTreeSet<_>>(),
            });
            self.row(&query, more)
        });
        table(
            &["scope", "kind", "flag", "notation", "uses", "set_by", "read_by", "used_by", "known", "label"],
            rows.collect(),
        )
    }

    /// The flags of these kinds that nothing known uses. Scripts, game code and unknown fields still may.
    pub fn unused(&self, place: &Scope, kinds: &[Kind]) -> Vec<FlagQuery> {
        let mut scopes = BTreeSet::new();
        for &kind in kinds {
            let of_files = self.stages.files.iter().map(|file| Scope::of(kind, file));
            let is_whole = |scope: &Scope| kind != Kind::Zone || scope.room.is_some();
            scopes.extend(
                of_files.filter(|own| is_whole(own) && own.overlaps(&place.widened_for(kind))).map(|own| (own, kind)),
            );
        }
        let every = scopes.into_iter().flat_map(|(scope, kind)| {
            let numbers = kind.numbers().filter(move |&number| kind != Kind::Story || number >= FIRST_STORY_FLAG);
            numbers.map(move |number| FlagQuery { scope: scope.clone(), flag: Flag { kind, number } })
        });
        every.filter(|query| self.uses(query).next().is_none() && self.claims(query).next().is_none()).collect()
    }

    /// [`unused`](Self::unused) as a table.
    pub fn unused_table(&self, place: &Scope, kinds: &[Kind]) -> Table {
        let rows =
            self.unused(place, kinds).into_iter().map(|query| self.row(&query, json!({"status": "no known use"})));
        table(&["scope", "kind", "flag", "notation", "status"], rows.collect())
    }

    /// The game's stages that share flags of these kinds with `place`, and were not opened.
    pub fn stages_not_seen(&self, place: &Scope, kinds: &[Kind]) -> Vec<&'static str> {
        let indices: BTreeSet<i8> = match place.flag_index {
            Some(index) => [index].into(),
            None => self.stages.files.iter().map(|file| file.flag_index).collect(),
        };
        let regions: Vec<_> = indices.into_iter().filter_map(game::region_numbered).collect();
        let sharing: Vec<_> = match kinds {
            [Kind::Story] if !regions.is_empty() => game::stages().collect(),
            _ if kinds.iter().any(|kind| matches!(kind, Kind::Scene | Kind::Chest)) => {
                regions.into_iter().flat_map(game::Region::stages).collect()
            }
            _ => Vec::new(),
        };
        let is_whole = |stage| self.stages.stage(stage).is_some_and(|files| files.len() > 1);
        sharing.into_iter().filter(|stage| !is_whole(stage)).collect()
    }

    /// How many objects in `place` are of actors with no known field, and how many there are.
    pub fn unknown_objects(&self, place: &Scope) -> (usize, usize) {
        let files = self
            .stages
            .files
            .iter()
            .filter(|file| Scope::of(Kind::Scene, file).overlaps(&place.widened_for(Kind::Scene)));
        let objects = files.flat_map(|file| file.objects());
        objects
            .fold((0, 0), |(unknown, all), object| (unknown + usize::from(object.actor().fields().is_empty()), all + 1))
    }

    fn row(&self, query: &FlagQuery, more: Value) -> Row {
        let label = self.claims(query).map(|claim| &*claim.name).find(|name| !name.is_empty());
        let own = json!({
            "key": query.to_string(),
            "scope": Some(query.scope.to_string()).filter(|scope| !scope.is_empty()),
            "flag_index": query.scope.flag_index,
            "kind": query.flag.kind.name(),
            "flag": query.flag.number,
            "notation": query.flag.notation(),
            "label": label,
        });
        [own, more]
            .into_iter()
            .filter_map(|part| if let Value::Object(row) = part { Some(row) } else { None })
            .flatten()
            .collect()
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
