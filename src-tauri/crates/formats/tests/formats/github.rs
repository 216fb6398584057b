//! What GitHub adds to Markdown.

use baton_formats::markdown::{Block, Content, Role, present};
use proptest::prelude::*;
use proptest::sample::select;

use crate::parse;
use crate::properties::seeded;

fn shape(blocks: &[Block]) -> String {
    let one = |block: &Block| {
        let role = match block.role() {
            Some(Role::Language { language }) => language,
            Some(Role::Alert { alert }) => format!("{alert:?}"),
            Some(Role::Details { is_open }) => if is_open { "open" } else { "folded" }.to_owned(),
            Some(Role::Footnote { label }) => label,
            _ => String::new(),
        };
        match &block.content {
            Content::Quote { blocks } => format!("{role}({})", shape(blocks)),
            Content::List { items, .. } => {
                Vec::from_iter(items.iter().map(|item| shape(&item.blocks))).join(", ")
            }
            Content::Rule => "--".to_owned(),
            _ if block.span.is_empty() => block.text(),
            _ => format!("{role} {}", block.text()).trim().to_owned(),
        }
    };
    Vec::from_iter(blocks.iter().map(one)).join(" | ")
}

#[test]
fn each_addition_gets_its_role() {
    for (text, shown) in [
        ("> [!WARNING]\n> Hot.", "Warning(Warning | Hot.)"),
        ("> > [!tip]\n> > Cool.", "(Tip(Tip | Cool.))"),
        ("> [!UNKNOWN]\n> So.", "([!UNKNOWN] So.)"),
        ("```Rust,ignore\nlet a;\n```", "rust let a;"),
        (
            "<details>\n<summary><b>More</b></summary>\n\nA\n\n</details>\n\nB",
            "folded(More | A) | B",
        ),
        ("<details open><summary>S</summary>A</details>", "open(S | A)"),
        ("<details>\n\n<summary>S</summary>\n\n<details>\n\nA", "folded(S | folded(Details | A))"),
        ("</details>\n\nA", "A"),
        ("&lt;details> stays text", "<details> stays text"),
        ("<details><summary><img src=x></summary></details>", "folded(<img src=x>)"),
        (
            "A[^z][^a] B[^Z]\n\n[^a]: One\n[^z]: Two\n[^x]: Unused\n\nC",
            "A[1][2] B[1] | C | -- | [1] Two, [2] One, [3] Unused",
        ),
        ("A[^none]", "A[^none]"),
    ] {
        assert_eq!(shape(&present(parse(text).blocks)), shown, "{text}");
    }
}

#[test]
fn only_a_templates_empty_heading_is_hidden() {
    let text =
        "# T\n\n## Notes\n\n## Call the bank\n\n## Plan\n<!-- Say how. -->\n\n## Risks\n\nRain.\n";
    assert_eq!(shape(&parse(text).filled_body()), "Call the bank | Risks | Rain.");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn presenting_loses_no_word(pieces in prop::collection::vec(select(&[
        "<details>", "</details>", "<summary>", "</summary>", "\n", "\n\n", "> ", "> [!NOTE]\n", "- ", "[^1]", "\n\n[^1]: ", " zebra ",
    ][..]), 0..30)) {
        let blocks = parse(&pieces.concat()).blocks;
        let count = |blocks: &[Block]| shape(blocks).matches("zebra").count();
        prop_assert_eq!(count(&present(blocks.clone())), count(&blocks));
    }
}
