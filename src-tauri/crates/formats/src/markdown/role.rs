//! What GitHub adds to Markdown: alerts, folded details, footnotes and the language of code.
//!
//! The tree's types are released, and can take no new variant. So each addition is an ordinary block,
//! which reads well as that, and its first run is empty and names its role. The run keeps the role
//! as a link to line 0, which no file has. In JSON it is a link of the kind `role`.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::tree::{Block, Content, Link, Run, Style};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "MarkdownRole", tag = "name", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// Of a code block, in lower case.
    Language { language: String },
    /// Of a quote, whose first paragraph is its label.
    Alert { alert: Alert },
    /// Of a quote, whose first paragraph is its summary.
    Details { is_open: bool },
    /// Of a paragraph of raw HTML that opens or closes details, until `present` has folded them.
    DetailsTags,
    /// Of a quote that defines a footnote, and then of its entry in the list of footnotes.
    Footnote { label: String },
    /// Of the run that refers to a footnote. It is the only role whose run has text.
    FootnoteMark { note: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "MarkdownAlert", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Alert {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
}

impl Role {
    pub fn link(&self) -> Link {
        Link::Line(serde_json::json!(self).to_string(), 0)
    }

    pub(super) fn run(&self) -> Run {
        Run { link: Some(self.link()), ..Run::default() }
    }

    /// The paragraph that gives a quote this role.
    pub(super) fn label(&self, words: &str, line: u32) -> Block {
        let words = Run { style: Style { bold: true, ..Style::default() }, ..Run::plain(words) };
        let content = Content::Paragraph { text: vec![self.run(), words] };
        Block { line, span: 0..0, mark: None, content }
    }
}

impl Link {
    pub fn role(&self) -> Option<Role> {
        match self {
            Self::Line(role, 0) => serde_json::from_str(role).ok(),
            _ => None,
        }
    }
}

impl Run {
    pub fn role(&self) -> Option<Role> {
        self.link.as_ref()?.role()
    }
}

impl Block {
    /// An alert with a label of its own.
    pub fn alert(alert: Alert, label: &str, blocks: Vec<Self>) -> Self {
        let blocks = [vec![Role::Alert { alert }.label(label, 0)], blocks].concat();
        Self { line: 0, span: 0..0, mark: None, content: Content::Quote { blocks } }
    }

    pub fn role(&self) -> Option<Role> {
        let own = match &self.content {
            Content::Quote { blocks } => blocks.first().filter(|first| first.is_label())?,
            _ => self,
        };
        match &own.content {
            Content::Code { text } | Content::Paragraph { text } => {
                text.first().filter(|run| run.text.is_empty())?.role()
            }
            _ => None,
        }
    }

    /// A label stands for nothing in the file.
    fn is_label(&self) -> bool {
        matches!(self.content, Content::Paragraph { .. }) && self.span.is_empty()
    }
}

#[derive(Serialize, Type)]
#[serde(rename = "Link", tag = "kind", content = "target", rename_all = "kebab-case")]
enum LinkJson<'a> {
    Web(&'a str),
    File(&'a str),
    Image(&'a str),
    Line(&'a str, u32),
    Role(Role),
}

impl Serialize for Link {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = match self {
            Self::Web(address) => LinkJson::Web(address),
            Self::File(path) => LinkJson::File(path),
            Self::Image(path) => LinkJson::Image(path),
            Self::Line(path, line) => {
                self.role().map_or(LinkJson::Line(path, *line), LinkJson::Role)
            }
        };
        json.serialize(serializer)
    }
}

impl Type for Link {
    fn definition(types: &mut specta::Types) -> specta::datatype::DataType {
        LinkJson::definition(types)
    }
}
