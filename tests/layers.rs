//! Holds the crate to its layers: no import points up, and none closes a circle among folders or among files.
//!
//! The layers are read from the `// Layer:` comments of the modules in [`LAYERED`]. A `pub use` is an import, and
//! so is a path in code, in a unit test or in a macro's arguments.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use syn::buffer::{Cursor, TokenBuffer};
use syn::visit::{self, Visit};

/// The modules that list their children in layers, from the top down. Each is above all of its children.
const LAYERED: [&str; 4] = ["crate", "crate::life", "crate::script", "crate::game"];
/// The files in `src` that are programs of their own, and no part of the library.
const PROGRAMS: [&str; 3] = ["build.rs", "console.rs", "main.rs"];

/// A module's path, such as `["crate", "life", "grid"]`.
type Module = Vec<String>;
/// Each module that has a file, with its text.
type Sources = BTreeMap<Module, String>;
/// For each module, those that it imports.
type Imports = BTreeMap<Module, BTreeSet<Module>>;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The module in a file, whose path starts inside `src`.
fn module_in(file: &Path) -> Module {
    let mut module = vec!["crate".to_owned()];
    for part in &file.with_extension("") {
        if part != "mod" && part != "lib" {
            module.push(part.to_str().unwrap().to_owned());
        }
    }
    module
}

/// The library's files. Cargo runs a test in the root of its package.
fn library_sources() -> Sources {
    let mut sources = Sources::new();
    for path in files_under(Path::new("src")) {
        let file = path.strip_prefix("src").unwrap();
        if !PROGRAMS.iter().any(|program| file == Path::new(program)) {
            sources.insert(module_in(file), fs::read_to_string(&path).unwrap());
        }
    }
    sources
}

fn name(module: &[String]) -> String {
    if module.len() == 1 { "crate".to_owned() } else { module[1..].join("::") }
}

/// Collects the paths that a file names.
struct PathFinder {
    /// The file's module, or the inline module that is being visited.
    module: Module,
    /// Each path in full, as if it led to something in this crate.
    paths: Vec<Module>,
    names_bevy_or_egui: bool,
}

impl PathFinder {
    fn search(module: &Module, text: &str) -> Self {
        let mut finder = Self { module: module.clone(), paths: Vec::new(), names_bevy_or_egui: false };
        let file = syn::parse_file(text).unwrap_or_else(|error| panic!("{}: {error}", name(module)));
        finder.visit_file(&file);
        finder
    }

    fn note(&mut self, path: &[String]) {
        if path.first().is_some_and(|first| first.starts_with("bevy") || first.starts_with("egui")) {
            self.names_bevy_or_egui = true;
        }
        let mut full_path = self.module.clone();
        for part in path {
            match part.as_str() {
                "crate" => full_path.truncate(1),
                "super" => full_path.truncate(full_path.len() - 1),
                "self" => {}
                _ => full_path.push(part.clone()),
            }
        }
        self.paths.push(full_path);
    }

    fn note_use_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let path_to = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.note_use_tree(&path_to(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.note(&path_to(&name.ident)),
            syn::UseTree::Rename(rename) => self.note(&path_to(&rename.ident)),
            syn::UseTree::Glob(_) => self.note(prefix),
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.note_use_tree(prefix, item);
                }
            }
        }
    }

    /// Notes each `a::b` among a macro's tokens.
    fn note_tokens(&mut self, mut cursor: Cursor) {
        while let Some((_, mut next)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.note_tokens(inside);
            } else if let Some((first, _)) = cursor.ident() {
                let mut path = vec![first.to_string()];
                while let Some((part, rest)) = after_colons(next).and_then(Cursor::ident) {
                    path.push(part.to_string());
                    next = rest;
                }
                if path.len() > 1 {
                    self.note(&path);
                }
            }
            cursor = next;
        }
    }
}

/// What follows `::`, if that is what comes next.
fn after_colons(cursor: Cursor) -> Option<Cursor> {
    let (first, rest) = cursor.punct()?;
    let (second, rest) = rest.punct()?;
    (first.as_char() == ':' && second.as_char() == ':').then_some(rest)
}

