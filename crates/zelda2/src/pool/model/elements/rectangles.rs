//! The rectangles that a room's commands make. A rectangle that is too large for one command is stored as several.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{PlacedElement, RoomElement};
use crate::pool::model::Room;

/// An element as an editor shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WholeElement {
    /// The element, with the size of all its pieces.
    pub element: RoomElement,
    /// Its pieces in stream order, as the field `among` selects them.
    pub pieces: Vec<String>,
}

/// A rectangle that an editor has shown as one element.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[allow(missing_docs, reason = "as in `RoomElement`")]
pub struct KnownRectangle {
    pub kind: String,
    pub x: usize,
    pub y: Option<usize>,
    pub width: usize,
    pub height: usize,
}

impl PlacedElement {
    /// `command:3` or `enemy:0`.
    pub(crate) fn numbered_name(&self) -> String {
        format!("{}:{}", if self.element.is_enemy() { "enemy" } else { "command" }, self.number)
    }
}

impl Room {
    /// Its elements, with the pieces of each large rectangle joined. The `known` rectangles are taken as they are, so that
    /// an element does not join a neighbour that it was moved against.
    pub fn whole_elements(&self, known: &[KnownRectangle]) -> Vec<WholeElement> {
        let (mut free, mut wholes) = (Vec::from_iter(self.placed_elements(0)), Vec::new());
        for rectangle in known {
            let is_corner = |element: &RoomElement| {
                (element.x, element.y) == (rectangle.x, rectangle.y.unwrap_or(0))
                    && element.kind.name(self.enemy_table()) == rectangle.kind
            };
            let corners = Vec::from_iter(free.iter().map(|placed| placed.element).filter(is_corner));
            let [width, height] = [rectangle.width, rectangle.height].map(|size| size.min(usize::from(u8::MAX)));
            let mut sized = corners.into_iter().map(|corner| RoomElement { width, height, ..corner });
            wholes.extend(sized.find_map(|whole| self.take_pieces(&mut free, whole)));
        }
        free.sort_by_key(|placed| (placed.element.x, placed.element.y));
        while let Some(&first) = free.first() {
            let joined = rectangles_from(first.element, &free).find_map(|whole| self.take_pieces(&mut free, whole));
            wholes.push(joined.unwrap_or_else(|| (first.element, vec![free.remove(0)])));
        }
        wholes.sort_by_key(|(_, pieces)| pieces[0].position);
        let named = |(element, pieces): (_, Vec<PlacedElement>)| WholeElement {
            element,
            pieces: pieces.iter().map(PlacedElement::numbered_name).collect(),
        };
        wholes.into_iter().map(named).collect()
    }

    /// Takes the pieces in which `whole` would be stored out of `free`, if they are all there.
    fn take_pieces(
        &self,
        free: &mut Vec<PlacedElement>,
        whole: RoomElement,
    ) -> Option<(RoomElement, Vec<PlacedElement>)> {
        let pieces = whole.pieces(self.is_great()).ok().filter(|pieces| !pieces.is_empty())?;
        let find = |piece: &RoomElement| free.iter().find(|placed| placed.element == *piece).copied();
        let mut taken: Vec<PlacedElement> = pieces.iter().map(find).collect::<Option<_>>()?;
        taken.sort_by_key(|placed| placed.position);
        free.retain(|placed| taken.iter().all(|own| own.position != placed.position));
        Some((if let [only] = pieces[..] { only } else { whole }, taken))
    }
}

/// The rectangles with this top left piece that pieces of its kind could fill, the largest first.
fn rectangles_from(corner: RoomElement, free: &[PlacedElement]) -> impl Iterator<Item = RoomElement> + use<> {
    let is_alike = |other: &RoomElement| other.kind == corner.kind && other.x >= corner.x && other.y >= corner.y;
    let alike = Vec::from_iter(free.iter().map(|placed| placed.element).filter(is_alike));
    let area = |element: &RoomElement| element.width * element.height;
    let up_to = |last: &RoomElement| RoomElement {
        width: last.x + last.width - corner.x,
        height: last.y + last.height - corner.y,
        ..corner
    };
    let is_filled = |whole: &RoomElement| {
        let inside =
            alike.iter().filter(|piece| up_to(piece).width <= whole.width && up_to(piece).height <= whole.height);
        area(whole) > area(&corner) && inside.map(area).sum::<usize>() >= area(whole)
    };
    let mut rectangles = Vec::from_iter(alike.iter().map(up_to).filter(is_filled));
    rectangles.sort_by_key(|whole| std::cmp::Reverse(area(whole)));
    rectangles.into_iter()
}
