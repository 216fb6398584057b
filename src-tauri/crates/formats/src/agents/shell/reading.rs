//! Splitting a line into its commands, each with the folder that it runs in.

use std::iter::{Peekable, from_fn};
use std::str::Chars;

use super::{Command, TOP, placed, program_name};

const SHELLS: &[&str] = &["sh", "bash", "zsh", "dash"];
/// Words that only lead to the real command.
const LEADS: &[&str] = &[
    "sudo", "env", "command", "exec", "time", "nohup", "nice", "timeout", "xargs", "npx", "if",
    "then", "else", "elif", "while", "until", "do", "!", "{",
];
/// Their options that take a value.
const VALUED: &[&str] = &["-u", "-g", "-s", "-I"];
const SEPARATORS: &str = "\n;&|()`";
const DEEPEST: u8 = 4;

pub fn commands(line: &str) -> Vec<Command> {
    nested(line, "", DEEPEST)
}

impl Command {
    pub fn of_words(words: &[String]) -> Vec<Self> {
        Self { words: words.to_vec(), ..Self::default() }.unwrapped(DEEPEST)
    }

    /// Without its leading words, and followed by the commands of a script that it is given.
    fn unwrapped(mut self, depth: u8) -> Vec<Self> {
        let (mut is_led, mut previous) = (false, "");
        let leading = self.words.iter().take_while(|word| {
            let is_setting =
                word.split_once('=').is_some_and(|(name, _)| !name.contains(['/', ' ']));
            let is_option = word.starts_with(|first: char| first == '-' || first.is_ascii_digit());
            let is_value = VALUED.contains(&std::mem::replace(&mut previous, word.as_str()));
            let is_lead = LEADS.contains(&program_name(word));
            is_led |= is_lead;
            is_lead || is_setting || (is_led && (is_option || is_value))
        });
        let count = leading.count();
        self.words.drain(..count);
        if let Some(program) = self.words.first_mut() {
            *program = program_name(program).trim_end_matches(".exe").to_owned();
        }
        let script = match &self.words[..] {
            [program, rest @ ..] if program == "eval" => Some(rest.join(" ")),
            [_, rest @ ..] if self.is_shell() => {
                let is_flag = |word: &&String| word.starts_with('-') && word.ends_with('c');
                rest.iter().skip_while(|word| !is_flag(word)).nth(1).cloned()
            }
            _ => None,
        };
        let inner = script.map(|script| nested(&script, &self.folder, depth)).unwrap_or_default();
        [vec![self], inner].concat()
    }

    fn is_shell(&self) -> bool {
        self.words.first().is_some_and(|program| SHELLS.contains(&program_name(program)))
    }
}

fn nested(line: &str, folder: &str, depth: u8) -> Vec<Command> {
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let mut reader = Reader {
        rest: line.chars().peekable(),
        depth,
        all: Vec::new(),
        folder: folder.to_owned(),
        earlier: Vec::new(),
        outer: Vec::new(),
        documents: Vec::new(),
    };
    while reader.rest.peek().is_some() {
        reader.command();
    }
    reader.all.retain(|command| !command.words.is_empty() || !command.outputs.is_empty());
    reader.all
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    depth: u8,
    all: Vec<Command>,
    folder: String,
    /// What `cd -` and `popd` go back to.
    earlier: Vec<String>,
    /// The folder outside each open parenthesis.
    outer: Vec<String>,
    /// The delimiter of each here-document that follows this line, and whether a shell runs it.
    documents: Vec<(String, bool)>,
}

impl Reader<'_> {
    /// Reads one command, and the separator behind it.
    fn command(&mut self) {
        let mut own = Command { folder: self.folder.clone(), ..Command::default() };
        while let Some(&next) = self.rest.peek().filter(|next| !SEPARATORS.contains(**next)) {
            match next {
                '#' => while self.rest.next_if(|next| *next != '\n').is_some() {},
                '>' | '<' => self.redirection(&mut own),
                _ if next.is_whitespace() => self.rest.next().map_or((), drop),
                _ => {
                    let word = self.word();
                    let is_stream =
                        matches!(word.as_bytes(), [b'0'..=b'9']) && self.rest.peek() == Some(&'>');
                    own.words.extend((!is_stream && !word.is_empty()).then_some(word));
                }
            }
        }
        let commands = own.unwrapped(self.depth);
        self.follow(&commands[0].words);
        self.all.extend(commands);
        match self.rest.next() {
            Some('(') => self.outer.push(self.folder.clone()),
            Some(')') => self.folder = self.outer.pop().unwrap_or(self.folder.clone()),
            Some('\n') => self.here_documents(),
            _ => {}
        }
    }

    /// A change to a folder that cannot be told leaves it as it is.
    fn follow(&mut self, words: &[String]) {
        const LONGEST_PATH: usize = 4096;
        match Vec::from_iter(words.iter().take(3).map(String::as_str))[..] {
            ["popd"] | ["cd", "-"] => self.folder = self.earlier.pop().unwrap_or_default(),
            ["cd" | "pushd", to] | ["cd", "--", to] => {
                let next = placed(&self.folder, to).filter(|path| path.len() < LONGEST_PATH);
                let next = next.map_or(self.folder.clone(), |path| path + "/");
                self.earlier.push(std::mem::replace(&mut self.folder, next));
            }
            _ => {}
        }
    }

    fn redirection(&mut self, own: &mut Command) {
        let signs =
            String::from_iter(from_fn(|| self.rest.next_if(|next| "<>&|-".contains(*next))));
        while self.rest.next_if(|next| *next == ' ').is_some() {}
        match (signs.as_str(), self.word()) {
            (">" | ">>" | ">|", path) if !path.is_empty() => own.outputs.push(path),
            ("<<" | "<<-", delimiter) => self.documents.push((delimiter, own.is_shell())),
            _ => {}
        }
    }

    fn here_documents(&mut self) {
        for (delimiter, is_script) in std::mem::take(&mut self.documents) {
            let lines = from_fn(|| {
                self.rest.peek()?;
                Some(String::from_iter(self.rest.by_ref().take_while(|next| *next != '\n')))
            });
            let text = Vec::from_iter(lines.take_while(|line| line.trim() != delimiter)).join("\n");
            self.all.extend(nested(if is_script { &text } else { "" }, &self.folder, self.depth));
        }
    }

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
                ('$', None | Some('"')) if self.rest.peek() == Some(&'(') => {
                    word += self.substitution()
                }
                _ => word.push(next),
            }
        }
        word
    }

    /// Reads the commands of a `$(…)`, and gives what stands for their output.
    fn substitution(&mut self) -> &'static str {
        let mut open = 0;
        let inner = String::from_iter(self.rest.by_ref().take_while(|next| {
            open += i32::from(*next == '(') - i32::from(*next == ')');
            open > 0
        }));
        self.all.extend(nested(&inner[1..], &self.folder, self.depth));
        match inner[1..].trim() {
            "git rev-parse --show-toplevel" => TOP,
            "pwd" => "$PWD",
            _ => "$unknown",
        }
    }
}
