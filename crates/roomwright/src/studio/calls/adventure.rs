//! Playing an adventure beside its map.

use roomwright_adventure::{AdventureFormat, Session};
use roomwright_core::Result;
use serde_json::{Value, json};

use super::query::{Query, SharedWorkspace};

/// Plays the lines from the start, so that the game always follows the latest edit.
pub fn play(shared: &SharedWorkspace, path: &str, seed: u64, lines: &[String]) -> Result<Value> {
    let document = Query::at(path).open(shared)?;
    let mut session = Session::new(document.input::<AdventureFormat>()?.model()?.playable()?.clone(), seed).with_testing();
    let opening = session.opening();
    let replies: Vec<String> = lines.iter().map(|line| session.send(line)).collect();
    let room = &session.world()[session.state().room];
    Ok(json!({
        "opening": opening, "replies": replies, "status": session.status_line(), "won": session.is_won(),
        "room": format!("place:{}:{}", room.map.index(), room.at),
    }))
}
