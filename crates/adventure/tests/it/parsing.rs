//! The commands that players of other parser games are used to.

use roomwright_adventure::{Session, built_in};
use serde_json::json;

use crate::{rules::*, support::*};

#[test]
fn the_standard_verbs_and_forms_are_understood() {
    let commands = "answer hello,ask ann for hat,attack box,blow lamp,burn box,buy hat,climb box,consult box about hats,\
        cut box,dig,drink,empty box,enter box,fill box,get off,get out,go to box,insert hat into box,jump,jump over box,\
        kick box,kiss ann,lie down,listen to box,look under box,look behind box,look inside box,move box,no,pay ann,\
        peel box,pry box,pull box,push box north,put hat on,put out lamp,remove hat,rub lamp,say hi to ann,search box,\
        set box to 5,shake box,shout,show hat to ann,sing,sit on box,sleep,smell hat,sorry,squeeze hat,stand up,swim,\
        swing hat,switch on lamp,switch lamp off,take off hat,taste hat,tell ann about hat,think,throw hat at ann,\
        tie hat to box,touch box,transfer hat to box,turn box,turn off lamp,unwrap box,wake ann,wake up,wave,wave hat,\
        wear hat,xyzzy,yes,ne,southwest,in,out,x me,version,superbrief,full score,script off,i,diagnose,hug ann,\
        feed hat to ann,clean box,press box,knock on box,pronouns,notify";
    let things = [
        fixed("box", json!({"holds": "in"})),
        item("hat", json!({"wearable": true})),
        item("lamp", json!({"light": "off"})),
    ];
    let game = Game::row(2).items(0, things).character("Ann", 0, json!({}));
    for command in commands.split(',') {
        let reply = game.reply(&[command]);
        assert!(!reply.is_empty() && !reply.contains("I don't know"), "{command}: {reply}");
    }
}

#[test]
fn names_with_titles_and_orders_stay_in_one_piece() {
    let reply = |line| Session::new(built_in(), 1).send(line);
    for line in ["s. talk to Mrs. Quill", "s. Mrs. Quill, hello", "s. quill, hi. n", "s. say hello to mrs quill"] {
        assert_has(&reply(line), "I do not discuss business");
    }
    assert_has(&reply("s. Quill, tell me about the inspector"), "Much Dawdle");
    assert_has(&reply("s. Quill, go north"), "Mrs Quill does not respond to that.");
    assert_has(&reply("take junk. drop junk on the floor"), "You drop the junk mail.");
    assert_has(&reply("take junk. d. e. drop junk in boiler"), "The boiler swallows");
    assert_has(&reply("w. take umbrella off shelf"), "You take the umbrella.");
}

#[test]
fn where_nothing_happens_the_reply_makes_sense() {
    let reply = |line| Session::new(built_in(), 1).send(line);
    assert_has(&reply("dig"), "Digging here would achieve nothing.");
    assert_has(&reply("x ceiling"), "You see nothing special about the ceiling.");
    assert_has(&reply("x floor"), "They creak");
    assert_has(&reply("climb stairs"), "== Cellar ==");
    assert_has(&reply("d. climb the stairs"), "== Sorting Room ==");
    assert_eq!(reply("u"), "You can't go that way.\n");
    assert!(!reply("dib").contains("die"));
    let bars = Game::row(2).side(1, json!({"type": "wall", "name": "iron bars"}));
    assert_has(&bars.reply(&["e"]), "the iron bars are in the way");
}

#[test]
fn a_comment_takes_no_turn_and_goes_into_the_transcript() {
    let mut session = Game::row(2).session();
    session.send("transcript log");
    assert_eq!(session.send("* east. This room is dull"), "Noted.\n");
    assert_eq!(column(&session), 0);
    session.send("transcript off");
    assert_has(&session.send("replay log"), "* east. This room is dull");
}

#[test]
fn a_secret_is_not_listed_and_needs_all_its_words() {
    let lines = json!([
        {"about": "moonrise", "opens": "word", "text": "The slab slides."},
        {"about": "the old king", "secret": true, "text": "Hush."},
        {"about": "the weather", "text": "Wet."},
    ]);
    let game = Game::row(2).lock(1, "word").character("guardian", 0, json!({"dialogue": lines}));
    let game = game.triggers(json!([{"say": "open, sesame", "text": "Rumble."}, {"say": "1874", "text": "Click."}]));
    assert_eq!(game.reply(&["talk to guardian"]), "(You could ask about the weather.)\n");
    assert_replies(
        &game,
        &[
            (&["ask guardian about moon"], "nothing to say about that"),
            (&["ask guardian about king"], "nothing to say about that"),
            (&["ask guardian about old king"], "Hush."),
            (&["ask guardian about weath"], "Wet."),
            (&["ask guardian about MOONRISE"], "The slab slides."),
            (&["guardian, moonrise"], "The slab slides."),
            (&["say moonrise"], "The slab slides."),
            (&["say \"Open sesame!\""], "Rumble."),
            (&["open sesame"], "Rumble."),
            (&["say sesame"], "does not respond"),
            (&["1874"], "Click."),
            (&["type 1874 on gate"], "Click."),
            (&["set dial to 1874"], "Click."),
        ],
    );
}
