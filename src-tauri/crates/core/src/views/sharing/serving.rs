//! Where the server listens, and under which address people reach it.

use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use baton_formats::address::{WebAddress, is_loopback};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::files;
use crate::base::environment::Environment;
use crate::base::error::{Error, Result};

const USUAL_PORT: u16 = 7420;
/// Each connection counts as one.
const OPEN_FILES: u64 = 8192;
const FOLDER: &str = "server";
const ADDRESS: &str = "address";
const WINDOW: &str = "window";

/// What the owner has asked for. By default, only this computer is served.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct Serving {
    /// A port, or an IP address and a port.
    pub listen: Option<String>,
    /// What people type into a browser, such as `https://baton.example.com`.
    pub address: Option<String>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    /// A reverse proxy does the encrypting.
    pub is_behind_proxy: bool,
}

/// A `Serving` that is safe to start.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Endpoint {
    pub listen: SocketAddr,
    /// Without one, only the names of loopback are answered.
    pub address: Option<WebAddress>,
    /// The files of the certificate and of its key.
    pub tls: Option<(PathBuf, PathBuf)>,
    pub is_behind_proxy: bool,
}

/// Says that a server is running, until it is dropped.
pub struct Running {
    _lock: File,
}

impl Serving {
    pub fn endpoint(&self) -> Result<Endpoint> {
        let tls = match (self.certificate.clone(), self.key.clone()) {
            (Some(certificate), Some(key)) => Some((certificate, key)),
            (None, None) => None,
            _ => return Err(unusable("A certificate needs its private key.", "Give both files.")),
        };
        let address = self.address.as_deref().map(public_address).transpose()?;
        let is_encrypted = tls.is_some() || self.is_behind_proxy;
        let usual_port =
            address.as_ref().filter(|_| !self.is_behind_proxy).map(|own| own.port.unwrap_or(443));
        let listen = listening_at(self.listen.as_deref(), usual_port.unwrap_or(USUAL_PORT))?;
        if !is_encrypted && (address.is_some() || !listen.ip().is_loopback()) {
            return Err(Error::refused(
                "tls-needed",
                "Baton serves other computers only over an encrypted connection.",
                "Give a certificate and its key, or say that a reverse proxy does the encrypting. On the \
                 command line, use `--certificate` and `--key`, or `--behind-proxy`.",
            ));
        }
        if is_encrypted && address.is_none() {
            return Err(unusable(
                "Baton has to know the address that people will open.",
                "Give an address such as https://baton.example.com. On the command line, use `--address`.",
            ));
        }
        Ok(Endpoint { listen, address, tls, is_behind_proxy: self.is_behind_proxy })
    }
}

impl Running {
    /// There is one server for each user, since invitations and messages link to one address.
    pub fn claim(environment: &Environment) -> Result<Self> {
        let files = files(environment, FOLDER)?;
        baton_store::process::allow_open_files(OPEN_FILES);
        // `is_served` holds the lock for a moment.
        let lock = (0..10).find_map(|attempt| {
            std::thread::sleep(std::time::Duration::from_millis(5 * attempt));
            files.lock(ADDRESS)
        });
        lock.map(|_lock| Self { _lock }).ok_or_else(|| {
            Error::conflict(
                "already-served",
                format!("Baton is already sharing your projects at {}.", address(environment)),
                "Use that address, or stop sharing in the window or the terminal that started it.",
            )
        })
    }

    pub fn announce(&self, environment: &Environment, address: &str) -> Result<()> {
        Ok(files(environment, FOLDER)?.put(ADDRESS, &address)?)
    }
}

pub fn is_served(environment: &Environment) -> bool {
    last_address(environment).is_some()
        && files(environment, FOLDER).is_ok_and(|files| files.lock(ADDRESS).is_none())
}

/// Where the server is, was last, or would be.
pub fn address(environment: &Environment) -> String {
    last_address(environment).unwrap_or_else(|| format!("http://localhost:{USUAL_PORT}"))
}

pub(crate) fn last_address(environment: &Environment) -> Option<String> {
    files(environment, FOLDER).ok()?.get(ADDRESS).ok()?
}

/// How the window shared last, and whether it is to do so when it starts.
pub fn window_serving(environment: &Environment) -> (Serving, bool) {
    files(environment, FOLDER)
        .and_then(|files| files.get(WINDOW))
        .ok()
        .flatten()
        .unwrap_or_default()
}

pub fn set_window_serving(environment: &Environment, serving: &Serving, is_on: bool) -> Result<()> {
    Ok(files(environment, FOLDER)?.put(WINDOW, &(serving, is_on))?)
}

/// It has the page in it, and so is not part of the `baton` command, which builds without Node.
pub fn server_program() -> Result<PathBuf> {
    baton_store::programs::companion("baton-serve").ok_or_else(|| {
        Error::failed(
            "no-server",
            "The program baton-serve is neither beside baton nor on the PATH.",
            "Install Baton's package, or build the program with `cargo install --locked --git \
             URL baton-serve`.",
        )
    })
}

fn public_address(typed: &str) -> Result<WebAddress> {
    let address =
        WebAddress::read(typed).filter(|address| address.is_secure && address.rest.len() <= 1);
    address.ok_or_else(|| {
        unusable(
            &format!("“{typed}” cannot be the server's address."),
            "Give one that begins with https:// and has no path, such as https://baton.example.com.",
        )
    })
}

fn listening_at(typed: Option<&str>, usual_port: u16) -> Result<SocketAddr> {
    let on_loopback = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let Some(typed) = typed.map(str::trim) else { return Ok(on_loopback(usual_port)) };
    let port =
        typed.split_once(':').filter(|(host, _)| is_loopback(host)).map_or(typed, |(_, port)| port);
    let address = (typed.parse().ok())
        .or_else(|| port.parse().ok().map(on_loopback))
        .or_else(|| typed.parse().ok().map(|ip| SocketAddr::new(ip, usual_port)));
    address.ok_or_else(|| {
        unusable(
            &format!("Baton cannot listen at “{typed}”."),
            "Give a port such as 7420, or an IP address with a port, such as 0.0.0.0:7420.",
        )
    })
}

fn unusable(message: &str, hint: &str) -> Error {
    Error::failed("bad-serving", message, hint)
}
