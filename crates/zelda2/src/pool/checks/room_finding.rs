use roomwright_core::{
    Check, Finding, Severity, Splice,
    json::splice::{self, one_line},
};
use serde_json::Value;

use crate::pool::file::Pool;

/// A finding about a room that has no location in a file yet.
pub(super) struct RoomFinding {
    pub check: &'static Check,
    pub severity: Severity,
    /// The key to point at.
    key: &'static str,
    pub message: String,
    pub remedy: String,
    /// The values that the automatic fix sets.
    pub fix: Vec<(&'static str, Value)>,
    details: Vec<(&'static str, Value)>,
}

/// The findings so far in one room.
#[derive(Default)]
pub(super) struct RoomFindings(pub Vec<RoomFinding>);

impl RoomFindings {
    pub fn add(
        &mut self,
        check: &'static Check,
        key: &'static str,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> &mut RoomFinding {
        self.0.push_mut(RoomFinding::new(check, key, message, remedy))
    }
}

impl RoomFinding {
    pub fn new(
        check: &'static Check,
        key: &'static str,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        let (message, remedy) = (message.into(), remedy.into());
        Self { check, severity: check.severity, key, message, remedy, fix: Vec::new(), details: Vec::new() }
    }

    /// Makes the automatic fix set a key.
    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) -> &mut Self {
        self.fix.push((key, value.into()));
        self
    }

    /// Adds a field to the JSON form.
    pub fn detail(&mut self, name: &'static str, value: impl Into<Value>) -> &mut Self {
        self.details.push((name, value.into()));
        self
    }

    /// Names the tile that has the problem, for pictures and programs.
    pub fn tile(&mut self, x: usize, y: usize) -> &mut Self {
        self.detail("x", x).detail("y", y)
    }

    /// The finding, for the room at `index`.
    pub fn at(self, pool: &Pool, index: usize) -> Finding {
        let mut finding =
            pool.finding(self.check, index, self.key, self.message).severity(self.severity).remedy(self.remedy);
        finding.details.extend(self.details.into_iter().map(|(name, value)| (name.into(), value)));
        if self.fix.is_empty() {
            return finding;
        }
        let changes = self.fix.iter().map(|(key, value)| format!("`{key}` to {}", one_line(value)));
        let title = format!("set {}", roomwright_core::words::list(changes, "and"));
        finding.fix(title, pool.source(), self.fix.iter().filter_map(|(key, value)| setting(pool, index, key, value)))
    }
}

/// Replaces a key's value, or adds the key after the room's last, indented like that one.
fn setting(pool: &Pool, index: usize, key: &str, value: &Value) -> Option<Splice> {
    if let Some(property) = pool.property(index, key) {
        return Some(Splice::new(property.value.clone(), one_line(value)));
    }
    let last = pool.record_span(index).properties.last()?;
    Some(splice::insert_after(pool.source(), last.key.start..last.value.end, &splice::property(key, value)))
}
