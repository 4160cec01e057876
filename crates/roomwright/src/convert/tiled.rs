//! The Tiled editor's TMX format: a tile for each room, and rooms, links and contents as objects with properties.

use std::fmt::{Display, Write};

use roomwright_core::{
    Result,
    checksum::{Comment, mark_generated},
    graph::{
        LinkPair, RoomId, Side,
        labelled_graph::{Area, LabelledGraph},
    },
    scene::{Node, Scene, theme},
};

use super::{
    Conversion, Page,
    positions::{CombinedGrid, GridPosition},
};

/// A cell's width and height in pixels.
const TILE: [f64; 2] = [128.0, 80.0];
/// From a cell's edge to its room.
const MARGIN: f64 = 12.0;
/// One tile for each set of open sides, as a mask over [`Side::ALL`].
const TILE_COUNT: usize = 16;
const TILE_PICTURE: &str = "roomwright-rooms.png";
const MAX_CELLS: i64 = 4_000_000;

pub(super) fn write(world: &LabelledGraph, page: &Page<'_>, conversion: &mut Conversion) -> Result<()> {
    let Page { ref path, title, areas } = *page;
    let grid = CombinedGrid::of(areas);
    let ([columns, rows], [width, height]) = (grid.size, TILE);
    let mut map = TmxWriter { world, body: String::new(), layers: 0, objects: 0 };
    if i64::from(columns) * i64::from(rows) <= MAX_CELLS {
        map.tile_layer(areas, &grid);
    } else {
        conversion.lost.push(format!("the tile layer of {title}, which would have over {MAX_CELLS} cells"));
    }
    areas.iter().zip(&grid.positions).for_each(|(area, positions)| map.area(area, positions));
    let text = format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{width}" tileheight="{height}" infinite="0" backgroundcolor="#{:06x}" nextlayerid="{}" nextobjectid="{}">
 <properties>{}</properties>
 <tileset firstgid="1" name="rooms" tilewidth="{width}" tileheight="{height}" tilecount="{TILE_COUNT}" columns="{TILE_COUNT}">
  <image source="{TILE_PICTURE}" width="{}" height="{height}"/>
 </tileset>
{}</map>
"##,
        theme::BACKGROUND.0,
        map.layers + 1,
        map.objects + 1,
        text_property("title", title),
        width * TILE_COUNT as f64,
        map.body,
    );
    conversion.changes.create(path, mark_generated(text, Comment::Xml));
    let picture = path.with_file_name(TILE_PICTURE);
    if conversion.changes.get(&picture).is_none() {
        conversion.changes.create(picture, mark_generated(tiles().to_png(1.0)?, Comment::Png));
    }
    Ok(())
}

fn tiles() -> Scene {
    let ([width, height], margin, door) = (TILE.map(|length| length as f32), MARGIN as f32, 16.0);
    let mut scene = Scene::new(width * TILE_COUNT as f32, height);
    scene.background = None;
    for mask in 0..TILE_COUNT {
        let [middle_x, middle_y] = [(width - door) / 2.0, (height - door) / 2.0];
        let doors = [
            Node::rect(0.0, middle_y, margin, door),
            Node::rect(width - margin, middle_y, margin, door),
            Node::rect(middle_x, 0.0, door, margin),
            Node::rect(middle_x, height - margin, door, margin),
        ];
        let open = doors.into_iter().enumerate().filter(|(side, _)| mask >> side & 1 == 1).map(|(_, door)| door);
        let room = Node::rect(margin, margin, width - 2.0 * margin, height - 2.0 * margin);
        scene.add(Node::group(open.chain([room]).map(|shape| shape.fill(theme::LINE))).at(mask as f32 * width, 0.0));
    }
    scene
}

struct TmxWriter<'a> {
    world: &'a LabelledGraph,
    body: String,
    /// The last id given to a layer, and to an object.
    layers: usize,
    objects: usize,
}

