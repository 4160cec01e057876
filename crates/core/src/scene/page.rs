use std::fmt::Write;

use super::{Picture, markup::push_escaped};

const STYLE: &str = include_str!("../../web/page.css");
/// Each script comes after the scripts that it imports.
const SCRIPTS: [&str; 3] =
    [include_str!("../../web/pan-zoom.js"), include_str!("../../web/tooltip.js"), include_str!("../../web/page.js")];

const GENERATOR: &str = r#"<meta name="generator" content="Roomwright">"#;
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
"#;
const SEARCH: &str = r#"<search hidden><output></output>
<input type="search" placeholder="Find" enterkeyhint="search" aria-label="Find in the pictures"></search>"#;
const HELP: &str = r#"<p class="help"><span class="mouse">Point at anything for its details. Click a picture, then zoom with
the wheel or + and -, and move with a drag or the arrow keys.</span><span class="touch">Tap anything for its details.
Pinch to zoom, and drag to move.</span></p>"#;
const HELP_FOR_LINKS: &str = r#"<p class="help">Click a picture to open its own file.</p>"#;

/// A page that needs no other file, with each picture's SVG in a frame that pans and zooms.
pub(super) fn html(title: &str, pictures: &[Picture], svgs: &[String]) -> String {
    let mut page = String::with_capacity(svgs.iter().map(String::len).sum::<usize>() + (32 << 10));
    let title = escaped(title);
    page.extend([HEAD, GENERATOR, "\n<title>", &title, "</title>\n<style>\n", STYLE, "</style>\n"]);
    page.extend(["<header><h1>", &title, "</h1>\n", SEARCH, "\n<nav>\n"]);
    for (number, picture) in (1..).zip(pictures) {
        page += &format!("<a href=\"#picture-{number}\">{}</a>\n", escaped(&picture.title));
    }
    let help = if svgs.first().is_some_and(|first| first.starts_with("<a ")) { HELP_FOR_LINKS } else { HELP };
    page.extend(["</nav></header>\n<main>\n", help, "\n"]);
    for (number, (picture, svg)) in (1..).zip(pictures.iter().zip(svgs)) {
        write!(
            page,
            include_str!("section.html"),
            number = number,
            class = if picture.scene.has_heading { "headed" } else { "" },
            title = escaped(&picture.title),
            caption = escaped(&picture.caption),
            width = picture.scene.width,
            height = picture.scene.height,
            svg = svg,
        )
        .expect("a String takes any text");
    }
    page += "</main>\n<script type=\"module\">\n";
    // A page that is opened from disk may not import files, so the modules are joined into one.
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
    page.extend(lines.flat_map(|line| [line, "\n"]));
    page + "</script>\n</html>\n"
}

/// What a page has in place of a picture that stays in its own file. The name must be safe in a URL.
pub(super) fn linked_image(file_name: &str) -> String {
    format!(r#"<a href="{file_name}"><img src="{file_name}" alt="{file_name}" loading="lazy"></a>"#)
}

fn escaped(text: &str) -> String {
    let mut markup = String::new();
    push_escaped(&mut markup, text);
    markup
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Drawing, Scene},
        *,
    };

    #[test]
    fn the_page_needs_no_other_file_and_a_title_stays_text() {
        let drawing = Drawing::single("\"><script>alert(1)</script>", Scene::new(10.0, 10.0));
        let page = html(&drawing.title, &drawing.pictures, &drawing.svgs());
        assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (1, 1));
        assert!(!page.contains("\nimport ") && !page.contains(" src=") && page.contains("class PanZoom"));
    }
}
