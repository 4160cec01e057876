use proptest::prelude::*;
use roomwright_core::{Error, Files};
use roomwright_skyward::{Archive, Stages, lz11};
use serde_json::json;

use crate::support::*;

/// LZ11 one byte at a time, as the game unpacks it.
fn unpack_plainly(packed: &[u8], size: usize) -> Vec<u8> {
    let (mut out, mut bytes) = (Vec::new(), packed[4..].iter().map(|&byte| usize::from(byte)));
    let mut next = || bytes.next().unwrap();
    while out.len() < size {
        let flags = next();
        for bit in (0..8).rev() {
            if out.len() >= size {
                break;
            }
            let first = next();
            if flags >> bit & 1 == 0 {
                out.push(first as u8);
                continue;
            }
            let (more, base) = [(2, 0x11), (3, 0x111)].get(first >> 4).copied().unwrap_or((1, 1));
            let token = (0..more).fold(if more == 1 { first } else { first & 0xF }, |token, _| token << 8 | next());
            (0..(token >> 12) + base).for_each(|_| out.push(out[out.len() - (token & 0xFFF) - 1]));
        }
    }
    out
}

fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = Archive::new();
    files.iter().for_each(|(path, data)| archive.put(path, data.to_vec()));
    archive.to_bytes()
}

#[test]
fn every_length_of_reference_packs_and_unpacks() {
    for length in [0, 1, 3, 4, 17, 18, 273, 274, 65_809, 65_810, 140_000] {
        for period in [1, 5, 33, 4096] {
            let data: Vec<u8> = (0..length).map(|at: usize| ((at % period).pow(2) % 251) as u8).collect();
            assert_eq!(lz11::unpack(&lz11::pack(&data)).unwrap(), data, "{length} bytes with period {period}");
        }
    }
    assert!(lz11::pack(&[7; 140_000]).len() < 24);
}

#[test]
fn unpacking_stops_at_the_declared_size_in_either_header() {
    assert_eq!(lz11::unpack(b"\x11\x05\0\0\x40A\xF0\0trailing").unwrap(), b"AAAAA");
    assert_eq!(lz11::unpack(b"\x11\0\0\0\x02\0\0\0\0AB").unwrap(), b"AB");
}

#[test]
fn bad_packed_data_is_refused_with_an_offset() {
    let fault = |bytes: &[u8]| lz11::unpack(bytes).map(drop).unwrap_err().to_string();
    assert!(fault(b"\x11\0\0\0\xFF\xFF\xFF\xFF\0A").starts_with("at offset 0x4: the header declares 4294967295 bytes"));
    assert!(fault(b"\x11\xFF\xFF\xFF\0A").contains("more than 6 packed bytes can hold"));
    assert!(fault(b"\x11\x09\0\0\x40A\x20\x01").starts_with("at offset 0x6: a reference points to before the start"));
    let packed = lz11::pack(&meadow_room());
    (0..packed.len()).for_each(|length| assert!(lz11::unpack(&packed[..length]).unwrap_err().offset <= length));
}

#[test]
fn an_archive_is_laid_out_in_depth_first_order() {
    let bytes = archive(&[("b/y", b"22"), ("a/x", b"1")]);
    let words: Vec<u32> = bytes[..92].as_chunks().0.iter().copied().map(u32::from_be_bytes).collect();
    assert_eq!(words[..4], [0x55AA_382D, 32, 69, 128]);
    assert_eq!(words[8..], [1 << 24, 0, 5, 1 << 24 | 1, 0, 3, 3, 128, 1, 1 << 24 | 5, 0, 5, 7, 160, 2]);
    assert_eq!((&bytes[92..101], bytes.len()), (&b"\0a\0x\0b\0y\0"[..], 192));
}

#[test]
fn an_archive_keeps_its_padding_unless_a_size_changes() {
    let mut bytes = archive(&[("a", b"1"), ("b", b"2")]);
    bytes[100] = 0xCC;
    let mut read = Archive::read(&bytes).unwrap();
    read.put("b", b"3".into());
    assert_eq!(read.to_bytes().iter().zip(&bytes).filter(|(new, old)| new != old).count(), 1);
    read.put("a", vec![1; 40]);
    let rebuilt = read.to_bytes();
    assert_eq!(Archive::read(&rebuilt).unwrap().files().collect::<Vec<_>>(), [("a", &[1; 40][..]), ("b", b"3")]);
}

