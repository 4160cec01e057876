//! The names of the game's items and stages. Letter case, spaces and punctuation do not matter in a name.
//!
//! ```
//! use roomwright_skyward::names;
//!
//! assert_eq!(names::item_id("heart piece"), Some(94));
//! assert_eq!(names::stage_code("Skyloft"), Some("F000"));
//! ```

use std::sync::LazyLock;

use super::data_rows::data_rows;

/// In the order of ids.
static ITEMS: LazyLock<Vec<(u16, String)>> = LazyLock::new(|| data_rows(include_str!("../../data/items.csv")));
/// The code, the name and the chest numbers, in the order of codes.
static STAGES: LazyLock<Vec<(String, String, String)>> =
    LazyLock::new(|| data_rows(include_str!("../../data/stages.csv")));

fn is_same(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// The id and name of each item that has a name.
pub fn items() -> impl Iterator<Item = (u16, &'static str)> {
    ITEMS.iter().map(|(id, name)| (*id, name.as_str()))
}

/// An item's name.
pub fn item_name(id: u16) -> Option<&'static str> {
    ITEMS.binary_search_by_key(&id, |item| item.0).ok().map(|index| &*ITEMS[index].1)
}

/// The id of the item with this name.
pub fn item_id(name: &str) -> Option<u16> {
    items().find(|(_, own)| is_same(own, name)).map(|(id, _)| id)
}

/// The code and name of each stage that has a name.
pub fn stages() -> impl Iterator<Item = (&'static str, &'static str)> {
    STAGES.iter().map(|(code, name, _)| (code.as_str(), name.as_str())).filter(|(_, name)| !name.is_empty())
}

/// The name of the stage with this code, such as `F000`.
pub fn stage_name(code: &str) -> Option<&'static str> {
    let index = STAGES.binary_search_by_key(&code, |stage| &stage.0).ok()?;
    Some(&*STAGES[index].1).filter(|name| !name.is_empty())
}

/// The code of the stage with this name.
pub fn stage_code(name: &str) -> Option<&'static str> {
    stages().find(|(_, own)| is_same(own, name)).map(|(code, _)| code)
}

/// The chest numbers that one of the original game's stages uses.
pub(crate) fn chests_of(code: &str) -> impl Iterator<Item = u16> {
    let numbers = STAGES.iter().filter(move |stage| stage.0 == code).flat_map(|stage| stage.2.split_whitespace());
    numbers.map(|number| number.parse().expect("it is tested"))
}
