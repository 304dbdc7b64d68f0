//! The sources keep to what `docs/architecture.md` says each may know.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, Macro, UseTree, Visibility};

/// Each module, and exactly the others that it uses.
const USES: &[(&str, &str)] = &[
    ("text", ""),
    ("diagnostic", "text"),
    ("model", "text"),
    ("geo", "text"),
    ("bitmap", "text"),
    ("kit", "bitmap geo model text"),
    ("tileset", "bitmap diagnostic geo kit model text"),
    ("solver", "model text"),
    ("emit", "model solver"),
    ("vex", "diagnostic geo text"),
    ("scene", "geo model text"),
    ("picture", "model text"),
    (
        "verify",
        "diagnostic emit geo kit model scene solver text vex",
    ),
    (
        "cli",
        "diagnostic emit geo kit model picture scene solver text tileset verify vex",
    ),
];

#[test]
fn modules_use_exactly_what_they_may() {
    let mut used: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let imports = Sources::of_crate().imports();
    for (file, others) in &imports {
        let modules = others.iter().map(|other| module_of(other));
        let foreign = modules.filter(|module| *module != module_of(file));
        used.entry(module_of(file)).or_default().extend(foreign);
    }
    used.remove("");
    let permitted =
        (USES.iter()).map(|(module, uses)| (*module, uses.split_whitespace().collect()));
    assert_eq!(used, permitted.collect());
}

#[test]
fn no_files_import_each_other() {
    let circles = circles(&Sources::of_crate().imports());
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn the_rule_check_shares_no_code_with_the_solver() {
    let imports = Sources::of_crate().imports();
    let checks = imports
        .keys()
        .filter(|file| file.starts_with("verify::rules"));
    let used: BTreeSet<_> = checks
        .flat_map(|file| reached(&imports, file))
        .map(module_of)
        .collect();
    assert!(
        used.contains("model") && !used.contains("solver"),
        "{used:?}"
    );
}

#[test]
fn only_the_command_line_prints() {
    for (file, source) in Sources::of_crate().0 {
        assert!(module_of(&file) == "cli" || !source.prints, "{file} prints");
    }
}

#[test]
fn a_circle_is_found_through_groups_re_exports_and_inline_paths() {
    let files = [
        ("", "mod a;"),
        ("a", "mod b; mod c; mod d; mod e; pub use c::Inner as C;"),
        ("a::b", "use super::{C, e::E};"),
        ("a::c", "fn f() { crate::a::d::f() }"),
        ("a::d", "use super::b::{self};"),
        ("a::e", "#[cfg(test)] mod tests { use crate::a::b::B; }"),
    ];
    let sources = Sources(
        files
            .map(|(file, text)| (file.into(), Source::read(file, text)))
            .into(),
    );
    assert_eq!(
        circles(&sources.imports()),
        ["a::b -> a::c", "a::c -> a::d", "a::d -> a::b"]
    );
}

fn module_of(file: &str) -> &str {
    file.split("::").next().unwrap()
}

/// The files whose items each file names.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// Every import that leads back to its own file.
fn circles(imports: &Imports) -> Vec<String> {
    let pairs =
        (imports.iter()).flat_map(|(file, others)| others.iter().map(move |other| (file, other)));
    pairs
        .filter(|(file, other)| reached(imports, other).contains(file.as_str()))
        .map(|(file, other)| format!("{file} -> {other}"))
        .collect()
}

fn reached<'a>(imports: &'a Imports, start: &'a str) -> BTreeSet<&'a str> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(file) = waiting.pop() {
        if seen.insert(file) {
            waiting.extend(imports[file].iter().map(String::as_str));
        }
    }
    seen
}

/// The files of the library by their module paths, such as `tileset::sample`.
#[derive(Default)]
struct Sources(BTreeMap<String, Source>);

impl Sources {
    fn of_crate() -> Self {
        let mut sources = Self::default();
        sources.add(
            "",
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs"),
        );
        sources
    }

