use std::fmt::Write;

use super::{
    Anchor, Colour, Definition, Node, Paint, Scene,
    markup::{push_escaped, push_number},
    node::{Appearance, Shape},
};

/// The end of every picture's first tag.
const DEFAULTS: &str = r#" fill="none" stroke-linejoin="round" font-family="'DejaVu Sans',Verdana,sans-serif">"#;

impl Scene {
    /// The picture as an SVG document, which may also stand inside a page.
    pub fn to_svg(&self) -> String {
        let mut svg = Svg(String::with_capacity(1 << 16));
        svg.raw(r#"<svg xmlns="http://www.w3.org/2000/svg""#).number("width", self.width).number("height", self.height);
        svg.numbers(" viewBox=\"", &[0.0, 0.0, self.width, self.height], "\"");
        svg.raw(DEFAULTS).raw("\n<defs>");
        for (id, definition) in &self.definitions {
            match definition {
                Definition::Symbol(node) => svg.raw("<g").text("id", id).raw(">").node(node).raw("</g>\n"),
                Definition::Pattern { width, height, tile } => {
                    svg.raw("<pattern").text("id", id).number("width", *width).number("height", *height);
                    svg.raw(r#" patternUnits="userSpaceOnUse">"#).node(tile).raw("</pattern>\n")
                }
            };
        }
        svg.raw("</defs>\n");
        let backdrop = self.background.map(|colour| Node::rect(0.0, 0.0, self.width, self.height).fill(colour));
        for node in backdrop.iter().chain(&self.nodes) {
            svg.node(node).raw("\n");
        }
        svg.raw("</svg>\n").0.shrink_to_fit();
        svg.0
    }
}

struct Svg(String);

impl Svg {
    fn raw(&mut self, markup: &str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    fn escaped(&mut self, text: &str) -> &mut Self {
        push_escaped(&mut self.0, text);
        self
    }

    fn text(&mut self, name: &str, value: &str) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"").escaped(value).raw("\"")
    }

    fn number(&mut self, name: &str, value: f32) -> &mut Self {
        self.raw(" ").raw(name).numbers("=\"", &[value], "\"")
    }

    fn numbers(&mut self, before: &str, values: &[f32], after: &str) -> &mut Self {
        for (index, &value) in values.iter().enumerate() {
            self.raw(if index == 0 { before } else { " " });
            push_number(&mut self.0, value);
        }
        self.raw(after)
    }

    fn colour(&mut self, name: &str, colour: Colour) -> &mut Self {
        write!(self.0, " {name}=\"#{:06x}\"", colour.0).expect("a String takes any text");
        self
    }

    fn node(&mut self, node: &Node) -> &mut Self {
        let tag = self.open(&node.shape);
        self.appearance(&node.appearance).transform(&node.appearance);
        if let Some(key) = &node.key {
            self.text("data-key", key);
        }
        if node.tooltip.is_none() && !matches!(node.shape, Shape::Text { .. } | Shape::Group(_)) {
            return self.raw("/>");
        }
        self.raw(">");
        if let Some(tooltip) = &node.tooltip {
            self.raw("<title>").escaped(tooltip).raw("</title>");
        }
        match &node.shape {
            Shape::Text { text, .. } => self.escaped(text),
            Shape::Group(nodes) => nodes.iter().fold(self, Self::node),
            _ => self,
        }
        .raw("</")
        .raw(tag)
        .raw(">")
    }

    /// Starts a shape's element, and returns its tag.
    fn open(&mut self, shape: &Shape) -> &'static str {
        let tag = match shape {
            Shape::Rect { .. } => "rect",
            Shape::Circle { .. } => "circle",
            Shape::Path(_) => "path",
            Shape::Text { .. } => "text",
            Shape::Group(_) => "g",
            Shape::Copy(_) => "use",
        };
        self.raw("<").raw(tag);
        match *shape {
            Shape::Rect { x, y, width, height, radius } => {
                self.number("x", x).number("y", y).number("width", width).number("height", height);
                if radius > 0.0 { self.number("rx", radius) } else { self }
            }
            Shape::Circle { x, y, radius } => self.number("cx", x).number("cy", y).number("r", radius),
            Shape::Path(ref path) => self.raw(" d=\"").raw(&path.0).raw("\""),
            Shape::Text { x, y, size, .. } => {
                self.number("x", x).number("y", y).number("font-size", size).raw(r#" paint-order="stroke""#)
            }
            Shape::Group(_) => self,
            Shape::Copy(ref id) => self.raw(" href=\"#").raw(id).raw("\""),
        };
        tag
    }

    fn appearance(&mut self, appearance: &Appearance) -> &mut Self {
        match &appearance.fill {
            Some(Paint::Colour(colour)) => self.colour("fill", *colour),
            Some(Paint::Pattern(id)) => self.raw(" fill=\"url(#").escaped(id).raw(")\""),
            None => self,
        };
        if let Some((colour, width)) = appearance.stroke {
            self.colour("stroke", colour).number("stroke-width", width);
        }
        if let Some((dash, gap)) = appearance.dash {
            self.numbers(" stroke-dasharray=\"", &[dash, gap], "\"");
        }
        if let Some(opacity) = appearance.opacity {
            self.number("opacity", opacity);
        }
        self.raw(match appearance.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        })
        .raw(if appearance.bold { r#" font-weight="bold""# } else { "" })
        .raw(if appearance.crisp { r#" shape-rendering="crispEdges""# } else { "" })
        .raw(if appearance.ignores_pointer { r#" pointer-events="none""# } else { "" })
    }

    fn transform(&mut self, appearance: &Appearance) {
        if appearance.offset.is_none() && appearance.rotation.is_none() && appearance.scale.is_none() {
            return;
        }
        self.raw(" transform=\"");
        if let Some((x, y)) = appearance.offset {
            self.numbers("translate(", &[x, y], ")");
        }
        if let Some(degrees) = appearance.rotation {
            self.numbers("rotate(", &[degrees], ")");
        }
        if let Some((x, y)) = appearance.scale {
            // Factors multiply, so they keep their full precision.
            write!(self.0, "scale({x} {y})").expect("a String takes any text");
        }
        self.raw("\"");
    }
}
