//! The exits between stages.

use std::collections::{BTreeMap, BTreeSet};

use roomwright_core::{
    Error, Result,
    layout::{Diagram, Link},
    scene::{Anchor, Colour, Node, Picture, Scene, shorten, text_width, theme},
    words,
};

use crate::{
    StageFile,
    bzs::{Layer, Tag},
    game,
};

/// The game has about a hundred stages.
const MAX_STOPS: usize = 2_000;
const HEADER: f32 = 56.0;
const HEIGHT: f32 = 40.0;
const WIDTH: f32 = 124.0;

/// A stage that was opened, or that an exit leads to.
pub struct Stop {
    pub name: String,
    pub flag_index: Option<i8>,
    pub is_opened: bool,
}

impl Stop {
    fn colour(&self) -> Colour {
        self.flag_index
            .filter(|&index| index >= 0)
            .map_or(theme::MUTED, |index| theme::SERIES[index as usize % theme::SERIES.len()])
    }
}

/// The stops, and how many exits lead from one to another.
pub fn survey(stages: &[Vec<&StageFile>]) -> (Vec<Stop>, BTreeMap<(usize, usize), usize>) {
    let opened = stages.iter().map(|files| Stop {
        name: files[0].stage().into(),
        flag_index: Some(files[0].flag_index()),
        is_opened: true,
    });
    let mut stops: Vec<Stop> = opened.collect();
    let mut ways = BTreeMap::<(usize, usize), usize>::new();
    let mut numbers: BTreeMap<String, usize> =
        stops.iter().enumerate().map(|(index, stop)| (stop.name.clone(), index)).collect();
    for (from, files) in stages.iter().enumerate() {
        for name in
            files.iter().flat_map(|file| file.section(Layer::Root, Tag::SCEN)).map(|exit| exit.name().into_owned())
        {
            let to = *numbers.entry(name.clone()).or_insert_with(|| {
                stops.push(Stop {
                    flag_index: game::region_of(&name).map(|region| region.index),
                    name,
                    is_opened: false,
                });
                stops.len() - 1
            });
            if stops[to].name != stops[from].name {
                *ways.entry((from, to)).or_default() += 1;
            }
        }
    }
    (stops, ways)
}

pub fn picture(stages: &[Vec<&StageFile>]) -> Result<Picture> {
    let (stops, ways) = survey(stages);
    if stops.len() > MAX_STOPS {
        return Err(Error::Refused(format!("the exits join more than {MAX_STOPS} stages; draw one with --stage")));
    }
    let links = ways.keys().map(|&(from, to)| Link::new(from, to)).collect();
    let diagram = Diagram { rooms: vec![[WIDTH, HEIGHT]; stops.len()], links, spacing: 6.0, ..Diagram::default() };
    let layout = diagram.lay_out();

    let title = "Exits between stages".to_owned();
    let caption = format!("{}, {}", words::count(stages.len(), "stage"), words::count(ways.values().sum(), "exit"));
    let key = format!("{caption}. An arrow leads one way; a dashed stage was not opened.");
    let mut scene = Scene::new(layout.width.max(text_width(&key, 12.0) + 72.0), layout.height + HEADER);
    scene.has_heading = true;
    scene.add(Node::text(36.0, 30.0, 18.0, &title).bold());
    scene.add(Node::text(36.0, 50.0, 12.0, key).fill(theme::MUTED));
    let lines = layout.routes.iter().map(|route| {
        let Link { from, to, .. } = diagram.links[route.link];
        let way = |(from, to): (usize, usize)| {
            Some(format!(
                "{} → {}: {}",
                stops[from].name,
                stops[to].name,
                words::count(*ways.get(&(from, to))?, "exit")
            ))
        };
        let line = route.node(stops[from].colour().mix(theme::BACKGROUND, 0.3), 1.5);
        let line =
            line.tooltip([way((from, to)), way((to, from))].into_iter().flatten().collect::<Vec<_>>().join("\n"));
        line.key(format!("stage={}&section=SCEN&name={}", stops[from].name, stops[to].name))
    });
    let boxes = stops.iter().zip(&layout.rooms).enumerate().map(|(index, (stop, at))| {
        let frame = Node::rounded(0.0, 0.0, WIDTH, HEIGHT, 6.0)
            .fill(theme::PANEL.mix(stop.colour(), 0.12))
            .stroke(stop.colour(), 1.5);
        let region = stop.flag_index.and_then(game::region_numbered).map_or("", |region| region.names[0]);
        let leads_to: BTreeSet<_> =
            ways.range((index, 0)..(index + 1, 0)).map(|((_, to), _)| &stops[*to].name).collect();
        let label = |y, size, text: &str| {
            Node::text(WIDTH / 2.0, y, size, shorten(text, size, WIDTH + 4.0)).anchor(Anchor::Middle)
        };
        let parts = [
            if stop.is_opened { frame } else { frame.dashed(4.0, 3.0) },
            label(if region.is_empty() { 25.0 } else { 18.0 }, 13.0, &stop.name).bold(),
            label(32.0, 9.0, region).fill(theme::MUTED),
        ];
        let tooltip = if leads_to.is_empty() {
            stop.name.clone()
        } else {
            format!("{} leads to {}", stop.name, words::list(leads_to, "and"))
        };
        Node::group(parts).at(at.x, at.y).tooltip(tooltip).key(format!("stage={}", stop.name))
    });
    scene.add(Node::group(lines.chain(boxes)).at(0.0, HEADER));
    Ok(Picture { name: "exits".into(), title, caption, scene })
}
