use std::path::Path;
use std::time::{Duration, Instant};

use baton_testkit::Sandbox;
use fantoccini::key::Key;
use serde_json::json;

use crate::driver::{Theme, Window};
use crate::projects::{self, stage_plan_path};
use crate::{Row, median, time};

/// Resolves once the selector's element has the text, clicking the second selector as soon as it can.
pub const UNTIL: &str = "const [selector, text, toClick] = arguments[0]; let isClicked = !toClick;
    return new Promise((done) => { const look = () => {
        if (!isClicked && document.querySelector(toClick)) { isClicked = true; document.querySelector(toClick).click(); }
        [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(text)) ? done() : setTimeout(look, 4);
    }; look(); })";
/// Starts to record the time between frames, and with a selector scrolls that on in each.
const RECORD: &str = "const list = arguments[0] && document.querySelector(arguments[0]); const gaps = window.gaps = []; let last = performance.now();
    const frame = (now) => { gaps.push(now - last); last = now; if (list) list.scrollTop += 40; if (window.gaps === gaps) requestAnimationFrame(frame); };
    requestAnimationFrame(frame)";

const EDITS: u32 = 15;
const WARM_BOARD: &str = "A warm board";
const MEMORY_AFTER_EDITS: &str = "Memory above the welcome screen after those edits";
const WEBKIT: &[&str] = &["WebKitWebProces", "WebKitNetworkPr"];

pub fn measure(project: &Sandbox, count: u32) -> Vec<Row> {
    let (mut rows, window) = start_and_edits(project, count);
    let number = count - projects::OPEN + 1;
    let (with_agents, head) = (ten_agents(project, &window, count), project.head());
    let new_file = cost_of(&window, |run| {
        project.write(&format!("artifacts/SP-{number:03}/A-1{run}-note.md"), "# A note\n")
    });
    let commit = cost_of(&window, |run| {
        project.replace(&stage_plan_path(number), "— ", &format!("— Commit {run} "));
        project.commit_all("Go on");
    });
    project.git(&["reset", "--quiet", "--hard", &head]);
    settle(&window);
    let scrolling = frames(&window, "[data-column=done] .paged-list", || {
        std::thread::sleep(Duration::from_secs(4))
    });
    window.carry(&format!("[data-sp=SP-{number:03}]"), "[data-column=in-progress]");
    let dragging = frames(&window, "", || {
        let columns = ["up-next", "in-progress", "done", "review"].iter().cycle().take(24);
        columns.for_each(|name| window.hover(&format!("[data-column={name}]")));
    });
    // Back where it came from, the card causes no message that would time out in the idle seconds.
    window.hover("[data-column=review]");
    window.let_go();
    rest(&window);
    let before = usage(&window).1;
    std::thread::sleep(Duration::from_secs(10));
    rows.extend([
        ("The backend's CPU time for a new artifact", time(new_file)),
        ("The same for an edit and its commit", time(commit)),
        ("With ten agents writing, an edit shows after: usual, longest", with_agents),
        ("Frames while scrolling: usual, longest", scrolling),
        ("Frames while dragging: usual, longest", dragging),
        ("CPU time in 10 idle seconds", time(usage(&window).1 - before)),
    ]);
    rows
}

/// What the window costs whatever the project's size.
pub fn smallest() -> Vec<Row> {
    const COUNT: u32 = 20;
    let project = projects::for_baton(COUNT);
    let (rows, _window) = start_and_edits(&project, COUNT);
    let figure = |label| rows.iter().find(|(own, _)| *own == label).unwrap().1.clone();
    vec![
        ("With 20 stage-plans: a warm board", figure(WARM_BOARD)),
        ("With 20 stage-plans: memory after the edits", figure(MEMORY_AFTER_EDITS)),
    ]
}

