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
    pending: Vec<RoomId>,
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
    /// The link that the step takes.
    pub link: LinkId,
    /// The ability sets that it traps.
    pub trapped_sets: Requirement,
    /// A minimal set among `trapped_sets`.
    pub abilities: Abilities,
    /// The rooms that a player with `abilities` goes through, from the entrance to the end of `link`.
    pub route: Vec<RoomId>,
}

impl Proof {
    /// Proves a graph.
    pub fn of(graph: &Graph) -> Self {
        let mut proof = Self::default();
        proof.recompute(graph);
        proof
    }

    /// Proves another graph, reusing the allocated memory.
    pub fn recompute(&mut self, graph: &Graph) {
        self.rooms.clear();
        self.rooms.resize(graph.rooms.len(), RoomFacts::default());
        self.links.clear();
        for (id, link) in LinkId::enumerate(&graph.links) {
            let next_arrival = self.rooms[link.to].first_arrival.replace(id.index() as u32);
            let way_back = graph.way_back(id).map(|back| back.index() as u32);
            self.links.push(LinkFacts { way_back, next_arrival, ..LinkFacts::default() });
        }
        if !self.rooms.is_empty() {
            self.propagate_forward(graph);
            self.propagate_backward(graph);
        }
    }

    /// Fills in `passed` and `taken`. Rooms wait in a queue, since depth first would revisit them for each ability.
    fn propagate_forward(&mut self, graph: &Graph) {
        self.rooms[graph.entrance].passed = graph.needs(graph.entrance);
        self.pending.clear();
        self.pending.push(graph.entrance);
        let mut next = 0;
        while let Some(&room) = self.pending.get(next) {
            next += 1;
            let passed = self.rooms[room].passed;
            for link in graph.link_ids_from(room) {
                self.take(graph, link, passed);
            }
        }
    }

    /// Propagates ability sets along a link. The sets that cannot pass the next room continue along the way back.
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
            (link, sets) = (LinkId(back as usize), sets & !passing);
        }
    }

    /// Fills in `gets_out`, backward from the ways out.
    fn propagate_backward(&mut self, graph: &Graph) {
        self.pending.clear();
        let is_way_out = |&room: &RoomId| room == graph.entrance || graph.leads_outside(room);
        self.pending.extend(RoomId::all(self.rooms.len()).filter(is_way_out));
        self.pending.iter().for_each(|&room| self.rooms[room].gets_out = Requirement::ALWAYS);
        let mut next = 0;
        while let Some(&room) = self.pending.get(next) {
            next += 1;
            let needs = if room == graph.entrance { Requirement::ALWAYS } else { graph.needs(room) };
            let mut arrival = self.rooms[room].first_arrival;
            while let Some(link) = arrival.map(|link| LinkId(link as usize)) {
                let facts = &self.links[link];
                arrival = facts.next_arrival;
                let turning = facts.way_back.map_or(Requirement::NEVER, |back| self.links[back as usize].gets_out);
                let gets_out = (needs & self.rooms[room].gets_out) | (!needs & turning);
                if gets_out.implies(facts.gets_out) {
                    continue;
                }
                self.links[link].gets_out = gets_out;
                let from = graph.links[link].from;
                // Even if `from` gains no set, this link may be the way back for players who cannot pass `from`.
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
        LinkId::all(self.links.len()).fold(Requirement::NEVER, |so_far, link| so_far | self.stuck_after(link))
    }

    /// Each point of no return, with evidence.
    pub fn traps(&self, graph: &Graph) -> Vec<Trap> {
        // A step is a point of no return only if the player was still free before it. A player who cannot pass a
        // room has no choice of step, so the previous step is the point of no return.
        let trapped_sets = LinkId::enumerate(&graph.links)
            .map(|(id, link)| self.stuck_after(id) & self.rooms[link.from].passed & self.rooms[link.from].gets_out);
        let trap = |(link, trapped_sets): (LinkId, Requirement)| {
            let abilities = *trapped_sets.minimal_sets().first()?;
            let mut route = graph.route(abilities, graph.links[link].from)?;
            route.push(graph.links[link].to);
            Some(Trap { link, trapped_sets, abilities, route })
        };
        LinkId::enumerate(trapped_sets).filter(|(_, trapped_sets)| !trapped_sets.is_never()).filter_map(trap).collect()
    }
}
