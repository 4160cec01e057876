//! What the game asks when a command is unclear, and what it makes of the answer.

use super::{
    nouns::{Scope, Suits, Thing, ordinal},
    parser::{Problem, Words},
    session::{Flow, Session},
    tokens::{Token, joined, normal},
    vocabulary::Verb,
};

/// What the last reply asked or left open.
pub(super) enum Question {
    Which(Vec<Token>, Words, Vec<Thing>),
    Missing(Vec<Token>),
    Misspelt(Vec<Token>, usize),
    Quit,
}

impl Session {
    pub(super) fn complain(&mut self, mut command: Vec<Token>, problem: Problem) -> Flow {
        let (text, question) = match problem {
            Problem::Say(text) => (text, None),
            Problem::Unknown(text, index) => (text, Some(Question::Misspelt(command, index))),
            Problem::Missing(text, joiner) => {
                command.extend((!joiner.is_empty()).then(|| Token::word(joiner)));
                (text, Some(Question::Missing(command)))
            }
            Problem::Which(words, things) => {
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
        let verb = self.world.vocabulary.verb_at(&words).map(|(verb, _)| verb);
        match question {
            Question::Quit
                if words[0].is(&["y", "yes"]) || verb == Some(Verb::Session(super::vocabulary::Control::Quit)) =>
            {
                self.quit()
            }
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
                    None => Scope::of(&self.world, self.state(), things).all_fitting(&phrase, &|_| Suits::Best),
                };
                match chosen[..] {
                    [] => self.run_command(words),
                    [thing] => {
                        command.splice(place, [self.token_for(thing)]);
                        self.run_command(command)
                    }
                    _ => self.complain(command, Problem::Which(place, chosen)),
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

    fn token_for(&self, thing: Thing) -> Token {
        Token { is_name: true, meaning: Some(thing), ..Token::word(&normal(&thing.label(&self.world).name)) }
    }

    /// Runs a command on every choice and its copies, or asks again if the verb takes only one.
    fn choose_all(&mut self, mut command: Vec<Token>, place: Words, choices: Vec<Thing>) -> Flow {
        let takes_lists = self.world.vocabulary.verb_at(&command).is_some_and(|(verb, _)| verb.takes_lists());
        if !takes_lists || choices.iter().any(|thing| thing.item().is_none()) {
            self.tell("One at a time, please.");
            return self.complain(command, Problem::Which(place, choices));
        }
        let scope = Scope::here(&self.world, self.state());
        let is_carried = |thing: Thing| thing.item().is_some_and(|item| self.state().carries(item));
        let is_chosen = |&thing: &Thing| {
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
