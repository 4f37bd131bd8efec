//! The thread that listens during a search, and the queue of what it has heard.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::command::Command;
use super::reader::Reader;
use crate::search::Stop;

/// The most commands that wait. Input beyond them stays in its pipe.
pub(super) const MAX_WAITING: usize = 1024;
/// An `END` this soon after the command before it comes from a script, which wants its answers.
const ONE_BREATH: Duration = Duration::from_millis(20);

pub(super) struct Letter {
    pub command: Command,
    pub arrival: Arrival,
}

/// When a command came, and what has come since.
pub(super) struct Arrival {
    pub time: Instant,
    /// Raised when a later command interrupts.
    pub interruption: Stop,
    /// Raised by any later command, and by the end of input.
    pub successor: Stop,
}

pub(super) struct Inbox {
    queue: Receiver<io::Result<Letter>>,
    closure: Stop,
    dismissal: Stop,
}

impl Inbox {
    /// Starts to listen. The thread is not joined, since nothing can wake it from a read.
    pub(super) fn open(input: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, queue) = sync_channel(MAX_WAITING);
        let (closure, dismissal) = (Stop::new(), Stop::new());
        let mut listener = Listener {
            queue: sender,
            closure: closure.clone(),
            dismissal: dismissal.clone(),
            interruption: Stop::new(),
            successor: Stop::new(),
            previous: Instant::now(),
            since_request: 0,
        };
        thread::Builder::new().name("input".into()).spawn(move || listener.listen(input))?;
        Ok(Self { queue, closure, dismissal })
    }

    /// Waits for the next command. There is none after the end of input.
    pub(super) fn next(&self) -> io::Result<Option<Letter>> {
        self.queue.recv().ok().transpose()
    }

    /// Whether input has ended, so that no stop can come.
    pub(super) fn is_closed(&self) -> bool {
        self.closure.is_stopped()
    }

    /// Raised when a manager has said `END`, and wants to hear no more.
    pub(super) fn dismissal(&self) -> Stop {
        self.dismissal.clone()
    }
}

struct Listener {
    queue: SyncSender<io::Result<Letter>>,
    closure: Stop,
    dismissal: Stop,
    interruption: Stop,
    successor: Stop,
    previous: Instant,
    since_request: usize,
}

impl Listener {
    fn listen(&mut self, input: impl Read) {
        let mut reader = Reader::new(BufReader::new(input));
        while let Some(command) = reader.command().transpose() {
            let is_last = matches!(command, Ok(Command::End) | Err(_));
            let letter = command.map(|command| Letter { arrival: self.note(&command), command });
            if !self.post(letter) || is_last {
                break;
            }
        }
        self.closure.stop();
        self.successor.stop();
    }

    /// Says whether anyone still takes letters.
    fn post(&mut self, letter: io::Result<Letter>) -> bool {
        self.previous = Instant::now();
        match self.queue.try_send(letter) {
            Err(TrySendError::Full(letter)) => {
                let is_taken = self.queue.send(letter).is_ok();
                // The wait for room was no pause of the manager's.
                self.previous = Instant::now();
                is_taken
            }
            sent => sent.is_ok(),
        }
    }

    /// Raises the flags that `command` calls for, and makes those of its own.
    fn note(&mut self, command: &Command) -> Arrival {
        let time = Instant::now();
        if matches!(command, Command::End) && time - self.previous > ONE_BREATH {
            self.dismissal.stop();
        }
        let is_request = matches!(command, Command::Request(_));
        self.since_request = if is_request { 0 } else { self.since_request.saturating_add(1) };
        // A stop could not be heard from behind a full queue.
        if command.interrupts() || self.since_request == MAX_WAITING {
            mem::take(&mut self.interruption).stop();
        }
        mem::take(&mut self.successor).stop();
        Arrival { time, interruption: self.interruption.clone(), successor: self.successor.clone() }
    }
}
