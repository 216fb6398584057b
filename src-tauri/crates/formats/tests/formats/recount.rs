//! Blocks as people write them, held against the items.

use baton_formats::verify::State::*;
use baton_formats::verify::{self, Check, Checked, FaultKind};

use crate::parse;

const TABLE: &str = "| ID | Points | Verdict |\n|---|---|---|\n| K-1 | 3 | keep |\n| K-2 | 5 | keep |\n\
    | K-3 | 1 | drop |\n| K-4 | 2 | keep |\n| K-5 | 8 | drop |\n";
const BLOCK: &str = "## Verify\n\n- Total: 5\n- By verdict: keep 3, drop 2\n- Samples: K-1 (keep), K-3 (drop), K-4 (keep)\n";

fn deciding(text: &str) -> Option<Checked> {
    verify::check(&parse(text), &[]).into_iter().min_by_key(Checked::rank)
}

#[track_caller]
fn checked(body: &str, block: &str) -> Checked {
    deciding(&format!("# Stories\n\n{body}\n{block}")).expect(block)
}

#[test]
fn a_block_is_read_in_any_form_and_language() {
    for block in [
        BLOCK,
        "## Self-check\n\nTotal: 5. keep 3, drop 2. Samples: K-1, K-3, K-4.",
        "**Sanity checks:** 5 items (3 keep, 2 drop); samples K-1, K-3, K-4",
        "<details><summary>Verify</summary>\n\n- Total: 5\n- keep: 3\n- drop: 2\n- Samples: K-1, K-3, K-4\n\n</details>",
        "## Checks\n\nI went through five stories: three keep and two drop. I re-read K-1, K-3 and K-4.",
        "## Verify\n\n```json\n{\"total\": 5, \"counts\": {\"keep\": 3, \"drop\": 2}, \"samples\": [\"K-1\", \"K-3\", \"K-4\"]}\n```",
        "## Verify\n\n```yaml\ntotal: 5\ncounts:\n  keep: 3\n  drop: 2\nsamples: [K-1, K-3, K-4]\n```",
        "<details><summary><b>Verify</b>: 5 stories processed</summary>\n\nkeep: 3<br>\ndrop: 2<br>\nsamples: K-1, K-3, K-4\n\n</details>",
        "## Verify\n\n- Total: 5\n- Buckets: keep 3 | drop 2 | hold 0\n- Samples: K-1, K-3, K-4",
        "### Sanity check\n\nWent through all 5 stories: keep ×3, drop ×2. Pulled K-1, K-3, K-4 at random.",
        "## Control totals\n\n| Lines processed | keep | drop |\n|---|---|---|\n| 5 | 3 | 2 |\n\nVouched at random: K-1, K-3, K-4.",
        "## Verify\n\n| Stories seen | keep | drop | Samples |\n|---|---|---|---|\n| 5 | 3 | 2 | K-1, K-3, K-4 |",
        "#### VERIFY\nStories seen ... 5\nKeep ........... 3\nDrop ........... 2\nSamples ........ K-1, K-3, K-4",
        "## Verify\n\nStories processed (n = 5): keep (n = 3), drop (n = 2).\n\nRandom sample: K-1, K-3, K-4.",
        "## Verify\n\n```python\ntotal = 5\ncounts = {'keep': 3, 'drop': 2}\nsamples = ['K-1', 'K-3', 'K-4']\n```",
        "## Verify\n\n- Total: 5\n- By verdict: 3 keep, 2 drop, so 2 stories need work\n- Samples: K-1, K-3, K-4",
        "## Проверка\n\n- Всего: 5\n- По решению: keep 3, drop 2\n- Примеры: K-1, K-3, K-4",
        "## Prüfung\n\n- Insgesamt: 5\n- Nach Urteil: keep 3, drop 2\n- Stichproben: K-1, K-3, K-4",
        "## Verificación\n\n- Total: 5\n- Por veredicto: keep 3, drop 2\n- Muestras: K-1, K-3, K-4",
        "## Vérification\n\n- Total : 5\n- Par verdict : keep 3, drop 2\n- Échantillons : K-1, K-3, K-4",
        "## Verificação\n\n- Total: 5\n- Por veredito: keep 3, drop 2\n- Amostras: K-1, K-3, K-4",
        "## 验证\n\n- 总数：5\n- 按结论：keep 3，drop 2\n- 抽样：K-1、K-3、K-4",
        "## 検証\n\n- 合計：５件\n- 内訳：keep 3、drop 2\n- サンプル：K-1、K-3、K-4",
        "## Tarkistus\n\n- Yhteensä: 5\n- Luokittain: keep 3, drop 2\n- Otokset: K-1, K-3, K-4",
    ] {
        let honest = checked(TABLE, block);
        assert_eq!((honest.block.state, honest.block.total), (Ok, Some(5)), "{block}");
        assert_eq!(
            honest.recount.checked,
            [Check::Sums, Check::Recount, Check::Samples],
            "{block}"
        );
        let short = TABLE.replace("| K-2 | 5 | keep |\n", "");
        assert_eq!(checked(&short, block).block.state, Mismatch, "{block}");
    }
}

