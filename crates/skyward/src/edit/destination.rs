use roomwright_core::{Assignment, Comparison, Error, Filter, Result};

use crate::model::{bzs::Layer, tag::Tag};

/// Where an operation puts things: what is not given stays as it was.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    /// The stage.
    pub stage: Option<String>,
    /// The room; `Some(None)` is the stage file.
    pub room: Option<Option<u8>>,
    /// The table.
    pub layer: Option<Layer>,
    /// The section.
    pub section: Option<Tag>,
}

impl Destination {
    /// Takes `stage`, `room`, `layer` and `section` out of some assignments.
    pub(crate) fn split_from(assignments: Vec<Assignment>) -> Result<(Self, Vec<Assignment>)> {
        let (mut to, mut rest) = (Self::default(), Vec::new());
        for assignment in assignments {
            let value = assignment.value.trim();
            match assignment.field.to_lowercase().as_str() {
                "stage" => to.stage = Some(value.into()),
                "room" if value.parse() == Ok(Layer::Root) => to.room = Some(None),
                "room" => {
                    to.room = Some(Some(value.parse().map_err(|_| Error::usage(format!("`{value}` is no room")))?))
                }
                "layer" => to.layer = Some(value.parse().map_err(Error::refused)?),
                "section" => to.section = Some(value.parse().map_err(Error::usage)?),
                _ => rest.push(assignment),
            }
        }
        Ok((to, rest))
    }

    /// Takes the layer and section that it lacks from a filter's `layer=` and `section=`.
    pub(crate) fn or_as_in(self, filter: &Filter) -> Result<Self> {
        let stated = filter.0.iter().filter(|condition| condition.comparison == Comparison::Equal);
        let (stated, _) = Self::split_from(
            stated.map(|own| Assignment { field: own.field.clone(), value: own.value.clone() }).collect(),
        )?;
        Ok(Self { layer: self.layer.or(stated.layer), section: self.section.or(stated.section), ..self })
    }
}
