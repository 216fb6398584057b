//! `plans/PLAN-vN.md`, a frozen plan, and `plans/PLAN-current.md`, which names the active one.

use jiff::civil::Date;
use regex::regex;
use serde::{Deserialize, Serialize};

use crate::date::When;
use crate::id::{Id, Kind};
use crate::listed_stages::{self, ListedStage};
use crate::markdown::{Content, Document, Editor, Section, plain, text_of_blocks};
use crate::text::lines_in;
use crate::{Diagnostic, Located, words};

pub(crate) const GOAL_SECTION: &[&str] = &["projectgoal", "goal"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub title: Option<String>,
    pub goal: Option<String>,
    pub deadline: Option<Date>,
    /// One that can be read in two ways, and so is not `deadline`.
    pub unclear_deadline: Option<Located<When>>,
    pub frozen_at: Option<Located<When>>,
    /// What the author says has changed since the version before.
    pub declared: Option<String>,
    pub stages: Vec<Stage>,
    /// The goal's line, if its section has neither a number nor a date.
    pub unmeasurable_goal: Option<u32>,
    /// The lines that link to a stage-plan's file.
    pub stage_plan_links: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub id: Id,
    pub title: String,
    pub line: u32,
    pub exit_criteria: Option<String>,
    pub estimated_sessions: Option<u32>,
}

impl Plan {
    pub fn frozen_on(&self) -> Option<Date> {
        self.frozen_at.as_ref()?.value.day()
    }

    pub fn of(document: &Document) -> Self {
        let text_under =
            |keys| Some(text_of_blocks(document.blocks_in(&outside_stages(document, keys)?.body)));
        let frozen_at =
            ["frozenat", "frozen", "frozenon"].iter().find_map(|key| document.date(key));
        let since = frozen_at.as_ref().and_then(|frozen| frozen.value.day());
        let goal = goal(document);
        let constraints = text_under(&["constraint"]).unwrap_or_default();
        let deadline_lines =
            constraints.lines().filter(|line| regex!(r"(?i-u)\b(?:deadline|due)\b").is_match(line));
        let deadline = (document.value("deadline").into_iter().chain(deadline_lines))
            .chain(
                goal.as_deref()
                    .and_then(|goal| regex!(r"(?i)\b(?:by|before|until)\s.*").find(goal))
                    .map(|by| by.as_str()),
            )
            .find_map(|text| When::find(text, since));
        Self {
            title: document.name(Kind::Plan),
            deadline: deadline.as_ref().and_then(When::day),
            unclear_deadline: deadline.and_then(|value| {
                let When::Ambiguous(text) = &value else { return None };
                Some(Located { line: document.line_with(text, &[]).unwrap_or(1), value })
            }),
            unmeasurable_goal: unmeasurable_goal(document, goal.as_deref()),
            stage_plan_links: stage_plan_links(document),
            goal,
            frozen_at,
            declared: (document.header.iter().find(|field| is_declaration(&field.key)))
                .and_then(|field| field.filled().map(str::to_owned))
                .or_else(|| text_under(DECLARATIONS)),
            stages: stage_sections(document)
                .map(|(id, title, section)| stage(document, id, title, section))
                .chain(
                    listed_stages::of(document)
                        .into_iter()
                        .flat_map(|(stages, _)| stages)
                        .filter_map(of_listed),
                )
                .collect(),
        }
    }
}

/// The label under which a renamed stage keeps an earlier title, so that its passes stay with it.
pub(crate) const FORMERLY: &str = "Formerly";

/// Each earlier title that a stage names, with the stage's ID.
pub fn former_titles(document: &Document) -> Vec<(Id, String)> {
    let titles = stage_sections(document).flat_map(|(id, _, section)| {
        let fields = document.fields_in(section.body.clone()).into_iter();
        fields.filter(|field| field.label == FORMERLY).map(move |field| (id, field.value))
    });
    titles.collect()
}

