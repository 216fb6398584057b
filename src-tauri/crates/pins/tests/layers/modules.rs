use std::collections::{BTreeMap, BTreeSet};

use crate::imports::{self, Import, Module};

const LAYERS: [&str; 11] = [
    "base",
    "model",
    "workspace",
    "ledger",
    "report",
    "contract",
    "conventions",
    "registry",
    "views",
    "released",
    "sample",
];

#[test]
fn each_layer_of_core_imports_only_those_before_it() {
    let core = imports::read("core");
    let rank = |module: &Module| LAYERS.iter().position(|layer| layer == &module[0]);
    assert!(core.imports.len() > 1000, "only {} imports were found", core.imports.len());
    for Import { from, to } in core.imports.iter().filter(|import| !import.from.is_empty()) {
        // A path through the public re-exports is in no layer, and would hide where it leads.
        let is_downwards = rank(to).zip(rank(from)).is_some_and(|(to, from)| to <= from);
        assert!(is_downwards, "{} imports {}", from.join("::"), to.join("::"));
    }
}

#[test]
fn no_view_names_a_convention_and_no_convention_another() {
    let core = imports::read("core");
    let naming = core
        .imports
        .iter()
        .filter(|import| !import.from.is_empty() && import.to[0] == "conventions");
    for Import { from, to } in naming {
        let is_allowed = from.get(..2) == to.get(..2)
            || ["registry", "released", "sample"].contains(&from[0].as_str());
        assert!(is_allowed, "{} imports {}", from.join("::"), to.join("::"));
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for name in ["core", "cli", "api", "export"] {
        assert_eq!(circles(&imports::read(name)), [""; 0], "in {name}");
    }
}

#[test]
fn a_circle_is_found() {
    let module = |path: &str| Module::from_iter(path.split("::").map(str::to_owned));
    let pairs =
        [("a::x", "a::y::Thing"), ("a::y", "a::z"), ("a::z", "a::x::run"), ("a::w", "a::x")];
    let made_up = imports::Crate {
        modules: pairs.iter().map(|(from, _)| module(from)).collect(),
        imports: pairs.map(|(from, to)| Import { from: module(from), to: module(to) }).into(),
    };
    assert_eq!(circles(&made_up), ["a::x", "a::y", "a::z"]);
}

/// The modules that lead back to themselves through others of the same folder.
fn circles(source: &imports::Crate) -> Vec<String> {
    let mut uses: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
    for Import { from, to } in &source.imports {
        let shared = from.iter().zip(to).take_while(|(one, other)| one == other).count();
        if let (Some(from), Some(to)) = (from.get(..=shared), to.get(..=shared))
            && source.modules.iter().any(|module| module.starts_with(to))
        {
            uses.entry(from).or_default().insert(to);
        }
    }
    let leads_back = |start: &&[String]| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = waiting.pop() {
            waiting.extend(
                uses.get(module).into_iter().flatten().filter(|next| reached.insert(**next)),
            );
        }
        reached.contains(start)
    };
    uses.keys().copied().filter(leads_back).map(|module| module.join("::")).collect()
}
