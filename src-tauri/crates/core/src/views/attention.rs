//! Telling what newly needs a person from what they know of already.

use baton_formats::address::escaped;
use baton_formats::words::count;
use foldhash::HashSet;

use crate::ledger::elsewhere;
use crate::model::column::Column;
use crate::model::request::RequestKind;
use crate::registry;
use crate::views::needs::Addressed;
use crate::views::{needs, queue, standing};
use crate::workspace::project::Project;

const READY: &str = "Ready for review";

/// What needed a person at the last look.
pub struct Attention(HashSet<String>);

#[derive(Debug, PartialEq)]
pub struct Announcement {
    /// Baton's own words. The project's are in the body.
    pub title: String,
    pub body: String,
}

/// One thing that waits for the reader.
pub(crate) struct Need {
    pub key: String,
    /// It differs when something else has come back under the same key.
    pub version: String,
    pub words: Announcement,
    /// It is in the user's own mailbox, and so the same in every project.
    pub is_elsewhere: bool,
    /// The screen that shows it, from the project's own address on.
    pub screen: String,
}

impl Attention {
    pub fn of(project: &Project) -> Self {
        Self(needs(project).into_iter().map(|need| need.key).collect())
    }

    /// One announcement for all that is new since the last look.
    pub fn news(&mut self, project: &Project) -> Option<Announcement> {
        self.news_among(needs(project), |_| true)
    }

    /// Like `news`, without the messages that every project shows.
    pub fn own_news(&mut self, project: &Project) -> Option<Announcement> {
        self.news_among(needs(project), |need| !need.is_elsewhere)
    }

    fn news_among(
        &mut self,
        needs: Vec<Need>,
        counts: impl Fn(&Need) -> bool,
    ) -> Option<Announcement> {
        let known =
            std::mem::replace(&mut self.0, needs.iter().map(|need| need.key.clone()).collect());
        let fresh = needs.into_iter().filter(|need| !known.contains(&need.key) && counts(need));
        let mut fresh = Vec::from_iter(fresh.map(|need| need.words));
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

/// Each window follows all projects, and only the one that holds this announces a project's news.
pub fn turn_to_announce(project: &Project) -> Option<std::fs::File> {
    project.environment.private_files("announcing").ok()?.lock(&standing::id_of(project.root()))
}

pub(crate) fn own_needs(project: &Project) -> Vec<Need> {
    needs(project).into_iter().filter(|need| !need.is_elsewhere).collect()
}

/// The keys that the work which has been sent back will have once it is ready again.
pub(crate) fn keys_sent_back(project: &Project) -> Vec<String> {
    let items = elsewhere::all_items(project);
    items
        .all
        .iter()
        .filter(|item| item.sent_back.is_some())
        .map(|item| format!("{READY}{}", item.key))
        .collect()
}

/// Problems are left out: a file that an agent is halfway through writing often has one.
fn needs(project: &Project) -> Vec<Need> {
    let need = |key: &str, title: &str, body, screen| Need {
        key: key.to_owned(),
        version: String::new(),
        is_elsewhere: false,
        words: Announcement { title: title.to_owned(), body },
        screen,
    };
    let requests = queue::queue(project).unwrap_or_default().into_iter().filter_map(|request| {
        let (kind, title) = match request.kind {
            RequestKind::Proposal => ("proposal", "Approval needed"),
            RequestKind::Step => ("step", "Approval needed"),
            RequestKind::Action if request.is_urgent => ("action", "An action was interrupted"),
            RequestKind::Join => ("join", "A request to join"),
            RequestKind::Trust => ("trust", "Approvals cannot be trusted at the moment"),
            RequestKind::Action | RequestKind::SignOff => return None,
        };
        let by = request.by.map(|by| format!("{by}: ")).unwrap_or_default();
        let screen = format!("approvals?kind={kind}&item={}", escaped(&request.id));
        Some(need(&request.id, title, by + &request.title, screen))
    });
    let items = elsewhere::all_items(project);
    let (own, _) = Addressed::split(project, &items);
    let reviews = own.items.iter().map(|item| {
        let title = match item.column {
            Column::Done if !item.is_unreviewed => "Ready to merge".to_owned(),
            Column::Review | Column::Done => READY.to_owned(),
            _ => format!("A {} for you", registry::of(item).about().item.one),
        };
        let screen = format!("items/{}", escaped(item.key.as_str()));
        let need = need(&format!("{title}{}", item.key), &title, item.full_name(), screen);
        Need { version: item.version.clone(), ..need }
    });
    let questions = own.questions.iter().map(|(file, _)| {
        let screen = format!("files/{}", escaped(&file.path));
        let need = need(&file.path, "A question for you", file.title(), screen);
        Need { version: file.entry.version.0.clone(), ..need }
    });
    let messages = needs::notices(project).into_iter().map(|notice| {
        let from = notice.by.map(|from| format!("{from}: ")).unwrap_or_default();
        let screen = format!("inbox?item={}", escaped(&notice.key));
        let need = need(&notice.key, "A message for you", from + &notice.title, screen);
        Need { is_elsewhere: notice.is_elsewhere, ..need }
    });
    requests.chain(reviews).chain(questions).chain(messages).collect()
}
