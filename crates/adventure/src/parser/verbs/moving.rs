//! Verbs that take the player somewhere.

use super::{act, anything};
use crate::{
    model::{Direction, PlaceKind, RoomSide, vocabulary::Verb},
    parser::{
        Command, ParseError, Parsed, Parser, Words,
        nouns::{Fit, Scope},
        referent::{Referent, the, the_is},
        say,
        tokens::{Token, joined},
    },
    rules::Action,
};

impl Parser<'_> {
    pub(super) fn go(&self, way: Direction) -> Parsed<Command> {
        let world = self.world;
        match self.state.exits(world).find(|&exit| world[exit].direction == Some(way)) {
            Some(exit) => act(Action::Go(exit)),
            None => match self.state.sides(world).into_iter().find(|side| side.direction == Some(way)) {
                Some(side) => self.pass(side),
                None => say("You can't go that way."),
            },
        }
    }

    pub(super) fn pass(&self, side: RoomSide) -> Parsed<Command> {
        let (world, thing) = (self.world, Referent::Side(side));
        match side.exit {
            Some(exit) => act(Action::Go(exit)),
            None if world[side.place].kind != PlaceKind::Wall => {
                say(format!("You can't go that way: there is nowhere to go beyond {}.", the(world, thing)))
            }
            // One wall is often both floor and ceiling, so its name may be wrong for either.
            None if matches!(side.direction, Some(Direction::Up | Direction::Down)) => say("You can't go that way."),
            None => say(format!("You can't go that way: {} in the way.", the_is(world, thing))),
        }
    }

    /// Stairs are climbed in the direction in which they lead.
    pub(super) fn climb(&mut self, words: Words) -> Parsed<Command> {
        let world = self.world;
        if let Some(Ok(way)) = self.tokens[words.clone()].first().map(|token| token.word.parse()) {
            return self.go(way);
        }
        let leads = |way| self.state.exits(world).any(|exit| world[exit].direction == Some(way));
        let way = if leads(Direction::Down) && !leads(Direction::Up) { Direction::Down } else { Direction::Up };
        let suits = |thing| match thing {
            Referent::Side(side) => Fit::when(side.direction == Some(way), side.exit.is_some()),
            _ => Fit::when(false, true),
        };
        let names_stairs = self.tokens[words.clone()].iter().any(|token| token.is(&["stairs", "steps", "ladder"]));
        match self.thing(words.clone(), &suits) {
            Ok(Referent::Side(side)) if side.exit.is_some() => self.pass(side),
            _ if words.is_empty() || (names_stairs && leads(way)) => self.go(way),
            thing => say(format!("Climbing {} would get you nowhere.", the(world, thing?))),
        }
    }

    pub(super) fn travel(&mut self, words: Words) -> Parsed<Command> {
        let words = self.skip(words, &["to", "the"]);
        let phrase = joined(&self.tokens[words.clone()]);
        if phrase.is_empty() {
            return self.ask("where", "");
        }
        if let Ok(way) = phrase.parse() {
            return self.go(way);
        }
        let seen =
            self.world.room_ids().filter(|room| self.visited.get(room.index()) == Some(&true)).map(Referent::Room);
        let mut rooms = Scope::of(self.world, self.state, seen).all_fitting(&phrase, &anything);
        let name = |thing: &Referent| &thing.label(self.world).name;
        if let Some(Token { meaning: Some(chosen), .. }) = self.tokens.last() {
            rooms.retain(|room| name(room) == name(chosen));
        }
        let mut choices = rooms.clone();
        choices.sort_by_key(name);
        choices.dedup_by_key(|room| name(room));
        match choices.len() {
            // "Move the rug" is not a walk.
            0 if self.tokens[0].is(&["move"]) && self.names_item(words.clone()) => {
                self.interpret(self.world.vocabulary.verb("lift").unwrap_or(Verb::Unknown), words)
            }
            0 => self.enter(words).or_else(|problem| match problem {
                ParseError::Which(..) => Err(problem),
                _ => say(format!("You haven't been anywhere called \"{phrase}\".")),
            }),
            1 => Ok(Command::Travel(
                rooms
                    .into_iter()
                    .filter_map(|room| if let Referent::Room(room) = room { Some(room) } else { None })
                    .collect(),
            )),
            _ => Err(ParseError::Which(words, choices)),
        }
    }

    fn names_item(&self, words: Words) -> bool {
        matches!(self.thing_in(self.scope(), words, &anything), Ok(Referent::Item(_)))
    }

    /// The exits that have no direction, or else the doors.
    fn portals(&self) -> Vec<Referent> {
        let mut sides = self.state.sides(self.world);
        let has_link = sides.iter().any(|side| side.direction.is_none());
        sides.retain(
            |side| if has_link { side.direction.is_none() } else { side.door.is_some() && side.exit.is_some() },
        );
        sides.into_iter().map(Referent::Side).collect()
    }

    pub(super) fn enter(&mut self, words: Words) -> Parsed<Command> {
        let world = self.world;
        let mut scope = Scope::here(world, self.state);
        for (thing, names) in &mut scope.things {
            if let Referent::Side(RoomSide { exit: Some(exit), .. }) = *thing {
                names.extend(Referent::Room(world[exit].to).names(world));
            }
        }
        let leads_out = |thing| match thing {
            Referent::Side(side) => Fit::when(side.direction.is_none(), side.exit.is_some()),
            _ => Fit::Bad,
        };
        let thing = match (words.is_empty(), &self.portals()[..]) {
            (true, []) => return self.ask("what", ""),
            (true, [only]) => *only,
            (true, several) => return Err(ParseError::Which(words, several.to_vec())),
            (false, _) => self.thing_in(&scope, words, &leads_out)?,
        };
        match thing {
            Referent::Side(side) => self.pass(side),
            Referent::Item(item) if self.has_use(item, None) => act(Action::Use(item, None)),
            _ => say(format!("You can't enter {}.", the(world, thing))),
        }
    }

    pub(super) fn leave(&self) -> Parsed<Command> {
        let exits: Vec<_> = self.state.exits(self.world).collect();
        let links: Vec<_> = exits.iter().copied().filter(|&exit| self.world[exit].direction.is_none()).collect();
        match (&links[..], &exits[..]) {
            (&[only], _) | (_, &[only]) => act(Action::Go(only)),
            _ => Ok(Command::Back),
        }
    }
}
