//! Times every verb on every format, through each interface, at the usual size and at ten times it.
//!
//! `cargo bench --bench wide [-- WORD…]` prints Markdown tables of the rows whose format and verb hold every word.
//! `ROOMWRIGHT_SCALE=100` makes the second size a hundred times the first.
//!
//! A child's peak memory is never less than its parent's. So this process holds no input: it starts itself again to
//! make the inputs, and to call the library.

mod inputs;
mod interfaces;
mod jobs;
#[path = "../../tests/it/server.rs"]
mod server;

use std::env;

use jobs::{Job, WORLDS, World};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let world = |name: &str| WORLDS.iter().find(|world| world.name == name).expect("the parent named it");
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--make", name, scale] => inputs::make(world(name), scale.parse().unwrap()).unwrap(),
        ["--call", name, job] => interfaces::call_library(&world(name).jobs()[job.parse::<usize>().unwrap()]),
        ref words => WORLDS.iter().for_each(|world| print_table(world, words)),
    }
}

fn print_table(world: &'static World, words: &[&str]) {
    let is_wanted = |job: &Job| words.iter().all(|word| format!("{} {}", world.name, job.title).contains(word));
    let jobs: Vec<(usize, Job)> = world.jobs().into_iter().enumerate().filter(|(_, job)| is_wanted(job)).collect();
    if jobs.is_empty() {
        return;
    }
    let large: usize = env::var("ROOMWRIGHT_SCALE").map_or(10, |scale| scale.parse().expect("it is a whole number"));
    let scales = if world.grows { vec![1, large] } else { vec![1] };
    let folders = scales.into_iter().map(|scale| {
        let folder = tempfile::tempdir().unwrap();
        let mut maker = interfaces::this_program(folder.path());
        assert!(maker.args(["--make", world.name, &scale.to_string()]).status().unwrap().success());
        folder
    });
    let folders: Vec<_> = folders.collect();
    let larger = format!(" | {large}×").repeat(folders.len() - 1);
    println!("\n### {}\n\n| Verb | Command{larger} | Library{larger} | Studio{larger} |", world.heading);
    println!("|---|{}", "--:|".repeat(3 * folders.len()));
    for (index, job) in &jobs {
        let sizes = || folders.iter().map(|folder| folder.path());
        let cells = sizes()
            .map(|folder| Some(interfaces::command(job, folder)))
            .chain(sizes().map(|folder| Some(interfaces::library(world, *index, folder))))
            .chain(sizes().map(|folder| interfaces::studio(job, folder)));
        let cells: Vec<String> = cells.map(|cell| cell.map(|cell| cell.to_string()).unwrap_or_default()).collect();
        println!("| {} | {} |", job.title, cells.join(" | "));
    }
}
