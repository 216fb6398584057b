use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::ROOT;
use crate::imports::files_in;

#[test]
fn the_page_imports_downwards_and_no_feature_imports_another() {
    const LAYERS: [&str; 6] = ["backend", "components", "entities", "features", "app", "main.tsx"];
    let rank = |path: &Path| {
        let rank = LAYERS.iter().position(|layer| path.starts_with(layer));
        rank.unwrap_or_else(|| panic!("{} is in no layer", path.display()))
    };
    for PageImport { file, target, .. } in page_imports() {
        let is_allowed = match file.starts_with("features") && target.starts_with("features") {
            true => folder_in_layer(&file) == folder_in_layer(&target),
            false => rank(&target) <= rank(&file),
        };
        assert!(is_allowed, "{} imports {}", file.display(), target.display());
    }
}

#[test]
fn the_pages_entities_have_no_import_cycle() {
    let imports = page_imports();
    let mut edges: BTreeSet<_> = (imports.iter())
        .filter(|one| one.file.starts_with("entities") && one.target.starts_with("entities"))
        .map(|one| (folder_in_layer(&one.file), folder_in_layer(&one.target)))
        .filter(|(from, to)| from != to)
        .collect();
    assert!(!edges.is_empty());
    // An edge is on no cycle if nothing leads to its start, or on from its end.
    while !edges.is_empty() {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = edges.iter().copied().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        assert!(edges.len() < before, "these imports form a cycle: {edges:?}");
    }
}

#[test]
fn the_pages_components_know_nothing_of_the_domain() {
    // How a failure is shown, how a list is asked for in pages, and what the caller may do.
    const PLAIN: [&str; 4] = ["asFailure", "Page", "may", "CommandName"];
    for PageImport { file, target, names } in page_imports() {
        if file.starts_with("components") && target.starts_with("backend") {
            let is_plain = !names.is_empty() && names.iter().all(|name| PLAIN.contains(&&**name));
            assert!(is_plain, "{} imports {names:?} from the backend", file.display());
        }
    }
}

/// A relative import. Both paths start in `ui/src`.
struct PageImport {
    file: PathBuf,
    target: PathBuf,
    /// What stands between its braces.
    names: Vec<String>,
}

fn page_imports() -> Vec<PageImport> {
    let source = Path::new(ROOT).join("ui/src");
    let mut imports = Vec::new();
    for (path, text) in files_in(&source) {
        let file = path.strip_prefix(&source).unwrap();
        for statement in text.split(';') {
            let Some(relative) = relative_import(statement) else { continue };
            // The app's icon lies outside the page.
            let Some(folder) = file.ancestors().nth(relative.matches("../").count() + 1) else {
                continue;
            };
            let braced = statement.rsplit_once('{').and_then(|(_, rest)| rest.split_once('}'));
            let names = braced.map_or("", |(names, _)| names).split([',', ' ', '\n']);
            imports.push(PageImport {
                file: file.to_owned(),
                target: folder.join(relative.trim_start_matches(['.', '/'])),
                names: names.filter(|name| !["", "type"].contains(name)).map(Into::into).collect(),
            });
        }
    }
    assert!(imports.len() > 100, "only {} imports were found", imports.len());
    imports
}

fn relative_import(statement: &str) -> Option<&str> {
    let openings = ["from \"", "import \"", "import(\""];
    let (_, rest) = openings.iter().find_map(|opening| statement.split_once(opening))?;
    rest.split('"').next().filter(|path| path.starts_with('.'))
}

/// `board` for `features/board/Board.tsx`.
fn folder_in_layer(path: &Path) -> &str {
    path.iter().nth(1).unwrap().to_str().unwrap()
}
