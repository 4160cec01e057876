//! Changed rooms, before and after.

use roomwright_core::scene::{Anchor, Colour, Drawing, Node, Picture, Scene, theme};

use super::sheet;
use crate::{
    game::HEIGHT,
    pool::{
        file::Pool,
        model::{ElementKind, Room, RoomElement, elements::unshared},
    },
};

/// A room that differs between two pools.
pub(crate) struct RoomChange {
    /// Its index in the old pool, unless it was added.
    pub old: Option<usize>,
    /// Its index in the new pool, unless it was removed.
    pub new: Option<usize>,
    /// What happened to it, for the caption.
    pub details: Vec<String>,
}

/// A picture for each change: the old room over the new, with removed elements outlined in red and new ones in green.
/// Rooms whose changes no picture shows, such as a new tag, are left out unless there are no others.
pub(crate) fn before_and_after(old: &Pool, new: &Pool, changes: &[RoomChange]) -> Drawing {
    let rooms = |change: &RoomChange| (change.old.map(|at| &*old.rooms()[at]), change.new.map(|at| &*new.rooms()[at]));
    let look =
        |room: &Room| (room.sideview_data.clone(), room.enemies.clone(), room.exits(), room.requirements.clone());
    let is_visible = |change: &&RoomChange| rooms(change).0.map(look) != rooms(change).1.map(look);
    let any_visible = changes.iter().any(|change| is_visible(&change));
    let picture = |change: &RoomChange| {
        let (before, after) = rooms(change);
        let (removed, added) = match before.zip(after).map(|(before, after)| (before.elements(), after.elements())) {
            Some((Ok(was), Ok(is))) => unshared(was, is),
            _ => Default::default(),
        };
        let words = if before.is_some() && after.is_some() { ["Before", "After"] } else { ["Removed", "Added"] };
        let halves = [
            before.zip(change.old).map(|(room, index)| marked(room, index, words[0], &removed, theme::BAD)),
            after.zip(change.new).map(|(room, index)| marked(room, index, words[1], &added, theme::GOOD)),
        ];
        let pictures = halves.into_iter().flatten().flat_map(|scene| Drawing::single("", scene).pictures).collect();
        let scene = Drawing { title: String::new(), pictures }.into_scene();
        let name =
            change.new.map(|index| new.label(index)).or(change.old.map(|index| old.label(index))).unwrap_or_default();
        Picture { title: name.clone(), name, caption: change.details.join("; "), scene }
    };
    let pictures: Vec<Picture> =
        changes.iter().filter(|change| !any_visible || is_visible(change)).map(picture).collect();
    if pictures.is_empty() {
        let mut scene = Scene::new(320.0, 80.0);
        scene.add(Node::text(160.0, 46.0, 18.0, "No differences").anchor(Anchor::Middle));
        return Drawing::single("No differences", scene);
    }
    Drawing { title: "Before and after".into(), pictures }
}

fn marked(room: &Room, index: usize, word: &str, elements: &[RoomElement], colour: Colour) -> Scene {
    let mut scene = sheet::room(room, index);
    scene.add(Node::text(scene.width - 24.0, 46.0, 20.0, word).fill(colour).bold().anchor(Anchor::End));
    for &RoomElement { kind, x, y, width, height } in elements.iter().filter(|element| element.x < 16 * room.pages()) {
        let (y, width, height) = match kind {
            ElementKind::PageSkip { .. } => continue,
            ElementKind::Floor { .. } => (0, 1, HEIGHT),
            ElementKind::Lava => (HEIGHT - 2, width, 2),
            ElementKind::Elevator { .. } => (8, 2, 3),
            ElementKind::Enemy { .. } => (y, 1, 2),
            _ => (y, width, height.min(HEIGHT - y)),
        };
        let [left, top, across, down] = sheet::cells_in_room(x, y, width, height);
        scene.add(
            Node::rounded(left - 2.0, top - 2.0, across + 4.0, down + 4.0, 3.0).stroke(colour, 2.5).ignores_pointer(),
        );
    }
    scene
}
