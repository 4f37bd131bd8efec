//! A finished game as files for people and other programs.

use super::fault::FaultKind;
use super::played::Ending;
use super::{Entrant, Played};
use crate::game::{Colour, Outcome, Position};
use crate::record::{NodeId, Record, to_sgf};

pub(super) fn sgf(played: &Played, position: &Position, engines: &[Entrant]) -> String {
    // A game that was forfeited before the choice of colours shows the opener as Black.
    let black = played.black.unwrap_or(played.engines[0]);
    let colour = |engine| if engine == black { Colour::Black } else { Colour::White };
    let mut record = Record::from_position(position);
    for engine in played.engines {
        record.set_name(colour(engine), &engines[engine].name);
    }
    let reason = match (played.ending, played.fault.as_ref().map(|fault| fault.kind)) {
        (_, Some(FaultKind::Late | FaultKind::Hang)) => "time",
        (Ending::Fault, _) => "forfeit",
        (Ending::MoveCount | Ending::Scores, _) => "adjudication",
        (Ending::Five | Ending::FullBoard, _) => "",
    };
    let outcome = played.winner.map_or(Outcome::Draw, |winner| Outcome::Win(colour(winner)));
    record.set_result(Some(outcome), reason);
    record.add_property(NodeId::ROOT, "RO", played.game.to_string());
    let [first, second] = played.engines.map(|engine| &engines[engine].name);
    if !played.choices.is_empty() {
        record.add_comment(NodeId::ROOT, &format!("{first} placed three stones."));
    }
    for (name, choice) in [second, first].into_iter().zip(&played.choices) {
        record.add_comment(NodeId::ROOT, &format!("{name} {}.", choice.phrase()));
    }
    if let Some(forfeit) = played.forfeit(engines) {
        record.add_comment(NodeId::ROOT, &forfeit);
    }
    to_sgf(&record)
}

pub(super) fn transcript(played: &Played, lines: &str, engines: &[Entrant]) -> String {
    let forfeit = played.forfeit(engines).unwrap_or_default();
    let legend = "Seconds, then > for its input, < for its output, ! for its standard error.";
    format!("{forfeit}\nMoves: {}\n{legend}\n\n{lines}", played.moves)
}
