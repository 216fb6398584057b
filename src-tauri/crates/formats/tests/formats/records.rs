//! Records, signatures, patterns and patches.

use baton_formats::config::{Config, with_policy};
use baton_formats::diff::{LineKind, mark_words, read_patch};
use baton_formats::markdown::text_of;
use baton_formats::policy::{Pattern, Policy};
use baton_formats::record::{self, Decision, Kind, Proposal, Record, Verdict};
use baton_formats::signing::{Key, Statement};
use baton_formats::version;
use jiff::Timestamp;
use proptest::prelude::*;
use proptest::sample::select;

use crate::SAVED_AS;
use crate::properties::seeded;

fn proposal(action: &str) -> Record<Proposal> {
    let body = Proposal { action: action.to_owned(), ..Proposal::default() };
    Record::new(Timestamp::UNIX_EPOCH, "Zoé".into(), "1".into(), Vec::new(), body)
}

#[test]
fn the_published_schemas_are_current() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/schemas");
    for (name, schema) in record::schemas() {
        if std::env::var_os("UPDATE_BINDINGS").is_some() {
            std::fs::write(folder.join(&name), &schema).unwrap();
        }
        let published = std::fs::read_to_string(folder.join(&name)).unwrap_or_default();
        assert!(published == schema, "{name} is stale. Run scripts/bindings.");
    }
}

#[test]
fn a_record_keeps_its_id_however_it_is_saved() {
    let record = proposal("Räum auf");
    let mut json: serde_json::Value = serde_json::from_slice(&record.to_bytes()).unwrap();
    json.sort_all_objects();
    for (name, save) in SAVED_AS {
        for text in [format!("{json:#}\n"), json.to_string()] {
            assert_eq!(Record::read(&record.id, &save(&text)), Ok(record.clone()), "{name}");
        }
    }
}

#[test]
fn a_record_with_a_key_added_or_of_a_newer_format_is_refused() {
    let record = proposal("Tidy up");
    let cause = |old: &str, new: &str| {
        let text = String::from_utf8(record.to_bytes()).unwrap().replace(old, new);
        Record::<Proposal>::read(&record.id, text.as_bytes()).unwrap_err().cause
    };
    assert_eq!(cause("\"by\"", "\"more\": 1, \"by\""), "its content does not match its ID");
    assert_eq!(
        cause("\"format\": 1", "\"format\": 2"),
        "it is in format 2, and this version of Baton can only read format 1"
    );
}

#[test]
fn patterns_cover_what_people_would_expect() {
    for (pattern, path, covers) in [
        ("billing", "billing/2026/may.csv", true),
        ("billing/", "billing", true),
        ("./billing/**", "billing/a", true),
        ("billing", "billing-old/a", false),
        ("billing", "src/billing/a", false),
        ("*.sql", "db/deep/a.sql", true),
        ("docs/*.md", "docs/a/b.md", false),
        ("src/**/*.sql", "src/a.sql", true),
        ("docs\\guide", "docs/guide/a.md", true),
        ("caf\u{e9}", "cafe\u{301}/menu", true),
        ("db:*", "db:orders", true),
        ("**", "anything/at/all", true),
    ] {
        assert_eq!(Pattern::exact(pattern).unwrap().covers(path), covers, "{pattern} on {path}");
    }
    assert!(Pattern::in_any_case("billing").unwrap().covers("Billing/a"));
    assert!(!Pattern::exact("billing").unwrap().covers("Billing/a"));
    assert!(["", "../x", "a["].iter().all(|text| Pattern::exact(text).is_err()));
}

#[test]
fn a_patch_names_each_file_that_it_changes() {
    let patch = "diff --git a/a.sql b/a.sql\n--- a/a.sql\n+++ b/a.sql\n@@ -1,2 +1,1 @@\n--- a comment\n keep\n\
                 diff --git a/old b/new\nrename from old\nrename to new\n\
                 diff --git a/run b/run\nold mode 100644\nnew mode 100755\n\
                 --- /dev/null\n+++ \"b/caf\\303\\251\"\n@@ -0,0 +1 @@\n+x\n";
    let paths: Vec<_> = read_patch(patch).into_iter().flat_map(|file| file.paths).collect();
    assert_eq!(paths, ["a.sql", "old", "new", "run", "café"]);
}

