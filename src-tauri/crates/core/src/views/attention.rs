//! Telling what newly needs a person from what they know of already.

use std::collections::BTreeSet;

use baton_formats::words::count;

use crate::ledger::elsewhere;
use crate::model::column::Column;
use crate::model::request::RequestKind;
use crate::registry;
use crate::views::needs::Addressed;
use crate::views::{needs, queue};
use crate::workspace::project::Project;

/// What needed a person at the last look.
pub struct Attention(BTreeSet<String>);

#[derive(Debug, PartialEq)]
pub struct Announcement {
    /// Baton's own words. The project's are in the body.
    pub title: String,
    pub body: String,
}

impl Attention {
    pub fn of(project: &Project) -> Self {
        Self(needs(project).into_iter().map(|(key, _)| key).collect())
    }

    /// One announcement for all that is new since the last look.
    pub fn news(&mut self, project: &Project) -> Option<Announcement> {
        let needs = needs(project);
        let known =
            std::mem::replace(&mut self.0, needs.iter().map(|(key, _)| key.clone()).collect());
        let mut fresh: Vec<_> = needs
            .into_iter()
            .filter(|(key, _)| !known.contains(key))
            .map(|(_, need)| need)
            .collect();
        if fresh.len() < 2 {
            return fresh.pop();
        }
        let first: Vec<_> = fresh.iter().take(3).map(|need| need.body.as_str()).collect();
        Some(Announcement {
            title: format!("{} need your attention", count(fresh.len(), "thing")),
            body: first.join("\n"),
        })
    }
}

/// Problems are left out: a file that an agent is halfway through writing often has one.
fn needs(project: &Project) -> Vec<(String, Announcement)> {
    let need = |key: &str, title: &str, body| {
        (key.to_owned(), Announcement { title: title.to_owned(), body })
    };
    let requests = queue::queue(project).unwrap_or_default().into_iter().filter_map(|request| {
        let title = match request.kind {
            RequestKind::Proposal | RequestKind::Step => "Approval needed",
            RequestKind::Action if request.is_urgent => "An action was interrupted",
            RequestKind::Join => "Someone has asked to become an approver",
            RequestKind::Trust => "Approvals cannot be trusted at the moment",
            RequestKind::Action | RequestKind::SignOff => return None,
        };
        let by = request.by.map(|by| format!("{by}: ")).unwrap_or_default();
        Some(need(&request.id, title, by + &request.title))
    });
    let items = elsewhere::all_items(project);
    let (own, _) = Addressed::split(project, &items);
    let reviews = own.items.iter().map(|item| {
        let title = match item.column {
            Column::Done if !item.is_unreviewed => "Ready to merge".to_owned(),
            Column::Review | Column::Done => "Ready for review".to_owned(),
            _ => format!("A {} for you", registry::of(item).about().item.one),
        };
        need(&format!("{title}{}", item.key), &title, item.full_name())
    });
    let questions =
        own.questions.iter().map(|(file, _)| need(&file.path, "A question for you", file.title()));
    let messages = needs::notices(project).into_iter().map(|notice| {
        let from = notice.by.map(|from| format!("{from}: ")).unwrap_or_default();
        need(&notice.key, "A message for you", from + &notice.title)
    });
    requests.chain(reviews).chain(questions).chain(messages).collect()
}
