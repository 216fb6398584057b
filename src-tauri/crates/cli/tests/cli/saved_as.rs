//! A whole project as people and Windows save files reads as the clean one does, and keeps its form.

use baton_testkit::Sandbox;

use crate::team::Team;

type Form = fn(&str) -> Vec<u8>;

pub const FORMS: [Form; 3] = [
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
    |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    },
    |text| text.trim_end().into(),
];

const READINGS: [&str; 16] = [
    "sp list",
    "plan diff",
    "blocker list",
    "verify artifacts/SP-007/A-01-review.md",
    "search courier",
    "sprint list",
    "sprint show M-SEARCH",
    "agent inbox user",
    "gate release",
    "decision list",
    "context",
    "current-task",
    "memory notes",
    "approval list --all",
    "audit",
    "policy show",
];

const EDITS: [&str; 9] = [
    "sp close SP-007",
    "blocker answer workspace/blockers/domain/translated-articles.md --text Yes",
    "sprint milestone M-SEARCH M3 --passes true",
    "step approve artifacts/security/review.md",
    "decision add --title Tea",
    "context focus Tea",
    "current-task set Tea",
    "policy set --needs-approval tea",
    "setup-agents",
];

/// The sample, with each of its files saved in `form` and committed.
fn sample(form: Form) -> Team {
    let team = Team(Sandbox::empty());
    team.ok("sample project");
    team.git(&["config", "user.name", "Lena"]);
    team.git(&["config", "user.email", "lena@example.org"]);
    let state = team.git(&["ls-files", ":!site"]);
    state.lines().for_each(|path| team.write(path, form(&team.read(path))));
    team.git(&["commit", "--quiet", "--allow-empty", "--all", "--message", "Save"]);
    team
}

#[test]
fn every_kind_of_file_reads_alike_and_keeps_its_form() {
    // Each sample has keys and nonces of its own, and so other IDs.
    let readings = |team: &Team| {
        let is_id =
            |word: &&str| word.len() >= 12 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        READINGS.map(|line| {
            let answer = team.run(line).1.to_string();
            answer
                .split(['"', '/', '.', '_'])
                .filter(|word| !is_id(word))
                .collect::<Vec<_>>()
                .join(" ")
        })
    };
    let clean = sample(|text| text.into());
    let (expected, start) = (readings(&clean), clean.head());
    EDITS.iter().for_each(|line| drop(clean.ok(line)));
    let edited = clean.git(&["diff", "--name-only", "--diff-filter=M", &start]);
    assert!(edited.lines().count() >= EDITS.len());
    for (at, form) in FORMS.into_iter().enumerate() {
        let team = sample(form);
        for ((line, actual), expected) in READINGS.iter().zip(readings(&team)).zip(&expected) {
            assert_eq!(&actual, expected, "form {at}: {line}");
        }
        EDITS.iter().for_each(|line| drop(team.ok(line)));
        for path in edited.lines() {
            assert!(
                std::fs::read(team.path(path)).unwrap() == form(&clean.read(path)),
                "form {at}: {path}"
            );
        }
    }
}