const PATCH_LINES: &[&str] = &[
    "diff --git a/x b/x",
    "--- a/x",
    "+++ b/x",
    "@@ -1,2 +1,2 @@",
    "@@ -1 +1 @@",
    "@@ -1,99999999999999999999 +1 @@",
    "-old  word",
    "+new word",
    "+old word",
    " same",
    "",
    "é",
    "\\ No newline at end of file",
    "rename to \"\\377\"",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_line_of_a_patch_is_shown(lines in prop::collection::vec(select(PATCH_LINES), 0..30)) {
        let mut files = read_patch(&lines.iter().map(|line| format!("{line}\n")).collect::<String>());
        files.iter_mut().for_each(mark_words);
        let shown = files.iter().flat_map(|file| &file.lines).map(|line| {
            let sign = match line.kind { LineKind::Added => "+", LineKind::Removed => "-", LineKind::Same => " ", _ => "" };
            format!("{sign}{}", text_of(&line.runs)).trim_end().to_owned()
        });
        prop_assert_eq!(shown.collect::<Vec<_>>(), lines);
    }

    #[test]
    fn no_changed_byte_of_a_record_goes_unseen(at in any::<prop::sample::Index>(), byte in b'!'..=b'~') {
        let record = proposal("Tidy up");
        let mut bytes = record.to_bytes();
        *at.get_mut(&mut bytes) = byte;
        prop_assert!(Record::read(&record.id, &bytes).ok().is_none_or(|read| read == record));
    }

    #[test]
    fn a_signature_fits_its_own_payload_only(note: String, other in "[a-z]{1,3}") {
        let key = Key::generate().unwrap();
        let says = Decision { verdict: Verdict::Grant, proposal: "1".into(), note: Some(note), expires: None };
        let statement = Statement { project: None, kind: Kind::Decision, at: Timestamp::UNIX_EPOCH, seen: Vec::new(), says };
        let mut signed = key.sign(&statement).unwrap();
        prop_assert_eq!((signed.signer(), signed.statement()), (Some(key.public()), Some(statement)));
        signed.payload = signed.payload.replacen("\"1\"", &format!("\"{other}\""), 1);
        prop_assert_eq!(signed.signer(), None);
    }

    #[test]
    fn setting_the_policy_keeps_the_rest_of_the_config(
        needs_approval in prop::collection::vec("[a-zé\"]{1,6}(/\\*)?", 0..3),
        needs_sign_off: bool,
        saved in 0..SAVED_AS.len(),
    ) {
        let before = SAVED_AS[saved].1("{\n\t\"own\": [1,2],\n\t\"policy\": {\"needs_approval\": \"é\"}\n}");
        let policy = Policy { needs_approval, needs_sign_off };
        let after = with_policy(Some(&before), &policy).unwrap();
        prop_assert_eq!(Config::read(&after).unwrap().policy, policy);
        prop_assert!(after.starts_with(&before[..before.len() / 3]));
    }

    #[test]
    fn a_version_ignores_line_ends_and_nothing_else(lines in prop::collection::vec("[a-z é]{0,5}", 1..5)) {
        let text = lines.join("\n");
        for (_, save) in SAVED_AS {
            prop_assert_eq!(version::of_file(&save(&text)), version::of_file(text.as_bytes()));
        }
        prop_assert_eq!(version::of_stream(text.replace('\n', "\r\n").as_bytes()).unwrap(), version::of_file(text.as_bytes()));
        prop_assert_ne!(version::of_file(format!("{text} ").as_bytes()), version::of_file(text.as_bytes()));
    }
}
