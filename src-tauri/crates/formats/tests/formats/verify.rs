use baton_formats::verify::{self, State, State::*, Verify};

use crate::parse;

const SAMPLES: &str = "\n\nSamples: K-1, K-2, K-3\n";

fn deciding(markdown: &str) -> Option<Verify> {
    verify::deciding(verify::blocks(&parse(markdown)), |block| block.state)
}

fn block(body: &str) -> Verify {
    deciding(&format!("# A-01 — a pass\n\n## Verify block\n\n{body}")).unwrap()
}

fn counts(block: &Verify) -> Vec<u64> {
    block
        .groupings
        .iter()
        .flat_map(|grouping| &grouping.buckets)
        .map(|bucket| bucket.count)
        .collect()
}

/// Checks each body with three good samples after it, and reports every case that fails.
fn check(state: State, cases: &[(&str, u64, &[u64])]) {
    let failures = cases.iter().filter_map(|(body, total, expected)| {
        let block = block(&format!("{body}{SAMPLES}"));
        let found = (block.state, block.total, counts(&block));
        (found != (state, Some(*total), expected.to_vec()))
            .then(|| format!("{body:?} gave {found:?}"))
    });
    assert_eq!(failures.collect::<Vec<_>>().join("\n"), "");
}

/// Each form, once with counts that add up and once with one item lost.
#[test]
fn every_form_of_grouping_is_checked() {
    let forms = [
        "- Total items: 30\n- By bucket: keep 18, fix #",
        "- total items: 30\n- by bucket: keep: 18; fix: #",
        "* **Total items processed:** 30\n* **Counts by class:** keep=18, fix=#",
        "- **Total**: 30\n- **By label**: keep=18 fix=#",
        "1. Total rows: 30\n2. Breakdown: 18 kept and # fixed",
        "- Total: 30\n- By bucket: `keep` 18 · `fix` #",
        "- Total: 30\n- By bucket: keep 18 / fix #",
        "- Total: 30\n- By bucket: keep (18), fix (#)",
        "- Total: 30\n- By bucket: keep — 18, fix — #.",
        "- Total: 30\n- By bucket: ✅ keep **18**, 🔧 fix **#**",
        "- Total: 30\n- By bucket: keep 18 (60%), fix # (40 %)",
        "- Total: 30\n- By bucket: keep 18/30, fix #/30",
        "- Total: 30\n- By bucket: keep 18, fix # (5 dates, 2 owners)",
        "- Total: 30\n- By bucket: keep 18, fix #, of which 3 urgent",
        "- Total: 30\n- By bucket: keep 18 + fix # = 30 ✓",
        "- Total: 30\n- By bucket: keep 18,\n  fix #",
        "- Total: 30\n- By age: under 30 days 18, over 30 days #",
        "- Total: 30\n- By year: 2024: 18, 2025: #",
        "- Total: 30\n- By tier: tier 1: 18, tier 2: #",
        "- Total: 30\n- By level: p0 18, sev-2 #",
        "- Total: 30\n- By bucket: 保留 18、修正 #",
        "- Total: 30\n- By bucket: {keep: 18, fix: #}",
        "- Total: 30 (batch 2)\n- By bucket: keep 18, fix #\n- Took 25 minutes, on 2026-03-04",
        "- Total time: 45 min\n- Total items: 30\n- By bucket: keep 18, fix #",
        "- Total: 30\n- By bucket:\n  - keep: 18\n  - fix: #",
        "- Total: 30\n- By bucket:\n\t- 18 keep\n\t- # fix",
        "- Total: 30\n- By bucket:\n    - keep: 18, mostly 2 pages long\n    - fix: #\n        - date: 1\n        - owner: 2",
        "- Total: 30\n- By bucket:\n- keep: 18\n- fix: #",
        "- Total: 30\n  - keep: 18\n  - fix: #",
        "- Total: 30\n- Counts:\n  - severity: high 18, low #",
        "Total: 30\nBy bucket:\nkeep: 18\nfix: #",
        "**Total:** 30\n\n**By bucket**\n\n- keep 18\n- fix #",
        "Total: 30\n\n### By bucket\n\n- keep: 18\n- fix: #\n\n### Others",
        "> Total: 30\n> By bucket: keep 18, fix #",
        "- [x] Total: 30\n- [x] By bucket: keep 18, fix #",
        "Total: 30. By bucket: keep 18, fix #.",
        "Total: 30; by bucket: keep 18, fix #",
        "Total = 30 | By bucket: keep 18 | fix #",
        "Counts: total 30, keep 18, fix #",
        "Records reviewed: 30\nBy verdict: keep 18, fix #",
        "We processed 30 records. By verdict: keep 18, fix #.",
        "Invoices: 30 (18 paid, # open).",
        "30 invoices (paid 18, open #)",
        "30 invoices: 18 paid, # open.",
        "Total: 30 — 18 paid, # open",
        "Total: 30 = 18 paid + # open",
        "Total: 30, of which 18 paid and # open",
        "Input: 30. Loaded: 18. Held back: #.",
        "Input: 30 rows, loaded: 18, held back: #",
        "Input: 30 → 18 loaded + # held",
        "- Input rows: 30\n- Loaded: 18\n- Held: #\n- Took: 4 min",
        "| Bucket | Count |\n|---|--:|\n| keep | 18 |\n| fix | # |\n| **Total** | **30** |",
        "Total: 30\n\n| Bucket | Meaning | Share | Count |\n|---|---|---|---|\n| keep | fine | 60% | 18 |\n| fix | 2 faults | 40% | # |",
        "- Total: 30\n- By bucket:\n\n  | Bucket | n |\n  |---|---|\n  | keep | 18 |\n  | fix | # |",
        "| keep | fix | Total |\n|---|---|---|\n| 18 | # | 30 |",
        "| Check | Value |\n|---|---|\n| Total items | 30 |\n| By bucket | keep 18, fix # |",
        "- Total: 30 <!-- was 31 -->\n- By bucket: keep 18, fix #\n\n```\nTotal: 99\n```",
    ];
    for (last, state) in [(12, Ok), (11, Mismatch)] {
        let bodies: Vec<_> = forms
            .iter()
            .map(|form| {
                form.replace("###", "\0").replace('#', &last.to_string()).replace('\0', "###")
            })
            .collect();
        let counts = [18, last];
        check(
            state,
            &bodies.iter().map(|body| (body.as_str(), 30, &counts[..])).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn these_add_up() {
    check(
        Ok,
        &[
            ("Total: 21,000\nBy bucket: keep 19,500,fix 1,500", 21_000, &[19_500, 1_500]),
            (
                "Total: 2\u{a0}100\nBy bucket: оставить 2\u{202f}000, убрать 100",
                2_100,
                &[2_000, 100],
            ),
            ("Total: 2.100\nBy bucket: a 2'000, b 100", 2_100, &[2_000, 100]),
            ("Total: 1,20,000\nBy bucket: a 1,00,000, b 20,000", 120_000, &[100_000, 20_000]),
            ("Total: 5\nBy bucket: keep 5, drop none", 5, &[5, 0]),
            ("Interviews read: 14/14.", 14, &[14]),
            ("Checked all 14 of the 14 pages.", 14, &[14]),
            ("Processed 12 of 14 pages; 2 skipped.", 14, &[12, 2]),
            ("Total: 14 (all 14 kept)", 14, &[14]),
            ("Total: 9\nBy size: s 4, l 5\nBy owner: ana 8, ben 1", 9, &[4, 5, 8, 1]),
            (
                "Total files: 3\nBy type: csv 2, pdf 1\nTotal rows: 40\nBy bucket: keep 30, fix 10",
                3,
                &[2, 1, 30, 10],
            ),
            ("Total: 9\nBy bucket: keep 4, fix 5\nBy fix reason: date 3, owner 2", 9, &[4, 5]),
            ("Total: 9\nBy bucket: keep 4, fix 5\nErrors by type: timeout 1, parse 2", 9, &[4, 5]),
            (
                "Total: 9\nBy bucket: keep 4, fix 5\nFlagged 2 of 9. Tests: 3/4. Check: 4 + 5 = 9",
                9,
                &[4, 5],
            ),
            (
                "- Total: 9\n- By bucket: keep 4, fix 5\n- Stock afterwards:\n  - north: 210\n  - south: 95",
                9,
                &[4, 5],
            ),
            ("Files changed: 3. Tickets: 9 (4 new, 5 old).", 9, &[4, 5]),
            ("Batch 2 of 3. Total: 9. By bucket: keep 4, fix 5. Spot-checked 3 of 9.", 9, &[4, 5]),
        ],
    );
}

#[test]
fn these_do_not_add_up() {
    check(
        Mismatch,
        &[
            ("Processed 1,480 of 1,500 records.", 1_500, &[1_480]),
            ("Pages read: 7/8", 8, &[7]),
            ("Reviewed 12 out of 14; 2 remaining.", 14, &[12]),
            ("Total: 9\nBy bucket: keep 6, fix 5", 9, &[6, 5]),
            ("Total: 9\nBy size: s 4, l 5\nBy owner: ana 4, ben 1", 9, &[4, 5, 4, 1]),
            (
                "Total: 9\n\n| Bucket | Count |\n|---|---|\n| a | 4 |\n| b | 5 |\n| Total | 10 |",
                9,
                &[4, 5],
            ),
            ("Input: 9. Output: 8.", 9, &[8]),
        ],
    );
}

#[test]
fn what_reads_two_ways_is_neither_red_nor_green() {
    check(
        Unchecked,
        &[
            ("Total items: 40", 40, &[]),
            ("Scanned: 70 pages, 12 forms, 3 tables.", 70, &[]),
            ("Total: 500 (20 skipped)", 500, &[]),
            ("Total: 500 (from 3 files, 2 regions)", 500, &[]),
            ("- Total: 10\n- Changed: 6\n- With photos: 7", 10, &[]),
            ("Total: 10\nBy tag (may overlap): red 6, big 7", 10, &[6, 7]),
            ("Total: 10\nBy bucket: keep 6, the rest dropped", 10, &[6]),
            ("Total: 100\nBy bucket: keep ~60, fix about 35", 100, &[60, 35]),
            ("Total: about 100\nBy bucket: keep 60, fix 35", 100, &[60, 35]),
            ("Total: 500\nBy tier: tier 1 200, tier 2 300", 500, &[1_200, 2_300]),
            ("Input: 40. Loaded: 38. Held: 2. Retries: 5.", 40, &[38, 2, 5]),
            ("Input: 3 files. Output: 400 rows.", 3, &[400]),
            (
                "Total: 10\n\n| Bucket | Before | After |\n|---|---|---|\n| a | 3 | 4 |\n| b | 3 | 4 |",
                10,
                &[3, 3],
            ),
        ],
    );
}

#[test]
fn unfinished_blocks_are_incomplete() {
    for body in [
        "",
        "As in A-02.",
        "Must state the total, counts by bucket and 3 random samples by ID.",
        "- Total items: <N>\n- By bucket: —\n- Random samples (3): …",
        "- Total items: 9\n- By bucket: keep N, fix N\n- Samples: K-1, K-2, K-3",
        "- Total items: 9\n- By bucket: keep 9\n- Samples: K-1, k-1, K-2",
        "- Total items: 9\n- By bucket: keep 9\n- Samples: K-1 (see K-2, K-3)",
        "- Total items: 9\n- By bucket: keep 9\n- 3 random samples checked by hand",
        "- Total items: 9\n- By bucket: keep 9\n- Samples: <id>, <id>, <id>",
        "- By bucket: keep 9\n- Samples: K-1, K-2, K-3",
    ] {
        assert_eq!(block(body).state, Incomplete, "{body}");
    }
    assert_eq!(block("Total: 1\nBy bucket: keep 1\nSample: K-1").state, Ok);
    assert_eq!(block("Total: 0\nBy bucket: keep 0\nSamples: none").state, Ok);
}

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

#[test]
fn a_block_starts_at_a_heading_or_bold_label() {
    let body = "- Total: 4\n- By class: a 1, b 3\n- Samples: K-1, K-2, K-3\n";
    for opening in [
        "## verify",
        "#### 🔎 Verification results",
        "## 5. VERIFY-BLOCK",
        "**Verify block**",
        "**Verification:**",
        "**Verify**:",
        "Verify\n------",
        "## Verify the backup\n\nIt is there.\n\n## Verify",
    ] {
        let markdown = format!("# A-01\n\n{opening}\n\n{body}\n## Notes\n\nTotal: 77\n");
        assert_eq!(
            deciding(&markdown).map(|block| (block.state, block.total)),
            Some((Ok, Some(4))),
            "{opening}"
        );
    }
    for opening in [
        "~~~\n## Verify\n~~~",
        "<!--\n## Verify\n-->",
        "**Verify** the list.",
        "**Verified by:** Ana",
        "## How to verify",
    ] {
        assert_eq!(deciding(&format!("# A-01\n\n{opening}\n\n{body}")), None, "{opening}");
    }
    assert_eq!(
        deciding(
            "**Verify:** Rows: 4 (1 a, 3 b). Samples: K-1, K-2, K-3\n\n**Notes:** By bucket: x 9"
        )
        .unwrap()
        .state,
        Ok
    );
    assert_eq!(block(&format!("```text\n{body}```")).state, Ok);
    assert_eq!(block(&format!("Fill in like this:\n\n```\n{body}```")).state, Incomplete);
}

#[test]
fn of_several_blocks_a_mismatch_decides() {
    let markdown = format!(
        "# A\n\n## Verify 1\n\nRows: 4 (1 a, 3 b){SAMPLES}\n## Verify 2\n\nRows: 9 (1 a, 3 b){SAMPLES}"
    );
    let block = deciding(&markdown).unwrap();
    assert_eq!((block.state, block.line, block.last_line, block.gap()), (Mismatch, 9, 13, Some(5)));
    assert_eq!(block.headline, "Counts don't add up: 5 rows are unaccounted for");
}

#[test]
fn the_result_table_is_counted_again() {
    let state = |cells: &[&str], buckets: &str| {
        let rows: String =
            cells.iter().zip(1..).map(|(cell, n)| format!("| K-{n} | {cell} |\n")).collect();
        let result = format!("## Results\n\n| ID | Verdict |\n|---|---|\n{rows}");
        deciding(&format!("# A\n\n{result}\n## Verify\n\nTotal: 4\nBy bucket: {buckets}{SAMPLES}"))
            .unwrap()
            .state
    };
    assert_eq!(state(&["keep", "**Keep**", "fix (date)", "🔧 fix"], "keep 2, fix 2"), Ok);
    assert_eq!(state(&["keep", "keep", "keep", "dropped"], "keep 3, drop 1"), Ok);
    assert_eq!(state(&["a", "b", "c", "d"], "keep 3, fix 1"), Ok);
    assert_eq!(state(&["keep", "fix"], "keep 3, fix 1"), Ok);
    assert_eq!(state(&["keep", "keep", "fix", "fix"], "keep 3, fix 1"), Mismatch);
    assert_eq!(state(&["keep", "keep", "fix", "drop"], "keep 2, fix 2"), Mismatch);
    assert_eq!(state(&["keep", "keep", "keep", "keep"], "keep 3, fix 1"), Mismatch);
}

#[test]
fn only_n_of_m_can_be_merely_short() {
    assert!(block("Processed 8 of 10.\nBy bucket: keep 5, fix 3").is_only_short);
    assert!(!block("Processed 8 of 10.\nBy bucket: keep 5, fix 2").is_only_short);
    assert!(!block("Processed 12 of 10.").is_only_short);
}

#[test]
fn an_uneven_split_is_noted() {
    let block = block(&format!(
        "- Total: 9\n- By bucket:\n  - keep: 4\n  - fix: 5\n    - date: 1\n    - owner: 2{SAMPLES}"
    ));
    assert_eq!(
        (block.state, block.notes),
        (Ok, vec!["The counts under “fix” come to 3, not 5.".to_owned()])
    );
}

#[test]
#[ignore = "needs BATON_VERIFY_CASES, the path of a JSON list of {name, markdown, state, total, counts}"]
fn cases_from_a_file() {
    let file = std::fs::read(std::env::var("BATON_VERIFY_CASES").unwrap()).unwrap();
    let cases: Vec<serde_json::Value> = serde_json::from_slice(&file).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let block = deciding(case["markdown"].as_str().unwrap());
        let mut found = case.clone();
        found["state"] = serde_json::json!(block.as_ref().map_or(Missing, |block| block.state));
        found["total"] = serde_json::json!(block.as_ref().and_then(|block| block.total));
        if case.get("counts").is_some() {
            found["counts"] = serde_json::json!(block.as_ref().map(counts).unwrap_or_default());
        }
        assert_eq!(found, case);
    }
}
