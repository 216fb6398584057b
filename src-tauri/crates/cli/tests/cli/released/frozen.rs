//! The files in `tests/released`, and what it takes for today's program to keep to them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What holds for each subject, as a file has it: `sp close --note: optional takes=1`.
pub type Facts = BTreeMap<String, BTreeSet<String>>;

/// Each release's folder. While one is being recorded, only that one.
pub fn releases() -> Vec<PathBuf> {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let current = all.join(env!("CARGO_PKG_VERSION"));
    assert!(current.is_dir(), "This version is not pinned. Run scripts/pin-release.");
    match is_recording() {
        true => vec![current],
        false => fs::read_dir(all).unwrap().map(|entry| entry.unwrap().path()).collect(),
    }
}

pub fn is_recording() -> bool {
    std::env::var_os("RECORD_RELEASE").is_some()
}

pub fn parse<'a>(lines: impl IntoIterator<Item = &'a str>) -> Facts {
    let entry = |line: &str| {
        let (subject, facts) = line.split_once(':').unwrap();
        (subject.trim().to_owned(), facts.split_whitespace().map(str::to_owned).collect())
    };
    lines.into_iter().map(entry).collect()
}

pub fn print(facts: &Facts, indent: &str) -> String {
    let line = |(subject, facts): (&String, &BTreeSet<String>)| {
        facts.iter().fold(format!("{indent}{subject}:"), |line, fact| line + " " + fact) + "\n"
    };
    facts.iter().map(line).collect()
}

/// Fails unless today's program takes all the input that each release's `file` lists.
pub fn assert_accepts_released_input(file: &str, today: &Facts) {
    for path in releases().iter().map(|release| release.join(file)) {
        if is_recording() {
            fs::write(&path, print(today, "")).unwrap();
        }
        let mut broken = broken_input(&parse(fs::read_to_string(&path).unwrap().lines()), today);
        // The first release was wrong to say so, since a wait syncs in a shared project.
        broken.retain(|fault| fault != "wait has lost read-only");
        assert!(broken.is_empty(), "{}:\n{}", path.display(), broken.join("\n"));
    }
}

/// Most facts allow something, and have to stay. `required` and `not-with=NAME` forbid something, and
/// must not come to hold for a call that a release took.
fn broken_input(released: &Facts, today: &Facts) -> Vec<String> {
    let forbids = |fact: &str| fact == "required" || fact.starts_with("not-with=");
    let mut broken = Vec::new();
    for (subject, facts) in released {
        let Some(now) = today.get(subject) else {
            broken.push(format!("{subject} is gone"));
            continue;
        };
        let is_covered = |fact: &str| fact.starts_with("value=") && now.contains("any-value");
        let lost = facts.difference(now).filter(|fact| !forbids(fact) && !is_covered(fact));
        broken.extend(lost.map(|fact| format!("{subject} has lost {fact}")));
    }
    for (subject, facts) in today {
        let parent = subject.rsplit_once(' ').map_or("", |(parent, _)| parent);
        let before = released.get(subject);
        let new = facts.iter().filter(|fact| before.is_none_or(|all| !all.contains(*fact)));
        let binds_old_call = |fact: &&String| match fact.strip_prefix("not-with=") {
            Some(other) => before.is_some() && released.contains_key(&format!("{parent} {other}")),
            None => forbids(fact) && released.contains_key(parent),
        };
        broken.extend(new.filter(binds_old_call).map(|fact| format!("{subject} is now {fact}")));
    }
    broken
}

#[test]
fn additions_pass_and_losses_and_new_demands_do_not() {
    let released = "go:\ngo --to: required value=a\ngo --far:";
    for (today, expected) in [
        ("go:\ngo --to: value=a value=b\ngo --far: not-with=--new\ngo --new:", ""),
        (&format!("{released}\nstop:\nstop --at: required"), ""),
        (&released.replace("value=a", "any-value"), ""),
        ("go:\ngo --to: required value=a", "go --far is gone"),
        (&released.replace("=a", "=b"), "go --to has lost value=a"),
        (&format!("{released} required"), "go --far is now required"),
        (&format!("{released} not-with=--to"), "go --far is now not-with=--to"),
        (&format!("{released}\ngo --new: required"), "go --new is now required"),
    ] {
        let broken = broken_input(&parse(released.lines()), &parse(today.lines()));
        assert_eq!(broken.join("\n"), expected);
    }
}
