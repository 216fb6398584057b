//! Paths within a project, which always have forward slashes.

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub(crate) fn extension(path: &str) -> String {
    file_name(path)
        .rsplit_once('.')
        .map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

pub(crate) fn is_markdown(path: &str) -> bool {
    matches!(extension(path).as_str(), "md" | "markdown")
}

pub(crate) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub(crate) fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The folder directly below `root` that holds a path, and the rest of that path.
pub(crate) fn split_below<'a>(root: &str, path: &'a str) -> Option<(&'a str, &'a str)> {
    let (_, rest) = path.strip_prefix(root)?.strip_prefix('/')?.split_once('/')?;
    Some((&path[..path.len() - rest.len() - 1], rest))
}

pub(crate) fn is_template(path: &str) -> bool {
    let is_one =
        |part: &str| part.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("_template"));
    path.split('/').any(is_one)
}
