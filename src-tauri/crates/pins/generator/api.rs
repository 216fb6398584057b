//! Every path by which a program can name an item, with re-exports followed from crate to crate.

use std::collections::HashMap;

use rustdoc_types::{Crate, Id, Item, ItemEnum, ItemKind, ItemSummary};

pub struct Api<'a> {
    crates: &'a [Crate],
    pub exports: Vec<Export<'a>>,
    /// An item's first public path, by the path at which it is defined.
    first_paths: HashMap<(&'a [String], ItemKind), String>,
}

pub struct Export<'a> {
    pub path: String,
    /// The crate that defines it, and whose IDs it uses.
    pub origin: &'a Crate,
    pub item: &'a Item,
    /// It lies in a module that has an earlier path too, as all of `baton_core::formats` does.
    pub is_in_alias: bool,
}

impl<'a> Api<'a> {
    /// A crate has to come after those whose items it re-exports.
    pub fn of(crates: &'a [Crate]) -> Self {
        let mut api = Self { crates, exports: Vec::new(), first_paths: HashMap::new() };
        for origin in crates {
            let root = &origin.index[&origin.root];
            let name = root.name.clone().unwrap_or_default();
            api.first_paths.insert(key(&origin.paths[&origin.root]), name.clone());
            api.add_members(origin, root, &name, false);
        }
        api
    }

    /// How a program names it; `None` for a type of ours that has no public path.
    pub fn path_of(&self, origin: &Crate, id: Id) -> Option<String> {
        let summary = origin.paths.get(&id)?;
        match summary.path[0].starts_with("baton_") {
            true => self.first_paths.get(&key(summary)).cloned(),
            false => Some(foreign_path(&summary.path)),
        }
    }

    fn add_members(&mut self, origin: &'a Crate, module: &'a Item, path: &str, is_in_alias: bool) {
        let ItemEnum::Module(module) = &module.inner else { return };
        for member in module.items.iter().map(|id| &origin.index[id]) {
            let (name, found) = match &member.inner {
                ItemEnum::Use(import) => {
                    let found = import.id.and_then(|id| self.definition(origin, id));
                    ((!import.is_glob).then_some(&import.name), found)
                }
                ItemEnum::Impl(_) => continue,
                _ => (member.name.as_ref(), Some((origin, member))),
            };
            let Some((origin, item)) = found else { unimplemented!("{path} exports {member:?}") };
            let Some(name) = name else {
                self.add_members(origin, item, path, is_in_alias);
                continue;
            };
            let path = format!("{path}::{name}");
            let first = self.first_paths.entry(key(&origin.paths[&item.id]));
            let is_alias = *first.or_insert_with(|| path.clone()) != path;
            self.exports.push(Export { path: path.clone(), origin, item, is_in_alias });
            self.add_members(origin, item, &path, is_alias);
        }
    }

    fn definition(&self, user: &'a Crate, id: Id) -> Option<(&'a Crate, &'a Item)> {
        let wanted = key(user.paths.get(&id)?);
        self.crates.iter().find_map(|origin| {
            let mut own = origin.paths.iter().filter(|(_, summary)| summary.crate_id == 0);
            let (id, _) = own.find(|(_, summary)| key(summary) == wanted)?;
            Some((origin, origin.index.get(id)?))
        })
    }
}

fn key(summary: &ItemSummary) -> (&[String], ItemKind) {
    (&summary.path, summary.kind)
}

/// Rustdoc knows only where a library defines an item, which is usually a private module. A wrong
/// guess here does not compile.
fn foreign_path(defined_at: &[String]) -> String {
    const PRELUDE: &str = "AsRef Box Clone Copy Default Drop Eq Fn FnMut FnOnce From Into \
        IntoIterator Iterator Option Ord PartialEq PartialOrd Result Send Sized String Sync \
        TryFrom Unpin Vec";
    match Vec::from_iter(defined_at.iter().map(String::as_str))[..] {
        ["std" | "core" | "alloc", module, .., name] => {
            match module != "io" && module != "fmt" && PRELUDE.split(' ').any(|one| one == name) {
                true => name.to_owned(),
                false => format!("std::{module}::{name}"),
            }
        }
        ["serde_core", "de", "DeserializeOwned"] => "serde::de::DeserializeOwned".to_owned(),
        ["serde_core", .., name] => format!("serde::{name}"),
        ["jiff", module @ ("civil" | "tz"), .., name] => format!("jiff::{module}::{name}"),
        [library, .., name] => format!("{library}::{name}"),
        _ => defined_at.join("::"),
    }
}
