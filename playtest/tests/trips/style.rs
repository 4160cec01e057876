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

    /// By how many columns jumps are taken to be shorter. A gap that looks just possible may hide an easier way.
    pub fn columns_of_doubt(self) -> i32 {
        [0, 1, 0, 0, 2, 1][self.seed as usize % 6]
    }

    /// A crumbling block opens a way only if it can be stood on first.
    pub fn avoids_crumbling_walls(self) -> bool {
        self.seed % 3 == 2
    }
}
