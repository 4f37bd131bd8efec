//! The Gomocup protocol, and Yixin-Board's extensions of it.
//!
//! One thread reads and parses. The caller's thread obeys the commands in order and runs the
//! searches, so replies never overtake one another; the reader only raises the flags that end them.

mod command;
mod conversation;
mod frame;
mod inbox;
mod output;
mod reader;
mod report;
mod request;
mod settings;
mod stones;

use std::io::{self, Read, Write};

use conversation::Conversation;
use inbox::Inbox;
use output::Output;

use crate::engine::Engine;

/// Answers the commands of `input` until `END`, the end of input, or nobody reads `output`.
pub(crate) fn serve(
    engine: Engine,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let inbox = Inbox::open(input)?;
    let output = Output::new(&mut output, inbox.dismissal());
    match Conversation::new(engine, output, &inbox).run() {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        ended => ended,
    }
}
