//! What has to hold before a step may run, from the config or from a skill's prose.

use regex::regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::json;
use crate::markdown::{Block, Content, Document, Item, Link, cell_texts, descendants};
use crate::step::{Severity, paths_in};
use crate::words::one_line;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// As written.
    pub text: String,
    pub path: Option<String>,
    /// All of these have to hold.
    pub tests: Vec<Test>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Test {
    Exists,
    Complete,
    Ticked,
    NoFailedTests,
    /// None of this severity or above.
    NoFindings(Severity),
    Approved,
    NotStale,
    Unknown(String),
}

/// The lines under Prerequisites or "Before proceeding, verify", if any of them names an artifact.
pub fn in_skill(document: &Document) -> Vec<Condition> {
    let leads_in =
        regex!(r"(?i)before (?:proceeding|starting|you begin),? (?:verify|check|confirm|ensure)");
    let section = document.section(&["prerequisite"]).map(|section| section.body.clone());
    // As the file's first heading, it is over at the next one of any level.
    let as_title = document.title().filter(|title| title.is("prerequisite")).map(|title| {
        title.body.start..document.body_sections().first().map_or(title.body.end, |next| next.start)
    });
    let section = section.or(as_title).unwrap_or_default();
    let (mut conditions, mut lead, mut is_led_in) = (Vec::new(), String::new(), false);
    for block in &document.blocks {
        let text = with_targets(block);
        let is_prose = matches!(block.content, Content::Paragraph { .. } | Content::Heading { .. });
        let names_file = paths_in(&text).any(|path| path.contains("artifacts/"));
        if is_prose {
            let goes_on =
                is_led_in && names_file && matches!(block.content, Content::Paragraph { .. });
            (is_led_in, lead) = (leads_in.is_match(&text) || goes_on, text.clone());
        }
        // "If missing: run /plan" is advice.
        let is_advice = regex!(r"(?i)^\W*(?:if|otherwise|when)\b").is_match(&lead);
        if is_advice || !(is_led_in || section.contains(&block.span.start)) {
            continue;
        }
        match &block.content {
            Content::List { items, .. } => conditions.extend(in_list(items, &lead)),
            Content::Table { table } => {
                let rows = table.rows.iter().map(|row| cell_texts(&row.cells).join(": "));
                conditions.extend(rows.flat_map(|row| Condition::read(&row)));
            }
            Content::Paragraph { .. } if names_file => conditions.extend(Condition::read(&text)),
            _ => {}
        }
    }
    let names_artifact = |one: &Condition| {
        one.path.as_ref().is_some_and(|path| path.contains("artifacts/") || path.ends_with(".md"))
    };
    if conditions.iter().any(names_artifact) { conditions } else { Vec::new() }
}

/// What the line above a list asks for is asked of each file, and so are the lines below a file.
fn in_list(items: &[Item], lead: &str) -> Vec<Condition> {
    let asks = regex!(r"(?i)\b(?:completed?|approved|pass\w*|ticked|stale|fail\w*|findings?)\b");
    let shared = if asks.is_match(lead) && paths_in(lead).next().is_none() { lead } else { "" };
    let mut conditions = Vec::new();
    for item in items {
        let Some((own, rest)) = item.blocks.split_first() else { continue };
        let below = descendants(rest)
            .into_iter()
            .filter(|block| matches!(block.content, Content::Paragraph { .. }));
        let (own, (files, words)) = (
            with_targets(own),
            below.map(with_targets).partition::<Vec<_>, _>(|line| paths_in(line).next().is_some()),
        );
        let line = std::iter::once(own).chain(words).collect::<Vec<_>>().join(", ");
        conditions
            .extend(std::iter::once(line).chain(files).flat_map(|line| Condition::read(&line)));
    }
    for condition in conditions.iter_mut().filter(|_| !shared.is_empty()) {
        condition.tests.extend(Condition::about(None, shared, String::new()).tests);
    }
    conditions
}

/// A paragraph's words, with a file's path in place of the words that link to it.
fn with_targets(block: &Block) -> String {
    let Content::Paragraph { text } = &block.content else { return block.text() };
    let words = text.iter().map(|run| match &run.link {
        Some(Link::File(target)) => target.trim_start_matches("../"),
        _ => &run.text,
    });
    words.collect()
}

