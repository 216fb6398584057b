//! Where notifications arrive: a webhook and a real mail server, both on the loopback interface.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::Sandbox;

/// In place of a status: the request is read, and the connection is then closed without an answer.
pub const HANG_UP: u16 = 0;

pub struct Webhook {
    pub address: String,
    statuses: Arc<Mutex<VecDeque<u16>>>,
    posts: Arc<Mutex<Vec<Posted>>>,
}

#[derive(Debug, Clone)]
pub struct Posted {
    /// The request line and the headers.
    pub head: String,
    pub body: String,
}

impl Webhook {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/hooks/s3cret", listener.local_addr().unwrap());
        let own = Self { address, statuses: Arc::default(), posts: Arc::default() };
        let (statuses, posts) = (own.statuses.clone(), own.posts.clone());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (mut reader, mut head) = (BufReader::new(&stream), String::new());
                while reader.read_line(&mut head).unwrap() > 2 {}
                let length = head.lines().find_map(|line| {
                    line.to_lowercase().strip_prefix("content-length: ")?.parse().ok()
                });
                let body = std::io::read_to_string(reader.take(length.unwrap_or(0))).unwrap();
                posts.lock().unwrap().push(Posted { head, body });
                let status = statuses.lock().unwrap().pop_front().unwrap_or(200);
                if status != HANG_UP {
                    write!(
                        stream,
                        "HTTP/1.1 {status} X\r\nContent-Length: 2\r\nConnection: close\r\n\r\nok"
                    )
                    .unwrap();
                }
            }
        });
        own
    }

    /// For the next requests. After those it answers 200 again.
    pub fn answer(&self, statuses: &[u16]) {
        self.statuses.lock().unwrap().extend(statuses);
    }

    pub fn posts(&self) -> Vec<Posted> {
        self.posts.lock().unwrap().clone()
    }
}

impl Posted {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

/// Python's own parser reads each mail back. The server takes only the user `baton`, with the password `sesame`.
const MAIL_SERVER: &str = "
import asyncio, email, email.policy, json, ssl, sys
from aiosmtpd.smtp import SMTP, AuthResult
class Handler:
    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        read = dict(to=envelope.rcpt_tos, headers=mail.keys(), subject=str(mail['subject']), type=mail.get_content_type(),
            text=mail.get_content().replace('\\r\\n', '\\n').strip(), is_encrypted=session.ssl is not None)
        with open(sys.argv[1], 'a') as kept: print(json.dumps(read), file=kept)
        return '250 OK'
tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH) if sys.argv[2:] else None
if tls: tls.load_cert_chain(*sys.argv[2:])
check = lambda server, session, envelope, mechanism, login: AuthResult(success=tuple(login) == (b'baton', b'sesame'), handled=False)
async def main():
    make = lambda: SMTP(Handler(), hostname='localhost', authenticator=check, auth_required=True, auth_require_tls=bool(tls), tls_context=tls)
    server = await asyncio.get_running_loop().create_server(make, '127.0.0.1', 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()
asyncio.run(main())";

pub struct MailServer {
    /// Its host and port.
    pub address: String,
    kept: PathBuf,
    process: Child,
}

impl MailServer {
    /// With a certificate, it demands STARTTLS.
    pub fn start(sandbox: &Sandbox, tls: Option<&Certificate>) -> Self {
        let (kept, mut python) =
            (sandbox.beside("mail.jsonl"), sandbox.command("/usr/bin/python3"));
        python
            .args(["-W", "ignore", "-c", MAIL_SERVER])
            .arg(&kept)
            .args(tls.iter().flat_map(|own| [&own.chain, &own.key]));
        let mut process = python.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let port = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let port = port.expect("the tests need the package python3-aiosmtpd").unwrap();
        Self { address: format!("localhost:{port}"), kept, process }
    }

    pub fn mails(&self) -> Vec<Value> {
        let kept = std::fs::read_to_string(&self.kept).unwrap_or_default();
        kept.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

/// A certificate for `localhost` that vouches for itself.
pub struct Certificate {
    pub chain: PathBuf,
    pub key: PathBuf,
}

impl Certificate {
    pub fn new(sandbox: &Sandbox) -> Self {
        let own = Self { chain: sandbox.beside("certificate.pem"), key: sandbox.beside("key.pem") };
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
            -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE";
        let mut openssl = sandbox.command("openssl");
        openssl
            .args(request.split_whitespace())
            .arg("-out")
            .arg(&own.chain)
            .arg("-keyout")
            .arg(&own.key);
        assert!(openssl.output().unwrap().status.success());
        own
    }
}
