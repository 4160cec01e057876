//! A pool in memory, and the verbs on it.

use std::path::Path;

use roomwright_core::{Changes, Files, Filter, Input, Result, Verbs, arguments};
use roomwright_zelda2::pool::{Pool, PoolFormat, Room};
use serde_json::Value;

use crate::pool_support::pool_of;

pub const TEXT: &str = "\
roomwright-rooms 1

# The way in.
room \"Hall\"
  exits left, right   # both doors
  floor 0 doorway
  floor 2 open 2-10
  floor 62 doorway
  bricks 20,9 24x2   # the dais
  enemy bot 12,9   # a welcome

room \"Twin\"
  like \"Hall\"
  tags Easy

room \"Shaft\"
  exits left, right, up
  floor 0 doorway
  pit 39,0 2x8
  elevator 39
  json mine [1]
";

/// A pool in memory, edited as the command line would.
#[derive(Clone)]
pub struct TestPool {
    pub files: Files,
    pub path: &'static str,
}

pub fn both_forms() -> [TestPool; 2] {
    [TestPool::new("pool.rooms", TEXT), TestPool::new("pool.json", pool_of(TEXT).source().text())]
}

pub fn filter(conditions: &str) -> Filter {
    Filter::parse(conditions.split('&').filter(|condition| !condition.is_empty())).unwrap()
}

impl TestPool {
    pub fn new(path: &'static str, text: &str) -> Self {
        Self { files: Files::memory().with(path, text), path }
    }

    pub fn input(&self) -> Input<PoolFormat> {
        Input::new(&self.files, self.path)
    }

    pub fn after(&self, changes: Result<Changes>) -> Result<Self> {
        let mut next = self.clone();
        let changes = changes?;
        self.files.check_changes(&changes)?;
        next.files.apply(&changes);
        Ok(next)
    }

    pub fn set(&self, conditions: &str, assignments: &[&str]) -> Result<Self> {
        let assignments: Vec<_> = assignments.iter().map(|text| text.parse().unwrap()).collect();
        self.after(PoolFormat::set(&self.input(), &filter(conditions), &assignments))
    }

    pub fn edit(&self, conditions: &str, words: &[&str]) -> Result<Self> {
        self.after(PoolFormat::edit(&self.input(), &arguments::parse_operation(words)?, &filter(conditions)))
    }

    pub fn fmt(&self) -> Self {
        self.after(PoolFormat::fmt(&self.input())).unwrap()
    }

    pub fn column(&self, of: &str, conditions: &str, field: &str) -> Value {
        let filter = if of.is_empty() { filter(conditions) } else { filter(conditions).in_table(of) };
        let table = PoolFormat::list(&self.input(), &filter).unwrap();
        table.rows.iter().map(|row| row[field].clone()).collect()
    }

    pub fn text(&self) -> String {
        self.files.text(Path::new(self.path)).unwrap().text().into()
    }

    pub fn rooms(&self) -> Vec<Room> {
        Pool::open(&self.files, Path::new(self.path)).unwrap().rooms().iter().map(|room| Room::clone(room)).collect()
    }

    pub fn differences(&self, new: &Self) -> String {
        PoolFormat::diff(&self.input(), &new.input(), &Filter::default())
            .unwrap()
            .iter()
            .map(ToString::to_string)
            .collect()
    }
}

pub fn refusal(result: Result<TestPool>) -> String {
    result.err().expect("it is refused").to_string()
}
