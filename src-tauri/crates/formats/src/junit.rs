//! A JUnit report: how many tests ran, and which of them failed.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::Diagnostic;
use crate::text::Text;
use crate::words::{one_line, shortened};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "TestReport", default)]
#[non_exhaustive]
pub struct Report {
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
    /// The first 50.
    pub failures: Vec<Failure>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "TestFailure", default)]
#[non_exhaustive]
pub struct Failure {
    pub name: String,
    pub message: String,
}

/// The cases are counted one by one, since the totals in the attributes are often wrong or absent.
pub fn read(bytes: &[u8]) -> Result<Report, Diagnostic> {
    const MOST_NAMED: usize = 50;
    const REMEDY: &str = "Set up the tests to write a JUnit XML report to that path.";
    let text = Text::decode_unparsed(bytes)?;
    // Some runners copy a message's colour codes, which XML forbids.
    let xml = regex::regex!(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]")
        .replace_all(&text.content, "");
    let document = roxmltree::Document::parse(xml.trim_start()).map_err(|error| {
        Diagnostic::new(error.pos().row, format!("it is not valid XML ({error})"), REMEDY)
    })?;
    if !document.root_element().tag_name().name().starts_with("testsuite") {
        return Err(Diagnostic::new(1, "it does not contain a test suite", REMEDY));
    }
    let mut report = Report::default();
    // A suite that could not be loaded has an error of its own, and no cases.
    let is_case = |node: &roxmltree::Node| {
        node.has_tag_name("testcase")
            || node.has_tag_name("testsuite")
                && node.children().any(|child| child.has_tag_name("error"))
    };
    for case in document.descendants().filter(is_case) {
        let child = |tag: &str| case.children().find(|child| child.has_tag_name(tag));
        let Some(failure) = child("failure").or_else(|| child("error")) else {
            *(if child("skipped").is_some() { &mut report.skipped } else { &mut report.passed }) +=
                1;
            continue;
        };
        let name = case.attribute("name").unwrap_or("A test without a name");
        // Some runners repeat the name there, or fill it with one word for all.
        let class =
            case.attribute("classname").filter(|class| !name.contains(class) && *class != "test");
        let message = failure.attribute("message").or(failure.text()).unwrap_or_default();
        report.failed += 1;
        report.failures.extend((report.failures.len() < MOST_NAMED).then(|| Failure {
            name: shortened(
                &one_line(&class.map_or(name.to_owned(), |class| format!("{class} › {name}"))),
                200,
            ),
            message: shortened(&one_line(message), 300),
        }));
    }
    Ok(report)
}
