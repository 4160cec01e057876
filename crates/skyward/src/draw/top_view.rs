//! A stage or room from above.

use std::{cmp::Reverse, collections::BTreeMap, f32::consts::TAU};

use roomwright_core::{
    scene::{Colour, Node, Path, Picture, Scene, text_width, theme},
    words,
};
use rustc_hash::FxHashSet;

use super::viewport::{Bounds, LEFT, Point, TOP, Viewport, is_in_world};
use crate::{
    flags::FlagQuery,
    model::{FlagKind, Layer, ObjectWord, SectionEntry, StageFile, Tag, game},
};

const LEGEND_WIDTH: f32 = 190.0;
const LEGEND_LINE: f32 = 20.0;
const LABEL_SIZE: f32 = 10.0;
const TRIGGER_SECTIONS: [Tag; 3] = [Tag::STAG, Tag::STAS, Tag::SNDT];
/// A size below this is a prop's scale rather than an extent.
const MIN_EXTENT: f32 = 20.0;
const PATH_COLOUR: Colour = theme::SERIES[5];

/// What a marker stands for, from the lowest to the highest priority for a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum MarkerKind {
    Trigger,
    Object,
    Item,
    Exit,
    Entrance,
}

impl MarkerKind {
    const NAMES: [(Self, &str); 5] = [
        (Self::Object, "object"),
        (Self::Item, "item or chest"),
        (Self::Trigger, "trigger"),
        (Self::Exit, "exit"),
        (Self::Entrance, "entrance"),
    ];

    pub(super) fn of(entry: &SectionEntry) -> Self {
        match entry.address.tag {
            Tag::PLY => Self::Entrance,
            _ if exit_of(entry).is_some() => Self::Exit,
            _ if entry.uses().iter().any(|found| found.flag.kind == FlagKind::Item) => Self::Item,
            tag if TRIGGER_SECTIONS.contains(&tag) => Self::Trigger,
            _ => Self::Object,
        }
    }

    /// The symbol, centred on the origin, in pixels, facing down.
    fn symbol(self, colour: Colour) -> Node {
        let filled = |shape: Node| shape.fill(colour).stroke(theme::BACKGROUND, 1.0);
        match self {
            Self::Trigger => Node::rect(-3.0, -3.0, 6.0, 6.0).fill(theme::BACKGROUND).stroke(colour, 1.2),
            Self::Object => filled(Node::circle(0.0, 0.0, 4.0)),
            Self::Item => filled(Node::path(Path::polygon([(0.0, -6.5), (5.5, 0.0), (0.0, 6.5), (-5.5, 0.0)]))),
            Self::Exit => Node::circle(0.0, 0.0, 5.0).fill(theme::BACKGROUND).stroke(colour, 2.5),
            Self::Entrance => Node::path(Path::polygon([(0.0, 8.0), (-6.0, -6.0), (0.0, -3.0), (6.0, -6.0)]))
                .fill(theme::GOOD)
                .stroke(theme::BACKGROUND, 1.0),
        }
    }
}

/// An object or entrance on the map.
struct Marker<'a> {
    entry: SectionEntry<'a>,
    at: Point,
    kind: MarkerKind,
    is_highlighted: bool,
}

/// The exit that an object leads through.
pub(super) fn exit_of<'a>(entry: &SectionEntry<'a>) -> Option<SectionEntry<'a>> {
    let (_, tag, index) = entry.links().find(|(_, to, _)| *to == Tag::SCEN)?;
    entry.linked(tag, index)
}

pub(super) fn from_above(position: Option<[f32; 3]>) -> Option<Point> {
    position.map(|[x, _, z]| (x, z)).filter(is_in_world)
}

/// The direction that an entry faces, in full turns. `None` if its angle holds a parameter instead.
pub(super) fn heading(entry: &SectionEntry) -> Option<f32> {
    let is_parameter = entry.actor().named_bits(ObjectWord::AngleY) != 0;
    let angle = entry.integer("angley").or(entry.integer("angle")).filter(|_| !is_parameter)?;
    Some(angle as f32 / 65536.0)
}

/// The corners of an area or a trigger's volume.
pub(super) fn outline(entry: &SectionEntry) -> Option<Vec<Point>> {
    let has_extent = entry.address.tag == Tag::AREA || TRIGGER_SECTIONS.contains(&entry.address.tag);
    let (x, z) = from_above(entry.position()).filter(|_| has_extent)?;
    let (width, depth) = from_above(entry.vector("size")).filter(|size| size.0.min(size.1) >= MIN_EXTENT)?;
    let (sin, cos) = (heading(entry).unwrap_or(0.0) * TAU).sin_cos();
    let corner = |(right, ahead): Point| {
        (x + right * width * cos + ahead * depth * sin, z - right * width * sin + ahead * depth * cos)
    };
    Some([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).into())
}

