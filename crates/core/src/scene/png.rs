use resvg::{tiny_skia, usvg};

use super::Scene;
use crate::{Error, Result};

/// The maximum number of pixels in a PNG. Each pixel takes four bytes of memory.
pub const MAX_PNG_PIXELS: f32 = 200e6;

impl Scene {
    /// The picture as a PNG, `scale` times its size. The font is built in, so it looks the same on every machine.
    pub fn to_png(&self, scale: f32) -> Result<Vec<u8>> {
        let failed = |error: &dyn std::error::Error| Error::refused(format!("cannot make a PNG: {error}"));
        if scale.is_nan() || scale <= 0.0 {
            return Err(Error::usage(format!(
                "invalid value `{scale}` for the option `scale`: expected a number above 0"
            )));
        }
        let (width, height) = ((self.width * scale).ceil(), (self.height * scale).ceil());
        let fits = width * height <= MAX_PNG_PIXELS;
        let mut pixels =
            fits.then(|| tiny_skia::Pixmap::new(width as u32, height as u32)).flatten().ok_or_else(|| {
                Error::refused(format!(
                    "cannot make a PNG of {width} by {height} pixels; change the option `scale`, or draw an SVG"
                ))
            })?;
        let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(built_in_fonts), ..Default::default() };
        let tree =
            usvg::Tree::from_str(&self.to_svg(), &Default::default(), &resolvers).map_err(|error| failed(&error))?;
        // Stretching to whole pixels avoids a half-transparent line along the edges.
        let stretch = tiny_skia::Transform::from_scale(width / self.width, height / self.height);
        resvg::render(&tree, stretch, &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(&error))
    }
}

fn built_in_fonts() -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(font)));
    }
    fonts
}
