//! The other end of the pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use fivefold::Point;

/// Only a hang lasts this long, however busy the machine is.
const PATIENCE: Duration = Duration::from_secs(120);
/// A level position in which no search ends by itself.
pub const QUIET: &str = "k11 n7 i8 j13 o6 l11";
/// The side to move wins at 11,7; one stone earlier, the other must block there.
pub const FOUR: &str = "h8 g8 i8 a1 j8 c1 k8 e1";
pub const NO_LIMITS: &str = "INFO max_node 0\nINFO timeout_turn -1";

pub struct Manager {
    pub process: Child,
    lines: Receiver<String>,
    /// The `MESSAGE` and `INFO` lines of the last exchange.
    pub chatter: Vec<String>,
    /// Where it runs, and keeps its default database.
    pub folder: tempfile::TempDir,
}

impl Manager {
    /// An engine whose searches are short and repeat exactly.
    pub fn launch(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-fivefold"));
        let folder = tempfile::tempdir().unwrap();
        command.args(["--hash", "1"]).args(arguments).env("FIVEFOLD_DB", folder.path().join("d"));
        command.current_dir(&folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), channel());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut manager = Self { process, lines, chatter: Vec::new(), folder };
        manager.send("INFO max_node 1000\nINFO timeout_turn 3600000\nINFO seed 1");
        manager
    }

    /// As [`Manager::launch`], with an empty 15×15 board.
    pub fn started(rule: u8) -> Self {
        let mut manager = Self::launch(&[]);
        assert_eq!(manager.ask(&format!("START 15\nINFO rule {rule}")), "OK");
        manager
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next line of any kind, or none when the engine has exited.
    pub fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }

    /// Every reply to `text`. Commands are obeyed in order, so the answer to `ABOUT` ends them.
    pub fn replies(&mut self, text: impl AsRef<[u8]>) -> Vec<String> {
        self.send([text.as_ref(), b"\nABOUT"].concat());
        let lines = std::iter::repeat_with(|| self.line().expect("the engine has exited"));
        let replies;
        (self.chatter, replies) =
            lines.take_while(|line| !line.starts_with("name=")).partition(|line| is_chatter(line));
        replies
    }

    /// The one reply to `text`.
    #[track_caller]
    pub fn ask(&mut self, text: &str) -> String {
        let mut replies = self.replies(text);
        assert_eq!(replies.len(), 1, "{text} gave {replies:?}");
        replies.remove(0)
    }

    /// Sends what must get no reply.
    #[track_caller]
    pub fn tell(&mut self, text: &str) {
        assert_eq!(self.replies(text), [""; 0], "{text}");
    }

    /// Starts a search of [`QUIET`] that only a stop can end, and waits until it runs.
    pub fn start_thinking(&mut self) {
        self.send(format!("{NO_LIMITS}\nINFO show_detail 1\n{}", listing("BOARD", QUIET)));
        assert!(self.line().unwrap().starts_with("MESSAGE REALTIME"));
    }

    /// The word after `key` in the last message.
    pub fn reported(&self, key: &str) -> &str {
        field(self.chatter.last().unwrap(), key)
    }

    /// Waits for a clean exit, and returns the lines that have not been read.
    pub fn last_words(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.line()).collect();
        let mut errors = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((self.process.wait().unwrap().code(), errors.as_str()), (Some(0), ""));
        lines
    }

    /// As [`Manager::last_words`], after the end of input.
    pub fn hang_up(mut self) -> Vec<String> {
        drop(self.process.stdin.take());
        self.last_words()
    }
}

impl Drop for Manager {
    fn drop(&mut self) {
        // It has usually exited already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn is_chatter(line: &str) -> bool {
    line.starts_with("MESSAGE ") || line.starts_with("INFO ")
}

/// The word after `key` in a search line.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != key).nth(1).expect(line)
}

/// A block with these moves, which alternate and end with the opponent's.
pub fn listing(command: &str, moves: &str) -> String {
    let moves: Vec<Point> = moves.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let line = |(index, point): (usize, &Point)| {
        format!("{},{},{}\n", point.x(), point.y(), 1 + (moves.len() - index) % 2)
    };
    format!("{command}\n{}DONE", moves.iter().enumerate().map(line).collect::<String>())
}

/// The points of an answer such as `7,7 8,6`.
#[track_caller]
pub fn points(reply: &str) -> Vec<Point> {
    let point = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some(Point::new(x.parse().ok()?, y.parse().ok()?))
    };
    reply.split(' ').map(point).collect::<Option<_>>().expect(reply)
}