fn start_and_edits(project: &Sandbox, count: u32) -> (Vec<Row>, Window) {
    let board = ["[data-column=done] [data-sp]", "", "[data-nav=board]"];
    let [(welcome, welcome_memory), (warm, memory)] = launch_in_turn([
        (&Sandbox::empty(), None, ["[data-action=sample]", "", ""]),
        (project, Some(&project.root), board),
    ]);
    let webkit_at_first = {
        let empty = Sandbox::empty();
        let window = Window::launch(&empty, None, Theme::Light);
        window.see("[data-action=sample]", "");
        settle(&window);
        usage_of(&window, WEBKIT).0
    };

    let window = Window::open(project);
    window.run(UNTIL, json!(board));
    rest(&window);
    let (number, mut title) = (count - projects::OPEN + 1, "— Inspect".to_owned());
    let before = backend_seconds(&window);
    let edits = (0..EDITS).map(|run| {
        let (old, start) = (std::mem::replace(&mut title, format!("— Edit {run}")), Instant::now());
        project.replace(&stage_plan_path(number), &old, &title);
        window.run(UNTIL, json!([format!("[data-sp=SP-{number:03}]"), format!("Edit {run}"), ""]));
        let elapsed = start.elapsed().as_secs_f64();
        settle(&window);
        elapsed
    });
    let edit = median(edits.collect());
    let edit_cost = (backend_seconds(&window) - before) / f64::from(EDITS);
    let after_edits = usage(&window).0 - welcome_memory;
    let of_webkit = usage_of(&window, WEBKIT).0 - webkit_at_first;
    let rows = vec![
        ("The welcome screen", format!("{}; {welcome_memory:.0} MB", time(welcome))),
        (
            WARM_BOARD,
            format!(
                "{}; {:.1}× that; {:.0} MB more",
                time(warm),
                warm / welcome,
                memory - welcome_memory
            ),
        ),
        ("An outside edit shows after", time(edit)),
        ("The backend's CPU time for that edit", time(edit_cost)),
        (
            MEMORY_AFTER_EDITS,
            format!("{after_edits:.0} MB; {of_webkit:.0} MB of it in WebKit's processes"),
        ),
    ];
    (rows, window)
}

/// Each rewrites its own stage-plan once a second. The first one's edits are looked for on the board.
fn ten_agents(project: &Sandbox, window: &Window, count: u32) -> String {
    const SECONDS: u32 = 15;
    let first = count - projects::OPEN + 2;
    let (start, before) = (Instant::now(), (backend_seconds(window), usage(window).1));
    let write = |agent: u32, round: u32| {
        let due = Duration::from_millis(u64::from(round * 1000 + agent * 100));
        std::thread::sleep(due.saturating_sub(start.elapsed()));
        let old = round
            .checked_sub(1)
            .map_or("— Inspect".to_owned(), |last| format!("— Round {last}."));
        project.replace(&stage_plan_path(first + agent), &old, &format!("— Round {round}."));
    };
    let delays = std::thread::scope(|scope| {
        for agent in 1..10 {
            scope.spawn(move || (0..SECONDS).for_each(|round| write(agent, round)));
        }
        Vec::from_iter((0..SECONDS).map(|round| {
            write(0, round);
            let written = Instant::now();
            window.run(
                UNTIL,
                json!([format!("[data-sp=SP-{first:03}]"), format!("Round {round}."), ""]),
            );
            written.elapsed().as_secs_f64() * 1000.0
        }))
    });
    let [backend, all] = [backend_seconds(window) - before.0, usage(window).1 - before.1]
        .map(|seconds| 100.0 * seconds / start.elapsed().as_secs_f64());
    format!("{}; {backend:.0}% of a core, {all:.0}% with WebKit", usual_and_longest(json!(delays)))
}

/// The home screen with twenty projects of 1,000 stage-plans each.
pub fn home() -> Vec<Row> {
    let (first, user) = (projects::for_baton(1000), Sandbox::empty());
    let folders = Vec::from_iter((0..20).map(|number| {
        let copy = user.beside(&format!("project-{number}"));
        first.git(&["clone", "--quiet", ".", copy.to_str().unwrap()]);
        copy
    }));
    let (welcome, welcome_memory) = launch(&user, None, ["[data-action=sample]", "", ""]);
    user.write("../config/baton/settings.json", json!({ "recent_projects": folders }).to_string());
    let (start, complete) =
        (Some(Path::new("--welcome")), ["[data-is-complete]", "waiting for you", ""]);
    let (started, memory) = launch(&user, start, complete);

    let window = Window::launch(&user, start, Theme::Light);
    window.see(complete[0], complete[1]);
    let returns = (0..5).map(|_| {
        window.click("[data-recent] button");
        window.see("[data-nav=board]", "");
        settle(&window);
        let start = Instant::now();
        window.run(UNTIL, json!([complete[0], complete[1], ".sidebar-foot button.sidebar-entry"]));
        start.elapsed().as_secs_f64()
    });
    let returning = median(returns.collect());
    rest(&window);
    let before = usage(&window).1;
    std::thread::sleep(Duration::from_secs(10));
    vec![
        ("Twenty projects show, coming from one of them, in", time(returning)),
        (
            "The same at a start with warm caches, beyond the welcome screen",
            format!("{}; {:.0} MB more", time(started - welcome), memory - welcome_memory),
        ),
        ("CPU time in 10 idle seconds with twenty projects", time(usage(&window).1 - before)),
    ]
}

