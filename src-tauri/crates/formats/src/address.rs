//! Web addresses: writing any text into one, and reading where one leads.

use core::net::IpAddr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use regex::regex;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// The parts of an `http` or `https` address.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WebAddress {
    pub is_secure: bool,
    /// In lower case. An IPv6 address keeps its brackets.
    pub host: String,
    /// `None` for the scheme's usual port.
    pub port: Option<u16>,
    /// The path and the query.
    pub rest: String,
}

impl WebAddress {
    pub fn read(text: &str) -> Option<Self> {
        let parts = regex!(
            r"^(?i-u:http(s?))://([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(?::([0-9]+))?([/?][!-~]*)?$"
        )
        .captures(text.trim())?;
        let is_secure = !parts[1].is_empty();
        let port = parts
            .get(3)
            .map(|port| port.as_str().parse().ok())
            .map_or(Some(None), |port| port.map(Some))?;
        Some(Self {
            is_secure,
            host: parts[2].to_lowercase(),
            port: port.filter(|port| *port != if is_secure { 443 } else { 80 }),
            rest: parts.get(4).map_or("", |rest| rest.as_str()).to_owned(),
        })
    }

    /// As a browser writes it in the `Origin` header.
    pub fn origin(&self) -> String {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("http{}://{}{port}", if self.is_secure { "s" } else { "" }, self.host)
    }
}

/// Whether nothing that is sent to this host leaves the computer.
pub fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// For a path, or for a value in a query.
pub fn escaped(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}
