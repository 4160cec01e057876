//! The picture of a room itself: tiles, scenery, items and enemies. Everything is measured in tiles.

use roomwright_core::scene::{Colour, Node, Paint, Path, Scene};

use super::{
    palette::{Palette, SKY},
    sprite_map,
    sprites::{BLACK, BROWN, CYAN, GOLD, GREY, RED, Sprite, TILE, WHITE},
    view::{CAR_ROW, RoomView},
};
use crate::game::{
    Collectable, Columns, Command, CommandKind, Enemy, EnemyClass, EnemyKind, HEIGHT, Object, ObjectKind, Tile,
};

/// One pixel of the art.
const PIXEL: f32 = 1.0 / TILE;
/// The opacity of what the bytes hold and the player never meets.
const ABSENT: f32 = 0.35;

pub(crate) const BREAKABLE: Sprite = Sprite("breakable", Colour(0xd9a566));
pub(crate) const CRUMBLING: Sprite = Sprite("crumbling", Colour(0xcdb89a));
pub(crate) const DOOR: Sprite = Sprite("door", GREY);
pub(crate) const LAVA: Sprite = Sprite("surf", RED);

/// The tiles that look alike in every palace.
const BLOCKS: [(Tile, Sprite); 4] = [
    (Tile::Steel, Sprite("steel", Colour(0x8793a8))),
    (Tile::Breakable, BREAKABLE),
    (Tile::Crumbling, CRUMBLING),
    (Tile::Bridge, Sprite("bridge", BROWN)),
];

/// The room, [`TILE`] pixels to a tile.
pub(crate) fn paint(scene: &mut Scene, view: &RoomView, palette: Palette) -> Node {
    let mut painter = Painter { scene, view, palette, nodes: Vec::new() };
    painter.backdrop();
    painter.commands(Painter::behind_tiles);
    painter.tiles();
    painter.commands(Painter::before_tiles);
    for (index, &(enemy, kind)) in view.enemies.iter().enumerate().filter(|(_, (enemy, _))| enemy.x < view.width()) {
        painter.enemy(enemy, kind, view.appears(index));
    }
    Node::group(painter.nodes).scaled(TILE, TILE)
}

/// An enemy's sprite and scale, and its left, top, width and height once it has fallen to the floor.
pub(crate) fn figure(view: &RoomView, enemy: Enemy, kind: Option<EnemyKind>) -> (Sprite, f32, [f32; 4]) {
    let (sprite, scale) = kind.map_or((sprite_map::UNKNOWN, 1.0), |kind| sprite_map::enemy(kind.name));
    let (width, height) = (sprite.size().0 * scale, sprite.size().1 * scale);
    let walks = kind.is_some_and(|kind| matches!(kind.class, EnemyClass::Ground | EnemyClass::Boss));
    let floor = view.floor_under((enemy.x, enemy.y)).filter(|_| walks && sprite.0 != "phoenix");
    let top = floor.map_or(enemy.y as f32, |floor| floor as f32 - height).max(0.0);
    (sprite, scale, [(enemy.x as f32).min(view.width() as f32 - width), top, width, height])
}

struct Painter<'a> {
    scene: &'a mut Scene,
    view: &'a RoomView,
    palette: Palette,
    nodes: Vec<Node>,
}

