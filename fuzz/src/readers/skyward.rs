use std::sync::LazyLock;

use roomwright::{
    Files,
    core::Source,
    skyward::{
        Archive, Bzs, Scripts, Stages,
        flags::{CrossReference, FlagKind, FlagScope, KnownFlags},
        lz11,
        patch::{Options, Patch, PatchList},
        script::Script,
    },
};

use crate::{Reader, verbs};

pub const BZS: Reader = Reader {
    name: "bzs",
    seeds: stage_files,
    read: |bytes| {
        let Ok(bzs) = Bzs::read(bytes) else { return false };
        assert!(bzs.to_bytes() == bytes, "the bytes changed");
        let stage = verbs::file("stage", "room.bzs", bytes);
        verbs::round_trip(&stage, "room.bzs.yaml");
        verbs::all(&stage)
    },
};

pub const U8: Reader = Reader {
    name: "u8",
    seeds: archives,
    read: |bytes| {
        let Ok(mut archive) = Archive::read(bytes) else { return false };
        assert!(archive.to_bytes() == bytes, "the bytes changed");
        archive.put("new/member", vec![1, 2, 3]);
        if let Ok(changed) = Archive::read(&archive.to_bytes()) {
            assert!(changed.files().eq(archive.files()), "a member changed");
        }
        verbs::check(&verbs::file("stage", "Meadow_stg_l0.arc", bytes))
    },
};

pub const LZ11: Reader = Reader {
    name: "lz11",
    seeds: packed_archives,
    read: |bytes| {
        assert!(lz11::unpack(&lz11::pack(bytes)).is_ok_and(|again| again == bytes), "the bytes changed");
        lz11::unpack(bytes).is_ok()
    },
};

pub const EXPORT: Reader = Reader {
    name: "stage-export",
    seeds: || {
        let export = |bzs: Vec<u8>| verbs::file("stage", "room.bzs", &bzs).export(&verbs::path("room.bzs.yaml"));
        stage_files().into_iter().map(export).flat_map(verbs::contents).collect()
    },
    read: |bytes| verbs::export("stage", "room.bzs.yaml", bytes, "room.bzs"),
};

pub const PATCHES: Reader = Reader {
    name: "patches",
    seeds: || vec![EXAMPLE.read(&verbs::path("patches.yaml")).expect("the example has it"), HD_LIST.into()],
    read: |bytes| {
        let Ok(list) =
            Source::decode("patches.yaml", bytes).map_err(Into::into).and_then(|text| PatchList::read(&text))
        else {
            return false;
        };
        Patch::new(&list, Options::all(true)).apply(&EXAMPLE, STAGES.clone()).is_ok()
    },
};

const HD_LIST: &str = include_str!("../../../crates/skyward/tests/fixtures/hd-list.yaml");

pub const MSBF: Reader = Reader {
    name: "msbf",
    seeds: || {
        let scripts = Scripts::beside(&EXAMPLE, &STAGES).expect("the example is sound");
        scripts.iter().map(|(_, script)| script.to_bytes()).collect()
    },
    read: |bytes| {
        let Ok(script) = Script::read(bytes) else { return false };
        assert!(Script::read(&script.to_bytes()) == Ok(script), "the script changed");
        let (files, mut known) = (Files::memory().with("a.msbf", bytes), KnownFlags::default());
        let added = Scripts::open(&files, &["a.msbf".into()]).and_then(|scripts| known.add_scripts(&scripts, &STAGES));
        let (flags, place) = (CrossReference::new(&STAGES, &known), FlagScope::default());
        flags.summary(&place, &FlagKind::ALL);
        added.is_ok() && flags.unused(&place, &[FlagKind::Scene]).is_ok()
    },
};

static STAGES: LazyLock<Stages> =
    LazyLock::new(|| Stages::open(&EXAMPLE, verbs::path("Stage")).expect("the example is sound"));
static EXAMPLE: LazyLock<Files> = LazyLock::new(|| verbs::example("stage"));

fn packed_archives() -> Vec<Vec<u8>> {
    let paths = EXAMPLE.walk(&verbs::path("Stage")).expect("the example has it");
    paths.iter().flat_map(|path| EXAMPLE.read(path)).collect()
}

fn archives() -> Vec<Vec<u8>> {
    packed_archives().iter().flat_map(|packed| lz11::unpack(packed)).collect()
}

fn stage_files() -> Vec<Vec<u8>> {
    fn inside(bytes: &[u8]) -> Vec<Vec<u8>> {
        let members = |archive: Archive| archive.files().flat_map(|(_, member)| inside(member)).collect();
        Archive::read(bytes).map_or_else(|_| vec![bytes.into()], members)
    }
    archives().iter().flat_map(|archive| inside(archive)).collect()
}
