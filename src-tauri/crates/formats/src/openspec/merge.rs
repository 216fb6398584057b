//! Applying a delta to its spec: renames, then removals, modifications and additions.

use super::delta::Delta;
use super::outline::{Block, Line, are_alike, blocks, is_titled, joined, lines_of, sections};
use super::soundness;
use crate::text::Text;
use crate::{Diagnostic, Located};

pub struct Target<'a> {
    pub capability: &'a str,
    /// Without one, the capability is new.
    pub spec: Option<&'a Text>,
    /// The name of the change, which a new spec without a purpose mentions.
    pub change: &'a str,
    /// A spec that loses its last requirement is deleted.
    pub may_retire: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    pub outcome: Outcome,
    /// What is ignored or lost without stopping the merge, each at its line in the delta.
    pub warnings: Vec<Located<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// All of it has been applied before.
    Unchanged,
    Written(Vec<u8>),
    Retired,
}

struct Requirements<'a> {
    blocks: Vec<Block<'a>>,
    is_edited: bool,
    has_lost_one: bool,
    warnings: Vec<Located<String>>,
}

/// A refusal's line is in the delta.
pub fn merge(delta: &Text, target: &Target) -> Result<Merged, Diagnostic> {
    let delta_lines = lines_of(delta);
    let delta = Delta::of(&delta_lines);
    delta.fault().map_or(Ok(()), Err)?;
    let blank = blank_spec(target, &delta_lines);
    let spec = target.spec.unwrap_or(&blank);
    let lines = lines_of(spec);
    let in_spec = |fault: Diagnostic| {
        let cause = format!("the spec {} {}", target.capability, fault.cause);
        Diagnostic::new(1, cause, fault.remedy)
    };
    soundness::misplacement(&lines).map_or(Ok(()), |fault| Err(in_spec(fault)))?;

    let own = sections(&lines).find(|(heading, _)| is_titled(heading, "Requirements"));
    let (heading, body) =
        own.map_or(("## Requirements", &[][..]), |(heading, body)| (heading.text, body));
    let start = own.map_or(lines.len(), |(heading, _)| heading.number as usize - 1);
    let (above, below) = (&lines[..start], lines.get(start + 1 + body.len()..).unwrap_or_default());
    let lead = &body[..body.iter().take_while(|line| line.requirement().is_none()).count()];

    let strays = delta.strays.iter().map(|stray| Located {
        value: format!(
            "“{}” is not under a heading such as “## ADDED Requirements”, so it is ignored",
            stray.value
        ),
        line: stray.line,
    });
    let mut all = Requirements {
        blocks: blocks(body),
        is_edited: false,
        has_lost_one: false,
        warnings: strays.collect(),
    };
    delta.renamed.iter().try_for_each(|rename| all.rename(rename))?;
    delta.removed.iter().try_for_each(|name| all.remove(name))?;
    delta.modified.iter().try_for_each(|block| all.modify(block))?;
    delta.added.iter().try_for_each(|block| all.add(block))?;

    let parts = [joined(above), heading.to_owned(), joined(lead)].into_iter();
    let parts = parts.chain(all.blocks.iter().map(Block::written)).chain([joined(below)]);
    let rebuilt = tidied(parts);
    let is_emptied =
        all.blocks.is_empty() && target.may_retire && (all.has_lost_one || target.spec.is_none());
    let rebuilt_text = Text::from(rebuilt.as_str());
    soundness::lack(&lines_of(&rebuilt_text), is_emptied)
        .map_or(Ok(()), |fault| Err(in_spec(fault)))?;
    let outcome = match is_emptied {
        _ if !all.is_edited => Outcome::Unchanged,
        true => soundness::other_content(&lines)
            .map_or(Ok(Outcome::Retired), |fault| Err(in_spec(fault)))?,
        false => Outcome::Written(spec.encode_markdown(&rebuilt.replace('\n', spec.newline()))),
    };
    Ok(Merged { outcome, warnings: all.warnings })
}

impl<'a> Requirements<'a> {
    fn rename(
        &mut self,
        Located { value: (old, new), line }: &Located<(String, String)>,
    ) -> Result<(), Diagnostic> {
        let Some(at) = self.position(old) else {
            self.require_no_lookalike(old, new, *line)?;
            return self.position(new).map(drop).ok_or_else(|| not_found("renames", old, *line));
        };
        if self.position(new).is_some() {
            let cause = format!(
                "it renames “{old}” to “{new}”, but the spec already has a requirement with that \
                 name"
            );
            return Err(Diagnostic::new(*line, cause, "Choose another name."));
        }
        self.require_no_lookalike(new, old, *line)?;
        (self.blocks[at].name, self.blocks[at].heading) =
            (new.clone(), format!("### Requirement: {new}"));
        self.is_edited = true;
        Ok(())
    }

