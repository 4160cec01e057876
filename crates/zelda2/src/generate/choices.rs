//! Makes the choices that the options leave to chance: groups, styles, lengths and rules.

use roomwright_core::words;
use strum::VariantArray;

use super::{Generator, error::GenerateError, rng::SeededRng};
use crate::{
    game::{
        GREAT_PALACE,
        facts::{self, MAPS_IN_TABLE, NUMBERS},
    },
    palace::{BossExit, DropRule, Style, StyleChoice, Thunderbird},
};

/// One palace's choices. None of them is `Random`.
#[derive(Clone, Copy)]
pub(super) struct PalaceChoices {
    pub style: Style,
    pub length: usize,
    pub item_rooms: usize,
    pub continues: bool,
    pub thunderbird: Thunderbird,
    pub drops: DropRule,
}

pub(super) struct Choices {
    /// An index into the generator's choices of groups.
    pub groups: usize,
    pub palaces: [PalaceChoices; 7],
}

impl Generator {
    pub(super) fn draw_choices(&self, rng: &mut SeededRng) -> Choices {
        let (options, groups) = (&self.options, rng.below(self.candidate_sets.len()));
        let (styles, all_continue) = (self.draw_styles(rng, groups), rng.chance(50));
        let palaces = std::array::from_fn(|index| {
            let (number, style) = (index as u8 + 1, styles[index]);
            let length = rng.within(options.lengths[index].range(number, style));
            let item_rooms = options.item_rooms.get(index).map_or(0, |asked| rng.within(asked.range(style, length)));
            let continues = match options.boss_exits.get(index).filter(|_| style.may_continue_after_boss()) {
                None | Some(BossExit::Overworld) => false,
                Some(BossExit::Palace) => true,
                Some(BossExit::Random) => rng.chance(50),
                Some(BossExit::RandomAll) => all_continue,
            };
            let thunderbird = match options.thunderbird {
                _ if number != GREAT_PALACE => Thunderbird::Removed,
                Thunderbird::Random if rng.chance(50) => Thunderbird::Required,
                Thunderbird::Random => Thunderbird::Optional,
                fixed => fixed,
            };
            let drops = match options.drops {
                _ if style == Style::Vanilla => DropRule::AnythingGoes,
                DropRule::Random if rng.chance(40) => DropRule::AnyExit,
                DropRule::Random => DropRule::Entrance,
                fixed => fixed,
            };
            PalaceChoices { style, length, item_rooms, continues, thunderbird, drops }
        });
        Choices { groups, palaces }
    }

    /// Draws the groups again, and the choices of a palace that could not be built and of all that share one with it.
    pub(super) fn redraw_choices(&self, rng: &mut SeededRng, old: &Choices, failed: u8) -> Choices {
        let (options, mut new) = (&self.options, self.draw_choices(rng));
        let shares = |index: usize| {
            options.styles[index] == StyleChoice::RandomAll
                || options.boss_exits.get(index) == Some(&BossExit::RandomAll)
        };
        let is_kept =
            |&index: &usize| index != facts::index(failed) && !(shares(index) && shares(facts::index(failed)));
        (0..new.palaces.len()).filter(is_kept).for_each(|index| new.palaces[index] = old.palaces[index]);
        new
    }

    /// Whether drawing again can change what a palace is asked to be.
    pub(super) fn leaves_to_chance(&self, number: u8) -> bool {
        let (options, index) = (&self.options, facts::index(number));
        let StyleChoice::Fixed(style) = options.styles[index] else { return true };
        let lengths = options.lengths[index].range(number, style);
        self.candidate_sets.len() > 1
            || !self.included.is_empty()
            || lengths.start() < lengths.end()
            || options.item_rooms.get(index).is_some_and(|asked| asked.range(style, *lengths.end()).count() > 1)
            || matches!(options.boss_exits.get(index), Some(BossExit::Random | BossExit::RandomAll))
            || number == GREAT_PALACE && options.thunderbird == Thunderbird::Random
            || options.drops == DropRule::Random
    }

    fn draw_styles(&self, rng: &mut SeededRng, groups: usize) -> [Style; 7] {
        let asked = &self.options.styles;
        let suits = |style, number| {
            let candidates = &self.candidate_sets(groups)[facts::index(number)];
            self.style_obstacle(style, number, candidates).is_none() && !self.must_borrow(style, candidates)
        };
        let draw = |rng: &mut SeededRng, is_usable: &dyn Fn(Style) -> bool| {
            let may_be_drawn = |style: &Style| match style {
                Style::Loopy | Style::Chaos => false,
                other => !other.uses_original_rooms() || self.options.random_may_be_vanilla,
            };
            let styles: Vec<Style> =
                Style::VARIANTS.iter().copied().filter(may_be_drawn).filter(|&style| is_usable(style)).collect();
            rng.one_of(&styles).unwrap_or_default()
        };
        let sharing = || NUMBERS.filter(|&number| asked[facts::index(number)] == StyleChoice::RandomAll);
        let shared = sharing().next().map(|_| draw(rng, &|style| sharing().all(|number| suits(style, number))));
        std::array::from_fn(|index| match asked[index] {
            StyleChoice::Fixed(style) => style,
            StyleChoice::Random => draw(rng, &|style| suits(style, index as u8 + 1)),
            StyleChoice::RandomAll => shared.unwrap_or_default(),
        })
    }

    /// Shortens the random lengths until a map table holds its palaces.
    pub(super) fn fit_map_table(
        &self,
        rng: &mut SeededRng,
        choices: &mut Choices,
        table: usize,
    ) -> Result<(), GenerateError> {
        let (options, maps, palaces) = (&self.options, MAPS_IN_TABLE[table], &mut choices.palaces);
        let sharing: Vec<usize> = facts::palaces_in_table(table).map(facts::index).collect();
        let least: [usize; 7] =
            std::array::from_fn(|index| *options.lengths[index].range(index as u8 + 1, palaces[index].style).start());
        for _ in maps..sharing.iter().map(|&index| palaces[index].length).sum() {
            let index = rng.find(&sharing, |index| palaces[index].length > least[index]).ok_or_else(|| {
                let asked = words::count(sharing.iter().map(|&index| least[index]).sum(), "room");
                GenerateError::ConflictingOptions(format!(
                    "the option `lengths` asks for {asked} in {}, but the game has only {maps} maps for them",
                    facts::table_name(table)
                ))
            })?;
            let palace = &mut palaces[index];
            palace.length -= 1;
            if let Some(asked) = options.item_rooms.get(index) {
                palace.item_rooms = palace.item_rooms.min(*asked.range(palace.style, palace.length).end());
            }
        }
        Ok(())
    }
}
