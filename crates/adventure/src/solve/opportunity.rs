//! Where and how the player can take an item, fire a trigger or do some other thing.

use std::cmp::Reverse;

use smallvec::smallvec;

use super::{relevance::Relevance, tasks::Actions};
use crate::{
    model::{CharacterId, ExitId, ItemId, RoomId, TriggerCause, TriggerId, UseTarget, World},
    rules::{Action, State, rooms_in_call_range},
};

/// How many rooms are tried for a trigger whose command depends on the room.
const MAX_SITES: usize = 4;

/// Some rooms; `None` means anywhere.
type Sites = Option<Vec<RoomId>>;

/// Some actions, and the rooms in which they can be done.
pub(super) struct Opportunity {
    pub sites: Vec<RoomId>,
    pub actions: Actions,
}

/// One of each set of items that the rules cannot tell apart.
pub(super) fn distinct(world: &World, items: impl Iterator<Item = ItemId>) -> Vec<ItemId> {
    let mut items: Vec<ItemId> = items.collect();
    items.sort_by_key(|&item| world[item].first_copy);
    items.dedup_by_key(|item| world[*item].first_copy);
    items
}

fn common(one: Sites, other: Sites) -> Sites {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.into_iter().filter(|room| other.contains(room)).collect()),
        (one, other) => one.or(other),
    }
}

/// The rooms from which all of some things can be reached.
fn sites_of(world: &World, state: &State, things: [Option<UseTarget>; 2]) -> Sites {
    let of_thing = |thing| match thing {
        UseTarget::Item(item) => (!state.has(world, item)).then(|| state.rooms_with(world, item).to_vec()),
        UseTarget::Door(door) => Some(world[door].rooms.clone()),
        UseTarget::Character(who) => Some(rooms_in_call_range(world, state, who).into_iter().collect()),
    };
    things.into_iter().flatten().map(of_thing).fold(None, common)
}

/// An action, after calling its character if that wanders.
fn after_calling(world: &World, who: Option<CharacterId>, action: Action) -> Actions {
    who.filter(|&who| world[who].range.is_some()).map(Action::Call).into_iter().chain([action]).collect()
}

impl Opportunity {
    pub fn to_do(world: &World, state: &State, action: Action) -> Self {
        let sites = sites_of(world, state, action.wording(world).1).unwrap_or_else(|| vec![state.room]);
        Self { sites, actions: after_calling(world, action.addressee(), action) }
    }

    /// The ways to take an item from where it is.
    pub fn to_take(world: &World, state: &State, item: ItemId) -> Vec<Self> {
        let from_holder = |holder| Self {
            sites: rooms_in_call_range(world, state, holder).into_iter().collect(),
            actions: after_calling(world, Some(holder), Action::Take(item)),
        };
        let holders = state.holders_of(world, item).filter(|&holder| world.lets_player_take(holder, item));
        let is_in_the_open = !state.rooms_with(world, item).is_empty() || state.has(world, item);
        let from_room = is_in_the_open.then(|| Self::to_do(world, state, Action::Take(item)));
        from_room.into_iter().chain(holders.map(from_holder)).collect()
    }

