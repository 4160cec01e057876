//! The 6502 sources in `asm`, and the machine code that the library embeds.

use std::{fs, path::Path, process::Command};

use roomwright_core::testing;
use roomwright_zelda2::rom::CodeChange;
use strum::VariantArray;

/// The lines of `assembled.txt` for one source file. `asm/game.inc` describes the assembler's output.
fn assemble(folder: &Path, name: &str) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let [object, binary] = ["change.o", "change.bin"].map(|file| scratch.path().join(file));
    let run = |command: &mut Command| {
        let output = command.output().expect("the programs of cc65 are installed");
        assert!(output.status.success(), "{name}.s: {}", String::from_utf8_lossy(&output.stderr));
    };
    run(Command::new("ca65").arg(folder.join(name).with_extension("s")).arg("-o").arg(&object));
    run(Command::new("ld65").args(["-t", "none", "-o"]).args([&binary, &object]));
    let (bytes, mut lines) = (fs::read(binary).unwrap(), String::new());
    let mut rest = bytes.as_slice();
    while let [bank, low, high, length, more @ ..] = rest {
        let offset = 16 + 0x4000 * usize::from(*bank) + usize::from(u16::from_le_bytes([*low, *high])) % 0x4000;
        let (code, more) = more.split_at(usize::from(*length));
        lines += &format!("{name} 0x{offset:05X} {}\n", hex::encode_upper(code));
        rest = more;
    }
    lines
}

#[test]
#[ignore = "needs the assembler of cc65"]
fn the_embedded_code_is_what_the_sources_assemble_to() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("asm");
    let lines: String = CodeChange::VARIANTS.iter().map(|change| assemble(&folder, change.name())).collect();
    let heading = "# Generated from the .s files here: the change, the offset in the ROM, and the bytes.\n";
    testing::assert_published("crates/zelda2/asm/assembled.txt", &(heading.to_owned() + &lines));
}

#[test]
fn no_two_code_changes_share_a_byte() {
    let mut pieces: Vec<_> = CodeChange::VARIANTS.iter().flat_map(|change| change.pieces()).collect();
    pieces.sort();
    assert!(pieces.is_sorted_by(|(offset, bytes), (next, _)| offset + bytes.len() <= *next));
    assert!(CodeChange::VARIANTS.iter().all(|change| change.pieces().count() > 0 && !change.summary().is_empty()));
}
