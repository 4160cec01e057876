use std::path::Path;

use rayon::prelude::*;

use super::{Picture, Scene, page};
use crate::{
    Changes, Error, Result,
    checksum::{Comment, mark_generated},
    is_device_name,
};

/// How many scenes are turned into SVG at the same time.
const BATCH: usize = 32;
/// Above both limits, a folder's page links to the pictures' files, because a browser could hardly open it otherwise.
const MANY_PICTURES: usize = 200;
const LARGE_PAGE_BYTES: usize = 8 << 20;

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
        Self::files_of(self.title, self.pictures, out, png_scale)
    }

    /// Like [`to_files`](Self::to_files). For a page or a folder, only a few of the scenes are kept at any time.
    pub fn files_of(
        title: String,
        pictures: impl IntoIterator<Item = Picture>,
        out: &Path,
        png_scale: f32,
    ) -> Result<Changes> {
        let ending = out.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        Ok(match ending.as_deref() {
            Some(ending @ ("svg" | "png")) => {
                let scene = Self { title, pictures: pictures.into_iter().collect() }.into_scene();
                match ending {
                    "svg" => generated(out, scene.to_svg(), Comment::Xml),
                    _ => generated(out, scene.to_png(png_scale)?, Comment::Png),
                }
            }
            Some("html") => {
                let (pictures, svgs) = into_svgs(pictures);
                generated(out, page::html(&title, &pictures, &svgs), Comment::Xml)
            }
            Some(other @ ("jpg" | "jpeg" | "gif" | "webp" | "bmp" | "pdf")) => {
                return Err(Error::usage(format!("cannot draw a .{other}; use .svg, .png, .html or a folder")));
            }
            _ => {
                let (pictures, svgs) = into_svgs(pictures);
                folder_of(&title, &pictures, svgs, out)
            }
        })
    }

    /// An SVG for each picture, and an `index.html` that shows them all.
    pub fn to_folder(&self, folder: &Path) -> Changes {
        folder_of(&self.title, &self.pictures, self.svgs(), folder)
    }

    /// Each picture as an SVG document.
    pub fn svgs(&self) -> Vec<String> {
        self.pictures.par_iter().map(|picture| picture.scene.to_svg()).collect()
    }
}

/// The pictures with empty scenes, and each scene as an SVG document.
fn into_svgs(pictures: impl IntoIterator<Item = Picture>) -> (Vec<Picture>, Vec<String>) {
    let (mut pictures, mut emptied, mut svgs) = (pictures.into_iter().peekable(), Vec::new(), Vec::new());
    while pictures.peek().is_some() {
        let first = emptied.len();
        emptied.extend(pictures.by_ref().take(BATCH));
        svgs.par_extend(emptied[first..].par_iter_mut().map(|Picture { scene, .. }| {
            let full = std::mem::replace(scene, Scene::new(scene.width, scene.height));
            scene.has_heading = full.has_heading;
            full.to_svg().into_boxed_str().into_string()
        }));
    }
    (emptied, svgs)
}

fn folder_of(title: &str, pictures: &[Picture], svgs: Vec<String>, folder: &Path) -> Changes {
    let mut taken = std::collections::HashSet::new();
    let file_name = |(number, picture): (usize, &Picture)| {
        // Names come from users' files: they may hold separators, or differ only in letter case.
        let safe = |character: char| if character.is_alphanumeric() || character == '_' { character } else { '-' };
        let mut name: String = picture.name.chars().take(60).map(safe).collect();
        while name.is_empty() || is_device_name(&name) || !taken.insert(name.to_lowercase()) {
            name += &format!("-{number}");
        }
        name + ".svg"
    };
    let names: Vec<String> = (1..).zip(pictures).map(file_name).collect();
    let is_large = pictures.len() > MANY_PICTURES && svgs.iter().map(String::len).sum::<usize>() > LARGE_PAGE_BYTES;
    let index = match is_large {
        true => page::html(title, pictures, &Vec::from_iter(names.iter().map(|name| page::linked_image(name)))),
        false => page::html(title, pictures, &svgs),
    };
    let mut changes = generated(&folder.join("index.html"), index, Comment::Xml);
    for (name, svg) in names.into_iter().zip(svgs) {
        changes.create(folder.join(name), mark_generated(svg, Comment::Xml).into_boxed_slice());
    }
    changes
}

fn generated(path: &Path, content: impl Into<Vec<u8>>, comment: Comment) -> Changes {
    Changes::one(path, mark_generated(content, comment))
}
