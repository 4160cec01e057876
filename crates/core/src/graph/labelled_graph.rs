//! Room graphs with names and descriptions. A conversion lowers its source to a [`LabelledGraph`].

use super::{Abilities, Graph, LinkPair, Requirement, RoomId, Side, pair_links};

/// A game world, independent of any file format.
#[derive(Clone, Debug, Default)]
pub struct LabelledGraph {
    /// The name of the whole world.
    pub title: String,
    /// The parts of the world, in playing order. No link leads from one area to another.
    pub areas: Vec<Area>,
    /// The name of each ability that a [`Requirement`] may ask for, by its bit.
    pub abilities: Vec<String>,
    /// What the source holds but this graph cannot represent, one sentence for each loss.
    pub losses: Vec<String>,
}

/// A palace, a dungeon or a game: a [`Graph`], with a label for each room and link.
#[derive(Clone, Debug, Default)]
pub struct Area {
    /// The area's name.
    pub name: String,
    /// The names of its levels or floors; empty if the area is not divided into levels.
    pub levels: Vec<String>,
    /// Whether its map is seen from the side, so that up and down are heights and not north and south.
    pub is_side_view: bool,
    /// Whether the links fully describe where the player can go. If not, an unreachable room is not an error.
    pub has_logic: bool,
    /// Whether the source says where the player starts. If not, the graph's entrance is a guess.
    pub has_entrance: bool,
    /// The room in which the area is won.
    pub goal: Option<RoomId>,
    graph: Graph,
    rooms: Vec<RoomLabel>,
    links: Vec<LinkLabel>,
}

/// The name, position and contents of a room.
#[derive(Clone, Debug, Default)]
pub struct RoomLabel {
    /// The room's name in the source.
    pub name: String,
    /// A readable name for prose, if `name` is only a code.
    pub nickname: Option<String>,
    /// What a visitor sees.
    pub description: String,
    /// An index into [`Area::levels`].
    pub level: usize,
    /// The room's cell on that level, with y upward. The parts of a divided room share a cell.
    pub cell: Option<[i32; 2]>,
    /// Whether entering the room kills the player.
    pub is_deadly: bool,
    /// The items and characters in the room.
    pub contents: Vec<Content>,
}

/// An item or a character in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    /// Its purpose in the game.
    pub kind: ContentKind,
    /// Its name.
    pub name: String,
}

/// The purpose of an item or a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ContentKind {
    /// An item that the player comes for. An area that [has logic](Area::has_logic) is not won without it.
    Treasure,
    /// An item that opens a lock.
    Key,
    /// An optional item.
    Item,
    /// A character that the player fights.
    Boss,
    /// Any other character.
    Person,
}

/// The name and the lock of a link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LinkLabel {
    /// What the link goes through, such as a door; empty for a plain opening.
    pub name: String,
    /// The name of what opens the link, if it is closed at the start.
    pub lock: Option<String>,
}

impl LabelledGraph {
    /// A requirement in words, in which `and` binds tighter than `or`; `None` if it asks for nothing.
    pub fn describe(&self, needs: Requirement) -> Option<String> {
        (needs != Requirement::ALWAYS).then(|| {
            let all = |set: Abilities| set.bits().map(|bit| &*self.abilities[bit]).collect::<Vec<_>>();
            let choices: Vec<String> = needs.minimal_sets().into_iter().map(|set| all(set).join(" and ")).collect();
            if choices.is_empty() { "more than any player has".into() } else { choices.join(" or ") }
        })
    }
}

impl Area {
    /// An area without rooms.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a room that has no requirement.
    pub fn add_room(&mut self, label: RoomLabel) -> RoomId {
        self.add_gated_room(label, Requirement::ALWAYS, false)
    }

    /// See [`Graph::add_room`].
    pub fn add_gated_room(&mut self, label: RoomLabel, needs: Requirement, leads_outside: bool) -> RoomId {
        self.rooms.push(label);
        self.graph.add_room(needs, leads_outside)
    }

    /// See [`Graph::add_link`].
    pub fn add_link(&mut self, to: RoomId, side: Option<Side>, falls: bool, label: LinkLabel) {
        self.links.push(label);
        self.graph.add_link(to, side, falls);
    }

    /// Sets the room in which the player starts.
    pub fn set_entrance(&mut self, room: RoomId) {
        self.graph.entrance = room;
    }

    /// Its rooms and links.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The rooms' labels, by [`RoomId`].
    pub fn rooms(&self) -> &[RoomLabel] {
        &self.rooms
    }

    /// The links' labels, by [`LinkId`](super::LinkId).
    pub fn links(&self) -> &[LinkLabel] {
        &self.links
    }

    /// Every link once. A link and its reverse link form a pair if they have the same lock.
    pub fn link_pairs(&self) -> Vec<LinkPair> {
        pair_links(self.graph.links(), |link| &self.links[link].lock)
    }

    /// The rooms of each level. An area without levels has one list.
    pub fn rooms_by_level(&self) -> Vec<Vec<RoomId>> {
        let mut levels = vec![Vec::new(); self.levels.len().max(1)];
        RoomId::enumerate(&self.rooms).for_each(|(id, room)| levels[room.level].push(id));
        levels
    }
}

impl Content {
    /// Creates an item or a character.
    pub fn new(kind: ContentKind, name: impl Into<String>) -> Self {
        Self { kind, name: name.into() }
    }
}

impl std::fmt::Display for ContentKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}
