//! RenLib's `.lib`: a renju tree on 15×15, depth first, in two bytes a node.

use super::draft::{Draft, Tolerance};
use super::{NodeId, Overrides, ReadError, encoding, sgf};
use crate::game::{Move, Rule};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
/// The point h8, with which files start that are too old to have a header.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const NO_MOVE: u8 = 0x02;
const MORE_FLAGS: u8 = 0x01;
/// In the second of the further two bytes of flags.
const BOARD_TEXT: u8 = 0x01;

/// One node as it is stored.
struct Entry<'a> {
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

pub(super) fn is_library(bytes: &[u8]) -> bool {
    // Text that starts with an `x` has no flags, and a `.pos` that does has an odd length.
    let is_old = matches!(bytes, [CENTRE, flags, ..] if flags & 0x20 == 0 || *flags >= 0x80)
        && bytes.len().is_multiple_of(2)
        && (bytes.contains(&0) || bytes.len() <= 4);
    is_old || bytes.starts_with(SIGNATURE)
}

pub(super) fn read(bytes: &[u8], overrides: Overrides) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Some(Rule::Renju), None, overrides);
    draft.tolerance = Tolerance::Library;
    let body = body(bytes)?;
    let decode = text_decoder(body);
    // The parents that wait for another child.
    let mut forks = Vec::new();
    let (mut parent, mut rest) = (NodeId::ROOT, body);
    let mut is_complete = true;
    while !rest.is_empty() {
        let (offset, is_first) = (bytes.len() - rest.len(), rest.len() == body.len());
        let cut_short = || ReadError::new(format!("byte {offset}: the file ends inside a move"));
        let entry = next_entry(&mut rest).ok_or_else(cut_short)?;
        let node = if entry.flags & NO_MOVE != 0 || (is_first && entry.point == 0) {
            parent
        } else {
            draft.add(parent, move_at(&draft, entry.point), 0)?
        };
        annotate(&mut draft, &entry, parent, node, &decode);
        if entry.flags & HAS_SIBLING != 0 {
            forks.push(parent);
        }
        let is_leaf = entry.flags & IS_LEAF != 0;
        is_complete = is_leaf && forks.is_empty();
        parent = if is_leaf { forks.pop().unwrap_or(NodeId::ROOT) } else { node };
    }
    if !is_complete {
        draft
            .remarks
            .push("the library ends in the middle of its tree; it may be cut short".into());
    }
    Ok(draft)
}

fn body(bytes: &[u8]) -> Result<&[u8], ReadError> {
    match bytes.strip_prefix(SIGNATURE) {
        None => Ok(bytes),
        Some([major @ 4..=255, ..]) => {
            Err(ReadError::new(format!("RenLib version {major} is unknown")))
        }
        Some(_) => {
            bytes.get(HEADER..).ok_or_else(|| ReadError::new("the file ends inside its header"))
        }
    }
}

/// All the text of a library is in its author's code page, which is easier to guess from all of it.
fn text_decoder(mut body: &[u8]) -> impl Fn(&[u8]) -> String {
    let mut all = Vec::new();
    while let Some(entry) = next_entry(&mut body) {
        for text in [entry.comment, entry.label].into_iter().filter(|text| !text.is_empty()) {
            all.extend(text.iter().chain(b" "));
        }
    }
    let encoding = encoding::guess(&all);
    move |bytes| encoding::unix_lines(encoding.decode_without_bom_handling(bytes).0.into_owned())
}

fn move_at(draft: &Draft, point: u8) -> Result<Move, &'static str> {
    match i64::from(point) {
        0 => Ok(Move::Pass),
        point => draft.stone_from_top(point % 16 - 1, point / 16),
    }
}

fn annotate(
    draft: &mut Draft,
    entry: &Entry,
    parent: NodeId,
    node: NodeId,
    decode: impl Fn(&[u8]) -> String,
) {
    if !entry.comment.is_empty() {
        // A backspace parts the title from the body.
        draft.record.add_comment(node, decode(entry.comment).replace('\x08', "\n").trim());
    }
    // Labels and marks show which moves there are to choose from, so they belong to the parent.
    let Ok(Move::Stone(point)) = move_at(draft, entry.point) else { return };
    let size = draft.record.size;
    if !entry.label.is_empty() {
        let label = format!("{}:{}", sgf::letters(point, size), decode(entry.label));
        draft.record.add_property(parent, "LB", label);
    }
    if entry.flags & MARK != 0 {
        draft.record.add_property(parent, "TR", sgf::letters(point, size));
    }
}

fn next_entry<'a>(rest: &mut &'a [u8]) -> Option<Entry<'a>> {
    let [point, flags] = next_pair(rest)?;
    let has_label = flags & MORE_FLAGS != 0 && next_pair(rest)?[1] & BOARD_TEXT != 0;
    let comment = if flags & COMMENT != 0 {
        next_text(rest, |byte| byte == 0)?
    } else if flags & OLD_COMMENT != 0 {
        next_text(rest, |byte| byte == 0 || byte >= 0x80)?
    } else {
        &[]
    };
    let label = if has_label { next_text(rest, |byte| byte == 0)? } else { &[] };
    Some(Entry { point, flags, comment, label })
}

fn next_pair(rest: &mut &[u8]) -> Option<[u8; 2]> {
    let (&pair, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(pair)
}

/// The bytes before the one that `ends` the text, which is padded to an even length.
fn next_text<'a>(rest: &mut &'a [u8], ends: fn(u8) -> bool) -> Option<&'a [u8]> {
    let length = rest.iter().position(|&byte| ends(byte))?;
    let text = &rest[..length];
    *rest = rest.get((length + 1).next_multiple_of(2)..).unwrap_or_default();
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::testing::{error, loaded, main_line};
    use crate::record::to_sgf;

    fn library(nodes: &[u8]) -> Vec<u8> {
        [SIGNATURE, &[3, 4], &[0xff; 10], nodes].concat()
    }

    #[test]
    fn branches_comments_and_labels_are_kept() {
        let nodes = b"\0\0\x78\x08Hi\x08there\0\0\x69\x81\0\x01\xcc\xec\xd4\xaa\0\0\0\x40\x79\x50";
        let game = loaded(library(nodes));
        let tree = ";B[hh]LB[ig:天元]TR[ih]C[Hi\nthere]\n(;W[ig];B[])\n(;W[ih]))\n";
        assert_eq!(to_sgf(&game.record).split_once("RU[renju]").unwrap().1, tree);
        assert!(game.remarks.is_empty());
    }

    #[test]
    fn a_bad_first_branch_does_not_spoil_a_library() {
        let game = loaded(library(b"\x78\0\x78\xc0\x70\xc0\x69\x40"));
        assert_eq!(main_line(&game.record), "h8 i9");
        assert!(game.remarks[0].ends_with("2 (the first is at move 2: h8 is occupied)"));
    }

    #[test]
    fn a_foul_in_a_study_is_no_result() {
        let game = loaded(library(b"\x77\0\x01\0\x79\0\x03\0\x68\0\x05\0\x88\0\x07\0\x78\x40"));
        assert_eq!((game.record.main_line().count(), game.record.result), (9, None));
        assert_eq!(game.remarks, ["the main line ends on a forbidden move"]);
    }

    #[test]
    fn a_cut_file_does_not_pass_for_a_whole_one() {
        assert_eq!(error(library(b"\x78\0\x69\x48Hi")), "byte 22: the file ends inside a move");
        assert!(loaded(library(b"\x78\0\x69\xc0")).remarks[0].contains("cut short"));
    }
}