#[test]
fn labels_that_differ_only_in_a_voicing_mark_are_counted_apart() {
    let relabel = |text: &str| text.replace("keep", "パス").replace("drop", "バス");
    let (table, block) = (relabel(TABLE), relabel(BLOCK));
    assert_eq!(checked(&table, &block).block.state, Ok);
    let changed = table.replace("5 | パス", "5 | バス");
    assert_eq!(checked(&changed, &block).block.state, Mismatch);
}

#[test]
fn each_fault_is_named_with_its_lines() {
    use FaultKind::*;
    let whole = format!("# Stories\n\n{TABLE}\n{BLOCK}");
    for (old, new, kind, message, lines) in [
        (
            "| K-2 | 5 | keep |\n",
            "",
            Total,
            "The total is 5, but the artifact lists 4 items, and K-2 is missing",
            &[5, 6][..],
        ),
        ("K-2 | 5", "K-1 | 3", Repeated, "K-1 is listed twice", &[5, 6]),
        (
            "5 | keep",
            "5 | drop",
            Grouping,
            "The counts don't match the items: a recount gives 2 “keep”, not 3; 3 “drop”, not 2",
            &[6, 7, 9],
        ),
        ("K-4 (keep)", "K-9 (keep)", Sample, "The sample K-9 is not among the items", &[]),
        (
            "K-4 (keep)",
            "K-4 (drop)",
            Sample,
            "The sample K-4 is described as “drop”, but the item itself is labelled “keep”",
            &[8],
        ),
        ("keep 3, drop 2", "keep 3 (70%), drop 2 (40%)", Percentage, "3 of 5 is 60%, not 70%", &[]),
        (
            "- Samples",
            "- Total points: 21\n- Samples",
            Sum,
            "The column Points adds up to 19, not 21",
            &[],
        ),
        (
            "8 | drop |\n",
            "8 | drop |\n| Total | 20 | |\n",
            Sum,
            "The column Points adds up to 19, not 20",
            &[10],
        ),
    ] {
        let Checked { block, recount, .. } = deciding(&whole.replace(old, new)).unwrap();
        let fault = recount.faults.first().expect(message);
        assert_eq!((block.state, block.headline.as_str()), (Mismatch, message));
        assert_eq!((fault.kind, &fault.lines[..]), (kind, lines), "{message}");
    }
}

#[test]
fn honest_work_raises_no_alarm() {
    let second_table = format!(
        "{TABLE}\n## Tools\n\n| Tool | Version |\n|---|---|\n| grep | 3.8 |\n| sed | 4.9 |\n"
    );
    let two_tags = "| ID | Tags |\n|---|---|\n| K-1 | ui, api |\n| K-2 | ui |\n| K-3 | api |\n";
    for (body, block, total, is_recounted) in [
        (&*format!("{TABLE}| **Total** | 19 | |\n"), BLOCK, 5, true),
        (&second_table, BLOCK, 5, true),
        (TABLE, &*BLOCK.replace("keep 3, drop 2", "keep 3 (60%), drop 2 (40%)"), 5, true),
        (
            TABLE,
            &BLOCK.replace("Total: 5", "Reviewed 5 of 5 flagged stories (out of 423)"),
            5,
            true,
        ),
        (
            two_tags,
            "## Verify\n\n- Total: 3\n- By tag: ui 2, api 2\n- Samples: K-1, K-2, K-3",
            3,
            true,
        ),
        (
            "| ID | From | To |\n|---|---|---|\n| K-2 | drop | keep |\n",
            "## Verify\n\n- Total items: 1\n- Class totals afterwards: keep 30, drop 20\n- Samples: K-2",
            1,
            true,
        ),
        (
            &format!("The top 5 of 200:\n\n{TABLE}"),
            &BLOCK.replace("Total: 5", "Total: 200").replace("keep 3, drop 2", "keep 150, drop 50"),
            200,
            false,
        ),
    ] {
        let Checked { block: found, recount, .. } = checked(body, block);
        assert_eq!(
            (found.state, found.total, recount.has_recounted()),
            (Ok, Some(total), is_recounted),
            "{block}: {}",
            found.headline
        );
    }
}

