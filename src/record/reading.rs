//! Reading any file: which format it is, and the games in it.

use super::draft::{Draft, Loaded};
use super::{ReadError, encoding, move_text, playok, psq, renlib, sgf, yixin};
use crate::game::{Rule, Size};

/// The size of the largest file that is read.
pub(crate) const MAX_BYTES: usize = 256 << 20;
const MAX_GAMES: usize = 1_000_000;

/// What the user says in place of what the file says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

/// The games of a file, at least one. A bad game does not spoil the others.
#[derive(Debug, Default)]
pub(crate) struct GameFile {
    drafts: Vec<Result<Draft, ReadError>>,
}

impl GameFile {
    pub(crate) fn count(&self) -> usize {
        self.drafts.len()
    }

    /// One game, counted from 1.
    pub(crate) fn game(self, number: usize) -> Result<Loaded, ReadError> {
        let count = self.count();
        // A fault in the brackets hides whatever games follow it.
        let fault = self.drafts.last().and_then(|last| last.as_ref().err());
        let fault = fault.map(|fault| format!(", which has a fault: {fault}")).unwrap_or_default();
        let missing =
            || ReadError::new(format!("there is no game {number}; the last is {count}{fault}"));
        let draft = number.checked_sub(1).and_then(|index| self.drafts.into_iter().nth(index));
        check(draft.ok_or_else(missing)?, number, count)
    }

    pub(crate) fn games(self) -> impl Iterator<Item = Result<Loaded, ReadError>> {
        let count = self.count();
        (1..).zip(self.drafts).map(move |(number, draft)| check(draft, number, count))
    }

    pub(super) fn push(&mut self, draft: Result<Draft, ReadError>) -> Result<(), ReadError> {
        if self.count() == MAX_GAMES {
            return Err(ReadError::over_limit(MAX_GAMES, "games"));
        }
        self.drafts.push(draft);
        Ok(())
    }
}

impl From<Draft> for GameFile {
    fn from(draft: Draft) -> Self {
        Self { drafts: vec![Ok(draft)] }
    }
}

fn check(
    draft: Result<Draft, ReadError>,
    number: usize,
    count: usize,
) -> Result<Loaded, ReadError> {
    let in_game = |error| ReadError::new(format!("game {number}: {error}"));
    draft.and_then(Draft::check).map_err(|error| if count > 1 { in_game(error) } else { error })
}

/// Reads a file in any of the known formats, which it finds from the contents.
pub(crate) fn read(bytes: &[u8], overrides: Overrides) -> Result<GameFile, ReadError> {
    check_length(bytes)?;
    if renlib::is_library(bytes) {
        return renlib::read(bytes, overrides).map(GameFile::from);
    }
    // A `.pos` has no signature, so text that has its length by chance must come first.
    let as_text = read_text(&encoding::decode(bytes), overrides);
    let is_text = as_text.as_ref().is_ok_and(|file| file.drafts.iter().any(Result::is_ok));
    if !is_text && yixin::is_pos(bytes) {
        return yixin::read_pos(bytes, overrides).map(GameFile::from);
    }
    as_text
}

pub(super) fn check_length(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() > MAX_BYTES {
        Err(ReadError::over_limit(MAX_BYTES >> 20, "MiB"))
    } else {
        Ok(())
    }
}

fn read_text(text: &str, overrides: Overrides) -> Result<GameFile, ReadError> {
    if psq::is_psq(text) {
        psq::read(text, overrides).map(GameFile::from)
    } else if playok::has_tags(text) {
        playok::read(text, overrides)
    } else if sgf::find_game(text).is_some() {
        sgf::read(text, overrides)
    } else if text.contains('\0') {
        Err(ReadError::new("this is not a game file: psq, sav, pos, SGF, RenLib or text"))
    } else if yixin::is_sav(text) {
        yixin::read_sav(text, overrides).map(GameFile::from)
    } else if playok::has_turns(text) {
        playok::read(text, overrides)
    } else {
        move_text::read(text, overrides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::testing::{error, moves};

    #[test]
    fn every_format_gives_the_same_stones() {
        let texts = [
            "h8i9j7",
            "https://www.playok.com/p/?g=gm+h8i9j7#3",
            "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7\n10,9,1250\nA\nB\n-1\n1,Standard1\n",
            "(;GM[4]SZ[15];B[hh];W[ig]C[12ms];B[ji])",
            "[Site \"PlayOK\"]\n\n1. h8 i9 2.\nj7 white 0-1\n",
            "15\n15\n3\n7 7\n6 8\n8 9\n",
        ];
        for text in texts {
            let windows = format!("\u{feff}\r\n{}", text.replace('\n', " \r\n\r\n"));
            for text in [text, &windows, &text.to_uppercase(), &text.to_lowercase()] {
                assert_eq!(moves(text), "h8 i9 j7", "{text}");
            }
            let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(moves(wide), "h8 i9 j7", "{text}");
        }
        assert_eq!(moves([3, 112, 126, 143]), "h8 i9 j7");
        assert_eq!(moves([0x78, 0, 0x69, 0, 0x8a, 0x40]), "h8 i9 j7");
    }

    #[test]
    fn text_with_the_length_of_a_pos_is_text() {
        assert_eq!(moves("\nh8i9j7k6\r\n"), "h8 i9 j7 k6");
        assert_eq!(moves("(;C[é é é é é é é é é.];B[hh])\n"), "h8");
    }

    #[test]
    fn what_is_no_game_is_refused() {
        assert_eq!(error(" \n# nothing\n"), "there are no moves in it");
        assert!(error(b"\x89PNG\r\n\x1a\n\0\0\0\r").starts_with("this is not a game file"));
        assert_eq!(error(vec![0; MAX_BYTES + 1]), "the file is over the limit of 256 MiB");
    }
}
