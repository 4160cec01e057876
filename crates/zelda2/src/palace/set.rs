use std::sync::Arc;

use roomwright_core::{Error, Result};

use super::{model::Palace, options::Options};

/// Seven palaces from one seed.
#[derive(Clone, Debug, PartialEq)]
pub struct PalaceSet {
    /// The seed.
    pub seed: u64,
    /// The options that the set was generated with.
    pub options: Arc<Options>,
    /// The [`Pool::hash`](crate::pool::Pool::hash) of the pool that the set came from, if that is known.
    pub pool_hash: Option<String>,
    /// The palaces, in order.
    pub palaces: Vec<Palace>,
}

impl PalaceSet {
    /// The palaces with these numbers, or all palaces if there are no numbers.
    pub(super) fn select(&self, numbers: &[u8]) -> Result<Vec<&Palace>> {
        if let Some(missing) = numbers.iter().find(|&&number| self.palaces.iter().all(|own| own.number != number)) {
            return Err(Error::invalid_value("palace", missing, "the set has no such palace; use 1 to 7"));
        }
        Ok(self.palaces.iter().filter(|palace| numbers.is_empty() || numbers.contains(&palace.number)).collect())
    }
}
