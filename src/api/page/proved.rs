//! Where a position stands in a proof that the host has kept.

use serde::Serialize;

use crate::api::values::{Text, texts};
use crate::game::{Colour, Move, Point, Position};
use crate::proof::Proof;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Proved {
    winner: Text<Colour>,
    /// From here to the five, under the longest defence.
    line: Vec<Text<Point>>,
}

impl Proved {
    /// `None` unless the game passes through the start of `proof`, and its winner has followed it since.
    pub(super) fn find(proof: &Proof, position: &Position) -> Option<Self> {
        let (mut start, wanted) = (position.clone(), proof.start());
        while (start.grid(), start.to_move()) != (wanted.grid(), wanted.to_move()) {
            start.undo().then_some(())?;
        }
        let mut since = position.moves()[start.moves().len()..].iter().copied();
        let (mut walk, mut answer) = (proof.walk()?, proof.first_move());
        loop {
            match (answer.take(), since.next()) {
                (Some(attack), Some(made)) if made != Move::Stone(attack) => return None,
                (Some(_), Some(_)) => {}
                (None, Some(defence)) => {
                    let (attack, next) = walk.defend(defence)?;
                    (answer, walk) = (Some(attack), next);
                }
                (answer, None) => {
                    let line = texts(answer.into_iter().chain(walk.main_line()));
                    return (!line.is_empty())
                        .then_some(Self { winner: Text(proof.winner()), line });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::played;
    use crate::game::{Rule, join};

    #[test]
    fn a_game_is_in_a_proof_for_as_long_as_the_winner_follows_it() {
        let proof = "fivefold-proof 1\nrule standard\nsize 15\nblack h8 i8 j8\nwhite a1 a3 a5\n\
                     attacker black\nnodes 1\n1 k8\n";
        let line = |since: &str| {
            let position = played(Rule::Standard, &format!("j8a5i8a3h8{since}"));
            let proved = Proved::find(&proof.parse().unwrap(), &position)?;
            Some(join(proved.line.iter().map(|point| point.0), ""))
        };
        assert_eq!(line("a1").as_deref(), Some("k8g8l8"));
        assert_eq!(line("a1k8").as_deref(), Some("g8l8"));
        assert_eq!(line("a1k8l8").as_deref(), Some("g8"));
        assert_eq!(
            [line(""), line("a2"), line("a1g8"), line("a1k8l8g8")],
            [None, None, None, None]
        );
    }
}