/// A curved path's points each have a position and two handles. The line goes through the positions.
pub(super) fn route(path: &SectionEntry) -> Vec<Point> {
    path.points().iter().filter_map(|point| from_above(point.position().or(point.vector("pos1")))).collect()
}

pub(super) fn tooltip(entry: &SectionEntry) -> String {
    let place = entry.position().map(|[x, y, z]| format!("at {x}, {y}, {z}"));
    let exit = exit_of(entry).and_then(|exit| {
        Some(format!("leads to {} room {} entrance {}", exit.name(), exit.integer("room")?, exit.integer("entrance")?))
    });
    std::iter::once(entry.to_string()).chain(place).chain(exit).chain(entry.details()).collect::<Vec<_>>().join("\n")
}

/// Draws one stage with the given layers and those that are always loaded, or with all layers if none is given. If a
/// few distant objects would make the rest tiny, a close-up comes first.
pub fn pictures(files: &[&StageFile], layers: &[Layer], flag: Option<&FlagQuery>) -> Vec<Picture> {
    let is_shown = |layer: Layer| layers.is_empty() || layer.is_always_loaded() || layers.contains(&layer);
    let entries: Vec<SectionEntry> =
        files.iter().flat_map(|file| file.entries_where(|layer, _| is_shown(layer))).collect();
    let (name, title) = headings(files, layers);
    let places: Vec<Point> = entries.iter().filter_map(|entry| from_above(entry.position())).collect();
    let close_up = Bounds::of_majority(&places).map(|majority| {
        let is_inside = |entry: &&SectionEntry| {
            from_above(entry.position()).into_iter().chain(route(entry)).all(|at| majority.contains(at))
        };
        let inside: Vec<SectionEntry> = entries.iter().filter(is_inside).copied().collect();
        picture(files, &inside, flag, [format!("{name} close-up"), format!("{title} · close-up")])
    });
    close_up.into_iter().chain([picture(files, &entries, flag, [name, title])]).collect()
}

fn picture(files: &[&StageFile], entries: &[SectionEntry], flag: Option<&FlagQuery>, headings: [String; 2]) -> Picture {
    let [name, title] = headings;
    let markers = entries.iter().filter_map(|&entry| {
        let at = from_above(entry.position()).filter(|_| entry.is_object() || entry.address.tag == Tag::PLY)?;
        let is_highlighted = flag.is_some_and(|flag| entry.uses_flag(flag));
        Some(Marker { entry, at, kind: MarkerKind::of(&entry), is_highlighted })
    });
    let mut markers: Vec<Marker> = markers.collect();
    markers.sort_by_key(|marker| (marker.is_highlighted, marker.kind));
    let outlines: Vec<_> = entries.iter().filter_map(|entry| Some((entry, outline(entry)?))).collect();
    let routes: Vec<_> =
        entries.iter().map(|entry| (entry, route(entry))).filter(|(_, points)| !points.is_empty()).collect();
    let points: Vec<Point> =
        markers.iter().map(|marker| marker.at).chain(routes.iter().flat_map(|(_, own)| own.iter().copied())).collect();
    let corners: Vec<Point> = outlines.iter().flat_map(|(_, corners)| corners.iter().copied()).collect();

    let view =
        TopView { viewport: Viewport::around(&points, &corners), colours: layer_colours(files), fades: flag.is_some() };
    let mut world: Vec<Node> = outlines.into_iter().map(|(entry, corners)| view.volume(entry, corners)).collect();
    world.extend(routes.iter().map(|(entry, points)| view.path(entry, points)));
    world.extend(markers.iter().map(|marker| view.marker(marker)));

    let count =
        |tag: fn(Tag) -> bool, noun| words::count(entries.iter().filter(|entry| tag(entry.address.tag)).count(), noun);
    let mut facts = vec![
        count(Tag::holds_objects, "object"),
        count(|tag| tag == Tag::PLY, "entrance"),
        count(|tag| tag == Tag::AREA, "area"),
        count(|tag| [Tag::PATH, Tag::SPTH].contains(&tag), "path"),
    ];
    facts.extend(
        flag.map(|flag| format!("{} on {flag}", markers.iter().filter(|marker| marker.is_highlighted).count())),
    );
    let caption = facts.join(", ");

    let [width, height] = view.viewport.size();
    let legend = view.legend(&markers);
    let mut scene = Scene::new(LEFT + width + LEGEND_WIDTH, TOP + height.max(legend.len() as f32 * LEGEND_LINE) + 32.0);
    scene.has_heading = true;
    scene.add(Node::text(LEFT, 30.0, 18.0, &title).bold());
    scene.add(Node::text(LEFT, 50.0, 12.0, format!("{caption}; x to the right, z downward")).fill(theme::MUTED));
    scene.add(view.viewport.grid());
    scene.add(view.viewport.world(world));
    scene.add(view.labels(&markers));
    let lines = legend.into_iter().zip(0u8..).map(|(line, row)| line.at(0.0, f32::from(row) * LEGEND_LINE));
    scene.add(Node::group(lines).at(LEFT + width + 28.0, TOP + 10.0));
    Picture { name, title, caption, scene }
}

