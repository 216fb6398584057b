//! What can be told from a shell's line without running it: its commands, and the files that they
//! plainly write. It knows nothing of variables, or of what a script does.

use std::iter::Peekable;
use std::str::Chars;

/// In a policy, a pattern that begins with this guards commands.
pub const COMMAND_PREFIX: &str = "command:";

const SHELLS: &[&str] = &["sh", "bash", "zsh", "dash"];
/// Words that only lead to the real command.
const LEADS: &[&str] = &[
    "sudo", "env", "command", "exec", "time", "nohup", "nice", "timeout", "xargs", "npx", "if",
    "then", "else", "elif", "while", "until", "do", "!", "{",
];
const DEEPEST: u8 = 4;

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The first is the program's name, without its folder.
    pub words: Vec<String>,
    /// The files that its output is sent to.
    outputs: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Target {
    pub path: String,
    /// If `path` is a folder, only these files in it are written.
    pub names: Vec<String>,
}

pub fn commands(line: &str) -> Vec<Command> {
    nested(line, DEEPEST)
}

/// From the folder in which the line begins.
pub fn targets(commands: &[Command]) -> Vec<Target> {
    let (mut folder, mut all) = (String::new(), Vec::new());
    for command in commands {
        let placed = |path: &str| {
            if path.starts_with(['/', '~']) { path.to_owned() } else { format!("{folder}{path}") }
        };
        let outputs = command.outputs.iter().map(|path| Target::whole(path));
        all.extend(
            outputs.chain(command.written()).map(|own| Target { path: placed(&own.path), ..own }),
        );
        if let [program, to] = &command.words[..]
            && ["cd", "pushd"].contains(&program.as_str())
        {
            folder = placed(to) + "/";
        }
    }
    all
}

impl Target {
    fn whole(path: &str) -> Self {
        Self { path: path.to_owned(), names: Vec::new() }
    }
}

impl Command {
    pub fn of_words(words: &[String]) -> Vec<Self> {
        Self { words: words.to_vec(), outputs: Vec::new() }.unwrapped(DEEPEST)
    }

    /// The program has to fit the pattern's first word. Its other words have to occur in that order,
    /// with any others between them, so that `git -C app push` fits `git push`.
    pub fn fits(&self, pattern: &str) -> bool {
        let (mut wanted, mut words) = (pattern.split_whitespace(), self.words.iter());
        wanted
            .next()
            .zip(words.next())
            .is_some_and(|(wanted, word)| matcher(program_name(wanted))(word))
            && wanted
                .filter(|wanted| *wanted != "*")
                .all(|wanted| words.by_ref().map(String::as_str).any(matcher(wanted)))
    }

    fn written(&self) -> Vec<Target> {
        let Some((program, arguments)) = self.words.split_first() else { return Vec::new() };
        let operands = Vec::from_iter(arguments.iter().filter(|word| !word.starts_with('-')));
        let each = |paths: &[&String]| Vec::from_iter(paths.iter().map(|path| Target::whole(path)));
        let copied = |paths: &[&String], removes: bool| {
            let Some((path, sources)) = paths.split_last() else { return Vec::new() };
            let names =
                sources.iter().map(|source| program_name(source.trim_end_matches('/')).to_owned());
            let target = Target { path: (*path).clone(), names: names.collect() };
            [vec![target], each(if removes { sources } else { &[] })].concat()
        };
        let is_in_place = arguments.iter().any(|word| {
            word.starts_with("--in-place")
                || (word.starts_with('-') && !word.starts_with("--") && word.contains('i'))
        });
        match (program.as_str(), &operands[..]) {
            ("tee" | "rm" | "rmdir" | "unlink" | "shred" | "touch" | "truncate", paths) => {
                each(paths)
            }
            ("cp" | "ln" | "install" | "rsync", paths) => copied(paths, false),
            ("mv", paths) => copied(paths, true),
            ("sed" | "perl", [_script, paths @ ..]) if is_in_place => each(paths),
            ("dd", _) => arguments
                .iter()
                .filter_map(|word| word.strip_prefix("of="))
                .map(Target::whole)
                .collect(),
            ("git", [verb, paths @ ..]) if *verb == "rm" => each(paths),
            ("git", [verb, paths @ ..]) if *verb == "mv" => copied(paths, true),
            _ => Vec::new(),
        }
    }

