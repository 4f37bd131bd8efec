//! Offers that are known to be level.

use std::sync::OnceLock;

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::game::{Point, Random, Rule, Size, Symmetry};
use crate::record::{self, OpeningList, Overrides, read_openings};

/// Three-stone starts for one rule and size.
#[derive(Debug)]
pub(crate) struct Book {
    offers: OpeningList,
}

/// Why a list of openings cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    #[error(transparent)]
    Unreadable(#[from] record::ReadError),
    #[error("opening {0} has {1} stones, and an offer has three")]
    NotAnOffer(usize, usize),
}

impl Book {
    /// A list without a heading is for exact five on 15×15.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, BookError> {
        let offers = read_openings(bytes, Overrides::default())?;
        for index in 0..offers.len() {
            let moves = offers.moves(index);
            let stones = moves.iter().filter_map(|made| made.point()).count();
            if (stones, moves.len()) != (3, 3) {
                return Err(BookError::NotAnOffer(index + 1, stones));
            }
        }
        Ok(Self { offers })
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
        let offers = &self.offers;
        let offer =
            (offers.len() > 0).then(|| offers.moves(random.random_range(..offers.len())))?;
        if (offers.rule, offers.size) != (rule, size) {
            return None;
        }
        let symmetry = Symmetry::all(size).choose(random)?;
        offer.iter().map(|made| Some(symmetry.apply(made.point()?, size))).collect()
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
        assert!(matches!(Book::read(b"h8i9j7\nh8i9"), Err(BookError::NotAnOffer(2, 2))));
        assert!(matches!(
            Book::read(b"# fivefold openings 2: x\nh8i9j7"),
            Err(BookError::Unreadable(_))
        ));
    }

    #[test]
    fn the_shipped_offers_are_distinct() {
        let key = |offer: crate::game::Position| {
            let stones: Vec<Point> = offer.stones().map(|(point, _)| point).collect();
            Symmetry::canonical(&stones, offer.size())
        };
        let offers = &Book::shipped().offers;
        assert_eq!(offers.positions().map(key).collect::<HashSet<_>>().len(), offers.len());
    }
}
