//! Hands a set to the Zelda II Randomizer.
//!
//! The Randomizer's Vanilla style rebuilds palaces from the links that are stored in its pool's `VANILLA` group. So a
//! pool that holds only a set's rooms, with the set's links, makes an unmodified Randomizer build exactly that set.

mod conditions;
mod labels;
mod records;

use roomwright_core::{Error, Result, graph::Side, words};

use self::records::PalaceRecords;
use crate::{
    game::{GREAT_PALACE, NUMBERS, Need, facts},
    palace::PalaceSet,
    pool::{Exits, Group, Room},
};

/// The most bytes that the Randomizer allows for the enemy lists of palaces 1 to 6, and for those of the Great Palace.
const MAX_ENEMY_BYTES: [usize; 2] = [1024, 681];

/// A set as a pool for the Randomizer.
#[derive(Clone, Debug)]
pub struct RandomizerPool {
    /// The pool's rooms.
    pub rooms: Vec<Room>,
    /// What the player must do, in order. Each step is one or two sentences.
    pub steps: Vec<String>,
}

impl RandomizerPool {
    /// The error lists each reason why the Randomizer would build other palaces, or would never finish.
    pub fn of(set: &PalaceSet) -> Result<Self> {
        let (mut palaces, mut reasons) = (Vec::new(), Vec::new());
        for number in NUMBERS {
            let records = match set.palaces.iter().filter(|palace| palace.number == number).collect::<Vec<_>>()[..] {
                [palace] => PalaceRecords::of(palace).and_then(PalaceRecords::checked_and_labelled),
                [] => Err("it is missing from the set".into()),
                _ => Err("it is in the set twice".into()),
            };
            match records {
                Ok(records) => palaces.push(records),
                Err(cause) => reasons.push(format!("{}: {cause}", facts::name(number))),
            }
        }
        reasons.extend(enemy_excess(&palaces));
        reasons.extend(conditions::progress_obstacle(&palaces));
        if !reasons.is_empty() {
            let lines: String = reasons.iter().map(|reason| format!("\n  {}", words::one_line(reason))).collect();
            return Err(Error::refused(format!(
                "the Randomizer cannot rebuild this set, so nothing was written:{lines}\n\
                it can rebuild sets with the default options in any style but chaos"
            )));
        }
        let steps = steps(set, &palaces);
        // The Vanilla style looks these two up even when it does not use them.
        let stubs = [Side::Left, Side::Right].map(|side| {
            let mut stub = Room { group: Group::Stubs, ..Room::blank(format!("Unused stub, {side} exit")) };
            stub.set_exits(Exits::NONE.with(side));
            stub
        });
        let rooms = palaces.into_iter().flat_map(|palace| palace.records).map(|record| record.room).chain(stubs);
        Ok(Self { rooms: rooms.collect(), steps })
    }

    /// The content of `PalaceRooms.json`.
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec_pretty(&self.rooms).expect("rooms have only plain values");
        json.push(b'\n');
        json
    }
}

fn enemy_excess(palaces: &[PalaceRecords]) -> impl Iterator<Item = String> {
    let banks = [(false, "palaces 1 to 6"), (true, "the Great Palace")].into_iter().zip(MAX_ENEMY_BYTES);
    banks.filter_map(move |((great, name), limit)| {
        let in_bank = palaces.iter().filter(|palace| (palace.number == GREAT_PALACE) == great);
        let bytes: usize = in_bank.flat_map(|palace| &palace.records).map(|record| record.room.enemies.len()).sum();
        (bytes > limit).then(|| {
            format!(
                "the enemies of {name} take {bytes} bytes, but the limit is {limit}; the option `fit-rom` keeps to it"
            )
        })
    })
}

fn steps(set: &PalaceSet, palaces: &[PalaceRecords]) -> Vec<String> {
    let mut settings = vec!["both palace styles to Vanilla", "both palace lengths to Full", "item rooms to One"];
    let mut hidden_settings = vec!["boss rooms to exit to the overworld"];
    if palaces.iter().any(|palace| !palace.may_require_thunderbird) {
        hidden_settings.push("\"Thunderbird required\" off");
    }
    let records = || palaces.iter().flat_map(|palace| &palace.records);
    if records().any(|record| record.room.requirements.needs().any(|need| need == Need::DASH)) {
        settings.push("Fire to be replaced by Dash");
    }
    let mut steps = vec![
        "In the folder of the Randomizer's desktop or command-line program, keep a copy of PalaceRooms.json, and \
        replace it with this file. The browser version cannot use it."
            .to_owned(),
        format!(
            "Set {}. The next step hides such options, but they still apply.",
            words::list(&hidden_settings, "and")
        ),
        format!("Set {}.", words::list(&settings, "and")),
    ];
    if set.palaces.iter().any(|palace| set.options.key_rule(palace.style) == crate::options::KeyRule::Enough) {
        steps.push("Leave the shuffle of small palace items off, or a palace may have too few keys.".into());
    }
    steps.push("Generate a seed as usual. Put the old file back before you use another palace style.".into());
    steps
}
