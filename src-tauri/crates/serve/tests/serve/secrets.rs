use baton_api::{Effect, Role, operations};
use baton_core::sharing::GuestRole;
use baton_core::{Mode, code, search};
use baton_testkit::{Sandbox, files};
use serde_json::{Value, json};

use crate::{open, serve};

const SECRET: &str = "canary7391";
const COMMITTED: &str = "config/prod.env";
const IGNORED_CARD: &str = "stage-plan/SP-004-private.md";
const WITHHELD: [&str; 9] = [
    ".env",
    COMMITTED,
    "deploy/id_ed25519",
    "TOOLS.md",
    "workspace/raw/clients.csv",
    "build/notes.md",
    "build/chart.svg",
    "artifacts/SP-002/A-02-private.md",
    IGNORED_CARD,
];

fn project_with_secrets() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.write(".gitignore", "build/\n*private*\n");
    sandbox.write(COMMITTED, SECRET);
    sandbox.write("src/main.js", "plain code\n");
    sandbox.commit_all("SP-002: add the code");
    for path in WITHHELD.into_iter().filter(|path| *path != COMMITTED) {
        sandbox.write(path, format!("# {SECRET}\n\n{SECRET}\n"));
    }
    sandbox.write(IGNORED_CARD, files::stage_plan(4, SECRET, "planned"));
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../.env", sandbox.path("artifacts/SP-002/A-03-link.md"))
        .unwrap();
    sandbox.write(
        "../home/.ailang/state/messages/inbox/user/_unread/1.json",
        json!({ "from": "a", "payload": SECRET }).to_string(),
    );
    sandbox
}

/// Whatever an operation may take, about this file.
fn argument(name: &str, path: &str) -> Value {
    let export =
        json!({ "subject": { "kind": "project" }, "audience": "colleague", "attachments": [path] });
    match name {
        "line" | "count" => json!(1),
        "paths" => json!([path]),
        "query" | "words" => json!("canary"),
        "is_whole" => json!(true),
        "item" | "commit" => json!(null),
        "page" => json!({ "offset": 0, "limit": 100 }),
        "sides" => json!({ "path": path, "is_uncommitted": true }),
        "choices" => json!({}),
        "edit" => json!({ "name": "text", "base": "", "text": "x" }),
        "request" => {
            let mut both = export;
            (both["path"], both["table_line"], both["page_size"], both["page"]) =
                (json!(path), json!(0), json!(50), json!(0));
            both
        }
        _ => json!(path),
    }
}

#[test]
fn no_read_gives_away_an_ignored_or_secret_file() {
    let sandbox = project_with_secrets();
    // The owner's own caches have it all.
    assert!(json!(search::matches(&open(&sandbox), "canary", 30)).to_string().contains(SECRET));
    let host = serve(&sandbox);
    let lead = host.browser("Lee", GuestRole::Lead);
    let reads = operations()
        .filter(|one| matches!(one.effect, Effect::Read(_)) && one.least_role <= Role::Lead);
    let others = [
        "artifacts/SP-002/A-03-link.md",
        "src/../.env",
        "./.ENV",
        ".git/config",
        "SP-002",
        "SP-004",
    ];
    let mut refusals = 0;
    for operation in reads {
        for path in WITHHELD.into_iter().chain(others) {
            let input = Value::from_iter(
                operation.arguments().map(|(name, _)| (name, argument(name, path))),
            );
            let answer = lead.try_call(operation.name, input).1;
            refusals += usize::from(answer["code"] == "withheld");
            let answer = answer.to_string();
            assert!(
                !answer.contains(SECRET) && !answer.contains("lena@example.org\\n"),
                "{} {path}: {answer}",
                operation.name
            );
        }
    }
    assert!(refusals > 50, "only {refusals} calls got as far as the file");
    assert_eq!(lead.failure("image", json!({ "path": "build/chart.svg" })), "403 withheld");
    assert_eq!(lead.call("source", json!({ "path": "src/main.js" }))["text"], "plain code\n");
}

#[test]
fn a_committed_secret_is_left_out_of_the_changes_and_its_blob_cannot_be_guessed() {
    let sandbox = project_with_secrets();
    let host = serve(&sandbox);
    let (reviewer, blob) = (
        host.browser("Rui", GuestRole::Reviewer),
        sandbox.git(&["rev-parse", &format!("HEAD:{COMMITTED}")]),
    );
    let changes = reviewer.call("commit_code", json!({ "commit": "HEAD" })).to_string();
    assert!(
        changes.contains("src/main.js") && changes.contains("config/prod.env changed too"),
        "{changes}"
    );
    assert!(!changes.contains(&blob), "{changes}");
    let sides = json!({ "path": "a.txt", "after": &blob[..6], "is_uncommitted": false });
    assert_eq!(
        reviewer.failure("code_diff", json!({ "sides": sides, "is_whole": true })),
        "400 usage"
    );
}

#[test]
fn a_withheld_file_cannot_be_written_either() {
    let sandbox = project_with_secrets();
    let host = serve(&sandbox);
    let (lead, before) = (host.browser("Lee", GuestRole::Lead), sandbox.read("build/notes.md"));
    let edit = json!({ "target": "build/notes.md", "edits": [{ "name": "text", "base": before, "text": "mine" }] });
    assert_ne!(lead.try_call("save_texts", edit).0, 200);
    assert_eq!(sandbox.read("build/notes.md"), before);
}

#[test]
fn an_approval_of_a_withheld_file_is_judged_as_on_the_computer() {
    let sandbox = project_with_secrets();
    let proposal = baton_core::approvals::NewProposal {
        action: "Rotate the key".to_owned(),
        reason: "It is old.".to_owned(),
        resources: vec![".env".to_owned()],
        ..Default::default()
    };
    let id = baton_core::approvals::propose(&open(&sandbox), &proposal, Mode::Save).unwrap().id;
    let host = serve(&sandbox);
    let reviewer = host.browser("Rui", GuestRole::Reviewer);
    let changed = || reviewer.call("proposal", json!({ "id": id }))["changed"].clone();
    assert_eq!(changed(), json!([]));
    sandbox.write(".env", "rotated");
    assert_eq!(changed(), json!([".env"]));
}

#[test]
fn a_comment_on_a_line_of_a_secret_file_does_not_quote_it() {
    let sandbox = project_with_secrets();
    let quotes = [COMMITTED, "src/main.js"].map(|path| {
        let (path, text) = (path.to_owned(), "Why?".to_owned());
        let new = code::NewCodeComment { path, line: Some(1), quote: None, text };
        let id = code::comment(&open(&sandbox), "SP-002", &new, Mode::Save).unwrap().id;
        let threads = code::threads(&open(&sandbox), "SP-002").unwrap();
        threads.into_iter().find(|thread| thread.id == id).unwrap().quote
    });
    assert_eq!(quotes, [None, Some("plain code".to_owned())]);
}
