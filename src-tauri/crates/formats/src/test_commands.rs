//! The tests that a project declares in its config, and those that its manifests suggest.

use serde::Serialize;
use serde_json::{Value, json};
use specta::Type;

use crate::text::Text;
use crate::{Diagnostic, config, date, json, words};

const USUAL_SECONDS: u64 = 20 * 60;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct TestCommand {
    pub name: String,
    /// The program and its arguments. No shell reads them.
    pub run: Vec<String>,
    /// The JUnit report that it writes.
    pub junit: Option<String>,
    pub seconds_allowed: u64,
}

impl TestCommand {
    pub fn line(&self) -> String {
        words::command_line(&self.run)
    }
}

/// From the bytes of `.baton/config.json`.
pub fn read(config: &[u8]) -> Result<Vec<TestCommand>, Diagnostic> {
    const REMEDY: &str = r#"Write it like this: "tests": {"unit": {"run": ["npm", "test"], "junit": "report.xml", "timeout": "5m"}}."#;
    let text = Text::decode(config)?;
    let object = json::read_object(&text)?;
    let fault =
        |key: &str, cause: String| Diagnostic::new(json::line_of(&text, key), cause, REMEDY);
    let declared = match json::member(&object, "tests") {
        None | Some(Value::Null) => return Ok(Vec::new()),
        Some(Value::Object(declared)) => declared,
        Some(_) => {
            return Err(fault("tests", "the setting “tests” is not a JSON object".to_owned()));
        }
    };
    let command = |(name, entry): (&String, &Value)| {
        let lacks = |what: &str| fault(name, format!("the test “{name}” has no {what}"));
        let word = |word: &Value| word.as_str().map(str::to_owned);
        let run: Option<Vec<_>> =
            entry["run"].as_array().and_then(|run| run.iter().map(word).collect());
        let run = run.filter(|run| run.first().is_some_and(|program| !program.is_empty()));
        let seconds_allowed = match &entry["timeout"] {
            Value::Null => Some(USUAL_SECONDS),
            limit => limit.as_u64().or_else(|| date::seconds_in(limit.as_str()?)),
        };
        Ok(TestCommand {
            name: name.clone(),
            run: run
                .ok_or_else(|| lacks("list under “run” that gives a program and its arguments"))?,
            junit: word(&entry["junit"]).filter(|path| !path.is_empty()),
            seconds_allowed: seconds_allowed
                .filter(|seconds| *seconds > 0)
                .ok_or_else(|| lacks("valid timeout"))?,
        })
    };
    declared.iter().map(command).collect()
}

/// The config with this test, and every other byte as it was.
pub fn with_test(
    config: Option<&[u8]>,
    name: &str,
    run: &[String],
    junit: Option<&str>,
) -> Result<Vec<u8>, Diagnostic> {
    config.map(read).transpose()?;
    let (_, mut editor) = config::open(config)?;
    editor.set_value(&["tests", name, "run"], json!(run));
    if let Some(path) = junit {
        editor.set_value(&["tests", name, "junit"], json!(path));
    }
    Ok(editor.into_bytes())
}

/// A line as a shell would split it.
pub fn words_of(line: &str) -> Option<Vec<String>> {
    shlex::split(line).filter(|words| !words.is_empty())
}

/// Command lines, the likeliest first. `text_of` gives a file in the project's root, if it is there.
pub fn suggested(text_of: impl Fn(&str) -> Option<String>) -> Vec<&'static str> {
    let holds = |file: &str, words: &str| text_of(file).is_some_and(|text| text.contains(words));
    let has = |file: &str| text_of(file).is_some();
    let script = text_of("package.json")
        .and_then(|text| serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}')).ok());
    let has_script = script.is_some_and(|package| {
        package["scripts"]["test"].as_str().is_some_and(|line| !line.contains("no test specified"))
    });
    let runners =
        [("pnpm-lock.yaml", "pnpm test"), ("yarn.lock", "yarn test"), ("bun.lock", "bun run test")];
    let by_lock =
        runners.into_iter().find(|(lock, _)| has(lock)).map_or("npm test", |(_, line)| line);
    let has_target = |file: &str| {
        text_of(file).is_some_and(|text| text.lines().any(|line| line.starts_with("test:")))
    };
    let has_pytest = has("pytest.ini")
        || has("conftest.py")
        || ["pyproject.toml", "setup.cfg", "requirements.txt"]
            .iter()
            .any(|file| holds(file, "pytest"));
    let all = [
        (has_target("Makefile"), "make test"),
        (has_target("justfile"), "just test"),
        (has_script, by_lock),
        (has("Cargo.toml"), "cargo test"),
        (has_pytest, if has("uv.lock") { "uv run pytest" } else { "python3 -m pytest" }),
        (!has_pytest && (has("pyproject.toml") || has("setup.py")), "python3 -m unittest"),
        (has("go.mod"), "go test ./..."),
        (has("pom.xml"), "mvn test"),
        (has("gradlew"), "./gradlew test"),
        (holds("Gemfile", "rspec"), "bundle exec rspec"),
        (holds("composer.json", "phpunit"), "vendor/bin/phpunit"),
        (has("mix.exs"), "mix test"),
    ];
    all.into_iter().filter(|(fits, _)| *fits).map(|(_, line)| line).collect()
}
