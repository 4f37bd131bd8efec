//! From bytes to lines of text, whatever wrote them.

use encoding_rs::{
    Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252,
};

/// The text of a file, with `\n` for every kind of line end and no byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = utf_16(bytes).unwrap_or_else(|| guess(bytes));
    let (text, ..) = encoding.decode(bytes);
    // Joined files have marks in the middle, and DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1a').replace('\u{feff}', "");
    unix_lines(text)
}

pub(super) fn unix_lines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The lines that are not blank, trimmed, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Every format starts with ASCII, which in UTF-16 has a zero in every other byte.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The likeliest encoding. It must be found before parsing, because the second byte of a Chinese
/// or Japanese character can look like SGF's `]` or `\`.
pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    if is_mostly_utf_8(bytes) { UTF_8 } else { declared(bytes).unwrap_or_else(|| code_page(bytes)) }
}

fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good >= 3 * bad
}

/// What SGF's `CA` says, unless that is Unicode, which the bytes have already disproved.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label_no_replacement(label).filter(|named| named.output_encoding() != UTF_8)
}

/// Tells the code pages of the game's main communities apart by where their common letters lie.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    let (mut all, mut chinese, mut japanese, mut cyrillic) = (0, 0, 0, 0);
    let mut rest = bytes;
    while let Some(at) = rest.iter().position(|byte| !byte.is_ascii()) {
        let byte = |offset: usize| rest.get(at + offset).copied().unwrap_or(0);
        let (lead, trail, next) = (byte(0), byte(1), byte(2));
        let ends_value = matches!(trail, b']' | b'\\') && next == b']';
        all += 1;
        match (lead, trail) {
            (0x81..=0x9f, _) if ends_value || trail >= 0x80 || next >= 0x80 => japanese += 1,
            (0xa1..=0xd7, 0xa1..) => chinese += 1,
            _ if ends_value => chinese += 1,
            _ => {}
        }
        cyrillic += usize::from(lead >= 0xc0 && trail >= 0xc0);
        rest = rest.get(at + 2..).unwrap_or_default();
    }
    let fits = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    if 2 * japanese >= all && japanese > chinese && fits(SHIFT_JIS) {
        SHIFT_JIS
    } else if 3 * (chinese + japanese) >= 2 * all && fits(GBK) {
        GBK
    } else if 2 * cyrillic >= all {
        WINDOWS_1251
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, WINDOWS_1250};

    use super::*;

    #[test]
    fn names_survive_their_code_page() {
        for (encoding, text) in [
            (UTF_8, "PB[José 山田]"),
            (GBK, "CA[UTF-8]PB[吴镝]LB[hh:天元]"),
            (GBK, "PB[王玗]PW[李明]"),
            (SHIFT_JIS, "PB[中村 しげる]C[表]"),
            (SHIFT_JIS, "C[表]"),
            (WINDOWS_1251, "PB[Иван Петров]PW[Олег Ким]"),
            (WINDOWS_1252, "PB[José]PW[Müller]C[“good”]"),
            (WINDOWS_1250, "CA[windows-1250]PB[Łukasz]"),
            (BIG5, "CA[Big5]PB[許功蓋]"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn utf_16_needs_no_mark() {
        for text in ["h8\r\ni9\rj7", "\u{feff}h8\ni9\nj7"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes), "h8\ni9\nj7");
            }
        }
    }
}
