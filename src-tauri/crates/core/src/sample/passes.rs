//! Writing the sample's stage-plans and artifacts.

use jiff::civil::Date;

pub(super) struct StagePlan {
    pub number: u32,
    pub title: String,
    pub plan: u32,
    pub stage: u32,
    pub scope: &'static str,
    pub context: &'static str,
    pub goal: String,
    pub artifacts: Vec<Artifact>,
    pub handoff: &'static str,
}

pub(super) struct Artifact {
    pub lens: &'static str,
    pub title: String,
    pub method: &'static str,
    pub head: [&'static str; 4],
    /// The first cell is the ID, and the third is the bucket.
    pub rows: Vec<[String; 4]>,
    /// How many items the author claims beyond those rows.
    pub lost: usize,
}

impl StagePlan {
    pub fn id(&self) -> String {
        format!("SP-{:03}", self.number)
    }

    /// The file with these last header fields. Its handoff is written when the work is.
    pub fn file(&self, fields: &str, is_worked: bool) -> (String, String) {
        let Self { title, plan, stage, scope, context, goal, .. } = self;
        let id = self.id();
        let time_box = if self.stage == 2 { "3 days" } else { "90 min" };
        let inputs = if self.number > 1 {
            "\n## Inputs\n\n- `artifacts/SP-001/A-01-inventory.md`\n"
        } else {
            ""
        };
        let prev = if self.number > 1 {
            format!("**Prev:** SP-{:03}\n", self.number - 1)
        } else {
            String::new()
        };
        let outputs: String = self.artifact_paths().map(|path| format!("- `{path}`\n")).collect();
        let outputs =
            if outputs.is_empty() { outputs } else { format!("\n## Outputs\n\n{outputs}") };
        let handoff = if is_worked {
            format!("\n## Handoff to next agent\n\n{}\n", self.handoff)
        } else {
            String::new()
        };
        let text = format!(
            "# {id} — {title}\n\n**Plan:** PLAN-v{plan}\n**Stage:** S-{stage:02}\n**Scope:** {scope}\n{prev}**Time-box:** {time_box}\n{fields}\n\n\
             ## Context for the next agent\n\n{context}\n\n## Goal of this session\n\n{goal}\n{inputs}{outputs}{handoff}"
        );
        (format!("stage-plan/{id}-{}.md", title.to_lowercase().replace(' ', "-")), text)
    }

    pub fn artifact_files(&self, day: Date) -> Vec<(String, String)> {
        let texts = self
            .artifacts
            .iter()
            .zip(1..)
            .map(|(artifact, number)| artifact.text(number, &self.id(), day));
        self.artifact_paths().zip(texts).collect()
    }

    fn artifact_paths(&self) -> impl Iterator<Item = String> {
        self.artifacts.iter().zip(1..).map(|(artifact, number)| {
            format!("artifacts/{}/A-{number:02}-{}.md", self.id(), artifact.lens)
        })
    }
}

impl Artifact {
    fn text(&self, number: u32, parent: &str, day: Date) -> String {
        let Self { lens, title, method, head, rows, lost } = self;
        let table: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        let mut buckets: Vec<&str> = rows.iter().map(|row| row[2].as_str()).collect();
        buckets.sort_unstable();
        let mut counts: Vec<_> =
            buckets.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let counts: Vec<_> =
            counts.iter().map(|(bucket, count)| format!("{bucket} {count}")).collect();
        let samples = [1, 4, 8]
            .map(|tenths| &rows[rows.len() * tenths / 10])
            .map(|row| format!("{} ({})", row[0], row[2]));
        format!(
            "# A-{number:02} — {title}\n\n**Parent:** {parent}\n**Lens:** {lens}\n**Status:** complete\n**Created-at:** {day}\n\n\
             ## Method\n\n{method}\n\n## Result\n\n| {} |\n|---|---|---|---|\n{table}\n\
             ## Verify block\n\n- Total articles: {}\n- By {}: {}\n- Random samples (3): {}\n",
            head.join(" | "),
            rows.len() + lost,
            head[2].to_lowercase(),
            counts.join(", "),
            samples.join(", "),
        )
    }
}
