//! A summary as data. The project's words are only ever text in it, so no format can be injected.

use baton_formats::markdown::Block;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::model::chart::Chart;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "ExportSummary")]
pub struct Summary {
    pub title: String,
    /// What this is, its date and its period.
    pub dateline: String,
    /// A name to suggest, without an extension.
    pub file_name: String,
    pub cover_note: Vec<Block>,
    /// The most important first.
    pub sections: Vec<Section>,
    /// Which commit it describes, and whether uncommitted work is included.
    pub provenance: String,
    /// What was masked or withheld.
    pub notices: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename = "ExportSection")]
pub struct Section {
    pub title: String,
    pub parts: Vec<Part>,
    /// It starts a page of its own.
    pub is_attachment: bool,
    /// The command that prints it whole, for a brief that has to cut it.
    #[serde(skip)]
    pub command: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "ExportPart", tag = "kind", rename_all = "kebab-case")]
pub enum Part {
    Text {
        blocks: Vec<Block>,
    },
    Figures {
        figures: Vec<Figure>,
    },
    Bars {
        bars: Vec<Bar>,
    },
    Chart {
        chart: Chart,
        from: String,
        to: String,
        caption: String,
    },
    /// `address` is a `data:` address.
    Picture {
        name: String,
        address: String,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Figure {
    pub value: String,
    pub label: String,
    pub is_bad: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Bar {
    pub label: String,
    pub percent: u32,
    /// The same in words.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Audience {
    #[default]
    Stakeholder,
    Colleague,
    Agent,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { title: title.into(), ..Self::default() }.with_text(blocks)
    }

    pub(crate) fn with_text(self, blocks: impl IntoIterator<Item = Block>) -> Self {
        let blocks: Vec<_> = blocks.into_iter().collect();
        self.with((!blocks.is_empty()).then_some(Part::Text { blocks }))
    }

    pub(crate) fn with(mut self, part: Option<Part>) -> Self {
        self.parts.extend(part);
        self
    }

    pub(crate) fn whole_from(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }
}

impl Bar {
    pub(crate) fn new(label: String, done: u32, total: u32, detail: String) -> Self {
        let percent = (100 * u64::from(done) / u64::from(total.max(1))).min(100) as u32;
        Self { label, percent, detail }
    }
}
