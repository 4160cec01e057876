//! Reads a crate's modules, with the paths and the strings that each one holds.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use syn::visit::{self, Visit};

/// A module or an item, by its names from the crate's root.
pub type ItemPath = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// The names that `use` brings in, with their paths as written.
    imports: BTreeMap<String, ItemPath>,
    /// Every path as written, in imports and in code.
    paths: Vec<ItemPath>,
    /// The string literals, and the tokens of each macro call. Doc comments are left out.
    pub strings: Vec<String>,
    children: Vec<String>,
}

pub struct Crate {
    pub modules: BTreeMap<ItemPath, Module>,
}

pub fn source_folder(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests"))
        .join("../crates")
        .join(name)
        .join("src")
}

impl Crate {
    pub fn read(name: &str, root_file: &str) -> Self {
        let (folder, mut modules) = (source_folder(name), BTreeMap::new());
        let mut waiting = vec![(ItemPath::new(), folder.join(root_file))];
        while let Some((path, file)) = waiting.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
            for child in &module.children {
                let child = [&path[..], std::slice::from_ref(child)].concat();
                let stem = folder.join(child.join("/"));
                let file = if stem.is_dir() { stem.join("mod.rs") } else { stem.with_extension("rs") };
                waiting.push((child, file));
            }
            modules.insert(path, module);
        }
        Self { modules }
    }

    /// Each pair of a module and a module that it names. Re-exports are followed to the definition.
    pub fn dependencies(&self) -> impl Iterator<Item = (&ItemPath, ItemPath)> {
        self.modules
            .iter()
            .flat_map(move |(from, module)| module.paths.iter().map(move |path| (from, self.resolve(from, path, 0))))
    }

    fn resolve(&self, from: &[String], path: &[String], depth: usize) -> ItemPath {
        let mut at = from.to_vec();
        for name in path {
            let module = &self.modules[&at];
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if module.children.contains(name) => at.push(name.clone()),
                _ => match module.imports.get(name).filter(|_| depth < 8) {
                    Some(import) => {
                        at = self.resolve(&at, import, depth + 1);
                        if at.last() != import.last() {
                            break;
                        }
                    }
                    None => break,
                },
            }
        }
        at
    }
}

impl Module {
    fn import(&mut self, mut prefix: ItemPath, tree: &syn::UseTree) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                return self.import([prefix, vec![step.ident.to_string()]].concat(), &step.tree);
            }
            syn::UseTree::Group(group) => return group.items.iter().for_each(|item| self.import(prefix.clone(), item)),
            syn::UseTree::Glob(_) => return self.paths.push(prefix),
            syn::UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            syn::UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
        };
        prefix.extend(Some(name).filter(|name| name != "self"));
        self.imports.insert(alias.or(prefix.last().cloned()).unwrap(), prefix.clone());
        self.paths.push(prefix);
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        // An inline module holds tests.
        self.children.extend(item.content.is_none().then(|| item.ident.to_string()));
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_lit_str(&mut self, literal: &syn::LitStr) {
        self.strings.push(literal.value());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = call.tokens.to_string();
        let from_root = tokens.split("crate :: ").skip(1).map(|rest| {
            let names =
                rest.split(" :: ").map(|part| part.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
            ["crate"].into_iter().chain(names.filter_map(|mut words| words.next())).map(String::from).collect()
        });
        self.paths.extend(from_root);
        self.strings.push(tokens);
    }
}