    fn unwrapped(mut self, depth: u8) -> Vec<Self> {
        let mut is_led = false;
        let leading = self.words.iter().take_while(|word| {
            let is_setting =
                word.split_once('=').is_some_and(|(name, _)| !name.contains(['/', ' ']));
            let is_option =
                is_led && word.starts_with(|first: char| first == '-' || first.is_ascii_digit());
            let is_lead = LEADS.contains(&program_name(word));
            is_led |= is_lead;
            is_lead || is_setting || is_option
        });
        let count = leading.count();
        self.words.drain(..count);
        if let Some(program) = self.words.first_mut() {
            *program = program_name(program).trim_end_matches(".exe").to_owned();
        }
        let script = match &self.words[..] {
            [program, rest @ ..] if program == "eval" => Some(rest.join(" ")),
            [program, rest @ ..] if SHELLS.contains(&program.as_str()) => {
                let is_flag = |word: &&String| word.starts_with('-') && word.ends_with('c');
                rest.iter().skip_while(|word| !is_flag(word)).nth(1).cloned()
            }
            _ => None,
        };
        let inner = script.map(|script| nested(&script, depth)).unwrap_or_default();
        [vec![self], inner].concat()
    }
}

fn program_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `*` stands for any characters.
pub fn matcher(pattern: &str) -> impl Fn(&str) -> bool {
    let glob = pattern.contains(['*', '?', '[', '{']).then(|| globset::Glob::new(pattern).ok());
    let glob = glob.flatten().map(|glob| glob.compile_matcher());
    move |word| glob.as_ref().map_or(pattern == word, |glob| glob.is_match(word))
}

fn nested(line: &str, depth: u8) -> Vec<Command> {
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let mut reader = Reader { rest: line.chars().peekable(), substitutions: Vec::new() };
    let (mut all, mut own, mut delimiters) = (Vec::new(), Command::default(), Vec::new());
    while let Some(&next) = reader.rest.peek() {
        match next {
            '#' => while reader.rest.next_if(|next| *next != '\n').is_some() {},
            '>' | '<' => {
                let signs = String::from_iter(std::iter::from_fn(|| {
                    reader.rest.next_if(|next| "<>&|-".contains(*next))
                }));
                while reader.rest.next_if(|next| *next == ' ').is_some() {}
                match (signs.as_str(), reader.word()) {
                    (">" | ">>" | ">|", path) if !path.is_empty() => own.outputs.push(path),
                    ("<<" | "<<-", delimiter) => delimiters.push(delimiter),
                    _ => {}
                }
            }
            _ if next == '\n' || SEPARATORS.contains(next) => {
                reader.rest.next();
                all.extend(std::mem::take(&mut own).unwrapped(depth));
                if next == '\n' {
                    delimiters.drain(..).for_each(|delimiter| reader.skip_to(&delimiter));
                }
            }
            _ if next.is_whitespace() => drop(reader.rest.next()),
            _ => {
                let word = reader.word();
                let is_stream = word.len() == 1
                    && word.as_bytes()[0].is_ascii_digit()
                    && reader.rest.peek() == Some(&'>');
                own.words.extend((!is_stream && !word.is_empty()).then_some(word));
            }
        }
    }
    all.extend(own.unwrapped(depth));
    all.extend(reader.substitutions.iter().flat_map(|inner| nested(inner, depth)));
    all.retain(|command| *command != Command::default());
    all
}

const SEPARATORS: &str = ";&|()`";

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    /// The commands inside double quotes.
    substitutions: Vec<String>,
}

impl Reader<'_> {
    fn word(&mut self) -> String {
        let (mut word, mut quote) = (String::new(), None);
        let ends =
            |next: char| next.is_whitespace() || "<>".contains(next) || SEPARATORS.contains(next);
        while let Some(next) = self.rest.next_if(|next| quote.is_some() || !ends(*next)) {
            match (next, quote) {
                ('\'' | '"', None) => quote = Some(next),
                _ if quote == Some(next) => quote = None,
                ('\\', None | Some('"')) => {
                    word.extend(self.rest.next().filter(|next| *next != '\n'))
                }
                ('$', Some('"')) if self.rest.peek() == Some(&'(') => {
                    let inner = std::iter::from_fn(|| self.rest.next_if(|next| *next != ')'));
                    self.substitutions.push(inner.collect());
                }
                _ => word.push(next),
            }
        }
        word
    }

    /// Passes over the text of a here-document.
    fn skip_to(&mut self, delimiter: &str) {
        while self.rest.peek().is_some()
            && String::from_iter(self.rest.by_ref().take_while(|next| *next != '\n')).trim()
                != delimiter
        {}
    }
}
