//! The browser modules that pages of pictures and the studio share.

/// Each module's file name and text.
pub const MODULES: [(&str, &str); 2] =
    [("pan-zoom.js", include_str!("../web/pan-zoom.js")), ("tooltip.js", include_str!("../web/tooltip.js"))];
