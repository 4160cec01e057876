//! What can matter to winning a game, and so what the search may leave out.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{
    model::{
        Amount, CharacterId, Condition, DoorState, Effect, ExitId, ItemId, Meters, RoomId, Trigger, TriggerCause,
        TriggerId, UseTarget, World,
    },
    rules::{Action, State},
};

/// Facts about a world that hold in every state.
#[derive(Default)]
pub(crate) struct Relevance<'w> {
    /// The items that can help, in order.
    pub items: Vec<ItemId>,
    /// The items that can give light.
    pub lamps: Vec<ItemId>,
    /// The triggers that can change the course of play, apart from those that a character's death fires.
    pub triggers: Vec<TriggerId>,
    /// The characters whose death can help, in order.
    pub enemies: Vec<CharacterId>,
    /// Whether moving costs food or water.
    pub is_timed: bool,
    /// Whether the items that can help weigh more than can be carried.
    pub exceeds_carry_limit: bool,
    /// Whether it can matter where an item is put down.
    pub item_locations_matter: bool,
    /// Whether any meter can fall.
    pub is_dangerous: bool,
    /// The names that a goal, an endpoint, a trigger or a condition asks for.
    named: FxHashSet<&'w str>,
    consumed: FxHashSet<&'w str>,
    /// The doors and containers of each lock. A lock is a code that one of them has.
    pub locks: Vec<Vec<UseTarget>>,
    lock_numbers: FxHashMap<&'w str, usize>,
    pub door_locks: Vec<Option<usize>>,
    /// The doors and characters that triggers use things on, by name.
    use_targets: FxHashMap<&'w str, Vec<UseTarget>>,
    /// The exits into each room. Empty without links and rules, since every exit then has its way back.
    pub entrances: Vec<Vec<ExitId>>,
    /// The exits that pass an airlock's own hatch, which is fatal.
    pub fatal_exits: FxHashSet<ExitId>,
    /// The triggers that can stop or end a walk through an exit, each with the room that it is tested in.
    guards: FxHashMap<ExitId, SmallVec<[(TriggerId, RoomId); 1]>>,
    /// The characters that can be called across a room which the player cannot cross.
    pub distant_wanderers: Vec<CharacterId>,
}

impl<'w> Relevance<'w> {
    pub fn of(world: &'w World) -> Self {
        Self::for_triggers(world, Trigger::affects_play)
    }

    /// Counts as relevant the triggers that `counts` accepts, and what they need.
    pub fn for_triggers(world: &'w World, counts: fn(&Trigger) -> bool) -> Self {
        let counted = || world.trigger_ids().filter(|&trigger| counts(&world[trigger]));
        let asked_for = world.game.objectives().flat_map(|objective| &objective.items).map(String::as_str);
        let airlocks: Vec<RoomId> = world.room_ids().filter(|&room| !world[room].hatches.is_empty()).collect();
        let mut this = Self {
            triggers: counted().filter(|&trigger| !matches!(world[trigger].cause, TriggerCause::Defeat(_))).collect(),
            is_timed: world.game.endurance(world.game.meters).is_some(),
            named: asked_for.chain(counted().flat_map(|trigger| world[trigger].names())).collect(),
            consumed: world.triggers.iter().flat_map(|trigger| &trigger.consumes).map(String::as_str).collect(),
            ..Self::default()
        };
        let tests = counted().flat_map(|trigger| &world[trigger].tests).chain(world.place_tests());
        let tested = tests.map(|test| &world[test.condition]).flat_map(Condition::items);
        this.named.extend(tested.map(|item| world[item].label.name.as_str()));
        this.index_locks(world);
        this.index_ways(world, &airlocks);
        this.choose_items(world, counts);

        let weighed = |&item: &ItemId| world.is_portable(item) && (this.matters(item) || world.indexes.has_rules);
        let weight: Amount = world.item_ids().filter(weighed).map(|item| world[item].weight).sum();
        this.exceeds_carry_limit = weight > world.game.carry_limit;
        let mut causes = FxHashSet::default();
        let has_competing_triggers = !this.triggers.iter().all(|&trigger| causes.insert(&world[trigger].cause));
        let lands_anywhere = |&item: &ItemId| {
            !world.is_portable(item)
                && world[item].inventory.is_none_or(|inventory| !world[inventory].holders.is_empty())
        };
        let mut inner_endpoints = world.game.phases.iter().rev().skip(1).filter_map(|phase| phase.endpoint.as_ref());
        let mut hatches = airlocks.iter().flat_map(|&room| &world[room].hatches).map(|&hatch| &world[hatch]);
        this.item_locations_matter = this.exceeds_carry_limit
            || world.indexes.has_rules
            || has_competing_triggers
            || this.items.iter().any(lands_anywhere)
            || inner_endpoints.any(|endpoint| !endpoint.items.is_empty())
            || hatches.any(|hatch| hatch.state == DoorState::Open || hatch.code.is_some());
        this
    }

