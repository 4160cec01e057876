//! The ways of an area as an adventure has them.
//!
//! A room graph asks for abilities to pass a room, and an adventure has locks on doors. So each way into such a room
//! is locked, but for a fall; and where a player can be inside without the ability, each way out is locked too.

use roomwright_core::graph::{Abilities, LinkId, Requirement, RoomId, Side, atlas::Area};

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
    /// Made up, to a part that no link leads to.
    Stairs,
}

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: RoomId,
    pub to: RoomId,
    pub side: Option<Side>,
    pub is_two_way: bool,
    pub needs: Requirement,
    pub origin: Origin,
}

/// Once a player has every ability, each room that they can reach leads back to the entrance.
pub(super) struct Ways {
    pub list: Vec<Way>,
    pub entrance: RoomId,
    /// How many one-way links were made two-way, since nothing else led to where they start.
    pub reversed: usize,
    /// For each room, the places in `list` of the ways that touch it.
    touching: Vec<Vec<usize>>,
}

/// The rooms that a search has come to, nearest first.
pub(super) struct Reach {
    pub rooms: Vec<RoomId>,
    pub has: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Onward,
    Backward,
}

impl Ways {
    pub fn of(area: &Area) -> Self {
        let graph = area.graph();
        let touching = vec![Vec::new(); graph.room_count()];
        let mut ways = Self { list: Vec::new(), entrance: graph.entrance, reversed: 0, touching };
        let mut to_leave = vec![Requirement::ALWAYS; graph.room_count()];
        let landings = graph.links().iter().filter(|link| link.falls).map(|link| link.to);
        landings.chain([graph.entrance]).for_each(|room| to_leave[room] = graph.needs(room));
        let one_way = |from: RoomId, to, needs: Requirement, origin| Way {
            from,
            to,
            side: None,
            is_two_way: false,
            needs: needs & to_leave[from],
            origin,
        };

        for passage in area.passages() {
            let link = graph.links()[passage.link];
            let needs = match passage.back {
                Some(_) => graph.needs(link.from) & graph.needs(link.to),
                // What lies in a room that nobody can pass must stay out of reach.
                None if link.falls && !graph.needs(link.to).is_never() => Requirement::ALWAYS,
                None => graph.needs(link.to),
            };
            let way = one_way(link.from, link.to, needs, Origin::Link(passage.link));
            ways.add(Way { side: link.side, is_two_way: passage.back.is_some(), ..way });
            for to in detours(area, passage.link) {
                ways.add(one_way(link.from, to, graph.needs(to), Origin::Detour));
            }
        }
        for room in (0..graph.room_count()).filter(|&room| graph.leads_outside(room)) {
            let side =
                Some(Side::Right).filter(|&side| graph.links_from(room).iter().all(|link| link.side != Some(side)));
            ways.add(Way { side, ..one_way(room, graph.entrance, Requirement::ALWAYS, Origin::Outside) });
        }
        if !area.has_logic {
            ways.join_up();
        }
        let mut leads_back = ways.reach(Abilities::ALL, Heading::Backward, None);
        for room in ways.reach(Abilities::ALL, Heading::Onward, None).rooms.into_iter().rev() {
            if !leads_back.has[room] {
                ways.add(one_way(room, graph.entrance, Requirement::ALWAYS, Origin::Escape));
                ways.spread(&mut leads_back, room, Abilities::ALL, Heading::Backward);
            }
        }
        ways
    }

    fn add(&mut self, way: Way) {
        [way.from, way.to].into_iter().for_each(|room| self.touching[room].push(self.list.len()));
        self.list.push(way);
    }

    /// Brings every room within reach: against a one-way link if there is one, or else by stairs.
    fn join_up(&mut self) {
        let mut reach = self.reach(Abilities::ALL, Heading::Onward, None);
        let mut examined = 0;
        for stray in 0..self.touching.len() {
            while let Some(&room) = reach.rooms.get(examined) {
                examined += 1;
                for index in self.touching[room].clone() {
                    let from = self.list[index].from;
                    if !reach.has[from] {
                        self.list[index].is_two_way = true;
                        self.reversed += 1;
                        self.spread(&mut reach, from, Abilities::ALL, Heading::Onward);
                    }
                }
            }
            if !reach.has[stray] {
                let (from, needs) = (reach.rooms[reach.rooms.len() - 1], Requirement::ALWAYS);
                self.add(Way { from, to: stray, side: None, is_two_way: true, needs, origin: Origin::Stairs });
                self.spread(&mut reach, stray, Abilities::ALL, Heading::Onward);
            }
        }
    }

    /// The rooms that the entrance leads to, or that lead to it, without going through `avoided`.
    pub fn reach(&self, held: Abilities, heading: Heading, avoided: Option<RoomId>) -> Reach {
        let mut reach = Reach { rooms: Vec::new(), has: vec![false; self.touching.len()] };
        avoided.into_iter().for_each(|room| reach.has[room] = true);
        self.spread(&mut reach, self.entrance, held, heading);
        avoided.into_iter().for_each(|room| reach.has[room] = false);
        reach
    }

    fn spread(&self, reach: &mut Reach, start: RoomId, held: Abilities, heading: Heading) {
        let mut next = reach.rooms.len();
        reach.visit(start);
        while let Some(&room) = reach.rooms.get(next) {
            next += 1;
            for way in self.touching[room].iter().map(|&index| &self.list[index]) {
                let (near, far) = if heading == Heading::Onward { (way.from, way.to) } else { (way.to, way.from) };
                if way.needs.is_met_by(held) && (near == room || way.is_two_way) {
                    reach.visit(if near == room { far } else { near });
                }
            }
        }
    }

    pub fn is_dead_end(&self, room: RoomId) -> bool {
        self.touching[room].len() == 1
    }

    pub fn count(&self, origin: Origin) -> usize {
        self.list.iter().filter(|way| way.origin == origin).count()
    }
}

impl Reach {
    fn visit(&mut self, room: RoomId) {
        if !std::mem::replace(&mut self.has[room], true) {
            self.rooms.push(room);
        }
    }
}

/// The rooms, other than the one they left, that a player comes to by being turned away at the end of a link.
fn detours(area: &Area, first: LinkId) -> Vec<RoomId> {
    let (graph, mut taken) = (area.graph(), vec![first]);
    let end = |link: LinkId| graph.links()[link].to;
    loop {
        let last = taken[taken.len() - 1];
        let back = area.way_back(last).filter(|_| graph.needs(end(last)) != Requirement::ALWAYS);
        match back.filter(|back| end(*back) != graph.links()[first].from && !taken.contains(back)) {
            Some(back) => taken.push(back),
            None => return taken[1..].iter().map(|&link| end(link)).collect(),
        }
    }
}
