//! How a verify block is tied to the result: its samples, and the recount.

use baton_formats::verify::{State::*, Verify};

use crate::verify::{SAMPLES, block, deciding};

#[test]
fn samples_are_found_in_every_form() {
    for samples in [
        "Random samples (3): K-1, K-2 and K-3.",
        "Samples: K-1 K-2 K-3",
        "Samples: K-1 (late, 2 days); K-2 (\"a, b\"); K-3 → keep",
        "Samples: K-1: renews in May, 12 seats. K-2: no owner. K-3: copy of K-9.",
        "Samples: keep K-1, fix K-2, drop K-3",
        "Samples: \"K-1\", [K-2](a.csv), **K-3**",
        "Spot checks: `K-1` § aims, `K-2` § method, `K-3` § limits",
        "Sampled K-1, K-2, K-3 at random.",
        "**Samples**\nK-1, K-2, K-3",
        "Sample 1: K-1\nSample 2: K-2\nSample 3: K-3",
        "- Samples:\n  1. K-1 — fine, like K-7\n  2. `K-2`: \"no owner\"\n  3. K-3",
        "Samples:\n\n- K-1, K-2, K-3",
        "- Samples:\n- K-1\n- K-2\n- K-3",
        "**Samples**\n\n| # | ID | Bucket |\n|---|---|---|\n| 1 | K-1 | keep |\n| 2 | K-2 | fix |\n| 3 | K-3 | fix |",
    ] {
        let block = block(&format!("Total: 9 (4 keep, 5 fix)\n\n{samples}"));
        let ids: Vec<_> = block.samples.iter().map(|sample| sample.id.as_str()).collect();
        assert_eq!((block.state, ids), (Ok, vec!["K-1", "K-2", "K-3"]), "{samples}");
    }
    let inline =
        "**Verify block:** 40 items total; by bucket: keep 30, fix 10; samples K-1, K-2, K-3.";
    assert_eq!(deciding(inline).unwrap().state, Ok);
    let pages = block("Total: 9\nSamples: https://x.org/, https://y.org/ (slow), https://z.org/.");
    let ids: Vec<_> = pages.samples.iter().map(|sample| sample.id.as_str()).collect();
    assert_eq!(ids, ["https://x.org/", "https://y.org/", "https://z.org/"]);
    assert_eq!(
        block("Total: 6\nBy kind: total-loss 2, partial 4\nSamples: Makefile, main.rs, GPL-3")
            .state,
        Ok
    );
    let named = block("Total: 9\nSamples: Alder Ltd, row 12, #40");
    assert_eq!(
        named
            .samples
            .iter()
            .map(|sample| (sample.id.as_str(), sample.is_exact))
            .collect::<Vec<_>>(),
        [("Alder Ltd", false), ("row 12", false), ("#40", false)]
    );
    assert_eq!(
        block("Total: 9\nSamples: api/user.ts, README.md, 10442")
            .samples
            .iter()
            .filter(|sample| sample.is_exact)
            .count(),
        3
    );
}

/// A block under a Result table with a row for each of `cells`.
fn recounted(head: &str, cells: &[&str], claims: &str) -> Verify {
    let rule = "---|".repeat(head.split('|').count());
    let rows: String =
        cells.iter().zip(1..).map(|(cell, n)| format!("| K-{n} | {cell} |\n")).collect();
    let result = format!("## Results\n\n| ID | {head} |\n|---|{rule}\n{rows}");
    deciding(&format!("# A\n\n{result}\n## Verify\n\n{claims}{SAMPLES}")).unwrap()
}

#[test]
fn the_result_table_is_counted_again() {
    let state = |cells: &[&str], buckets: &str| {
        recounted("Verdict", cells, &format!("Total: 4\nBy bucket: {buckets}")).state
    };
    assert_eq!(state(&["keep", "**Keep**", "fix (date)", "🔧 fix"], "keep 2, fix 2"), Ok);
    assert_eq!(state(&["keep", "keep", "keep", "dropped"], "keep 3, drop 1"), Ok);
    assert_eq!(state(&["a", "b", "c", "d"], "keep 3, fix 1"), Ok);
    assert_eq!(state(&["keep", "fix"], "keep 3, fix 1"), Ok);
    assert_eq!(state(&["keep", "keep", "fix", "fix"], "keep 3, fix 1"), Mismatch);
    assert_eq!(state(&["keep", "keep", "fix", "drop"], "keep 2, fix 2"), Mismatch);
    assert_eq!(state(&["keep", "keep", "keep", "keep"], "keep 3, fix 1"), Mismatch);
    assert_eq!(state(&["keep", "keep", "keep", ""], "keep 3, fix 1"), Mismatch);
    assert_eq!(state(&["low", "low", "low", "medium"], "low 3, high 1"), Mismatch);
    assert_eq!(state(&["low", "low", "low", "medium"], "low 3, other 1"), Ok);
    assert_eq!(
        state(&["risk-low", "risk-low", "risk-low", "risk-high"], "low 2, high 2"),
        Mismatch
    );
    assert_eq!(state(&["low", "low", "low", "high |\n| **Total** | 4"], "low 2, high 2"), Mismatch);
    assert_eq!(state(&["keep", "keep", "keep", "TODO"], "keep 3, fix 1"), Mismatch);
    assert_eq!(state(&["keep", "keep", "keep", ""], "keep 3, unlabelled 1"), Ok);
    assert_eq!(state(&["keep", "keep", "fix", "fix"], "kept 3, fixed 1"), Mismatch);
    assert_eq!(
        state(&["keep", "drop", "add", "merge"], "kept 1, dropped 1, added 1, merged 1"),
        Ok
    );
    assert_eq!(state(&["drop", "drop", "add", "add"], "dropped 3, added 1"), Mismatch);
}

#[test]
fn the_recount_takes_the_column_that_the_label_names() {
    let cells = ["keep | keep", "keep | fix", "fix | fix", "keep | fix", "keep | keep"];
    let state = |list: &str| recounted("Old | New", &cells, &format!("Total: 5\n{list}")).state;
    assert_eq!(state("By new label: keep 4, fix 1"), Mismatch);
    assert_eq!(state("By new label: keep 2, fix 3"), Ok);
    assert_eq!(state("By old label: keep 4, fix 1"), Ok);
}

#[test]
fn the_recount_names_the_rows_that_are_left_out() {
    let cells = ["keep", "fix", "drop", "keep"];
    assert_eq!(
        recounted("Label", &cells, "Total items: 4\nBy label: keep 2, fix 1").notes,
        ["Counting the items again gives 1 “drop”, which the evidence leaves out."]
    );
}
