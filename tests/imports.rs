//! No modules import each other, whether directly or round a longer circle.
//!
//! A module may use its parent and its children. A re-export is followed to its source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::files_under;

type Module = Vec<String>;
/// The paths that each module of a crate mentions.
type Crate = BTreeMap<Module, Vec<Vec<String>>>;

/// Expands the path at the start of the text, such as `a::{b, c::d}`, and gives the text after it.
fn expand<'a>(text: &'a str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'a str {
    let mut rest = text.trim_start();
    if rest.starts_with('{') {
        while let Some(item) = rest.strip_prefix(['{', ',']) {
            rest = expand(item, path.clone(), found);
            rest = rest.trim_start_matches(|c| c != ',' && c != '}');
        }
        return rest.strip_prefix('}').unwrap_or(rest);
    }
    let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    if after.len() == rest.len() {
        return rest;
    }
    path.push(rest[..rest.len() - after.len()].to_owned());
    let Some(more) = after.strip_prefix("::") else {
        found.push(path);
        return after;
    };
    expand(more, path, found)
}

fn paths(source: &str) -> Vec<Vec<String>> {
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let lines = product.lines().map(|line| line.split("//").next().unwrap_or_default());
    let code = lines.collect::<Vec<_>>().join("\n");
    let mut found = Vec::new();
    for start in ["use ", "crate::", "super::"] {
        for (at, _) in code.match_indices(start) {
            if !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == ':') {
                expand(code[at..].trim_start_matches("use "), Vec::new(), &mut found);
            }
        }
    }
    found
}

/// The module that defines what a path names, if it is of this crate.
fn resolve(modules: &Crate, from: &Module, path: &[String]) -> Option<Module> {
    let mut module = from.clone();
    for (depth, name) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => module = child,
            _ if depth == 0 => return None,
            _ => {
                let source = modules.get(&module)?.iter().find(|it| it.last() == Some(name));
                return match source.filter(|_| module != *from) {
                    Some(source) => resolve(modules, &module, source),
                    None => Some(module),
                };
            }
        }
    }
    Some(module)
}

/// The imports that lie on a circle.
fn circles(modules: &Crate) -> Vec<String> {
    let mut edges = BTreeMap::<(Module, Module), String>::new();
    for (from, paths) in modules {
        for (path, to) in paths.iter().filter_map(|it| Some((it, resolve(modules, from, it)?))) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if shared < from.len().min(to.len()) {
                let example = format!("{} uses {}", from.join("/"), path.join("::"));
                edges.insert((from.clone(), to), example);
            }
        }
    }
    let leads_back = |(start, next): &(Module, Module)| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![next]);
        while let Some(module) = waiting.pop() {
            let onward = edges.keys().filter(|(from, _)| from == module).map(|(_, to)| to);
            waiting.extend(onward.filter(|&to| seen.insert(to)));
        }
        seen.contains(start)
    };
    edges.iter().filter(|(edge, _)| leads_back(edge)).map(|(_, example)| example.clone()).collect()
}

fn module_of(file: &str) -> Module {
    let parts = file.trim_end_matches(".rs").split(['/', '\\']);
    parts.filter(|part| !["lib", "main", "mod"].contains(part)).map(str::to_owned).collect()
}

#[test]
fn a_circle_is_found_through_re_exports() {
    let sources = [
        ("lib.rs", "pub use b::{inner::Thing, Other};"),
        ("a.rs", "use crate::{Thing, c};"),
        ("b/mod.rs", "use inner::Thing;"),
        ("b/inner.rs", "use super::Other; fn f() { crate::a::g() }"),
        ("c.rs", "// crate::a"),
    ];
    let modules = sources.iter().map(|(file, text)| (module_of(file), paths(text))).collect();
    assert_eq!(circles(&modules), ["a uses crate::Thing", "b/inner uses crate::a::g"]);
}

#[test]
fn the_workspace_has_no_circle_of_imports() {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")).unwrap() {
        let (name, folder) = entry.map(|it| (it.file_name(), it.path())).unwrap();
        let root = Some(folder.join("src")).filter(|src| src.is_dir()).unwrap_or(folder);
        let name = name.to_string_lossy();
        // The page's server is a module of the command.
        let prefix = if name == "web" { "web/" } else { "" };
        let files = if name.starts_with('.') { Vec::new() } else { files_under(&root) };
        let files = files.iter().filter(|file| file.extension() == Some("rs".as_ref()));
        let modules = files.map(|file| {
            let relative = format!("{prefix}{}", file.strip_prefix(&root).unwrap().display());
            (module_of(&relative), paths(&fs::read_to_string(file).unwrap()))
        });
        found.extend(circles(&modules.collect()).iter().map(|import| format!("{name}: {import}")));
    }
    assert!(found.is_empty(), "these imports lie on circles:\n{}", found.join("\n"));
}
