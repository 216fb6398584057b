//! `pin-api VERSION JSON…` reads rustdoc's JSON and prints a module that uses every public item.
//!
//! It is a program and no listing, so an item may move as long as its path stays as a re-export.

mod api;
mod pins;
mod syntax;

use std::collections::BTreeMap;
use std::error::Error;

use rustdoc_types::{Crate, FORMAT_VERSION};

use crate::api::Api;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let version = arguments.next().ok_or("usage: pin-api VERSION JSON…")?;
    let crates = arguments.map(|path| read(&path)).collect::<Result<Vec<_>, _>>()?;
    let api = Api::of(&crates);

    let mut modules = BTreeMap::<&str, (Vec<String>, Vec<String>)>::new();
    for export in &api.exports {
        let (module, name) = export.path.rsplit_once("::").ok_or("a path has no module")?;
        let (names, statements) = modules.entry(module).or_default();
        match pins::of(&api, export) {
            none if none.is_empty() => names.push(format!("{name} as _")),
            some => statements.extend(some),
        }
    }

    println!("//! The public items of version {version}, as scripts/pin-release wrote them down.");
    println!("#![allow(unused, drop_bounds, clippy::all)]");
    for (module, (names, statements)) in modules {
        println!("\nconst _: fn() = || {{ // {module}");
        if !names.is_empty() {
            println!("    use {module}::{{{}}};", names.join(", "));
        }
        statements.iter().for_each(|statement| println!("    {statement}"));
        println!("}};");
    }
    Ok(())
}

fn read(path: &str) -> Result<Crate, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    serde_json::from_str(&text).map_err(|error| {
        format!(
            "{path} is not in rustdoc's format {FORMAT_VERSION}: {error}. Update rustdoc-types."
        )
    })
}
