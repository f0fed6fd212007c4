//! Holds every command's `--help` to having examples that work.

use clap::{Command, CommandFactory, Parser};

use crate::Cli;

/// The words of each example in the help of `command`, without any remark or redirection.
fn examples(command: &Command) -> Vec<Vec<String>> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = help.lines().filter_map(|line| line.strip_prefix("  "));
    let calls = lines.filter(|line| line.starts_with("sandtable")).map(|line| {
        let words = shlex::split(line.split("  ").next().unwrap()).unwrap();
        words.into_iter().take_while(|word| !["<", ">", "|"].contains(&word.as_str())).collect()
    });
    calls.collect()
}

fn check(command: &Command) {
    let all = examples(command);
    assert!(!all.is_empty(), "`{}` has no examples", command.get_name());
    for words in all {
        Cli::try_parse_from(&words).unwrap_or_else(|why| panic!("{words:?}: {why}"));
    }
    command.get_subcommands().for_each(check);
}

#[test]
fn every_command_has_examples_that_parse() {
    check(&Cli::command());
}
