use super::{Drawing, svg::push_escaped};

const STYLE: &str = include_str!("../../web/page.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 3] =
    [include_str!("../../web/pan-zoom.js"), include_str!("../../web/tooltip.js"), include_str!("../../web/page.js")];

/// Tells a page that Roomwright drew from one of the user's own.
pub(super) const MARK: &str = r#"<meta name="generator" content="Roomwright">"#;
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

impl Drawing {
    /// A page that needs no other file, with each picture's SVG in a frame that pans and zooms.
    pub(super) fn page(&self, svgs: &[String]) -> String {
        let mut page = String::with_capacity(svgs.iter().map(String::len).sum::<usize>() + (32 << 10));
        let title = escaped(&self.title);
        page.extend([HEAD, MARK, "\n<title>", &title, "</title>\n<style>\n", STYLE, "</style>\n"]);
        page.extend(["<header><h1>", &title, "</h1>\n", SEARCH, "\n<nav>\n"]);
        for (number, picture) in (1..).zip(&self.pictures) {
            page += &format!("<a href=\"#picture-{number}\">{}</a>\n", escaped(&picture.title));
        }
        page.extend(["</nav></header>\n<main>\n", HELP, "\n"]);
        for (number, (picture, svg)) in (1..).zip(self.pictures.iter().zip(svgs)) {
            let (title, caption, scene) = (escaped(&picture.title), escaped(&picture.caption), &picture.scene);
            let (class, width, height) = (if scene.has_heading { "headed" } else { "" }, scene.width, scene.height);
            page += &format!(
                "<section id=\"picture-{number}\" class=\"{class}\"><hgroup><h2>{title}</h2><p>{caption}</p></hgroup>\n\
                 <figure aria-label=\"{title}\" style=\"--width:{width};--height:{height}\">"
            );
            page.extend([svg, "</figure></section>\n"]);
        }
        page += "</main>\n<script type=\"module\">\n";
        // A page that is opened from disk may not import files, so the modules are joined into one.
        let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
        page.extend(lines.flat_map(|line| [line, "\n"]));
        page + "</script>\n</html>\n"
    }
}

fn escaped(text: &str) -> String {
    let mut markup = String::new();
    push_escaped(&mut markup, text);
    markup
}

#[cfg(test)]
mod tests {
    use super::{super::Scene, *};

    #[test]
    fn the_page_needs_no_other_file_and_a_title_stays_text() {
        let drawing = Drawing::single("\"><script>alert(1)</script>", Scene::new(10.0, 10.0));
        let page = drawing.page(&[drawing.pictures[0].scene.to_svg()]);
        assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (1, 1));
        assert!(!page.contains("\nimport ") && !page.contains(" src=") && page.contains("class PanZoom"));
    }
}
