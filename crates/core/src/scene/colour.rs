/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

impl Colour {
    /// Blends towards `other`: an `amount` of 0 gives this colour, and 1 gives `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let (from, to) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let channel =
            |index: usize| (f32::from(from[index]) * (1.0 - amount) + f32::from(to[index]) * amount).round() as u8;
        Self(u32::from_be_bytes(std::array::from_fn(channel)))
    }
}
