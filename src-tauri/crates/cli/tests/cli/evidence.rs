//! Items in data files, and from pass to pass.

use std::path::PathBuf;

use baton_testkit::Sandbox;
use baton_testkit::job::{APPLY_LOG, FINAL, INVENTORY, NOTES, TRIAGE};
use serde_json::{Value, json};

use crate::contract::assert_holds;
use crate::team::Team;

fn findings(job: &Team) -> Vec<String> {
    let told = |one: &Value| {
        format!("{}: {}", one["rule"].as_str().unwrap(), one["message"].as_str().unwrap())
    };
    job.run("check").1["findings"].as_array().unwrap().iter().map(told).collect()
}

#[test]
fn a_block_is_recounted_from_the_data_file_beside_it() {
    let job = Team(Sandbox::job());
    assert_eq!(findings(&job), [""; 0]);
    assert_holds(
        &job.ok(&format!("verify {NOTES}")),
        &json!({ "state": "ok", "checked": ["sums", "recount", "samples"], "items_in": INVENTORY }),
    );
    assert_eq!(job.ok(&format!("artifact draw {NOTES} -n 4"))["rows"].as_array().unwrap().len(), 4);

    job.replace(INVENTORY, "M-14,sea\n", "");
    let short = "verify-mismatch: The total is 12, but A-01-inventory.csv lists 11 items, and \
         M-14 is missing";
    assert!(findings(&job).contains(&short.to_owned()), "{:?}", findings(&job));

    job.remove(INVENTORY);
    assert_holds(
        &job.ok(&format!("verify {NOTES}")),
        &json!({ "state": "ok", "checked": ["sums"], "not_recounted_because": "no list of its items was found" }),
    );
    let lost = "output-missing: The cited output A-01-inventory.csv is missing";
    assert!(findings(&job).contains(&lost.to_owned()), "{:?}", findings(&job));
}

#[test]
fn the_flow_says_what_was_carried_on_and_what_moved() {
    let steps = Team(Sandbox::job()).ok("artifact flow")["steps"].clone();
    let last = steps.as_array().unwrap().iter().find(|step| step["path"] == FINAL).unwrap();
    assert_holds(
        last,
        &json!({ "sources": [TRIAGE], "taken_in": 12, "listed": 12, "groups": [
            { "fate": "kept", "to": "keep", "count": 7 },
            { "fate": "kept", "to": "mend", "count": 4 },
            { "fate": "moved", "from": "keep", "to": "mend", "is_fault": false, "items": [{ "id": "M-13" }] },
        ] }),
    );
}

/// Each artifact agrees with its own block, so only the pass before gives the fault away.
#[test]
fn an_item_that_is_dropped_invented_or_relabelled_between_passes_is_named() {
    let counts = "Total: 12\n- By verdict: keep 7, mend 5";
    for (edits, finding) in [
        (
            [("- M-17\n", ""), (counts, "Total: 11\n- By verdict: keep 6, mend 5")],
            "items-dropped: M-17 is in A-03-triage.md but not in A-05-final.md, and no reason is \
             given",
        ),
        (
            [("- M-17\n", "- M-17\n- M-40\n"), (counts, "Total: 13\n- By verdict: keep 8, mend 5")],
            "items-invented: M-40 is in A-05-final.md but not in A-03-triage.md, and no reason is \
             given",
        ),
        (
            [
                ("- M-20\n- M-22\n\n## mend\n\n", "- M-22\n\n## mend\n\n- M-20\n"),
                ("keep 7, mend 5", "keep 6, mend 6"),
            ],
            "items-relabelled: M-20 changed from “keep” to “mend” without an entry in a change \
             list",
        ),
    ] {
        let job = Team(Sandbox::job());
        edits.iter().for_each(|(old, new)| job.replace(FINAL, old, new));
        assert_eq!(job.ok(&format!("verify {FINAL}"))["state"], "ok");
        assert_eq!(findings(&job), [finding]);
        let (id, (_, message)) =
            (&finding[finding.find("M-").unwrap()..][..4], finding.split_once(": ").unwrap());
        assert!(job.ok("sp close SP-003 --dry-run").to_string().contains(message));

        job.replace(
            APPLY_LOG,
            "\n## Verify",
            &format!("\nThe curator decided about {id}.\n\n## Verify"),
        );
        assert_eq!(findings(&job), [""; 0]);
    }
}

/// The folder has an honest `project`, and in `faults` a patch for each fault.
#[test]
#[ignore = "needs BATON_AUDIT"]
fn each_patch_to_an_honest_audit_is_found() {
    let folder = PathBuf::from(std::env::var_os("BATON_AUDIT").unwrap());
    let found = |patch: Option<PathBuf>| {
        let audit = Team(Sandbox::repository());
        let mut copy = audit.command("cp");
        assert!(
            copy.args(["-r", "--no-preserve=mode"])
                .arg(folder.join("project/."))
                .arg(".")
                .status()
                .unwrap()
                .success()
        );
        patch.map(|patch| audit.git(&["apply", patch.to_str().unwrap()]));
        audit.commit_all("The audit");
        findings(&audit)
    };
    assert_eq!(found(None), [""; 0]);
    let patches =
        std::fs::read_dir(folder.join("faults")).unwrap().map(|entry| entry.unwrap().path());
    let caught: Vec<_> = patches.map(|patch| (found(Some(patch.clone())), patch)).collect();
    assert!(
        !caught.is_empty() && caught.iter().all(|(findings, _)| !findings.is_empty()),
        "{caught:#?}"
    );
}
