use roomwright_core::{Error, Result, words};

use super::{FloorName, Minimap, PANEL_CELLS, panel};

/// The floors that the game draws together in one panel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dungeon {
    /// The start of its file names.
    pub name: String,
    /// Its floors, in the order in which they are drawn.
    pub floors: Vec<Floor>,
}

/// One piece of a [`Dungeon`]'s picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    /// The number in its file's name.
    pub number: u32,
    /// The base minimap, drawn until the variant is selected.
    pub map: Minimap,
    /// The minimap that is drawn instead once a script has selected the `_alt` file.
    pub variant: Option<Minimap>,
}

impl Dungeon {
    /// A dungeon whose floors are numbered from 0.
    pub fn new(name: impl Into<String>, maps: impl IntoIterator<Item = Minimap>) -> Self {
        let floors = (0..).zip(maps).map(|(number, map)| Floor { number, map, variant: None });
        Self { name: name.into(), floors: floors.collect() }
    }

    /// Sets the offsets so that the floors stand side by side in the middle of the panel.
    pub fn arrange(&mut self) -> Result<()> {
        if !panel::arrange(&mut self.floors.iter_mut().map(|floor| &mut floor.map).collect::<Vec<_>>()) {
            let sizes = words::list(self.floors.iter().map(|floor| floor.map.size_text()), "and");
            return Err(Error::refused(format!(
                "could not fit floors of {sizes} in the panel, which shows {PANEL_CELLS}x{PANEL_CELLS} cells"
            )));
        }
        for floor in &mut self.floors {
            floor.variant.iter_mut().for_each(|variant| variant.offset = floor.map.offset);
        }
        Ok(())
    }

    /// Each floor and variant, with the name of its file.
    pub fn maps(&self) -> impl Iterator<Item = (FloorName, &Minimap)> {
        self.floors.iter().flat_map(move |floor| {
            let name = FloorName::new(&self.name, floor.number);
            let variant = floor.variant.as_ref().map(|variant| (name.with_variant(true), variant));
            std::iter::once((name, &floor.map)).chain(variant)
        })
    }
}
