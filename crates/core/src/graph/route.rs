use super::{Abilities, Graph, LinkId, RoomId};

impl Graph {
    /// The rooms on a shortest route from the entrance through `goal`, for a player with these abilities.
    pub fn route(&self, abilities: Abilities, goal: RoomId) -> Option<Vec<RoomId>> {
        self.route_between(self.entrance, abilities, goal)
    }

    /// Like [`route`](Self::route), for a player who starts inside `start`.
    pub fn route_between(&self, start: RoomId, abilities: Abilities, goal: RoomId) -> Option<Vec<RoomId>> {
        let passes = |room: RoomId| self.needs(room).is_met_by(abilities);
        if start == goal || !passes(start) {
            return passes(start).then(|| vec![start]);
        }
        // What the player may do depends on how they came in, so the search is over links. Each entry of the queue
        // holds the queue index of the previous step.
        let mut queue: Vec<(LinkId, Option<usize>)> = self.link_ids_from(start).map(|link| (link, None)).collect();
        let mut queued = vec![false; self.links.len()];
        let mut next = 0;
        while let Some(&(link, _)) = queue.get(next) {
            let room = self.links[link].to;
            if room == goal && passes(room) {
                let steps = std::iter::successors(Some(next), |&step| queue[step].1);
                let mut route: Vec<RoomId> = steps.map(|step| self.links[queue[step].0].to).chain([start]).collect();
                route.reverse();
                return Some(route);
            }
            let way_back = self.way_back(link).map_or(0..0, |LinkId(back)| back..back + 1);
            let onward = if passes(room) { self.rooms[room].links.clone() } else { way_back }.map(LinkId);
            queue.extend(
                onward.filter(|&link| !std::mem::replace(&mut queued[link], true)).map(|link| (link, Some(next))),
            );
            next += 1;
        }
        None
    }
}
