//! `stage-plan/SP-NNN-what.md`: one session's handoff.

use regex::regex;
use serde::{Deserialize, Serialize};

use crate::Located;
use crate::date::When;
use crate::id::{Id, Kind};
use crate::markdown::{Content, Document, Link, Run, descendants, text_of};
use crate::status::Status;
use crate::words;

pub const CONTEXT_SECTION: &[&str] = &["context"];

/// The headings under which a stage-plan leaves its notes for the next session.
pub const HANDOFF_SECTION: &[&str] = &[
    "handoff",
    "handover",
    "outcome",
    "closingnote",
    "closeout",
    "notesfornext",
    "notesforthenext",
    "fornextsession",
    "forthenext",
];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StagePlan {
    pub title: Option<String>,
    pub status: Option<Status>,
    pub plan: Option<Located<Id>>,
    pub stage: Option<Located<Id>>,
    pub prev: Option<Located<Id>>,
    pub closed_by: Option<Located<Id>>,
    pub scope: Option<String>,
    pub addressee: Option<String>,
    pub time_box: Option<String>,
    pub opened_at: Option<Located<When>>,
    pub closed_at: Option<Located<When>>,
    /// How many lines its context has, if it has that section.
    pub context: Option<Located<u32>>,
    /// The artifacts that it names under Inputs, each as its pass and perhaps its own ID.
    pub inputs: Vec<(Id, Option<Id>)>,
    pub outputs: Vec<Located<String>>,
    /// The stage-plan that took over its unfinished rest.
    pub carried_over: Option<Id>,
    /// The rules that a forced close set aside, each as a `words::key`.
    pub waived: Vec<String>,
    pub waived_because: Option<String>,
    /// The names of the blocker files that it mentions.
    pub blockers: Vec<String>,
}

impl StagePlan {
    pub fn of(document: &Document) -> Self {
        let text = |key| document.value(key).map(words::one_line);
        let blocker = regex!(r"blockers[/\\]domain[/\\]([^\s`)\]/\\]+?\.md)");
        Self {
            title: document.name(Kind::StagePlan),
            status: document.status(),
            plan: document.reference("plan", Kind::Plan),
            stage: document.reference("stage", Kind::Stage),
            prev: document.reference("prev", Kind::StagePlan),
            closed_by: document.reference("closedby", Kind::StagePlan),
            scope: text("scope"),
            addressee: text("for"),
            time_box: text("timebox"),
            opened_at: document.date("openedat"),
            closed_at: document.date("closedat"),
            context: context(document),
            inputs: inputs(document),
            outputs: outputs(document),
            carried_over: document.reference("carriedover", Kind::StagePlan).map(|next| next.value),
            waived: document
                .value("waived")
                .into_iter()
                .flat_map(|rules| rules.split([',', '\n']))
                .map(words::key)
                .collect(),
            waived_because: text("waivedbecause"),
            blockers: blocker
                .captures_iter(&document.visible)
                .map(|found| found[1].to_owned())
                .collect(),
        }
    }
}

/// Whether a pass is meant to change things, and not only to look at them.
pub fn sets_out_to_change(document: &Document) -> bool {
    let goal = document
        .section(&["sessiongoal", "goal"])
        .map(|section| document.visible[section.body.clone()].trim());
    let verbs = regex!(
        r"(?i)(?:^|\b(?:and|then) )(?:apply|migrate|rename|delete|remove|fix|update|relabel|reclassify|merge|move|rewrite|convert|replace|patch|upgrade|retire|archive|correct|change|edit|resolve|deduplicate|clean up)\b"
    );
    let aims = [document.name(Kind::StagePlan), goal.or(document.value("goal")).map(str::to_owned)];
    // "Move list" and "Fix plan" are things.
    let as_noun = regex!(r"(?i)^\w+ (?:list|plan|map|order|candidates|report|queue)\b");
    aims.iter().flatten().any(|aim| verbs.is_match(&as_noun.replace(aim, "")))
        || outputs(document).iter().any(|output| words::key(&output.value).contains("applylog"))
}

fn context(document: &Document) -> Option<Located<u32>> {
    let section = document.section(CONTEXT_SECTION)?;
    let is_filled =
        |line: &&str| !words::is_placeholder(line.trim_start_matches(['-', '*', '>', ' ']));
    let lines = document.visible[section.body.clone()].lines().filter(is_filled).count();
    let has_code = document
        .blocks_in(&section.body)
        .iter()
        .any(|block| matches!(block.content, Content::Code { .. }));
    Some(Located { value: lines.max(usize::from(has_code)) as u32, line: section.line })
}

