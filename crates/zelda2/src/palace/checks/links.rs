//! Whether links match the rooms' exits and cells.

use roomwright_core::graph::{RoomId, Side};

use super::PalaceChecker;
use crate::{
    game::facts,
    palace::{
        model::{Palace, Style, inner_exits},
        options::BossExit,
    },
    pool::RoomRole,
};

roomwright_core::checks! {
    LINK = Error PalaceLink "An exit leads nowhere, or a link does not match its rooms' exits."
        "Every exit needs a link, and every link needs an exit. Doors and elevators must lead back to the same room, \
        except in the `chaos` style. A drop must land in a drop zone.";
    CELLS = Error PalaceCells "The cells of a grid palace do not match its links."
        "Only the two halves of a segmented room may share a cell, and each exit must lead to the adjacent cell. A \
        tower's floors wrap around. Correct `at`, or set it to null for every room of the palace.";
}

impl PalaceChecker<'_> {
    pub(super) fn links(&mut self) {
        for id in RoomId::all(self.palace.rooms.len()) {
            for side in Side::ALL {
                if let Some(problem) = self.link_problem(id, side) {
                    self.report(&LINK, Some(id), problem);
                }
            }
        }
    }

    pub(super) fn cells(&mut self) {
        let Palace { rooms, style, .. } = self.palace;
        if rooms.iter().all(|room| room.at.is_none()) {
            return;
        }
        for (id, room) in RoomId::enumerate(rooms) {
            let is_misplaced = |&side: &Side| {
                let Some(([x, y], [to_x, to_y])) = room.at.zip(room.link(side).and_then(|to| rooms[to].at)) else {
                    return false;
                };
                let wraps = *style == Style::Tower && side.is_horizontal();
                to_y - y != side.step()[1] || to_x - x != side.step()[0] && !wraps
            };
            let problem = match rooms[..id.index()].iter().find(|other| other.at == room.at && other.map != room.map) {
                _ if room.at.is_none() => Some("the room has no cell, but other rooms have cells".into()),
                Some(other) => Some(format!("the room shares its cell with `{}`", other.label())),
                None => Side::ALL
                    .into_iter()
                    .find(is_misplaced)
                    .map(|side| format!("the {side} exit does not lead to the adjacent cell")),
            };
            problem.into_iter().for_each(|problem| self.report(&CELLS, Some(id), problem));
        }
    }

    fn has_exit(&self, id: RoomId, side: Side) -> bool {
        let (room, Palace { number, style, .. }) = (&self.palace.rooms[id], self.palace);
        if room.record.role() == RoomRole::Boss && side == Side::Right {
            return match self.options.boss_exits.get(facts::index(*number)).filter(|_| style.may_continue_after_boss())
            {
                None | Some(BossExit::Overworld) => false,
                Some(BossExit::Palace) => true,
                Some(BossExit::Random | BossExit::RandomAll) => room.link(side).is_some(),
            };
        }
        inner_exits(&room.record).has(if room.mirrored { side.mirrored() } else { side })
    }

    fn link_problem(&self, id: RoomId, side: Side) -> Option<String> {
        let room = &self.palace.rooms[id];
        let to = match (room.link(side), self.has_exit(id, side)) {
            (None, false) => return None,
            (None, true) => return Some(format!("the {side} exit leads nowhere")),
            (Some(_), false) => return Some(format!("the room's {side} side has a link, but no exit into the palace")),
            (Some(to), true) => to,
        };
        let (target, back) = (&self.palace.rooms[to], side.opposite());
        let problem = if side == Side::Down && room.record.has_drop {
            (!target.record.is_drop_zone).then_some("is not a drop zone")?.into()
        } else if !self.has_exit(to, back) || back == Side::Down && target.record.has_drop {
            format!("cannot be entered by its {back} side")
        } else {
            (target.link(back) != Some(id) && self.palace.style.links_lead_back())
                .then_some("does not lead back")?
                .into()
        };
        Some(format!("the {side} exit leads to `{}`, which {problem}", target.label()))
    }
}
