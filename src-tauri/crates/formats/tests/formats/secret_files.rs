use baton_formats::secrets::is_secret_file;

#[test]
fn a_file_is_secret_by_its_name_and_code_about_secrets_is_not() {
    let secret = ".env api/.ENV.production .env-local prod.env .envrc .npmrc home/.ssh/config id_ed25519 tls/site.key a.pem \
        config/secrets.yml secrets/db credentials.json client_secret_1.json main.tfvars";
    let plain = ".env.example .env.sample env.md src/secrets.rs docs/credentials.md id_ed25519.pub keys.ts src/environment/a.ts a.keynote";
    for path in secret.split_whitespace() {
        assert!(is_secret_file(path), "{path}");
    }
    for path in plain.split_whitespace() {
        assert!(!is_secret_file(path), "{path}");
    }
}
