//! Finding values by their exact place in a file.

use std::collections::HashMap;

use jsonc_parser::ast::{self, ObjectProp};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::{Object, read_object};
use crate::Diagnostic;
use crate::text::{Lines, Text};

/// One step of a path, such as `["tasks".into(), 3.into(), "status".into()]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<'a> {
    /// A member with exactly this name. Of two, readers take the last.
    Key(&'a str),
    Index(usize),
}

impl<'a> From<&'a str> for Step<'a> {
    fn from(key: &'a str) -> Self {
        Self::Key(key)
    }
}

impl From<usize> for Step<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A file's object, and where in the file its values are.
pub struct Placed<'t> {
    pub object: Object,
    text: &'t Text,
}

impl<'t> Placed<'t> {
    pub fn read(text: &'t Text) -> Result<Self, Diagnostic> {
        // This is the strict reading, and it bounds the nesting before a recursive parser sees it.
        Ok(Self { object: read_object(text)?, text })
    }

    /// For each path, the line of the member's name or of the list's entry, if it is there.
    /// The time grows with the file's size plus the number of paths.
    pub fn lines_of<'a>(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<[Step<'a>]>>,
    ) -> Vec<Option<u32>> {
        let (root, lines) = (tree_of(self.text), Lines::of(&self.text.content));
        let mut finder = Finder::default();
        let mut line_of =
            |path: &[Step]| Some(lines.number_at(finder.find(root.as_ref()?, path)?.0));
        paths.into_iter().map(|path| line_of(path.as_ref())).collect()
    }
}

pub(super) fn tree_of(text: &Text) -> Option<ast::Value<'_>> {
    parse_to_ast(&text.content, &CollectOptions::default(), &ParseOptions::default()).ok()?.value
}

/// It remembers the members of the objects that it has been through, by where those start.
#[derive(Default)]
pub(super) struct Finder<'a> {
    objects: HashMap<usize, HashMap<&'a str, &'a ObjectProp<'a>>>,
}

impl<'a> Finder<'a> {
    /// The value, and the offset at which its member or entry starts.
    pub fn find(
        &mut self,
        root: &'a ast::Value<'a>,
        path: &[Step],
    ) -> Option<(usize, &'a ast::Value<'a>)> {
        path.iter().try_fold((root.start(), root), |(_, value), step| match (value, step) {
            (ast::Value::Array(list), Step::Index(index)) => {
                list.elements.get(*index).map(|entry| (entry.start(), entry))
            }
            (ast::Value::Object(object), Step::Key(key)) => {
                let members = self.objects.entry(object.start()).or_insert_with(|| {
                    object.properties.iter().map(|member| (member.name.as_str(), member)).collect()
                });
                let member: &'a ObjectProp<'a> = members.get(*key)?;
                Some((member.start(), &member.value))
            }
            _ => None,
        })
    }
}
