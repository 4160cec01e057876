//! Flags: how they are written, which stages share each flag, and what is known to use it.

pub(crate) mod cross_reference;
pub(crate) mod known;
pub(crate) mod scope;
pub(crate) mod uses;

pub use cross_reference::CrossReference;
pub use known::{KnownFlags, KnownUse};
pub use scope::{FlagQuery, FlagScope};
pub use uses::FlagUse;

pub use crate::model::flag::{Flag, FlagAccess, FlagKind, FlagSpace};
