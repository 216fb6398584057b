use baton_formats::verify::{self, State, State::*, Verify};

use crate::parse;

pub const SAMPLES: &str = "\n\nSamples: K-1, K-2, K-3\n";

pub fn deciding(markdown: &str) -> Option<Verify> {
    verify::blocks(&parse(markdown)).into_iter().min_by_key(Verify::rank)
}

pub fn block(body: &str) -> Verify {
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
        "Total: 30\nBy year: 2022 (18), 2023 (#)",
        "Total: 30\nBy priority: 1 (18), 2 (#)",
        "- Total: 30\n- By HTTP status:\n  - 200 (18)\n  - 404 (#)",
        "- Total: 30\n  - keep: 18\n  - fix: #\n  - Note: 1 borderline case was put in fix",
        "- Total: 30\n- By bucket:\n  - keep: 18\n  - fix: #\n  - Note: 3 were borderline",
        "- Total: 30\n  - keep: 18\n  - fix: #\n  - (1 borderline case was put in fix)",
        "- Total: 30\n- By kind:\n  - Tasks: 18\n  - Notes: #",
        "Total: 30\nBy bucket: keep 18, fix #; 2 flagged for review",
        "Total: 30\nBy bucket: keep 18, fix #, see note 1",
        "Total: 30\nBy bucket: keep 18, see later #",
        "Total: 30\nBy kind: note: 18 items, comments: # threads",
        "Total: 30\nBy top-level folder: docs 18, api #",
        "Total: 30\nBy bucket (no overlap): keep 18, fix #",
        "Total: 30\nSeverity counts: high 18, low #",
        "Total: 30 invoices\n\n| Bucket | Rows |\n|---|---|\n| keep | 18 |\n| fix | # |",
        "Total files scanned: 29\nTotal findings: 30\nFindings by severity: high 18, low #",
        "### Total\n30 items\n### Counts by bucket\n- keep — 18\n- fix — #\n### Others",
        "**Total items**\n30\n\n**By bucket**\nkeep 18, fix #",
        "**Input**\n30 rows\n\n**Loaded**\n18\n\n**Held**\n#",
        "- Input: 30 rows\n- Migrated: 18\n- Skipped: #\n- Batches: 1",
        "- Input: 3 files, 30 rows\n- Loaded: 18\n- Rejected: #",
        "- Input: 3 files (30 rows)\n- Loaded: 18\n- Rejected: #",
        "- Input: 30 rows, 4 columns\n- Loaded: 18\n- Rejected: #",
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
            ("- Converted: 480/500\n- Failed: 20/500", 500, &[480, 20]),
            ("- Converted: 480/500\n- Archived: 20/500", 500, &[480, 20]),
            ("Converted 480 of 500 records. 20 of 500 failed validation.", 500, &[480, 20]),
            ("- Total: 500\n- Passed: 480/500\n- Failed: 20/500", 500, &[480, 20]),
            ("- Processed 480 of 500\n- Skipped: 20", 500, &[480, 20]),
            ("- Input: 500 rows\n- Migrated: 500\n- Tests run: 12", 500, &[500]),
            ("- Input: 3 files, 500 rows\n- Loaded: 2\n- Rejected: 1", 3, &[2, 1]),
            ("500 rows in, 500 rows out.", 500, &[500]),
            (
                "I reviewed all 214 invoices. Of these, 190 matched, 18 mismatched, and 6 were unreadable.",
                214,
                &[190, 18, 6],
            ),
            (
                "Total files scanned: 12\nTotal findings: 40\nBy severity: high 30, low 10",
                40,
                &[30, 10],
            ),
            ("Total: 40\nTotal links: 35\nBy bucket: keep 30, fix 10", 40, &[30, 10]),
            ("Input: 12 PDFs\nTotal clauses: 340\nBy type: a 300, b 40", 340, &[300, 40]),
            (
                "Total: 9 files\n\n| Bucket | Files | Lines |\n|---|---|---|\n| a | 4 | 90 |\n| b | 5 | 70 |",
                9,
                &[4, 5],
            ),
            (
                "| Source | In | Loaded | Held |\n|---|---|---|---|\n| a | 4 | 3 | 1 |\n| b | 5 | 5 | 0 |\n| Total | 9 | 8 | 1 |",
                9,
                &[4, 5],
            ),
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
            ("500 rows in, 480 rows out.", 500, &[480]),
            ("- Converted: 470/500\n- Failed: 20/500", 500, &[470]),
            ("- Processed: 480/500\n- Flagged: 20/500\n- Fixed: 20/500", 500, &[480]),
            ("- Input: 500\n- Kept: 480\n- Missing: 20 (unaccounted for)", 500, &[480]),
            (
                "| Source | Rows in | Rows out |\n|---|---|---|\n| a | 30 | 30 |\n| b | 30 | 22 |\n| Total | 60 | 60 |",
                60,
                &[30, 22],
            ),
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
            ("- Input: 12 PDFs\n- Extracted: 340 clauses", 12, &[340]),
            ("Input: 40. Loaded: 33. Held: 2. Retries: 5.", 40, &[33, 2, 5]),
            ("Total: 40\nTotal links: 35\nBy bucket: keep 30, fix 5", 40, &[30, 5]),
            ("Total: 38 (expected 40)\nBy bucket: keep 28, fix 10", 38, &[28, 10, 38]),
            ("Total: 40\nBy bucket: keep 30, fix 8; 2 flagged for review", 40, &[30, 8]),
            ("Total: 30\nBy tier: tier 1 (10), tier 2 (20)", 30, &[1, 2]),
            ("Reviewed all 214 invoices. Of these, 9 were late and 3 unsigned.", 214, &[]),
            (
                "Total: 40 files (12,300 lines, 85 functions)\nBy status: open 30, closed 10",
                40,
                &[12_300, 85, 30, 10],
            ),
            (
                "Total: 40 pages (12 authors, 3 spaces)\nBy status: open 30, closed 10",
                40,
                &[12, 3, 30, 10],
            ),
            (
                "Total: 40\nBy bucket: keep 30, fix 10\n\n| Table | Rows |\n|---|---|\n| users | 1200 |\n| orders | 5400 |",
                40,
                &[30, 10, 1_200, 5_400],
            ),
            (
                "| Source | Rows in | Rows out |\n|---|---|---|\n| a | 30 | 30 |\n| b | 30 | 22 |\n| Total | 60 | 52 |",
                60,
                &[30, 30],
            ),
            (
                "Total: 60\n\n| Bucket | Before | After |\n|---|---|---|\n| keep | 30 | 40 |\n| fix | 30 | 15 |",
                60,
                &[30, 30],
            ),
            (
                "Total: 10\n\n| Bucket | Before | After |\n|---|---|---|\n| a | 3 | 4 |\n| b | 3 | 4 |",
                10,
                &[3, 3],
            ),
        ],
    );
}

