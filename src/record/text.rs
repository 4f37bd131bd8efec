//! From bytes to lines of text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::error::ReadError;
use super::overrides::Overrides;

/// The size of the largest file that is read.
pub(crate) const MAX_BYTES: usize = 256 << 20;

pub(super) fn check_length(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::over_limit(MAX_BYTES >> 20, "MiB"));
    }
    Ok(())
}

/// The text of a file, with `\n` for every kind of line end and no byte-order mark.
pub(super) struct Decoded {
    pub text: String,
    /// Says that some bytes had to be replaced, or else what was guessed, unless that was UTF-8.
    pub remark: Option<String>,
    /// Whether some bytes had to be replaced.
    pub is_damaged: bool,
}

/// The user's word decides, then the `label` that the format gives, then a guess.
pub(super) fn decode(
    bytes: &[u8],
    label: Option<&'static Encoding>,
    overrides: Overrides,
) -> Decoded {
    // Programs write CA[UTF-8] over text that they never converted.
    let is_true = |label: &&'static Encoding| !label.decode(bytes).2;
    let marked = || Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let known = overrides.encoding.map(|named| named.0).or_else(marked).or(label.filter(is_true));
    let encoding = known.unwrap_or_else(|| guess([bytes]));
    let (text, _, is_damaged) = encoding.decode(bytes);
    // Joined files have marks in the middle, and DOS programs end a file with Ctrl-Z.
    let text = unix_lines(text.trim_end_matches('\x1a').replace('\u{feff}', ""));
    Decoded { text, remark: remark(encoding, known.is_none(), is_damaged), is_damaged }
}

pub(super) fn guess<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for piece in pieces {
        detector.feed(piece, false);
        detector.feed(b"\n", false);
    }
    detector.guess(None, Utf8Detection::Allow)
}

pub(super) fn remark(
    encoding: &'static Encoding,
    is_guessed: bool,
    is_damaged: bool,
) -> Option<String> {
    let name = encoding.name();
    let damage = if is_damaged { ", in which some of it is not valid" } else { "" };
    (is_damaged || is_guessed && encoding != UTF_8)
        .then(|| format!("the text is read as {name}{damage}; --encoding names another"))
}

pub(super) fn unix_lines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// A stretch of a file's text that knows its place.
#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    pub text: &'a str,
    /// The number of its first line.
    pub line: usize,
}

impl<'a> Section<'a> {
    pub(super) fn whole(text: &'a str) -> Self {
        Self { text, line: 1 }
    }

    /// The lines that are not blank, trimmed, each with its number.
    pub(super) fn lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        (self.line..).zip(self.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    pub(super) fn first_line(self) -> &'a str {
        self.lines().next().map_or("", |(_, line)| line)
    }

    /// Where `part`, a slice of this text, starts in it.
    pub(super) fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}
