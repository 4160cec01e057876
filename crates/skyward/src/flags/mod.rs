//! Flags: how they are written, which stages share each flag, and what is known to use it.

mod cross_reference;
mod known;
mod lists;
mod scope;
mod script_uses;
mod uses;

pub use cross_reference::CrossReference;
pub(crate) use cross_reference::NAME_SCRIPTS;
pub use known::KnownFlags;
pub(crate) use known::{KnownOrigin, KnownRole, KnownUse};
pub use scope::{FlagQuery, FlagScope};
pub use uses::FlagUse;

pub use crate::model::{Flag, FlagAccess, FlagKind, FlagSpace};
