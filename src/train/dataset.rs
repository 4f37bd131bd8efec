//! The games to train on, packed as their files hold them: six bytes a position.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use super::games::{GameReader, GamesError, PlayedGame};
use crate::game::Rule;

/// One game in this many is held out.
const HOLD_OUT: u64 = 40;

/// A game that is unpacked only while its samples are made.
pub(super) struct PackedGame(Box<[u8]>);

impl PackedGame {
    pub(super) fn unpack(&self) -> PlayedGame {
        PlayedGame::from_bytes(&self.0).expect("it was packed from a game")
    }
}

/// Games, of one rule unless it is [`Dataset::mixed`], split into those to learn from and those to test on.
#[derive(Default)]
pub(crate) struct Dataset {
    pub(super) training: Vec<PackedGame>,
    pub(super) held_out: Vec<PackedGame>,
    rule: Option<Rule>,
    is_mixed: bool,
    positions: u64,
}

impl Dataset {
    /// An empty set that takes only games of `rule`.
    pub(crate) fn of(rule: Rule) -> Self {
        Self { rule: Some(rule), ..Self::default() }
    }

    /// An empty set that takes games of any rules.
    pub(crate) fn mixed() -> Self {
        Self { is_mixed: true, ..Self::default() }
    }

    pub(crate) fn add_file(&mut self, path: &Path) -> Result<(), GamesError> {
        self.add_all(GameReader::new(BufReader::new(File::open(path)?))?)
    }

    pub(super) fn add_all(&mut self, mut reader: GameReader<impl Read>) -> Result<(), GamesError> {
        while let Some(game) = reader.next_game()? {
            self.add(&game)?;
        }
        Ok(())
    }

    pub(super) fn add(&mut self, game: &PlayedGame) -> Result<(), GamesError> {
        let rule = *self.rule.get_or_insert(game.rule);
        if game.rule != rule && !self.is_mixed {
            return Err(GamesError::OtherRule { found: game.rule, expected: rule });
        }
        self.positions += game.positions();
        let is_held_out = game.number % HOLD_OUT == HOLD_OUT - 1;
        let games = if is_held_out { &mut self.held_out } else { &mut self.training };
        games.push(PackedGame(game.to_bytes().into()));
        Ok(())
    }

    /// The rule of the first game.
    pub(crate) fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    /// The searched positions of all the games.
    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// The number of games to learn from.
    pub(crate) fn games(&self) -> usize {
        self.training.len()
    }
}
