//! What waits for a person, and whether that is the one who is looking.

use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::base::addressees::{Whose, whose};
use crate::ledger::items::Items;
use crate::ledger::questions;
use crate::model::column::Column;
use crate::model::item::{Item, ItemLink};
use crate::model::problem::Problem;
use crate::model::request::{Notice, Request};
use crate::registry;
use crate::views::cards::ItemCard;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProjectNeed {
    /// From the approval queue.
    Request {
        request: Request,
    },
    Review {
        card: Box<ItemCard>,
    },
    /// Addressed to the person, and not ready for review yet.
    Assigned {
        card: Box<ItemCard>,
    },
    Problem {
        finding: Problem,
    },
    /// An unread one to the person, in this project.
    Message {
        message: Notice,
    },
    Question {
        path: String,
        title: String,
        addressee: Option<String>,
        blocks: Vec<ItemLink>,
        #[specta(type = Option<String>)]
        since: Option<Date>,
    },
}

/// The items and open questions that wait for somebody.
#[derive(Default)]
pub(crate) struct Addressed<'a> {
    pub items: Vec<&'a Item>,
    pub questions: Vec<&'a File>,
}

impl<'a> Addressed<'a> {
    /// The person's own, then the others'. Work that is ready is anybody's to review, since whom an
    /// item is for says who does it.
    pub fn split(project: &Project, snapshot: &'a Snapshot, items: &'a Items) -> (Self, Self) {
        let me = std::cell::LazyCell::new(|| project.actor());
        let whose =
            |name: Option<&String>| name.map_or(Whose::Anybodys, |name| whose(Some(name), &me));
        let (mut own, mut others) = (Self::default(), Self::default());
        for item in items.all.iter().filter(|item| !item.is_closed()) {
            match whose(item.owner.as_ref()) {
                _ if item.column == Column::Review => own.items.push(item),
                Whose::Mine => own.items.push(item),
                // Other tools name an assignee for most work, which the board shows well enough.
                Whose::Anothers if !registry::of(item).about().is_foreign => {
                    others.items.push(item)
                }
                Whose::Anothers | Whose::Anybodys => {}
            }
        }
        (others.questions, own.questions) = questions::open(snapshot).partition(|file| {
            whose(questions::facts_of(file).and_then(|blocker| blocker.addressee.as_ref()))
                == Whose::Anothers
        });
        (own, others)
    }

    pub fn item_needs(
        &self,
        project: &Project,
        items: &Items,
    ) -> impl Iterator<Item = ProjectNeed> {
        self.items.iter().map(move |item| {
            let card = Box::new(ItemCard::of(project, items, item));
            if item.column == Column::Review {
                ProjectNeed::Review { card }
            } else {
                ProjectNeed::Assigned { card }
            }
        })
    }

    pub fn question_needs(&self, items: &Items) -> impl Iterator<Item = ProjectNeed> {
        self.questions.iter().filter_map(move |file| {
            let blocker = questions::facts_of(file)?;
            Some(ProjectNeed::Question {
                path: file.path.clone(),
                title: file.title(),
                addressee: blocker.addressee.clone(),
                blocks: held_up_by(items, file).map(Item::link).collect(),
                since: blocker.raised_on(),
            })
        })
    }
}

pub(crate) fn held_up_by<'a>(
    items: &'a Items,
    question: &'a File,
) -> impl Iterator<Item = &'a Item> {
    items.all.iter().filter(|item| item.questions.contains(&question.path))
}

pub(crate) fn notices(project: &Project) -> Vec<Notice> {
    registry::ALL.iter().flat_map(|convention| convention.notices(project)).collect()
}
