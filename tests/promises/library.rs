//! A program written against the library of release 0.1.0. It names every public item of it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use fivefold::{
    Action, Colour, Decision, Engine, Error, Game, Limits, Line, Opening, Outcome, Point, Position,
    Progress, Rule, Score, Seat, Size, Step, Stop,
};

/// The traits that a program may have relied on. Losing one fails the build.
const _: () = {
    const fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
    const fn cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    const fn compared<T: Clone + Debug + Eq + Send + Sync + Unpin + 'static>() {}
    const fn copied<T: Copy + Debug + Eq + Send + Sync>() {}
    const fn hashed<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    const fn ordered<T: Copy + Debug + Display + Hash + Ord + Send + Sync>() {}
    const fn text<T: Copy + Debug + Display + Eq + Hash + FromStr<Err = Error>>() {}
    const fn default<T: Default>() {}
    const fn error<T: std::error::Error>() {}

    shared::<Engine>();
    cloned::<(Limits, Stop, Progress, Decision)>();
    compared::<(Position, Game, Line, Error)>();
    copied::<(Step, Action)>();
    hashed::<(Seat, Outcome, Size, Rule, Opening)>();
    ordered::<Point>();
    ordered::<Colour>();
    ordered::<Score>();
    text::<Point>();
    text::<Colour>();
    text::<Size>();
    text::<Rule>();
    text::<Opening>();
    default::<(Engine, Limits, Stop, Score, Size, Rule, Opening)>();
    error::<Error>();
};

#[test]
fn positions() -> Result<(), Error> {
    const CENTRE: Point = Point::new(7, 7);
    let size = Size::new(20, 15)?;
    assert_eq!((size.width(), size.height(), CENTRE.x(), CENTRE.y()), (20, 15, 7, 7));
    for rule in [Rule::Standard, Rule::Freestyle, Rule::Renju, Rule::Caro, Rule::CaroFreestyle] {
        let mut position = Position::new(rule, size);
        position.play(CENTRE)?;
        assert_eq!(position, Position::from_text(rule, size, "h8")?);
        assert_eq!((position.rule(), position.size()), (rule, size));
        assert_eq!(
            (position.stone(CENTRE), !position.to_move()),
            (Some(Colour::Black), Colour::Black)
        );
        assert!(position.undo() && !position.is_forbidden(CENTRE));
    }
    let row = (0..5).map(|x| (Point::new(x, 0), Colour::White));
    let won = Position::set_up(Rule::Standard, size, row, Colour::Black)?;
    assert_eq!(won.outcome(), Some(Outcome::Win(Colour::White)));
    assert_eq!(Outcome::Draw.to_string(), "draw");
    Ok(())
}

#[test]
fn errors() {
    let read = |text| Position::from_text(Rule::Standard, Size::default(), text);
    let h8 = Point::new(7, 7);
    assert_eq!(read("h8h8"), Err(Error::AtMove(2, Box::new(Error::Occupied(h8)))));
    assert_eq!(Size::new(4, 4), Err(Error::BadSize));
    assert!(matches!(read("").unwrap().play(Point::new(15, 0)), Err(Error::OffBoard(_, _))));
    assert_eq!(read("h8a1i8a2j8a3k8a4l8").unwrap().play(h8), Err(Error::GameOver));
    assert!(matches!(
        Game::from(read("").unwrap()).apply(Action::AddTwo),
        Err(Error::NotAllowed(_))
    ));
    let Err(Error::Unreadable { text, expected, .. }) = "go".parse::<Rule>() else { panic!() };
    assert!(text == "go" && expected.contains("rule"));
    let all = Limits::new().nodes(9).exclude((0..225).map(|n| Point::new(n % 15, n / 15)));
    let found = Engine::new().analyse(&read("h8").unwrap(), &all, |_| {});
    assert_eq!(found.err(), Some(Error::AllExcluded));
}

#[test]
fn games() -> Result<(), Error> {
    let mut game = Game::new(Rule::Standard, Size::default(), Opening::Swap2)?;
    let mut steps = vec![game.step()];
    for word in ["h8", "i9", "j7", "add", "c3", "d4", "white"] {
        let chosen = word.parse().map_or(Action::AddTwo, Action::Take);
        game.apply(word.parse().map_or(chosen, Action::Place))?;
        steps.push(game.step());
    }
    steps.dedup();
    assert_eq!(steps, [Step::Offer, Step::ChooseOrAdd, Step::AddPair, Step::Choose, Step::Play]);
    assert_eq!((game.colour_of(Seat::First), !game.to_act()), (Some(Colour::White), Seat::Second));
    assert_eq!((game.undo(), game.actions().len()), (Some(Action::Take(Colour::White)), 6));

    let mut engine = Engine::new();
    engine.set_level(3);
    engine.set_seed(1);
    for opening in [Opening::Swap2, Opening::Swap, Opening::Pro, Opening::Free] {
        let mut game = Game::new(Rule::Standard, Size::new(9, 9)?, opening)?;
        while game.step() != Step::Over {
            let decision = engine.decide(&game, &Limits::new().nodes(200), |_: &Progress| {})?;
            let stones: Vec<Point> = decision.stones().collect();
            let Decision { actions, score, search, .. } = decision;
            assert!((0.0..=1.0).contains(&score.win_rate()) && !search.lines.is_empty());
            actions.into_iter().try_for_each(|action| game.apply(action))?;
            assert!(stones.iter().all(|&stone| game.position().stone(stone).is_some()));
        }
        assert_eq!(game.opening(), opening);
    }
    Ok(())
}

#[test]
fn analysis() -> Result<(), Error> {
    let (mut engine, stop, hour) = (Engine::new(), Stop::new(), Duration::from_secs(3600));
    engine.set_threads(2);
    engine.set_table_size(1 << 20);
    engine.clear();
    let position = Position::from_text(Rule::Standard, Size::default(), "h8a1i8a3j8a5")?;
    let limits =
        Limits::new().time(hour).clock(hour, hour).nodes(9000).depth(9).lines(2).stop(&stop);
    let found = engine.analyse(&position, &limits, |_| {})?;
    let Line { score, moves, .. } = found.best().clone();
    assert_eq!((score.mate(), (-score).value(), moves.len()), (Some(3), -29_997, 3));
    let Progress { depth, selective_depth, nodes, time, lines, .. } = found;
    let _: (u32, u32, u64, Duration, Vec<Line>) = (depth, selective_depth, nodes, time, lines);
    stop.stop();
    assert!(stop.is_stopped());
    Ok(())
}
