//! People's keys: those that a command names, and those that the window keeps for its user.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_formats::record::Body;
use baton_formats::signing::{self, BrowserKey, Key, KeyFault, Signed, Statement, code_of};
use baton_store::Folder;
use baton_store::git::Repo;
use baton_store::named_files::{Existing, read_named, write_secret};

use crate::base::environment::Environment;
use crate::base::error::{Error, Result};
use crate::base::visitor::{self, Browser, Visitor};
use crate::ledger::transaction::LedgerTransaction;
use crate::ledger::trust::{Person, Standing, Trust};

const KEYS: &str = "keys";
const LARGEST_KEY: u64 = 64 * 1024;

/// A private key that is ready to sign.
pub struct Signer(Holder);

enum Holder {
    Here(Box<Key>),
    Browser(Box<BrowserKey>, Arc<dyn Browser>),
}

/// One of the window's keys.
pub(crate) struct OwnKey {
    pub path: PathBuf,
    pub public: String,
    pub has_passphrase: bool,
}

impl Signer {
    pub fn read(path: &Path, passphrase: Option<&str>) -> Result<Self> {
        let key = Key::read(&read_named(path, LARGEST_KEY)?, passphrase);
        key.map(Self::here).map_err(|fault| failure(fault, path))
    }

    fn here(key: Key) -> Self {
        Self(Holder::Here(Box::new(key)))
    }

    /// Each signature is made by the visitor's browser.
    pub(crate) fn of_visitor(visitor: Visitor) -> Result<Self> {
        let holder = visitor
            .key
            .zip(visitor.browser)
            .map(|(key, browser)| Holder::Browser(Box::new(key), browser));
        holder.map(Self).ok_or_else(|| {
            Error::refused(
                "no-browser-key",
                "This browser could not make a key to sign with.",
                "Leave private browsing, or allow this site to store data, and load the page again.",
            )
        })
    }

    pub(crate) fn generate() -> Result<Self> {
        Key::generate().map(Self::here).map_err(|fault| failure(fault, Path::new("A new key")))
    }

    /// Writes a new key to `path`, and its public half beside it.
    pub fn create(path: &Path, passphrase: Option<&str>) -> Result<Self> {
        let public = path.with_added_extension("pub");
        if let Some(taken) = [path, &public].into_iter().find(|path| path.exists()) {
            let message = format!("{} already exists.", taken.display());
            return Err(Error::conflict("exists", message, "Use that key, or name another file."));
        }
        let signer = Self::generate()?;
        signer.save(path, passphrase, Existing::Keep)?;
        write_secret(&public, format!("{}\n", signer.public()).as_bytes(), Existing::Keep)?;
        Ok(signer)
    }

    /// Keeps it among the window's keys.
    pub(crate) fn keep(&self, environment: &Environment, passphrase: Option<&str>) -> Result<()> {
        self.save(
            &environment.folders.in_config(KEYS)?.join(self.code()),
            passphrase,
            Existing::Keep,
        )
    }

    pub(crate) fn save(
        &self,
        path: &Path,
        passphrase: Option<&str>,
        existing: Existing,
    ) -> Result<()> {
        let Holder::Here(key) = &self.0 else { return Err(failure(KeyFault::Unusable, path)) };
        let bytes = key.to_bytes(passphrase).map_err(|fault| failure(fault, path))?;
        Ok(write_secret(path, &bytes, existing)?)
    }

    pub fn public(&self) -> String {
        match &self.0 {
            Holder::Here(key) => key.public(),
            Holder::Browser(key, _) => key.public(),
        }
    }

    pub fn code(&self) -> String {
        code_of(&self.public())
    }

    pub(crate) fn sign<B: Body>(&self, statement: &Statement<B>) -> Result<Signed<B>> {
        match &self.0 {
            Holder::Here(key) => {
                key.sign(statement).map_err(|fault| failure(fault, Path::new("The key")))
            }
            Holder::Browser(key, browser) => {
                let unsigned = key.prepare(statement);
                let answer = browser.sign(unsigned.challenge())?;
                unsigned.complete(&answer).ok_or_else(|| {
                    Error::refused(
                        "bad-signature",
                        "The signature was not made with this browser's key.",
                        "Nothing was signed. Load the page again, then try again.",
                    )
                })
            }
        }
    }