/// Prints how soon the board of each project in `BATON_CORPUS` shows a card.
pub fn real_projects() {
    let corpus = std::env::var("BATON_CORPUS").expect("BATON_CORPUS names no folder");
    let listed = std::fs::read(format!("{corpus}/expected.json")).unwrap();
    let (welcome, _) = launch(&Sandbox::empty(), None, ["[data-action=sample]", "", ""]);
    println!("| The welcome screen | {} |", time(welcome));
    for listed in serde_json::from_slice::<Vec<serde_json::Value>>(&listed).unwrap() {
        let (project, name) = (Sandbox::repository(), listed["folder"].as_str().unwrap());
        let mut copy = project.command("cp");
        assert!(
            copy.args(["-r", "--no-preserve=mode", &format!("{corpus}/{name}/."), "."])
                .status()
                .unwrap()
                .success()
        );
        project.commit_all("Begin");
        let (board, _) = launch(
            &project,
            Some(&project.root),
            ["[data-column] [data-item]", "", "[data-nav=board]"],
        );
        println!("| {name} | {}; {:.1}× that |", time(board), board / welcome);
    }
}

pub fn large_files() -> Vec<Row> {
    let project = projects::for_baton(20);
    [1, 2].iter().for_each(|version| {
        project.write(&format!("plans/PLAN-v{version}.md"), projects::plan(*version, 1000))
    });
    project.write("artifacts/SP-020/parcels.csv", projects::csv(100_000));
    let window = Window::open(&project);
    let open = |wanted: [&str; 3]| {
        settle(&window);
        let mut took = 0.0;
        let frames = frames(&window, "", || {
            let start = Instant::now();
            window.run(UNTIL, json!(wanted));
            took = start.elapsed().as_secs_f64();
            settle(&window);
        });
        format!("{}; longest frame {}", time(took), frames.split(", ").last().unwrap())
    };
    let diff = open(["ins", "twice", "[data-nav=plans]"]);
    window.go_to("artifacts");
    let table = open(["td", "P-100", "[data-path='artifacts/SP-020/parcels.csv']"]);
    vec![("A diff of two 5,000-line plans opens in", diff), ("A 100,000-row CSV opens in", table)]
}

/// The time from a key to the frame that shows it, in a long artifact and in a short one.
pub fn typing() -> Vec<Row> {
    const TIME_KEYS: &str = "window.took = []; addEventListener('keydown', () => { const start = performance.now();
        requestAnimationFrame(() => setTimeout(() => took.push(performance.now() - start))); }, true)";
    let project = projects::for_baton(20);
    let files = [
        ("Typing in a 50-line file: usual, longest", 10),
        ("Typing in a 5,000-line file: usual, longest", 1000),
    ];
    let rows = files.map(|(label, stages)| {
        let path = format!("artifacts/SP-020/A-{stages}-notes.md");
        project.write(&path, projects::plan(1, stages));
        let window = Window::open(&project);
        window.go_to("artifacts");
        window.click(&format!("[data-path='{path}']"));
        window.click("[data-action=edit-text]");
        window.see(".cm-focused", "");
        window.press_with(Key::Control, Key::End.into());
        settle(&window);
        window.run(TIME_KEYS, json!(null));
        for letter in "The quick brown fox jumps over the lazy dog. ".repeat(3).chars() {
            window.press(letter);
            // A pause after each sentence lets the draft be stored too.
            std::thread::sleep(Duration::from_millis(if letter == '.' { 320 } else { 60 }));
        }
        window.see(".cm-content", "lazy dog. The quick");
        (label, usual_and_longest(window.run("return took", json!(null))))
    });
    rows.into()
}

pub fn large_change() -> Vec<Row> {
    let shop = Sandbox::shop();
    for (factor, subject) in [(2, "Add the rates"), (3, "TASK-1: raise the rates")] {
        for file in 0..500 {
            let lines =
                (0..20).map(|line| format!("export const rate{line} = base({file}) * {factor};\n"));
            shop.write(&format!("src/rates/{file}.js"), String::from_iter(lines));
        }
        shop.commit_all(subject);
    }
    let window = Window::open(&shop);
    window.go_to("board");
    window.click("[data-item]");
    window.see("[aria-label='Part of this card']", "");
    settle(&window);
    let start = Instant::now();
    window.run(
        UNTIL,
        json!(["[data-line=added]", "rate0", "[aria-label='Part of this card'] button:last-child"]),
    );
    let took = start.elapsed().as_secs_f64();
    settle(&window);
    let scrolling = frames(&window, ".page", || std::thread::sleep(Duration::from_secs(3)));
    vec![(
        "A change of 500 files and 20,000 lines opens in",
        format!("{}; frames while scrolling {scrolling}", time(took)),
    )]
}

