//! Reading which of a crate's modules each of its files names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub type Module = Vec<String>;

/// A path that one module names, from the crate's root.
pub struct Import {
    pub from: Module,
    pub to: Module,
}

pub struct Crate {
    pub modules: BTreeSet<Module>,
    pub imports: Vec<Import>,
}

pub fn read(name: &str) -> Crate {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
    let (mut modules, mut imports) = (BTreeSet::new(), Vec::new());
    for (path, text) in files_in(&source)
        .into_iter()
        .filter(|(path, _)| path.extension().is_some_and(|end| end == "rs"))
    {
        let parts = path.strip_prefix(&source).unwrap().with_extension("");
        let mut from: Module = parts.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        from.retain(|part| !["mod", "lib", "main"].contains(&part.as_str()));
        imports.extend(
            paths_in(&text)
                .into_iter()
                .map(|path| Import { to: absolute(&from, &path), from: from.clone() }),
        );
        modules.insert(from);
    }
    Crate { modules, imports }
}

pub fn files_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => files_in(&path),
        false => vec![(path.clone(), std::fs::read_to_string(path).unwrap_or_default())],
    };
    paths.flat_map(read).collect()
}

/// Every path that begins with `crate::` or `super::`, outside comments and unit tests.
fn paths_in(text: &str) -> Vec<String> {
    let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
    let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join(" ");
    let starts = ["crate::", "super::"].into_iter().flat_map(|start| code.match_indices(start));
    let first = starts.filter(|(at, _)| {
        !code[..*at].ends_with(|c: char| c.is_alphanumeric() || ":_".contains(c))
    });
    first.flat_map(|(at, _)| tree(&code[at..]).0).collect()
}

/// The paths of a tree such as `a::{b, c::d}`, and the text after it.
fn tree(text: &str) -> (Vec<String>, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && !":_*".contains(c)).unwrap_or(text.len());
    let (stem, mut rest) = text.split_at(end);
    if !(stem.ends_with("::") && rest.starts_with('{')) {
        return (vec![stem.to_owned()], rest);
    }
    let mut paths = Vec::new();
    while !rest.starts_with('}') {
        let (branches, after) = tree(rest[1..].trim_start());
        paths.extend(
            branches
                .into_iter()
                .filter(|branch| !branch.is_empty())
                .map(|branch| format!("{stem}{branch}")),
        );
        rest = &after[after.find([',', '}']).unwrap()..];
    }
    (paths, &rest[1..])
}

fn absolute(from: &Module, path: &str) -> Module {
    let mut to = from.clone();
    for part in path.split("::") {
        match part {
            "crate" => to.clear(),
            "super" => drop(to.pop()),
            "self" | "" => {}
            name => to.push(name.to_owned()),
        }
    }
    to
}
