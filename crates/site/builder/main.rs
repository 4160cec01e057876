//! `cargo site`: builds the web engine and the static site.

mod function_order;
mod game_page;
mod site;
mod wasm;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "usage:
  cargo site          builds the static site in target/site
  cargo site engine   builds only the web engine, and prints the value for ROOMWRIGHT_WEB_ENGINE
  cargo site install  installs the roomwright program with the web engine";
const ENGINE_VARIABLE: &str = "ROOMWRIGHT_WEB_ENGINE";

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    match env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "" => {
            let folder = site::build(&game_page::build()?)?;
            eprintln!("Built the site. Copy this folder to any web host:");
            println!("{}", folder.display());
        }
        "engine" => println!("{}", game_page::build()?.display()),
        "install" => {
            let install = ["install", "--locked", "--force", "--path", "crates/roomwright"];
            succeed(cargo().args(install).env(ENGINE_VARIABLE, game_page::build()?))?;
        }
        "--help" | "-h" | "help" => println!("{USAGE}"),
        other => bail!("unknown argument `{other}`\n{USAGE}"),
    }
    Ok(())
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crates/")
}

fn crates() -> PathBuf {
    repository().join("crates")
}

fn target() -> PathBuf {
    repository().join("target")
}

fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(repository());
    command
}

fn succeed(command: &mut Command) -> Result<()> {
    ensure!(command.status().context("cannot run Cargo")?.success(), "the build failed");
    Ok(())
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Leaves a file alone if it is right, so that Cargo does not build what depends on it again.
fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    let written = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a text that the source must hold.
fn replace(text: &str, old: &str, new: &str) -> Result<String> {
    ensure!(text.contains(old), "a page no longer holds `{old}`");
    Ok(text.replacen(old, new, 1))
}
