//! The rules of `docs/architecture.md` that can be read from the source code.

mod modules;

use std::collections::{BTreeMap, BTreeSet};

use modules::{Crate, ItemPath, source_folder};

const LIBRARIES: [&str; 6] = ["core", "zelda2", "adventure", "minimap", "skyward", "roomwright"];

/// For each module, the sibling modules that it or a module inside it depends on, with one file that does.
type Siblings = BTreeMap<ItemPath, BTreeMap<ItemPath, ItemPath>>;

fn sibling_dependencies(source: &Crate) -> Siblings {
    let mut siblings = Siblings::new();
    for (from, to) in source.dependencies() {
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if shared < from.len().min(to.len()) {
            siblings.entry(from[..=shared].to_vec()).or_default().insert(to[..=shared].to_vec(), from.clone());
        }
    }
    siblings
}

fn depends_on(siblings: &Siblings, from: &ItemPath, to: &ItemPath) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
    while let Some(module) = waiting.pop() {
        waiting.extend(siblings.get(module).into_iter().flat_map(BTreeMap::keys).filter(|next| seen.insert(*next)));
    }
    seen.contains(to)
}

#[test]
fn modules_depend_one_way() {
    let mut cycles = String::new();
    for (name, root_file) in LIBRARIES.map(|name| (name, "lib.rs")).into_iter().chain([("roomwright", "main.rs")]) {
        let siblings = sibling_dependencies(&Crate::read(name, root_file));
        for (from, targets) in &siblings {
            for (to, file) in targets.iter().filter(|(to, _)| depends_on(&siblings, to, from)) {
                let [from, to, file] = [from, to, file].map(|path| path.join("::"));
                cycles += &format!("{name}: {from} uses {to} (in {file})\n");
            }
        }
    }
    assert!(cycles.is_empty(), "these imports are part of a cycle:\n{cycles}");
}

#[test]
fn no_library_message_names_a_flag() {
    let is_flag = |word: &str| {
        word == "-o"
            || word.strip_prefix("--").is_some_and(|name| name.starts_with(|first: char| first.is_ascii_lowercase()))
    };
    let mut flags = String::new();
    for name in LIBRARIES {
        for (path, module) in Crate::read(name, "lib.rs").modules {
            let words = module.strings.iter().flat_map(|text| text.split([' ', '\n', '`', '"', ',', ';']));
            flags.extend(
                words.filter(|word| is_flag(word)).map(|flag| format!("{name}: {} has {flag}\n", path.join("::"))),
            );
        }
    }
    assert!(flags.is_empty(), "write \"the option `NAME`\" instead:\n{flags}");
}

#[test]
fn every_format_has_the_same_modules() {
    let formats = [("zelda2", "pool"), ("zelda2", "palace"), ("adventure", ""), ("minimap", ""), ("skyward", "")];
    let mut missing = String::new();
    for (name, part) in formats {
        let folder = source_folder(name).join(part);
        // A palace set is generated, and never edited.
        let edit = Some("edit/mod.rs").filter(|_| part != "palace");
        let files = ["model/mod.rs", "file/mod.rs", "checks/mod.rs", "records/mod.rs", "draw/mod.rs", "format.rs"];
        let absent = files.into_iter().chain(edit).filter(|file| !folder.join(file).is_file());
        missing.extend(absent.map(|file| format!("{name}: {part}/{file}\n")));
    }
    assert!(missing.is_empty(), "these are missing:\n{missing}");
}
