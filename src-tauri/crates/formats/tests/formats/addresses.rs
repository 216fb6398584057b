use baton_formats::address::{WebAddress, escaped, is_loopback};
use baton_formats::git_host;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn an_address_has_the_origin_that_a_browser_would_send() {
    for (typed, origin) in [
        (" HTTPS://Baton.Example.com:443/ ", Some("https://baton.example.com")),
        ("https://a.test:8443/hook?b=c", Some("https://a.test:8443")),
        ("http://[::1]:80", Some("http://[::1]")),
        ("http://localhost@evil.test/", None),
        ("https://a.test:99999", None),
        ("https://a.test/a b", None),
        ("ftp://a.test", None),
        ("a.test", None),
    ] {
        assert_eq!(WebAddress::read(typed).map(|own| own.origin()).as_deref(), origin, "{typed}");
    }
    assert_eq!(
        ["localhost", "127.0.0.2", "[::1]", "localhost.test", "0.0.0.0"].map(is_loopback),
        [true, true, true, false, false]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_stays_one_value_in_an_address_and_comes_back(text in any::<String>()) {
        let address = WebAddress::read(&format!("https://a.test/?item={}", escaped(&text))).unwrap();
        let value = address.rest.strip_prefix("/?item=").unwrap();
        prop_assert!(!value.contains(['&', '#', '?', '+']));
        prop_assert_eq!(percent_encoding::percent_decode_str(value).decode_utf8().unwrap(), text);
    }
}

#[test]
fn each_host_has_its_own_link_to_a_new_pull_request() {
    let github = Some("https://github.com/acme/shop/compare/v%231...baton-state/v%231?expand=1");
    let gitlab = "https://gitlab.acme.org/a/b/shop/-/merge_requests/new?merge_request%5Bsource_branch%5D=\
        baton-state/v%231&merge_request%5Btarget_branch%5D=v%231";
    for (remote, link) in [
        ("git@github.com:acme/shop.git", github),
        ("https://lena:s3cret@github.com/acme/shop/", github),
        ("ssh://git@ssh.github.com:443/acme/shop.git", github),
        ("git@gitlab.acme.org:a/b/shop.git", Some(gitlab)),
        (
            "http://localhost:3000/acme/shop.git",
            Some("http://localhost:3000/acme/shop/compare/v%231...baton-state/v%231"),
        ),
        ("git@bitbucket.org:acme/shop.git", None),
        ("/srv/git/shop.git", None),
        ("file:///srv/git/shop.git", None),
        ("C:git/shop.git", None),
    ] {
        assert_eq!(
            git_host::pull_request_link(remote, "baton-state/v#1", "v#1").as_deref(),
            link,
            "{remote}"
        );
    }
    let said = "remote: See https://a.test/docs/x\nremote:   https://a.test/acme/shop/pulls/7   \nTo a.test";
    assert_eq!(git_host::printed_link(said), Some("https://a.test/acme/shop/pulls/7"));
}
