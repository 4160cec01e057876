//! Palace sets as files: `palaces.json`, and the lines of `generate --jsonl`.

mod codes;
mod file;
mod format;
mod read;
mod solve;
mod soundness;
mod write;

pub use file::schema;
pub use format::SetFormat;
pub use read::POOL_SETTING;
pub use solve::{Evidence, Goal, KeyEvidence, TrapEvidence};
pub use soundness::Fault;
