//! Drawings for the page.

use roomwright_core::scene::{Drawing, Picture};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct SvgPicture {
    name: String,
    title: String,
    caption: String,
    svg: String,
}

pub fn as_svg(drawing: Drawing) -> Vec<SvgPicture> {
    let pictures = drawing.svgs().into_iter().zip(drawing.pictures);
    pictures.map(|(svg, Picture { name, title, caption, .. })| SvgPicture { name, title, caption, svg }).collect()
}
