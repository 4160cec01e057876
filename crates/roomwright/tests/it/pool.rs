//! A room author's day at the command line.

use crate::test_dir::TestDir;

#[test]
fn a_pool_goes_to_text_and_back_with_an_edit() {
    let dir = TestDir::after("new pool .");
    dir.run("build my-rooms.rooms -o mine.json", 0);
    dir.run("export mine.json -o again.rooms", 0);
    dir.run("build again.rooms -o again.json", 0);
    assert_eq!(dir.bytes("again.json"), dir.bytes("mine.json"));

    dir.run("edit again.rooms add enemy bot 30,9 --room My␣shaft", 0);
    dir.run("edit again.rooms move -2 0 --room My␣shaft --where kind=tinsuit", 0);
    dir.run("set again.rooms --where name=My␣shaft tags+=Easy", 0);
    assert_eq!(
        dir.run("diff mine.json again.rooms -o change.svg --exit-code", 1),
        "~ My shaft\n    tags: none → Easy\n    moved enemy tinsuit 20,9 → 18,9\n    added enemy bot 30,9\n"
    );
    assert!(dir.bytes("change.svg").starts_with(b"<svg"));
    assert_eq!(
        dir.run("list again.rooms --where tags=Easy --fields name,exits --csv", 0),
        "name,exits\nMy shaft,\"left,up\"\n"
    );
    dir.run("fmt again.rooms --check", 0);
    assert!(dir.messages("export again.rooms -o again.rooms", 1).contains("would replace"));
}

#[test]
fn a_room_goes_into_the_game_and_comes_out_again() {
    let dir = TestDir::after("new pool .");
    assert!(
        dir.messages("rom --try My␣shaft my-rooms.rooms -o try.ips", 0)
            .contains("walk right or take the elevator down")
    );
    let (ips, mut rom) = (dir.bytes("try.ips"), vec![0xFF; 262_160]);
    let mut rest = &ips[5..];
    while let [a, b, c, d, e, more @ ..] = rest {
        let (offset, length) =
            (u32::from_be_bytes([0, *a, *b, *c]) as usize, usize::from(u16::from_be_bytes([*d, *e])));
        rom[offset..offset + length].copy_from_slice(&more[..length]);
        rest = &more[length..];
    }
    dir.write("hack.nes", &rom);
    assert_eq!(
        dir.run("import hack.nes --maps 1 -o new.json", 0),
        "hack P1 M1: normal room; exits: left, up; requires: nothing\n"
    );
    dir.run("check new.json", 0);

    let refusal = dir.messages("rom --try My␣shaft my-rooms.rooms --base hack.nes -o hack.nes", 1);
    assert!(refusal.contains("764d36fa8a2450834da5e8194281035a") && dir.bytes("hack.nes") == rom);
}
