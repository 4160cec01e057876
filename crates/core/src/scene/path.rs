use super::markup::push_number;

/// An outline made of lines and curves. One path may hold many pieces, which keeps tile pictures small.
#[derive(Clone, Debug, Default)]
pub struct Path(pub(super) String);

impl Path {
    /// An empty outline.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through the points.
    pub fn through(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let mut path = Self::new();
        for (x, y) in points {
            path.command(if path.is_empty() { 'M' } else { 'L' }, &[x, y]);
        }
        path
    }

    /// A closed shape with these corners.
    pub fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let mut path = Self::through(corners);
        path.close();
        path
    }

    /// A triangle of the given length whose tip is at `tip`, pointing away from `from`.
    pub fn arrowhead(from: (f32, f32), tip: (f32, f32), length: f32) -> Self {
        let (dx, dy) = (tip.0 - from.0, tip.1 - from.1);
        let scale = length / (dx * dx + dy * dy).sqrt().max(f32::EPSILON);
        let (dx, dy) = (dx * scale, dy * scale);
        Self::polygon([
            tip,
            (tip.0 - dx - dy / 2.0, tip.1 - dy + dx / 2.0),
            (tip.0 - dx + dy / 2.0, tip.1 - dy - dx / 2.0),
        ])
    }

    /// Straight lines through the points, with corners rounded to `radius` where there is enough space.
    pub fn rounded(points: &[(f32, f32)], radius: f32) -> Self {
        let mut path = Self::through(points.first().copied());
        for corner in points.windows(3) {
            let (x, y) = corner[1];
            let [before, after] = [corner[0], corner[2]].map(|(other_x, other_y)| {
                let (dx, dy) = (other_x - x, other_y - y);
                let share = (radius / (dx * dx + dy * dy).sqrt().max(f32::EPSILON)).min(0.5);
                (x + dx * share, y + dy * share)
            });
            path.line_to(before.0, before.1).bend_to((x, y), after.0, after.1);
        }
        if let [_, .., (x, y)] = *points {
            path.line_to(x, y);
        }
        path
    }

    /// The unit cells of a grid for which `filled(x, y)` holds, joined into rectangles.
    pub fn cells(width: usize, height: usize, filled: impl Fn(usize, usize) -> bool) -> Self {
        let mut path = Self::new();
        let mut left: Vec<bool> = Vec::with_capacity(width * height);
        (0..height).for_each(|y| left.extend((0..width).map(|x| filled(x, y))));
        for y in 0..height {
            let mut x = 0;
            while x < width {
                let run = left[y * width + x..(y + 1) * width].iter().take_while(|&&cell| cell).count();
                if run > 0 {
                    let rows = left[y * width..].chunks_mut(width).map(|row| &mut row[x..x + run]);
                    let rows = rows.map_while(|row| row.iter().all(|&cell| cell).then(|| row.fill(false))).count();
                    path.rect(x as f32, y as f32, run as f32, rows as f32);
                }
                x += run + 1;
            }
        }
        path
    }

    /// Adds another outline's pieces.
    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.0.push_str(&other.0);
        self
    }

    /// Starts a new piece.
    pub fn move_to(&mut self, x: f32, y: f32) -> &mut Self {
        self.command('M', &[x, y])
    }

    /// Draws a straight line.
    pub fn line_to(&mut self, x: f32, y: f32) -> &mut Self {
        self.command('L', &[x, y])
    }

    /// Draws a curve that bends towards `control`.
    pub fn bend_to(&mut self, control: (f32, f32), x: f32, y: f32) -> &mut Self {
        self.command('Q', &[control.0, control.1, x, y])
    }

    /// Draws a curve that leaves towards `first` and arrives from `second`.
    pub fn curve_to(&mut self, first: (f32, f32), second: (f32, f32), x: f32, y: f32) -> &mut Self {
        self.command('C', &[first.0, first.1, second.0, second.1, x, y])
    }

    /// Closes the current piece.
    pub fn close(&mut self) -> &mut Self {
        self.command('z', &[])
    }

    /// Adds a rectangle as a separate piece.
    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32) -> &mut Self {
        self.move_to(x, y).command('h', &[width]).command('v', &[height]).command('h', &[-width]).close()
    }

    /// Whether nothing was drawn.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn command(&mut self, letter: char, numbers: &[f32]) -> &mut Self {
        self.0.push(letter);
        for (index, &number) in numbers.iter().enumerate() {
            if index > 0 {
                self.0.push(' ');
            }
            push_number(&mut self.0, number);
        }
        self
    }
}
