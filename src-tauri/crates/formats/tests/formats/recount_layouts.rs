//! One item that is dropped, doubled or relabelled is caught, in whatever layout the items stand.

use baton_formats::listing;
use baton_formats::verify::{self, Checked, State};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::parse;

const LABELS: [&str; 3] = ["keep", "rewrite", "retire"];

type Item = (String, &'static str);
type Layout = fn(&[Item]) -> String;

fn each(items: &[Item], line: impl Fn(&str, &str) -> String) -> String {
    items.iter().map(|(id, label)| line(id, label)).collect()
}

fn grouped(items: &[Item], group: impl Fn(&str, &[Item]) -> String) -> String {
    let of = |label: &str| Vec::from_iter(items.iter().filter(|item| item.1 == label).cloned());
    LABELS.iter().map(|label| group(label, &of(label))).collect()
}

fn table(items: &[Item]) -> String {
    let rows = each(items, |id, label| format!("| {id} | About {id} | {label} |\n"));
    format!("| ID | Title | Verdict |\n|---|---|---|\n{rows}\n")
}

fn object(id: &str, label: &str) -> String {
    format!(r#"{{"id": "{id}", "verdict": "{label}"}}"#)
}

/// One that is named like a file is a data file beside the artifact.
const LAYOUTS: [(&str, Layout); 14] = [
    ("a table", table),
    ("two tables", |items| {
        let (first, second) = items.split_at(items.len() / 2);
        format!("## Monday\n\n{}## Tuesday\n\n{}", table(first), table(second))
    }),
    ("a table for each label", |items| {
        grouped(items, |label, own| {
            let rows = each(own, |id, _| format!("| {id} | About {id} |\n"));
            format!("## {label}\n\n| ID | Title |\n|---|---|\n{rows}\n")
        })
    }),
    ("a list", |items| each(items, |id, label| format!("- {id}: {label}\n"))),
    ("a numbered list", |items| {
        each(items, |id, label| format!("1. **{id}** An article — {label}\n"))
    }),
    ("lists under headings", |items| {
        grouped(items, |label, own| {
            format!("## {label}\n\n{}\n", each(own, |id, _| format!("- {id} An article\n")))
        })
    }),
    ("nested lists", |items| {
        grouped(items, |label, own| {
            format!("- {label}\n{}", each(own, |id, _| format!("  - {id}\n")))
        })
    }),
    ("IDs in a row", |items| {
        grouped(items, |label, own| {
            let ids = Vec::from_iter(own.iter().map(|item| item.0.as_str())).join(", ");
            format!("- **{label}:** {ids}\n")
        })
    }),
    ("sections", |items| {
        each(items, |id, label| format!("### {id} An article\n\n**Verdict:** {label}\n\n"))
    }),
    ("records", |items| each(items, |id, label| format!("Article: {id}  \nVerdict: {label}\n\n"))),
    ("CSV in a fence", |items| {
        format!("```csv\nid,verdict\n{}```\n", each(items, |id, label| format!("{id},{label}\n")))
    }),
    ("items.csv", |items| {
        format!("id,verdict\n{}", each(items, |id, label| format!("{id},{label}\n")))
    }),
    ("items.jsonl", |items| each(items, |id, label| object(id, label) + "\n")),
    ("items.json", |items| {
        let objects = Vec::from_iter(items.iter().map(|(id, label)| object(id, label)));
        format!("{{\"items\": [\n{}\n]}}\n", objects.join(",\n"))
    }),
];

/// The block is true of `stated`, and the body lists `listed`.
fn checked((name, layout): (&str, Layout), stated: &[Item], listed: &[Item]) -> Checked {
    let count = |label: &str| stated.iter().filter(|item| item.1 == label).count();
    let counts = LABELS.map(|label| format!("{label} {}", count(label))).join(", ");
    let samples = Vec::from_iter(stated.iter().take(3).map(|item| item.0.as_str())).join(", ");
    let (body, data) = match name.contains('.') {
        true => (String::new(), listing::in_data(&[(name.to_owned(), layout(listed))])),
        false => (layout(listed), Vec::new()),
    };
    let text = format!(
        "# Review\n\n{body}\n## Verify\n\n- Total: {}\n- By verdict: {counts}\n- Samples: {samples}\n",
        stated.len()
    );
    verify::check(&parse(&text), &data).remove(0)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_one_dropped_doubled_or_relabelled_item_is_caught_in_every_layout(
        more in prop::collection::vec(0..3usize, 0..30),
        chosen: Index,
        shift in 1..3usize,
    ) {
        let places = [vec![0, 1, 2, 0, 1, 2], more].concat();
        let items: Vec<Item> =
            (101..).zip(&places).map(|(number, at)| (format!("H-{number}"), LABELS[*at])).collect();
        let at = chosen.index(items.len());
        let changed = |change: &dyn Fn(&mut Vec<Item>)| {
            let mut items = items.clone();
            change(&mut items);
            items
        };
        let faulty = [
            ("dropped", changed(&|all| _ = all.remove(at))),
            ("doubled", changed(&|all| all.push(items[at].clone()))),
            ("doubled in another's place", changed(&|all| all[at].0.clone_from(&items[(at + 3) % 6].0))),
            ("relabelled", changed(&|all| all[at].1 = LABELS[(places[at] + shift) % 3])),
        ];
        for layout in LAYOUTS {
            let Checked { block, recount, .. } = checked(layout, &items, &items);
            prop_assert!(block.state == State::Ok && recount.has_recounted(), "{}: {}", layout.0, block.headline);
            for (fault, listed) in &faulty {
                let block = checked(layout, &items, listed).block;
                prop_assert_eq!(block.state, State::Mismatch, "{}, {}: {}", layout.0, fault, block.headline);
            }
        }
    }
}
