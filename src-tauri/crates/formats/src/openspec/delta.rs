//! What a delta adds, modifies, removes and renames, and whether that makes sense by itself.

use std::collections::HashMap;

use regex::regex;

use super::outline::{Block, Line, are_alike, blocks, is_blank, lines_of, name_in, sections};
use crate::text::Text;
use crate::{Diagnostic, Located};

#[derive(Default)]
pub(super) struct Delta<'a> {
    pub added: Vec<Block<'a>>,
    pub modified: Vec<Block<'a>>,
    pub removed: Vec<Located<String>>,
    /// The old name and the new one.
    pub renamed: Vec<Located<(String, String)>>,
    /// Requirements in no section of a delta, which are ignored.
    pub strays: Vec<Located<String>>,
    /// The lines of a `FROM` without its `TO`, or the other way round.
    unpaired: Vec<u32>,
}

pub fn has_delta_sections(text: &Text) -> bool {
    lines_of(text).iter().any(|line| operation_of(line).is_some())
}

/// Such as `added`, for the heading of a delta's section.
pub(super) fn operation_of(line: &Line) -> Option<String> {
    let title = line.section()?.to_lowercase();
    let verb = title.strip_suffix(" requirements")?;
    ["added", "modified", "removed", "renamed"].contains(&verb).then(|| verb.to_owned())
}

impl<'a> Delta<'a> {
    pub fn of(lines: &'a [Line<'a>]) -> Self {
        let mut delta = Self::default();
        let named = |line: &Line| Some(Located { value: line.requirement()?, line: line.number });
        delta
            .strays
            .extend(lines.iter().take_while(|line| line.section().is_none()).filter_map(named));
        for (heading, body) in sections(lines) {
            match operation_of(heading).as_deref() {
                Some("added") => delta.added.extend(blocks(body)),
                Some("modified") => delta.modified.extend(blocks(body)),
                Some("removed") => delta
                    .removed
                    .extend(body.iter().filter_map(|line| named(line).or_else(|| in_bullet(line)))),
                Some(_) => delta.read_renames(body),
                None => delta.strays.extend(body.iter().filter_map(named)),
            }
        }
        delta
    }

    fn read_renames(&mut self, body: &[Line]) {
        let side = regex!(r"^\s*[-*+]?\s*(FROM|TO):\s*`?###\s*Requirement:\s*(.+?)`?\s*$");
        let mut from: Option<(String, u32)> = None;
        for line in body.iter().filter(|line| !line.is_fenced) {
            let Some((_, [word, name])) = side.captures(line.text).map(|found| found.extract())
            else {
                continue;
            };
            match (word, from.take()) {
                ("FROM", earlier) => {
                    self.unpaired.extend(earlier.map(|(_, line)| line));
                    from = Some((name_in(name), line.number));
                }
                (_, Some((old, line))) => {
                    self.renamed.push(Located { value: (old, name_in(name)), line })
                }
                (_, None) => self.unpaired.push(line.number),
            }
        }
        self.unpaired.extend(from.map(|(_, line)| line));
    }

    /// The first thing that is wrong with it, whatever the spec says.
    pub fn fault(&self) -> Option<Diagnostic> {
        if let Some(line) = self.unpaired.first() {
            let remedy = "Write each rename as a FROM line with its TO line below it.";
            return Some(Diagnostic::new(
                *line,
                "a rename is missing its old name or its new name",
                remedy,
            ));
        }
        if self.added.len() + self.modified.len() + self.removed.len() + self.renamed.len() == 0 {
            let remedy =
                "Put each “### Requirement: Name” under a heading such as “## ADDED Requirements”.";
            return Some(Diagnostic::new(
                1,
                "it does not add, modify, remove or rename any requirement",
                remedy,
            ));
        }
        self.added
            .iter()
            .chain(&self.modified)
            .find_map(incompleteness)
            .or_else(|| self.contradiction())
    }

    fn contradiction(&self) -> Option<Diagnostic> {
        let blocks = |list: &'_ [Block], role| {
            Vec::from_iter(list.iter().map(|one| (one.name.clone(), role, one.line)))
        };
        let mut uses = [blocks(&self.added, "added"), blocks(&self.modified, "modified")].concat();
        uses.extend(self.removed.iter().map(|one| (one.value.clone(), "removed", one.line)));
        for Located { value: (old, new), line } in &self.renamed {
            // A removal clashes with a rename even where it is spelled a little differently.
            let removed = self.removed.iter().find(|one| are_alike(&one.value, old));
            uses.push((removed.map_or(old, |one| &one.value).clone(), "renamed", *line));
            uses.push((new.clone(), "given as a new name", *line));
        }
        let go_together = |roles: [&str; 2]| {
            let [new, old] = ["given as a new name", "renamed"];
            [["modified", new], ["removed", new], [old, new], [new, old], ["added", old]]
                .contains(&roles)
        };
        let mut earlier: HashMap<&str, Vec<&str>> = HashMap::new();
        uses.iter().find_map(|(name, role, line)| {
            let roles = earlier.entry(name).or_default();
            let clash = roles.iter().copied().find(|other| !go_together([other, role]));
            roles.push(role);
            let cause = match clash? {
                other if other == *role => format!("“{name}” is {role} twice"),
                other => format!("“{name}” is both {other} and {role}"),
            };
            Some(Diagnostic::new(
                *line,
                cause,
                "Keep only one of the two entries. To modify a renamed requirement, use its new \
                 name.",
            ))
        })
    }
}

fn in_bullet(line: &Line) -> Option<Located<String>> {
    let found = regex!(r"^\s*[-*+]\s*`?###\s*Requirement:\s*(.+?)`?\s*$").captures(line.text);
    found
        .filter(|_| !line.is_fenced)
        .map(|found| Located { value: name_in(&found[1]), line: line.number })
}

fn incompleteness(block: &Block) -> Option<Diagnostic> {
    let (lack, remedy) = if !block.has_statement() {
        ("text", "Below the requirement's heading, say what the system shall do.")
    } else if block.scenarios().iter().all(|scenario| is_blank(scenario.body)) {
        ("scenario", "Add a “#### Scenario: Name” section with WHEN and THEN lines.")
    } else {
        return None;
    };
    Some(Diagnostic::new(
        block.line,
        format!("the requirement “{}” has no {lack}", block.name),
        remedy,
    ))
}
