//! The last generator that was prepared. Preparing one takes far longer than generating a set.

use std::sync::Arc;

use roomwright_core::{Checksum, Result};
use roomwright_zelda2::Generator;

/// The generator's options by name, as they would be typed. A name may be repeated.
pub type GeneratorOptions = Vec<(String, String)>;

#[derive(Default)]
pub struct GeneratorCache(Option<(Checksum, GeneratorOptions, Arc<Generator>)>);

impl GeneratorCache {
    /// The generator for a pool's bytes and some options. `prepare` is called only if they differ from the last ones.
    pub fn get(
        &mut self,
        pool: &[u8],
        options: &GeneratorOptions,
        prepare: impl FnOnce() -> Result<Generator>,
    ) -> Result<Arc<Generator>> {
        let checksum = Checksum::of(pool);
        let last =
            self.0.take().filter(|(last_pool, last_options, _)| (*last_pool, last_options) == (checksum, options));
        let generator = last.map_or_else(|| prepare().map(Arc::new), |(.., generator)| Ok(generator))?;
        self.0 = Some((checksum, options.clone(), generator.clone()));
        Ok(generator)
    }
}
