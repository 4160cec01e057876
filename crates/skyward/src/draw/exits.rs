//! The exits between stages.

use std::collections::BTreeSet;

use roomwright_core::{
    Error, Result,
    graph::RoomId,
    layout::{Diagram, Link},
    scene::{Anchor, Colour, Node, Picture, Scene, shorten, text_width, theme},
    words,
};

use crate::model::{LinkedStage, StageFile, game, linked_stages};

/// The game has about a hundred stages.
const MAX_STAGES: usize = 2_000;
const HEADER: f32 = 56.0;
const HEIGHT: f32 = 40.0;
const WIDTH: f32 = 124.0;

impl LinkedStage {
    fn colour(&self) -> Colour {
        self.flag_index
            .filter(|&index| index >= 0)
            .map_or(theme::MUTED, |index| theme::SERIES[index as usize % theme::SERIES.len()])
    }
}

pub fn picture(stages: &[Vec<&StageFile>]) -> Result<Picture> {
    let (linked, exit_counts) = linked_stages(stages);
    if linked.len() > MAX_STAGES {
        return Err(Error::refused(format!(
            "the exits join more than {MAX_STAGES} stages; choose a stage with the option `stage`"
        )));
    }
    let links = exit_counts.keys().map(|&(from, to)| Link::new(RoomId(from), RoomId(to))).collect();
    let diagram = Diagram { rooms: vec![[WIDTH, HEIGHT]; linked.len()], links, spacing: 6.0, ..Diagram::default() };
    let layout = diagram.lay_out();

    let title = "Exits between stages".to_owned();
    let caption =
        format!("{}, {}", words::count(stages.len(), "stage"), words::count(exit_counts.values().sum(), "exit"));
    let key = format!("{caption}. An arrow leads one way; a dashed stage was not opened.");
    let mut scene = Scene::new(layout.width.max(text_width(&key, 12.0) + 72.0), layout.height + HEADER);
    scene.has_heading = true;
    scene.add(Node::text(36.0, 30.0, 18.0, &title).bold());
    scene.add(Node::text(36.0, 50.0, 12.0, key).fill(theme::MUTED));
    let lines = layout.routes.iter().map(|route| {
        let Link { from: RoomId(from), to: RoomId(to), .. } = diagram.links[route.link];
        let way = |(from, to): (usize, usize)| {
            let exits = words::count(*exit_counts.get(&(from, to))?, "exit");
            Some(format!("{} → {}: {exits}", linked[from].name, linked[to].name))
        };
        let line = route.node(linked[from].colour().mix(theme::BACKGROUND, 0.3), 1.5);
        let line =
            line.tooltip([way((from, to)), way((to, from))].into_iter().flatten().collect::<Vec<_>>().join("\n"));
        line.key(format!("stage={}&section=SCEN&name={}", linked[from].name, linked[to].name))
    });
    let boxes = linked.iter().zip(&layout.rooms).enumerate().map(|(index, (stage, at))| {
        let frame = Node::rounded(0.0, 0.0, WIDTH, HEIGHT, 6.0)
            .fill(theme::PANEL.mix(stage.colour(), 0.12))
            .stroke(stage.colour(), 1.5);
        let region = stage.flag_index.and_then(game::region_name).unwrap_or_default();
        let leads_to: BTreeSet<_> =
            exit_counts.range((index, 0)..(index + 1, 0)).map(|((_, to), _)| &linked[*to].name).collect();
        let label = |y, size, text: &str| {
            Node::text(WIDTH / 2.0, y, size, shorten(text, size, WIDTH + 4.0)).anchor(Anchor::Middle)
        };
        let parts = [
            if stage.is_opened { frame } else { frame.dashed(4.0, 3.0) },
            label(if region.is_empty() { 25.0 } else { 18.0 }, 13.0, &stage.name).bold(),
            label(32.0, 9.0, region).fill(theme::MUTED),
        ];
        let tooltip = if leads_to.is_empty() {
            stage.name.clone()
        } else {
            format!("{} leads to {}", stage.name, words::list(leads_to, "and"))
        };
        Node::group(parts).at(at.x, at.y).tooltip(tooltip).key(format!("stage={}", stage.name))
    });
    scene.add(Node::group(lines.chain(boxes)).at(0.0, HEADER));
    Ok(Picture { name: "exits".into(), title, caption, scene })
}
