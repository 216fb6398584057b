//! Finding text that looks like a credential. It errs on the side of masking, but spares prose.

use std::ops::Range;

use regex::{Regex, regex};

pub const MASK: &str = "[masked]";

/// In order, and not overlapping.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let known = known_shapes().into_iter().flat_map(|pattern| pattern.captures_iter(text));
    let mut found: Vec<_> =
        known.filter_map(|found| Some(found.get(1).or(found.get(0))?.range())).collect();
    let assigned = regex!(
        r#"([\w-]+(?: (?i:keys?|tokens?|secret))?)["'”]?(?:[ \t]*(?:=>|[:=：])[ \t]*|[ \t]+is[ \t]+)"#
    );
    let value = regex!(r#"^(?:"([^"\n]+)"|'([^'\n]+)'|“([^”\n]+)”|([^\s"'&,;]+))"#);
    found.extend(assigned.captures_iter(text).filter_map(|label| {
        let start = label.get(0)?.end();
        let value = value.captures(&text[start..])?.iter().skip(1).flatten().next()?;
        let word = value.as_str().trim_end_matches(['.', ')']);
        is_value_of(&label[1], word, label[0].contains('='))
            .then(|| start + value.start()..start + value.start() + word.len())
    }));
    found.sort_by_key(|span| span.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// Whether a file of this name usually holds credentials. An example of such a file does not.
pub fn is_secret_file(path: &str) -> bool {
    let named = regex!(
        r"(?ix) (?:^|/) (?: \.ssh/ | \.aws/ | \.gnupg/ | \.?secrets/
            | (?: \.env(?:[._-][^/]*)? | \.envrc | \.dev\.vars | [._]netrc | \.npmrc | \.pypirc | \.pgpass | \.htpasswd
                | \.git-credentials | id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?
                | \.?(?:secrets?|credentials|client_secret[^/]*|service[_-]?account)(?:\.(?:json|ya?ml|toml|ini|txt))?
                | [^/]+\.(?:env|pem|key|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate) )$ )"
    );
    named.is_match(path) && !regex!(r"(?i)[._-](?:example|sample|template)$").is_match(path)
}

/// Whether a table's cell is a credential, given the heading above it or the cell before it.
pub fn is_labelled(label: &str, cell: &str) -> bool {
    !cell.contains(char::is_whitespace) && is_value_of(label.trim_end_matches(':'), cell, false)
}

fn is_value_of(label: &str, value: &str, is_code: bool) -> bool {
    let is_password =
        regex!(r"(?i)(?:pass(?:wor[dt]|wd|phrase)|_pass|pwd|пароль|密码)$").is_match(label);
    let is_key = regex!(
        r"(?i)(?:secret|token|credentials?|(?:api|access|private|secret|license|signing|account)[ _-]?key)$"
    )
    .is_match(label);
    let is_call = is_code && regex!(r"^[A-Za-z_.]{3,}\([a-z_.]*$").is_match(value);
    let is_reference = is_call || value.starts_with(['$', '<', '{', '[', '*', '%']);
    // "Password: reset by mail" and "token: 1,200" are prose.
    let is_word = regex!(r"^\p{L}\p{Ll}*(?:-\p{Ll}+)?[!?:]?$").is_match(value);
    let is_count = regex!(r"^[0-9.,]{1,7}[kKM%]?$").is_match(value);
    match value.chars().count() {
        _ if is_reference => false,
        length if is_password => length >= 4 && (is_code || length > 15 || !is_word),
        length => is_key && length >= 6 && !is_count && (is_code || length > 15 || !is_word),
    }
}

/// Where a pattern has a group, that is the credential.
fn known_shapes() -> [&'static Regex; 7] {
    [
        regex!(
            r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$)"
        ),
        regex!(
            r"(?x-u)\b(?: (?:AKIA|ASIA)[0-9A-Z]{12,} | gh[pousr]_\w{16,} | github_pat_\w{16,} | glpat-[\w-]{16,}
                | xox[abeprs]-[\w-]{10,} | [sr]k_(?:live|test)_\w{10,} | whsec_\w{16,} | AIza[\w-]{30,}
                | sk-(?:ant|proj|live|test)-[\w-]{10,} | sk-\w{20,} | (?:npm|hf)_[A-Za-z0-9]{30,}
                | pypi-AgE[\w-]{20,} | SG\.[\w-]{16,}\.[\w-]{16,} | [0-9]{8,10}:AA[\w-]{30,}
                | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]* )"
        ),
        regex!(r"://[^\s/:@]*:([^\s/]+)@"),
        regex!(r"(?i-u:bearer|authorization: *basic) +([A-Za-z0-9._~+/=-]{16,})"),
        regex!(r"(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/((?-u:[\w/-]){16,})"),
        regex!(r#"\bcurl .*(?:-u|--user) +["']?[^\s:]+:([^\s$<"']{4,})"#),
        regex!(r"--(?:password|token|api-key) +([^\s$<-]\S{5,})"),
    ]
}

/// Masks a program's output as it comes. A private key spans lines, so this has to remember.
#[derive(Default)]
pub struct LineMask {
    is_in_key: bool,
}

impl LineMask {
    pub fn apply(&mut self, line: &str) -> String {
        let mut line: String = line.chars().filter(|c| !c.is_control() || *c == '\t').collect();
        let marks = |edge: &str| line.contains(edge) && line.contains("PRIVATE KEY");
        if self.is_in_key || marks("-----BEGIN") {
            self.is_in_key = !marks("-----END");
            return MASK.to_owned();
        }
        find(&line).into_iter().rev().for_each(|span| line.replace_range(span, MASK));
        line
    }
}
