//! How one search for a trip differs from the next.

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// With 0, the first move from each state is the plain one.
    pub seed: u64,
    /// The most tiles that may be broken, so that the way back is not.
    pub most_broken: Option<usize>,
}

impl Style {
    /// For fetching the item or a key.
    pub fn careful(seed: u64) -> Self {
        Self { seed, most_broken: [Some(3), None, Some(4), Some(8)][seed as usize % 4] }
    }

    /// A gap that looks just possible may hide an easier way.
    pub fn avoids_long_jumps(self) -> bool {
        self.seed % 3 == 1
    }
}