fn inputs(document: &Document) -> Vec<(Id, Option<Id>)> {
    let text =
        document.section(&["input"]).map_or("", |section| &document.visible[section.body.clone()]);
    let mut inputs: Vec<(Id, Option<Id>)> = Vec::new();
    for (id, _) in Id::all_in(text) {
        match (id.kind, inputs.last().copied()) {
            (Kind::StagePlan, _) => inputs.push((id, None)),
            (Kind::Artifact, Some((pass, own))) => {
                inputs.truncate(inputs.len() - usize::from(own.is_none()));
                inputs.push((pass, Some(id)));
            }
            _ => {}
        }
    }
    inputs.dedup();
    inputs
}

/// The files that the Outputs section, or a field of that name, promises.
fn outputs(document: &Document) -> Vec<Located<String>> {
    const NAMES: &[&str] = &["output", "expectedoutput", "expectedartifact", "deliverable"];
    let Some(section) = document.section(NAMES) else {
        let is_named = |key: &str| NAMES.contains(&key.trim_end_matches('s'));
        let field = document.header.iter().find(|field| is_named(&field.key));
        let of_field = |field: &crate::markdown::Field| {
            let (line, paths) = (field.line, promised_paths(&[Run::plain(&field.value)]));
            paths.into_iter().map(|value| Located { value, line }).collect()
        };
        return field.map(of_field).unwrap_or_default();
    };
    let mut entries: Vec<(u32, Vec<Run>)> = Vec::new();
    for block in descendants(document.blocks_in(&section.body)) {
        match &block.content {
            Content::Paragraph { text } => entries.push((block.line, text.clone())),
            Content::Table { table } => {
                entries.extend(
                    table.rows.iter().map(|row| (row.line, row.cells.join(&Run::plain(" — ")))),
                );
            }
            _ => {}
        }
    }
    let promised = entries.iter().flat_map(|(line, runs)| {
        promised_paths(runs).into_iter().map(|value| Located { value, line: *line })
    });
    promised.collect()
}

/// The first path of an entry, and those listed right after it. Later ones are only mentioned.
fn promised_paths(runs: &[Run]) -> Vec<String> {
    let withdrawn = regex!(
        r"(?i)^\W*(?:no|none|deleted?|removed?)\b|\.\w+\W+(?:(?:was|is) )?(?:deleted|removed|dropped|skipped)\W*(?:$|[(,;:—])|\b(?:optional|if (?:needed|any|necessary)|not (?:needed|produced|written|created)|deferred|carried over)\b"
    );
    if withdrawn.is_match(&text_of(runs)) {
        return Vec::new();
    }
    let mut paths = Vec::new();
    let named =
        regex!(r"^(A-[0-9]+)(?:$|[ :])").captures(&text_of(runs)).map(|found| found[1].to_owned());
    for run in runs.iter().filter(|run| !run.style.struck) {
        let candidates = match &run.link {
            Some(Link::File(path) | Link::Image(path)) => vec![(path.as_str(), true)],
            Some(Link::Web(_) | Link::Line(..)) => Vec::new(),
            None if run.style.code => vec![(run.text.as_str(), true)],
            None => run
                .text
                .split_whitespace()
                .map(|word| (word.trim_matches(|c| "(),;:.\"".contains(c)), false))
                .collect(),
        };
        for (word, is_quoted) in candidates {
            if is_path(word, is_quoted) {
                paths.push(word.replace('\\', "/"));
            } else if !paths.is_empty() && !matches!(word, "" | "and" | "+" | "&") {
                return paths;
            }
        }
    }
    // An artifact may be promised by its ID alone.
    if paths.is_empty() { Vec::from_iter(named) } else { paths }
}

fn is_path(word: &str, is_quoted: bool) -> bool {
    let is_pattern = regex!(r"[*?<>{}|…$~]|\.\.\.|NN|XX|^[/\\-]|:| -").is_match(word);
    let is_data =
        regex!(r"(?i)[^/\\]\.(?:md|csv|tsv|jsonl?|txt|pdf|png|jpe?g|svg|xlsx|ya?ml|sql)$")
            .is_match(word);
    let is_in_folder = regex!(r"^[^ ]+[/\\](?:[^/\\]+\.[A-Za-z0-9]{1,8})?$").is_match(word);
    let is_command = regex!(r"^[^/\\ ]+ .*[/\\]").is_match(word);
    !is_pattern
        && !is_command
        && (is_data || (is_in_folder && (is_quoted || word.starts_with("artifacts/"))))
}
