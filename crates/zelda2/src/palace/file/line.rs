//! Writes sets as lines of JSON. The bytes are those that serde would write, but it takes a fraction of the time.

use std::sync::{LazyLock, OnceLock};

use serde::Serialize;

use super::{FORMAT, VERSION};
use crate::palace::{model::PlacedRoom, options::Options, set::PalaceSet};

/// Writes the sets of one pool and one choice of options. It encodes the options and each room's name only once.
pub(crate) struct LineWriter {
    options: Vec<u8>,
    /// By pool index, the start of a room's entry.
    room_starts: Vec<OnceLock<Vec<u8>>>,
}

fn push_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("a set is plain data");
}

/// The text of each number from -99 to 99 and then of `null`, padded to one size, with its length.
static SHORT_TEXTS: LazyLock<Vec<([u8; 4], usize)>> = LazyLock::new(|| {
    let padded = |text: String| (std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0)), text.len());
    (-99..=99).map(|number| number.to_string()).chain(["null".into()]).map(padded).collect()
});

/// Pushes some text, and then a number or `null`. Copies of a fixed size take no unpredictable branch.
#[inline(always)]
fn push_number<const N: usize>(out: &mut Vec<u8>, before: &[u8; N], number: Option<i32>) {
    out.extend_from_slice(before);
    if number.map_or(0, i32::unsigned_abs) > 99 {
        return push_json(out, &number);
    }
    let (text, length) = SHORT_TEXTS[(number.unwrap_or(100) + 99) as usize];
    out.extend_from_slice(&text);
    out.truncate(out.len() - (text.len() - length));
}

fn room_start(room: &PlacedRoom) -> Vec<u8> {
    let mut start = Vec::from(br#"{"name":"#);
    push_json(&mut start, &room.record.name);
    start.extend_from_slice(br#","pool_index":"#);
    push_json(&mut start, &room.pool_index);
    start
}

impl LineWriter {
    /// `rooms` is the number of rooms in the pool, or 0 to remember no names.
    pub fn new(options: &Options, rooms: usize) -> Self {
        let mut writer = Self { options: Vec::new(), room_starts: vec![OnceLock::new(); rooms] };
        push_json(&mut writer.options, &options.to_json());
        writer
    }

    pub fn write(&self, set: &PalaceSet, out: &mut Vec<u8>) {
        out.extend_from_slice(
            format!(r#"{{"format":"{FORMAT}","version":{VERSION},"seed":{},"options":"#, set.seed).as_bytes(),
        );
        out.extend_from_slice(&self.options);
        if let Some(hash) = &set.pool_hash {
            out.extend_from_slice(br#","pool_hash":"#);
            push_json(out, hash);
        }
        out.extend_from_slice(br#","palaces":["#);
        for (index, palace) in set.palaces.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            push_number(out, br#"{"number":"#, Some(palace.number.into()));
            out.extend_from_slice(br#","style":"#);
            push_json(out, &palace.style);
            out.extend_from_slice(br#","rooms":["#);
            for (index, room) in palace.rooms.iter().enumerate() {
                out.extend((index > 0).then_some(b','));
                self.write_room(room, out);
            }
            out.push(b']');
            if let traps @ [_, ..] = &set.known_traps(palace)[..] {
                out.extend_from_slice(br#","traps":"#);
                push_json(out, &traps);
            }
            out.push(b'}');
        }
        out.extend_from_slice(b"]}\n");
    }

    #[inline]
    fn write_room(&self, room: &PlacedRoom, out: &mut Vec<u8>) {
        match self.room_starts.get(room.pool_index) {
            Some(start) => out.extend_from_slice(start.get_or_init(|| room_start(room))),
            None => out.append(&mut room_start(room)),
        }
        push_number(out, br#","map":"#, Some(room.map.into()));
        if let Some([x, y]) = room.at {
            push_number(out, br#","at":["#, Some(x));
            push_number(out, b",", Some(y));
            out.push(b']');
        } else {
            push_number(out, br#","at":"#, None);
        }
        let [left, right, up, down] = room.links.map(|link| link.map(|to| to.index() as i32));
        push_number(out, br#","left":"#, left);
        push_number(out, br#","right":"#, right);
        push_number(out, br#","up":"#, up);
        push_number(out, br#","down":"#, down);
        out.extend_from_slice(if room.mirrored { br#","mirrored":true}"# } else { br#","mirrored":false}"# });
    }
}
