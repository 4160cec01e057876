//! Which items count against the carry limit, and which of them can be carried together.

use smallvec::SmallVec;

use super::budget::{Budget, OutOfBudget};
use crate::{
    model::{Amount, Condition, Effect, ItemId, World},
    rules::State,
    solve::{Relevance, easy_game::EasyGame},
};

/// The most items that count at once. Any others weigh nothing.
const MAX_ITEMS: usize = ItemSet::BITS as usize;

/// One bit for each item of a list.
pub(super) type ItemSet = u16;
pub(super) type Items = SmallVec<[ItemId; 8]>;

pub(super) fn members(items: &[ItemId], set: ItemSet) -> impl Iterator<Item = ItemId> {
    items.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, &item)| item)
}

pub(super) fn set_of<T>(list: &[T], is_member: impl Fn(&T) -> bool) -> ItemSet {
    list.iter().rev().fold(0, |set, it| set << 1 | ItemSet::from(is_member(it)))
}

/// Whether an item gets from room to room only in the player's hands, and can be found in only one room.
///
/// Otherwise a loss in the tour search proves nothing.
pub(super) fn is_only_moved_by_hand(world: &World) -> bool {
    let is_container = |item: &ItemId| world[*item].container.is_some();
    let moves_goods = |effect: &Effect| match effect {
        Effect::MoveItems(items, _) => items.iter().any(is_container),
        Effect::MoveCharacter(who, _) => !world[*who].keeps,
        _ => false,
    };
    world.characters.iter().all(|who| who.keeps || who.range.is_none())
        && !world.effects.iter().any(moves_goods)
        && !world.item_ids().any(|item| is_container(&item) && !world[item].fixed)
        && world.inventories.iter().all(|it| it.items.is_empty() || it.rooms.len() + it.holders.len() <= 1)
}

/// The plain items with a weight. Counting fewer items is safe, since that only makes the game easier.
pub(super) struct Cargo {
    /// In order, each with whether it keeps a use whatever the player has done.
    items: Vec<(ItemId, bool)>,
    /// Other such items, which weigh nothing, and which a route should do without.
    pub ignored: Vec<ItemId>,
}

impl Cargo {
    pub fn of(world: &World, relevance: &Relevance<'_>, easy: &EasyGame, is_ignored: impl Fn(ItemId) -> bool) -> Self {
        let tested: Vec<ItemId> = world.conditions.iter().flat_map(Condition::items).collect();
        let counts = |&item: &ItemId| {
            // Of several copies, the rules and not the player choose which is used up.
            let is_unique = world.items_named(&world[item].label.name).len() == 1 || !relevance.is_named(world, item);
            let has_weight = relevance.exceeds_carry_limit && world[item].weight.is_positive();
            has_weight && is_unique && easy.is_plain(item) && !easy.is_pooled(relevance, item)
        };
        let keeps_a_use = |item: ItemId| {
            world.game.objectives().any(|objective| objective.items.contains(&world[item].label.name))
                || tested.contains(&item)
                || relevance.lamps.contains(&item)
                || world[item].damage().is_some()
                || world[item].meter_gains().is_some()
        };
        let (ignored, items): (_, Vec<_>) =
            relevance.items.iter().copied().filter(counts).partition(|&it| is_ignored(it));
        Self { items: items.into_iter().map(|item| (item, keeps_a_use(item))).collect(), ignored }
    }

    pub fn all(&self) -> impl Iterator<Item = ItemId> {
        self.items.iter().map(|&(item, _)| item)
    }

    /// The items that are carried in a state, and may still be used.
    pub fn in_use(&self, world: &World, relevance: &Relevance<'_>, state: &State) -> Items {
        let has_use = |item: ItemId| {
            let mut triggers = relevance.triggers.iter().filter(|&&id| !state.is_spent(world, id));
            relevance.lock_of(world, item).is_some_and(|lock| relevance.is_locked(state, lock))
                || triggers.any(|&id| world[id].names().any(|name| name == world[item].label.name))
        };
        let in_use =
            self.items.iter().filter(|&&(item, keeps_a_use)| state.carries(item) && (keeps_a_use || has_use(item)));
        in_use.map(|&(item, _)| item).take(MAX_ITEMS).collect()
    }
}

/// The subsets of `wanted` that weigh at most `capacity`, and have no room for another of its items.
pub(super) fn full_loads(
    world: &World,
    items: &[ItemId],
    wanted: ItemSet,
    capacity: Amount,
    budget: &mut Budget,
) -> Result<SmallVec<[ItemSet; 8]>, OutOfBudget> {
    let weight = |set| members(items, set).map(|item| world[item].weight).sum::<Amount>();
    if weight(wanted) <= capacity {
        return Ok(SmallVec::from_elem(wanted, 1));
    }
    budget.spend((1 << wanted.count_ones()) / 8)?;
    let is_full = |&load: &ItemSet| {
        let room = capacity - weight(load);
        (load == 0 || room >= Amount::ZERO) && members(items, wanted & !load).all(|item| world[item].weight > room)
    };
    Ok(std::iter::successors(Some(wanted), |&set| Some(set.checked_sub(1)? & wanted)).filter(is_full).collect())
}