/// The picture's file name and its title.
fn headings(files: &[&StageFile], layers: &[Layer]) -> (String, String) {
    let mut place = vec![if let [only] = files { only.to_string() } else { files[0].stage().into() }];
    place.extend((!layers.is_empty()).then(|| words::list(layers, "and")));
    let region = game::region_name(files[0].flag_index()).map(|name| format!(" · {name}"));
    (place.join(" "), place.join(", ") + &region.unwrap_or_default())
}

/// Each layer keeps its colour in every picture of its stage.
pub(super) fn layer_colours(files: &[&StageFile]) -> BTreeMap<Layer, Colour> {
    let mut colours: BTreeMap<_, _> =
        files.iter().flat_map(|file| file.objects()).map(|object| (object.address.layer, theme::MUTED)).collect();
    let others = [1, 3, 4, 6, 7, 2, 5].map(|index| theme::SERIES[index]);
    let mut next = (0..)
        .map(|index| others[index % 7].mix([theme::TEXT, theme::BAD][index / 7 % 2], (index / 7) as f32 * 0.3 % 0.8));
    for (layer, colour) in colours.iter_mut().filter(|(layer, _)| **layer != Layer::Root) {
        *colour = if layer.is_always_loaded() { theme::SERIES[0] } else { next.next().unwrap_or(theme::MUTED) };
    }
    colours
}

struct TopView {
    viewport: Viewport,
    colours: BTreeMap<Layer, Colour>,
    /// Whether markers that are not highlighted are faded.
    fades: bool,
}

impl TopView {
    fn colour(&self, entry: &SectionEntry) -> Colour {
        self.colours.get(&entry.address.layer).copied().unwrap_or(theme::MUTED)
    }

    fn pixels(&self, count: f32) -> f32 {
        count / self.viewport.scale
    }

    fn volume(&self, entry: &SectionEntry, corners: Vec<Point>) -> Node {
        let shape = Node::path(Path::polygon(self.viewport.clip(corners))).key(entry.key()).tooltip(tooltip(entry));
        match entry.address.tag {
            Tag::AREA => {
                shape.stroke(theme::TEXT, self.pixels(1.0)).dashed(self.pixels(5.0), self.pixels(4.0)).opacity(0.5)
            }
            _ => shape.stroke(self.colour(entry), self.pixels(1.0)).opacity(if self.fades { 0.12 } else { 0.25 }),
        }
    }

    fn path(&self, entry: &SectionEntry, points: &[Point]) -> Node {
        let line = Node::path(Path::through(points.iter().copied())).stroke(PATH_COLOUR, self.pixels(1.3));
        let dots = entry.points().into_iter().zip(points).map(|(point, &(x, z))| {
            Node::circle(0.0, 0.0, self.pixels(1.8)).fill(PATH_COLOUR).at(x, z).key(point.key())
        });
        let opacity = if self.fades { 0.25 } else { 0.7 };
        Node::group([line.key(entry.key()).tooltip(tooltip(entry))].into_iter().chain(dots)).opacity(opacity)
    }

    fn marker(&self, Marker { entry, at, kind, is_highlighted }: &Marker) -> Node {
        let colour = self.colour(entry);
        let mut parts = Vec::from_iter(is_highlighted.then(|| Node::circle(0.0, 0.0, 11.0).stroke(theme::ACCENT, 2.5)));
        let turn = heading(entry).map(|turns| -360.0 * turns);
        match (kind, turn) {
            (MarkerKind::Entrance, Some(degrees)) => parts.push(kind.symbol(colour).rotated(degrees)),
            (MarkerKind::Object, Some(degrees)) if degrees != 0.0 => {
                parts.push(Node::path(Path::through([(0.0, 0.0), (0.0, 8.0)])).stroke(colour, 1.2).rotated(degrees));
                parts.push(kind.symbol(colour));
            }
            _ => parts.push(kind.symbol(colour)),
        }
        let marker = Node::group(parts).scaled(self.pixels(1.0), self.pixels(1.0)).at(at.0, at.1);
        let marker = marker.key(entry.key()).tooltip(tooltip(entry));
        if self.fades && !is_highlighted { marker.opacity(0.3) } else { marker }
    }

