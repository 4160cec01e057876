//! The exits between stages as the shared room graph, for conversion. Each stage is one room.

use roomwright_core::graph::RoomId;
use roomwright_core::graph::labelled_graph::{Area, LabelledGraph, LinkLabel, RoomLabel};

use crate::model::{StageFile, Stages, game, linked_stages};

const TITLE: &str = "Exits between stages";

impl Stages {
    /// A room for each stage that was opened or that an exit leads to, and a link where any exit does.
    pub fn graph(&self) -> LabelledGraph {
        let stages: Vec<Vec<&StageFile>> = self.by_stage().map(Vec::from_iter).collect();
        let (linked, exit_counts) = linked_stages(&stages);
        let mut area = Area::new(TITLE);
        for (from, stage) in linked.iter().enumerate() {
            let region = stage.flag_index.and_then(game::region_name);
            let region = region.map(|name| format!("A stage of {name}."));
            let absence = (!stage.is_opened).then(|| "Its files were not opened, so its exits are not known.".into());
            let description = region.into_iter().chain(absence).collect::<Vec<String>>().join(" ");
            area.add_room(RoomLabel { name: stage.name.clone(), description, ..RoomLabel::default() });
            for (&(_, to), _) in exit_counts.range((from, 0)..(from + 1, 0)) {
                area.add_link(RoomId(to), None, false, LinkLabel::default());
            }
        }
        let losses = [
            "all that is inside a stage: its rooms, objects, flags and the exits that stay in it",
            "how many exits join two stages, and the entrances that they lead to",
        ];
        let losses = losses.map(String::from).into();
        LabelledGraph { title: TITLE.into(), areas: vec![area], abilities: Vec::new(), losses }
    }
}
