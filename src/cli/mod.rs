//! The command line, with a file for each command. The only code that prints.

mod args;
mod cook;
mod crosscheck;
mod destination;
mod diff;
mod draft;
mod emit;
mod info;
mod init;
mod inspect;
mod interrupt;
mod json;
mod level;
mod modules;
mod preset;
mod print;
mod screen;
mod seams;
mod solve;
mod status;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::status::Status;
use crate::tileset;

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = cli.command.run().unwrap_or_else(|error| {
        print::error(&error);
        let flags = matches.subcommand().map(|(_, flags)| flags);
        if flags.is_some_and(|flags| matches!(flags.try_get_one("json"), Ok(Some(&true)))) {
            // If standard output is what failed, that has just been said.
            let _ = print::json(&serde_json::json!({ "error": format!("{error:#}") }));
        }
        Status::CouldNotTell
    });
    ExitCode::from(status as u8)
}

const EXAMPLES: &str = "\
Examples:
  wfcvex emit -o wfc.vfl                  Write a wrangle to paste into Houdini
  wfcvex verify                           Run that wrangle and compare it with the solver
  wfcvex init -o kit.toml                 Start a tile set of your own
  wfcvex solve kit.toml -o kit.png        Draw it
  wfcvex crosscheck out.bgeo.sc kit.toml  Check what Houdini made of it

Exit status: 0 agrees or done; 1 differs, is stale or has no solution; 2 could not tell or run.";

/// Wave Function Collapse for Houdini: compiles a tile set into a Detail Wrangle, and proves it
#[derive(Parser)]
#[command(name = "wfcvex", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Emit(emit::Emit),
    Verify(verify::Verify),
    Crosscheck(crosscheck::Crosscheck),
    Diff(diff::Diff),
    Solve(solve::Solve),
    Modules(modules::Modules),
    Cook(cook::Cook),
    Inspect(inspect::Inspect),
    Info(info::Info),
    Init(init::Init),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  wfcvex completions bash > ~/.local/share/bash-completion/completions/wfcvex"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of tile-set files, for editors
    #[command(after_help = "Example:\n  wfcvex schema > tileset.schema.json")]
    Schema,
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Self::Emit(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Crosscheck(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Modules(command) => command.run(),
            Self::Cook(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Init(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "wfcvex", &mut script);
                print::raw(script).map(|()| Status::Done)
            }
            Self::Schema => print::raw(tileset::schema()).map(|()| Status::Done),
        }
    }
}
