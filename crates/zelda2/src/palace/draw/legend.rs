//! The legend under a palace's map. It lists only what the map shows.

use std::collections::BTreeSet;

use roomwright_core::{
    graph::LinkId,
    layout::LinkRoute,
    scene::{Node, Path, Scene, text_width, theme},
};

use super::{link_style::LinkStyle, route_overlay};
use crate::{
    game::{Collectable, CommandKind, HEIGHT, Object, ObjectKind},
    pool::draw::{
        interior::{BREAKABLE, CRUMBLING, DOOR, LAVA},
        palette::Palette,
        room_card::Badge,
        sprite_map,
        sprites::{Sprite, VIOLET},
        view::RoomView,
    },
};

const ROW: f32 = 34.0;
const TEXT_SIZE: f32 = 14.0;
const SAMPLE: [(f32, f32); 2] = [(0.0, 0.0), (40.0, 0.0)];

/// Samples, each with its width and its meaning. A sample is centred on y = 0.
#[derive(Default)]
pub(super) struct Legend(Vec<(Node, f32, String)>);

impl Legend {
    pub fn route(&mut self) {
        self.0.push((route_overlay::line(Path::through(SAMPLE)), SAMPLE[1].0, "Route".into()));
    }

    pub fn styles(&mut self, styles: &BTreeSet<LinkStyle>) {
        let route = LinkRoute { link: LinkId(0), back: None, points: SAMPLE.into() };
        self.0.extend(styles.iter().map(|style| (style.node(&route), SAMPLE[1].0, style.name().into())));
    }

    pub fn requirement(&mut self) {
        let badge = Badge("JUMP".into(), VIOLET);
        self.0.push((badge.node().at(0.0, -Badge::HEIGHT / 2.0), badge.width(), "Needed to pass".into()));
    }

    pub fn dimmed(&mut self, palette: Palette, opacity: f32) {
        let sample = Node::rect(0.0, -8.0, 28.0, 16.0).fill(palette.brick).opacity(opacity);
        self.0.push((sample, 28.0, "Out of reach".into()));
    }

    /// What the rooms hold.
    pub fn contents<'a>(&mut self, scene: &mut Scene, palette: Palette, views: impl Iterator<Item = &'a RoomView>) {
        let (mut kinds, mut has_key, mut has_lava, mut has_enemy) = (Vec::new(), false, false, false);
        let mut has_door = false;
        for view in views {
            has_door |= view.shut_door().is_some();
            has_enemy |= !view.enemies.is_empty();
            has_lava |= (0..view.width()).any(|x| view.is_lava(x, HEIGHT - 1));
            for command in &view.layout.commands {
                match command.kind {
                    CommandKind::Object { y, id } => kinds.push(Object::new(id, y, view.great).kind),
                    CommandKind::Collectable { id, .. } => has_key |= Collectable(id) == Collectable::SMALL_KEY,
                    _ => {}
                }
            }
        }
        let sprites: [(bool, Sprite, &str); 6] = [
            (has_key, sprite_map::item(Collectable::SMALL_KEY), "Key"),
            (has_door, DOOR, "Locked door"),
            (kinds.contains(&ObjectKind::Breakable), BREAKABLE, "Breakable"),
            (kinds.contains(&ObjectKind::CrumblingBridge), CRUMBLING, "Crumbling"),
            (has_lava, LAVA, "Lava"),
            (has_enemy, sprite_map::enemy("Bot").0, "Enemy"),
        ];
        for (_, sprite, meaning) in sprites.into_iter().filter(|(shown, ..)| *shown) {
            let (width, height) = sprite.size();
            let size = if height > 1.0 { 8.0 } else { 16.0 };
            let sample = sprite.node(scene).scaled(size, size).at(0.0, -height * size / 2.0);
            self.0.push((sample, width * size, meaning.into()));
        }
        if kinds.contains(&ObjectKind::WalkThroughWall) {
            let sample = Node::rect(0.0, -0.5, 2.0, 1.0).fill(palette.wall(scene)).opacity(0.4).scaled(16.0, 16.0);
            self.0.push((sample, 32.0, "False wall".into()));
        }
    }

    /// The legend on a panel of this width, and its height.
    pub fn node(self, width: f32) -> (Node, f32) {
        const PADDING: f32 = 18.0;
        let (mut nodes, mut x, mut y) = (Vec::new(), PADDING, 6.0 + ROW / 2.0);
        for (sample, sample_width, meaning) in self.0 {
            let length = sample_width + 8.0 + text_width(&meaning, TEXT_SIZE);
            if x > PADDING && x + length > width - PADDING {
                (x, y) = (PADDING, y + ROW);
            }
            let text = Node::text(sample_width + 8.0, 5.0, TEXT_SIZE, meaning).fill(theme::MUTED);
            nodes.push(Node::group([sample, text]).at(x.round(), y));
            x += length + 20.0;
        }
        let height = y + ROW / 2.0 + 6.0;
        nodes.insert(0, Node::rounded(0.0, 0.0, width, height, 8.0).fill(theme::PANEL));
        (Node::group(nodes), height)
    }
}