#[test]
fn a_loss_between_input_and_output_has_to_be_accounted_for() {
    for totals in [
        "- Total in: 500\n- Total out: 480",
        "- Input: 500 rows\n- Total processed: 480",
        "- Input: 500 invoices\n- Total items processed: 480",
        "- Total processed: 480\n- Input: 500 rows",
        "- Total items processed: 480 (out of 500 in the input)",
    ] {
        for (other, expected) in [
            ("", (Mismatch, Some(500), Some(20))),
            ("- Skipped: 15", (Mismatch, Some(500), Some(5))),
            ("- Batches: 20", (Mismatch, Some(500), Some(20))),
            ("- Skipped: 20", (Ok, Some(480), None)),
            ("- Total skipped: 20", (Ok, Some(480), None)),
            ("- Duplicates removed: 15\n- Failed: 5", (Ok, Some(480), None)),
            ("- Skipped: 20\n- Errors: 3", (Unchecked, Some(480), None)),
        ] {
            let body = format!("{totals}\n{other}\n- By bucket: keep 400, fix 80{SAMPLES}");
            let block = block(&body);
            assert_eq!((block.state, block.total, block.gap()), expected, "{body}");
        }
    }
    for (body, state) in [
        ("Input: 500\nTotal processed: 480 (20 skipped)\nBy bucket: keep 400, fix 80", Ok),
        ("Input: 500\nTotal processed: 480\nBy bucket: keep 400, fix 80, skip 20", Ok),
        ("Input: 500\nTotal processed: 480\nBy bucket: keep 400, fix 100", Unchecked),
        ("Input: 500, skipped 15\nTotal processed: 470\nBy bucket: keep 400, fix 70", Mismatch),
        ("Input: 500\nDuplicates: 20\nTotal after duplicates: 480\nBy bucket: keep 480", Ok),
        ("Inputs: 2\nTotal processed: 480\nBy bucket: keep 400, fix 80", Unchecked),
        ("Total processed: 480\nBy bucket: keep 400, fix 80\nOpted in: 520", Ok),
        ("Input: 500 rows\nTotal: 480\nBy bucket: keep 400, fix 80", Unchecked),
        ("Input: 500 rows\nTotal findings: 480\nBy bucket: keep 400, fix 80", Ok),
    ] {
        assert_eq!(block(&format!("{body}{SAMPLES}")).state, state, "{body}");
    }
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
        "- Total: 9\n- By bucket: keep 9\n- Samples: will add after review, time ran out, sorry",
        "- By bucket: keep 9\n- Samples: K-1, K-2, K-3",
    ] {
        assert_eq!(block(body).state, Incomplete, "{body}");
    }
    assert_eq!(block("Total: 1\nBy bucket: keep 1\nSample: K-1").state, Ok);
    assert_eq!(block("Total: 0\nBy bucket: keep 0\nSamples: none").state, Ok);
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
        assert_eq!(deciding(&format!("# A-01\n\n{opening}\n\n- Total: 4\n")), None, "{opening}");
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
fn only_n_of_m_can_be_merely_short() {
    assert!(block("Processed 8 of 10.\nBy bucket: keep 5, fix 3").is_only_short);
    assert!(!block("Processed 8 of 10.\nBy bucket: keep 5, fix 2").is_only_short);
    assert!(block("Total processed: 8 (out of 10)\nBy bucket: keep 5, fix 3").is_only_short);
    assert!(!block("Processed 12 of 10.").is_only_short);
}

#[test]
fn an_uneven_split_is_noted() {
    let block = block(&format!(
        "- Total: 9\n- By bucket:\n  - keep: 4\n  - fix: 5\n    - date: 1\n    - owner: 2{SAMPLES}"
    ));
    assert_eq!(
        (block.state, block.notes),
        (Ok, vec!["The counts under “fix” add up to 3, not 5.".to_owned()])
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
