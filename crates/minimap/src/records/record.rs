use std::borrow::Cow;

use roomwright_core::{Error, Result};

use crate::{
    file::FolderEntry,
    game::DungeonObject,
    model::{Cell, FloorName, Icon, IconField, IconKind, Minimap, Override, Tile},
};

/// A floor, a cell, an override or one of the game's objects.
#[derive(Clone)]
pub(crate) struct Record<'a> {
    pub name: Cow<'a, FloorName>,
    pub cell: Cell,
    /// Its file; `None` for one of the game's objects.
    pub entry: Option<&'a FolderEntry>,
    /// The overrides of a cell.
    pub overrides: Vec<&'a Override>,
    /// The position of an override in its file.
    pub index: Option<usize>,
    /// One of the game's objects, and whether a minimap marks it.
    pub object: Option<(&'a DungeonObject, bool)>,
}

/// What `set` can change in a record. Fields depend on each other, so all are assigned before any is stored.
#[derive(Clone, PartialEq)]
pub(super) struct RecordValues {
    pub offset: (i32, i32),
    pub size: (usize, usize),
    pub cell: Cell,
    pub tile: Tile,
    pub icon: Option<IconKind>,
    pub key: Option<String>,
    pub keeps_unread_text: bool,
}

impl<'a> Record<'a> {
    pub fn new(name: Cow<'a, FloorName>, entry: Option<&'a FolderEntry>, cell: Cell) -> Self {
        Self { name, cell, entry, overrides: Vec::new(), index: None, object: None }
    }

    pub fn map(&self) -> Option<&'a Minimap> {
        Some(self.entry?.readable()?.map())
    }

    fn rule(&self) -> Option<&'a Override> {
        self.map()?.overrides().get(self.index?)
    }

    pub fn tile(&self) -> Option<Tile> {
        self.rule().map(|rule| rule.tile).or_else(|| self.map()?.tile(self.cell))
    }

    pub fn icon_field(&self) -> &'a IconField {
        self.map().and_then(|map| map.content(self.cell)).map_or(&IconField::None, |content| &content.icon)
    }

    pub fn icon(&self) -> Option<&'a Icon> {
        self.map()?.icon(self.cell)
    }

    pub fn key(&self) -> Option<&'a String> {
        let of_object = self.object.map(|(object, _)| &object.key);
        of_object.or(self.rule().map(|rule| &rule.key)).or_else(|| Some(&self.icon()?.key))
    }

    /// Stores the values that `assign` changes in `map`, which is a copy of the record's floor.
    pub(super) fn update(&self, map: &mut Minimap, assign: impl Fn(&mut RecordValues) -> Result<()>) -> Result<()> {
        let (cell, tile, icon) = (self.cell, self.tile().unwrap_or(Tile::BLANK), self.icon().map(|icon| icon.kind));
        let (offset, size, key) = (map.offset, map.size(), self.key().cloned());
        let old = RecordValues { offset, size, cell, tile, icon, key, keeps_unread_text: true };
        let mut new = old.clone();
        assign(&mut new)?;
        if let Some(index) = self.index.filter(|_| new != old) {
            return map
                .put_override(index, Override { key: new.key.unwrap_or_default(), cell: new.cell, tile: new.tile });
        }
        map.offset = new.offset;
        if new.size != size {
            map.resize(new.size.0, new.size.1)?;
        }
        if new.tile != tile {
            map.set_tile(cell, new.tile)?;
        }
        match (new.icon, new.key) {
            (None, None) if !new.keeps_unread_text => map.set_icon(cell, None),
            (icon, key) if (icon, &key) == (old.icon, &old.key) => Ok(()),
            (Some(kind), Some(key)) => map.set_icon(cell, Some(Icon { kind, key })),
            _ => Err(Error::usage(format!(
                "the icon in {cell} needs a kind and a key; set both, as in icon=chest key=KEY"
            ))),
        }
    }
}
