use std::{borrow::Cow, io};

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::field::is_same_name;
use crate::{Error, Result, words};

/// A longer cell pushes the rest of its own row aside, so that it does not widen every row.
const WIDEST_COLUMN: usize = 64;

/// One room, place, cell or object, by its format's own field names.
pub type Row = serde_json::Map<String, Value>;

/// The result of `list`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Table {
    /// The fields worth a column on a terminal. JSON and CSV carry every field.
    pub columns: Vec<String>,
    /// The rows; they need not all have the same fields.
    pub rows: Vec<Row>,
}

impl Table {
    /// A table that shows `columns` on a terminal.
    pub fn new<C: Into<String>>(columns: impl IntoIterator<Item = C>, rows: Vec<Row>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows }
    }

    /// Every field that some row has, in order of first appearance; the columns, when there is no row.
    pub fn fields(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let names = self.rows.iter().flat_map(Row::keys).chain(self.columns.iter().filter(|_| self.rows.is_empty()));
        names.map(String::as_str).filter(|name| seen.insert(*name)).collect()
    }

    /// Keeps only the named fields, and makes them the columns.
    pub fn keep_fields(&mut self, names: &[String]) -> Result<()> {
        let known = self.fields();
        let spelled = |name: &String| match known.iter().find(|field| is_same_name(field, name.trim())) {
            Some(&field) => Ok(field.into()),
            None if self.rows.is_empty() => Ok(name.trim().into()),
            None => Err(Error::unknown_name("field", name, known.iter().copied())),
        };
        self.columns = names.iter().map(spelled).collect::<Result<_>>()?;
        for row in &mut self.rows {
            *row = self.columns.iter().filter_map(|column| row.remove_entry(column)).collect();
        }
        Ok(())
    }

    /// Aligned columns under a header, numbers to the right.
    pub fn to_text(&self) -> String {
        let cell =
            |row: &Row, column: &String| words::one_line(&row.get(column).map(short_text).unwrap_or_default()).into();
        let mut lines: Vec<Vec<String>> = vec![self.columns.iter().map(|name| words::one_line(name).into()).collect()];
        lines.extend(self.rows.iter().map(|row| self.columns.iter().map(|column| cell(row, column)).collect()));
        let layout = self.columns.iter().enumerate().map(|(index, column)| {
            let widths = lines.iter().map(|line| line[index].width());
            let width = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
            (
                width,
                self.rows.iter().filter_map(|row| row.get(column)).all(|value| value.is_number() || value.is_null()),
            )
        });
        let layout: Vec<(usize, bool)> = layout.collect();
        let mut text = String::new();
        for line in &lines {
            for (cell, &(width, numeric)) in line.iter().zip(&layout) {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                text.extend(if numeric { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }

    /// One JSON object a line.
    pub fn write_json(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| crate::report::write_json_line(out, row))
    }

    /// CSV with a header. Text that a spreadsheet would run as a formula gets a leading apostrophe.
    pub fn write_csv(&self, out: &mut impl io::Write) -> io::Result<()> {
        let inert = |text: &str| {
            let apostrophe = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
            format!("{apostrophe}{}", words::printable(text))
        };
        let fields = self.fields();
        // The library would hide the kind of a write error, and the caller must recognise a closed pipe.
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(fields.iter().map(|field| inert(field)))?;
        for row in &self.rows {
            writer.write_record(fields.iter().map(|field| match row.get(*field).unwrap_or(&Value::Null) {
                Value::Number(number) => number.to_string(),
                other => inert(&cell_text(other)),
            }))?;
        }
        out.write_all(&writer.into_inner().map_err(io::Error::other)?)
    }
}

/// Like [`cell_text`], but a number that was widened from 32 bits has only the digits that those hold.
fn short_text(value: &Value) -> Cow<'_, str> {
    let narrowed = value.as_f64().filter(|&number| value.is_f64() && f64::from(number as f32) == number);
    narrowed.map_or_else(|| cell_text(value), |number| (number as f32).to_string().into())
}

/// A value as a cell shows it: text bare, null empty, a list with commas.
pub fn cell_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Array(items) if !items.iter().any(Value::is_array) => {
            items.iter().map(cell_text).collect::<Vec<_>>().join(",").into()
        }
        other => other.to_string().into(),
    }
}