/// The text without what may differ between honest copies of a frozen plan, and if asked, without
/// its stages' `Status` lines.
pub fn essence(document: &Document, keeps_statuses: bool) -> Vec<String> {
    let statuses = stage_sections(document)
        .flat_map(|(_, _, section)| document.fields_in(section.body.clone()));
    let statuses = statuses.filter(|field| field.key == "status" && !keeps_statuses);
    document.lines_without(statuses.map(|field| field.own_span()))
}

/// The pointer file, naming `new`. Where it also names the previous version, that moves up too.
pub fn point_to(pointer: Option<&[u8]>, new: Id) -> Result<Vec<u8>, Diagnostic> {
    let line = format!("Current plan: [{new}.md]({new}.md)");
    let mut editor = Editor::open(pointer.unwrap_or(b"\n"))?;
    match read_pointer(editor.document()) {
        Some(Located { value: old, line: number }) => {
            let before = Id::all_in(&editor.document().visible)
                .map(|(id, _)| id)
                .filter(|id| id.kind == Kind::Plan && *id < old)
                .max();
            let names_previous =
                regex!(r"(?i)\bprev").is_match(&editor.document().visible) && new > old;
            editor.replace_id(old, new, Some(number));
            before
                .filter(|_| names_previous)
                .into_iter()
                .for_each(|before| editor.replace_id(before, old, None));
            if read_pointer(editor.document()).is_none_or(|named| named.value != new) {
                editor.set_line(number, &line);
            }
        }
        None => {
            let visible = &editor.document().visible;
            let vacancy = regex!(r"(?i)(?:active|current).*(?:none|no plan)")
                .find(visible)
                .map(|found| editor.document().lines.number_at(found.start()));
            match vacancy.or(visible.trim().is_empty().then_some(1)) {
                Some(number) => editor.set_line(number, &line),
                None => editor.set_field("Current plan", &new.to_string(), &[])?,
            }
        }
    }
    if read_pointer(editor.document()).is_none_or(|named| named.value != new) {
        return Err(Diagnostic::new(
            1,
            "it is not clear which line names the current plan",
            "Change the file's first line to “Current plan: PLAN-v1”, using the right version \
             number.",
        ));
    }
    Ok(editor.into_bytes())
}

/// The version that a pointer file names, if any.
pub fn read_pointer(document: &Document) -> Option<Located<Id>> {
    let mut fallback = None;
    for (start, line) in lines_in(&document.visible, 0..document.visible.len()) {
        let text = plain(line);
        if regex!(r"(?i)\b(?:active|current)\b.*?\b(?:none|no plan)\b").is_match(&text)
            && Id::find(Kind::Plan, &text).is_none()
        {
            return None;
        }
        // The version before may follow on the same line, or have a line of its own.
        let aside = regex!(
            r"(?i)\b(?:previous|prev|prior|supersedes|superseded|replaces|was|example|e\.g)\b[^.;]*?(?:v[0-9]+\S*|$)"
        );
        let labelled = regex!(r"(?i)\b(?:active|current)\b.*");
        let own_words = aside.replace_all(&text, "");
        let named = |words: &str| {
            let short = regex!(r"(?-u:\b)v[0-9]+").find(words).map(|found| found.as_str());
            Id::find(Kind::Plan, words).or_else(|| Id::named_by(Kind::Plan, short?))
        };
        let located = |value| Located { value, line: document.lines.number_at(start) };
        let is_labelled = labelled.is_match(&own_words);
        let after_label = labelled.find(&own_words).and_then(|found| named(found.as_str()));
        let in_link = || Id::find(Kind::Plan, line).filter(|_| own_words == text);
        match after_label.or_else(|| named(&own_words)).or_else(in_link) {
            Some(id) if is_labelled => return Some(located(id)),
            Some(id) => fallback = fallback.or(Some(located(id))),
            None => {}
        }
    }
    fallback
}

