//! Playing an adventure beside its map.

use roomwright_adventure::{Session, World};
use roomwright_core::{Result, Verb};
use serde_json::{Value, json};

use super::{Shared, Query};

/// Plays the lines from the start, so that the game always follows the latest edit.
pub fn play(shared: &Shared, path: &str, seed: u64, lines: &[String]) -> Result<Value> {
    let document = Query::at(path).open(shared, Verb::Solve)?;
    let mut session = Session::new(World::load(document.input(Verb::Solve)?)?, seed);
    let opening = session.opening();
    let replies: Vec<String> = lines.iter().map(|line| session.send(line)).collect();
    let room = &session.world()[session.state().room];
    Ok(json!({
        "opening": opening, "replies": replies, "status": session.status_line(), "won": session.is_won(),
        "room": format!("place:{}:{}", room.map.index(), room.at),
    }))
}
