//! `ROADMAP.md`: every phase, and which of them belong to the current milestone.

use std::ops::RangeInclusive;

use regex::regex;
use serde::{Deserialize, Serialize};

use super::number_of;
use crate::markdown::plain;
use crate::markdown::scan::heading_on;
use crate::text::Text;
use crate::version::digest;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Roadmap {
    phases: Vec<Phase>,
    /// Those that may name a milestone: their line, their level and their text.
    headings: Vec<(u32, u8, String)>,
    /// What `<details>` folds away, with its summary.
    folded: Vec<(RangeInclusive<u32>, String)>,
    /// Each phase in the list at the top, with its line and whether it is ticked, sorted by its number.
    boxes: Vec<(String, u32, bool)>,
    /// The milestone that the list of them marks as under way.
    marked: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phase {
    /// As `number_of` gives it.
    pub number: String,
    pub name: String,
    pub lines: (u32, u32),
    pub depends_on: Vec<String>,
    /// The line that cites its requirements.
    pub requirements: String,
    /// Of its section, apart from ticks and counts.
    pub version: String,
}

/// The current milestone, from `STATE.md`.
pub fn milestone_in(state: &Text) -> Option<String> {
    let found = regex!(r"(?m)^milestone:[ \t]*(\S[^\r\n]*)").captures(&state.content)?;
    Some(found[1].trim().trim_matches(['"', '\'']).to_owned())
}

impl Roadmap {
    pub fn read(text: &Text) -> Self {
        let (lines, mut roadmap, mut open) = (text.lines(), Self::default(), Vec::new());
        for (line, number) in lines.iter().zip(1..) {
            if line.contains("<details") {
                open.push((number, String::new()));
            }
            if let Some(((_, summary), found)) = open.last_mut().zip(line.split_once("<summary")) {
                found.1.clone_into(summary);
            }
            if let Some((first, summary)) = open.pop_if(|_| line.contains("</details>")) {
                roadmap.folded.push((first..=number, summary));
            }
            if let Some(found) = regex!(r"^\s*[-*] *\[([ xX])\] *\**(?i-u:Phase) +([A-Za-z]?[0-9]+[A-Za-z]?(?:[.-][0-9]+)*)[:\s*]").captures(line) {
                roadmap.boxes.push((number_of(&found[2]), number, &found[1] != " "));
            }
            match heading_on(line) {
                Some((level, title))
                    if title.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("phase ")) =>
                {
                    roadmap.phases.extend(
                        Phase::at(&lines, number, title).filter(|_| (2..=4).contains(&level)),
                    );
                }
                Some((level @ ..=3, title)) => {
                    roadmap.headings.push((number, level, title.to_owned()))
                }
                _ => {}
            }
        }
        roadmap.boxes.sort();
        roadmap.marked = regex!(r"[🚧🔄]\s*\*\*(v[0-9]+\.[0-9]+)\s")
            .captures(&text.content)
            .map(|found| found[1].to_owned());
        roadmap
    }

    /// The phases of this milestone, or of all that are not folded away where it cannot be found.
    pub fn current(&self, milestone: Option<&str>) -> Vec<&Phase> {
        let is_shown =
            |phase: &&Phase| self.folded.iter().all(|(lines, _)| !lines.contains(&phase.lines.0));
        let own = milestone
            .or(self.marked.as_deref())
            .map(|version| self.of_milestone(version))
            .unwrap_or_default();
        let mut phases =
            if own.is_empty() { self.phases.iter().filter(is_shown).collect() } else { own };
        // A shipped milestone's list may be folded away while its phases' sections stay.
        let is_shipped = |(line, is_ticked)| {
            is_ticked
                && self
                    .folded
                    .iter()
                    .any(|(lines, summary)| lines.contains(&line) && is_closed(summary))
        };
        if phases.iter().any(|phase| !self.box_of(phase).is_some_and(is_shipped)) {
            phases.retain(|phase| !self.box_of(phase).is_some_and(is_shipped));
        }
        // Such numbers park ideas.
        phases.retain(|phase| {
            !["0", "999"].contains(&phase.number.split('.').next().unwrap_or_default())
        });
        phases
    }

    /// The phase whose heading is on this line.
    pub fn phase_at(&self, line: u32) -> Option<&Phase> {
        self.phases.get(self.phases.binary_search_by_key(&line, |phase| phase.lines.0).ok()?)
    }

    /// The line of a phase's box in the list at the top, and whether it is ticked.
    pub fn box_of(&self, phase: &Phase) -> Option<(u32, bool)> {
        let from = self.boxes.partition_point(|(number, ..)| *number < phase.number);
        let to = self.boxes.partition_point(|(number, ..)| *number <= phase.number);
        let mut own = self.boxes[from..to].iter();
        // Numbers may begin again with each milestone, so the nearest one above it is meant.
        let found = own.clone().rfind(|(_, line, _)| *line < phase.lines.0).or_else(|| own.next());
        found.map(|(_, line, is_ticked)| (*line, *is_ticked))
    }

    fn of_milestone(&self, version: &str) -> Vec<&Phase> {
        let names_it = |text: &str| {
            let (text, version) = (text.to_lowercase(), version.to_lowercase());
            text.split(&version).skip(1).any(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let named = Vec::from_iter(self.headings.iter().filter(|(.., text)| names_it(text)));
        let Some(main) = named.iter().find(|(.., text)| !is_closed(text)).or(named.first()) else {
            let own = self.folded.iter().find(|(_, summary)| names_it(summary));
            return self
                .phases
                .iter()
                .filter(|phase| own.is_some_and(|(lines, _)| lines.contains(&phase.lines.0)))
                .collect();
        };
        let details = named.iter().filter(|(.., text)| {
            text.to_lowercase().contains("(phase details)") && !is_closed(text)
        });
        let sections = Vec::from_iter([main].into_iter().chain(details).map(|(line, level, _)| {
            let is_next = |(other, own, text): &&(u32, u8, String)| {
                other > line
                    && own <= level
                    && regex!(r"(?i)v[0-9]+\.[0-9]+|[✅📋🚧]").is_match(text)
            };
            *line..self.headings.iter().find(is_next).map_or(u32::MAX, |(line, ..)| *line)
        }));
        let is_own = |Phase { lines: (line, _), .. }: &&Phase| {
            sections.iter().any(|lines| lines.contains(line))
                && !self
                    .folded
                    .iter()
                    .any(|(lines, summary)| lines.contains(line) && is_closed(summary))
        };
        self.phases.iter().filter(is_own).collect()
    }
}

impl Phase {
    fn at(lines: &[&str], line: u32, title: &str) -> Option<Self> {
        let heading =
            regex!(r"^.{5} +([A-Za-z]?[0-9]+[A-Za-z]?(?:[.-][0-9]+)*)(?:\s*\([^)]*\))?\s*:\s*(.+)")
                .captures(title)?;
        let level = heading_on(lines[line as usize - 1])?.0;
        let is_inside = |text: &&&str| {
            !text.contains("</details>")
                && heading_on(text)
                    .is_none_or(|(own, title)| own > level && !title.starts_with("Phase "))
        };
        let body = Vec::from_iter(lines[line as usize..].iter().take_while(is_inside).copied());
        let field = |name: &str| {
            let value = body.iter().find_map(|text| {
                let (label, value) = text.trim_start_matches(['-', ' ', '*']).split_once(':')?;
                label
                    .trim_end_matches('*')
                    .eq_ignore_ascii_case(name)
                    .then(|| value.trim_start_matches('*').trim())
            });
            value.unwrap_or_default()
        };
        let is_progress =
            |text: &&&str| regex!(r"^\**Plans\b|^\s*[-*] *\[[ xX]\]|^\s*$").is_match(text);
        let stated =
            Vec::from_iter(body.iter().filter(|text| !is_progress(text)).copied()).join("\n");
        Some(Self {
            number: number_of(&heading[1]),
            name: plain(regex!(r"(?i)\(INSERTED\)").replace(&heading[2], "").trim()),
            lines: (line, line + body.len() as u32),
            depends_on: phases_named_in(field("Depends on")),
            requirements: field("Requirements").to_owned(),
            version: digest(format!("{}\n{stated}", &heading[2]).as_bytes()),
        })
    }
}

/// What stands in brackets, or after "nothing", only explains.
fn phases_named_in(prose: &str) -> Vec<String> {
    let prose = regex!(r"\([^()]*\)|(?i:\b(?:nothing|none|independent|parallel)\b.*)")
        .replace_all(prose, "");
    let list = regex!(
        r"(?i)\bphases? +((?:[0-9]+(?:\.[0-9]+)?[a-z]?(?: *(?:,|and|&|\+|[-–]|, and) *)?)+)"
    );
    let mut numbers = Vec::new();
    for found in list.captures_iter(&prose) {
        for one in
            regex!(r"([0-9]+(?:\.[0-9]+)?)(?: *[-–] *([0-9]{1,3}))?").captures_iter(&found[1])
        {
            match (one[1].parse::<u32>(), one.get(2).map(|last| last.as_str().parse())) {
                (Ok(first), Some(Ok(last))) if first < last => {
                    numbers.extend((first..=last).map(|number| number.to_string()))
                }
                _ => numbers.push(number_of(&one[1])),
            }
        }
    }
    numbers
}

fn is_closed(heading: &str) -> bool {
    regex!(r"(?i)\b(?:closed|archived|abandoned|shipped|failed)\b|[✅🗄]").is_match(heading)
        && !regex!(r"(?i)\b(?:started|active|wip)\b|in\s+progress|[🚧🔄]").is_match(heading)
}
