//! Holds the commands and their arguments as they were released. It is here, and not in `tests`,
//! because no help text shows a hidden alias.

#[path = "../tests/cli/released/frozen.rs"]
mod frozen;

use std::collections::BTreeSet;

use clap::{Arg, ArgAction, Command, CommandFactory};

use self::frozen::Facts;
use crate::arguments::Arguments;

#[test]
fn every_released_command_and_argument_is_still_taken() {
    let (mut root, mut today) = (Arguments::command(), Facts::new());
    root.build();
    describe(&root, "baton", &mut today);
    frozen::assert_accepts_released_input("arguments.txt", &today);
}

/// Each name is a subject of its own, so that an old name may live on as an alias.
fn describe(command: &Command, path: &str, facts: &mut Facts) {
    let runs = (!command.is_subcommand_required_set()).then(|| "runs".to_owned());
    facts.insert(path.to_owned(), BTreeSet::from_iter(runs));
    let is_inherited =
        |arg: &Arg| path != "baton" && (arg.is_global_set() || arg.get_id() == "help");
    for arg in command.get_arguments().filter(|arg| !is_inherited(arg)) {
        let about = about(command, arg);
        facts.extend(names(arg).iter().map(|name| (format!("{path} {name}"), about.clone())));
    }
    for below in command.get_subcommands().filter(|below| below.get_name() != "help") {
        for name in below.get_all_aliases().chain([below.get_name()]) {
            describe(below, &format!("{path} {name}"), facts);
        }
    }
}

fn names(arg: &Arg) -> Vec<String> {
    let longs = arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
    let shorts = arg.get_short().into_iter().chain(arg.get_all_short_aliases().unwrap_or_default());
    (longs.map(|long| format!("--{long}")))
        .chain(shorts.map(|short| format!("-{short}")))
        .chain(arg.get_index().map(|place| format!("<{place}>")))
        .collect()
}

fn about(command: &Command, arg: &Arg) -> BTreeSet<String> {
    let (takes_values, choices) = (arg.get_action().takes_values(), arg.get_possible_values());
    let flags = [
        ("required", arg.is_required_set()),
        ("global", arg.is_global_set()),
        ("repeats", matches!(arg.get_action(), ArgAction::Append)),
        ("after-dashes", arg.is_last_set()),
        ("hyphens", arg.is_allow_hyphen_values_set()),
        ("negative", arg.is_allow_negative_numbers_set()),
        ("any-value", takes_values && choices.is_empty()),
    ];
    let mut facts =
        BTreeSet::from_iter(flags.iter().filter(|one| one.1).map(|one| one.0.to_owned()));
    let mut add = |label: &str, values: Vec<String>| {
        facts.extend(values.iter().map(|value| format!("{label}={value}")));
    };
    add("takes", Vec::from_iter(arg.get_num_args().map(|count| count.to_string())));
    add("env", Vec::from_iter(arg.get_env().map(|name| name.display().to_string())));
    add("not-with", command.get_arg_conflicts_with(arg).into_iter().flat_map(names).collect());
    if takes_values {
        let choices = choices.iter().flat_map(|choice| choice.get_name_and_aliases());
        add("value", choices.map(str::to_owned).collect());
        add(
            "default",
            arg.get_default_values().iter().map(|one| one.display().to_string()).collect(),
        );
    }
    facts
}