    /// The ways to fire a trigger with the carried items.
    pub fn to_fire(world: &World, relevance: &Relevance<'_>, state: &State, id: TriggerId) -> Vec<Self> {
        if state.is_spent(world, id) || !state.is_prepared_for(world, id) {
            return Vec::new();
        }
        let trigger = &world[id];
        let is_ready = |room: &RoomId| state.is_ready(world, id, *room);
        let ready_among = |sites: Sites| match sites.or(trigger.room.map(|room| vec![room])) {
            Some(sites) => sites.into_iter().filter(is_ready).collect(),
            None if is_ready(&state.room) => vec![state.room],
            None if trigger.tests.iter().any(|test| world[test.condition].depends_on_room()) => {
                world.room_ids().filter(is_ready).collect()
            }
            None => Vec::new(),
        };
        let to_do = |action: Action| Self {
            sites: ready_among(sites_of(world, state, action.wording(world).1)),
            actions: after_calling(world, action.addressee(), action),
        };
        let to_walk = |exit: ExitId| Self { sites: vec![world[exit].from], actions: smallvec![Action::Go(exit)] };
        let named = |name: Option<&String>| -> Vec<Option<UseTarget>> {
            let Some(name) = name else { return vec![None] };
            let items = world.items_named(name).iter().copied().map(UseTarget::Item);
            items.chain(relevance.use_targets_named(name).iter().copied()).map(Some).collect()
        };
        let copies = trigger.cause.item().map_or(&[][..], |name| world.items_named(name)).iter().copied();
        let carried = distinct(world, copies.clone().filter(|&item| state.has(world, item))).into_iter();
        match &trigger.cause {
            TriggerCause::Talk { to, about } => vec![to_do(Action::Talk(*to, about.as_ref().map(|_| id)))],
            TriggerCause::Say(_) => vec![to_do(Action::Say(id))],
            TriggerCause::Give { to, .. } => carried.map(|item| to_do(Action::Give(item, *to))).collect(),
            TriggerCause::Use { on, .. } => {
                let (items, targets) = (carried.chain(copies.filter(|&item| world[item].fixed)), named(on.as_ref()));
                let pairs = items.flat_map(|item| targets.iter().map(move |&target| (item, target)));
                let pairs = pairs.filter(|&(item, target)| target != Some(UseTarget::Item(item)));
                pairs.map(|(item, target)| to_do(Action::Use(item, target))).collect()
            }
            TriggerCause::Enter(rooms) => {
                let entrances =
                    rooms.iter().filter(|room| is_ready(room)).flat_map(|room| &relevance.entrances[room.index()]);
                entrances.copied().map(to_walk).collect()
            }
            TriggerCause::Leave(rooms) => {
                rooms.iter().filter(|room| is_ready(room)).flat_map(|&room| world.exits_of(room)).map(to_walk).collect()
            }
            TriggerCause::Turns { .. } => {
                let waits = state.turns_until(world, id).map(|turns| smallvec![Action::Wait; turns as usize]);
                waits.map(|actions| Self { sites: ready_among(None), actions }).into_iter().collect()
            }
            TriggerCause::Verbs { noun, second, .. } => {
                let seconds = named(second.as_ref());
                let pairs = named(noun.as_ref()).into_iter().flat_map(|noun| seconds.iter().map(move |&it| [noun, it]));
                let sites = pairs.flat_map(|nouns| {
                    ready_among(sites_of(world, state, nouns)).into_iter().map(move |site| (site, nouns))
                });
                sites
                    .take(MAX_SITES)
                    .filter_map(|(site, nouns)| Self::to_set_off(world, state, id, site, nouns))
                    .collect()
            }
            TriggerCause::Defeat(_) => Vec::new(),
        }
    }

    /// Finds the action for a trigger with `verbs` by trying those that the player would have at a site.
    fn to_set_off(
        world: &World,
        state: &State,
        id: TriggerId,
        site: RoomId,
        nouns: [Option<UseTarget>; 2],
    ) -> Option<Self> {
        let (mut there, who) = (state.clone(), nouns.into_iter().flatten().find_map(UseTarget::character));
        there.room = site;
        who.into_iter().for_each(|who| there.characters[who.index()].room = Some(site));
        let fires = |&action: &Action| {
            there.concerned(world, action).contains(&id) && there.after(world, action).is_some_and(|next| next != there)
        };
        let action = there.choices(world, &[id], |_| true).into_iter().find(fires)?;
        Some(Self { sites: vec![site], actions: after_calling(world, who, action) })
    }

    /// Adds drops, lowest `worth` first, until an item can be lifted. Returns the highest worth that was dropped.
    pub fn make_room(&mut self, world: &World, state: &State, item: ItemId, worth: impl Fn(ItemId) -> u32) -> u32 {
        let mut excess = state.excess_with(world, item);
        let mut greatest = 0;
        if excess.is_positive() {
            let weights = state.carried().map(|held| (held, state.weight_with_contents(world, held)));
            let weighty = weights.filter(|(_, weight)| weight.is_positive());
            let mut droppable: Vec<_> = weighty.map(|(held, weight)| (worth(held), Reverse(weight), held)).collect();
            droppable.sort_unstable();
            for (place, (worth, Reverse(weight), held)) in droppable.into_iter().enumerate() {
                if excess.is_positive() {
                    self.actions.insert(place, Action::Drop(held));
                    (excess, greatest) = (excess - weight, worth);
                }
            }
        }
        greatest
    }
}
