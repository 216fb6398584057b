//! What a person or an agent does to an item.

use std::collections::BTreeSet;

use baton_formats::words::{self, one_line};

use crate::base::error::{Error, Result};

pub(crate) enum Step<'a> {
    Start,
    SendBack {
        note: &'a str,
    },
    /// It may be finished already, and only now be accepted.
    Close {
        note: Option<&'a str>,
        waiver: Option<&'a Waiver>,
    },
    /// Or, without `is_cancelled`, it is taken up again. A format with no status for it changes nothing.
    Cancel {
        is_cancelled: bool,
        reason: &'a str,
    },
    /// Of any box in one of its documents.
    Tick {
        path: &'a str,
        line: u32,
        is_ticked: bool,
    },
    /// A person's verdict on the one at this place among its `PersonCheck`s.
    Judge {
        place: usize,
        issue: Option<&'a str>,
    },
}

/// A close in spite of errors.
pub(crate) struct Waiver {
    pub rules: Vec<String>,
    pub reason: String,
}

impl Waiver {
    /// `errors` are the rule and message of each that stands in the way of closing `id`.
    pub fn needed(
        id: &str,
        errors: &[(String, &str)],
        reason: Option<&str>,
    ) -> Result<Option<Self>> {
        let Some((_, first)) = errors.first() else { return Ok(None) };
        let Some(reason) = reason.map(one_line) else {
            let more = match errors.len() {
                1 => String::new(),
                all => format!(" ({} in all)", words::count(all, "error")),
            };
            let message = format!("{id} cannot be closed yet. {first}{more}.");
            return Err(Error::refused(
                "checks-failed",
                message,
                "Fix this, or close it anyway with a reason. On the command line, add `--force \
                 --reason TEXT`.",
            ));
        };
        if words::says_nothing(&reason) {
            return Err(Error::failed(
                "reason-needed",
                "You need to give a reason to close work that has failed a check.",
                "Say in a sentence why the failed check is acceptable.",
            ));
        }
        let rules: BTreeSet<_> = errors.iter().map(|(rule, _)| rule.clone()).collect();
        Ok(Some(Self { rules: Vec::from_iter(rules), reason }))
    }

    /// For the commit's body.
    pub fn lines(&self) -> [String; 2] {
        [
            format!("Closed in spite of: {}", self.rules.join(", ")),
            format!("Reason: {}", self.reason),
        ]
    }
}
