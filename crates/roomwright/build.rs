//! Embeds the web engine, if `ROOMWRIGHT_WEB_ENGINE` names the file that `cargo site` built.

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-env-changed=ROOMWRIGHT_WEB_ENGINE");
    let engine = env::var("ROOMWRIGHT_WEB_ENGINE").ok().filter(|path| !path.is_empty()).map(|path| {
        println!("cargo::rerun-if-changed={path}");
        fs::read(&path).unwrap_or_else(|error| {
            panic!("cannot read {path}: {error}; set ROOMWRIGHT_WEB_ENGINE to the full path that `cargo site` prints")
        })
    });
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out).join("web-engine.html"), engine.unwrap_or_default()).expect("Cargo's folder is writable");
}
