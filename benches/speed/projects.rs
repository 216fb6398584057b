//! The same work as a Baton project and as a Backlog.md one, each with a commit for every item.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::Stdio;

use baton_testkit::Sandbox;
use serde_json::json;

/// So many of the last stage-plans are ready to close. All others are done.
pub const OPEN: u32 = 12;
/// It is in the seventh stage-plan alone.
pub const NEEDLE: &str = "crate000007z";

const WORDS: &str = "aisle barcode carton courier customs damage depot dock driver freight invoice label \
    loading manifest order pallet parcel pickup receipt return route seal shelf stock supplier weight";

pub fn for_baton(count: u32) -> Sandbox {
    let plans = [1, 2].map(|version| {
        let pointer = format!("Current plan: [PLAN-v{version}.md](PLAN-v{version}.md)\n");
        let files = vec![
            (format!("plans/PLAN-v{version}.md"), plan(version, 3)),
            ("plans/PLAN-current.md".to_owned(), pointer),
        ];
        (format!("[PLAN-v{version}] freeze"), files)
    });
    let passes = (1..=count).map(|number| {
        let verb = if number + OPEN <= count { "close" } else { "work" };
        let artifacts = [(1, "inspection"), (2, "apply-log")].map(|(place, lens)| {
            (
                format!("artifacts/SP-{number:03}/A-0{place}-{lens}.md"),
                artifact(number, place, lens),
            )
        });
        let own = (stage_plan_path(number), stage_plan(number, count));
        (
            format!("[SP-{number:03}] {verb}: Inspect shipment {number}"),
            [own].into_iter().chain(artifacts).collect(),
        )
    });
    // Git writes a folder's whole list for each commit, so a commit for each of so many would take hours.
    let per_commit = if count > 10_000 { 500 } else { 1 };
    let passes: Vec<(String, Vec<_>)> = passes.collect();
    let commits = passes
        .chunks(per_commit)
        .map(|own| (own[0].0.clone(), own.iter().flat_map(|(_, files)| files.clone()).collect()));
    repository(plans.into_iter().chain(commits))
}

