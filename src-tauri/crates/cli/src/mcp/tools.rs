//! All that an agent can do through MCP. A command or an argument that is not named here cannot be
//! reached, so none of them approves, signs, forces a close or runs a program.

use clap::{Arg, Command, CommandFactory};

use crate::arguments::Arguments;

pub struct Tool {
    pub name: &'static str,
    pub about: &'static str,
    pub operations: &'static [Operation],
    /// Its answer is a text to read, and is sent as that.
    pub is_prose: bool,
}

/// Its name within the tool, the command that it stands for, and the arguments that it takes.
pub struct Operation(pub &'static str, pub &'static str, pub &'static str);

const fn tool(name: &'static str, about: &'static str, operations: &'static [Operation]) -> Tool {
    Tool { name, about, operations, is_prose: false }
}

const fn prose(name: &'static str, about: &'static str, operations: &'static [Operation]) -> Tool {
    Tool { name, about, operations, is_prose: true }
}

pub static TOOLS: [Tool; 20] = [
    prose(
        "brief",
        "Call this first in every session. It gives the goal, your item, what people have said, \
         and the rules that you must follow.",
        &[Operation("brief", "brief", "budget sp")],
    ),
    tool(
        "search",
        "Find the items, plans, artifacts, notes and messages that contain all of the given words.",
        &[Operation("search", "search", "text kind limit")],
    ),
    prose(
        "show",
        "Read one of the project's state files, such as a plan or an artifact.",
        &[Operation("show", "show", "path")],
    ),
    tool(
        "item",
        "An item is one piece of work in any convention: a feature, a change, a phase, a spec, an issue, a task \
         or a stage-plan. Claim it with `lease`, start it, tick each box as you finish it, then `wait` for the review.",
        &[
            Operation("list", "item list", "convention column limit offset"),
            Operation("show", "item show", "key"),
            Operation("start", "item start", "key dry_run"),
            Operation("tick", "item tick", "key box line file untick dry_run"),
            Operation("hand_in", "item hand-in", "key note dry_run"),
            Operation("comment", "item comment", "key text dry_run"),
            Operation("changes", "item changes", "key since_review"),
            Operation("trace", "item trace", "key"),
            Operation("order", "item order", "key"),
            Operation("threads", "item threads", "key"),
            Operation("reply", "item reply", "key thread text dry_run"),
            Operation("send_back", "item send-back", "key note dry_run"),
            Operation("close", "item close", "key note fence dry_run"),
        ],
    ),
    tool(
        "test",
        "The project's own tests. Run them before you ask for a review, because a failed or \
         outdated result prevents closing. Only a command that a person has allowed in Baton's \
         window can be run here.",
        &[Operation("list", "test list", ""), Operation("run", "test run", "name dry_run")],
    ),
    tool(
        "spec",
        "Specs and plans over time. Learn which requirements were added, changed or removed since a commit or a date.",
        &[
            Operation("list", "spec list", "about limit"),
            Operation("diff", "spec diff", "spec from to"),
            Operation("changes", "spec changes", "since limit"),
        ],
    ),
    tool(
        "stage_plan",
        "A stage-plan (SP) is one session's work. Claim it with `lease`, start it, add artifacts, `wait` for \
         the review, then close it with a handoff note and the next one's context.",
        &[
            Operation("list", "sp list", "column stage limit offset"),
            Operation("show", "sp show", "id"),
            Operation("new", "sp new", "title stage scope context goal time_box addressee dry_run"),
            Operation("start", "sp start", "id dry_run"),
            Operation("close", "sp close", "id note next context stage overflow fence dry_run"),
        ],
    ),
    tool(
        "artifact",
        "An artifact is a stage-plan's result in Markdown: one table with a row for each item, \
         its ID first and its label in a column, then a section “Verify block” with “Total items: \
         N”, “By label: a 3, b 4” and “Random samples (3): ID (a), ID (b), ID (b)”. Baton \
         recounts that form best. Keep the same IDs from one stage-plan to the next, and say why \
         if you leave an item out. A stage-plan that changes anything ends with a change list: an \
         artifact with `lens` set to apply-log, and the columns ID, From and To.",
        &[
            Operation("new", "artifact new", "stage_plan title lens text partial dry_run"),
            Operation("write", "artifact write", "file text partial dry_run"),
            Operation("draw", "artifact draw", "file n"),
            Operation("flow", "artifact flow", ""),
        ],
    ),
    tool(
        "verify",
        "Check the work before a person does.",
        &[Operation("file", "verify", "file"), Operation("project", "check", "")],
    ),
    tool(
        "blocker",
        "Questions for people, and notes for the next agent. Ask a question when no rule covers a \
         case.",
        &[
            Operation("list", "blocker list", ""),
            Operation("raise", "blocker raise", "title text addressee blocks agent_inbox dry_run"),
            Operation("settle", "blocker settle", "path text dry_run"),
        ],
    ),
    tool(
        "message",
        "Messages between agents, and to the person, who has the inbox `user`. Acknowledge a \
         message before you act on it: if several agents try, only one succeeds.",
        &[
            Operation("inboxes", "agent list", ""),
            Operation("inbox", "agent inbox", "agent unread_only"),
            Operation("send", "agent send", "agent text payload reply_to dry_run"),
            Operation("ack", "agent ack", "ids dry_run"),
            Operation("unack", "agent unack", "ids dry_run"),
        ],
    ),
    tool(
        "sprint",
        "Sprints and their milestones. Record each result, and leave a checkpoint before you stop.",
        &[
            Operation("list", "sprint list", ""),
            Operation("show", "sprint show", "sprint"),
            Operation("new", "sprint new", "id title milestones plan days to dry_run"),
            Operation(
                "milestone",
                "sprint milestone",
                "sprint item passes actual_loc note dry_run",
            ),
            Operation("checkpoint", "sprint checkpoint", "sprint note dry_run"),
            Operation("pause", "sprint pause", "sprint note dry_run"),
            Operation("resume", "sprint resume", "sprint dry_run"),
            Operation("complete", "sprint complete", "sprint dry_run"),
        ],
    ),
    tool(
        "gate",
        "Check whether a workflow's step may run, and find out what is missing. Without a name, \
         list the gates.",
        &[Operation("gate", "gate", "name")],
    ),
    tool(
        "decision",
        "The decisions that later sessions must follow.",
        &[
            Operation("list", "decision list", ""),
            Operation("add", "decision add", "title decision why forbidden expires dry_run"),
            Operation("retire", "decision retire", "decision why dry_run"),
        ],
    ),
    tool(
        "memory",
        "Notes and the current task, which a looping agent leaves for its next session.",
        &[
            Operation("note", "memory note", "text dry_run"),
            Operation("set_task", "current-task set", "title status completed dry_run"),
            Operation("finish_task", "current-task done", "note dry_run"),
        ],
    ),
    tool(
        "proposal",
        "Ask a person to approve a change, then `wait`. Continue only while the state is `valid`.",
        &[
            Operation(
                "propose",
                "propose",
                "action reason resources task observations patch replaces dry_run",
            ),
            Operation("observe", "observe", "source summary task dry_run"),
            Operation("tasks", "task list", ""),
            Operation("check", "approval check", "id"),
            Operation("list", "approval list", "all"),
            Operation("policy", "policy show", ""),
        ],
    ),
    tool(
        "wait",
        "Wait until a person acts, and get their note. After the error `timeout`, call again or \
         stop: the answer will still be there later.",
        &[
            Operation("review", "sp wait", "id timeout"),
            Operation("item", "item wait", "key timeout"),
            Operation("answer", "blocker wait", "path timeout"),
            Operation("approval", "approval wait", "id timeout"),
        ],
    ),
    tool(
        "action",
        "Record anything that must not happen twice: call begin, do the action only if that \
         succeeds, then call finish. Never retry an action with an unknown outcome under a new \
         key.",
        &[
            Operation(
                "begin",
                "action begin",
                "key proposal task resources inputs lease fence dry_run",
            ),
            Operation("finish", "action finish", "key outcome outputs error note dry_run"),
            Operation("reconcile", "action reconcile", "key outcome outputs error note dry_run"),
            Operation("show", "action show", "key"),
            Operation("verify", "verification", "key check result evidence dry_run"),
        ],
    ),
    tool(
        "sync",
        "Get the team's commits and send yours. If the project has a remote, call this before you \
         start and after you hand off. Leave any conflict for a person to resolve.",
        &[Operation("sync", "sync", "dry_run")],
    ),
    tool(
        "lease",
        "Reserve an item, or anything else, so that no other agent works on it. Keep the `fence` \
         number that the claim returns.",
        &[
            Operation("list", "lease list", ""),
            Operation("claim", "lease claim", "name ttl dry_run"),
            Operation("renew", "lease renew", "name fence ttl dry_run"),
            Operation("release", "lease release", "name fence dry_run"),
        ],
    ),
];

/// Most clients give a call up after a minute.
pub const TIMEOUT: (&str, &str) = ("timeout", "50s");

/// Every operation that only reads takes it, so that a long answer can be had in pages.
pub const OFFSET: &str = "offset";

/// Every tool that answers in JSON takes it.
pub const BRIEF: &str = "brief";

/// The command line has other ways to give these, which are not offered.
pub fn is_required(arg: &Arg) -> bool {
    arg.is_required_set() || ["ids", "source", "summary"].contains(&arg.get_id().as_str())
}

impl Tool {
    /// With team sync, a wait sends and fetches commits.
    pub fn is_read_only(&self) -> bool {
        self.name != "wait" && !self.operations.iter().any(Operation::writes)
    }

    /// It can replace text that was never committed. Every other write only adds a commit or a record.
    pub fn is_destructive(&self) -> bool {
        self.operations.iter().any(|operation| operation.1 == "artifact write")
    }
}

impl Operation {
    pub fn takes(&self, argument: &str) -> bool {
        self.2.split(' ').any(|name| name == argument)
    }

    pub fn writes(&self) -> bool {
        self.takes("dry_run")
    }

    /// The command's help line, and the definitions of those of its arguments that are offered.
    pub fn definition(&self) -> (String, Vec<Arg>) {
        let mut root = Arguments::command();
        let command = self.1.split(' ').try_fold(&mut root, Command::find_subcommand_mut);
        let Some(command) = command else { return Default::default() };
        // This fills in what the derive leaves to be inferred.
        command.build();
        let is_offered = |arg: &&Arg| self.takes(arg.get_id().as_str());
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        // A tool has no exit code.
        let about = about.split("; exits ").next().unwrap_or_default().to_owned();
        (about, command.get_arguments().filter(is_offered).cloned().collect())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_operation_names_a_real_command_and_real_arguments() {
        for operation in super::TOOLS.iter().flat_map(|tool| tool.operations) {
            let (about, arguments) = operation.definition();
            let found: Vec<_> = arguments.iter().map(|arg| arg.get_id().as_str()).collect();
            let named: Vec<_> = operation.2.split_whitespace().collect();
            assert!(!about.is_empty() && found.len() == named.len(), "{}: {found:?}", operation.1);
            let unexplained = arguments.iter().find(|arg| arg.get_help().is_none());
            assert_eq!(unexplained.map(clap::Arg::get_id), None, "{}", operation.1);
        }
    }
}
