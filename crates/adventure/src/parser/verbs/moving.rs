//! Verbs that take the player somewhere.

use super::{act, anything};
use crate::{
    model::{Direction, PlaceKind, RoomSide},
    parser::{
        Command, ParseError, Parsed, Parser, Words,
        nouns::{Fit, Scope},
        referent::{Referent, the},
        say,
        tokens::{Token, joined},
    },
    rules::Action,
};

impl Parser<'_> {
    pub(super) fn go(&self, way: Direction) -> Parsed<Command> {
        let world = self.world;
        match world.exits_of(self.state.room).find(|&exit| world[exit].direction == Some(way)) {
            Some(exit) => act(Action::Go(exit)),
            None => match world.sides_of(self.state.room).into_iter().find(|side| side.direction == Some(way)) {
                Some(side) => self.pass(side),
                None => say("You can't go that way."),
            },
        }
    }

    pub(super) fn pass(&self, side: RoomSide) -> Parsed<Command> {
        let name = the(self.world, Referent::Side(side));
        match side.exit {
            Some(exit) => act(Action::Go(exit)),
            None if self.world[side.place].kind == PlaceKind::Wall => {
                say(format!("You can't go that way: {name} is in the way."))
            }
            None => say(format!("You can't go that way: there is nowhere to go beyond {name}.")),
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
        let seen = self.world.room_ids().filter(|room| self.visited[room.index()]).map(Referent::Room);
        let mut rooms = Scope::of(self.world, self.state, seen).all_fitting(&phrase, &anything);
        let name = |thing: &Referent| &thing.label(self.world).name;
        if let Some(Token { meaning: Some(chosen), .. }) = self.tokens.last() {
            rooms.retain(|room| name(room) == name(chosen));
        }
        let mut choices = rooms.clone();
        choices.sort_by_key(name);
        choices.dedup_by_key(|room| name(room));
        match choices.len() {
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

    /// The exits that have no direction, or else the doors.
    fn portals(&self) -> Vec<Referent> {
        let mut sides = self.world.sides_of(self.state.room);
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
        let exits: Vec<_> = self.world.exits_of(self.state.room).collect();
        let links: Vec<_> = exits.iter().copied().filter(|&exit| self.world[exit].direction.is_none()).collect();
        match (&links[..], &exits[..]) {
            (&[only], _) | (_, &[only]) => act(Action::Go(only)),
            _ => Ok(Command::Back),
        }
    }
}
