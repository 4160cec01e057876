//! `build`: writes a pool's JSON.

use std::path::Path;

use roomwright_core::{Changes, Files, Result};

use super::insert_rooms;
use crate::pool::file::Pool;

pub(crate) fn build(files: &Files, pool: &Pool, into: Option<&Path>, out: &Path) -> Result<Changes> {
    let Some(into) = into else { return Ok(Changes::one(out, pool.json_bytes())) };
    insert_rooms(pool, &Pool::open(files, into)?)?.finish()
}