/// A list of lines or of `{path, condition}`, or an object of conditions by path.
pub(crate) fn in_config(value: &Value) -> Vec<Condition> {
    let about = |path: &str, words: Vec<String>| {
        vec![Condition::about(
            Some(path.to_owned()),
            &words.join(", "),
            format!("{path}: {}", words.join(", ")),
        )]
    };
    match value {
        Value::Array(entries) => entries.iter().flat_map(in_config).collect(),
        Value::Object(object) => match (
            json::text(object, &["path", "artifact"]),
            ["conditions", "requires"].iter().find_map(|key| json::member(object, key)),
        ) {
            (Some(path), _) => {
                let others: Vec<_> = object
                    .keys()
                    .map(String::as_str)
                    .filter(|key| !["path", "artifact"].contains(key))
                    .collect();
                let words = json::texts(object, &others);
                about(
                    &path,
                    if words.is_empty() {
                        others.iter().map(|key| (*key).to_owned()).collect()
                    } else {
                        words
                    },
                )
            }
            (None, Some(inner)) => in_config(inner),
            (None, None) => {
                object.keys().flat_map(|path| about(path, json::texts(object, &[path]))).collect()
            }
        },
        other => Condition::read(other.as_str().unwrap_or(&other.to_string())),
    }
}

impl Condition {
    /// One for each file that the line names.
    pub fn read(line: &str) -> Vec<Self> {
        let line = one_line(line);
        let paths: Vec<_> = paths_in(&line).collect();
        let rest = paths.iter().fold(line.clone(), |rest, path| rest.replacen(path, " ", 1));
        let about = |path: Option<&&str>| {
            Self::about(path.map(|path| (*path).to_owned()), &rest, line.clone())
        };
        if paths.is_empty() {
            vec![about(None)]
        } else {
            paths.iter().map(Some).map(about).collect()
        }
    }

    fn about(path: Option<String>, words: &str, text: String) -> Self {
        let words = words.to_lowercase().replace("critical and high", "high");
        let aside = regex!(
            r"\((?:from|by|written by|run) /[\w:-]+\)|before (?:proceeding|starting|you begin),? \w+"
        );
        let words = aside.replace_all(&words, "");
        let parts = regex!(r"[,;]| and | with ").split(&words);
        Self { tests: parts.map(Test::read).collect(), path, text }
    }
}

impl Test {
    /// All the words have to fit, so that "not approved" or "approved by legal" is never taken for less.
    fn read(words: &str) -> Self {
        const FILLERS: &str = "a all are as be been contain contains every file files following has have in is it its marked must of should show shows status that the there these also";
        let is_filler =
            |word: &&str| word.is_empty() || FILLERS.split(' ').any(|filler| filler == *word);
        let core = words
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !is_filler(word))
            .collect::<Vec<_>>()
            .join(" ");
        let core = core.strip_prefix("exists ").unwrap_or(&core);
        let fits = [
            (regex!(r"^(?:exists?|present|required)?$"), Self::Exists),
            (regex!(r"^(?:completed?|done|finished)$"), Self::Complete),
            (
                regex!(
                    r"^(?:(?:check ?)?box(?:es)?|items?|tasks?|steps?|checklist(?: items?)?) (?:ticked|checked(?: off)?|completed?|done)$|^(?:ticked|checked)$"
                ),
                Self::Ticked,
            ),
            (
                regex!(
                    r"^(?:tests? )?(?:pass(?:es|ing|ed)?|green)$|^(?:no|0|zero) (?:fail(?:ed|ing) tests?|(?:test )?failures|tests? fail(?:s|ed|ing)?)$"
                ),
                Self::NoFailedTests,
            ),
            (
                regex!(r"^no (?:open |unresolved )?critical (?:severity )?(?:findings?|issues?)$"),
                Self::NoFindings(Severity::Critical),
            ),
            (
                regex!(
                    r"^no (?:open |unresolved )?(?:(?:blocking|(?:critical (?:or )?)?high(?: or critical)?) (?:severity )?(?:findings?|issues?)|blockers)$"
                ),
                Self::NoFindings(Severity::High),
            ),
            (
                regex!(
                    r"^(?:approved|approval(?: checked| given| ticked)?|ready to proceed(?: checked| ticked)?)$"
                ),
                Self::Approved,
            ),
            (regex!(r"^(?:not stale|up to date|fresh|current)$"), Self::NotStale),
        ];
        let found = fits.into_iter().find(|(pattern, _)| pattern.is_match(core));
        found.map_or_else(
            || Self::Unknown(words.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()),
            |(_, test)| test,
        )
    }
}