/// The stages of a draft that would not count as their author means: one with another's number, or
/// with none. A heading that `earlier` has too is taken for a stage only if it has exit criteria.
pub fn numbering_faults(draft: &Document, earlier: &Document) -> Vec<Diagnostic> {
    let stages: Vec<_> = stage_sections(draft).collect();
    let highest = stages.iter().map(|(id, ..)| id.number).max().unwrap_or(0);
    let free = Id::new(Kind::Stage, highest + 1);
    let repeats = stages.iter().enumerate().filter_map(|(index, (id, title, section))| {
        let (_, first, _) = stages[..index].iter().find(|(other, ..)| other == id)?;
        Some((*section, format!("The stages “{first}” and “{title}” are both numbered {id}")))
    });
    let list = outside_stages(draft, &["stages"]);
    let is_apart = |section: &&Section| {
        stages.iter().all(|(.., stage)| {
            stage.start != section.start
                && !stage.body.contains(&section.start)
                && !section.body.contains(&stage.start)
        })
    };
    let is_meant_as_stage = |section: &&Section| {
        let fields = draft.fields_in(section.body.clone());
        let has = |key| fields.iter().any(|field| field.key.starts_with(key));
        let is_listed = list.is_some_and(|list| {
            list.body.contains(&section.start) && section.level == list.level + 1
        });
        let is_beside_stages = stages.iter().any(|(.., stage)| stage.level == section.level);
        let is_new = earlier.sections.iter().all(|old| old.title != section.title);
        let looks_like_one = has("goal")
            || has("estimatedsession")
            || regex!(r"(?i)^(?:stage\b|s-)").is_match(&section.title);
        (is_listed || is_beside_stages)
            && (has("exitcriteri") || (is_new && (is_listed || looks_like_one)))
    };
    let unnumbered = draft.body_sections().iter().filter(is_apart).filter(is_meant_as_stage);
    let unnumbered =
        unnumbered.map(|section| (section, format!("The stage “{}” has no number", section.title)));
    let mut faults: Vec<_> = repeats
        .chain(unnumbered)
        .map(|(section, cause)| {
            let remedy = format!(
                "Begin the stage's heading with a number that no other stage uses, such as {free}."
            );
            Diagnostic::new(section.line, cause, remedy)
        })
        .collect();
    let listed = listed_stages::of(draft).map(|(stages, _)| stages).unwrap_or_default();
    for (at, stage) in listed.iter().enumerate() {
        let cause = match (stage.id, listed[..at].iter().find(|other| other.id == stage.id)) {
            (None, _) => format!("The stage “{}” has no number", stage.title),
            (Some(id), Some(first)) => {
                format!("The stages “{}” and “{}” are both numbered {id}", first.title, stage.title)
            }
            _ => continue,
        };
        faults.push(Diagnostic::new(
            stage.line,
            cause,
            "Give the stage a number that no other stage uses.",
        ));
    }
    faults.sort_by_key(|fault| fault.line);
    faults
}

/// Each stage's ID, title and section.
pub(crate) fn stage_sections(document: &Document) -> impl Iterator<Item = (Id, &str, &Section)> {
    document.sections.iter().filter(|section| matches!(section.level, 2 | 3)).filter_map(
        |section| {
            let heading = regex!(r"^(?i-u:stage) +")
                .find(&section.title)
                .map_or(section.title.as_str(), |word| &section.title[word.end()..]);
            let (id, title) = Id::leading(Kind::Stage, heading)?;
            Some((id, title, section))
        },
    )
}

/// A section of the plan itself, not a stage's subsection of the same name.
pub(crate) fn outside_stages<'a>(document: &'a Document, keys: &[&str]) -> Option<&'a Section> {
    let is_in_stage = |section: &Section| {
        stage_sections(document).any(|(_, _, stage)| stage.body.contains(&section.start))
    };
    keys.iter().find_map(|key| {
        document.body_sections().iter().find(|section| section.is(key) && !is_in_stage(section))
    })
}

