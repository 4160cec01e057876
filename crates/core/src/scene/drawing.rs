use std::path::Path;

use rayon::prelude::*;

use super::{Picture, Scene, page};
use crate::{
    Changes, Error, Result,
    checksum::{Comment, mark_generated},
    is_device_name,
};

/// The result of `draw`.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The page's title.
    pub title: String,
    /// The pictures, in order.
    pub pictures: Vec<Picture>,
}

impl Drawing {
    /// A drawing of one picture.
    pub fn single(title: impl Into<String>, scene: Scene) -> Self {
        let title = title.into();
        let picture = Picture { name: title.clone(), title: title.clone(), caption: String::new(), scene };
        Self { title, pictures: vec![picture] }
    }

    /// Joins all pictures into one scene, from top to bottom.
    pub fn into_scene(mut self) -> Scene {
        if self.pictures.len() == 1 {
            return self.pictures.remove(0).scene;
        }
        let mut sheet = Scene::new(1.0, 0.0);
        for Picture { scene, .. } in self.pictures {
            let top = sheet.height;
            (sheet.width, sheet.height) = (sheet.width.max(scene.width), top + scene.height);
            let node = sheet.embed(scene);
            sheet.add(node.at(0.0, top));
        }
        sheet
    }

    /// The files for `out`: one SVG, PNG or HTML page by its ending, or else a folder.
    pub fn to_files(self, out: &Path, png_scale: f32) -> Result<Changes> {
        let ending = out.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        Ok(match ending.as_deref() {
            Some("svg") => generated(out, self.into_scene().to_svg(), Comment::Xml),
            Some("png") => generated(out, self.into_scene().to_png(png_scale)?, Comment::Png),
            Some("html") => generated(out, self.page(&self.svgs()), Comment::Xml),
            Some(other @ ("jpg" | "jpeg" | "gif" | "webp" | "bmp" | "pdf")) => {
                return Err(Error::usage(format!("cannot draw a .{other}; use .svg, .png, .html or a folder")));
            }
            _ => self.to_folder(out),
        })
    }

    /// An SVG for each picture, and an `index.html` that shows them all.
    pub fn to_folder(&self, folder: &Path) -> Changes {
        let svgs = self.svgs();
        let mut changes = generated(&folder.join("index.html"), self.page(&svgs), Comment::Xml);
        let mut taken = std::collections::HashSet::new();
        for (number, (picture, picture_svg)) in (1..).zip(self.pictures.iter().zip(svgs)) {
            // Names come from users' files: they may hold separators, or differ only in letter case.
            let safe = |character: char| if character.is_alphanumeric() || character == '_' { character } else { '-' };
            let mut name: String = picture.name.chars().take(60).map(safe).collect();
            while name.is_empty() || is_device_name(&name) || !taken.insert(name.to_lowercase()) {
                name += &format!("-{number}");
            }
            changes.create(folder.join(name + ".svg"), mark_generated(picture_svg, Comment::Xml));
        }
        changes
    }

    fn page(&self, svgs: &[String]) -> String {
        page::html(&self.title, &self.pictures, svgs)
    }

    /// Each picture as an SVG document.
    pub fn svgs(&self) -> Vec<String> {
        self.pictures.par_iter().map(|picture| picture.scene.to_svg()).collect()
    }
}

fn generated(path: &Path, content: impl Into<Vec<u8>>, comment: Comment) -> Changes {
    Changes::one(path, mark_generated(content, comment))
}
