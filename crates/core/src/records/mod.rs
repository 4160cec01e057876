//! Tables of records with typed fields, on which selecting, listing, setting and comparing are written once.
//!
//! A format declares a [`TableSchema`] and implements [`RecordTable`] for each of its tables.
//!
//! ```
//! use std::sync::LazyLock;
//!
//! use roomwright_core::{Filter, Result, records::*};
//! use serde_json::Value;
//!
//! struct Door {
//!     name: &'static str,
//!     locked: bool,
//! }
//! struct Doors(Vec<Door>);
//! type Getter = fn(&Door) -> Value;
//!
//! static DOORS: LazyLock<TableSchema<Getter>> = LazyLock::new(|| {
//!     TableSchema::new("doors", "door", [
//!         Field::<Getter>::new("name", FieldType::Text, "Its name.", |door| door.name.into()).key().column(),
//!         Field::<Getter>::new("locked", FieldType::Bool, "Whether it needs a key.", |door| door.locked.into()),
//!     ])
//! });
//!
//! impl RecordTable for Doors {
//!     type Record = usize;
//!     type Accessor = Getter;
//!
//!     fn schema(&self) -> &'static TableSchema<Getter> {
//!         &DOORS
//!     }
//!
//!     fn records(&self, _: &[TypedCondition<Getter>]) -> Result<Vec<usize>> {
//!         Ok((0..self.0.len()).collect())
//!     }
//!
//!     fn value(&self, &index: &usize, field: &Field<Getter>) -> Option<Value> {
//!         Some((field.accessor)(&self.0[index]))
//!     }
//! }
//!
//! let doors = |locked| Doors(vec![Door { name: "gate", locked }]);
//! assert_eq!(doors(true).list(&Filter::parse(["locked=yes"])?)?.rows.len(), 1);
//! assert!(doors(true).list(&Filter::parse(["locked=banana"])?).is_err());
//! assert_eq!(diff(&doors(true), &doors(false), &Filter::default())?[0].details, ["locked: true → false"]);
//! # Ok::<(), roomwright_core::Error>(())
//! ```

mod any_table;
mod choice;
mod condition;
mod diff;
mod difference;
mod field;
mod filter;
mod rows;
mod table;

pub use any_table::AnyTable;
pub use choice::{choose, choose_for_set};
pub use condition::TypedCondition;
pub use diff::{diff, field_changes, pair_by_identity};
pub use difference::{Difference, DifferenceKind, FieldChange};
pub(crate) use field::parse_choice;
pub use field::{Field, FieldType, from_value, is_same_name};
pub use filter::{Assignment, Comparison, Condition, Filter};
pub use rows::{Row, Table, cell_text};
pub use table::{NewValue, RecordEdit, RecordPair, RecordTable, TableSchema};