impl Painter<'_> {
    fn backdrop(&mut self) {
        let (width, height) = (self.view.width() as f32, HEIGHT as f32);
        let paint = if self.view.layout.tile_set() == 1 { sky(self.scene) } else { self.palette.backdrop(self.scene) };
        self.nodes.push(Node::rect(0.0, 0.0, width, height).fill(paint));
    }

    fn commands(&mut self, paint: fn(&mut Self, Command)) {
        let view = self.view;
        view.layout
            .commands
            .iter()
            .filter(|command| command.x < view.width())
            .for_each(|&command| paint(self, command));
    }

    fn behind_tiles(&mut self, Command { x, kind }: Command) {
        match kind {
            CommandKind::Object { y, id } => {
                let Object { kind, width, height } = Object::new(id, y, self.view.great);
                let shaded = self.palette.carving().mix(BLACK, 0.2);
                let sprite = match kind {
                    ObjectKind::Curtains => Sprite("curtain", self.palette.cloth),
                    ObjectKind::CastleBricks | ObjectKind::CastleSteps => Sprite("steel", shaded.mix(BLACK, 0.5)),
                    ObjectKind::Pillar => Sprite("pillar", shaded),
                    ObjectKind::ElectricBarrier => Sprite("barrier", CYAN),
                    ObjectKind::LargeCloud => Sprite("cloud", Colour(0x8b93c4)),
                    ObjectKind::SmallCloud => Sprite("wisp", Colour(0x7078ad)),
                    _ => return,
                };
                let paint = sprite.paint(self.scene);
                let (width, height) = (width.min(self.view.width() - x), height.min(HEIGHT - y));
                self.nodes.push(Node::rect(0.0, 0.0, width as f32, height as f32).fill(paint).at(x as f32, y as f32));
                if kind == ObjectKind::Pillar {
                    self.stamp(Sprite("capital", shaded), x as f32, y as f32);
                }
            }
            CommandKind::Elevator { .. } if self.view.elevator() == Some(x) => {
                let is_open = |y: &usize| !self.view.is_ground(x, *y) || !self.view.is_ground(x + 1, *y);
                let top = (0..CAR_ROW).rev().take_while(is_open).last().unwrap_or(CAR_ROW);
                let bottom = (CAR_ROW..HEIGHT).take_while(is_open).last().unwrap_or(CAR_ROW) + 1;
                let (x, top, length) = (x as f32, top as f32, (bottom - top) as f32);
                let mut cables = Path::new();
                cables.rect(x + PIXEL, top, PIXEL, length).rect(x + 2.0 - 2.0 * PIXEL, top, PIXEL, length);
                self.nodes.push(Node::rect(x, top, 2.0, length).fill(CYAN).opacity(0.12));
                self.nodes.push(Node::path(cables).fill(CYAN).opacity(0.55));
            }
            _ => {}
        }
    }

    fn tiles(&mut self) {
        let view = self.view;
        let cells = |is: &dyn Fn(usize, usize) -> bool| {
            Some(Path::cells(view.width(), HEIGHT, is)).filter(|path| !path.is_empty())
        };
        let of_kind = |tile: Tile| {
            let rows: [Columns; HEIGHT] = std::array::from_fn(|y| view.tiles.columns_of(tile, y));
            rows.iter().any(|row| !row.is_empty()).then(|| cells(&|x, y| rows.get(y).is_some_and(|row| row.has(x))))?
        };
        let mut layers = Vec::new();
        if view.layout.commands.iter().any(|command| matches!(command.kind, CommandKind::Lava { .. })) {
            let is_deep = |x: usize, y: usize| view.is_lava(x, y.saturating_sub(1));
            let surface = cells(&|x, y| view.is_lava(x, y) && !is_deep(x, y));
            let depths = cells(&|x, y| view.is_lava(x, y) && is_deep(x, y));
            layers.extend(surface.map(|path| Node::path(path).fill(LAVA.paint(self.scene))));
            layers.extend(depths.map(|path| Node::path(path).fill(Sprite("lava", RED).paint(self.scene))));
        }
        if let Some(path) = of_kind(Tile::FalseWall) {
            layers.push(Node::path(path).fill(self.palette.wall(self.scene)).opacity(0.4));
        }
        if let Some(path) = of_kind(Tile::Brick) {
            layers.push(Node::path(path.clone()).fill(BLACK).opacity(0.5).at(2.0 * PIXEL, 2.0 * PIXEL));
            layers.push(Node::path(path.clone()).fill(self.palette.edge()).at(0.0, -PIXEL));
            layers.push(Node::path(path).fill(self.palette.wall(self.scene)));
        }
        for (tile, sprite) in BLOCKS.into_iter().chain([(Tile::Canopy, Sprite("canopy", self.palette.cloth))]) {
            layers.extend(of_kind(tile).map(|path| Node::path(path).fill(sprite.paint(self.scene))));
        }
        self.nodes.push(Node::group(layers).crisp());
    }

    fn before_tiles(&mut self, Command { x, kind }: Command) {
        let (left, carving) = (x as f32, self.palette.carving());
        match kind {
            CommandKind::Object { y, id } => {
                let sprite = match Object::painted(id, y, self.view.great).kind {
                    ObjectKind::Window => Sprite("window", carving),
                    ObjectKind::DragonHead => Sprite("dragon", carving),
                    ObjectKind::WolfHead => {
                        let head = Sprite("wolf", carving).node(self.scene);
                        return self.nodes.push(head.scaled(-1.0, 1.0).at(left + 1.0, y as f32));
                    }
                    ObjectKind::CrystalStatue => {
                        let shrine = Sprite("shrine", carving).node(self.scene);
                        return self.nodes.push(shrine.scaled(2.0, 2.0).at(left, y as f32));
                    }
                    ObjectKind::KnightStatue | ObjectKind::FokkaStatue => Sprite("statue", carving),
                    ObjectKind::SleepingZelda => Sprite("sleeper", carving),
                    ObjectKind::LockedDoor => return self.door(x, y),
                    ObjectKind::Unknown => sprite_map::UNKNOWN,
                    _ => return,
                };
                self.stamp(sprite, left, (y as f32).min(HEIGHT as f32 - sprite.size().1));
            }
            CommandKind::Collectable { y, id } if self.view.starts_taken(x) => {
                self.stamp_absent(sprite_map::item(Collectable(id)), left, y as f32);
            }
            CommandKind::Collectable { y, id } => {
                if Collectable(id).is_major() {
                    let glow = |radius: f32| Node::circle(left + 0.5, y as f32 + 0.5, radius).fill(GOLD).opacity(0.2);
                    self.nodes.extend([glow(1.6), glow(1.1)]);
                }
                self.stamp(sprite_map::item(Collectable(id)), left, y as f32);
            }
            CommandKind::Elevator { lift } => {
                let stamp = if self.view.elevator() == Some(x) { Self::stamp } else { Self::stamp_absent };
                stamp(self, Sprite("car", GREY), left, CAR_ROW as f32 - f32::from(lift) / 2.0);
            }
            _ => {}
        }
    }

    /// A locked door, or only its frame if it starts open or the game never makes it.
    fn door(&mut self, x: usize, y: usize) {
        let (width, height) = DOOR.size();
        let (left, top) = (x as f32, (y as f32).min(HEIGHT as f32 - height));
        if self.view.shut_door() == Some((x, y)) {
            self.stamp(DOOR, left, top);
        } else {
            let frame = Node::rect(left + PIXEL, top + PIXEL, width - 2.0 * PIXEL, height - 2.0 * PIXEL);
            self.nodes.push(frame.stroke(GREY, PIXEL).dashed(0.25, 0.25));
        }
    }

    fn stamp_absent(&mut self, sprite: Sprite, x: f32, y: f32) {
        self.nodes.push(sprite.node(self.scene).at(x, y).opacity(ABSENT));
    }

    fn enemy(&mut self, enemy: Enemy, kind: Option<EnemyKind>, appears: bool) {
        let (sprite, scale, [x, y, width, height]) = figure(self.view, enemy, kind);
        if kind.is_some_and(|kind| kind.class == EnemyClass::Generator) {
            let ring = Node::circle(x + width / 2.0, y + height / 2.0, height / 2.0 + 0.4);
            self.nodes.push(ring.stroke(sprite.1, PIXEL).dashed(0.25, 0.25));
        }
        let mut node = sprite.node(self.scene).at(x, y);
        if scale != 1.0 {
            node = node.scaled(scale, scale);
        }
        self.nodes.push(if appears { node } else { node.opacity(ABSENT) });
    }

    fn stamp(&mut self, sprite: Sprite, x: f32, y: f32) {
        self.nodes.push(sprite.node(self.scene).at(x, y));
    }
}

fn sky(scene: &mut Scene) -> Paint {
    const WIDTH: u16 = 32;
    scene.pattern("night-sky", WIDTH.into(), HEIGHT as f32, || {
        let band = |(colour, top): (Colour, f32)| Node::rect(0.0, top, WIDTH.into(), HEIGHT as f32 - top).fill(colour);
        let mut stars = Path::new();
        for star in 1..24_u16 {
            // Squares scatter well enough, and are the same every time.
            let (x, y) = (star * star * 37 % (WIDTH * 8), (star * star * 13 + star * 7) % 60);
            stars.rect(f32::from(x) * PIXEL, f32::from(y) * PIXEL, PIXEL, PIXEL);
        }
        let bands = SKY.into_iter().zip([0.0, 3.0, 5.5, 7.5, 9.0]).map(band);
        Node::group(bands.chain([Node::path(stars).fill(WHITE).opacity(0.7)])).crisp()
    })
}