impl TmxWriter<'_> {
    fn open_layer(&mut self, tag: &str, name: &str, attributes: impl Display) {
        self.layers += 1;
        let _ = writeln!(self.body, r#" <{tag} id="{}" name="{}"{attributes}>"#, self.layers, escaped(name));
    }

    fn tile_layer(&mut self, areas: &[Area], grid: &CombinedGrid) {
        let [columns, rows] = grid.size.map(|cells| cells as usize);
        let mut masks: Vec<Option<u8>> = vec![None; columns * rows];
        for (area, positions) in areas.iter().zip(&grid.positions) {
            for (room, GridPosition { cell: [column, row], .. }) in RoomId::enumerate(positions) {
                let mask = masks[*row as usize * columns + *column as usize].get_or_insert(0);
                let sides = area.graph().links_from(room).iter().filter_map(|link| link.side);
                sides.for_each(|side: Side| *mask |= 1 << side as u8);
            }
        }
        self.open_layer("layer", "Floor plan", format_args!(r#" width="{columns}" height="{rows}""#));
        self.body += "  <data encoding=\"csv\">\n";
        for (index, mask) in (1..).zip(&masks) {
            let after = if index == masks.len() {
                "\n"
            } else if index % columns == 0 {
                ",\n"
            } else {
                ","
            };
            let _ = write!(self.body, "{}{after}", mask.map_or(0, |mask| mask + 1));
        }
        self.body += "</data>\n </layer>\n";
    }

    fn area(&mut self, area: &Area, positions: &[GridPosition]) {
        let first_room = self.objects + 1;
        self.open_layer("group", &area.name, "");
        self.object_layer("Rooms", theme::MUTED.0, |map| {
            RoomId::all(positions.len()).for_each(|id| map.room(area, id, positions[id]))
        });
        self.object_layer("Links", theme::GOOD.0, |map| {
            area.link_pairs().into_iter().for_each(|pair| map.link(area, pair, positions, first_room));
        });
        self.object_layer("Things", theme::ACCENT.0, |map| {
            for (id, room) in RoomId::enumerate(area.rooms()) {
                let [x, y] = pixels(positions[id]);
                for (number, content) in (1..).zip(&room.contents) {
                    let across =
                        (f64::from(number) / (room.contents.len() + 1) as f64 - 0.5) * (TILE[0] - 2.0 * MARGIN);
                    let home = property("room", "object", first_room + id.index());
                    map.object(&content.name, content.kind, [(x + across).round(), y], "", &home, "<point/>");
                }
            }
        });
        self.body += " </group>\n";
    }

    fn object_layer(&mut self, name: &str, colour: u32, fill: impl FnOnce(&mut Self)) {
        self.open_layer("objectgroup", name, format_args!(r##" color="#{colour:06x}""##));
        fill(self);
        self.body += " </objectgroup>\n";
    }

    fn object(&mut self, name: &str, class: impl Display, [x, y]: [f64; 2], size: &str, properties: &str, shape: &str) {
        self.objects += 1;
        let (id, name) = (self.objects, escaped(name));
        let _ = writeln!(
            self.body,
            r#"  <object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}"{size}><properties>{properties}</properties>{shape}</object>"#
        );
    }

    fn room(&mut self, area: &Area, id: RoomId, position: GridPosition) {
        let (room, graph) = (&area.rooms()[id], area.graph());
        let needs = self.world.describe(graph.needs(id));
        let texts = [
            ("description", Some(&room.description)),
            ("level", area.levels.get(room.level)),
            ("needs", needs.as_ref()),
        ];
        let flags = [
            ("entrance", area.has_entrance && id == graph.entrance),
            ("goal", area.goal == Some(id)),
            ("leads_outside", graph.leads_outside(id)),
            ("deadly", room.is_deadly),
        ];
        let mut properties = property("index", "int", id);
        properties.extend(texts.into_iter().filter_map(|(name, text)| Some(text_property(name, text?))));
        properties.extend(flags.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| property(name, "bool", true)));
        let (width, height) = (TILE[0] - 2.0 * MARGIN, (TILE[1] - 2.0 * MARGIN) / position.strips as f64);
        let [left, top] = [0, 1].map(|axis| f64::from(position.cell[axis]) * TILE[axis] + MARGIN);
        let size = format!(r#" width="{width}" height="{height}""#);
        self.object(&room.name, "room", [left, top + height * position.strip as f64], &size, &properties, "");
    }

    fn link(&mut self, area: &Area, pair: LinkPair, positions: &[GridPosition], first_room: usize) {
        let (link, label) = (area.graph().links()[pair.link], &area.links()[pair.link]);
        let properties = [
            property("from", "object", first_room + link.from.index()),
            property("to", "object", first_room + link.to.index()),
            property("one_way", "bool", pair.back.is_none()),
            link.side.map(|side| text_property("side", &side.to_string())).unwrap_or_default(),
            text_property("lock", label.lock.as_deref().unwrap_or_default()),
        ];
        let [from, to] = [link.from, link.to].map(|room| pixels(positions[room]));
        let line = format!(r#"<polyline points="0,0 {},{}"/>"#, to[0] - from[0], to[1] - from[1]);
        self.object(&label.name, if link.falls { "drop" } else { "link" }, from, "", &properties.concat(), &line);
    }
}

fn pixels(position: GridPosition) -> [f64; 2] {
    [0, 1].map(|axis| (position.middle()[axis] * TILE[axis]).round())
}

fn property(name: &str, kind: &str, value: impl Display) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

/// An empty text gives no property.
fn text_property(name: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { property(name, "string", escaped(text)) }
}

/// Text for an attribute. A reader would turn bare line feeds and tabs into spaces, and XML has no way to hold other
/// control characters or its two non-characters.
fn escaped(text: &str) -> String {
    let text = roomwright_core::words::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html_escape::encode_double_quoted_attribute(&text).replace('\n', "&#10;").replace('\t', "&#9;")
}
