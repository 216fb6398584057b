//! A Kiro spec's tasks, and the numbered criteria that they cite.

use regex::regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Diagnostic;
use crate::checklist::{self, Checkbox};
use crate::markdown::scan::{Scan, heading_on};
use crate::requirements::{Requirement, plain_text};
use crate::text::{Text, with_line_feeds};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    pub line: u32,
    /// Such as `2.1`.
    pub number: Option<String>,
    /// As Markdown, with the number.
    pub text: String,
    pub is_done: bool,
    pub is_under_way: bool,
    pub is_optional: bool,
    /// Its parent's place in the list.
    pub parent: Option<usize>,
    /// The numbers of the tasks that it is said to wait for.
    pub waits_for: Vec<String>,
    /// The file's graph of waves gives its turn.
    pub is_in_wave: bool,
    /// The first and the last criterion of each range that it cites.
    cites: Vec<[(u32, u32); 2]>,
}

pub fn tasks(text: &Text) -> Vec<Task> {
    let (boxes, waves) = (checklist::read(text).boxes, waves(text));
    let (mut tasks, details) = (Vec::<Task>::new(), details_of(&boxes, text));
    for (at, found) in boxes.iter().enumerate() {
        let mut task = Task::of(found, &details[at]);
        let above = task.number.as_deref().and_then(|number| number.rsplit_once('.'));
        let by_number = above.and_then(|(above, _)| {
            tasks.iter().rposition(|other| other.number.as_deref() == Some(above))
        });
        let by_indent = || boxes[..at].iter().rposition(|other| other.depth < found.depth);
        task.parent = by_number.or_else(|| (found.depth > 0).then(by_indent)?);
        let wave = waves
            .iter()
            .position(|wave| task.number.as_ref().is_some_and(|own| wave.contains(own)));
        task.waits_for.extend(
            wave.and_then(|wave| wave.checked_sub(1))
                .into_iter()
                .flat_map(|before| waves[before].clone()),
        );
        task.is_in_wave = wave.is_some();
        tasks.push(task);
    }
    tasks
}

/// The file with one box ticked or open. A parent follows its required children.
pub fn set_tick(bytes: &[u8], line: u32, is_ticked: bool) -> Result<Vec<u8>, Diagnostic> {
    let bytes = checklist::set_tick(bytes, line, is_ticked)?;
    let all = tasks(&Text::decode(&bytes)?);
    let own = all.iter().find(|task| task.line == line).filter(|task| !task.is_optional);
    let Some(parent) = own.and_then(|task| task.parent) else { return Ok(bytes) };
    let is_whole =
        all.iter().all(|task| task.parent != Some(parent) || task.is_done || task.is_optional);
    match all[parent].is_done == is_whole {
        true => Ok(bytes),
        false => set_tick(&bytes, all[parent].line, is_whole),
    }
}

/// Criterion 2 of requirement 3 is `3.2`, which only a bug fix writes out. What such a file lists
/// under its first heading of behaviour is the fault, and is left out.
pub fn criteria(text: &Text) -> Vec<Requirement> {
    let source = with_line_feeds(&text.content).replace('\u{a0}', " ");
    let (mut found, mut within, mut is_fault) = (Vec::<(String, u32, String)>::new(), None, false);
    let mut is_open = false;
    for line in Scan::of(&source).lines.iter().filter(|line| !line.is_fenced && !line.is_comment) {
        if let Some((level, title)) = heading_on(line.text) {
            let numbered = regex!(r"^[*_]*[^\d\s.:：]+ ?([0-9]{1,4})(?:$|[\s:：*_]|\.(?:$|\D))")
                .captures(title);
            let outer = within.take().filter(|(outer, _)| level > *outer);
            within =
                outer.or(numbered.filter(|_| level > 1).map(|found| (level, found[1].to_owned())));
            (is_fault, is_open) =
                (regex!(r"(?i)current behaviou?r|\(defect\)").is_match(title), false);
            continue;
        }
        let written_out =
            regex!(r"^(?:[-*+] +)?[*_]*([0-9]{1,4}\.[0-9]{1,4})[.:*_]* +(.+)").captures(line.text);
        let listed = || {
            Some((
                within.as_ref()?.1.clone(),
                regex!(r"^ ?([0-9]{1,4})[.)] +(.+)").captures(line.text)?,
            ))
        };
        let own = match written_out {
            Some(own) => Some((own[1].to_owned(), own[2].to_owned())),
            None => {
                listed().map(|(number, own)| (format!("{number}.{}", &own[1]), own[2].to_owned()))
            }
        };
        match (own, found.last_mut()) {
            (Some((id, words)), _) => {
                is_open = !is_fault;
                found.extend(is_open.then_some((id, line.number, words)));
            }
            (None, Some((.., words))) if is_open && line.indent > 0 => {
                words.extend(["\n", line.text.trim()])
            }
            _ => is_open &= line.text.trim().is_empty(),
        }
    }
    found
        .into_iter()
        .map(|(id, line, words)| Requirement::new(id, line, plain_text(&words)))
        .collect()
}