    fn add(&mut self, file: &str, path: &Path) {
        let source = Source::read(file, &fs::read_to_string(path).unwrap());
        for child in &source.children {
            let paths = [format!("{child}.rs"), format!("{child}/mod.rs")];
            let mut paths = paths.iter().map(|name| path.with_file_name(name));
            self.add(
                &join(file, child),
                &paths.find(|path| path.exists()).unwrap(),
            );
        }
        self.0.insert(file.into(), source);
    }

    fn imports(&self) -> Imports {
        let imports = self.0.iter().map(|(file, source)| {
            let homes = source.paths.iter().map(|path| self.home(file, path));
            (file.clone(), homes.filter(|home| home != file).collect())
        });
        imports.collect()
    }

    /// The file that defines what `path` means in `file`, or `file` itself for another crate's item.
    fn home(&self, file: &str, path: &[String]) -> String {
        let Some((first, rest)) = path.split_first() else {
            return file.into();
        };
        let source = &self.0[file];
        match first.as_str() {
            "crate" => self.home("", rest),
            "self" => self.home(file, rest),
            "super" => self.home(file.rsplit_once("::").unwrap_or_default().0, rest),
            _ if source.children.contains(first) => self.home(&join(file, first), rest),
            _ => match source.names.get(first) {
                Some(meaning) if meaning[0] != *first => self.home(file, &[meaning, rest].concat()),
                _ => file.into(),
            },
        }
    }
}

fn join(file: &str, child: &str) -> String {
    format!("{file}::{child}").trim_start_matches(':').into()
}

/// What one file names, apart from its tests.
#[derive(Default)]
struct Source {
    children: Vec<String>,
    /// What each `use` brings in.
    names: BTreeMap<String, Vec<String>>,
    paths: Vec<Vec<String>>,
    prints: bool,
}

impl Source {
    fn read(file: &str, text: &str) -> Self {
        let mut source = Self::default();
        source.visit_file(&syn::parse_file(text).expect(file));
        source
    }

    fn add_use(&mut self, before: &[String], tree: &UseTree) {
        let with = |last: &syn::Ident| [before, &[last.to_string()]].concat();
        let (path, name) = match tree {
            UseTree::Path(path) => return self.add_use(&with(&path.ident), &path.tree),
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|item| self.add_use(before, item));
            }
            UseTree::Glob(_) => return self.paths.push(before.to_vec()),
            UseTree::Name(name) if name.ident == "self" => {
                (before.to_vec(), before[before.len() - 1].clone())
            }
            UseTree::Name(name) => (with(&name.ident), name.ident.to_string()),
            UseTree::Rename(rename) => (with(&rename.ident), rename.rename.to_string()),
        };
        self.paths.push(path.clone());
        self.names.insert(name, path);
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        match module.content {
            _ if module.ident == "tests" => {}
            Some(_) => visit::visit_item_mod(self, module),
            None => self.children.push(module.ident.to_string()),
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|part| part.ident.to_string());
            self.paths.push(names.collect());
        }
        visit::visit_path(self, path);
    }

    /// `pub(in crate::a)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_macro(&mut self, call: &Macro) {
        let printers = ["print", "println", "eprint", "eprintln"];
        self.prints |= printers.iter().any(|name| call.path.is_ident(name));
        visit::visit_macro(self, call);
    }
}

#[test]
fn the_solver_sees_nothing_of_the_look() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solver");
    let files = [folder.clone(), folder.join("rules")].map(|folder| fs::read_dir(folder).unwrap());
    let texts = Vec::from_iter(
        files
            .into_iter()
            .flatten()
            .flat_map(|file| fs::read_to_string(file.unwrap().path())),
    );
    assert!(texts.iter().any(|text| text.contains(".adjacency")));
    assert!(
        !texts
            .iter()
            .any(|text| text.contains(".look") || text.contains("color_of"))
    );
}
