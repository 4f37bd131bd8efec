//! Piskvork's `.psq`, which the Gomocup judge writes too.

use super::draft::Draft;
use super::error::ReadError;
use super::overrides::Overrides;
use super::text::Section;
use super::tree::{NodeId, Record};
use crate::game::{Colour, Error, Outcome, Point, Rule, Size, after, join};

/// What stands for a name that is not known.
const NAMELESS: [&str; 2] = ["homo-1", "homo-2"];

/// How the name of a Gomocup league starts, for each rule that has one.
const LEAGUES: [(&str, Rule); 5] = [
    ("Freestyle", Rule::Freestyle),
    ("Fastgame", Rule::Freestyle),
    ("Standard", Rule::Standard),
    ("Renju", Rule::Renju),
    ("Caro", Rule::Caro),
];

/// What follows the moves.
#[derive(Default)]
struct Trailer<'a> {
    names: [&'a str; 2],
    ending: Option<TrailerResult>,
    league: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum TrailerResult {
    Draw,
    /// The side to move lost, for this reason if it is known.
    Lost(&'static str),
}

pub(super) fn is_psq(file: Section) -> bool {
    after(file.first_line(), "Piskvorky").is_some()
}

pub(super) fn read(file: Section, overrides: Overrides) -> Result<Draft, ReadError> {
    let mut lines = file.lines();
    let (number, header) = lines.next().unwrap_or_default();
    let (size, second_began) =
        parse_header(header).map_err(|error| ReadError::at_line(number, error))?;
    let moves = lines.clone().map_while(|(number, line)| Some((number, parse_move(line)?)));
    let mut count = moves.clone().count();
    let trailer = parse_trailer(lines.skip(count))?;
    let league =
        LEAGUES.iter().find(|league| after(trailer.league.unwrap_or(""), league.0).is_some());
    let mut draft = Draft::new(league.map(|league| league.1), Some(size), overrides);

    // The judge writes down the illegal move that lost a game.
    let mut reason = "";
    if let (Some((number, (x, y, _))), Some(TrailerResult::Lost(_)), Some(_)) =
        (moves.clone().last(), &trailer.ending, trailer.league)
        && (draft.stone_from_top(x, y).is_err()
            || moves.clone().filter(|(_, made)| (made.0, made.1) == (x, y)).count() > 1)
    {
        draft.remarks.push(format!("line {number}: move {count} is illegal and lost the game"));
        (count, reason, draft.is_partial) = (count - 1, "illegal move", true);
    }
    let mut node = NodeId::ROOT;
    for (number, (x, y, millis)) in moves.take(count) {
        node = draft.add(node, draft.stone_from_top(x, y), number);
        if millis > 0 {
            draft.record.add_comment(node, &format!("{millis}ms"));
        }
    }

    let record = &mut draft.record;
    let first = if second_began { Colour::White } else { Colour::Black };
    for (colour, name) in [first, !first].into_iter().zip(trailer.names) {
        record.set_name(colour, if NAMELESS.contains(&name) { "" } else { name });
    }
    if let Some(league) = trailer.league.filter(|league| !league.is_empty()) {
        record.add_property(NodeId::ROOT, "EV", league);
    }
    state_result(record, trailer.ending, reason);
    Ok(draft)
}

/// The trailer's number for the winner is no colour, so the moves must tell who lost.
fn state_result(record: &mut Record, ending: Option<TrailerResult>, illegal: &str) {
    match ending {
        // A game that ended on the board needs no word from the file.
        Some(TrailerResult::Lost(reason)) => {
            if let Some(end) = record.position().ok().filter(|end| end.outcome().is_none()) {
                let reason = if illegal.is_empty() { reason } else { illegal };
                record.set_result(Some(Outcome::Win(!end.to_move())), reason);
            }
        }
        Some(TrailerResult::Draw) => record.set_result(Some(Outcome::Draw), ""),
        None => {}
    }
}

/// The size, and whether the second of the two players had Black.
fn parse_header(header: &str) -> Result<(Size, bool), Error> {
    let mut fields = header["Piskvorky".len()..].split(',').map(str::trim);
    Ok((fields.next().unwrap_or_default().parse()?, fields.nth(1) == Some("1")))
}

/// The column and the row from 0, and the time.
fn parse_move(line: &str) -> Option<(i64, i64, i64)> {
    let mut fields = line.split(',').map(|field| field.trim().parse::<i64>().ok());
    let (x, y, millis) = (fields.next()??, fields.next()??, fields.next().unwrap_or(Some(0))?);
    fields.next().is_none().then_some((x.saturating_sub(1), y.saturating_sub(1), millis))
}

fn parse_trailer<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Result<Trailer<'a>, ReadError> {
    // A damaged move must not pass for the end of the list.
    if let Some((number, first)) = lines.clone().next()
        && (lines.clone().any(|(_, line)| parse_move(line).is_some()) || is_damaged_move(first))
    {
        return Err(ReadError::unreadable(number, first, "a move such as 8,8,0"));
    }
    let lines: Vec<&str> = lines.map(|(_, line)| line).take(4).collect();
    let [first, second, ref rest @ ..] = lines[..] else { return Ok(Trailer::default()) };
    if first == "-1" {
        return Ok(Trailer::default());
    }
    let verdict = rest.get(1).map(|line| line.split_once(',').unwrap_or((line, "")));
    let ending = match (rest.first().copied(), verdict.map(|verdict| verdict.0.trim())) {
        (_, Some("0")) => Some(TrailerResult::Draw),
        (_, Some("1" | "2")) => Some(TrailerResult::Lost("")),
        (Some("15"), _) => Some(TrailerResult::Lost("time")),
        (Some("-2"), _) => Some(TrailerResult::Lost("forfeit")),
        _ => None,
    };
    Ok(Trailer { names: [first, second], ending, league: verdict.map(|verdict| verdict.1.trim()) })
}

fn is_damaged_move(line: &str) -> bool {
    line.contains(',') && line.split(',').any(|field| field.trim().parse::<i64>().is_ok())
}

/// The time of a move, if its comment ends with one.
pub(super) fn millis(comment: &str) -> Option<u32> {
    comment.rsplit(char::is_whitespace).next()?.strip_suffix("ms")?.parse().ok()
}

/// The league that stands for `rule`.
pub(super) fn league(rule: Rule) -> Option<&'static str> {
    LEAGUES.iter().find(|league| league.1 == rule).map(|league| league.0)
}