impl Visit<'_> for PathFinder {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let parts: Vec<String> = path.segments.iter().map(|part| part.ident.to_string()).collect();
            self.note(&parts);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.note_tokens(TokenBuffer::new2(call.tokens.clone()).begin());
        visit::visit_macro(self, call);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    // `pub(in crate::game)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The innermost module on `path` that has a file.
fn file_on(path: &[String], sources: &Sources) -> Module {
    let length = (1..=path.len()).rfind(|&length| sources.contains_key(&path[..length])).unwrap();
    path[..length].to_vec()
}

/// Where the paths of two files part: the module that holds both, and the entry of its folder that holds each.
/// The folder's `mod.rs` is one of its entries.
struct Fork<'a> {
    parent: &'a [String],
    from: &'a [String],
    to: &'a [String],
}

impl<'a> Fork<'a> {
    fn between(from: &'a [String], to: &'a [String]) -> Self {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let entry = |file: &'a [String]| file.get(..=shared).unwrap_or(file);
        Self { parent: &from[..shared], from: entry(from), to: entry(to) }
    }

    fn points_up(&self, sources: &Sources) -> bool {
        if !is_layered(self.parent) {
            return false;
        }
        if self.to == self.parent {
            return true;
        }
        match (layer_of(self.from, sources), layer_of(self.to, sources)) {
            (Some(from), Some(to)) => self.from != self.parent && to < from,
            _ => false,
        }
    }
}

fn is_layered(module: &[String]) -> bool {
    LAYERED.contains(&module.join("::").as_str())
}

/// How many layers of its parent are above a module. It is `None` if the parent puts it in no layer.
fn layer_of(module: &[String], sources: &Sources) -> Option<usize> {
    let (last, parent) = module.split_last()?;
    let declaration = format!("mod {last};");
    let mut layers = sources.get(parent)?.split("// Layer:").skip(1);
    layers.position(|layer| layer.contains(&declaration))
}

/// The shortest chain of imports from `start` back to it. `start` is listed once.
fn shortest_circle<'a>(start: &'a Module, imports: &'a Imports) -> Option<Vec<&'a Module>> {
    let mut chains = VecDeque::from([vec![start]]);
    let mut seen = BTreeSet::new();
    while let Some(chain) = chains.pop_front() {
        let Some(imported) = imports.get(chain[chain.len() - 1]) else { continue };
        if imported.contains(start) {
            return Some(chain);
        }
        for next in imported {
            if seen.insert(next) {
                chains.push_back([chain.as_slice(), &[next]].concat());
            }
        }
    }
    None
}

/// The shortest circle through each module that is on one, as `a -> b -> a`.
fn circles(imports: &Imports) -> BTreeSet<String> {
    let mut circles = BTreeSet::new();
    for mut circle in imports.keys().filter_map(|start| shortest_circle(start, imports)) {
        // A circle reads the same whichever of its modules it was found from.
        let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
        circle.rotate_left(first);
        circle.push(circle[0]);
        let names: Vec<String> = circle.iter().map(|module| name(module)).collect();
        circles.insert(names.join(" -> "));
    }
    circles
}

fn faults(sources: &Sources) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    let mut among_files = Imports::new();
    let mut among_folders = Imports::new();
    for (file, text) in sources {
        if is_layered(&file[..file.len() - 1]) && layer_of(file, sources).is_none() {
            faults.insert(format!("{} is in no layer", name(file)));
        }
        let found = PathFinder::search(file, text);
        let is_in_game = file.get(1).is_some_and(|folder| folder == "game");
        if found.names_bevy_or_egui && !is_in_game {
            faults.insert(format!("{} names Bevy or egui", name(file)));
        }
        for path in &found.paths {
            let imported = file_on(path, sources);
            if imported == *file {
                continue;
            }
            let fork = Fork::between(file, &imported);
            if fork.points_up(sources) {
                faults.insert(format!("{} imports {}, which is above it", name(file), name(&imported)));
                continue;
            }
            among_folders.entry(fork.from.to_vec()).or_default().insert(fork.to.to_vec());
            among_files.entry(file.clone()).or_default().insert(imported);
        }
    }
    let file_circles = circles(&among_files);
    for circle in circles(&among_folders).difference(&file_circles) {
        faults.insert(format!("a circle of folders: {circle}"));
    }
    for circle in file_circles {
        faults.insert(format!("a circle of files: {circle}"));
    }
    faults
}