/// The seconds from the program's start until `wanted` shows, and its megabytes once it is at rest.
pub fn launch(sandbox: &Sandbox, folder: Option<&Path>, wanted: [&str; 3]) -> (f64, f64) {
    launch_in_turn([(sandbox, folder, wanted)])[0]
}

/// Like `launch`, for starts that are compared. They take turns, since the machine's speed drifts.
fn launch_in_turn<const N: usize>(
    starts: [(&Sandbox, Option<&Path>, [&str; 3]); N],
) -> [(f64, f64); N] {
    let once = |(sandbox, folder, wanted)| {
        let window = Window::launch(sandbox, folder, Theme::Light);
        // A script that is begun on the blank page before it never returns.
        while window.run("return document.title === ''", json!(null)) == true {}
        window.run(UNTIL, json!(wanted));
        let seconds = window.launched.elapsed().as_secs_f64();
        settle(&window);
        (seconds, usage(&window).0)
    };
    let rounds = Vec::from_iter((0..8).map(|_| starts.map(once)));
    std::array::from_fn(|at| {
        // The first round fills the caches.
        let (seconds, megabytes) = rounds[1..].iter().map(|round| round[at]).unzip();
        (median(seconds), median(megabytes))
    })
}

pub fn frames(window: &Window, scrolled: &str, during: impl FnOnce()) -> String {
    window.run(RECORD, json!(scrolled));
    during();
    usual_and_longest(
        window.run("const gaps = window.gaps; window.gaps = null; return gaps", json!(null)),
    )
}

fn usual_and_longest(milliseconds: serde_json::Value) -> String {
    let all: Vec<f64> = serde_json::from_value(milliseconds).unwrap();
    let longest = all.iter().copied().fold(0.0, f64::max);
    [median(all), longest].map(|milliseconds| time(milliseconds / 1000.0)).join(", ")
}

pub fn settle(window: &Window) {
    let mut last = -1.0;
    while usage(window).1 - last > 0.015 {
        last = usage(window).1;
        std::thread::sleep(Duration::from_millis(400));
    }
}

/// Seconds after a screen has settled, WebKit fades its scroll bars and collects garbage. That is no change's cost.
pub fn rest(window: &Window) {
    std::thread::sleep(Duration::from_secs(10));
    settle(window);
}

/// The proportional set size in megabytes, and the CPU seconds, of the program with WebKit's processes.
pub fn usage(window: &Window) -> (f64, f64) {
    usage_of(window, &[WEBKIT, &["baton-desktop"]].concat())
}

/// The backend's CPU seconds for one change of a kind. The first is not counted, since it compiles patterns.
pub fn cost_of(window: &Window, change: impl Fn(u32)) -> f64 {
    const RUNS: u32 = 8;
    let totals = Vec::from_iter((0..=RUNS).map(|run| {
        change(run);
        settle(window);
        backend_seconds(window)
    }));
    (totals[RUNS as usize] - totals[0]) / f64::from(RUNS)
}

/// With the git commands that it has run.
pub fn backend_seconds(window: &Window) -> f64 {
    usage_of(window, &["baton-desktop"]).1
}

fn usage_of(window: &Window, programs: &[&str]) -> (f64, f64) {
    let processes = std::fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
        let read = |name: &str| std::fs::read_to_string(entry.path().join(name)).ok();
        let stat = read("stat")?;
        let (name, fields) = stat.rsplit_once(") ")?;
        let fields: Vec<_> = fields.split(' ').collect();
        let is_app = programs.iter().any(|own| name.ends_with(own));
        (is_app && fields[2] == window.process_group().to_string()).then_some(())?;
        let memory = read("smaps_rollup")?;
        let kilobytes: f64 = memory
            .lines()
            .find(|line| line.starts_with("Pss:"))?
            .split_whitespace()
            .nth(1)?
            .parse()
            .ok()?;
        let ticks: f64 = fields[11..15].iter().map(|ticks| ticks.parse::<f64>().unwrap()).sum();
        Some((kilobytes * 1.024 / 1000.0, ticks / 100.0))
    });
    processes.fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1))
}