    fn remove(
        &mut self,
        Located { value: name, line }: &Located<String>,
    ) -> Result<(), Diagnostic> {
        let Some(at) = self.position(name) else {
            self.warnings.push(Located {
                value: format!("“{name}” is marked for removal, but it is not in the spec"),
                line: *line,
            });
            return self.require_no_lookalike(name, name, *line);
        };
        self.blocks.remove(at);
        (self.is_edited, self.has_lost_one) = (true, true);
        Ok(())
    }

    fn modify(&mut self, block: &Block<'a>) -> Result<(), Diagnostic> {
        let Some(at) = self.position(&block.name) else {
            self.require_no_lookalike(&block.name, &block.name, block.line)?;
            return Err(not_found("modifies", &block.name, block.line));
        };
        let mut kept = Vec::from_iter(block.scenarios().into_iter().map(|one| one.name));
        let mut dropped = self.blocks[at].scenarios();
        dropped.retain(|old| {
            kept.iter().position(|name| *name == old.name).map(|at| kept.remove(at)).is_none()
        });
        if !dropped.is_empty() {
            let names =
                Vec::from_iter(dropped.iter().map(|one| format!("“{}”", one.name))).join(", ");
            let noun = if dropped.len() == 1 { "scenario" } else { "scenarios" };
            return Err(Diagnostic::new(
                block.line,
                format!("it would remove the {noun} {names} from “{}”", block.name),
                "A modified requirement completely replaces the old one, so copy in everything \
                 that should stay.",
            ));
        }
        self.is_edited |= self.blocks[at].written() != block.written();
        self.blocks[at] = block.clone();
        Ok(())
    }

    fn add(&mut self, block: &Block<'a>) -> Result<(), Diagnostic> {
        match self.position(&block.name) {
            Some(at) if self.blocks[at].written() == block.written() => return Ok(()),
            Some(_) => {
                let cause = format!(
                    "it adds “{}”, but the spec already has that requirement with different text",
                    block.name
                );
                return Err(Diagnostic::new(
                    block.line,
                    cause,
                    "Modify the existing requirement instead, or choose another name.",
                ));
            }
            None => self.require_no_lookalike(&block.name, &block.name, block.line)?,
        }
        self.blocks.push(block.clone());
        self.is_edited = true;
        Ok(())
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.blocks.iter().position(|block| block.name == name)
    }

    fn require_no_lookalike(
        &self,
        name: &str,
        apart_from: &str,
        line: u32,
    ) -> Result<(), Diagnostic> {
        let other = self
            .blocks
            .iter()
            .find(|block| block.name != apart_from && are_alike(&block.name, name));
        other.map_or(Ok(()), |other| {
            let cause = format!(
                "“{name}” differs from the spec's “{}” only in case or spacing",
                other.name
            );
            Err(Diagnostic::new(
                line,
                cause,
                "Spell the name exactly as the spec does, or choose another name.",
            ))
        })
    }
}

fn not_found(verb: &str, name: &str, line: u32) -> Diagnostic {
    let remedy = "Another change may have renamed or removed the requirement. Update this change \
        to match the current spec.";
    Diagnostic::new(line, format!("it {verb} “{name}”, which is not in the spec"), remedy)
}

/// It takes the delta's purpose, if that is plain text.
fn blank_spec(Target { capability, change, .. }: &Target, delta: &[Line]) -> Text {
    let own =
        sections(delta).find(|(heading, _)| is_titled(heading, "Purpose")).map(|(_, body)| body);
    let is_plain = |body: &&[Line]| {
        let is_unsafe = |line: &Line| {
            line.text.contains("<!--")
                || line.requirement().is_some()
                || line.heading().is_some_and(|(level, _)| level == 1)
        };
        body.iter().any(|line| !line.is_fenced && !line.text.trim().is_empty())
            && !body.iter().any(is_unsafe)
    };
    let placeholder =
        || format!("TBD - created by archiving change {change}. Update Purpose after archive.");
    let purpose =
        own.filter(is_plain).map_or_else(placeholder, |body| joined(body).trim().to_owned());
    Text::from(
        format!("# {capability} Specification\n\n## Purpose\n{purpose}\n\n## Requirements\n")
            .as_str(),
    )
}

/// One empty line between the parts, and never two outside a code fence.
fn tidied(parts: impl Iterator<Item = String>) -> String {
    let parts = parts.map(|part| part.trim_end().to_owned()).filter(|part| !part.is_empty());
    let whole = Text::from(Vec::from_iter(parts).join("\n\n").as_str());
    let mut lines = lines_of(&whole);
    lines.dedup_by(|next, last| !next.is_fenced && next.text.is_empty() && last.text.is_empty());
    joined(&lines) + "\n"
}
