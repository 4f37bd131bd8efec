//! A rule as tables. The board's code is the same under every rule; only these differ.

use std::sync::OnceLock;

use super::class::{Class, Classifier};
use super::half::{Half, Sight};
use super::square::REACH;
use super::tier::Tier;
use crate::game::{Colour, Rule};

/// The number of distinct views along one side of a line, when a wall counts as an enemy stone.
pub(crate) const PLAIN_HALVES: usize = 120;

/// The shapes with no stone in them are numbered first: 21 pairs of distances to the wall, twice.
pub(super) const BARE_SHAPES: u16 = 42;

/// The two halves of a line round an empty cell, in either order. It is numbered so that flipping
/// the lowest bit exchanges the colours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The halves, as numbers below [`PLAIN_HALVES`] that mean the same under every rule.
    pub halves: [u8; 2],
    /// Black's class and White's.
    pub classes: [Class; 2],
}

/// What a pair of half codes stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    /// Twice the number of its shape.
    pub line: u16,
    /// Black's class in each of the four low nibbles and White's in the high, to fit any axis.
    pub classes: u32,
}

/// The tables of one rule.
pub(crate) struct Patterns {
    /// The code of a half after a stone comes to it, by colour, distance less one, and old code.
    pub(super) grown: [[[u8; 256]; 8]; 2],
    /// The empty cells that are in sight in each half.
    pub(super) gaps: [u8; 256],
    /// The code of an empty half with this many cells before the wall.
    pub(super) open: [u8; REACH + 1],
    /// Indexed by two half codes, one in each byte, in either order.
    pub(super) pairs: Box<[Pair; 1 << 16]>,
    /// For each colour, indexed by four classes, one in each nibble.
    pub(super) tiers: [&'static [Tier; 1 << 16]; 2],
    shapes: Vec<Shape>,
}

impl Patterns {
    /// The tables of `rule`, built on first use.
    pub(crate) fn of(rule: Rule) -> &'static Self {
        static BUILT: [OnceLock<Patterns>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        BUILT[rule as usize].get_or_init(|| Self::build(rule))
    }

    /// Every shape, in the order of its number.
    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    fn build(rule: Rule) -> Self {
        let halves = Half::all(rule.is_caro());
        let mut patterns = Self {
            grown: [[[0; 256]; 8]; 2],
            gaps: [0; 256],
            open: std::array::from_fn(|room| code(&halves, Half::open(room))),
            pairs: boxed(|_| Pair::default()),
            tiers: Colour::BOTH.map(|colour| tier_table(rule.has_fouls(colour))),
            shapes: Vec::new(),
        };
        for (old, half) in halves.iter().enumerate() {
            patterns.gaps[old] = half.mask(Sight::Empty);
            for colour in Colour::BOTH {
                for index in 0..REACH {
                    let new = half.with(index, colour, rule.is_caro());
                    patterns.grown[colour.index()][index][old] = code(&halves, new);
                }
            }
        }
        patterns.number_shapes(rule, &halves);
        patterns
    }

    fn number_shapes(&mut self, rule: Rule, halves: &[Half]) {
        let plain_halves = Half::all(false);
        let plain: Vec<u8> =
            halves.iter().map(|half| code(&plain_halves, half.visible(false))).collect();
        let swapped: Vec<u8> =
            halves.iter().map(|half| code(halves, half.colours_swapped())).collect();
        let mut classifiers = Colour::BOTH.map(|colour| Classifier::new(rule, colour));
        let count = halves.len() as u8;
        let all = (0..count).flat_map(|a| (a..count).map(move |b| [a, b]));
        let (bare, rest): (Vec<_>, Vec<_>) =
            all.partition(|pair| pair.iter().all(|code| self.open.contains(code)));
        debug_assert_eq!(2 * bare.len(), usize::from(BARE_SHAPES));
        for pair in bare.into_iter().chain(rest) {
            let mut twin = pair.map(|code| swapped[usize::from(code)]);
            twin.sort_unstable();
            if twin < pair {
                continue;
            }
            for [a, b] in [pair, twin].map(|codes| codes.map(usize::from)) {
                let classes =
                    classifiers.each_mut().map(|side| side.classify(halves[a], halves[b]));
                let entry = Pair {
                    line: 2 * self.shapes.len() as u16,
                    classes: (classes[0] as u32 | (classes[1] as u32) << 16) * 0x1111,
                };
                self.pairs[a << 8 | b] = entry;
                self.pairs[b << 8 | a] = entry;
                self.shapes.push(Shape { halves: [plain[a], plain[b]], classes });
            }
        }
    }
}

fn code(halves: &[Half], half: Half) -> u8 {
    halves.binary_search(&half).expect("every visible half is listed") as u8
}

fn tier_table(has_fouls: bool) -> &'static [Tier; 1 << 16] {
    static BUILT: [OnceLock<Box<[Tier; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    let classes =
        |nibbles: usize| [0, 4, 8, 12].map(|shift| Class::from_nibble(nibbles as u32 >> shift));
    BUILT[usize::from(has_fouls)]
        .get_or_init(|| boxed(|nibbles| Tier::of(classes(nibbles), has_fouls)))
}

/// A large array that is never on the stack.
pub(crate) fn boxed<T, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    let items: Box<[T]> = (0..N).map(item).collect();
    items.try_into().unwrap_or_else(|_| unreachable!("exactly N items were made"))
}
