use std::path::Path;

use roomwright_core::{Changes, Check, Finding, Format, Input, Probe, Result, Setting, Verb, scene::Drawing};

use super::Pool;
use crate::text;

/// Room pools for the shared verbs: the Randomizer's JSON, and the text form.
#[derive(Debug)]
pub struct PoolFormat;

/// Keys that no other format has. One is enough, so that a damaged pool is still known.
const TELLING_KEYS: [&str; 6] =
    ["sideviewdata", "elevatorscreen", "isdropzone", "isthunderbirdroom", "linkedroomname", "isupdownreversed"];

const SETTINGS: &[Setting] = &[Setting {
    name: "room",
    value: Some("NAME|INDEX"),
    verbs: &[Verb::Draw, Verb::Export],
    help: "Only this room; repeat for more",
}];

impl Format for PoolFormat {
    fn name(&self) -> &'static str {
        "pool"
    }

    fn noun(&self) -> &'static str {
        "a Zelda II room pool"
    }

    fn recognises(&self, probe: &Probe<'_>) -> bool {
        let has_key = |key: &&str| probe.text.contains(*key);
        probe.is_file_ending(text::ENDING)
            || text::is_text_form(&probe.text)
            || !probe.text.contains("roomwright-palaces") && TELLING_KEYS.iter().any(has_key)
    }

    fn settings(&self) -> &'static [Setting] {
        SETTINGS
    }

    fn checks(&self) -> Vec<&'static Check> {
        crate::checks::all()
    }

    fn check(&self, input: Input<'_>) -> Result<Vec<Finding>> {
        crate::checks::check_pool(input.text()?)
    }

    fn draw(&self, input: Input<'_>) -> Result<Drawing> {
        crate::draw::pool(input)
    }

    fn export(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        let pool = Pool::open(input)?;
        Ok(Changes::one(out, text::export(&pool, pool.chosen(input.settings)?.as_deref())?))
    }

    fn build(&self, input: Input<'_>, out: &Path) -> Result<Changes> {
        Ok(Changes::one(out, Pool::open(input)?.json_bytes()))
    }
}
