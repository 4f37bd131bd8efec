//! A child process that is spoken to in lines, and that can neither block nor outlive its owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

use super::fault::{EngineError, FaultKind};
use super::transcript::{Line, Stream, Transcript};
use crate::store::LineEnds;

/// A longer line counts as several.
const LINE_BYTES: u64 = 1024;
/// A flood is more lines than this after one request, and more again for each second of it.
const FLOOD_LINES: u64 = 10_000;
const FLOOD_LINES_A_SECOND: u64 = 1000;
const QUEUED_LINES: usize = 256;
/// How often a wait looks whether the match was stopped.
const POLL: Duration = Duration::from_millis(50);
/// What the Gomocup judge allows after `END`.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub(super) struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    is_killed: bool,
    input: Option<ChildStdin>,
    lines: Receiver<Line>,
    /// A line that came too late for the last wait.
    held: Option<Line>,
    stop: &'a AtomicBool,
    last_sent: Instant,
    lines_since: u64,
    pub transcript: Transcript,
}

impl<'a> Process<'a> {
    pub(super) fn spawn(mut command: Command, stop: &'a AtomicBool) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = spawn_group(command)?;
        let (sender, lines) = mpsc::sync_channel(QUEUED_LINES);
        let (output, errors) = (child.stdout().take(), child.stderr().take());
        let process = Self {
            input: child.stdin().take(),
            child,
            is_killed: false,
            lines,
            held: None,
            stop,
            last_sent: Instant::now(),
            lines_since: 0,
            transcript: Transcript::default(),
        };
        forward(output, Stream::Output, sender.clone())?;
        forward(errors, Stream::Errors, sender)?;
        Ok(process)
    }

    /// Writes lines in one piece, and says when. A whole game's worth fits in a pipe's buffer.
    pub(super) fn send(&mut self, lines: &[impl AsRef<str>]) -> Instant {
        let text: String = lines.iter().flat_map(|line| [line.as_ref(), "\n"]).collect();
        let at = Instant::now();
        for line in text.lines() {
            self.transcript.push(Line { at, stream: Stream::Input, text: line.to_owned() });
        }
        (self.last_sent, self.lines_since) = (Instant::now(), 0);
        if let Some(input) = &mut self.input {
            // A closed pipe shows as a crash or a hang when the reply is awaited.
            let _ = input.write_all(text.as_bytes());
        }
        self.last_sent
    }

    /// The next line of standard output, or `None` if there is none by `deadline`.
    pub(super) fn receive(&mut self, deadline: Instant) -> Result<Option<Line>, EngineError> {
        loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(EngineError::Stopped);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.held.take().map_or_else(|| self.lines.recv_timeout(left.min(POLL)), Ok) {
                Ok(line) if line.at > deadline => {
                    self.held = Some(line);
                    return Ok(None);
                }
                Ok(line) => {
                    self.transcript.push(line.clone());
                    self.count_line()?;
                    if line.stream == Stream::Output {
                        return Ok(Some(line));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The fault of an engine that gave no answer. It may have died with its pipes held open.
    pub(super) fn no_answer(&mut self, detail: String) -> EngineError {
        match self.child.try_wait() {
            Ok(Some(_)) => self.crash(),
            _ => FaultKind::Hang.because(detail),
        }
    }

    /// Closes the input, and gives the process a moment to end by itself.
    pub(super) fn let_exit(&mut self) {
        self.input = None;
        let deadline = Instant::now() + TIME_TO_EXIT;
        while let Ok(Some(_)) = self.receive(deadline) {}
    }

    fn count_line(&mut self) -> Result<(), EngineError> {
        self.lines_since += 1;
        let allowed = FLOOD_LINES + FLOOD_LINES_A_SECOND * self.last_sent.elapsed().as_secs();
        if self.lines_since > allowed {
            return Err(FaultKind::Flood.because(format!("printed over {allowed} lines at once")));
        }
        Ok(())
    }

    fn crash(&mut self) -> EngineError {
        let status = self.kill().map_or_else(|error| error.to_string(), |end| end.to_string());
        let words = self.transcript.last_error().map(|words| format!(" after saying: {words}"));
        FaultKind::Crash.because(format!("ended ({status}){}", words.unwrap_or_default()))
    }

    fn kill(&mut self) -> io::Result<std::process::ExitStatus> {
        // Once it has been waited for, its number may be another's.
        if !std::mem::replace(&mut self.is_killed, true) {
            // It may have left its group. Either call fails only if there is no one to kill.
            let _ = self.child.start_kill();
            let _ = self.child.inner_mut().start_kill();
        }
        self.child.wait()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Starts a process group or a job object, so that what an engine starts is killed with it, and
/// Ctrl-C does not reach it. Linux and Windows also end it when the match itself is killed.
fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(wrap::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(wrap::PropagateThreadDeath::new(libc::SIGKILL)?);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP));
        command.wrap(wrap::KillOnDrop).wrap(wrap::JobObject);
    }
    command.spawn()
}

/// Reads a pipe on a thread of its own, which notes the time at which each line came.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<Line>,
) -> io::Result<()> {
    let mut pipe = BufReader::new(LineEnds::new(pipe.ok_or(io::ErrorKind::BrokenPipe)?));
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        while let Ok(1..) = pipe.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes) {
            let at = Instant::now();
            // These words can reach a terminal, which would obey control codes.
            let unprintable = |c: char| c.is_control() || c == '\u{feff}';
            let text = String::from_utf8_lossy(&bytes).replace(unprintable, " ").trim().to_owned();
            if sender.send(Line { at, stream, text }).is_err() {
                return;
            }
            bytes.clear();
        }
    })?;
    Ok(())
}
