use baton_formats::record::{Approver, ApproverChange, Kind};
use baton_formats::signing::{BrowserKey, NAMESPACE, Statement};
use ssh_key::getrandom::SysRng;
use ssh_key::rand_core::UnwrapErr;
use ssh_key::{Algorithm, EcdsaCurve, HashAlg, PrivateKey};

/// Two numbers of 32 bytes each, as WebCrypto gives them.
fn as_in_a_browser(mut encoded: &[u8]) -> Vec<u8> {
    let mut number = || {
        let (digits, rest) = encoded[4..].split_at(encoded[3].into());
        encoded = rest;
        let padded = [&[0; 32], digits].concat();
        padded[padded.len() - 32..].to_vec()
    };
    [number(), number()].concat()
}

#[test]
fn a_browsers_signature_is_taken_whatever_its_numbers_begin_with_and_only_for_its_own_statement() {
    let private = PrivateKey::random(
        &mut UnwrapErr(SysRng),
        Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 },
    )
    .unwrap();
    let key =
        BrowserKey::from_point(private.public_key().key_data().ecdsa().unwrap().as_sec1_bytes())
            .unwrap();
    let statement = |number: u32| Statement {
        project: None,
        kind: Kind::Approver,
        at: jiff::Timestamp::UNIX_EPOCH,
        seen: Vec::new(),
        says: Approver { change: ApproverChange::Ask, name: number.to_string(), key: key.public() },
    };
    let signature = |number| {
        let payload = serde_json::json!(statement(number)).to_string();
        as_in_a_browser(
            private.sign(NAMESPACE, HashAlg::Sha512, payload.as_bytes()).unwrap().signature_bytes(),
        )
    };
    for first in [0..=0, 1..=0x7f, 0x80..=0xff] {
        let fits =
            |signature: &[u8]| first.contains(&signature[0]) || first.contains(&signature[32]);
        let (number, signature) =
            (0..).map(|number| (number, signature(number))).find(|(_, own)| fits(own)).unwrap();
        assert_eq!(
            key.prepare(&statement(number)).complete(&signature).unwrap().signer(),
            Some(key.public())
        );
        assert!(key.prepare(&statement(number + 1)).complete(&signature).is_none());
        assert!(key.prepare(&statement(number)).complete(&signature[..40]).is_none());
    }
    assert!(BrowserKey::from_point(b"not a point").is_none());
}
