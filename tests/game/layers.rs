//! Holds `src/game/` to its layers, which are read from the comments in its `mod.rs`, and keeps circles out of it
//! and out of `src/format/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

use crate::harness::files_under;

/// A module's path from the folder that is being checked.
type Module = Vec<String>;
/// Each module that has a file, with its text.
type Sources = BTreeMap<Module, String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

fn sources(folder: &str) -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    let module = |file: &Path| {
        let parts = file.strip_prefix(&root).unwrap().with_extension("");
        parts.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
    };
    files_under(&root).iter().map(|file| (module(file), fs::read_to_string(file).unwrap())).collect()
}

/// Collects every path in a file that may lead to another module of that folder.
struct Paths {
    /// The folder of `src` that is being checked.
    root: &'static str,
    module: Module,
    found: Vec<Module>,
}

impl Paths {
    fn note(&mut self, path: &[String]) {
        let ups = path.iter().take_while(|part| *part == "super").count();
        match path {
            [first, second, rest @ ..] if first == "crate" && second == self.root => {
                self.found.push(rest.to_vec());
            }
            [first, rest @ ..] if first == "self" => self.found.push([&self.module, rest].concat()),
            _ if ups <= self.module.len() => {
                self.found.push([&self.module[..self.module.len() - ups], &path[ups..]].concat());
            }
            _ => {}
        }
    }

    fn note_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.note_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.note_tree(prefix, tree)),
            syn::UseTree::Name(name) => self.note(&with(&name.ident)),
            syn::UseTree::Rename(rename) => self.note(&with(&rename.ident)),
            syn::UseTree::Glob(_) => self.note(prefix),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.note(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    // `pub(in crate::game)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// For each file, the other files that it names.
fn imports(root: &'static str, sources: &Sources) -> Imports {
    let file_of = |path: &Module| {
        (0..=path.len())
            .rev()
            .map(|length| path[..length].to_vec())
            .find(|module| sources.contains_key(module))
    };
    let of_file = |(module, text): (&Module, &String)| {
        let mut paths = Paths { root, module: module.clone(), found: Vec::new() };
        paths.visit_file(&syn::parse_file(text).unwrap());
        (module.clone(), paths.found.iter().filter_map(file_of).filter(|file| file != module).collect())
    };
    sources.iter().map(of_file).collect()
}

/// How far down a module is. `game` itself is above all.
fn depth(module: &Module, sources: &Sources) -> usize {
    let Some(name) = module.first() else { return 0 };
    let declares = |layer: &str| layer.contains(&format!("mod {name};"));
    sources[&Vec::new()].split("// Layer:").position(declares).filter(|&depth| depth > 0).unwrap()
}

/// The modules that are on a circle, or lead to one.
fn circling(mut imports: Imports) -> Vec<Module> {
    while let Some(leaf) = imports
        .iter()
        .find(|(_, to)| to.iter().all(|to| !imports.contains_key(to)))
        .map(|(from, _)| from.clone())
    {
        imports.remove(&leaf);
    }
    imports.into_keys().collect()
}

fn faults(sources: &Sources) -> Vec<String> {
    let (files, mut folders, mut faults) = (imports("game", sources), Imports::new(), Vec::new());
    let folder = |module: &Module| module.iter().take(1).cloned().collect::<Module>();
    for (from, to) in files.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to))) {
        if depth(to, sources) < depth(from, sources) {
            faults.push(format!("{} imports {}, which is above it", from.join("::"), to.join("::")));
        } else if folder(from) != folder(to) {
            folders.entry(folder(from)).or_default().insert(folder(to));
        }
    }
    for (kind, graph) in [("folders", folders), ("files", files)] {
        let modules: Vec<String> = circling(graph).iter().map(|module| module.join("::")).collect();
        faults.extend(
            (!modules.is_empty()).then(|| format!("there is a circle among these {kind}: {modules:?}")),
        );
    }
    faults
}

#[test]
fn no_import_points_up_or_closes_a_circle() {
    assert_eq!(faults(&sources("game")), [""; 0]);
}

#[test]
fn the_formats_import_each_other_in_no_circle() {
    assert_eq!(circling(imports("format", &sources("format"))), Vec::<Module>::new());
}

#[test]
fn such_imports_would_be_found() {
    for (file, line, words) in [
        ("editing/drawing", "use crate::game::{mode::Mode};", "editing::drawing imports mode"),
        ("autosave/claim", "use crate::game::Board;", "which is above it"),
        ("wake", "fn f() -> super::document::Board {}", "wake imports document"),
        ("editing/ghost", "use super::super::library::KEEP;", "circle among these folders"),
        ("editing/ghost", "use super::hand::Hand;", "circle among these files"),
    ] {
        let mut sources = sources("game");
        sources.get_mut(&file.split('/').map(String::from).collect::<Module>()).unwrap().push_str(line);
        assert!(faults(&sources).iter().any(|fault| fault.contains(words)), "{line}");
    }
}
