//! Compiles the loops for instructions that a processor may lack.

/// The [`Kernels`](super::Kernels) over a vector type, if the processor has all the features named.
macro_rules! kernels_with {
    ($vector:ty, $($feature:tt),+) => {{
        use super::{Ranking, Scene, Summaries, Accumulator};
        use crate::board::Bitboard;

        $(#[target_feature(enable = $feature)])+
        fn update(scene: &Scene<'_>, number: usize, sums: &mut Accumulator) {
            super::cells::update::<$vector>(scene, number, sums);
        }

        $(#[target_feature(enable = $feature)])+
        fn value(scene: &Scene<'_>, sums: &Accumulator, summaries: &mut Summaries) -> i32 {
            super::value::value::<$vector>(scene, sums, summaries)
        }

        $(#[target_feature(enable = $feature)])+
        fn policy(
            scene: &Scene<'_>,
            summaries: &Summaries,
            moves: &Bitboard,
            ranking: Ranking<'_>,
        ) -> usize {
            super::policy::policy::<$vector>(scene, summaries, moves, ranking)
        }

        ($(is_x86_feature_detected!($feature))&&+).then_some(Kernels {
            // SAFETY: the processor has these instructions.
            update: |scene, number, sums| unsafe { update(scene, number, sums) },
            // SAFETY: as above.
            value: |scene, sums, summaries| unsafe { value(scene, sums, summaries) },
            // SAFETY: as above.
            policy: |scene, summaries, moves, ranking| unsafe {
                policy(scene, summaries, moves, ranking)
            },
        })
    }};
}

pub(super) use kernels_with;