impl Task {
    pub fn cites(&self, criterion: &str) -> bool {
        let own = numbers_in(criterion).and_then(|(major, minor)| Some((major, minor?)));
        own.is_some_and(|own| {
            self.cites.iter().any(|[first, last]| (*first..=*last).contains(&own))
        })
    }

    fn of(found: &Checkbox, details: &[&str]) -> Self {
        let starred = regex!(r"^\\?\*(?:\s+|$)").find(found.text);
        let text = &found.text[starred.map_or(0, |star| star.end())..];
        let number =
            regex!(r"^[*_]*([0-9]+(?:\.[0-9]+)*)").captures(text).map(|found| found[1].to_owned());
        let lines = || std::iter::once(text).chain(details.iter().copied());
        let citing = regex!(
            r"(?:^\s*(?:[-*+] +)?|[_*(])[_*]*(?i:(?:validates: )?requirements?|要件|需求|requisitos?)[_*]*[:：]?[_*]* *(.*)"
        );
        let depending = regex!(r"[_*](?i:depends)(?: on)?[_*]*:[_*]* *([0-9., ]+)");
        let awaited = lines().filter_map(|line| depending.captures(line)).flat_map(|found| {
            Vec::from_iter(found[1].split([',', ' ']).map(|one| one.trim_matches('.').to_owned()))
        });
        Self {
            line: found.line,
            text: text.to_owned(),
            is_done: found.is_ticked(),
            is_under_way: found.mark == '-',
            is_optional: starred.is_some(),
            parent: None,
            is_in_wave: false,
            waits_for: awaited.filter(|number| !number.is_empty()).collect(),
            cites: lines()
                .filter_map(|line| citing.captures(line))
                .flat_map(|found| ranges_in(&found[1]))
                .collect(),
            number,
        }
    }
}

/// The other lines of each box. One that follows a parent's children, indented as they are, is the parent's.
fn details_of<'a>(boxes: &[Checkbox], text: &'a Text) -> Vec<Vec<&'a str>> {
    let (mut details, mut open, mut next) =
        (vec![Vec::new(); boxes.len()], Vec::<(usize, usize)>::new(), 0);
    for (line, number) in
        text.lines().into_iter().zip(1..).filter(|(line, _)| !line.trim().is_empty())
    {
        let indent = line.len() - line.trim_start().len();
        if boxes.get(next).is_some_and(|found| found.line == number) {
            open.retain(|(own, _)| *own < indent);
            open.push((indent, next));
            next += 1;
        } else if heading_on(line).is_some() {
            open.clear();
        } else if let Some((_, at)) = open
            .iter()
            .rfind(|(own, _)| *own < indent)
            .or(open.first().filter(|_| line.starts_with(['-', '_', '*'])))
        {
            details[*at].push(line);
        }
    }
    details
}

/// A number alone stands for the whole requirement. Words in brackets explain, and others end the list.
fn ranges_in(list: &str) -> Vec<[(u32, u32); 2]> {
    if regex!(r"^(?i:all(?:\b|_)|全|すべて)").is_match(list) {
        return vec![[(0, 0), (u32::MAX, u32::MAX)]];
    }
    let list = regex!(r"[(（][^()（）]*[)）]").replace_all(list, "");
    let one = regex!(
        r"^[\s_*]*(?i:(?:and|req\w*\.?) *)?([0-9]+(?:\.[0-9]+)?)(?: *(?:[-–—~〜]|to|through) *([0-9]+(?:\.[0-9]+)?))?"
    );
    let ranges =
        list.split([',', '、', ';']).flat_map(|part| part.split(" and ")).map_while(|part| {
            let found = one.captures(part)?;
            let (first, last) = (
                numbers_in(&found[1])?,
                numbers_in(found.get(2).map_or(&found[1], |last| last.as_str()))?,
            );
            // In "1.1-4", the 4 is a criterion too.
            let last = if let ((major, Some(_)), (minor, None)) = (first, last) {
                (major, Some(minor))
            } else {
                last
            };
            Some([(first.0, first.1.unwrap_or(0)), (last.0, last.1.unwrap_or(u32::MAX))])
        });
    ranges.collect()
}

fn numbers_in(id: &str) -> Option<(u32, Option<u32>)> {
    match id.split_once('.') {
        Some((major, minor)) => Some((major.parse().ok()?, Some(minor.parse().ok()?))),
        None => Some((id.parse().ok()?, None)),
    }
}

/// The tasks of each wave in the graph at the end of a newer file.
fn waves(text: &Text) -> Vec<Vec<String>> {
    let graph = text.content.split("```").filter(|part| part.contains("\"waves\""));
    let graph = graph
        .filter_map(|part| serde_json::from_str::<Value>(part.trim_start_matches("json")).ok())
        .last();
    let entries = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let number = |task: Value| task.as_str().map_or_else(|| task.to_string(), str::to_owned);
    let waves = graph.map(|graph| entries(&graph["waves"])).unwrap_or_default();
    waves.iter().map(|wave| entries(&wave["tasks"]).into_iter().map(number).collect()).collect()
}
