//! Files of self-play games with their scores. `docs/training.md` gives the format.

use std::io::{self, Read};

use crate::game::{Point, Position, Rule, Size};
use crate::search::Score;

const MAGIC: &[u8; 14] = b"fivefold games";
const VERSION: u16 = 1;
/// Stands for the best move of a stone that was placed without a search.
const NO_POINT: [u8; 2] = [0xff; 2];

/// Why a file of games cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GamesError {
    #[error("it is not a file of Fivefold's self-play games")]
    Foreign,
    #[error("it has format version {0}, and this program reads only version {VERSION}")]
    Version(u16),
    #[error("it is damaged at byte {0}")]
    Damaged(u64),
    #[error("it holds games that were played with other settings: {0}")]
    OtherPlan(String),
    #[error("it holds {found} games, not {expected}")]
    OtherRule { found: Rule, expected: Rule },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One stone of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub played: Point,
    /// The search's move and its score for the mover. The stones of the start have none.
    pub searched: Option<(Point, Score)>,
}

impl Turn {
    /// The stones of a start.
    pub(super) fn placed(start: &Position) -> Vec<Self> {
        start.stones().map(|(played, _)| Self { played, searched: None }).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    pub number: u64,
    pub rule: Rule,
    pub size: Size,
    pub turns: Vec<Turn>,
}

/// The start of a file whose games were played with the settings that `plan` describes.
pub(super) fn header(plan: &str) -> Vec<u8> {
    [MAGIC.as_slice(), &VERSION.to_le_bytes(), &framed(plan.as_bytes())].concat()
}

impl PlayedGame {
    /// The number of positions that were searched.
    pub(super) fn positions(&self) -> u64 {
        self.turns.iter().filter(|turn| turn.searched.is_some()).count() as u64
    }

    pub(super) fn to_record(&self) -> Vec<u8> {
        framed(&self.to_bytes())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend([self.rule.number(), self.size.width(), self.size.height()]);
        for Turn { played, searched } in &self.turns {
            let (best, score) = searched.map_or((NO_POINT, 0), |(best, score)| {
                ([best.x(), best.y()], score.value() as i16)
            });
            bytes.extend([[played.x(), played.y()], best, score.to_le_bytes()].as_flattened());
        }
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (number, rest) = bytes.split_first_chunk()?;
        let (&[rule, width, height], rest) = rest.split_first_chunk()?;
        let (size, (turns, [])) = (Size::new(width, height).ok()?, rest.as_chunks()) else {
            return None;
        };
        let mut taken = vec![false; size.area()];
        let turn = |&[x, y, best_x, best_y, low, high]: &[u8; 6]| {
            let free = |x: u8, y: u8| {
                size.point(x.into(), y.into()).filter(|&point| !taken[size.index(point)])
            };
            let score = Score(i16::from_le_bytes([low, high]).into());
            let searched = if [best_x, best_y] == NO_POINT {
                None
            } else {
                Some((free(best_x, best_y)?, score))
            };
            let played = free(x, y)?;
            taken[size.index(played)] = true;
            Some(Turn { played, searched })
        };
        let turns = turns.iter().map(turn).collect::<Option<_>>()?;
        Some(Self {
            number: u64::from_le_bytes(*number),
            rule: Rule::from_number(rule.into())?,
            size,
            turns,
        })
    }
}

/// The length is stored twice, so that a damaged one is not taken for a record that was cut short.
fn framed(payload: &[u8]) -> Vec<u8> {
    let length = payload.len() as u16;
    [
        &length.to_le_bytes()[..],
        &(!length).to_le_bytes(),
        &crc32fast::hash(payload).to_le_bytes(),
        payload,
    ]
    .concat()
}

/// Reads games up to the last whole one.
pub(crate) struct GameReader<R> {
    input: R,
    /// The settings in the header.
    pub plan: String,
    /// The length of the header and the games read so far.
    pub whole_bytes: u64,
}

impl<R: Read> GameReader<R> {
    pub(crate) fn new(mut input: R) -> Result<Self, GamesError> {
        let mut start = [0; MAGIC.len() + 2];
        if !fill(&mut input, &mut start)? || !start.starts_with(MAGIC) {
            return Err(GamesError::Foreign);
        }
        match u16::from_le_bytes([start[MAGIC.len()], start[MAGIC.len() + 1]]) {
            VERSION => {}
            other => return Err(GamesError::Version(other)),
        }
        let mut reader = Self { input, plan: String::new(), whole_bytes: start.len() as u64 };
        let plan = reader.payload()?.ok_or(GamesError::Damaged(reader.whole_bytes))?;
        reader.plan = String::from_utf8_lossy(&plan).into_owned();
        Ok(reader)
    }

    pub(crate) fn next_game(&mut self) -> Result<Option<PlayedGame>, GamesError> {
        let damaged = GamesError::Damaged(self.whole_bytes);
        self.payload()?.map(|bytes| PlayedGame::from_bytes(&bytes).ok_or(damaged)).transpose()
    }

    fn payload(&mut self) -> Result<Option<Vec<u8>>, GamesError> {
        let mut frame = [0; 8];
        if !fill(&mut self.input, &mut frame)? {
            return Ok(None);
        }
        let [a, b, c, d, checksum @ ..] = frame;
        if [a, b] != [!c, !d] {
            return Err(GamesError::Damaged(self.whole_bytes));
        }
        let mut payload = vec![0; u16::from_le_bytes([a, b]).into()];
        if !fill(&mut self.input, &mut payload)? {
            return Ok(None);
        }
        if crc32fast::hash(&payload).to_le_bytes() != checksum {
            return Err(GamesError::Damaged(self.whole_bytes));
        }
        self.whole_bytes += (frame.len() + payload.len()) as u64;
        Ok(Some(payload))
    }
}

/// Says whether the input lasted to the end of `buffer`.
fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        other => other.map(|()| true),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A header and one game, as version 1 writes them.
    fn sample() -> (Vec<u8>, PlayedGame) {
        let turns = vec![
            Turn { played: Point::new(7, 7), searched: None },
            Turn { played: Point::new(8, 6), searched: Some((Point::new(8, 8), Score(-120))) },
        ];
        let game = PlayedGame { number: 3, rule: Rule::Renju, size: Size::default(), turns };
        ([header("plan"), game.to_record()].concat(), game)
    }

    fn read(bytes: &[u8]) -> Result<Vec<PlayedGame>, GamesError> {
        let mut reader = GameReader::new(bytes)?;
        std::iter::from_fn(|| reader.next_game().transpose()).collect()
    }

    #[test]
    fn the_layout_of_version_1_stays_readable() {
        let payload =
            [3, 0, 0, 0, 0, 0, 0, 0, 4, 15, 15, 7, 7, 255, 255, 0, 0, 8, 6, 8, 8, 136, 255];
        let checksum = crc32fast::hash(&payload).to_le_bytes();
        let file = [
            b"fivefold games\x01\0\0\0\xff\xff\0\0\0\0".as_slice(),
            &[23, 0, 232, 255],
            &checksum,
            &payload,
        ];
        assert_eq!(read(&file.concat()).unwrap(), [sample().1]);
    }

    #[test]
    fn a_cut_record_is_dropped_and_any_changed_bit_is_refused() {
        let (bytes, game) = sample();
        assert_eq!(read(&bytes).unwrap(), [game]);
        for length in header("plan").len()..bytes.len() {
            assert_eq!(read(&bytes[..length]).unwrap(), []);
        }
        for bit in 0..bytes.len() * 8 {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(read(&damaged).is_err(), "bit {bit}");
        }
    }
}