fn goal(document: &Document) -> Option<String> {
    let in_section = outside_stages(document, GOAL_SECTION).and_then(|section| {
        let blocks = document.blocks_in(&section.body);
        let is_heading =
            |block: &&crate::markdown::Block| matches!(block.content, Content::Heading { .. });
        let mut texts =
            blocks.iter().take_while(|block| !is_heading(block)).map(|block| block.text());
        let first = texts.next()?;
        Some(if first.ends_with(':') {
            format!("{first} {}", texts.next().unwrap_or_default())
        } else {
            first
        })
    });
    // Baton marks words that a person typed, and that only look like a template's.
    let first = outside_stages(document, GOAL_SECTION)
        .and_then(|section| document.blocks_in(&section.body).first());
    let is_typed = first
        .is_some_and(|block| document.text.content[block.span.clone()].starts_with("&#"))
        || GOAL_SECTION.iter().any(|key| document.value(key).is_some());
    let in_header = || GOAL_SECTION.iter().find_map(|key| document.value(key)).map(str::to_owned);
    in_section
        .or_else(in_header)
        .map(|goal| words::one_line(&goal))
        .filter(|goal| is_typed || !words::is_placeholder(goal))
}

fn unmeasurable_goal(document: &Document, goal: Option<&str>) -> Option<u32> {
    let section = outside_stages(document, GOAL_SECTION);
    let text = section
        .map_or(goal?.to_owned(), |section| text_of_blocks(document.blocks_in(&section.body)));
    let measure = regex!(
        r"(?i)(?:^|[^a-z\d])\d|\b(?:q[1-4]|zero|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|half|hundred|thousand|million|january|february|march|april|(?:by|in|of) may|june|july|august|september|october|november|december)\b"
    );
    (!measure.is_match(&text)).then(|| section.map_or(1, |section| section.line))
}

fn stage_plan_links(document: &Document) -> Vec<u32> {
    let link = regex!(r"(?im)(?:\]\(|^\[[^\]\n]+\]: *)<?[^)\s]*SP-?[0-9]+[^)\s/]*\.md");
    link.find_iter(&document.visible).map(|found| document.lines.number_at(found.start())).collect()
}

fn stage(document: &Document, id: Id, title: &str, section: &Section) -> Stage {
    let fields = document.fields_in(section.body.clone());
    let value = |key: &str| fields.iter().find(|field| field.key.starts_with(key))?.filled();

    Stage {
        id,
        title: title.to_owned(),
        line: section.line,
        exit_criteria: value("exitcriteri").map(str::to_owned),
        estimated_sessions: value("estimatedsession").and_then(estimate),
    }
}

fn of_listed(stage: ListedStage) -> Option<Stage> {
    Some(Stage {
        id: stage.id?,
        line: stage.line,
        exit_criteria: stage.value(&["exit", "donewhen"]).map(str::to_owned),
        estimated_sessions: stage.value(&["estimate", "sessions", "passes"]).and_then(estimate),
        title: stage.title,
    })
}

/// Of a range such as "2-3", the upper end.
fn estimate(text: &str) -> Option<u32> {
    regex!(r"^\D*(?:[0-9]+\s*(?:-|–|to)\s*)?([0-9]{1,6})").captures(text)?[1].parse().ok()
}

/// How the label or heading begins under which a version says what has changed.
pub(crate) const DECLARATIONS: &[&str] = &[
    "diffvs",
    "diffagainst",
    "difffrom",
    "changefrom",
    "changesfrom",
    "changesince",
    "changessince",
    "changesvs",
    "changedsince",
    "whatchanged",
];

fn is_declaration(key: &str) -> bool {
    DECLARATIONS.iter().any(|start| key.starts_with(start))
}

/// Whether a header field says which version this is, and nothing about the plan.
pub fn is_about_version(key: &str) -> bool {
    matches!(key, "version" | "frozenat" | "frozen" | "frozenon" | "supersedes")
        || is_declaration(key)
}
