//! A room author's day at the command line.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.run(0, "new pool .");
        desk
    }

    /// Runs a command in which `_` stands for a space inside an argument, and gives its output and its messages.
    fn run(&self, status: i32, command: &str) -> (String, String) {
        let arguments = command.split(' ').map(|word| word.replace('_', " "));
        let ran = cargo_bin_cmd!("roomwright").current_dir(self.0.path()).args(arguments).assert().code(status);
        [&ran.get_output().stdout, &ran.get_output().stderr]
            .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
            .into()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_pool_goes_to_text_and_back_with_an_edit() {
    let desk = Desk::new();
    desk.run(0, "build my-rooms.rooms -o mine.json");
    desk.run(0, "export mine.json -o again.rooms");
    desk.run(0, "build again.rooms -o again.json");
    assert_eq!(desk.read("again.json"), desk.read("mine.json"));

    desk.run(0, "edit again.rooms add enemy bot 30,9 --room My_shaft");
    desk.run(0, "edit again.rooms move -2 0 --room My_shaft --where kind=tinsuit");
    desk.run(0, "set again.rooms --where name=My_shaft tags+=Easy");
    assert_eq!(
        desk.run(1, "diff mine.json again.rooms -o change.svg --exit-code").0,
        "~ My shaft\n    tags: none → Easy\n    moved enemy tinsuit 20,9 → 18,9\n    added enemy bot 30,9\n"
    );
    assert!(desk.read("change.svg").starts_with(b"<svg"));
    assert_eq!(
        desk.run(0, "list again.rooms --where tags=Easy --fields name,exits --csv").0,
        "name,exits\nMy shaft,\"left,up\"\n"
    );
    desk.run(0, "fmt again.rooms --check");
    assert!(desk.run(2, "export mine.json -o mine.json").1.contains("would replace mine.json"));
}

#[test]
fn a_room_goes_into_the_game_and_comes_out_again() {
    let desk = Desk::new();
    assert!(
        desk.run(0, "rom --try My_shaft my-rooms.rooms -o try.ips").1.contains("walk right or take the elevator down")
    );
    let (ips, mut rom) = (desk.read("try.ips"), vec![0xFF; 262_160]);
    let mut rest = &ips[5..];
    while let [a, b, c, d, e, more @ ..] = rest {
        let (offset, length) =
            (u32::from_be_bytes([0, *a, *b, *c]) as usize, usize::from(u16::from_be_bytes([*d, *e])));
        rom[offset..offset + length].copy_from_slice(&more[..length]);
        rest = &more[length..];
    }
    fs::write(desk.0.path().join("hack.nes"), &rom).unwrap();
    assert_eq!(
        desk.run(0, "import hack.nes --maps 1 -o new.json").0,
        "hack P1 M1: normal room; exits: left, up; requires: nothing\n"
    );
    desk.run(0, "check new.json");

    let refusal = desk.run(1, "rom --try My_shaft my-rooms.rooms --base hack.nes -o hack.nes").1;
    assert!(refusal.contains("764d36fa8a2450834da5e8194281035a") && desk.read("hack.nes") == rom);
}

#[test]
fn a_set_is_written_only_if_it_fits() {
    let desk = Desk::new();
    assert!(desk.run(2, "rom pool.json -o pool.ips").1.contains("add --try ROOM"));
    desk.run(0, "generate --seed 1 --fit-rom --out fits");
    desk.run(0, "rom fits/palaces.json -o fits.ips");
    assert!(desk.read("fits.ips").starts_with(b"PATCH"));
    desk.run(0, "generate --seed 1 --out large");
    assert!(desk.run(1, "rom large/palaces.json -o large.ips").1.contains("does not fit the unmodified ROM"));
    assert!(!desk.0.path().join("large.ips").exists());
}
