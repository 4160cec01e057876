use roomwright_core::{Severity, graph::Side, words};

use super::{VALIDATOR, passages, run};
use crate::{
    game::{Command, CommandKind, HEIGHT, MAX_WIDTH, Sideview, Tiles},
    pool::{
        checks::room_finding::RoomFindings,
        model::{DecodedRoom, RoomRole},
    },
};

roomwright_core::checks! {
    DIFFERS = Warning MirrorImageDiffers "The Randomizer's mirror image of a room differs from the true mirror image."
        "Its Mirror style assumes four pages and sorts the flipped commands again, so overlapping objects may paint \
        over each other in another order, and short rooms come out empty. Tag the room `NoMirror`, or \
        store the true image, which the finding gives, as `mirrorSideviewData`.";
}

/// Checks the room's mirror image, if the Randomizer may use it. `own` is what the validator found in the room.
pub(super) fn check(decoded: &DecodedRoom<'_>, own: &RoomFindings, found: &mut RoomFindings) {
    let room = decoded.room;
    let bytes_clash = room.exits().has_drop() && room.exits().has(Side::Up);
    if room.is_great() || room.role() != RoomRole::Normal || room.has_boss || room.has_tag("NoMirror") || bytes_clash {
        return;
    }
    let Ok(image) = room.mirrored_as_authored() else { return };
    let (Ok(layout), Ok(enemies)) = (image.layout(), image.enemy_list()) else { return };
    let flipped = DecodedRoom::new(&image, None, layout, enemies);
    let mut in_image = run(&VALIDATOR, &flipped);
    // An image drawn by its author is another room, and may have been left behind by an edit.
    if !room.mirror_sideview_data.is_empty() && decoded.other_half.is_none() {
        passages::check(&flipped, &mut in_image);
    }
    for mut finding in in_image.0 {
        finding.message = format!("when mirrored, {}", finding.message);
        finding.fix.clear();
        finding.detail("mirrored", true);
        if own.0.iter().any(|own| own.check.code == finding.check.code) {
            (finding.severity, finding.remedy) =
                (Severity::Note, "fix the room itself; that also fixes its mirror image".into());
        } else {
            finding.remedy =
                "tag the room `NoMirror`, or draw the mirror image yourself in `mirrorSideviewData`".into();
        }
        found.0.push(finding);
    }
    if room.mirror_sideview_data.is_empty() && !decoded.is_second_half() {
        compare(decoded, found);
    }
}

fn compare(decoded: &DecodedRoom<'_>, found: &mut RoomFindings) {
    let Ok(layout) = decoded.room.randomizers_layout() else { return };
    let (theirs, last) = (Tiles::of(&randomizers_image(&layout), false), decoded.width() - 1);
    let cells = (0..=last).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
    let mut changed = cells.filter(|&(x, y)| decoded.tiles.is_solid(x, y) != theirs.is_solid(last - x, y));
    if let Some((x, y)) = changed.next() {
        let count = words::count(changed.count() + 1, "tile");
        let message =
            format!("the Randomizer's mirror image of the room is wrong in {count}, starting with ({x}, {y})");
        let image = decoded.room.mirrored().map(|image| hex::encode_upper(image.sideview_data)).unwrap_or_default();
        let remedy = format!("tag the room `NoMirror`, or add \"mirrorSideviewData\": \"{image}\"");
        found.add(&DIFFERS, "sideviewData", message, remedy).tile(x, y);
    }
}

/// A regular room's layout as the Randomizer flips it, as far as its tiles go.
fn randomizers_image(layout: &Sideview) -> Sideview {
    let mut image = Sideview { header: layout.header, commands: Vec::with_capacity(layout.commands.len()) };
    let mut floor = layout.first_floor();
    for command in &layout.commands {
        let kind = match command.kind {
            CommandKind::Floor { code } => CommandKind::Floor { code: std::mem::replace(&mut floor, code) },
            painted @ (CommandKind::Object { .. } | CommandKind::Lava { .. }) => painted,
            _ => continue,
        };
        image.commands.push(Command { x: MAX_WIDTH.saturating_sub(command.x + command.width(false)), kind });
    }
    image.set_first_floor(floor);
    image.commands.sort_by_key(|command| match command.kind {
        CommandKind::Object { y, .. } => (command.x, 2 + y),
        CommandKind::Lava { .. } => (command.x, 1),
        _ => (command.x, 0),
    });
    image
}
