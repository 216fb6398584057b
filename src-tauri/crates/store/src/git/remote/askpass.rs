//! Git and ssh ask by running a program. That program is Baton again, which passes the question to
//! the Baton that started git, over a loopback port that is open only while that git runs.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

/// The port's address, and a token that shows that the question comes from our git.
const SERVER_VARIABLE: &str = "BATON_ASKPASS";

/// `None` unless this process was started to ask something. Call it first of all.
pub fn relay() -> Option<ExitCode> {
    let server = std::env::var(SERVER_VARIABLE).ok()?;
    let ask = || {
        let (address, token) = server.split_once(' ')?;
        let mut stream = TcpStream::connect(address).ok()?;
        // Ssh sets this when it only has something to say, such as that a security key wants a touch.
        let is_notice = std::env::var("SSH_ASKPASS_PROMPT").is_ok_and(|kind| kind == "none");
        let kind = if is_notice { '!' } else { '?' };
        write!(stream, "{token}\n{kind}{}", std::env::args_os().nth(1)?.display()).ok()?;
        stream.shutdown(Shutdown::Write).ok()?;
        let reply = io::read_to_string(stream).ok()?;
        writeln!(io::stdout(), "{}", reply.strip_prefix('+')?).ok()
    };
    Some(ask().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

pub(super) struct AskpassServer {
    listener: TcpListener,
    token: String,
}

pub(super) struct Question {
    pub prompt: String,
    /// It needs no answer.
    pub is_notice: bool,
    stream: TcpStream,
}

impl AskpassServer {
    pub fn open(git: &mut Command, program: &Path) -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        git.env(SERVER_VARIABLE, format!("{} {token}", listener.local_addr()?));
        git.env("GIT_ASKPASS", program).env("SSH_ASKPASS", program);
        Ok(Self { listener, token })
    }

    pub fn question(&self) -> Option<Question> {
        let (stream, _) = self.listener.accept().ok()?;
        stream
            .set_nonblocking(false)
            .and(stream.set_read_timeout(Some(Duration::from_secs(2))))
            .ok()?;
        let (mut reader, mut token) = (BufReader::new((&stream).take(8192)), String::new());
        reader.read_line(&mut token).ok().filter(|_| token.trim_end() == self.token)?;
        let said = io::read_to_string(reader).ok()?;
        Some(Question {
            prompt: said.get(1..)?.to_owned(),
            is_notice: said.starts_with('!'),
            stream,
        })
    }
}

impl Question {
    /// If git has gone meanwhile, its exit says so.
    pub fn reply(mut self, answer: Option<String>) {
        let _ = answer.map(|answer| write!(self.stream, "+{answer}"));
    }
}
