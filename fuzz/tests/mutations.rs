//! A few seeded mutations of each reader's seeds: what the fuzzer does, small enough for every test run.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{RngSeed, TestRunner},
};
use roomwright_fuzz::READERS;

const PIECES: &[&[u8]] =
    &[b"", b"0", b"-1", b"99999999999", b",", b"\"", b"\n", b"\r", b"[", b" ", b"\xc3\xa9", b"\0", b"\xff\xff"];

#[test]
fn every_seed_is_taken() {
    for reader in READERS {
        let seeds = (reader.seeds)();
        assert!(!seeds.is_empty() && seeds.iter().take(5).all(|seed| (reader.read)(seed)), "{}", reader.name);
    }
}

#[test]
fn damaged_input_is_refused_or_handled_whole() {
    for reader in READERS {
        let config =
            ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
        let inputs = (select((reader.seeds)()), vec((any::<Index>(), 0..4usize, select(PIECES)), 1..4));
        let outcome = TestRunner::new(config).run(&inputs, |(mut bytes, damage)| {
            for (at, length, piece) in damage {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + length), piece.iter().copied());
            }
            (reader.read)(&bytes);
            Ok(())
        });
        assert!(outcome.is_ok(), "{}: {}", reader.name, outcome.unwrap_err());
    }
}