#[test]
fn hostile_archives_are_refused_with_an_offset() {
    let changed = |at: usize, new: &[u8]| {
        let mut bytes = archive(&[("dd/xxxx", b"1")]);
        bytes[at..at + new.len()].copy_from_slice(new);
        Archive::read(&bytes).map(drop)
    };
    assert_fails(changed(72, b"../x"), "at offset 0x39: a member is named `../x`");
    assert_fails(changed(69, b".."), "named `..`");
    assert_fails(changed(72, b"c:\\x"), "could lead out");
    let mut twice = archive(&[("a", b"1"), ("b", b"2")]);
    twice[71] = b'a';
    assert_fails(Archive::read(&twice), "`a` is in the archive twice");
    assert_fails(changed(52, &[0, 0, 0, 1]), "cycle");
    assert_fails(changed(40, &[0x7F; 4]), "does not fit");
    assert_fails(changed(64, &[0x7F; 4]), "past the archive's end");
}

#[test]
fn an_edit_carries_the_other_members_over() {
    let room = archive(&[("dat/room.bzs", &meadow_room()), ("g3d/room.brres", b"model")]);
    let outer =
        archive(&[("dat/stage.bzs", &bzs("STIF: [{}]")), ("oarc/Pot.arc", b"pot"), ("rarc/F000_r03.arc", &room)]);
    let bench = Bench::at(Files::memory().with("renamed.arc.LZ", lz11::pack(&outer)), "renamed.arc.LZ");
    assert_eq!(bench.column("section=STIF", "stage"), json!(["F000"]));

    let edited = bench.edit("room=3", "add", "Tubo&posx=77").unwrap();
    assert_eq!(edited.column("posx=77", "file"), json!(["rarc/F000_r03.arc/dat/room.bzs"]));
    let unpacked = lz11::unpack(&edited.bytes()).unwrap();
    let outer = Archive::read(&unpacked).unwrap();
    assert_eq!(outer.get("oarc/Pot.arc").unwrap(), b"pot");
    assert_eq!(
        Archive::read(outer.get("rarc/F000_r03.arc").unwrap()).unwrap().get("g3d/room.brres").unwrap(),
        b"model"
    );
}

#[test]
fn every_damaged_file_of_a_folder_is_named() {
    let files =
        Files::memory().with("Stage/a.bzs", b"V001").with("Stage/b.arc.LZ", archive(&[("dat/stage.bzs", b"junk")]));
    let Err(Error::Unreadable(findings)) = Stages::open(&files, "Stage") else { panic!("it should be unreadable") };
    let places: Vec<_> = findings.iter().map(|finding| finding.file_and_line().replace('\\', "/")).collect();
    assert_eq!(places, ["Stage/a.bzs at offset 0x4", "Stage/b.arc.LZ/dat/stage.bzs at offset 0x0"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn packed_data_unpacks_alike_in_a_plain_decoder(
        runs in prop::collection::vec((prop::collection::vec(0..4u8, 1..9), 1..50usize), 1..60),
    ) {
        let data: Vec<u8> = runs.iter().flat_map(|(bytes, times)| bytes.repeat(*times)).collect();
        let packed = lz11::pack(&data);
        prop_assert_eq!(&unpack_plainly(&packed, data.len()), &data);
        prop_assert_eq!(lz11::unpack(&packed).unwrap(), data);
    }

    #[test]
    fn any_tokens_unpack_as_in_a_plain_decoder_or_are_refused(
        tokens in prop::collection::vec(prop_oneof![0..3u8, any::<u8>()], 0..90),
        size in 1..255u8,
    ) {
        let packed = [&[0x11, size, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8], &tokens[..]].concat();
        if let Ok(data) = lz11::unpack(&packed) {
            prop_assert_eq!(&data, &unpack_plainly(&packed, size.into())[..size.into()]);
        }
    }

    #[test]
    fn a_damaged_archive_is_refused_or_can_be_rebuilt(at in 0..130usize, byte: u8) {
        let mut bytes = archive(&[("a/b/x", b"1"), ("a/y", b"2"), ("z", b"3")]);
        bytes[at] = byte;
        if let Ok(mut read) = Archive::read(&bytes) {
            read.put("new", b"4".into());
            let rebuilt = read.to_bytes();
            prop_assert!(Archive::read(&rebuilt).unwrap().files().eq(read.files()));
        }
    }
}
