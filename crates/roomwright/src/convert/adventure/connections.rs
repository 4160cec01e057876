//! An area's links, changed into the connections of an adventure.
//!
//! A room graph has requirements on rooms, but an adventure has locks on doors. So each way into such a room gets a
//! lock, unless it is a fall. Where a player can be inside without the ability, each way out gets a lock too.

use roomwright_core::graph::{Abilities, LinkId, Requirement, RoomId, Side, labelled_graph::Area};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// A link of the graph.
    Link(LinkId),
    /// Stepping into a room and turning round, where that leads somewhere new.
    Detour,
    /// Leaving by a room that leads outside, and walking round to the entrance.
    Outside,
    /// Starting again, from where nothing leads back.
    Escape,
    /// Added, to a part that no link leads to.
    Stairs,
}

#[derive(Clone, Copy)]
pub(super) struct Connection {
    pub from: RoomId,
    pub to: RoomId,
    pub side: Option<Side>,
    pub is_two_way: bool,
    pub needs: Requirement,
    pub origin: Origin,
}

/// Once a player has every ability, each room that they can reach leads back to the entrance.
pub(super) struct Connections {
    pub list: Vec<Connection>,
    pub entrance: RoomId,
    /// How many one-way links were made two-way, since nothing else led to where they start.
    pub reversed: usize,
    /// For each room, the indexes in `list` of the connections that start or end there.
    touching: Vec<Vec<usize>>,
}

/// The rooms that a search has come to, nearest first.
pub(super) struct ReachedRooms {
    pub rooms: Vec<RoomId>,
    pub has: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Traversal {
    Forward,
    Backward,
}

impl Connections {
    pub fn of(area: &Area) -> Self {
        let graph = area.graph();
        let touching = vec![Vec::new(); graph.room_count()];
        let mut connections = Self { list: Vec::new(), entrance: graph.entrance, reversed: 0, touching };
        let mut to_leave = vec![Requirement::ALWAYS; graph.room_count()];
        let landings = graph.links().iter().filter(|link| link.falls).map(|link| link.to);
        landings.chain([graph.entrance]).for_each(|room| to_leave[room] = graph.needs(room));
        let one_way = |from: RoomId, to, needs: Requirement, origin| Connection {
            from,
            to,
            side: None,
            is_two_way: false,
            needs: needs & to_leave[from],
            origin,
        };

        for pair in area.link_pairs() {
            let link = graph.links()[pair.link];
            let needs = match pair.back {
                Some(_) => graph.needs(link.from) & graph.needs(link.to),
                // What lies in a room that nobody can pass must stay out of reach.
                None if link.falls && !graph.needs(link.to).is_never() => Requirement::ALWAYS,
                None => graph.needs(link.to),
            };
            let connection = one_way(link.from, link.to, needs, Origin::Link(pair.link));
            connections.add(Connection { side: link.side, is_two_way: pair.back.is_some(), ..connection });
            for to in detours(area, pair.link) {
                connections.add(one_way(link.from, to, graph.needs(to), Origin::Detour));
            }
        }
        for room in RoomId::all(graph.room_count()).filter(|&room| graph.leads_outside(room)) {
            let side =
                Some(Side::Right).filter(|&side| graph.links_from(room).iter().all(|link| link.side != Some(side)));
            connections.add(Connection { side, ..one_way(room, graph.entrance, Requirement::ALWAYS, Origin::Outside) });
        }
        if !area.has_logic {
            connections.connect_all_rooms();
        }
        let mut leads_back = connections.reach(Abilities::ALL, Traversal::Backward, None);
        for room in connections.reach(Abilities::ALL, Traversal::Forward, None).rooms.into_iter().rev() {
            if !leads_back.has[room] {
                connections.add(one_way(room, graph.entrance, Requirement::ALWAYS, Origin::Escape));
                connections.spread(&mut leads_back, room, Abilities::ALL, Traversal::Backward);
            }
        }
        connections
    }

    fn add(&mut self, connection: Connection) {
        [connection.from, connection.to].into_iter().for_each(|room| self.touching[room].push(self.list.len()));
        self.list.push(connection);
    }

    /// Makes every room reachable: by making a one-way link two-way if possible, or else by adding stairs.
    fn connect_all_rooms(&mut self) {
        let mut reach = self.reach(Abilities::ALL, Traversal::Forward, None);
        let mut examined = 0;
        for unreached in RoomId::all(self.touching.len()) {
            while let Some(&room) = reach.rooms.get(examined) {
                examined += 1;
                for index in self.touching[room].clone() {
                    let from = self.list[index].from;
                    if !reach.has[from] {
                        self.list[index].is_two_way = true;
                        self.reversed += 1;
                        self.spread(&mut reach, from, Abilities::ALL, Traversal::Forward);
                    }
                }
            }
            if !reach.has[unreached] {
                let (from, needs) = (reach.rooms[reach.rooms.len() - 1], Requirement::ALWAYS);
                self.add(Connection {
                    from,
                    to: unreached,
                    side: None,
                    is_two_way: true,
                    needs,
                    origin: Origin::Stairs,
                });
                self.spread(&mut reach, unreached, Abilities::ALL, Traversal::Forward);
            }
        }
    }

    /// The rooms that the entrance leads to, or that lead to it, without going through `avoided`.
    pub fn reach(&self, held: Abilities, traversal: Traversal, avoided: Option<RoomId>) -> ReachedRooms {
        let mut reach = ReachedRooms { rooms: Vec::new(), has: vec![false; self.touching.len()] };
        avoided.into_iter().for_each(|room| reach.has[room] = true);
        self.spread(&mut reach, self.entrance, held, traversal);
        avoided.into_iter().for_each(|room| reach.has[room] = false);
        reach
    }

    fn spread(&self, reach: &mut ReachedRooms, start: RoomId, held: Abilities, traversal: Traversal) {
        let mut next = reach.rooms.len();
        reach.visit(start);
        while let Some(&room) = reach.rooms.get(next) {
            next += 1;
            for connection in self.touching[room].iter().map(|&index| &self.list[index]) {
                let (near, far) = if traversal == Traversal::Forward {
                    (connection.from, connection.to)
                } else {
                    (connection.to, connection.from)
                };
                if connection.needs.is_met_by(held) && (near == room || connection.is_two_way) {
                    reach.visit(if near == room { far } else { near });
                }
            }
        }
    }

    pub fn is_dead_end(&self, room: RoomId) -> bool {
        self.touching[room].len() == 1
    }

    pub fn count(&self, origin: Origin) -> usize {
        self.list.iter().filter(|connection| connection.origin == origin).count()
    }
}

impl ReachedRooms {
    fn visit(&mut self, room: RoomId) {
        if !std::mem::replace(&mut self.has[room], true) {
            self.rooms.push(room);
        }
    }
}

/// The rooms that a player reaches by turning back after `first`, other than the room that `first` leaves.
fn detours(area: &Area, first: LinkId) -> Vec<RoomId> {
    let (graph, mut taken) = (area.graph(), vec![first]);
    let end = |link: LinkId| graph.links()[link].to;
    loop {
        let last = taken[taken.len() - 1];
        let back = graph.way_back(last).filter(|_| graph.needs(end(last)) != Requirement::ALWAYS);
        match back.filter(|back| end(*back) != graph.links()[first].from && !taken.contains(back)) {
            Some(back) => taken.push(back),
            None => return taken[1..].iter().map(|&link| end(link)).collect(),
        }
    }
}
