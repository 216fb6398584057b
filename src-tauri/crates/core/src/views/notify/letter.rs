//! What a message says, whichever way it travels.

use baton_formats::words::{count, number, shortened, visible};
use serde::{Deserialize, Serialize};

use crate::report::text::in_words;
use crate::views::attention::Need;
use crate::views::standing::{self, ProjectStanding};
use crate::workspace::project::Project;

/// Of one project's requests.
const MOST_LISTED: usize = 8;
const LONGEST_LINE: usize = 200;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Letter {
    pub title: String,
    pub lines: Vec<Line>,
    /// Where a tap on the whole message leads.
    pub link: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Line {
    pub text: String,
    pub link: Option<String>,
}

/// Writes about one project. Without a server's `address` there are no links.
pub(super) struct Writer<'a> {
    pub project: &'a Project,
    pub address: Option<&'a str>,
}

impl Writer<'_> {
    pub fn news(&self, needs: &[&Need]) -> Letter {
        let what = match needs {
            [need] => need.words.title.clone(),
            _ => format!("{} need your attention", count(needs.len(), "thing")),
        };
        let title = plain(&format!("{}: {what}", standing::name_of(self.project)));
        let link = self.line("", if let [need] = needs { &need.screen } else { "" }).link;
        Letter { title, lines: self.listed(needs, needs.len() > 1), link }
    }

    pub fn digest(&self, needs: &[Need]) -> Vec<Line> {
        let ProjectStanding { name, goal, pace, done, expected, problem_count, .. } =
            &*standing::of(self.project);
        let facts = [
            (*expected > 0).then(|| {
                format!("{} of {} done", number((*done).into()), number((*expected).into()))
            }),
            pace.as_ref().map(|pace| pace.headline.trim_end_matches('.').to_lowercase()),
            goal.deadline.map(|day| format!("due on {}", in_words(day))),
            (*problem_count > 0).then(|| count(*problem_count as usize, "problem")),
            Some(match needs.len() {
                0 => "nothing waiting for you".to_owned(),
                waiting => format!("{} waiting for you", number(waiting as u64)),
            }),
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
        let heading = self.line(&format!("{}: {facts}", shortened(name, 60)), "");
        [vec![heading], self.listed(&Vec::from_iter(needs), true)].concat()
    }

    fn listed(&self, needs: &[&Need], names_kinds: bool) -> Vec<Line> {
        let line = |Need { words, screen, .. }: &&Need| match names_kinds {
            true => self.line(&format!("{}: {}", words.title, words.body), screen),
            false => self.line(&words.body, screen),
        };
        let rest = needs.len().checked_sub(MOST_LISTED).filter(|rest| *rest > 0);
        let rest = rest.map(|rest| self.line(&format!("And {} more", number(rest as u64)), ""));
        needs.iter().take(MOST_LISTED).map(line).chain(rest).collect()
    }

    fn line(&self, text: &str, screen: &str) -> Line {
        let id = standing::id_of(self.project.root());
        Line {
            text: plain(text),
            link: self.address.map(|address| format!("{address}/p/{id}/{screen}")),
        }
    }
}

/// On one line, so that it cannot pose as a link of Baton's or as a mail header.
fn plain(text: &str) -> String {
    visible(&shortened(text, LONGEST_LINE))
}
