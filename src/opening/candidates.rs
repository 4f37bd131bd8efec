//! Stones that might make a position level.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::game::{Point, Position, Random, Symmetry};

/// `count` different empty points, each within a random reach of an earlier stone. On an empty
/// board the first may be anywhere, since most level starts are near an edge.
pub(crate) fn random_stones(position: &Position, count: usize, random: &mut Random) -> Vec<Point> {
    let size = position.size();
    let mut stones: Vec<Point> = position.stones().map(|(point, _)| point).collect();
    let known = stones.len();
    while stones.len() < (known + count).min(size.area()) {
        let next = match stones.choose(random) {
            Some(&anchor) => {
                let reach = [2, 2, 3, 3, 4, 6][random.random_range(0..6_u8) as usize];
                let [dx, dy] = [(); 2].map(|()| random.random_range(-reach..=reach));
                size.offset(anchor, dx, dy)
            }
            None => Some(Point::new(
                random.random_range(0..size.width()),
                random.random_range(0..size.height()),
            )),
        };
        stones.extend(next.filter(|point| !stones.contains(point)));
    }
    stones.split_off(known)
}

/// Every way to add one stone, or two, with one of each set of mirror images. Both stones of a pair
/// are near the others: a far one is only a pass, and there would be too many of them.
pub(crate) fn continuations(position: &Position, count: usize) -> Vec<Vec<Point>> {
    const NEAR: u8 = 4;
    let empty = || position.grid().empty_points();
    let is_near =
        |point: &Point| position.stones().any(|(stone, _)| stone.distance(*point) <= NEAR);
    let mut all: Vec<Vec<Point>> = if count == 1 {
        empty().map(|point| vec![point]).collect()
    } else if position.stones().next().is_none() {
        let pairs = empty().flat_map(|a| empty().map(move |b| vec![a, b]));
        pairs.filter(|pair| (1..=NEAR).contains(&pair[0].distance(pair[1]))).collect()
    } else {
        let near: Vec<Point> = empty().filter(is_near).collect();
        near.iter()
            .flat_map(|&a| near.iter().filter(move |&&b| a != b).map(move |&b| vec![a, b]))
            .collect()
    };
    let symmetries = Symmetry::fixing(position.grid());
    all.retain(|stones| {
        let image = |symmetry: &Symmetry| {
            stones.iter().map(|&stone| symmetry.apply(stone, position.size())).collect::<Vec<_>>()
        };
        symmetries[1..].iter().all(|symmetry| *stones <= image(symmetry))
    });
    all
}
