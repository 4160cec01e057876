//! Compiles a crate to WebAssembly, with the JavaScript that calls it.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{ENGINE_VARIABLE, cargo, function_order::sorted_by_name, read_text, repository, succeed, target};

const TARGET: &str = "wasm32-unknown-unknown";

pub struct Module {
    pub wasm: Vec<u8>,
    pub bindings: String,
}

/// Builds `roomwright-NAME`. Its types for the type checker are left in `target/engines`.
pub fn build(name: &str, web_engine: Option<&Path>) -> Result<Module> {
    require_target()?;
    let mut build = cargo();
    build.args(["build", "--locked", "--lib", "--profile", "web", "--target", TARGET, "--target-dir"]).arg(target());
    build.args(["--package", &format!("roomwright-{name}")]).env("CARGO_ENCODED_RUSTFLAGS", without_local_paths());
    succeed(build.env(ENGINE_VARIABLE, web_engine.unwrap_or("".as_ref())))?;

    let (compiled, out) = (target().join(format!("{TARGET}/web/roomwright_{name}.wasm")), target().join("engines"));
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name(name).web(true)?.typescript(true).generate(&out)?;
    Ok(Module {
        wasm: sorted_by_name(&fs::read(out.join(format!("{name}_bg.wasm")))?)?,
        bindings: read_text(&out.join(format!("{name}.js")))?,
    })
}

/// Panic messages name source files, and a published engine must not show where its builder keeps them.
fn without_local_paths() -> String {
    let folders = [std::env::home_dir(), std::env::var_os("CARGO_HOME").map(Into::into), Some(repository().into())];
    let flags = folders.iter().flatten().map(|folder| format!("--remap-path-prefix={}=", folder.display()));
    flags.collect::<Vec<_>>().join("\x1f")
}

fn require_target() -> Result<()> {
    let asked = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let folder = String::from_utf8(asked.context("cannot run rustc")?.stdout)?;
    ensure!(Path::new(folder.trim()).is_dir(), "Rust lacks WebAssembly; run `rustup target add {TARGET}`");
    Ok(())
}
