//! What waits for a person, and whether that is the one who is looking.

use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::base::addressees::{Whose, whose};
use crate::ledger::items::Items;
use crate::ledger::{elsewhere, questions};
use crate::model::check::PersonCheck;
use crate::model::column::Column;
use crate::model::item::{Item, ItemLink};
use crate::model::location::Location;
use crate::model::problem::Problem;
use crate::model::request::{Notice, Request};
use crate::registry;
use crate::views::cards::ItemCard;
use crate::workspace::file::File;
use crate::workspace::project::Project;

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
    /// It has tests to try or documents to approve.
    Checklist {
        card: Box<ItemCard>,
        checks: Vec<PersonCheck>,
    },
    /// It is finished on another branch, and not merged.
    Merge {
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
        location: Option<Location>,
    },
}

/// The items and open questions that wait for somebody.
#[derive(Default)]
pub(crate) struct Addressed<'a> {
    pub items: Vec<&'a Item>,
    pub questions: Vec<(File, Option<Location>)>,
}

impl<'a> Addressed<'a> {
    /// The person's own, then the others'. Work that is ready is anybody's to review, since whom an
    /// item is for says who does it.
    pub fn split(project: &Project, items: &'a Items) -> (Self, Self) {
        let me = std::cell::LazyCell::new(|| project.actor());
        let whose =
            |name: Option<&String>| name.map_or(Whose::Anybodys, |name| whose(Some(name), &me));
        let (mut own, mut others) = (Self::default(), Self::default());
        for item in items.all.iter().filter(|item| !item.is_closed()) {
            match whose(item.owner.as_ref()) {
                _ if item.column == Column::Review || awaits_checks(item) => own.items.push(item),
                Whose::Mine => own.items.push(item),
                // Other tools name an assignee for most work, which the board shows well enough.
                Whose::Anothers if !registry::of(item).about().is_foreign => {
                    others.items.push(item)
                }
                Whose::Anothers | Whose::Anybodys => {}
            }
        }
        let is_unmerged = |item: &&Item| {
            item.column == Column::Done
                && item.location.as_ref().is_some_and(|location| !location.is_trunk)
        };
        own.items.extend(items.all.iter().filter(is_unmerged));
        (others.questions, own.questions) =
            open_questions(project).into_iter().partition(|(file, _)| {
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
            match item.column {
                Column::Done if !item.is_unreviewed => ProjectNeed::Merge { card },
                _ if awaits_checks(item) => {
                    let there =
                        elsewhere::with_newest(project, item.key.as_str()).unwrap_or_default();
                    let checks =
                        registry::of(item).person_checks(there.as_deref().unwrap_or(project), item);
                    ProjectNeed::Checklist { card, checks }
                }
                Column::Done | Column::Review => ProjectNeed::Review { card },
                _ => ProjectNeed::Assigned { card },
            }
        })
    }

    pub fn question_needs(&self, items: &Items) -> impl Iterator<Item = ProjectNeed> {
        self.questions.iter().filter_map(move |(file, location)| {
            let blocker = questions::facts_of(file)?;
            Some(ProjectNeed::Question {
                path: file.path.clone(),
                title: file.title(),
                addressee: blocker.addressee.clone(),
                blocks: held_up_by(items, file).map(Item::link).collect(),
                since: blocker.raised_on(),
                location: location.clone(),
            })
        })
    }
}

fn awaits_checks(item: &Item) -> bool {
    item.open_checks > 0 && item.sent_back.is_none() && !item.is_closed()
}

/// Those that a person has yet to answer, here and elsewhere.
pub(crate) fn open_questions(project: &Project) -> Vec<(File, Option<Location>)> {
    let snapshot = project.snapshot();
    let others =
        elsewhere::questions(project).into_iter().filter(|(file, _)| questions::is_open(file));
    let others = others.map(|(file, there)| (file, there.location().cloned()));
    questions::open(&snapshot).map(|file| (file.clone(), None)).chain(others).collect()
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
