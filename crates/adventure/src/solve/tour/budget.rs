//! The work that a search for a tour may still do.

/// What the rules cost to run once, where a result that is only looked up costs one.
pub(super) const RUN: usize = 16;
/// The work that takes about as long as one step of the other searches.
const STEP: usize = 48;

pub(super) struct OutOfBudget;

pub(super) struct Budget {
    steps: usize,
    spent: usize,
}

impl Budget {
    pub fn of_steps(steps: usize) -> Self {
        Self { steps, spent: 0 }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), OutOfBudget> {
        self.spent += work;
        if self.spent / STEP < self.steps { Ok(()) } else { Err(OutOfBudget) }
    }

    pub fn steps_spent(&self) -> usize {
        self.spent.div_ceil(STEP).min(self.steps)
    }
}