#[test]
fn no_import_points_up_or_closes_a_circle() {
    let faults = Vec::from_iter(faults(&library_sources()));
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn the_programs_name_neither_bevy_nor_egui() {
    for program in PROGRAMS {
        let text = fs::read_to_string(Path::new("src").join(program)).unwrap();
        let found = PathFinder::search(&module_in(Path::new(program)), &text);
        assert!(!found.names_bevy_or_egui, "{program}");
    }
}

/// A small crate that has no fault.
fn sample_sources() -> Sources {
    let files = [
        (
            "lib.rs",
            "// Layer: top\nmod game;\n// Layer: middle\nmod format; mod picture;\n// Layer: low\nmod life;\n",
        ),
        ("game/mod.rs", "// Layer: top\nmod mode;\n// Layer: low\nmod wake;\n"),
        ("game/mode.rs", "use bevy::prelude::*; use super::wake::Waker; use crate::life::Grid;"),
        ("game/wake.rs", "pub(in crate::game) struct Waker;"),
        ("format/mod.rs", "pub use reading::read;"),
        ("format/reading/mod.rs", "use super::writing::rle; use crate::picture::Palette;"),
        ("format/reading/tidy.rs", ""),
        ("format/writing/mod.rs", ""),
        ("format/writing/rle.rs", "mod tests { use super::*; }"),
        ("picture/mod.rs", "pub use palette::Palette;"),
        ("picture/palette.rs", ""),
        ("picture/raster.rs", ""),
        ("life/mod.rs", "// Layer: top\nmod runner;\n// Layer: low\nmod grid;\npub use grid::Grid;"),
        ("life/runner.rs", "use super::grid::Grid;"),
        ("life/grid.rs", ""),
    ];
    files.into_iter().map(|(file, text)| (module_in(Path::new(file)), text.to_owned())).collect()
}

#[test]
fn such_imports_would_be_found() {
    assert_eq!(faults(&sample_sources()), BTreeSet::new());
    for (file, line, fault) in [
        (
            "game/wake.rs",
            "use crate::game::{mode::Mode};",
            "game::wake imports game::mode, which is above it",
        ),
        ("game/wake.rs", "use crate::game::Board;", "game::wake imports game, which is above it"),
        (
            "life/grid.rs",
            "fn f() -> super::runner::Run {}",
            "life::grid imports life::runner, which is above it",
        ),
        ("life/grid.rs", "use crate::Rule;", "life::grid imports crate, which is above it"),
        ("life/mod.rs", "pub use crate::format::*;", "life imports format, which is above it"),
        ("life/grid.rs", "m!(f(&crate::format::read));", "life::grid imports format, which is above it"),
        (
            "life/grid.rs",
            "mod tests { use super::super::tick; }",
            "life::grid imports life, which is above it",
        ),
        ("life/new.rs", "", "life::new is in no layer"),
        ("new/mod.rs", "", "new is in no layer"),
        ("picture/raster.rs", "use bevy_egui::egui;", "picture::raster names Bevy or egui"),
        ("picture/raster.rs", "use crate::format::read;", "a circle of folders: format -> picture -> format"),
        (
            "format/writing/rle.rs",
            "use super::super::reading::tidy;",
            "a circle of folders: format::reading -> format::writing -> format::reading",
        ),
        (
            "picture/palette.rs",
            "use super::Palette as P;",
            "a circle of files: picture -> picture::palette -> picture",
        ),
    ] {
        let mut sources = sample_sources();
        sources.entry(module_in(Path::new(file))).or_default().push_str(line);
        assert_eq!(faults(&sources), BTreeSet::from([fault.to_owned()]), "{file}: {line}");
    }
}
