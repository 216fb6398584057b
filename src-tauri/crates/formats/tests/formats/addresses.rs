use baton_formats::address::{WebAddress, escaped, is_loopback};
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
