//! What can be told of source code in any language without parsing it.

use regex::regex;

/// What a change did to the tests, as far as its lines show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestChanges {
    pub added: u32,
    pub removed: u32,
    pub switched_off: u32,
}

/// By its ending.
pub fn is_source(path: &str) -> bool {
    regex!(r"\.(?:py|[cm]?[jt]sx?|rs|go|java|kt|rb|php|cs|swift|exs?|sh|sql|[ch](?:pp)?|cc|vue)$")
        .is_match(path)
}

pub fn is_test_file(path: &str) -> bool {
    regex!(r"(?:^|/)(?:tests?|__tests__|spec|e2e)/|(?:^|/)test_[^/]*$|[._-](?:tests?|spec)\.\w+$|[a-z]Tests?\.\w+$").is_match(path)
}

/// A lock file, a build's output, or a file whose first lines say that a program wrote it.
pub fn is_generated(path: &str, text: &str) -> bool {
    let by_name = regex!(
        r"(?:^|/)(?:dist|vendor|node_modules|generated)/|(?:\.lock|-lock\.(?:json|yaml)|go\.sum|\.min\.(?:js|css)|\.map|\.pb\.go|_pb2\.py)$"
    );
    let says_so = regex!(r"(?i)@generated|\b(?:auto-?|code )generated\b|generated .*do not edit");
    by_name.is_match(path) || text.lines().take(5).any(|line| says_so.is_match(line))
}

/// A test whose first line was only reworded counts as neither added nor removed.
pub fn test_changes(path: &str, removed: &[&str], added: &[&str]) -> TestChanges {
    let declares = regex!(
        r#"^\s*(?:#\[(?:\w+::)?(?:rs)?test\b|@(?:Parameterized)?Test\b|\[(?:Test|Fact|Theory|TestMethod)\b|(?:async )?def test|func (?:Test|test)\w*\(|(?:public )?function test|x?(?:it|test)(?:\.\w+)*(?:\(| ["']))"#
    );
    let switches_off = regex!(
        r"^\s*(?:#\[ignore\b|@(?:pytest\.mark\.(?:skip|xfail)|unittest\.(?:skip|expectedFailure)|skip|Disabled|Ignore)|\[Ignore\b|\[(?:Fact|Theory)\(Skip|x(?:it|test|describe)\b|(?:it|test|describe)\.(?:skip|todo|fixme|only)\b|t\.Skip|(?:pytest\.skip|self\.skipTest)\()|\{ ?skip: ?true"
    );
    // Rust keeps tests beside the code.
    let has_tests = is_test_file(path) || path.ends_with(".rs");
    let count = |lines: &[&str], pattern: &regex::Regex| {
        lines.iter().filter(|line| has_tests && pattern.is_match(line)).count() as u32
    };
    let (before, after) = (count(removed, declares), count(added, declares));
    TestChanges {
        added: after.saturating_sub(before),
        removed: before.saturating_sub(after),
        switched_off: count(added, switches_off).saturating_sub(count(removed, switches_off)),
    }
}

/// Whether a handoff says that the tests pass, or that one does not. `None` if it says neither.
pub fn claims_passing_tests(text: &str) -> Option<bool> {
    let denied = regex!(
        r"(?i)\b(?:no|0|zero|previously|formerly|fixed(?: the| a)?) (?:\w+ )?(?:fail\w* tests?|tests? (?:\w+ )?fail\w*|failures|failed)"
    );
    let text = denied.replace_all(text, "");
    let fails = regex!(
        r"(?i)\btests? (?:\w+ ){0,2}(?:fail\w*|red|(?:do(?:es)? ?n[o']t|not) pass\w*)\b|\bfailing tests?\b"
    );
    let passes =
        regex!(r"(?i)\b(?:tests?|suite):? (?:\w+ ){0,2}(?:pass\w*|green)\b|\bpassing tests\b");
    if fails.is_match(&text) { Some(false) } else { passes.is_match(&text).then_some(true) }
}
