//! The colours that all of Roomwright's pictures share.

use super::Colour;

/// Behind everything.
pub const BACKGROUND: Colour = Colour(0x12141c);
/// Cards, legends and empty rooms.
pub const PANEL: Colour = Colour(0x1d2130);
/// Outlines and grid lines.
pub const LINE: Colour = Colour(0x394059);
/// Labels.
pub const TEXT: Colour = Colour(0xe9ecf5);
/// Secondary labels.
pub const MUTED: Colour = Colour(0x98a1bb);
/// The route, and whatever is highlighted.
pub const ACCENT: Colour = Colour(0xffc94d);
/// Entrances and good results.
pub const GOOD: Colour = Colour(0x5fd68b);
/// Traps and errors.
pub const BAD: Colour = Colour(0xff6b6b);
/// Colours that can be told apart, for layers, series and kinds.
pub const SERIES: [Colour; 8] = [
    Colour(0x5cb3ff),
    Colour(0xffa94d),
    Colour(0x5fd68b),
    Colour(0xf783ac),
    Colour(0xb197fc),
    Colour(0x3bd4d9),
    Colour(0xe6db5a),
    Colour(0xc9a58a),
];
