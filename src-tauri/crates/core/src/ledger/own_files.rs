//! Reading the files that are Baton's in every project: its config, records, questions and logs.

use baton_formats::blocker::Blocker;
use baton_formats::config::Config;
use baton_formats::markdown::Document;
use baton_formats::record::{Kind, Record};

use crate::base::paths;
use crate::ledger::item_log::ItemLog;
use crate::ledger::questions::Question;
use crate::ledger::ranking::Order;
use crate::ledger::review_notes::Note;
use crate::ledger::reviews::ReviewFacts;
use crate::ledger::test_results::TestRun;
use crate::ledger::{item_log, questions, ranking, review_notes, test_results};
use crate::model::about::About;
use crate::model::role::Role;
use crate::workspace::places;
use crate::workspace::places::{CONFIG, RECORDS};
use crate::workspace::reader::{Claim, Reader, Reading, Source};

const LOGS: [&str; 4] =
    [item_log::FOLDER, ranking::FOLDER, review_notes::FOLDER, test_results::FOLDER];

pub(crate) struct OwnFiles;

impl Reader for OwnFiles {
    fn about(&self) -> &'static About {
        &About {
            name: "baton",
            title: "Baton",
            scopes: &[
                CONFIG,
                RECORDS,
                item_log::FOLDER,
                review_notes::FOLDER,
                test_results::FOLDER,
                ranking::FOLDER,
                questions::FOLDERS[0],
                questions::FOLDERS[1],
            ],
            markers: &[CONFIG, RECORDS],
            ..About::PLAIN
        }
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let role = match path {
            CONFIG => Role::Config,
            _ if places::record_at(path).is_some() => Role::Record,
            _ if path.ends_with(".json")
                && LOGS.iter().any(|folder| paths::is_within(path, folder)) =>
            {
                Role::Other
            }
            _ => questions::role(path)?,
        };
        Some(Claim::to_read(role))
    }

    fn read(&self, &Source { path, role, bytes, .. }: &Source) -> Reading {
        match (role, places::record_at(path)) {
            (Role::Config, _) => Reading::state_or_fault(Config::read(bytes)),
            (_, Some((Kind::Review, id))) => {
                Reading::state_or_fault(Record::read(id, bytes).map(ReviewFacts))
            }
            // The ledger's records are never judged from the index, so it keeps nothing of them.
            (_, Some((kind, id))) => {
                Reading { is_state: true, fault: kind.fault_in(id, bytes), ..Reading::default() }
            }
            _ if paths::is_within(path, review_notes::FOLDER) => {
                Reading::state_or_fault(review_notes::read::<Note>(bytes))
            }
            _ if paths::is_within(path, test_results::FOLDER) => {
                Reading::state_or_fault(review_notes::read::<TestRun>(bytes))
            }
            _ if paths::is_within(path, ranking::FOLDER) => {
                Reading::state_or_fault(review_notes::read::<Order>(bytes))
            }
            (Role::Other, _) => Reading::state_or_fault(ItemLog::read(bytes)),
            _ => question(path, &Document::read(bytes)),
        }
    }
}

fn question(path: &str, document: &Document) -> Reading {
    let blocker = Blocker::of(document);
    let title = blocker.title.clone().unwrap_or_else(|| paths::stem(path).to_owned());
    let listed = document.value("blocks").unwrap_or_default().split(',').map(str::trim);
    let blocks = listed.filter(|name| !name.is_empty()).map(str::to_owned).collect();
    Reading::state(&Question { blocker, blocks }).titled(Some(title)).searched().of(document)
}

/// Whether it is a record or a log, or a folder of those.
pub(crate) fn is_kept_by_baton(path: &str) -> bool {
    let path = path.to_lowercase();
    LOGS.iter().chain([&RECORDS]).any(|folder| paths::is_within(&path, folder))
        || [".git/refs/baton", ".git/baton"].iter().any(|folder| paths::is_within(&path, folder))
}
