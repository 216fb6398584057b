//! What each of GSD's files says.

use baton_formats::gsd::{Report, Roadmap, TestResult};
use baton_formats::markdown::plain;
use baton_formats::text::Text;
use baton_formats::version;
use baton_formats::words::shortened;
use baton_formats::yaml::Yaml;
use serde::{Deserialize, Serialize};

use crate::workspace::file::Facts;

/// A plan or its summary.
#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    pub status: Option<String>,
    pub objective: String,
    pub wave: Option<u32>,
    pub depends_on: Vec<String>,
    /// Those that a plan cites, or that a summary calls completed.
    pub requirements: String,
    pub version: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Milestone(pub Option<String>);

#[derive(Serialize, Deserialize)]
pub(super) struct Tried(pub Vec<TestResult>);

impl Part {
    pub fn of(text: &Text) -> Self {
        let front = Yaml::front_matter(text).unwrap_or_default().root;
        let list = |key| front.texts(key).map(|found| found.value).unwrap_or_default();
        let objective = text.content.split_once("<objective>").map_or("", |(_, rest)| rest);
        let first = objective.split("</objective>").next().unwrap_or_default().trim().lines();
        let first = Vec::from_iter(first.take_while(|line| !line.trim().is_empty())).join(" ");
        Self {
            status: front.text("status").map(|status| status.value.trim().to_lowercase()),
            objective: shortened(&plain(&first), 200),
            wave: front.text("wave").and_then(|wave| wave.value.parse().ok()),
            depends_on: list("depends_on").into_iter().map(str::to_owned).collect(),
            requirements: [list("requirements"), list("requirements-completed")]
                .concat()
                .join(", "),
            version: version::of_file(text.content.as_bytes()),
        }
    }
}

impl Facts for Part {
    const NAME: &'static str = "gsd-part";
}

impl Facts for Milestone {
    const NAME: &'static str = "gsd-milestone";
}

impl Facts for Tried {
    const NAME: &'static str = "gsd-tried";
}

impl Facts for Roadmap {
    const NAME: &'static str = "gsd-roadmap";
}

impl Facts for Report {
    const NAME: &'static str = "gsd-report";
}
