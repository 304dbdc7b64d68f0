//! The `wfcvex` command.

fn main() -> std::process::ExitCode {
    wfcvex::cli::run()
}
