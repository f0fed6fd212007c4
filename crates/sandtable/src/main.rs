//! The command line. Its commands, flags, JSON and exit codes are a public contract.

mod army;
mod backup;
mod bot;
mod completions;
#[cfg(test)]
mod examples;
mod failure;
mod input;
mod lab;
mod launcher;
mod link;
mod lists;
mod odds;
mod output;
mod playing;
mod program;
mod replay;
mod review;
mod rules;
mod scenarios;
mod serve;
mod simulate;
mod trying;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use sandtable_games as games;

/// Bots make many small, short-lived lists, which the system's allocator is slower at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  sandtable                        play in the browser
  sandtable rules bolt-action      read the rules that the referee applies
  sandtable odds --shoot '10 rifles' --at '10 men' --range 18
  sandtable army check my-list.txt --points 1000
  sandtable simulate bulge --games 200 --players quick,random
  sandtable lab compare crossroads --toggle suppress
  sandtable replay game.json       check a game record
  sandtable review game.json       find the costliest decisions in it";

/// Play, study and change two WW2 tabletop wargames. With no command, serves the app.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the app, for this machine or for others too, and open it in the browser
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Serve),
    /// Print the host's link, or the members', to the Sandtable that is running
    #[command(after_help = link::EXAMPLES)]
    Link(link::Link),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Completions),
    /// List the built-in scenarios
    Scenarios(scenarios::Scenarios),
    /// List a game's rules and switches
    #[command(arg_required_else_help = true)]
    Rules(rules::Rules),
    /// Give the exact odds of a shot, an assault or a test
    #[command(arg_required_else_help = true, after_help = odds::EXAMPLES)]
    Odds(Box<odds::Odds>),
    /// Have bots play whole games
    #[command(arg_required_else_help = true)]
    Simulate(simulate::Simulate),
    /// Measure what a rule change does, or which army list is better
    #[command(subcommand, after_help = lab::EXAMPLES)]
    Lab(Box<lab::Lab>),
    /// Play one of the bots over JSON Lines, for another Sandtable's --players exec:
    #[command(arg_required_else_help = true, after_help = bot::EXAMPLES)]
    Bot(bot::PlayAsBot),
    /// Work with Bolt Action army lists
    #[command(subcommand, after_help = army::EXAMPLES)]
    Army(army::Army),
    /// Replay a game record, checking every input
    Replay(replay::Replay),
    /// Review a game record: the chances, what the dice did, and the costliest decisions
    #[command(arg_required_else_help = true)]
    Review(review::Review),
    /// Copy your games and armies to a file, even while they are being played
    #[command(after_help = backup::BACKUP_EXAMPLES)]
    Backup(backup::Backup),
    /// Put a backup in place of your games and armies
    #[command(after_help = backup::RESTORE_EXAMPLES)]
    Restore(backup::Restore),
}

fn main() -> ExitCode {
    // Reporting a failure to log would panic, since that goes to standard error too.
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).log_internal_errors(false);
    log.with_target(false).init();
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(command) => command.run(),
        Command::Link(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Scenarios(command) => command.run(),
        Command::Rules(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Lab(command) => command.run(),
        Command::Bot(command) => command.run(),
        Command::Army(command) => command.run(),
        Command::Replay(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Backup(command) => command.run(),
        Command::Restore(command) => command.run(),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
