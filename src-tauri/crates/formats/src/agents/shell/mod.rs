//! What can be told from a shell's line without running it: its commands, and the files that they
//! plainly write. It knows nothing of variables, or of what a script does.

mod reading;
mod writes;

pub use reading::commands;
pub use writes::{Target, targets};

/// In a policy, a pattern that begins with this guards commands.
pub const COMMAND_PREFIX: &str = "command:";
/// At the start of a path, it stands for the repository's top folder.
pub const TOP: &str = "~top";

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The first is the program's name, without its folder.
    pub words: Vec<String>,
    /// The files that its output is sent to.
    outputs: Vec<String>,
    /// Where it runs, from where the line begins. It is empty, or ends with a slash.
    folder: String,
}

impl Command {
    /// The program has to fit the pattern's first word, and its subcommand the second. Options may stand
    /// before that, so that `git -C app push` fits `git push`. The other words have to follow in order.
    pub fn fits(&self, pattern: &str) -> bool {
        let wanted = Vec::from_iter(
            pattern.split_whitespace().enumerate().filter(|(at, word)| *at == 0 || *word != "*"),
        );
        let (Some(((_, program), wanted)), Some((own, words))) =
            (wanted.split_first(), self.words.split_first())
        else {
            return false;
        };
        let is_operand = |at: &usize| {
            !words[*at].starts_with('-') && (*at == 0 || !words[at - 1].starts_with('-'))
        };
        let leading = (0..words.len()).find(is_operand).map_or(words, |first| &words[..=first]);
        let has_subcommand = wanted.first().is_none_or(|(_, first)| {
            first.starts_with('-') || leading.iter().map(String::as_str).any(matcher(first))
        });
        let mut rest = words.iter().map(String::as_str);
        matcher(program_name(program))(own)
            && has_subcommand
            && wanted.iter().all(|(_, word)| rest.any(matcher(word)))
    }
}

/// `*` stands for any characters.
pub fn matcher(pattern: &str) -> impl Fn(&str) -> bool {
    let glob = pattern.contains(['*', '?', '[', '{']).then(|| globset::Glob::new(pattern).ok());
    let glob = glob.flatten().map(|glob| glob.compile_matcher());
    move |word| glob.as_ref().map_or(pattern == word, |glob| glob.is_match(word))
}

fn program_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `path` as seen from `folder`. `None` if only the shell knows where it begins.
fn placed(folder: &str, path: &str) -> Option<String> {
    let (first, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    match first.strip_prefix('$').map(|name| name.trim_matches(['{', '}'])) {
        Some("HOME") => Some(format!("~{rest}")),
        Some("PWD") => Some(format!("{folder}.{rest}")),
        Some(name) => name.ends_with("_PROJECT_DIR").then(|| format!("{TOP}{rest}")),
        None if path.starts_with(['/', '~']) => Some(path.to_owned()),
        None => Some(format!("{folder}{path}")),
    }
}
