//! A hint in the window names a button, never a command or a flag.

/// Without the sentences that name one. Core gives each of those a sentence of its own.
pub(crate) fn without_commands(hint: &str) -> String {
    let (mut is_in_code, mut previous) = (false, ' ');
    let sentences = hint.split_inclusive(|character| {
        is_in_code ^= character == '`';
        let ends = character == ' ' && previous == '.' && !is_in_code;
        previous = character;
        ends
    });
    let is_plain = |sentence: &&str| !sentence.contains("`baton ") && !sentence.contains("`--");
    String::from_iter(sentences.filter(is_plain)).trim_end().to_owned()
}

#[test]
fn only_a_sentence_with_a_command_goes() {
    for (hint, shown) in [
        ("Fix a.md. In a terminal, add `--force`.", "Fix a.md."),
        ("Run `baton fix \"a. b\"` first. Then try again.", "Then try again."),
        ("Add one to `statuses`.", "Add one to `statuses`."),
    ] {
        assert_eq!(without_commands(hint), shown);
    }
}
