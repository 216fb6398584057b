//! The file names that a colleague on Windows or macOS could not check out.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// Why no file or folder on Windows can have this name.
pub fn fault_on_windows(name: &str) -> Option<String> {
    let is_forbidden = |c: &char| *c < ' ' || r#"<>:"\|?*"#.contains(*c);
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    match name.chars().find(is_forbidden) {
        Some(c) if c < ' ' => Some("a name there cannot contain a control character".to_owned()),
        Some(c) => Some(format!("a name there cannot contain “{c}”")),
        None if name.ends_with(['.', ' ']) => {
            Some("a name there cannot end in a dot or a space".to_owned())
        }
        None => is_device(stem).then(|| format!("“{stem}” is the name of a device there")),
    }
}

fn is_device(stem: &str) -> bool {
    let is_among =
        |text: &str, names: &[&str]| names.iter().any(|own| text.eq_ignore_ascii_case(own));
    let is_port = stem.split_at_checked(3).is_some_and(|(kind, number)| {
        is_among(kind, &["com", "lpt"])
            && number.chars().count() == 1
            && "0123456789¹²³".contains(number)
    });
    is_port || is_among(stem, &["con", "prn", "aux", "nul", "conin$", "conout$"])
}

/// Names that give the same text here are one name on macOS. Windows also ignores case.
pub fn folded(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => name.to_lowercase().nfc().collect(),
    }
}

/// Whether `path` adds nothing `unportable` to `others`, among which it may be itself.
pub fn is_portable_among<'a>(path: &str, others: impl IntoIterator<Item = &'a str>) -> bool {
    let is_one_name = |(own, other): (&str, &str)| match own.is_ascii() && other.is_ascii() {
        true => own.eq_ignore_ascii_case(other),
        false => folded(own) == folded(other),
    };
    let clashes = |other: &str| {
        path.split('/')
            .zip(other.split('/'))
            .find(|(own, other)| own != other)
            .is_some_and(is_one_name)
    };
    path.split('/').all(|name| fault_on_windows(name).is_none()) && !others.into_iter().any(clashes)
}

/// A file or folder whose name does not work everywhere.
#[derive(Debug, PartialEq)]
pub struct Unportable<'a> {
    /// The first file at or below it.
    pub file: &'a str,
    pub path: &'a str,
    pub cause: Cause<'a>,
}

#[derive(Debug, PartialEq)]
pub enum Cause<'a> {
    NotOnWindows(String),
    /// It differs from this path only in case, or in how an accent is stored.
    SameAs(&'a str),
}

/// Each is told once. `files` are in the order of their paths.
pub fn unportable<'a>(files: impl IntoIterator<Item = &'a str>) -> Vec<Unportable<'a>> {
    let (mut seen, mut found, mut previous) = (HashMap::new(), Vec::new(), "");
    for file in files {
        let ends = file.match_indices('/').map(|(end, _)| end).chain([file.len()]);
        let is_new =
            |end: &usize| file.get(..=*end).is_none_or(|folder| !previous.starts_with(folder));
        for path in ends.filter(is_new).map(|end| &file[..end]) {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            let first = *seen.entry((parent, folded(name))).or_insert(path);
            let clash = (first != path).then_some(Cause::SameAs(first));
            let cause = fault_on_windows(name).map(Cause::NotOnWindows).or(clash);
            found.extend(cause.map(|cause| Unportable { file, path, cause }));
        }
        previous = file;
    }
    found
}
