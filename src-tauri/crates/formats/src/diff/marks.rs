//! A diff as plain text, with the marks of `git diff --word-diff`.

use crate::markdown::{Block, Mark, Run, for_each_run, text_of, text_of_blocks};

/// Removed words stand in `[-…-]`, and added ones in `{+…+}`.
pub fn marked_text(runs: &[Run]) -> String {
    let mut runs = runs.to_vec();
    runs.iter_mut().for_each(spell_mark);
    text_of(&runs)
}

pub(super) fn marked_blocks(blocks: &[Block]) -> String {
    let mut blocks = blocks.to_vec();
    for_each_run(&mut blocks, &mut spell_mark);
    text_of_blocks(&blocks).replace("+}{+", "").replace("-][-", "")
}

fn spell_mark(run: &mut Run) {
    match run.mark {
        Some(Mark::Removed) => run.text = format!("[-{}-]", run.text),
        Some(Mark::Added) => run.text = format!("{{+{}+}}", run.text),
        None => {}
    }
}
