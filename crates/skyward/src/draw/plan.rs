//! The top view as data, for an editor that draws it at any scale.

use roomwright_core::{Checksum, scene::theme};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    top_view::{MarkerKind, exit_of, from_above, heading, layer_colours, outline, route, tooltip},
    viewport::Point,
};
use crate::model::{SectionEntry, Stages, Tag};

/// An entry of a stage, as it is seen from above. Points are the game's x and z.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanEntry {
    /// The conditions that select it, joined by `&`.
    pub key: String,
    /// Its stage.
    pub stage: String,
    /// Its room; `None` in the stage file.
    pub room: Option<u8>,
    /// Its layer; `None` in the root.
    pub layer: Option<u8>,
    /// Its section.
    pub section: String,
    /// Its position in the section.
    pub index: usize,
    /// An object's id.
    pub id: Option<u16>,
    /// Its actor, or else its section.
    pub name: String,
    /// What the plan writes beside it.
    pub label: String,
    /// What it is, where it leads, and its named fields, on one line each.
    pub description: String,
    /// The flags and items that it uses.
    pub flags: Vec<String>,
    /// A checksum of its bytes, by which it is recognised after it was renumbered.
    pub content: String,
    /// Its symbol, if it has one.
    pub marker: Option<MarkerKind>,
    /// Its x, y and z.
    pub position: Option<[f32; 3]>,
    /// The direction that it faces, in full turns.
    pub heading: Option<f32>,
    /// The corners of its volume.
    pub outline: Vec<Point>,
    /// The points of a path.
    pub route: Vec<Point>,
    /// Its layer's colour, as 0xRRGGBB.
    pub colour: u32,
}

impl Stages {
    /// Every entry, in file order.
    pub fn plan(&self) -> Vec<PlanEntry> {
        let colours = layer_colours(&Vec::from_iter(&self.files));
        let describe = |entry: SectionEntry<'_>| {
            let (address, position) = (entry.address, entry.position().filter(|&at| from_above(Some(at)).is_some()));
            let has_marker = position.is_some() && (entry.is_object() || address.tag == Tag::PLY);
            PlanEntry {
                key: entry.key(),
                stage: entry.file.stage().into(),
                room: entry.file.room(),
                layer: address.layer.number(),
                section: address.tag.to_string(),
                index: address.index,
                id: entry.id(),
                name: entry.subject(),
                label: label(&entry),
                description: tooltip(&entry),
                flags: entry.uses().iter().map(|found| found.scoped().to_string()).collect(),
                content: Checksum::of(entry.bytes).to_string(),
                marker: has_marker.then(|| MarkerKind::of(&entry)),
                position,
                heading: heading(&entry),
                outline: outline(&entry).unwrap_or_default(),
                route: route(&entry),
                colour: colours.get(&address.layer).unwrap_or(&theme::MUTED).0,
            }
        };
        self.files.iter().flat_map(|file| file.entries()).map(describe).collect()
    }
}

fn label(entry: &SectionEntry<'_>) -> String {
    let number = |entry: &SectionEntry<'_>, field| entry.integer(field).unwrap_or_default();
    match (entry.address.tag, exit_of(entry)) {
        (Tag::PLY, _) => format!("entrance {}", number(entry, "entrance_id")),
        (Tag::SCEN, _) => format!("→ {}, entrance {}", entry.name(), number(entry, "entrance")),
        (_, Some(exit)) => format!("{} → {}", entry.subject(), exit.name()),
        _ if entry.is_object() => entry.subject(),
        _ => format!("{} {} {}", entry.subject(), entry.address.index, entry.name()).trim_end().into(),
    }
}

impl crate::EntryField {
    /// The range of flags that it can hold.
    pub fn flag_space(&self) -> Option<crate::flags::FlagSpace> {
        if let crate::model::FieldMeaning::Flag { space, .. } = self.meaning { Some(space) } else { None }
    }
}
