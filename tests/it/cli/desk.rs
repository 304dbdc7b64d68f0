//! An empty folder in which the real binary runs.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use snapbox::cmd::Command;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_wfcvex");

/// Pipes that turn: a small set with `points` output.
pub const PIPES: &str = r#"
size = [6, 5]
[tiles]
straight = "pipe - pipe -"
bend = "pipe pipe - -"
tee = "pipe pipe pipe -"
cross = "pipe"
"#;

/// Each cell needs a neighbour to the east, and the border gives none.
pub const IMPOSSIBLE: &str = r#"
size = 3
border = "-"
[tiles]
line = { sockets = "- pipe - pipe", rotate = false }
"#;

pub struct Desk(TempDir);

/// A finished command.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    /// A folder that holds `files`.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            desk.write(name, text);
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies the file `from` to `to`, with the first `old` in it replaced.
    #[track_caller]
    pub fn edit(&self, from: &str, to: &str, old: &str, new: &str) {
        let text = self.read(from);
        assert!(text.contains(old), "{from} has no `{old}`");
        self.write(to, text.replacen(old, new, 1));
    }

    /// Runs `wfcvex` with arguments that hold no spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.finish(Command::new(BINARY).args(arguments.split_whitespace()))
    }

    /// Runs a line of shell, in which `wfcvex` is the binary under test.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let script = format!("wfcvex() {{ \"$0\" \"$@\"; }}\n{line}");
        self.finish(Command::new("sh").args(["-c", &script, BINARY]))
    }

    fn finish(&self, command: Command) -> Run {
        let command = command
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        let output = command.output().unwrap();
        Run {
            status: output.status.code().expect("it was not killed"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output has `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no `{text}` in:\n{}",
            self.stdout
        );
        self
    }

    /// Asserts that standard error has `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no `{text}` in:\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn is_silent(&self) {
        assert_eq!((&*self.stdout, &*self.stderr), ("", ""));
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
