//! Lines from another program, whichever way it ends them.

use std::io::{self, Read};

/// Turns CR and CR LF into LF. A line that ends in CR is passed on at once, without waiting to see
/// whether an LF follows.
pub(crate) struct LineEnds<R> {
    source: R,
    is_after_return: bool,
}

impl<R> LineEnds<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, is_after_return: false }
    }
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.source.read(buffer)?, 0);
            for at in 0..read {
                let byte = buffer[at];
                if !(self.is_after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.is_after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_end_counts_once_even_if_it_comes_in_two_reads() {
        let source = b"a\rb\r\nc\n\nd\r".chain(&b"\n"[..]).chain(&b"e"[..]);
        assert_eq!(io::read_to_string(LineEnds::new(source)).unwrap(), "a\nb\nc\n\nd\ne");
    }
}
