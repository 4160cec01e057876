use super::{Abilities, Graph, LinkId, Requirement, RoomId};

/// Where the player can get to, and whether they can always get out again, under all 256 ability sets at once.
///
/// From a room whose requirement they meet, the player may take any link. They may also step into a room that they
/// cannot pass, and then only leave by the side they came in; after a fall there is no such side. They are out when
/// they reach the entrance, or pass a room that leads outside.
#[derive(Clone, Debug, Default)]
pub struct Proof {
    rooms: Vec<RoomFacts>,
    links: Vec<LinkFacts>,
    pending: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct RoomFacts {
    passed: Requirement,
    /// The sets with which someone who can pass this room gets out from here.
    gets_out: Requirement,
    first_arrival: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct LinkFacts {
    taken: Requirement,
    /// The sets with which someone who has just taken this link gets out.
    gets_out: Requirement,
    way_back: Option<u32>,
    /// The next link into the same room.
    next_arrival: Option<u32>,
}

/// A step after which some players can never get out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// The step.
    pub link: LinkId,
    /// The ability sets that it traps.
    pub catches: Requirement,
    /// A smallest of those.
    pub abilities: Abilities,
    /// The rooms that a player with those goes through, from the entrance to where the step leads.
    pub route: Vec<RoomId>,
}

impl Proof {
    /// Proves a graph.
    pub fn of(graph: &Graph) -> Self {
        let mut proof = Self::default();
        proof.redo(graph);
        proof
    }

    /// Proves another graph in the same memory.
    pub fn redo(&mut self, graph: &Graph) {
        self.rooms.clear();
        self.rooms.resize(graph.rooms.len(), RoomFacts::default());
        self.links.clear();
        for (id, link) in graph.links.iter().enumerate() {
            let next_arrival = self.rooms[link.to].first_arrival.replace(id as u32);
            let way_back = graph.way_back(id).map(|back| back as u32);
            self.links.push(LinkFacts { way_back, next_arrival, ..LinkFacts::default() });
        }
        if !self.rooms.is_empty() {
            self.spread_inward(graph);
            self.spread_outward(graph);
        }
    }

    /// Fills in `passed` and `taken`. Rooms wait in a queue, since depth first would revisit them for each ability.
    fn spread_inward(&mut self, graph: &Graph) {
        self.rooms[graph.entrance].passed = graph.needs(graph.entrance);
        self.pending.clear();
        self.pending.push(graph.entrance);
        let mut next = 0;
        while let Some(&room) = self.pending.get(next) {
            next += 1;
            let passed = self.rooms[room].passed;
            for link in graph.rooms[room].links.clone() {
                self.take(graph, link, passed);
            }
        }
    }

    /// Sends these sets along a link, and on by the way back as long as they are turned away.
    #[inline]
    fn take(&mut self, graph: &Graph, mut link: LinkId, mut sets: Requirement) {
        while !sets.implies(self.links[link].taken) {
            self.links[link].taken |= sets;
            let to = graph.links[link].to;
            let passing = sets & graph.needs(to);
            if !passing.implies(self.rooms[to].passed) {
                self.rooms[to].passed |= passing;
                self.pending.push(to);
            }
            let Some(back) = self.links[link].way_back else { return };
            (link, sets) = (back as usize, sets & !passing);
        }
    }

    /// Fills in `gets_out`, backward from the ways out.
    fn spread_outward(&mut self, graph: &Graph) {
        self.pending.clear();
        self.pending.extend((0..self.rooms.len()).filter(|&room| room == graph.entrance || graph.leads_outside(room)));
        self.pending.iter().for_each(|&room| self.rooms[room].gets_out = Requirement::ALWAYS);
        let mut next = 0;
        while let Some(&room) = self.pending.get(next) {
            next += 1;
            let needs = if room == graph.entrance { Requirement::ALWAYS } else { graph.needs(room) };
            let mut arrival = self.rooms[room].first_arrival;
            while let Some(link) = arrival.map(|link| link as usize) {
                let facts = &self.links[link];
                arrival = facts.next_arrival;
                let turning = facts.way_back.map_or(Requirement::NEVER, |back| self.links[back as usize].gets_out);
                let gets_out = (needs & self.rooms[room].gets_out) | (!needs & turning);
                if gets_out.implies(facts.gets_out) {
                    continue;
                }
                self.links[link].gets_out = gets_out;
                let from = graph.links[link].from;
                // Even when the room gains nothing, this link may be the way back for those whom it turns away.
                if !gets_out.implies(self.rooms[from].gets_out & graph.needs(from)) {
                    self.rooms[from].gets_out |= gets_out;
                    self.pending.push(from);
                }
            }
        }
    }

    /// The sets with which the player can reach a room and pass it.
    pub fn passes(&self, room: RoomId) -> Requirement {
        self.rooms[room].passed
    }

    /// The sets with which the player can take a link.
    pub fn takes(&self, link: LinkId) -> Requirement {
        self.links[link].taken
    }

    /// The sets with which the player can take a link, and never get out afterwards.
    #[inline]
    pub fn stuck_after(&self, link: LinkId) -> Requirement {
        self.links[link].taken & !self.links[link].gets_out
    }

    /// The sets with which the player can be trapped anywhere.
    pub fn trapped(&self) -> Requirement {
        (0..self.links.len()).fold(Requirement::NEVER, |so_far, link| so_far | self.stuck_after(link))
    }

    /// Each point of no return, with evidence.
    pub fn traps(&self, graph: &Graph) -> Vec<Trap> {
        // A step is a point of no return only if the player was still free before it. Someone who is turned away has
        // one step to take, so it was their step before that decided.
        let catches = graph
            .links
            .iter()
            .enumerate()
            .map(|(id, link)| self.stuck_after(id) & self.rooms[link.from].passed & self.rooms[link.from].gets_out);
        let trap = |(link, catches): (LinkId, Requirement)| {
            let abilities = *catches.least_sets().first()?;
            let mut route = graph.route(abilities, graph.links[link].from)?;
            route.push(graph.links[link].to);
            Some(Trap { link, catches, abilities, route })
        };
        catches.enumerate().filter(|(_, catches)| !catches.is_never()).filter_map(trap).collect()
    }
}