#[test]
fn the_headline_says_how_far_it_was_checked_and_names_failures() {
    assert_eq!(checked(TABLE, BLOCK).block.headline, "5 items, recounted");
    let unlisted = checked("", BLOCK);
    assert_eq!(unlisted.block.headline, "Counts add up to 5, but the items could not be recounted");
    assert_eq!(unlisted.recount.checked, [Check::Sums]);
    let [table, block] =
        [TABLE, BLOCK].map(|text| text.replace("keep", "passed").replace("drop", "failed"));
    assert_eq!(checked(&table, &block).block.headline, "5 items, recounted, with 2 failed");
}

#[test]
fn a_block_that_cannot_be_read_is_unchecked_and_not_missing() {
    for block in [
        "```toml\n[verify]\ntotal = 5\n\n[verify.counts]\nkeep = 3\ndrop = 2\n```",
        "## Verify\n\nGesamt: 19 Punkte aus 5 Stories\n\n- keep: 3\n- drop: 2\n- Samples: K-1, K-3, K-4",
    ] {
        assert!(matches!(checked(TABLE, block).block.state, Ok | Unchecked), "{block}");
    }
    let block = checked("", "## Self-check\n\nWent over 40, then 12 again, and 3 stood out.").block;
    assert_eq!(block.state, Unchecked, "{}", block.headline);
}

#[test]
fn samples_may_be_mere_numbers_and_a_total_needs_no_word() {
    for samples in [
        "My samples were #2 (keep), #4 (keep) and #5 (drop).",
        "For the samples I went back to stories 1, 3 and 5.",
    ] {
        let block =
            checked("", &format!("## Verify\n\nTotal: 5. By verdict: keep 3, drop 2. {samples}"))
                .block;
        assert_eq!(block.state, Ok, "{}", block.headline);
    }
    for (total, state) in [("1.340", Ok), ("1.240", Mismatch)] {
        let counts = "- regadío: 402\n- secano: 715\n- barbecho: 223";
        let block = format!(
            "## Comprobación\n\nSe miraron {total} fincas.\n\n{counts}\n\nMuestras: P-1, P-6, P-9."
        );
        assert_eq!(checked("", &block).block.state, state, "{total}");
    }
}

#[test]
fn a_jsonl_file_with_a_broken_line_is_not_recounted_and_one_that_holds_a_list_is() {
    let verdicts = ["keep", "keep", "drop", "keep", "drop"].into_iter().zip(1..);
    let rows = Vec::from_iter(
        verdicts.map(|(verdict, at)| format!(r#"{{"id": "K-{at}", "verdict": "{verdict}"}}"#)),
    );
    for (text, is_recounted) in [
        (rows.join("\n"), true),
        (format!("[\n{}\n]", rows.join(",\n")), true),
        (format!("[{}]", rows.join(", ")), true),
        (rows.join("\n") + ",", false),
    ] {
        let data = baton_formats::listing::in_data(&[("items.jsonl".to_owned(), text.clone())]);
        let one = verify::check(&parse(BLOCK), &data).remove(0);
        assert_eq!((one.block.state, one.recount.has_recounted()), (Ok, is_recounted), "{text}");
    }
}

#[test]
#[ignore = "needs BATON_ARTIFACT_CASES, the path of a JSON list of {name, markdown, honest, fault}"]
fn artifacts_from_a_file() {
    let file = std::fs::read(std::env::var("BATON_ARTIFACT_CASES").unwrap()).unwrap();
    let cases: Vec<serde_json::Value> = serde_json::from_slice(&file).unwrap();
    let mut misjudged = Vec::new();
    for case in &cases {
        let found = deciding(case["markdown"].as_str().unwrap());
        let (state, headline) =
            found.map_or((Missing, String::new()), |one| (one.block.state, one.block.headline));
        let line = format!(
            "{} {state:?}: {headline} ({})",
            case["name"],
            case["fault"].as_str().unwrap_or("honest")
        );
        let is_right = if case["honest"] == true {
            matches!(state, Ok | Unchecked)
        } else {
            state == Mismatch
        };
        println!("{} {line}", if is_right { "right" } else { "WRONG" });
        misjudged.extend((!is_right).then_some(line));
    }
    assert!(
        !cases.is_empty() && misjudged.is_empty(),
        "{} of {} are misjudged",
        misjudged.len(),
        cases.len()
    );
}