    fn index_locks(&mut self, world: &'w World) {
        let containers = world.item_ids().filter(|&item| world[item].container.is_some()).map(UseTarget::Item);
        for thing in world.door_ids().map(UseTarget::Door).chain(containers) {
            let lock = world.code_of(thing).map(|code| {
                let lock = *self.lock_numbers.entry(code).or_insert(self.locks.len());
                self.locks.resize(self.locks.len().max(lock + 1), Vec::new());
                self.locks[lock].push(thing);
                lock
            });
            self.door_locks.extend(thing.door().map(|_| lock));
        }
        let use_targets = world.door_ids().map(UseTarget::Door).chain(world.character_ids().map(UseTarget::Character));
        for target in use_targets.filter(|target| self.named.contains(target.name(world))) {
            self.use_targets.entry(target.name(world)).or_default().push(target);
        }
    }

    fn index_ways(&mut self, world: &World, airlocks: &[RoomId]) {
        if !world.links.is_empty() || world.indexes.has_rules {
            self.entrances = vec![Vec::new(); world.rooms.len()];
            world.exit_ids().for_each(|exit| self.entrances[world[exit].to.index()].push(exit));
        }
        self.fatal_exits = world.exit_ids().filter(|&exit| world.passes_hatch(exit)).collect();
        let diverts = |&(id, _): &(TriggerId, RoomId)| {
            let moves_player = world.effects_of(id).any(|effect| matches!(effect, Effect::MovePlayer(_)));
            world[id].refuses || world[id].ends.is_some() || world[id].is_fatal() || moves_player
        };
        for exit in world.exit_ids().filter(|_| world.has_hooks()) {
            let [leaving, entering] = world.walk_triggers(exit);
            let before = world.verb_triggers(Action::Go(exit)).into_iter().chain(leaving.iter().copied());
            let all = before.map(|id| (id, world[exit].from)).chain(entering.iter().map(|&id| (id, world[exit].to)));
            all.filter(diverts).for_each(|guard| self.guards.entry(exit).or_default().push(guard));
        }
        let barriers = || airlocks.iter().copied().chain(world.game.objectives().map(|objective| objective.room));
        let spans_barrier = |range| world.indexes.has_rules || barriers().any(|room| world[room].at.is_within(range));
        self.distant_wanderers =
            world.character_ids().filter(|&who| world[who].range.is_some_and(spans_barrier)).collect();
    }

