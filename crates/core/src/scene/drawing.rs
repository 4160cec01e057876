use std::{collections::HashSet, path::Path};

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
        let mut all = Changes::new();
        let mut add = |part| {
            all.extend(part);
            Ok(())
        };
        Self::write(self.title, self.pictures, out, png_scale, &mut add).map(|()| all)
    }

    /// Gives the files of [`to_files`](Self::to_files) to `save`. A very large folder comes in several parts, so that
    /// only a few of its pictures are in memory at any time.
    pub fn write(
        title: String,
        pictures: impl IntoIterator<Item = Picture>,
        out: &Path,
        png_scale: f32,
        save: &mut dyn FnMut(Changes) -> Result<()>,
    ) -> Result<()> {
        let ending = out.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        match ending.as_deref() {
            Some(ending @ ("svg" | "png")) => {
                let scene = Self { title, pictures: pictures.into_iter().collect() }.into_scene();
                save(match ending {
                    "svg" => generated(out, scene.to_svg(), Comment::Xml),
                    _ => generated(out, scene.to_png(png_scale)?, Comment::Png),
                })
            }
            Some("html") => {
                let (pictures, svgs): (Vec<_>, Vec<_>) = with_svgs(pictures).unzip();
                save(generated(out, page::html(&title, &pictures, &svgs), Comment::Xml))
            }
            Some(other @ ("jpg" | "jpeg" | "gif" | "webp" | "bmp" | "pdf")) => {
                Err(Error::usage(format!("cannot draw a .{other}; use .svg, .png, .html or a folder")))
            }
            _ => write_folder(&title, with_svgs(pictures), out, save),
        }
    }

    /// An SVG for each picture, and an `index.html` that shows them all.
    pub fn to_folder(&self, folder: &Path) -> Changes {
        let (mut names, svgs) = (FileNames::default(), self.svgs());
        let mut changes = index(folder, &self.title, &self.pictures, &svgs);
        self.pictures.iter().for_each(|picture| names.add(picture));
        changes.extend(svg_files(folder, &names.all, svgs));
        changes
    }

    /// Each picture as an SVG document.
    pub fn svgs(&self) -> Vec<String> {
        self.pictures.par_iter().map(|picture| picture.scene.to_svg()).collect()
    }
}

/// Each picture with an empty scene, and its scene as an SVG document.
fn with_svgs(pictures: impl IntoIterator<Item = Picture>) -> impl Iterator<Item = (Picture, String)> {
    let mut pictures = pictures.into_iter();
    let batches = std::iter::from_fn(move || Some(Vec::from_iter(pictures.by_ref().take(BATCH))));
    let with_svg = |mut picture: Picture| {
        let empty = Scene::new(picture.scene.width, picture.scene.height);
        let full = std::mem::replace(&mut picture.scene, empty);
        picture.scene.has_heading = full.has_heading;
        (picture, full.to_svg())
    };
    let batches = batches.take_while(|batch| !batch.is_empty());
    batches.flat_map(move |batch| batch.into_par_iter().map(with_svg).collect::<Vec<_>>())
}

fn write_folder(
    title: &str,
    drawn: impl Iterator<Item = (Picture, String)>,
    folder: &Path,
    save: &mut dyn FnMut(Changes) -> Result<()>,
) -> Result<()> {
    let (mut pictures, mut names, mut unsaved, mut unsaved_bytes) = (Vec::new(), FileNames::default(), Vec::new(), 0);
    for (picture, svg) in drawn {
        names.add(&picture);
        pictures.push(picture);
        unsaved_bytes += svg.len();
        unsaved.push(svg);
        if pictures.len() > MANY_PICTURES && unsaved_bytes > LARGE_PAGE_BYTES {
            save(svg_files(folder, &names.all, std::mem::take(&mut unsaved)))?;
            unsaved_bytes = 0;
        }
    }
    let links = || Vec::from_iter(names.all.iter().map(|name| page::linked_image(name)));
    let mut changes = match unsaved.len() == pictures.len() {
        true => index(folder, title, &pictures, &unsaved),
        false => index(folder, title, &pictures, &links()),
    };
    changes.extend(svg_files(folder, &names.all, unsaved));
    save(changes)
}

/// The pictures' file names, in order.
#[derive(Default)]
struct FileNames {
    all: Vec<String>,
    taken: HashSet<String>,
}

impl FileNames {
    fn add(&mut self, picture: &Picture) {
        // Names come from users' files: they may hold separators, or differ only in letter case.
        let safe = |character: char| if character.is_alphanumeric() || character == '_' { character } else { '-' };
        let mut name: String = picture.name.chars().take(60).map(safe).collect();
        while name.is_empty() || is_device_name(&name) || !self.taken.insert(name.to_lowercase()) {
            name += &format!("-{}", self.all.len() + 1);
        }
        self.all.push(name + ".svg");
    }
}

fn index(folder: &Path, title: &str, pictures: &[Picture], images: &[String]) -> Changes {
    generated(&folder.join("index.html"), page::html(title, pictures, images), Comment::Xml)
}

/// The SVG documents belong to the last of the names.
fn svg_files(folder: &Path, names: &[String], svgs: Vec<String>) -> Changes {
    let mut changes = Changes::new();
    for (name, svg) in names[names.len() - svgs.len()..].iter().zip(svgs) {
        changes.create(folder.join(name), mark_generated(svg, Comment::Xml));
    }
    changes
}

fn generated(path: &Path, content: impl Into<Vec<u8>>, comment: Comment) -> Changes {
    Changes::one(path, mark_generated(content, comment))
}