    /// Labels as many markers as there is space for, the most important first.
    fn labels(&self, markers: &[Marker]) -> Node {
        const CELL: f32 = 4.0;
        let cells = |x: f32, y: f32, width: f32, height: f32| {
            let range = |start: f32, length: f32| (start / CELL) as i32..=((start + length) / CELL) as i32;
            range(x, width).flat_map(move |column| range(y, height).map(move |row| (column, row)))
        };
        let mut ranked: Vec<&Marker> = markers.iter().filter(|marker| marker.is_highlighted || !self.fades).collect();
        let spots = ranked.iter().map(|marker| self.viewport.to_pixels(marker.at));
        let mut taken: FxHashSet<_> = spots.flat_map(|(x, y)| cells(x - 2.0, y - 2.0, 4.0, 4.0)).collect();
        ranked.sort_by_key(|marker| {
            Reverse((marker.kind.max(MarkerKind::Object), !marker.entry.actor().fields().is_empty(), marker.kind))
        });
        let (mut labelled, right) = (FxHashSet::default(), LEFT + self.viewport.size()[0]);
        let labels = ranked.into_iter().filter_map(|Marker { entry, at, kind, is_highlighted }| {
            let (text, colour) = match (kind, exit_of(entry)) {
                (MarkerKind::Entrance, _) => (entry.integer("entrance_id")?.to_string(), theme::GOOD),
                (_, Some(exit)) if !is_highlighted => (format!("→ {}", exit.name()), theme::TEXT),
                _ if *is_highlighted => (entry.subject(), theme::ACCENT),
                _ => (entry.subject(), self.colour(entry).mix(theme::TEXT, 0.35)),
            };
            let ((x, y), width, gap) =
                (self.viewport.to_pixels(*at), text_width(&text, LABEL_SIZE), if *is_highlighted { 15.0 } else { 9.0 });
            // Nearby markers with the same text share one label.
            let neighbourhood = (text.clone(), (x / 60.0) as i32, (y / 60.0) as i32);
            let places = [
                (x + gap, y - 4.0),
                (x - gap - width, y - 4.0),
                (x - width / 2.0, y - gap - 8.0),
                (x - width / 2.0, y + gap),
            ];
            let is_clear = |&(x, y): &Point| {
                x > LEFT && x + width < right && !cells(x, y, width, 8.0).any(|cell| taken.contains(&cell))
            };
            let (x, y) = places.into_iter().find(is_clear).filter(|_| labelled.insert(neighbourhood))?;
            taken.extend(cells(x - 2.0, y, width + 4.0, 8.0));
            Some(Node::text(x, y + 8.0, LABEL_SIZE, text).fill(colour))
        });
        Node::group(labels).stroke(theme::BACKGROUND, 2.5).ignores_pointer()
    }

    fn legend(&self, markers: &[Marker]) -> Vec<Node> {
        let line = |symbol: Node, text: String| Node::group([symbol, Node::text(16.0, 4.0, 12.0, text)]);
        let layers = self.colours.iter().filter_map(|(&layer, &colour)| {
            let count =
                markers.iter().filter(|marker| marker.entry.address.layer == layer && marker.entry.is_object()).count();
            let swatch = Node::rounded(-6.0, -6.0, 12.0, 12.0, 3.0).fill(colour);
            (count > 0).then(|| line(swatch, format!("{layer}: {count}")))
        });
        let kinds = MarkerKind::NAMES.map(|(kind, name)| line(kind.symbol(theme::TEXT), name.into()));
        let area = Node::rect(-7.0, -5.0, 14.0, 10.0).stroke(theme::TEXT, 1.0).dashed(3.0, 2.0);
        let path = Node::path(Path::through([(-7.0, 3.0), (-1.0, -3.0), (7.0, 2.0)])).stroke(PATH_COLOUR, 1.5);
        let others = [line(area, "area".into()), line(path, "path".into())];
        let highlight =
            self.fades.then(|| line(Node::circle(0.0, 0.0, 7.0).stroke(theme::ACCENT, 2.5), "uses the flag".into()));
        layers.chain([Node::group([])]).chain(kinds).chain(others).chain(highlight).collect()
    }
}
