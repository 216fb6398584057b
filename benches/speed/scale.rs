//! Whether the cost follows the change in the other conventions too, and in a project of 100,000 stage-plans.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::commands::{command, seconds};
use crate::driver::{Theme, Window};
use crate::projects::{self, NEEDLE, stage_plan_path};
use crate::window::{UNTIL, backend_seconds, cost_of, frames, rest, settle, usage};
use crate::{Row, median, time};

const BOARD: [&str; 3] = ["[data-column] [data-item]", "", "[data-nav=board]"];

pub fn conventions(count: u32) -> Vec<Row> {
    let baton = std::env::var("BENCH_BATON").unwrap();
    let rows = projects::of_other_tools(count).map(|(name, project, last)| {
        let usual = |program: &str, line: &str| {
            median((0..7).map(|_| seconds(command(&project, program, line), "")).collect())
        };
        let (list, status) = (usual(&baton, "item list"), usual("git", "status --short"));
        let window = Window::open(&project);
        window.run(UNTIL, json!(BOARD));
        rest(&window);
        let title = format!("shipment {count}");
        let edit = |_| project.replace(&last, &title, &format!("{title} again"));
        let commit = |run| {
            edit(run);
            project.commit_all("Go on");
        };
        let figures = [list, status, cost_of(&window, edit), cost_of(&window, commit)];
        let [list, status, edit, commit] = figures.map(time);
        (name, format!("list {list}; `git status` {status}; an edit {edit}; a commit {commit}"))
    });
    rows.collect()
}

pub fn huge() -> Vec<Row> {
    const COUNT: u32 = 100_000;
    let (project, baton) = (projects::for_baton(COUNT), std::env::var("BENCH_BATON").unwrap());
    let open = format!("[data-sp=SP-{}]", COUNT - projects::OPEN + 1);

    let window = Window::launch(&project, Some(&project.root), Theme::Light);
    let progress = once_it_shows(&window, "[role=status]", "%");
    let while_reading = frames(&window, "", || std::thread::sleep(Duration::from_secs(10)));
    once_it_shows(&window, "[data-nav=board]", "");
    window.go_to("board");
    let first = once_it_shows(&window, &open, "");
    settle(&window);
    drop(window);

    let window = Window::launch(&project, Some(&project.root), Theme::Light);
    once_it_shows(&window, "[data-nav=board]", "");
    window.go_to("board");
    let warm = once_it_shows(&window, &open, "");
    rest(&window);
    let (before, path) = (backend_seconds(&window), stage_plan_path(COUNT - projects::OPEN + 1));
    let edits = (0..7).map(|run| {
        let start = Instant::now();
        project.replace(&path, "— ", &format!("— Edit {run} "));
        window.run(UNTIL, json!([open, format!("Edit {run}"), ""]));
        let elapsed = start.elapsed().as_secs_f64();
        settle(&window);
        elapsed
    });
    let edit = median(edits.collect());
    let (edit_cost, memory) = ((backend_seconds(&window) - before) / 7.0, usage(&window).0);
    let scrolling = frames(&window, "[data-column=done] .paged-list", || {
        std::thread::sleep(Duration::from_secs(4))
    });
    drop(window);

    let usual = |program: &str, line: &str| {
        time(median((0..3).map(|_| seconds(command(&project, program, line), "")).collect()))
    };
    let search = format!("search {NEEDLE}");
    let first_search = seconds(command(&project, &baton, &search), "SP-007");
    let commands = ["sp list --json", "check", &search].map(|line| usual(&baton, line));
    vec![
        ("At the first start, progress shows after", time(progress)),
        ("Frames while it reads: usual, longest", while_reading),
        (
            "The board shows at the first start, and at a later one",
            [first, warm].map(time).join(", "),
        ),
        (
            "An outside edit shows after; the backend's CPU time",
            [edit, edit_cost].map(time).join("; "),
        ),
        ("Frames while scrolling: usual, longest", scrolling),
        ("The window's whole memory", format!("{memory:.0} MB")),
        ("`git status`", usual("git", "status --short")),
        ("`sp list --json`, `check`, `search`", commands.join(", ")),
        ("The first `search`", time(first_search)),
    ]
}

/// The seconds since the program began. WebDriver would not wait as long as a first reading takes.
fn once_it_shows(window: &Window, selector: &str, text: &str) -> f64 {
    const SHOWS: &str = "const [selector, text] = arguments[0];
        return [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(text))";
    while window.run(SHOWS, json!([selector, text])) != true {
        assert!(window.launched.elapsed() < Duration::from_secs(600), "{selector} never showed");
        std::thread::sleep(Duration::from_millis(50));
    }
    window.launched.elapsed().as_secs_f64()
}
