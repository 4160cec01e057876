use std::sync::{Arc, LazyLock};

use roomwright::adventure::{self, Session, World};

use crate::{Reader, verbs};

pub const EXPORT: Reader = Reader {
    name: "adventure-export",
    seeds: || {
        let starter = verbs::open("adventure", verbs::example("adventure"), "").export("game.adventure".as_ref());
        let stored = verbs::fixture("adventure/tests/fixtures/version-1.adventure");
        [verbs::contents(starter), vec![stored]].concat()
    },
    read: |bytes| {
        let game = verbs::file("adventure", "game.adventure", bytes);
        if let Ok(world) = World::open(game.files(), game.path()) {
            play(Session::new(world, 1), "take all\nmap\nn\ne\nopen door\ndrop all\ns\nw\nu\ni\nundo\nlook");
        }
        verbs::export("adventure", "game.adventure", bytes, "game")
    },
};

pub const SAVE: Reader = Reader {
    name: "save",
    seeds: || openings().map(|commands| play(session(), &commands).save().into()).collect(),
    read: |bytes| {
        let mut session = session();
        let restored = session.restore(&String::from_utf8_lossy(bytes));
        play(session, "look\nundo\ni\nscore");
        restored.is_ok()
    },
};

pub const COMMANDS: Reader = Reader {
    name: "commands",
    seeds: || {
        let others = "help\nverbs\ntake all except lamp and then x it. again\nask cat about \"key\"\nsave a\nundo\n\
                      restore a\ntranscript t\ngo north\ntranscript off\nreplay t\nmap\ngive it to him\nrestart\nyes";
        openings().chain([others.into()]).map(String::into_bytes).collect()
    },
    read: |bytes| {
        let played = play(session(), &String::from_utf8_lossy(bytes));
        let mut restored = session();
        restored.restore(&played.save()).expect("a saved game can be restored");
        assert_eq!(restored.status_line(), played.status_line());
        true
    },
};

static BUILT_IN: LazyLock<Arc<World>> = LazyLock::new(|| adventure::built_in().into());

fn session() -> Session {
    Session::new(BUILT_IN.clone(), 1)
}

/// The first commands of the built-in game's solution, and all of them.
fn openings() -> impl Iterator<Item = String> {
    let commands = adventure::solve(&BUILT_IN, None).commands;
    [3, 20, commands.len()].into_iter().map(move |count| commands[..count].join("\n"))
}

fn play(mut session: Session, commands: &str) -> Session {
    session.opening();
    for line in commands.lines() {
        session.send(line);
    }
    session
}
