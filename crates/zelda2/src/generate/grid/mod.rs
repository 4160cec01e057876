//! The styles that lay rooms out on a grid. Each supplies a shape; the rest is shared:
//!
//! 1. [`boss_path`] plans the cells that lead to the boss, so that its rules hold by construction.
//! 2. The style grows the body, and the boss paths are attached to it.
//! 3. [`reshape`] changes the shape until the pool has a room for every cell.
//! 4. [`drops`] opens holes where the player can still get out.
//! 5. [`fill`] picks the rooms.

mod boss_path;
mod drops;
mod fill;
mod grid_draft;
mod mirror;
mod reshape;
mod sequential;
mod tower;
mod walk;

pub(super) use mirror::mirror;
pub(super) use sequential::sequential;
pub(super) use tower::tower;
pub(super) use walk::{random_walk, vanilla_weighted};
