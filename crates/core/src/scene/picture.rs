use super::Scene;

/// One picture of a [`Drawing`](super::Drawing).
#[derive(Clone, Debug)]
pub struct Picture {
    /// Its file name in a folder of pictures, without the extension.
    pub name: String,
    /// Its heading on the page.
    pub title: String,
    /// A line under the heading; may be empty.
    pub caption: String,
    /// The picture.
    pub scene: Scene,
}
