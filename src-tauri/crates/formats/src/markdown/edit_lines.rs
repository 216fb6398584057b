//! Edits of whole lines, and of a list's boxes.

use regex::regex;

use super::{Editor, scan};

impl Editor {
    /// After the last line, if there are fewer. A file without a final line end stays without one.
    pub fn insert_lines_after(&mut self, line: u32, lines: &[String]) {
        let document = self.document();
        let (content, newline) = (&document.text.content, document.text.newline());
        if content.trim().is_empty() {
            let own = lines
                .iter()
                .skip_while(|line| line.is_empty())
                .map(|line| format!("{line}{newline}"));
            return self.splice(0..content.len(), &own.collect::<String>());
        }
        let spans = document.line_spans();
        let Some(span) = spans.get(line.max(1) as usize - 1).or(spans.last()) else { return };
        let at = span.start + content[span.clone()].trim_end_matches(['\r', '\n']).len();
        let is_crowded = lines.first().is_some_and(String::is_empty)
            && spans
                .get(line as usize)
                .is_some_and(|next| !content[next.clone()].trim().is_empty());
        let text: String = lines.iter().map(|line| format!("{newline}{line}")).collect();
        self.splice(at..at, &(text + if is_crowded { newline } else { "" }));
    }

    /// At the end of the section with this heading or, without one, of the file. A new heading is added.
    pub fn append_lines(&mut self, heading: Option<&str>, lines: &[String]) {
        let document = self.document();
        let section = heading.and_then(|heading| {
            document.section(&[crate::words::key(heading).trim_start_matches(char::is_numeric)])
        });
        let content = document.text.content
            [..section.map_or(document.text.content.len(), |section| section.body.end)]
            .trim_end();
        let is_item = |line: &str| line.starts_with("- ");
        let mut added = Vec::from_iter(
            heading
                .filter(|_| section.is_none())
                .map(|heading| format!("## {}", super::escape(heading))),
        );
        let joins = added.is_empty()
            && content.lines().last().is_some_and(is_item)
            && lines.first().is_some_and(|line| is_item(line));
        added.extend(added.first().map(|_| String::new()));
        let all: Vec<_> = (!joins)
            .then(String::new)
            .into_iter()
            .chain(added)
            .chain(lines.iter().cloned())
            .collect();
        self.insert_lines_after(document.lines.number_at(content.len()), &all);
    }

    /// Returns them as they were written. A blank line that only set them apart goes too.
    pub fn remove_lines(&mut self, is_chosen: impl Fn(u32) -> bool) -> Vec<String> {
        let content = &self.document().text.content;
        let (mut kept, mut removed, mut follows_cut) = (String::new(), Vec::new(), false);
        for (span, number) in self.document().line_spans().into_iter().zip(1..) {
            let line = &content[span];
            let is_spare = follows_cut
                && line.trim().is_empty()
                && kept.lines().last().is_none_or(|last| last.trim().is_empty());
            follows_cut = is_chosen(number) || is_spare;
            match follows_cut {
                true => removed.push(line.trim_end_matches(['\r', '\n']).to_owned()),
                false => kept.push_str(line),
            }
        }
        self.splice(0..content.len(), &kept);
        removed
    }

    /// False if there is no box on that line.
    pub fn set_tick(&mut self, line: u32, is_ticked: bool) -> bool {
        let document = self.document();
        let Some(span) = document.line_spans().get((line as usize).wrapping_sub(1)).cloned() else {
            return false;
        };
        let found = scan::mark_on(&document.visible[span.clone()]);
        let Some((mark, at)) = found.filter(|(mark, _)| " xX".contains(*mark)) else {
            return false;
        };
        if (mark != ' ') != is_ticked {
            self.splice(
                span.start + at.start..span.start + at.end,
                if is_ticked { "x" } else { " " },
            );
        }
        true
    }

    /// Sets the date after "Last updated", wherever the file has that.
    pub fn set_last_updated(&mut self, today: jiff::civil::Date) {
        let pattern = regex!(
            r"(?i)last[ _-]updated[*_: ]+((?:[0-9]{4}-[0-9]{2}-[0-9]{2}|YYYY-MM-DD)(?:[T ][0-9]{2}:[0-9:.+Z-]+)?)"
        );
        if let Some(span) = pattern
            .captures(&self.document().visible)
            .and_then(|found| found.get(1))
            .map(|date| date.range())
        {
            self.splice(span, &today.to_string());
        }
    }
}
