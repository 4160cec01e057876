//! The libFuzzer target for the reader that `READER` names. `fuzz/run` builds and starts it.

#![no_main]

use std::{env, fs, path::Path, process, sync::LazyLock};

use roomwright_fuzz::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = env::var("READER").unwrap_or_default();
    READERS.iter().find(|reader| reader.name == name).unwrap_or_else(|| {
        eprintln!("name one of: {}", READERS.iter().map(|reader| reader.name).collect::<Vec<_>>().join(" "));
        process::exit(2)
    })
});

/// Puts the seeds in the folder that `CORPUS` names, before libFuzzer reads it.
fn sow() {
    let Some(corpus) = env::var_os("CORPUS") else { return };
    for (number, seed) in (READER.seeds)().into_iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).expect("the corpus can be written to");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    (READER.read)(bytes);
});
