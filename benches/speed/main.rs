//! Times Baton, Backlog.md and git on the same work, and prints the table of docs/performance.md.
//! `scripts/bench` runs it. Arguments name the parts to run, `commands`, `hook`, `branches`, `window`, `typing`, `home`, `conventions` and `server`; without any, all.
//! `huge` and `projects` run only when they are named.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod commands;
#[allow(dead_code)]
#[path = "../../tests/window/driver.rs"]
mod driver;
#[allow(dead_code)]
#[path = "../../src-tauri/crates/serve/tests/serve/host.rs"]
mod host;
mod projects;
mod scale;
mod server;
mod window;

const SIZES: [u32; 2] = [1_000, 10_000];

/// A label, and what was measured at one size.
type Row = (&'static str, String);

fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    if parts.iter().any(|part| part == "projects") {
        return window::real_projects();
    }
    if parts.iter().any(|part| part == "huge") {
        return scale::huge().iter().for_each(|(label, figure)| println!("| {label} | {figure} |"));
    }
    let [small, large] = SIZES.map(|count| {
        if !["commands", "hook", "branches", "window", "conventions"].into_iter().any(wants) {
            return Vec::new();
        }
        eprintln!("Measuring with {count} stage-plans");
        let project = projects::for_baton(count);
        let in_window = wants("window").then(|| window::measure(&project, count));
        let commands = wants("commands").then(|| commands::measure(&project, count));
        let hook = wants("hook").then(|| commands::hook(&project, count));
        let branches = wants("branches").then(|| commands::with_branches(&project, count));
        let conventions = wants("conventions").then(|| scale::conventions(count));
        [commands, hook, branches, in_window, conventions]
            .into_iter()
            .flatten()
            .flatten()
            .collect::<Vec<Row>>()
    });
    println!("| | 1,000 stage-plans | 10,000 stage-plans |\n|---|---|---|");
    for ((label, small), (_, large)) in small.iter().zip(&large) {
        println!("| {label} | {small} | {large} |");
    }
    let once = [
        wants("commands").then(commands::large_files),
        wants("window").then(window::smallest),
        wants("window").then(window::large_files),
        wants("window").then(window::large_change),
        wants("typing").then(window::typing),
        wants("home").then(window::home),
        wants("server").then(server::measure),
    ];
    for (label, figure) in once.into_iter().flatten().flatten() {
        println!("| {label} | {figure} | |");
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", seconds * 1000.0) } else { format!("{seconds:.1} s") }
}
