//! Control characters in a project's text must not reach the terminal.

use std::io::{self, BufWriter, Write};

/// It passes on only whole writes, so no character is cut in two.
pub type Output = BufWriter<Printable>;

pub struct Printable(Box<dyn Write>);

pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}")
}

pub fn printing_to(stream: impl Write + 'static) -> Output {
    BufWriter::with_capacity(64 * 1024, Printable(Box::new(stream)))
}

pub fn write_lines(stream: impl Write + 'static, lines: &[String]) -> io::Result<()> {
    let mut stream = printing_to(stream);
    let is_blank = |c: char| c.is_whitespace() && (!c.is_control() || c == '\n' || c == '\t');
    lines.iter().try_for_each(|line| writeln!(stream, "{}", line.trim_end_matches(is_blank)))?;
    stream.flush()
}

impl Write for Printable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The controls beyond ASCII begin with the byte C2.
        let may_steer =
            |byte: &u8| (*byte < 0x20 && *byte != b'\n') | (*byte == 0x7F) | (*byte == 0xC2);
        match bytes.iter().fold(false, |any, byte| any | may_steer(byte)) {
            true => self.0.write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes()),
            false => self.0.write_all(bytes),
        }
        .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