/// Each other tool's project of so many items, in one commit, with the file that has the last one's title.
pub fn of_other_tools(count: u32) -> impl Iterator<Item = (&'static str, Sandbox, String)> {
    let title = |number: u32| format!("Inspect shipment {number}");
    let boxes = move |number: u32| {
        let mark = if number + OPEN <= count { 'x' } else { ' ' };
        format!("- [x] 1. Count\n- [{mark}] 2. {}\n", title(number))
    };
    let is_done = move |number: u32| usize::from(number + OPEN <= count);
    let each = move |file: &dyn Fn(u32) -> (String, String)| Vec::from_iter((1..=count).map(file));
    let in_one = |path: &str, text: String| vec![(path.to_owned(), text)];
    let lines = |line: &dyn Fn(u32) -> String| Vec::from_iter((1..=count).map(line));
    let task = |number| {
        let status = ["In Progress", "Done"][is_done(number)];
        let text =
            format!("---\nid: TASK-{number}\ntitle: {}\nstatus: {status}\n---\n", title(number));
        (format!("backlog/tasks/task-{number} - Inspect.md"), text)
    };
    let in_folders =
        |root: &str| each(&|number| (format!("{root}/{number:05}-ship/tasks.md"), boxes(number)));
    let issue = |number| {
        let status = ["in_progress", "closed"][is_done(number)];
        json!({ "id": format!("bd-{number}"), "title": title(number), "status": status })
            .to_string()
            + "\n"
    };
    let listed = |number| {
        let status = ["in-progress", "done"][is_done(number)];
        json!({ "id": number, "title": title(number), "status": status, "dependencies": [] })
            .to_string()
    };
    let tasks = format!(r#"{{"master": {{"tasks": [{}]}}}}"#, lines(&listed).join(",\n"));
    let mark = |number| [' ', 'x'][is_done(number)];
    let roadmap = lines(&|number| format!("- [{}] **Phase {number}: Ship**\n", mark(number)))
        .concat()
        + &lines(&|number| format!("\n### Phase {number}: Ship\n")).concat();
    let phases = (1..=count).flat_map(|number| {
        let plan = ("01-PLAN", format!("<objective>\n{}\n</objective>\n", title(number)));
        let results = [("01-SUMMARY", "# Done\n"), ("VERIFICATION", "---\nstatus: passed\n---\n")];
        let results = results.into_iter().take(2 * is_done(number));
        let files = results.map(|(name, text)| (name, text.to_owned())).chain([plan]);
        files.map(move |(name, text)| {
            (format!(".planning/phases/{number:02}-ship/{number:02}-{name}.md"), text)
        })
    });
    let all = [
        (
            "Backlog.md",
            [in_one("backlog/config.yml", "project_name: depot\n".to_owned()), each(&task)]
                .concat(),
        ),
        ("Spec Kit", in_folders("specs")),
        ("Kiro", in_folders(".kiro/specs")),
        ("OpenSpec", in_folders("openspec/changes")),
        ("GSD", [in_one(".planning/ROADMAP.md", roadmap), phases.collect()].concat()),
        ("Beads", in_one(".beads/issues.jsonl", lines(&issue).concat())),
        ("Task Master", in_one(".taskmaster/tasks/tasks.json", tasks)),
    ];
    all.into_iter().map(|(name, files)| {
        let last = files.last().unwrap().0.clone();
        (name, repository([("Begin".to_owned(), files)].into_iter()), last)
    })
}

pub fn for_backlog(count: u32) -> Sandbox {
    let config = "project_name: depot\nstatuses: [To Do, In Progress, Done]\nremote_operations: false\nauto_commit: true\n";
    let start = ("Start".to_owned(), vec![("backlog/config.yml".to_owned(), config.to_owned())]);
    let tasks = (1..=count).map(|number| {
        let status = if number + OPEN <= count { "Done" } else { "In Progress" };
        let text = format!(
            "---\nid: TASK-{number}\ntitle: Inspect shipment {number}\nstatus: {status}\nassignee: []\n\
             created_date: '2026-03-02 09:00'\nlabels: []\ndependencies: []\n---\n\n## Description\n\n\
             <!-- SECTION:DESCRIPTION:BEGIN -->\n{}<!-- SECTION:DESCRIPTION:END -->\n",
            stage_plan(number, count)
        );
        (format!("Task {number}"), vec![(format!("backlog/tasks/task-{number} - Inspect-shipment-{number}.md"), text)])
    });
    repository([start].into_iter().chain(tasks))
}

/// 500 branches that were left unmerged long ago, and 10 worktrees, each with a new stage-plan that is
/// committed and an edit that is not.
pub fn add_branches(project: &Sandbox, count: u32) {
    let branch = |number| {
        format!(
            "commit refs/heads/old-{number}\ncommitter Ada <ada@example.org> 1700000000 +0000\ndata 3\nTry\n\
             from refs/heads/main~{number}\nM 100644 inline {}\ndata 3\nOld\n",
            stage_plan_path(1)
        )
    };
    import(project, &String::from_iter((1..=500).map(branch)));
    for agent in 0..10 {
        let (worktree, number) = (project.worktree(&format!("agent-{agent}")), count + 1 + agent);
        worktree.write(&stage_plan_path(number), stage_plan(number, number));
        worktree.commit_all("Open the next stage-plan");
        worktree.replace(&stage_plan_path(number), "Judge each", "Weigh each");
    }
}

pub fn stage_plan_path(number: u32) -> String {
    format!("stage-plan/SP-{number:03}-inspect-shipment-{number}.md")
}

/// Each stage takes five lines. The second version rewords every tenth.
pub fn plan(version: u32, stages: u32) -> String {
    let mut text = format!(
        "# PLAN-v{version} — Depot\n\n**Frozen-at:** 2026-03-0{version}\n**Diff vs prev:** Reworded S-01.\n\n\
         ## Project goal\n\nInspect 99% of all shipments by 2027-12-31.\n\n## Stages\n"
    );
    for number in 1..=stages {
        let (goal, more) =
            (sentences(number, 1), if version == 2 && number % 10 == 1 { " twice" } else { "" });
        write!(text, "\n### S-{number:02} — Depot {number}\n\n**Goal:** {goal}\n**Exit criteria:** Each is counted{more}.\n").unwrap();
    }
    text
}

pub fn csv(rows: u32) -> String {
    let rows = (1..=rows).map(|number| format!("P-{number},sound,{}\n", sentences(number, 1)));
    "id,verdict,note\n".to_owned() + &rows.collect::<String>()
}

/// Half of its rows are sound.
pub fn long_artifact(rows: u32) -> String {
    let verdict = |number: u32| ["sound", "dented"][number as usize % 2];
    let lines = (1..=rows).map(|at| format!("| P-{at} | {} | Bay {} |\n", verdict(at), at % 40));
    format!(
        "# Parcels\n\n| ID | Verdict | Place |\n|---|---|---|\n{}\n## Verify\n\n- Total: {rows}\n\
         - By verdict: sound {half}, dented {half}\n- Samples: P-2, P-707, P-{rows}\n",
        lines.collect::<String>(),
        half = rows / 2
    )
}

fn stage_plan(number: u32, count: u32) -> String {
    let status = if number + OPEN <= count {
        "done\n**Closed-at:** "
    } else {
        "in-progress\n**Opened-at:** "
    };
    let (month, day) = (3 + (number - 1) * 3 / count, 1 + (number - 1) * 84 / count % 28);
    format!(
        "# SP-{number:03} — Inspect shipment {number}\n\n**Plan:** PLAN-v2\n**Stage:** S-0{}\n**Scope:** shipment-{number}\n\
         **Status:** {status}2026-0{month}-{day:02}\n\n## Context for the next agent\n\n{}\nIt came in crate{number:06}z.\n\n\
         ## Goal of this session\n\nJudge each parcel of shipment {number}.\n\n## Inputs\n\n- `plans/PLAN-v2.md`\n\n\
         ## Steps\n\n{}\n\n{}\n## Outputs\n\n- `artifacts/SP-{number:03}/A-01-inspection.md`\n\
         - `artifacts/SP-{number:03}/A-02-apply-log.md`\n\n## Handoff to next agent\n\n- {}\n",
        month - 2,
        sentences(number, 6),
        sentences(number + 1, 2),
        verify_block(number),
        sentences(number + 2, 1),
    )
}

fn artifact(number: u32, place: u32, lens: &str) -> String {
    let row = |at: u32| {
        let verdict =
            ["sound", "sound", "dented", "sound", "lost", "dented", "sound"][at as usize % 7];
        format!("| P-{number}-{at} | {verdict} | {} |\n", sentences(number * 31 + at + place, 1))
    };
    format!(
        "# A-0{place} — The {lens} of shipment {number}\n\n**Parent:** SP-{number:03}\n**Lens:** {lens}\n**Status:** complete\n\
         **Created-at:** 2026-03-02\n\n## Method\n\n{}\n\n## Result\n\n| ID | Verdict | Note |\n|---|---|---|\n{}\n{}\n\
         ## Notes for next pass\n\n- {}\n",
        sentences(number + place, 1),
        (1..=14).map(row).collect::<String>(),
        verify_block(number),
        sentences(number * 7, 1),
    )
}

fn verify_block(number: u32) -> String {
    format!(
        "## Verify block\n\n- Total items: 14\n- By verdict: sound 8, dented 4, lost 2\n\
         - Random samples (3): P-{number}-2, P-{number}-7, P-{number}-11\n"
    )
}

fn sentences(seed: u32, count: usize) -> String {
    let (words, mut dice) =
        (Vec::from_iter(WORDS.split_whitespace()), fastrand::Rng::with_seed(seed.into()));
    let sentence = |_| {
        format!(
            "The {}.",
            Vec::from_iter((0..dice.usize(8..14)).map(|_| words[dice.usize(..words.len())]))
                .join(" ")
        )
    };
    Vec::from_iter((0..count).map(sentence)).join("\n")
}

fn repository(commits: impl Iterator<Item = (String, Vec<(String, String)>)>) -> Sandbox {
    let (sandbox, mut stream) = (Sandbox::repository(), String::new());
    for ((subject, files), at) in commits.zip((1_772_400_000..).step_by(600)) {
        write!(stream, "commit refs/heads/main\ncommitter Ada <ada@example.org> {at} +0000\ndata {}\n{subject}\n", subject.len()).unwrap();
        for (path, text) in files {
            write!(stream, "M 100644 inline {path}\ndata {}\n{text}\n", text.len()).unwrap();
        }
    }
    import(&sandbox, &stream);
    sandbox.git(&["reset", "--quiet", "--hard"]);
    // Neither git nor Baton trusts the times of files that have only just been written.
    std::thread::sleep(std::time::Duration::from_secs(3));
    sandbox.git(&["status", "--short"]);
    sandbox
}

fn import(sandbox: &Sandbox, stream: &str) {
    let mut import = sandbox
        .command("git")
        .args(["fast-import", "--quiet"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    import.stdin.take().unwrap().write_all(stream.as_bytes()).unwrap();
    assert!(import.wait().unwrap().success());
}
