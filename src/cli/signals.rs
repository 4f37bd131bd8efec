//! Ctrl-C, requests to terminate, and hang-ups.

use anyhow::{Context, Result};

use crate::store::finish_writes;

/// Calls `handler` on Ctrl-C, a request to terminate or a hang-up. A hang-up stays ignored if
/// `nohup` asked for that. A process can have only one handler.
pub(super) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    system::keeping_nohup(|| ctrlc::set_handler(handler)).context("cannot listen for Ctrl-C")
}

/// For a command that Ctrl-C simply ends: a file that is being written is finished first, so that
/// no temporary file stays.
pub(super) fn end_cleanly_on_interrupt() -> Result<()> {
    on_interrupt(|| {
        let _no_writes = finish_writes();
        system::end_as_interrupted();
        std::process::exit(130);
    })
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot set what a signal does")]
mod system {
    use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT};

    pub(super) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
        // SAFETY: ignoring a signal runs none of our code.
        let ignore_hang_up = || unsafe { libc::signal(SIGHUP, SIG_IGN) };
        let was_ignored = ignore_hang_up() == SIG_IGN;
        let installed = install();
        if was_ignored {
            ignore_hang_up();
        }
        installed
    }

    /// A shell ends its own loop only if the signal killed the program.
    pub(super) fn end_as_interrupted() {
        // SAFETY: the default action ends the process, and runs none of our code.
        unsafe {
            libc::signal(SIGINT, SIG_DFL);
            libc::raise(SIGINT);
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub(super) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
        install()
    }

    pub(super) fn end_as_interrupted() {}
}
