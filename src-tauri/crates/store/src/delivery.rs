//! Sending one message out of this computer, to a webhook or by mail.

use std::sync::Arc;
use std::time::Duration;

use lettre::message::header::ContentType;
use lettre::message::{Mailbox, Message};
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Timeout};

const PATIENCE: Duration = Duration::from_secs(10);
/// Mail is encrypted from the start here, and after STARTTLS on every other port.
const SUBMISSIONS_PORT: u16 = 465;

/// Its text never holds a webhook's address, which is a secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Undelivered {
    /// It has not arrived, and another try may work.
    ForNow(String),
    Refused(String),
    /// It was sent and not confirmed, so another try might repeat it.
    Unconfirmed(String),
}

pub struct Post<'a> {
    pub address: &'a str,
    pub is_loopback: bool,
    pub bearer: Option<&'a str>,
    pub content_type: &'a str,
    pub body: &'a str,
}

pub struct Mail<'a> {
    pub host: &'a str,
    pub port: u16,
    /// Only then may it go unencrypted.
    pub is_loopback: bool,
    pub login: Option<(&'a str, &'a str)>,
    pub from: &'a str,
    pub to: &'a str,
    pub subject: &'a str,
    pub text: &'a str,
}

pub fn post(post: &Post) -> Result<(), Undelivered> {
    #[expect(
        deprecated,
        reason = "the other provider is a large C library, which is hard to build for other systems"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(ureq::Proxy::try_from_env().filter(|_| !post.is_loopback))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_global(Some(3 * PATIENCE));
    let mut request = config.build().new_agent().post(post.address).content_type(post.content_type);
    if let Some(token) = post.bearer {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let status = request.send(post.body).map_err(unanswered)?.status();
    let answer = format!("the service answered {status}");
    match status.as_u16() {
        200..300 => Ok(()),
        408 | 429 | 500.. => Err(Undelivered::ForNow(answer)),
        _ => Err(Undelivered::Refused(answer)),
    }
}

fn unanswered(error: ureq::Error) -> Undelivered {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    use ureq::Error::*;
    let unconfirmed = || Undelivered::Unconfirmed("the service did not answer".to_owned());
    match error {
        Io(cause)
            if matches!(
                cause.kind(),
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof
            ) =>
        {
            unconfirmed()
        }
        Io(cause) => Undelivered::ForNow(format!("the service cannot be reached ({cause})")),
        Rustls(cause) => Undelivered::ForNow(format!("the connection is not secure ({cause})")),
        HostNotFound
        | ConnectionFailed
        | ConnectProxyFailed(_)
        | Timeout(self::Timeout::Resolve | self::Timeout::Connect) => {
            Undelivered::ForNow("the service cannot be reached".to_owned())
        }
        BadUri(_) | Http(_) => {
            Undelivered::Refused("the address or the token cannot be used".to_owned())
        }
        _ => unconfirmed(),
    }
}

pub fn is_mail_address(text: &str) -> bool {
    text.parse::<Mailbox>().is_ok()
}

pub fn mail(mail: &Mail) -> Result<(), Undelivered> {
    let message = composed(mail)
        .ok_or_else(|| Undelivered::Refused("an address cannot be used".to_owned()))?;
    let mut connection = connected(mail).map_err(|error| declined(error, Undelivered::ForNow))?;
    connection
        .send(message.envelope(), &message.formatted())
        .map_err(|error| declined(error, Undelivered::Unconfirmed))?;
    let _ = connection.quit();
    Ok(())
}

fn composed(mail: &Mail) -> Option<Message> {
    let from: Mailbox = mail.from.parse().ok()?;
    let id = format!("<{:032x}@{}>", fastrand::u128(..), from.email.domain());
    Message::builder()
        .message_id(Some(id))
        .from(from)
        .to(mail.to.parse().ok()?)
        .subject(mail.subject)
        .header(ContentType::TEXT_PLAIN)
        .body(mail.text.to_owned())
        .ok()
}

fn connected(mail: &Mail) -> Result<SmtpConnection, lettre::transport::smtp::Error> {
    let (hello, tls) = (ClientId::default(), || TlsParameters::new(mail.host.to_owned()));
    let from_the_start = (mail.port == SUBMISSIONS_PORT).then(tls).transpose()?;
    let server = (mail.host, mail.port);
    let mut connection =
        SmtpConnection::connect(server, Some(PATIENCE), &hello, from_the_start.as_ref(), None)?;
    if !connection.is_encrypted()
        && (!mail.is_loopback || connection.can_starttls() && mail.login.is_some())
    {
        connection.starttls(&tls()?, &hello)?;
    }
    if let Some((user, password)) = mail.login {
        let credentials = Credentials::new(user.to_owned(), password.to_owned());
        connection.auth(&[Mechanism::Plain, Mechanism::Login], &credentials)?;
    }
    Ok(connection)
}

/// `unanswered` stands for a failure that is not the server's own word.
fn declined(
    error: lettre::transport::smtp::Error,
    unanswered: fn(String) -> Undelivered,
) -> Undelivered {
    let cause = format!("the mail server did not take it ({error})");
    match error {
        _ if error.is_transient() => Undelivered::ForNow(cause),
        _ if error.is_permanent() || error.is_client() => Undelivered::Refused(cause),
        _ => unanswered(cause),
    }
}
