//! Room graphs with names on them: what a format lowers to when it is converted.

use rustc_hash::FxHashMap;

use super::{Graph, LinkId, Requirement, RoomId, Side};

/// A world in no format's terms.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// What the whole is called.
    pub title: String,
    /// Its parts, in playing order. No link leads from one to another.
    pub areas: Vec<Area>,
    /// The name of each ability that a [`Requirement`] may ask for, by its bit.
    pub abilities: Vec<String>,
    /// What the source says and this does not, a sentence each.
    pub losses: Vec<String>,
}

/// A palace, a dungeon or a game: a [`Graph`], with a label for each room and link.
#[derive(Clone, Debug, Default)]
pub struct Area {
    /// Its name.
    pub name: String,
    /// The names of its levels or floors; none if it is all of a piece.
    pub levels: Vec<String>,
    /// Whether its map is seen from the side, so that up and down are heights and not north and south.
    pub is_side_on: bool,
    /// Whether its links say all about where the player can go. If not, a room out of reach proves nothing.
    pub has_logic: bool,
    /// Whether the source says where the player starts. If not, the graph's entrance is a guess.
    pub has_entrance: bool,
    /// The room in which it ends.
    pub goal: Option<RoomId>,
    graph: Graph,
    rooms: Vec<RoomLabel>,
    links: Vec<LinkLabel>,
}

/// What there is to say of a room.
#[derive(Clone, Debug, Default)]
pub struct RoomLabel {
    /// What the source calls it.
    pub name: String,
    /// What to call it in prose, if `name` is more of a code than a name.
    pub nickname: Option<String>,
    /// What a visitor sees.
    pub description: String,
    /// Its place in [`Area::levels`].
    pub level: usize,
    /// Its cell on that level, with y upward. The parts of a divided room share one.
    pub cell: Option<[i32; 2]>,
    /// Whether entering it kills.
    pub is_deadly: bool,
    /// What is in it.
    pub things: Vec<Thing>,
}

/// Something in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    /// What it is there for.
    pub role: Role,
    /// Its name.
    pub name: String,
}

/// What a [`Thing`] is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It has to be fetched before the area ends.
    Treasure,
    /// It opens a lock.
    Key,
    /// It may be taken or left.
    Item,
    /// It is fought.
    Boss,
    /// Anybody else.
    Person,
}

/// What there is to say of a link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LinkLabel {
    /// What it goes through; empty for a plain opening.
    pub name: String,
    /// The name of what opens it, if it starts shut.
    pub lock: Option<String>,
}

/// A link, with the one that leads back through the same opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The link that came first.
    pub link: LinkId,
    /// The link back; `None` if the passage is one-way.
    pub back: Option<LinkId>,
}

impl Atlas {
    /// A requirement in words, in which `and` binds tighter than `or`; `None` if it asks for nothing.
    pub fn describe(&self, needs: Requirement) -> Option<String> {
        (needs != Requirement::ALWAYS).then(|| {
            let all = |set: super::Abilities| set.bits().map(|bit| &*self.abilities[bit]).collect::<Vec<_>>();
            let choices: Vec<String> = needs.least_sets().into_iter().map(|set| all(set).join(" and ")).collect();
            if choices.is_empty() { "more than any player has".into() } else { choices.join(" or ") }
        })
    }
}

impl Area {
    /// An area without rooms.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a room that asks for nothing.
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

    /// Says where the player starts.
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

    /// The links' labels, by [`LinkId`].
    pub fn links(&self) -> &[LinkLabel] {
        &self.links
    }

    /// The link that is left to a player whom the room at the end of `link` turns away.
    pub fn way_back(&self, link: LinkId) -> Option<LinkId> {
        self.graph.way_back(link)
    }

    /// Every link once, those that lead there and back in pairs.
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        let mut unanswered = FxHashMap::<_, Vec<usize>>::default();
        for (id, (link, label)) in self.graph.links().iter().zip(&self.links).enumerate() {
            let reverse = (link.to, link.from, link.side.map(Side::opposite), &label.lock);
            if let Some(first) = unanswered.get_mut(&reverse).filter(|_| !link.falls).and_then(Vec::pop) {
                passages[first].back = Some(id);
                continue;
            }
            if !link.falls {
                unanswered.entry((link.from, link.to, link.side, &label.lock)).or_default().push(passages.len());
            }
            passages.push(Passage { link: id, back: None });
        }
        passages
    }

    /// The rooms of each level. An area without levels has one list.
    pub fn rooms_by_level(&self) -> Vec<Vec<RoomId>> {
        let mut levels = vec![Vec::new(); self.levels.len().max(1)];
        self.rooms.iter().enumerate().for_each(|(id, room)| levels[room.level].push(id));
        levels
    }
}

impl Thing {
    /// A thing with a name.
    pub fn new(role: Role, name: impl Into<String>) -> Self {
        Self { role, name: name.into() }
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, formatter)
    }
}
