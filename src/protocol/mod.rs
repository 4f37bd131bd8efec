//! The Gomocup protocol, and Yixin-Board's extensions of it.

use std::io::{self, Read, Write};

use crate::engine::Engine;

pub(crate) fn serve(
    _: Engine,
    _: impl Read + Send + 'static,
    _: impl Write + Send + 'static,
) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
