use roomwright_core::scene::{Anchor, Colour, Drawing, Node, Picture, Scene, shorten, theme};

use super::{Distribution, Stats};

const WIDTH: f32 = 1200.0;
const MARGIN: f32 = 24.0;
const LINE: f32 = 20.0;

impl Stats {
    /// The plots, for a page or a picture.
    pub fn draw(&self) -> Drawing {
        let picture = |name: &str, title: &str, caption: String, scene| Picture {
            name: name.into(),
            title: title.into(),
            caption,
            scene,
        };
        let short = "Each bar compares the rooms that a palace used, on average, with the layouts that it may use. \
            A red bar means that at least a tenth of palaces ran out.";
        let pictures = vec![
            picture(
                "shapes",
                "Shapes",
                format!("Each figure summed over a set's palaces. {}.", self.headline()),
                self.plot_figures(),
            ),
            picture("exits", "Supply by exits", short.into(), self.plot_supply()),
            picture(
                "use",
                "Room use",
                "Each bar is a room, most used first. Point at one for its name.".into(),
                self.plot_use(),
            ),
            picture("unused", "Never used", "The enabled rooms that no set held, and why.".into(), self.list_unused()),
        ];
        Drawing { title: "Pool statistics".into(), pictures }
    }

    fn plot_figures(&self) -> Scene {
        const ACROSS: usize = 4;
        let varying: Vec<_> = self.figures.iter().filter(|figure| figure.set.most > figure.set.least).collect();
        let (width, height) = ((WIDTH - MARGIN) / ACROSS as f32, 190.0);
        let mut scene = Scene::new(WIDTH, MARGIN + height * varying.len().div_ceil(ACROSS) as f32);
        for (index, figure) in varying.into_iter().enumerate() {
            let colour = theme::SERIES[index % theme::SERIES.len()];
            let plot = histogram(&figure.figure, &figure.set, colour, width - MARGIN, height - MARGIN);
            scene.add(plot.at(MARGIN + (index % ACROSS) as f32 * width, MARGIN + (index / ACROSS) as f32 * height));
        }
        scene
    }

    fn plot_supply(&self) -> Scene {
        let (half, label_width) = (WIDTH / 2.0, 170.0);
        let mut scene = Scene::new(WIDTH, 2.0 * MARGIN + LINE * (1 + self.shapes.len() / 2) as f32);
        let most = self.shapes.iter().map(|shape| shape.used.max(shape.layouts as f64)).fold(1.0, f64::max) as f32;
        let scale = (half - label_width - 150.0) / most;
        for (left, (palaces, title)) in
            [0.0, half].into_iter().zip([("regular", "Palaces 1 to 6"), ("great", "Great Palace")])
        {
            scene.add(Node::text(left + MARGIN, MARGIN + 8.0, 15.0, title).bold());
            for (row, shape) in (1..).zip(self.shapes.iter().filter(|shape| shape.palaces == palaces)) {
                let (used, layouts) = (shape.used as f32 * scale, shape.layouts as f32 * scale);
                let bar = Node::group([
                    Node::text(-8.0, 12.0, 12.0, shape.exits.join(" ")).anchor(Anchor::End),
                    Node::rect(0.0, 0.0, layouts, 15.0).fill(theme::LINE),
                    Node::rect(0.0, 0.0, used, 15.0).fill(if shape.is_short { theme::BAD } else { theme::SERIES[0] }),
                    Node::text(used.max(layouts) + 6.0, 12.0, 11.0, format!("{:.1} of {}", shape.used, shape.layouts))
                        .fill(theme::MUTED),
                ]);
                let tooltip =
                    format!("{}\nran out in {:.0}% of palaces", shape.exits.join(", "), 100.0 * shape.ran_out);
                scene.add(bar.tooltip(tooltip).at(left + MARGIN + label_width, MARGIN + LINE * row as f32));
            }
        }
        scene
    }

    fn plot_use(&self) -> Scene {
        let (used, height, left) = (self.used_rooms(), 280.0, 80.0);
        let mut scene = Scene::new(WIDTH, height + 2.0 * MARGIN);
        // Entrances appear in half of all sets and rare drops in one of a thousand, so the scale is logarithmic.
        let digits = used.first().map_or(1, |room| room.uses.ilog10() + 1);
        let level = |uses: usize| height * (1.0 + (uses as f32).log10()) / (digits + 1) as f32;
        for uses in (0..=digits).map(|power| 10_usize.pow(power)) {
            let y = MARGIN + height - level(uses);
            scene.add(Node::rect(left, y, WIDTH - left - MARGIN, 1.0).fill(theme::LINE));
            scene.add(Node::text(left - 8.0, y + 4.0, 11.0, uses.to_string()).fill(theme::MUTED).anchor(Anchor::End));
        }
        let step = (WIDTH - left - MARGIN) / used.len().max(1) as f32;
        let bars = used.iter().enumerate().map(|(place, room)| {
            Node::rect(left + place as f32 * step, MARGIN + height - level(room.uses), step, level(room.uses))
                .tooltip(format!("{}\nused {} times", room.name, room.uses))
                .key(format!("pool_index={}", room.pool_index))
        });
        scene.add(Node::group(bars).fill(theme::SERIES[0]).crisp());
        scene
    }

    fn list_unused(&self) -> Scene {
        let unused = self.unused_rooms();
        let mut scene = Scene::new(WIDTH, 2.0 * MARGIN + LINE * unused.len().max(1) as f32);
        if unused.is_empty() {
            scene.add(Node::text(MARGIN, MARGIN + 14.0, 13.0, "Every enabled room was used.").fill(theme::GOOD));
        }
        for (row, (room, reason)) in unused.into_iter().enumerate() {
            let line = Node::group([
                Node::text(36.0, 0.0, 12.0, room.pool_index.to_string()).fill(theme::MUTED).anchor(Anchor::End),
                Node::text(48.0, 0.0, 13.0, shorten(&room.name, 13.0, 380.0)),
                Node::text(440.0, 0.0, 13.0, shorten(reason, 12.0, WIDTH - 440.0 - MARGIN)).fill(theme::MUTED),
            ]);
            let line = line.tooltip(format!("{}\n{reason}", room.name)).key(format!("pool_index={}", room.pool_index));
            scene.add(line.at(MARGIN, MARGIN + 14.0 + LINE * row as f32));
        }
        scene
    }
}

fn histogram(title: &str, distribution: &Distribution, colour: Colour, width: f32, height: f32) -> Node {
    let (pad, top, base) = (12.0, 36.0, height - 24.0);
    let tallest = distribution.histogram.iter().copied().max().unwrap_or(1) as f32;
    let step = (width - 2.0 * pad) / distribution.histogram.len() as f32;
    let bars = (distribution.least..).zip(&distribution.histogram).map(|(value, &count)| {
        let rise = (base - top) * count as f32 / tallest;
        let x = pad + (value - distribution.least) as f32 * step;
        Node::rect(x, base - rise, step * 0.88, rise).tooltip(format!("{title} {value}\n{count} sets"))
    });
    let small = |x, y, text: String| Node::text(x, y, 11.0, text).fill(theme::MUTED);
    Node::group([
        Node::rounded(0.0, 0.0, width, height, 8.0).fill(theme::PANEL),
        Node::text(pad, 22.0, 14.0, title).bold(),
        small(width - pad, 22.0, format!("mean {:.1}", distribution.mean)).anchor(Anchor::End),
        Node::group(bars).fill(colour),
        small(pad, height - 8.0, distribution.least.to_string()),
        small(width - pad, height - 8.0, distribution.most.to_string()).anchor(Anchor::End),
    ])
}