    /// Enemies make weapons matter, and a weapon may make its holder an enemy, so this repeats until nothing is added.
    fn choose_items(&mut self, world: &World, counts: fn(&Trigger) -> bool) {
        let drains =
            |meter: fn(Meters) -> Amount| world.triggers.iter().any(|trigger| meter(trigger.meters) < Amount::ZERO);
        let eats = self.is_timed || drains(|meters| meters.food) || drains(|meters| meters.water);
        let lit =
            world.effects.iter().flat_map(|it| if let Effect::Light(items, true) = it { &items[..] } else { &[] });
        self.lamps = world.item_ids().filter(|&item| world[item].light.is_some()).chain(lit.copied()).collect();
        loop {
            let heals = drains(|meters| meters.health)
                || world.indexes.has_rules
                || self.enemies.iter().any(|&enemy| world[enemy].damage.is_positive());
            self.is_dangerous = eats || heals;
            let helps = |&id: &ItemId| {
                let (item, gain) = (&world[id], world[id].meter_gains().unwrap_or_default());
                let is_tool = self.lock_of(world, id).is_some()
                    || (item.damage().is_some() && !self.enemies.is_empty())
                    || (heals && gain.health.is_positive())
                    || (eats && (gain.food.is_positive() || gain.water.is_positive()));
                self.is_named(world, id)
                    || (is_tool && world.is_portable(id))
                    || item.container.is_some()
                    || self.lamps.contains(&id)
            };
            self.items = world.item_ids().filter(helps).collect();
            let is_enemy = |&who: &CharacterId| {
                let is_loot = |&item: &ItemId| {
                    self.matters(item) && !(world.lets_player_take(who, item) && world.is_portable(item))
                };
                !world[who].invulnerable
                    && (world.indexes.has_rules
                        || world.starting_items(world[who].inventory).iter().any(is_loot)
                        || world.triggers_on(&TriggerCause::Defeat(who)).any(|trigger| counts(&world[trigger])))
            };
            let enemies: Vec<CharacterId> = world.character_ids().filter(is_enemy).collect();
            if enemies == self.enemies {
                return;
            }
            self.enemies = enemies;
        }
    }

    pub fn matters(&self, item: ItemId) -> bool {
        self.items.binary_search(&item).is_ok()
    }

    pub fn is_named(&self, world: &World, item: ItemId) -> bool {
        self.named.contains(world[item].label.name.as_str())
    }

    pub fn is_consumable(&self, world: &World, item: ItemId) -> bool {
        self.consumed.contains(world[item].label.name.as_str())
    }

    pub fn lock_named(&self, code: &str) -> Option<usize> {
        self.lock_numbers.get(code).copied()
    }

    pub fn lock_of(&self, world: &World, item: ItemId) -> Option<usize> {
        self.lock_named(world[item].code()?)
    }

    pub fn use_targets_named(&self, name: &str) -> &[UseTarget] {
        self.use_targets.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn guards_of(&self, exit: ExitId) -> &[(TriggerId, RoomId)] {
        self.guards.get(&exit).map_or(&[], SmallVec::as_slice)
    }

    /// Whether a rule can keep the player from taking an exit.
    pub fn is_guarded(&self, world: &World, exit: ExitId) -> bool {
        world.indexes.has_rules
            && (world.indexes.changing_passages.contains(&world[exit].place) || self.guards.contains_key(&exit))
    }

    /// Whether any door or container of a lock is locked.
    pub fn is_locked(&self, state: &State, lock: usize) -> bool {
        self.locks[lock].iter().any(|&thing| state.openness(thing) == Some(DoorState::Locked))
    }

    /// Whether an item can still help. Without rules, an item that is only a key cannot once its doors are unlocked.
    pub fn still_matters(&self, world: &World, state: &State, item: ItemId) -> bool {
        let opens_something = |lock: usize| world.indexes.has_rules || self.is_locked(state, lock);
        self.matters(item) && (self.lock_of(world, item).is_none_or(opens_something) || self.is_named(world, item))
    }

    /// Whether taking, unlocking and harmless triggers can never lose the game, so that their order needs no search.
    pub fn is_order_irrelevant(&self) -> bool {
        !self.item_locations_matter && !self.is_dangerous
    }

    /// Whether every single move must be searched, and not only the walks to where something can be done.
    pub fn needs_single_moves(&self) -> bool {
        self.item_locations_matter || self.is_timed
    }
}
