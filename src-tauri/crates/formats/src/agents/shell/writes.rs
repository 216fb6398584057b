//! The files that the common commands write.

use regex::regex;

use super::{Command, placed};

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Target {
    pub path: String,
    /// What is copied or moved there. If `path` is a folder, only their names in it are written. One
    /// that ends with `/.` stands for all that is in it.
    pub sources: Vec<String>,
}

/// From the folder in which the line begins.
pub fn targets(commands: &[Command]) -> Vec<Target> {
    let of_one = |command: &Command| {
        let outputs =
            each(&command.folder, &Vec::from_iter(command.outputs.iter().map(String::as_str)));
        [
            outputs,
            written(&command.folder, &Vec::from_iter(command.words.iter().map(String::as_str))),
        ]
        .concat()
    };
    commands.iter().flat_map(of_one).collect()
}

fn written(folder: &str, words: &[&str]) -> Vec<Target> {
    let Some((&program, arguments)) = words.split_first() else { return Vec::new() };
    let valued: &[&str] = match program {
        "touch" => &["-r", "-d", "-t"],
        "truncate" => &["-r", "-s"],
        "cp" | "mv" | "ln" | "install" => &["-t", "-m", "-o", "-g"],
        "rsync" => &["-e", "--exclude"],
        "git" => &["-C", "-c"],
        _ => &[],
    };
    let value_of =
        |flag: &str| arguments.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
    let pairs =
        words.windows(2).filter(|pair| !pair[1].starts_with('-') && !valued.contains(&pair[0]));
    let operands = Vec::from_iter(pairs.map(|pair| pair[1]));
    let is_in_place =
        || arguments.iter().any(|word| regex!("^(?:--in-place|-[0-9alnprsuwzE]*i)").is_match(word));
    match (program, &operands[..]) {
        ("tee" | "rm" | "rmdir" | "unlink" | "shred" | "touch" | "truncate", paths) => {
            each(folder, paths)
        }
        ("cp" | "ln" | "install" | "rsync" | "mv", paths) => {
            let named = value_of("-t").filter(|_| valued.contains(&"-t")).map(|path| (path, paths));
            let Some((path, sources)) =
                named.or(paths.split_last().map(|(path, rest)| (*path, rest)))
            else {
                return Vec::new();
            };
            let whole = |source: &&str| {
                format!(
                    "{source}{}",
                    if program == "rsync" && source.ends_with('/') { "." } else { "" }
                )
            };
            let own = sources
                .iter()
                .map(|source| placed(folder, &whole(source)).unwrap_or(whole(source)));
            let target = placed(folder, path).map(|path| Target { path, sources: own.collect() });
            [Vec::from_iter(target), each(folder, if program == "mv" { sources } else { &[] })]
                .concat()
        }
        ("sed" | "perl", [_script, paths @ ..]) if is_in_place() => each(folder, paths),
        ("dd", paths) => {
            each(folder, &Vec::from_iter(paths.iter().filter_map(|word| word.strip_prefix("of="))))
        }
        ("git", ["rm" | "mv", ..]) if !arguments.contains(&"--cached") => {
            let there = value_of("-C").and_then(|path| placed(folder, path));
            written(&there.map_or(folder.to_owned(), |path| path + "/"), &operands)
        }
        _ => Vec::new(),
    }
}

fn each(folder: &str, paths: &[&str]) -> Vec<Target> {
    paths
        .iter()
        .filter_map(|path| Some(Target { path: placed(folder, path)?, sources: Vec::new() }))
        .collect()
}