/// Writes as the judge does. Only with a result is there a line to name the rule.
pub(super) fn write(
    record: &Record,
    moves: impl Iterator<Item = (Point, u32)>,
    result: Option<Outcome>,
) -> String {
    let mut lines = vec![format!("Piskvorky {}, 0:0, 0", record.size)];
    lines.extend(moves.map(|(point, millis)| {
        format!("{},{},{millis}", point.x() + 1, record.size.height() - point.y())
    }));
    let names = Colour::BOTH.map(|colour| one_line(record.name(colour)));
    if result.is_some() || names.iter().any(|name| !name.is_empty()) {
        let known =
            |(name, nameless): (String, &str)| if name.is_empty() { nameless.into() } else { name };
        lines.extend(names.into_iter().zip(NAMELESS).map(known));
    }
    lines.push("-1".to_owned());
    lines.extend(result.map(|result| {
        let winner = if let Outcome::Win(colour) = result { colour.index() + 1 } else { 0 };
        format!("{winner},{}", league(record.rule).unwrap_or_default())
    }));
    join(lines, "\r\n") + "\r\n"
}

/// A name that cannot be taken for another part of the file.
fn one_line(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    match name.trim() {
        name if name == "-1" || is_damaged_move(name) => format!("({})", name.replace(',', " ")),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour::{Black, White};
    use crate::record::testing::{error, loaded, main_line};

    fn psq(rest: &str) -> String {
        format!("Piskvorky 20x15, 11:11, 0\n1,1,0\n20,15,0\n2,2,40\n{rest}")
    }

    #[test]
    fn the_trailer_gives_the_rule_and_says_that_the_side_to_move_lost() {
        for (trailer, rule, result) in [
            ("A\nB\n-1\n2,Freestyle15_2", Rule::Freestyle, Some(Outcome::Win(Black))),
            ("A\nB\n-1\n1,Caro", Rule::Caro, Some(Outcome::Win(Black))),
            ("A\nB\n-1\n0,Renju", Rule::Renju, Some(Outcome::Draw)),
            ("A\nB\n15", Rule::Standard, Some(Outcome::Win(Black))),
            ("A\nB\n0", Rule::Standard, None),
            ("-1", Rule::Standard, None),
        ] {
            let record = loaded(psq(trailer)).record;
            assert_eq!((record.rule, record.result), (rule, result), "{trailer}");
            assert_eq!(main_line(&record), "a15 t1 b14");
        }
    }

    #[test]
    fn names_follow_the_player_who_began() {
        let record = loaded("Piskvorky 15x15, 0:7, 1\n8,8,0\nhomo-1\nbrain.exe\n0").record;
        assert_eq!([record.name(Black), record.name(White)], ["brain.exe", ""]);
    }

    #[test]
    fn only_the_judge_may_end_on_an_illegal_move() {
        let record = loaded(psq("1,1,0\nA\nB\n-1\n1,Standard1")).record;
        assert_eq!((record.result, record.reason()), (Some(Outcome::Win(Black)), "illegal move"));
        assert_eq!(error(psq("1,1,0\n-1")), "line 5: move 4: a15 is occupied");
        assert_eq!(error(psq("0,1,0\n-1")), "line 5: move 4: the point is off the board");
    }

    #[test]
    fn a_damaged_move_does_not_end_the_list() {
        assert_eq!(error(psq("3,x,0\n-1")), "line 5: \"3,x,0\" is not a move such as 8,8,0");
        assert_eq!(error(psq("oops\n3,3,0")), "line 5: \"oops\" is not a move such as 8,8,0");
    }
}
