//! The page of a git host on which a pull request is opened.

use regex::regex;

use crate::address::{WebAddress, escaped};

/// For a remote on GitHub, GitLab or Gitea. Any host that has none of the known names is taken for a Gitea.
pub fn pull_request_link(remote: &str, from: &str, into: &str) -> Option<String> {
    let (site, path) = match regex!(r"^(https?://)(?:[^/]*@)?([^/@]+)/(.+)$").captures(remote) {
        Some(web) => (format!("{}{}", &web[1], &web[2]), web.get(3)?.as_str()),
        None => {
            let ssh = regex!(
                r"^ssh://(?:[^/]*@)?([^/:]+)(?::[0-9]+)?/(.+)$|^(?:[^/:]*@)?([^/:]{2,}):([^/].*)$"
            )
            .captures(remote)?;
            let mut parts = ssh.iter().skip(1).flatten().map(|part| part.as_str());
            (format!("https://{}", parts.next()?.trim_start_matches("ssh.")), parts.next()?)
        }
    };
    let (site, path) =
        (WebAddress::read(&site)?, path.trim_end_matches('/').trim_end_matches(".git"));
    let (from, into) = (escaped(from), escaped(into));
    let is = |name: &str| site.host.contains(name);
    let page = match () {
        () if !path.contains('/') || ["bitbucket", "azure", "visualstudio"].into_iter().any(is) => {
            return None;
        }
        () if is("gitlab") => format!(
            "-/merge_requests/new?merge_request%5Bsource_branch%5D={from}&merge_request%5Btarget_branch%5D={into}"
        ),
        () if is("github") => format!("compare/{into}...{from}?expand=1"),
        () => format!("compare/{into}...{from}"),
    };
    Some(format!("{}/{path}/{page}", site.origin())).filter(|link| WebAddress::read(link).is_some())
}

/// The link to a pull request that a host has printed in answer to a push.
pub fn printed_link(output: &str) -> Option<&str> {
    let link = regex!(
        r"(?m)^remote:\s+(https?://[!-~]+/(?:compare|pulls?|merge_requests|pull-requests)/[!-~]+)\s*$"
    );
    Some(link.captures(output)?.get(1)?.as_str())
}
