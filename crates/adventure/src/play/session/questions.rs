//! What the game asks when a command is unclear, and how it reads the answer.

use super::{Flow, Session};
use crate::{
    model::{
        phrases::normal,
        vocabulary::{Control, Verb},
    },
    parser::{
        ParseError, Words,
        nouns::{Fit, Scope, ordinal},
        referent::Referent,
        tokens::{Token, joined, verb_at},
    },
};

/// What the last reply asked or left open.
pub(super) enum Question {
    Which(Vec<Token>, Words, Vec<Referent>),
    Missing(Vec<Token>),
    Misspelt(Vec<Token>, usize),
    Quit,
}

impl Session {
    pub(super) fn report_error(&mut self, mut command: Vec<Token>, problem: ParseError) -> Flow {
        let (text, question) = match problem {
            ParseError::Say(text) => (text, None),
            ParseError::Unknown(text, index) => (text, Some(Question::Misspelt(command, index))),
            ParseError::Missing(text, joiner) => {
                command.extend((!joiner.is_empty()).then(|| Token::word(joiner)));
                (text, Some(Question::Missing(command)))
            }
            ParseError::Which(words, things) => {
                let choices = (1..)
                    .zip(self.narrator().choices(&things))
                    .map(|(number, choice)| format!("\n  {number}. {choice}"));
                (
                    format!("Which one do you mean?{}", choices.collect::<String>()),
                    Some(Question::Which(command, words, things)),
                )
            }
        };
        self.question = question;
        self.tell(text);
        Flow::Stop
    }

    /// Takes words as the answer to a question if they can be one, and otherwise as a command.
    pub(super) fn answer(&mut self, question: Question, words: Vec<Token>) -> Flow {
        let verb = verb_at(&self.world, &words).map(|(verb, _)| verb);
        match question {
            Question::Quit if words[0].is(&["y", "yes"]) || verb == Some(Verb::Session(Control::Quit)) => self.quit(),
            Question::Quit if words[0].is(&["n", "no"]) => {
                self.tell("Then on we go.");
                Flow::Continue
            }
            Question::Which(command, place, things) if means_all(&words) => self.choose_all(command, place, things),
            Question::Which(mut command, place, things) => {
                let phrase = joined(words.iter().filter(|token| !token.is(&["the", "one"])));
                let number = ordinal(&phrase).or_else(|| ordinal(&format!("#{phrase}")));
                let chosen = match number.and_then(|number| things.get(number)) {
                    Some(&thing) => vec![thing],
                    None => Scope::of(&self.world, self.state(), things).all_fitting(&phrase, &|_| Fit::Best),
                };
                match chosen[..] {
                    [] => self.run_command(words),
                    [thing] => {
                        command.splice(place, [self.token_for(thing)]);
                        self.run_command(command)
                    }
                    _ => self.report_error(command, ParseError::Which(place, chosen)),
                }
            }
            Question::Missing(command) if verb.is_none() || self.names_an_item(&words) => {
                self.run_command([command, words].concat())
            }
            Question::Misspelt(mut command, index) if words[0].is(&["oops"]) && words.len() > 1 => {
                command.splice(index..=index, words[1..].iter().cloned());
                self.run_command(command)
            }
            _ => self.run_command(words),
        }
    }

    fn token_for(&self, thing: Referent) -> Token {
        Token { is_name: true, meaning: Some(thing), ..Token::word(&normal(&thing.label(&self.world).name)) }
    }

    /// Runs a command on every choice and its copies, or asks again if the verb takes only one.
    fn choose_all(&mut self, mut command: Vec<Token>, place: Words, choices: Vec<Referent>) -> Flow {
        let takes_lists = verb_at(&self.world, &command).is_some_and(|(verb, _)| verb.takes_lists());
        if !takes_lists || choices.iter().any(|thing| thing.item().is_none()) {
            self.tell("One at a time, please.");
            return self.report_error(command, ParseError::Which(place, choices));
        }
        let scope = Scope::here(&self.world, self.state());
        let is_carried = |thing: Referent| thing.item().is_some_and(|item| self.state().carries(item));
        let is_chosen = |&thing: &Referent| {
            choices.iter().any(|&choice| scope.are_alike(choice, thing) && is_carried(choice) == is_carried(thing))
        };
        let chosen = scope.things.iter().map(|(thing, _)| *thing).filter(is_chosen);
        command.splice(place, chosen.flat_map(|thing| [Token::word("and"), self.token_for(thing)]).skip(1));
        self.run_command(command)
    }

    fn names_an_item(&self, words: &[Token]) -> bool {
        let phrase = joined(words);
        self.parser().scope().things.iter().any(|(thing, names)| thing.item().is_some() && names.contains(&phrase))
    }
}

/// "Both", "all of them" and the like.
fn means_all(words: &[Token]) -> bool {
    const ALL: &[&str] = &["both", "all", "everything", "each"];
    words.iter().any(|word| word.is(ALL)) && words.iter().all(|word| word.is(ALL) || word.is(&["of", "them"]))
}
