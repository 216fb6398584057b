use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::ROOT;
use crate::imports::files_in;

#[test]
fn each_crate_uses_only_those_below_it_and_only_the_window_has_a_webview() {
    let args = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(args).current_dir(ROOT).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |of: &Value| of["name"].as_str().unwrap().trim_start_matches("baton-").to_owned();
    let watched = "api axum cli core desktop export formats serve store testkit windows git2 sqlx tauri typst";
    let found: BTreeMap<_, _> = (metadata["packages"].as_array().unwrap().iter())
        .map(|package| {
            let all = package["dependencies"].as_array().unwrap().iter();
            let used: BTreeSet<_> = all.filter(|one| one["kind"] != "dev").map(name).collect();
            let used = watched.split(' ').filter(|one| used.contains(*one));
            (name(package), Vec::from_iter(used).join(" "))
        })
        .collect();
    let allowed = [
        ("desktop", "api core export serve tauri"),
        ("serve", "api axum core"),
        ("api", "core export"),
        ("cli", "core export"),
        ("export", "core typst"),
        ("core", "formats store"),
        ("store", "windows git2 sqlx"),
        ("windows", ""),
        ("formats", ""),
        ("testkit", ""),
        ("pins", ""),
    ];
    assert_eq!(found, allowed.map(|(name, used)| (name.to_owned(), used.to_owned())).into());
}

#[test]
fn the_bundler_finds_nothing_to_rewrite_in_the_manifest() {
    let manifest = std::fs::read_to_string(Path::new(ROOT).join("Cargo.toml")).unwrap();
    for name in ["tauri = ", "tauri-build = "] {
        let line = manifest.lines().find(|line| line.starts_with(name)).unwrap();
        assert!(line.contains("features = ["), "`tauri bundle` would add features to: {line}");
    }
}

#[test]
fn formats_touches_no_file_process_or_date() {
    let files = files_in(&Path::new(ROOT).join("src-tauri/crates/formats/src"));
    assert!(!files.is_empty());
    for (path, text) in files {
        // That module has only the types of addresses, and no sockets.
        let text = text.replace("core::net::", "");
        let reach =
            ["fs::", "process::", "env::", "net::", "SystemTime", "Timestamp::now", "Zoned::now"];
        assert_eq!(reach.iter().find(|name| text.contains(**name)), None, "{}", path.display());
    }
}
