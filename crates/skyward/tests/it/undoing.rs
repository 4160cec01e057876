//! Edits that cancel leave the same bytes, for every entry.

use roomwright_core::{Assignment, Files, testing};
use roomwright_skyward::{
    EntryDestination, SectionEntry, Selection, StageOperation, Stages,
    bzs::{Layer, Placement, Tag},
};

use crate::support::*;

fn edit(stages: &mut Stages, conditions: &str, operation: StageOperation) {
    let selection = Selection::new(stages, &filter(conditions)).unwrap();
    assert_eq!(stages.edit(&selection, &operation).unwrap(), 1, "{conditions}");
}

fn assert_edits_cancel(stages: &Stages, entry: SectionEntry, edits: impl FnOnce(&mut Stages)) {
    let mut edited = stages.clone();
    edits(&mut edited);
    assert!(edited.files[0].bzs.to_bytes() == stages.files[0].bzs.to_bytes(), "{entry}");
}

fn set_and_set_back(stages: &mut Stages, entry: SectionEntry) {
    let selection = Selection::new(stages, &filter(&entry.key())).unwrap();
    let fields = || entry.fields().filter(|field| field.text(entry.bytes).is_none());
    let numbers = fields().filter(|field| field.integer(entry.bytes).is_some() || field.float(entry.bytes).is_some());
    let zeros: Vec<_> = numbers.map(|field| Assignment::new(field.column(), 0)).collect();
    let old: Vec<_> = fields().map(|field| Assignment::new(field.column(), field.show(entry.bytes))).collect();
    [zeros, old].iter().for_each(|assignments| _ = stages.set(&selection, assignments).unwrap());
}

/// A float has 24 bits, so a sum that needs more is rounded. The offsets here are exact.
fn shift_and_shift_back(stages: &mut Stages, entry: SectionEntry) {
    let Some(position) = entry.position() else { return };
    for sign in [1.0, -1.0] {
        let [dx, dy, dz] = position.map(|axis| sign * axis);
        edit(stages, &entry.key(), StageOperation::Shift { dx, dy, dz });
    }
}

fn assert_all_edits_cancel(all: &Stages) {
    let to = |layer| EntryDestination { layer: Some(layer), ..EntryDestination::default() };
    for file in &all.files {
        let spare = (1..29).map(Layer::Number).find(|&layer| file.bzs.table(layer).sections().is_empty()).unwrap();
        let (mut stages, in_spare) = (all.clone(), format!("layer={}", spare.key()));
        stages.files = vec![file.clone()];
        // `OBJN` never loses a name, so the spare layer lists every actor from the start.
        let names = stages.files[0].bzs_mut().section_or_new(spare, Tag::OBJN, Placement::Usual);
        let actors: std::collections::BTreeSet<_> = file.objects().map(|object| object.name_bytes()).collect();
        actors.iter().for_each(|name| names.push(name).unwrap());
        for entry in stages.files[0].entries() {
            assert_edits_cancel(&stages, entry, |stages| set_and_set_back(stages, entry));
            assert_edits_cancel(&stages, entry, |stages| shift_and_shift_back(stages, entry));
        }
        for object in stages.files[0].objects() {
            assert_edits_cancel(&stages, object, |stages| {
                edit(stages, &object.key(), StageOperation::Copy { to: to(spare), fields: Vec::new() });
                edit(stages, &in_spare, StageOperation::Remove);
            });
            // Nothing records the position of an object without a serial, such as a door.
            assert_edits_cancel(&stages, object, |stages| {
                if object.serial().is_some() {
                    edit(stages, &object.key(), StageOperation::Move(to(spare)));
                    edit(stages, &in_spare, StageOperation::Move(to(object.address.layer)));
                }
            });
        }
    }
}

#[test]
fn edits_cancel_in_the_example() {
    let example = Bench::example();
    assert_all_edits_cancel(&example.stages());
    let added = example.edit("stage=Meadow&room=0", "add", "Tubo&posy=77").unwrap();
    assert_eq!(added.edit("posy=77", "remove", "").unwrap().to(MEADOW).bytes(), example.to(MEADOW).bytes());
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn edits_cancel_in_the_game() {
    assert_all_edits_cancel(&Stages::open(&Files::disk(), testing::corpus_path("skyward/data/stages")).unwrap());
}
