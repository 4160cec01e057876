use super::{Drawing, svg::push_escaped};

const STYLE: &str = include_str!("../../web/page.css");
const PAN_ZOOM: &str = include_str!("../../web/pan-zoom.js");

impl Drawing {
    /// A page that needs no other file, with each picture's SVG in a frame that pans and zooms.
    pub(super) fn page(&self, svgs: &[String]) -> String {
        let escaped = |text: &str| {
            let mut markup = String::new();
            push_escaped(&mut markup, text);
            markup
        };
        let (mut links, mut sections) = (String::new(), String::new());
        for (number, (picture, svg)) in (1..).zip(self.pictures.iter().zip(svgs)) {
            let (title, caption) = (escaped(&picture.title), escaped(&picture.caption));
            links += &format!("<a href=\"#picture-{number}\">{title}</a>\n");
            sections += &format!(
                "<section id=\"picture-{number}\"><h2>{title}</h2><p>{caption}</p>\n<figure>{svg}</figure></section>\n"
            );
        }
        let title = escaped(&self.title);
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n\
             <header><h1>{title}</h1><nav>\n{links}</nav></header>\n<main>\n{sections}</main>\n\
             <script type=\"module\">\n{PAN_ZOOM}\
             for (const figure of document.querySelectorAll(\"figure\")) panZoom(figure);\n</script>\n</html>\n"
        )
    }
}
