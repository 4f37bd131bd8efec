//! Offers that are known to be level.

use std::sync::OnceLock;

use rand::seq::{IndexedRandom, IteratorRandom};

use crate::game::{Point, Position, Random, Rule, Size, Symmetry};
use crate::record::{self, read_openings};

/// Three-stone starts for one rule and size.
#[derive(Debug)]
pub(crate) struct Book {
    offers: Vec<Position>,
}

/// Why a list of openings cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Unreadable(#[from] record::ReadError),
    #[error("its first line is not `{HEADING}RULE SIZE`; a later version may have written it")]
    Heading,
    #[error("opening {0} has {1} stones, and an offer has three")]
    NotAnOffer(usize, usize),
}

const HEADING: &str = "# fivefold openings 1: ";

/// The first line of a list of openings that names its rule and size.
pub(crate) fn heading(rule: Rule, size: Size) -> String {
    format!("{HEADING}{rule} {size}")
}

/// Reads a list of openings under the rule and size in its heading; without one, under these.
pub(crate) fn read_list(bytes: &[u8], rule: Rule, size: Size) -> Result<Vec<Position>, Fault> {
    let text = record::decode(bytes);
    let first = text.trim_start().lines().next().unwrap_or_default().to_ascii_lowercase();
    let named = || {
        let mut words = first.strip_prefix(HEADING)?.split_whitespace();
        Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
    };
    let has_heading = first.starts_with("# fivefold openings");
    let (rule, size) = if has_heading { named().ok_or(Fault::Heading)? } else { (rule, size) };
    Ok(read_openings(bytes, rule, size)?)
}

impl Book {
    /// A list without a heading is for exact five on 15×15.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let offers = read_list(bytes, Rule::default(), Size::default())?;
        let stones = offers.iter().map(|offer| offer.stones().count());
        match stones
            .enumerate()
            .find(|&(index, stones)| stones != 3 || offers[index].moves().len() != 3)
        {
            Some((index, stones)) => Err(Fault::NotAnOffer(index + 1, stones)),
            None => Ok(Self { offers }),
        }
    }

    pub(crate) fn shipped() -> &'static Self {
        static BOOK: OnceLock<Book> = OnceLock::new();
        BOOK.get_or_init(|| {
            Self::read(include_bytes!("../../openings/swap2-book.txt"))
                .expect("the shipped book is valid")
        })
    }

    /// A random offer in a random symmetry, if the book is for this rule and size.
    pub(super) fn offer(&self, rule: Rule, size: Size, random: &mut Random) -> Option<Vec<Point>> {
        let offer = self
            .offers
            .choose(random)
            .filter(|offer| (offer.rule(), offer.size()) == (rule, size))?;
        let symmetry = Symmetry::all(size).choose(random)?;
        Some(offer.stones().map(|(point, _)| symmetry.apply(point, size)).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn an_offer_comes_in_every_symmetry_and_only_under_its_own_rule() {
        let book = Book::read(b"# fivefold openings 1: renju 20x20\nb3c5f4 # +12\n").unwrap();
        let (size, mut random) = (Size::new(20, 20).unwrap(), Random::seed_from_u64(0));
        let offers: HashSet<_> =
            (0..99).filter_map(|_| book.offer(Rule::Renju, size, &mut random)).collect();
        assert_eq!(offers.len(), 8);
        assert_eq!(book.offer(Rule::Standard, size, &mut random), None);
    }

    #[test]
    fn a_bad_book_is_refused() {
        assert!(matches!(Book::read(b"h8i9j7\nh8i9"), Err(Fault::NotAnOffer(2, 2))));
        assert!(matches!(Book::read(b"# fivefold openings 2: x\nh8i9j7"), Err(Fault::Heading)));
    }

    #[test]
    fn the_shipped_offers_are_distinct() {
        let key = |offer: &Position| {
            let stones: Vec<Point> = offer.stones().map(|(point, _)| point).collect();
            Symmetry::canonical(&stones, offer.size())
        };
        let offers = &Book::shipped().offers;
        assert_eq!(offers.iter().map(key).collect::<HashSet<_>>().len(), offers.len());
    }
}