    /// The approver whose key this is.
    pub(crate) fn approver<'a>(&self, trust: &'a Trust) -> Result<&'a Person> {
        if let Some(fault) = trust.fault() {
            let hint = match trust.standing {
                Standing::Changed => {
                    "A person has to resolve this under Approvals. On the command line, use `baton \
                     approver trust`."
                }
                _ => "Restore that file, or delete it if it was written by hand.",
            };
            return Err(Error::refused("untrusted", fault, hint));
        }
        trust.member(&self.public()).ok_or_else(|| {
            let hint = match trust.standing {
                Standing::NoApprovers => {
                    "The project has no approvers yet. Add the first one under Approvals. On the \
                     command line, use `baton approver add`."
                }
                _ => {
                    "Go to Approvals and ask to join. On the command line, use `baton approver \
                     ask`."
                }
            };
            Error::refused(
                "not-an-approver",
                format!("The key {} does not belong to an approver.", self.code()),
                hint,
            )
        })
    }
}

impl LedgerTransaction<'_> {
    /// Signs as an approver, whose name the operation's records then carry.
    pub fn signed<B: Body>(
        &mut self,
        signer: &Signer,
        seen: &[String],
        says: B,
    ) -> Result<Signed<B>> {
        self.by = signer.approver(&self.ledger.trust)?.name.clone();
        self.signed_for(self.ledger.trust.project.clone(), signer, seen, says)
    }

    pub fn signed_for<B: Body>(
        &self,
        project: Option<String>,
        signer: &Signer,
        seen: &[String],
        says: B,
    ) -> Result<Signed<B>> {
        signer.sign(&Statement { project, kind: B::KIND, at: self.now, seen: seen.to_vec(), says })
    }

    /// Adds a record that an approver signs, and returns its ID.
    pub fn sign<B: Body>(&mut self, signer: &Signer, seen: Vec<String>, says: B) -> Result<String> {
        let signed = self.signed(signer, &seen, says)?;
        Ok(self.add(seen, signed))
    }
}

/// The public key in a `.pub` file, or in a private key's.
pub fn read_public_key(path: &Path) -> Result<String> {
    signing::public_key_in(&read_named(path, LARGEST_KEY)?).ok_or_else(|| {
        Error::failed(
            "not-a-key",
            format!("{} does not contain a public key.", path.display()),
            "Name the .pub file that goes with the person's key.",
        )
    })
}

/// A visitor has only their browser's key, which is in no file.
pub(crate) fn own_keys(environment: &Environment) -> Vec<OwnKey> {
    if let Some(visitor) = visitor::current() {
        let own = |key: BrowserKey| OwnKey {
            path: PathBuf::new(),
            public: key.public(),
            has_passphrase: false,
        };
        return Vec::from_iter(visitor.key.map(own));
    }
    let Ok(folder) = environment.folders.in_config(KEYS).and_then(|path| Folder::open(&path))
    else {
        return Vec::new();
    };
    let key = |name: String| {
        let path = folder.root().join(&name);
        let bytes = read_named(&path, LARGEST_KEY).ok().filter(|_| !name.ends_with(".pub"))?;
        Some(OwnKey {
            path,
            public: signing::public_key_in(&bytes)?,
            has_passphrase: signing::has_passphrase(&bytes),
        })
    };
    folder.names_in("").into_iter().filter_map(key).collect()
}

fn failure(fault: KeyFault, path: &Path) -> Error {
    let path = path.display();
    match fault {
        KeyFault::NotAKey => Error::failed(
            "not-a-key",
            format!("{path} is not a private key in OpenSSH format."),
            "Choose the key file that does not end in .pub. On the command line, you can make a \
             new key with `baton approver new-key FILE`.",
        ),
        KeyFault::NeedsPassphrase => Error::failed(
            "passphrase-needed",
            format!("{path} has a passphrase."),
            "Type the passphrase when asked, or set BATON_PASSPHRASE for this one command.",
        ),
        KeyFault::WrongPassphrase => Error::failed(
            "wrong-passphrase",
            "That is not the key's passphrase.",
            "Type the passphrase again. If you have lost it, an approver can let you in with a new \
             key.",
        ),
        KeyFault::Unusable => Error::failed(
            "unusable-key",
            format!("{path} cannot be used for signing."),
            "Use an Ed25519, ECDSA or RSA key that is not on a hardware token.",
        ),
    }
}

/// What a person should know of the key that they have just saved.
pub fn risks_to_key(path: &Path, has_passphrase: bool) -> Vec<&'static str> {
    let is_in_repository =
        Folder::around(path).is_ok_and(|(folder, _)| Repo::discover(&folder).is_ok());
    let risks = [
        (
            !has_passphrase,
            "The key has no passphrase, so anyone who can read the file can sign with it.",
        ),
        (
            is_in_repository,
            "The key is in a git repository, where it could be committed. Move it somewhere else.",
        ),
    ];
    risks.into_iter().filter_map(|(holds, risk)| holds.then_some(risk)).collect()
}
