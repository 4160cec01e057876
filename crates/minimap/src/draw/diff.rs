//! Each floor that differs, before and after, with its changed cells marked.

use roomwright_core::{
    Error, Result,
    scene::{Drawing, Picture},
};

use super::{CellLabel, CellLabelKind, Layer, draw_with_labels};
use crate::{file::FolderEntry, records::diff::FloorDiff};

pub(crate) fn before_and_after(floors: &[FloorDiff<'_>]) -> Result<Drawing> {
    if floors.is_empty() {
        return Err(Error::refused("the minimaps are equal, so there is nothing to draw"));
    }
    let mut pictures = Vec::new();
    for FloorDiff { entries, differences } in floors {
        let (mut labels, mut caption) = (Vec::new(), String::new());
        for difference in differences {
            let text = difference.details.join("; ");
            // The subject of a cell or an override ends with its cell.
            match difference.subject.rsplit(' ').next().and_then(|last| last.parse().ok()) {
                Some(cell) => labels.push(CellLabel { layer: 0, cell, kind: CellLabelKind::Alert, text }),
                None => caption = text,
            }
        }
        let name = entries[0].or(entries[1]).map(FolderEntry::stem).unwrap_or_default();
        for (when, entry) in ["before", "after"].into_iter().zip(entries) {
            let Some(entry) = entry else { continue };
            let title = format!("{name} {when}");
            let scene = draw_with_labels(&title, &[Layer { name: name.clone(), map: entry.map()?.clone() }], &labels);
            pictures.push(Picture { name: title.clone(), title, caption: caption.clone(), scene });
        }
    }
    Ok(Drawing { title: "Minimaps before and after".into(), pictures })
}
