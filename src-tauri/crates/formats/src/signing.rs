//! Signed statements, as SSH signatures, so that `ssh-keygen -Y verify` can check them too.

use std::marker::PhantomData;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ssh_key::getrandom::SysRng;
use ssh_key::private::Ed25519Keypair;
use ssh_key::public::EcdsaPublicKey;
use ssh_key::{EcdsaCurve, HashAlg, LineEnding, PrivateKey, PublicKey, Signature, SshSig};

use crate::record::{Body, Kind};
use crate::text::Text;
use crate::version::digest;

pub const NAMESPACE: &str = "baton-record-v1";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Signed")]
pub struct Signed<B> {
    /// The statement as JSON. It is one string, so that no formatter changes the signed bytes.
    pub payload: String,
    /// An SSH signature of the payload, in the namespace `baton-record-v1`.
    pub signature: String,
    #[serde(skip)]
    says: PhantomData<B>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Statement<B> {
    /// The ID of the first approver's record; null in that record itself.
    pub project: Option<String>,
    pub kind: Kind,
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// The records on the same matter that its signer had seen.
    pub seen: Vec<String>,
    #[serde(flatten)]
    pub says: B,
}

impl<B: Body> Body for Signed<B> {
    const KIND: Kind = B::KIND;
}

impl<B: Body> Signed<B> {
    /// What it says, whoever wrote it.
    pub fn statement(&self) -> Option<Statement<B>> {
        serde_json::from_str(&self.payload).ok().filter(|read: &Statement<B>| read.kind == B::KIND)
    }

    /// The public key that signed the payload as it stands.
    pub fn signer(&self) -> Option<String> {
        let signature = SshSig::from_pem(&self.signature).ok()?;
        let key = PublicKey::new(signature.public_key().clone(), "");
        key.verify(NAMESPACE, self.payload.as_bytes(), &signature).ok()?;
        key.to_openssh().ok()
    }
}

/// A private key that is ready to sign.
pub struct Key(PrivateKey);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyFault {
    NotAKey,
    NeedsPassphrase,
    WrongPassphrase,
    /// Such as one on a hardware token, or a system without random numbers.
    Unusable,
}

impl Key {
    pub fn generate() -> Result<Self, KeyFault> {
        let mut seed = [0; 32];
        ssh_key::getrandom::fill(&mut seed).map_err(|_| KeyFault::Unusable)?;
        Ok(Self(Ed25519Keypair::from_seed(&seed).into()))
    }

    pub fn read(bytes: &[u8], passphrase: Option<&str>) -> Result<Self, KeyFault> {
        let key = private_key(bytes).ok_or(KeyFault::NotAKey)?;
        match passphrase.filter(|words| !words.is_empty()) {
            _ if !key.is_encrypted() => Ok(Self(key)),
            Some(words) => key.decrypt(words).map(Self).map_err(|_| KeyFault::WrongPassphrase),
            None => Err(KeyFault::NeedsPassphrase),
        }
    }

    /// The key's file, in OpenSSH's form.
    pub fn to_bytes(&self, passphrase: Option<&str>) -> Result<Vec<u8>, KeyFault> {
        let key = match passphrase.filter(|words| !words.is_empty()) {
            Some(words) => self.0.encrypt(&mut SysRng, words),
            None => Ok(self.0.clone()),
        };
        let text = key.and_then(|key| key.to_openssh(LineEnding::LF));
        text.map(|text| text.as_bytes().to_vec()).map_err(|_| KeyFault::Unusable)
    }

    pub fn public(&self) -> String {
        without_comment(self.0.public_key())
    }

    pub fn sign<B: Body>(&self, statement: &Statement<B>) -> Result<Signed<B>, KeyFault> {
        let payload = serde_json::json!(statement).to_string();
        let signature = (self.0.sign(NAMESPACE, HashAlg::Sha512, payload.as_bytes()))
            .and_then(|signature| signature.to_pem(LineEnding::LF))
            .map_err(|_| KeyFault::Unusable)?;
        Ok(Signed { payload, signature, says: PhantomData })
    }
}

/// The public half of a P-256 key that a browser keeps to itself.
#[derive(Debug, Clone)]
pub struct BrowserKey(PublicKey);

/// A statement that waits for a browser's signature.
pub struct Unsigned<B> {
    key: PublicKey,
    payload: String,
    says: PhantomData<B>,
}

impl BrowserKey {
    /// From what WebCrypto exports as `raw`.
    pub fn from_point(point: &[u8]) -> Option<Self> {
        let key = EcdsaPublicKey::from_sec1_bytes(point).ok()?;
        (key.curve() == EcdsaCurve::NistP256).then(|| Self(PublicKey::new(key.into(), "")))
    }

    pub fn public(&self) -> String {
        without_comment(&self.0)
    }

    pub fn prepare<B: Body>(&self, statement: &Statement<B>) -> Unsigned<B> {
        let payload = serde_json::json!(statement).to_string();
        Unsigned { key: self.0.clone(), payload, says: PhantomData }
    }
}

impl<B: Body> Unsigned<B> {
    /// The bytes that an SSH signature covers.
    pub fn challenge(&self) -> Vec<u8> {
        SshSig::signed_data(NAMESPACE, HashAlg::Sha512, self.payload.as_bytes()).unwrap_or_default()
    }

    /// `answer` is WebCrypto's signature of the challenge. It gives `None` unless the key made that.
    pub fn complete(self, answer: &[u8]) -> Option<Signed<B>> {
        let (r, s) = answer.split_at_checked(32)?;
        // SSH writes each number with its length, without leading zeros, and with a sign bit.
        let encoded = [r, s].into_iter().flat_map(|number| {
            let digits = number.iter().copied().skip_while(|digit| *digit == 0);
            let sign = digits.clone().next().filter(|first| *first >= 0x80).map(|_| 0);
            let digits = Vec::from_iter(sign.into_iter().chain(digits));
            (digits.len() as u32).to_be_bytes().into_iter().chain(digits)
        });
        let signature = Signature::new(self.key.algorithm(), Vec::from_iter(encoded)).ok()?;
        let signature =
            SshSig::new(self.key.key_data().clone(), NAMESPACE, HashAlg::Sha512, signature).ok()?;
        let signature = signature.to_pem(LineEnding::LF).ok()?;
        Some(Signed { payload: self.payload, signature, says: PhantomData })
            .filter(|signed| signed.signer().is_some())
    }
}

/// The public key in a public or a private key's file. It takes no passphrase.
pub fn public_key_in(bytes: &[u8]) -> Option<String> {
    let public = PublicKey::from_openssh(Text::preview(bytes).trim()).ok();
    Some(without_comment(&public.or_else(|| Some(private_key(bytes)?.public_key().clone()))?))
}

pub fn has_passphrase(bytes: &[u8]) -> bool {
    private_key(bytes).is_some_and(|key| key.is_encrypted())
}

/// Short enough for two people to compare aloud: `3F9A-07C2-B5D1-88E4`.
pub fn code_of(public_key: &str) -> String {
    let digits = digest(public_key.as_bytes()).to_uppercase();
    [0, 4, 8, 12].map(|start| &digits[start..start + 4]).join("-")
}

fn private_key(bytes: &[u8]) -> Option<PrivateKey> {
    let text = Text::preview(bytes);
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    PrivateKey::from_openssh(lines.collect::<Vec<_>>().join("\n")).ok()
}

fn without_comment(key: &PublicKey) -> String {
    PublicKey::new(key.key_data().clone(), "").to_openssh().unwrap_or_default()
}
