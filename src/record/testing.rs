//! Reading for tests.

use super::{LoadedGame, Overrides, ReadError, Record, read};
use crate::game::join;

fn first_game(bytes: &[u8]) -> Result<LoadedGame, ReadError> {
    read(bytes, Overrides::default())?.game(1)
}

pub(super) fn loaded(bytes: impl AsRef<[u8]>) -> LoadedGame {
    first_game(bytes.as_ref()).unwrap()
}

pub(super) fn error(bytes: impl AsRef<[u8]>) -> String {
    first_game(bytes.as_ref()).unwrap_err().to_string()
}

pub(super) fn main_line(record: &Record) -> String {
    join(record.main_line().map(|node| record.move_at(node)), " ")
}

/// The name and the steps of the opening procedure; empty if there is none.
pub(super) fn steps(record: &Record) -> String {
    let procedure = record.procedure();
    procedure.map_or_else(String::new, |found| format!("{} {}", found.name, join(found.steps, " ")))
}

/// The main line of the first game.
pub(super) fn moves(bytes: impl AsRef<[u8]>) -> String {
    main_line(&loaded(bytes).record)
}

/// The main line of each game, or its error.
pub(super) fn all_games(text: &str) -> Vec<String> {
    let games = read(text.as_bytes(), Overrides::default()).unwrap().games();
    games
        .map(|game| game.map_or_else(|error| error.to_string(), |game| main_line(&game.record)))
        .collect()
}
