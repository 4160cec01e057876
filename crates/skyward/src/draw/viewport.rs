//! The part of the world that a top view shows, and its position in the picture.

use roomwright_core::scene::{Anchor, Node, Path, theme};

/// A position seen from above: the game's x and z.
pub type Point = (f32, f32);

/// The largest map, in pixels.
const MAX_PIXELS: [f32; 2] = [1280.0, 1000.0];
const MIN_PIXELS: [f32; 2] = [640.0, 440.0];
/// The smallest extent that a map shows, in the game's units.
const MIN_EXTENT: f32 = 1200.0;
/// A larger coordinate is a mistake, and is not drawn.
const WORLD_LIMIT: f32 = 1e8;
pub const LEFT: f32 = 64.0;
pub const TOP: f32 = 64.0;

pub fn is_in_world(point: &Point) -> bool {
    point.0.abs() < WORLD_LIMIT && point.1.abs() < WORLD_LIMIT
}

/// A rectangle of the world: its least and its greatest corner.
#[derive(Clone, Copy)]
pub struct Bounds(Point, Point);

impl Bounds {
    /// The bounds of nearly all points, if a few distant points would make that area tiny on the map.
    pub fn of_majority(points: &[Point]) -> Option<Self> {
        const FEWEST: usize = 40;
        let [xs, zs] = [0, 1].map(|axis| {
            let mut along: Vec<f32> = points.iter().map(|point| [point.0, point.1][axis]).collect();
            along.sort_by(f32::total_cmp);
            along
        });
        let last = points.len().checked_sub(1).filter(|&last| last >= FEWEST)?;
        let reach = |skipped: usize| (xs[last - skipped] - xs[skipped]).max(zs[last - skipped] - zs[skipped]);
        let (skipped, margin) = (last / 20, reach(last / 20).max(MIN_EXTENT) / 4.0);
        let corner = |index: usize, outward: f32| (xs[index] + outward, zs[index] + outward);
        (reach(0) > 16.0 * margin).then(|| Self(corner(skipped, -margin), corner(last - skipped, margin)))
    }

    pub fn contains(self, (x, z): Point) -> bool {
        (self.0.0..=self.1.0).contains(&x) && (self.0.1..=self.1.1).contains(&z)
    }
}

pub struct Viewport {
    least: [f32; 2],
    most: [f32; 2],
    /// Pixels per game unit.
    pub scale: f32,
}

impl Viewport {
    /// Shows all of `points`, and as much of `outlines` as lies near them.
    pub fn around(points: &[Point], outlines: &[Point]) -> Self {
        let span = |points: &[Point], axis: usize| {
            let along = points.iter().map(|point| [point.0, point.1][axis]);
            along.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), at| (least.min(at), most.max(at)))
        };
        let tight = [0, 1].map(|axis| if points.is_empty() { (0.0, 0.0) } else { span(points, axis) });
        let reach = tight.iter().map(|(least, most)| most - least).fold(MIN_EXTENT, f32::max);
        let spans = [0, 1].map(|axis| {
            let ((least, most), (outer_least, outer_most)) = (tight[axis], span(outlines, axis));
            let (start, end) =
                (outer_least.clamp(least - reach / 8.0, least), outer_most.clamp(most, most + reach / 8.0));
            (start - reach / 16.0, end + reach / 16.0)
        });
        let scale = (0..2)
            .map(|axis| MAX_PIXELS[axis] / (spans[axis].1 - spans[axis].0).max(MIN_EXTENT))
            .fold(f32::INFINITY, f32::min);
        let half = |axis: usize| (spans[axis].1 - spans[axis].0).max(MIN_PIXELS[axis] / scale) / 2.0;
        let middle = |axis: usize| spans[axis].0.midpoint(spans[axis].1);
        let [least, most] = [-1.0, 1.0].map(|side| [0, 1].map(|axis| middle(axis) + side * half(axis)));
        Self { least, most, scale }
    }

    /// The map's width and height in pixels.
    pub fn size(&self) -> [f32; 2] {
        [0, 1].map(|axis| ((self.most[axis] - self.least[axis]) * self.scale).round())
    }

    pub fn to_pixels(&self, (x, z): Point) -> Point {
        (LEFT + (x - self.least[0]) * self.scale, TOP + (z - self.least[1]) * self.scale)
    }

    /// A group whose coordinates are the game's x and z.
    pub fn world(&self, nodes: Vec<Node>) -> Node {
        let (x, y) = self.to_pixels((0.0, 0.0));
        Node::group(nodes).scaled(self.scale, self.scale).at(x, y)
    }

    /// The part of a convex outline that is inside the map.
    pub fn clip(&self, mut corners: Vec<Point>) -> Vec<Point> {
        for (axis, edge, sign) in
            [0, 1].into_iter().flat_map(|axis| [(axis, self.least[axis], 1.0), (axis, self.most[axis], -1.0)])
        {
            let depth = |point: Point| ([point.0, point.1][axis] - edge) * sign;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let kept = sides.flat_map(|(&from, &to)| {
                let part = depth(from) / (depth(from) - depth(to));
                let crossing = (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part);
                [(depth(from) >= 0.0).then_some(from), ((depth(from) >= 0.0) != (depth(to) >= 0.0)).then_some(crossing)]
            });
            corners = kept.flatten().collect();
        }
        corners
    }

    /// The map's background, with lines at round coordinates.
    pub fn grid(&self) -> Node {
        const PIXELS_APART: f32 = 90.0;
        let [width, height] = self.size();
        let mut steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f32.powi(power)));
        let step = steps.find(|step| step * self.scale >= PIXELS_APART).unwrap_or(WORLD_LIMIT);
        let (mut lines, mut numbers) = (Path::new(), Vec::new());
        for axis in [0, 1] {
            for at in ((self.least[axis] / step).ceil() as i32..=(self.most[axis] / step).floor() as i32)
                .map(|line| line as f32 * step)
            {
                let (x, y) = self.to_pixels((at, at));
                let number = |x, y, anchor| Node::text(x, y, 10.0, at.to_string()).fill(theme::MUTED).anchor(anchor);
                if axis == 0 {
                    lines.move_to(x, TOP).line_to(x, TOP + height);
                    numbers.push(number(x, TOP + height + 16.0, Anchor::Middle));
                } else {
                    lines.move_to(LEFT, y).line_to(LEFT + width, y);
                    numbers.push(number(LEFT - 6.0, y + 3.5, Anchor::End));
                }
            }
        }
        let ground = Node::rect(LEFT, TOP, width, height)
            .fill(theme::PANEL.mix(theme::BACKGROUND, 0.5))
            .stroke(theme::LINE, 1.0);
        Node::group([ground, Node::path(lines).stroke(theme::LINE, 1.0).opacity(0.45)].into_iter().chain(numbers))
            .ignores_pointer()
    }
}
