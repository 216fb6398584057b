//! Standard input, with an answer for each request that the protocol's library would drop in silence.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

/// The library's own limit.
const LONGEST: usize = 16 * 1024 * 1024;
const PARSE_ERROR: i32 = -32_700;
const INVALID_REQUEST: i32 = -32_600;

/// The lines that can be read. Call it within the runtime.
pub fn readable_lines() -> DuplexStream {
    let (mut passed, output) = tokio::io::duplex(1 << 16);
    tokio::spawn(async move {
        let mut lines = BufReader::new(tokio::io::stdin()).split(b'\n');
        while let Ok(Some(mut line)) = lines.next_segment().await {
            if let Some(refusal) =
                refusal(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line))
            {
                // It fails only if the client has gone.
                let _ = std::io::Write::write_all(
                    &mut std::io::stdout(),
                    format!("{refusal}\n").as_bytes(),
                );
                continue;
            }
            line.push(b'\n');
            if passed.write_all(&line).await.is_err() {
                break;
            }
        }
    });
    output
}

fn refusal(line: &[u8]) -> Option<Value> {
    let (code, message) = if line.len() >= LONGEST {
        let size = line.len().div_ceil(1 << 20);
        (
            INVALID_REQUEST,
            format!(
                "The request is too large: it is {size} MiB, and the limit is 16 MiB. Write long \
                 text into a file, and give the file's path instead."
            ),
        )
    } else {
        let cause = serde_json::from_slice::<Value>(line)
            .err()
            .filter(|_| !line.trim_ascii().is_empty())?
            .to_string();
        let message = match cause.contains("surrogate") || cause.contains("end of hex escape") {
            true => format!(
                "The request contains half of a character, which happens when an emoji is cut in \
                 two and leaves a lone surrogate ({cause}). Send whole characters."
            ),
            false => {
                format!("The request is not valid JSON: {cause}. Correct it, and send it again.")
            }
        };
        (PARSE_ERROR, message)
    };
    let mut id = Value::Null;
    // Whatever stands before the fault has been seen by then.
    let _ = serde_json::Deserializer::from_slice(line).deserialize_map(IdFinder(&mut id));
    Some(json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } }))
}

/// Passes over the other members without decoding them.
struct IdFinder<'a>(&'a mut Value);

impl<'de> Visitor<'de> for IdFinder<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a request")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(name) = members.next_key::<String>()? {
            match name.as_str() {
                "id" => *self.0 = members.next_value()?,
                _ => drop(members.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}
