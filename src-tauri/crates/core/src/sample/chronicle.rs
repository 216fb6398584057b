//! The commits of a made-up past, each on a day that is counted back from today.

use baton_formats::record::{Body, Record};
use baton_formats::version::digest;
use baton_store::git::PastCommit;
use jiff::civil::Date;
use jiff::{Span, Timestamp};

use crate::workspace::places;

pub(super) const LEAD: &str = "Maya Okafor";

pub(super) struct Story {
    pub today: Date,
    pub commits: Vec<PastCommit>,
}

impl Story {
    pub fn day(&self, ago: i64) -> Date {
        self.today.saturating_sub(Span::new().days(ago))
    }

    pub fn commit(&mut self, ago: i64, author: &str, subject: &str, files: Vec<(String, String)>) {
        let at = self.time(ago).as_second();
        let email = format!("{}@example.org", baton_formats::words::fold(author).replace(' ', "."));
        self.commits.push(PastCommit {
            author: author.to_owned(),
            email,
            at,
            message: subject.to_owned(),
            files,
        });
    }

    /// Commits one record, and returns its ID.
    pub fn record<B: Body>(&mut self, ago: i64, author: &str, subject: &str, body: B) -> String {
        let nonce = digest(&self.commits.len().to_le_bytes());
        let record = Record::new(self.time(ago), author.to_owned(), nonce, Vec::new(), body);
        let text = String::from_utf8_lossy(&record.to_bytes()).into_owned();
        self.commit(ago, author, subject, vec![(places::path_of(&record.file()), text)]);
        record.id
    }

    /// Adds a file to the last commit.
    pub fn amend(&mut self, path: &str, text: String) {
        if let Some(last) = self.commits.last_mut() {
            last.files.push((path.to_owned(), text));
        }
    }

    /// As it was last committed.
    pub fn file(&self, path: &str) -> Option<&str> {
        let mut files = self.commits.iter().rev().flat_map(|commit| &commit.files);
        files.find(|(name, _)| name == path).map(|(_, text)| text.as_str())
    }

    /// When the next commit of that day is made.
    pub fn time(&self, ago: i64) -> Timestamp {
        let morning: Timestamp = format!("{}T08:00Z", self.day(ago)).parse().unwrap_or_default();
        let later =
            self.commits.last().and_then(|last| Timestamp::from_second(last.at + 30 * 60).ok());
        later.map_or(morning, |later| morning.max(later))
    }
}
