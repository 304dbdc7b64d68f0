//! Keeps Ctrl-C from ending the process while a half-written file has a name.

use std::io;
use std::process;
use std::sync::{LazyLock, RwLock};

/// The exit status that shells give to an interrupted command.
const INTERRUPTED: i32 = 130;

/// Held for reading by all work that must not be cut short.
static WORK: RwLock<()> = RwLock::new(());

static HANDLER: LazyLock<Result<(), ctrlc::Error>> = LazyLock::new(|| {
    ctrlc::set_handler(|| {
        let _no_more_work = WORK.write();
        process::exit(INTERRUPTED);
    })
});

/// Runs `work` to its end, and only then obeys a request to stop that came meanwhile.
pub(super) fn put_off<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    HANDLER.as_ref().map_err(io::Error::other)?;
    let _working = WORK.read();
    work()
}
