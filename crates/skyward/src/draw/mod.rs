//! Pictures of stages: each from above, and the exits between them.

mod exits;
mod plan;
mod top_view;
mod viewport;

use rayon::prelude::*;
use roomwright_core::{Error, Result, scene::Drawing, words};

pub use self::{plan::PlanEntry, top_view::MarkerKind};
use crate::{
    flags::FlagQuery,
    model::{Layer, StageFile, Stages},
};

/// Paths may share their points, so a small file can ask for a huge picture.
const MAX_PATH_POINTS: usize = 200_000;

/// What to draw. The default is every stage with all its layers and, for several stages, the exits between them.
#[derive(Clone, Debug, Default)]
pub struct StageView {
    /// Only these stages.
    pub stages: Vec<String>,
    /// Only these rooms.
    pub rooms: Vec<u8>,
    /// Only these layers, with what is always loaded.
    pub layers: Vec<Layer>,
    /// A picture for each layer that a stage uses.
    pub each_layer: bool,
    /// Highlights what uses this flag, and leaves out the stages where nothing does.
    pub flag: Option<FlagQuery>,
    /// Only the exits between the stages.
    pub exits: bool,
}

impl Stages {
    /// The pictures of a view.
    pub fn draw(&self, view: &StageView) -> Result<Drawing> {
        if let Some(name) = view.stages.iter().find(|name| self.stage(name).is_none()) {
            return Err(Error::unknown_name("stage", name, self.by_stage().map(|files| files[0].stage())));
        }
        let is_named = |file: &StageFile| {
            view.stages.is_empty() || view.stages.iter().any(|name| name.eq_ignore_ascii_case(file.stage()))
        };
        let mut stages: Vec<Vec<&StageFile>> =
            self.by_stage().filter(|files| is_named(&files[0])).map(Vec::from_iter).collect();
        let title = match &stages[..] {
            [only] => only[0].stage().into(),
            many => words::count(many.len(), "stage"),
        };
        let overview =
            (view.exits || (stages.len() > 1 && view.flag.is_none())).then(|| exits::picture(&stages)).transpose()?;
        if view.exits {
            return Ok(Drawing { title, pictures: overview.into_iter().collect() });
        }
        if !view.rooms.is_empty() {
            let is_shown = |file: &&StageFile| file.room().is_some_and(|room| view.rooms.contains(&room));
            stages.iter_mut().for_each(|files| files.retain(is_shown));
            stages.retain(|files| !files.is_empty());
            if stages.is_empty() {
                return Err(Error::refused(format!("there is no room {}", words::list(&view.rooms, "or"))));
            }
        }
        if let Some(flag) = view.flag.as_ref().filter(|_| stages.len() > 1) {
            stages.retain(|files| files.iter().flat_map(|file| file.entries()).any(|entry| entry.uses_flag(flag)));
            if stages.is_empty() {
                return Err(Error::refused(format!("no known field uses {flag}")));
            }
        }
        if let Some(files) = stages.iter().find(|files| path_points(files) > MAX_PATH_POINTS) {
            let message = format!("the paths of {} have more than {MAX_PATH_POINTS} points to draw", files[0].stage());
            return Err(Error::refused(message));
        }
        let plans = stages.par_iter().flat_map_iter(|files| {
            let mut used: Vec<Layer> =
                files.iter().flat_map(|file| file.objects()).map(|object| object.address.layer).collect();
            used.retain(|layer| !layer.is_always_loaded() && (view.layers.is_empty() || view.layers.contains(layer)));
            used.sort_unstable();
            used.dedup();
            let sheets: Vec<Vec<Layer>> = match view.each_layer {
                true => std::iter::once(Layer::Number(0)).chain(used).map(|layer| vec![layer]).collect(),
                false => vec![view.layers.clone()],
            };
            sheets.into_iter().flat_map(|layers| top_view::pictures(files, &layers, view.flag.as_ref()))
        });
        Ok(Drawing { title, pictures: overview.into_iter().chain(plans.collect::<Vec<_>>()).collect() })
    }
}

fn path_points(files: &[&StageFile]) -> usize {
    let of_file = |file: &&StageFile| -> usize {
        let runs = file.entries().filter_map(|path| path.run_of_points());
        runs.map(|(list, run)| run.end.min(file.bzs.count(Layer::Root, list)).saturating_sub(run.start)).sum()
    };
    files.iter().map(of_file).sum()
}
