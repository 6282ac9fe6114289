//! Narrowing a selection down by one test.
//!
//! A group of entities is tested before any is moved, so no test waits for the verdict on the one before, and a verdict is
//! never a branch.

use dps_model::range::IntRange;
use dps_world::{EntityId, MIN_SCORE_RUN, ObjectiveId, World};

use super::Selection;

/// The most entities whose verdicts fit one word.
const GROUP: usize = 64;

/// How many entities were tested, and which passed.
enum Verdicts {
    All(usize),
    /// A bit for each, the lowest for the first.
    Some(usize, u64),
}

/// Keeps the entities that pass.
#[inline(always)]
pub fn keep(entities: &mut Selection, mut passes: impl FnMut(EntityId) -> bool) {
    keep_groups(entities, |left| verdicts(left, GROUP, &mut passes));
}

/// Keeps the entities whose having a score in `range` is as `expected`.
#[inline(never)]
pub fn keep_by_score(
    world: &World,
    entities: &mut Selection,
    objective: ObjectiveId,
    range: IntRange,
    expected: bool,
) {
    let (min, mut score_of) = (range.min.unwrap_or(i32::MIN), world.entity_scores(objective));
    let width = range.max.unwrap_or(i32::MAX).abs_diff(min);
    let is_in = |score: i32| score.wrapping_sub(min).cast_unsigned() <= width;
    // Counting is far quicker than saying which, but is wasted where some pass and some do not.
    let mut reach = usize::MAX;
    keep_groups(entities, |left| {
        let Some(scores) = world.score_run(objective, &left[..left.len().min(reach)]) else {
            return verdicts(left, 2 * MIN_SCORE_RUN, |id| score_of(id).is_some_and(is_in) == expected);
        };
        let inside = scores.iter().map(|&score| u32::from(is_in(score))).sum::<u32>() as usize;
        if (1..scores.len()).contains(&inside) {
            reach = GROUP;
            return verdicts(scores, GROUP, |score| is_in(score) == expected);
        }
        if (inside > 0) == expected { Verdicts::All(scores.len()) } else { Verdicts::Some(scores.len(), 0) }
    });
}

/// Tests the first of `things`: at least one, and at `most` a [`GROUP`].
#[inline(always)]
fn verdicts<T: Copy>(things: &[T], most: usize, mut passes: impl FnMut(T) -> bool) -> Verdicts {
    let group = &things[..things.len().min(most)];
    let bits = group.iter().rfold(0, |bits, &thing| bits * 2 + u64::from(passes(thing)));
    if bits == u64::MAX >> (GROUP - group.len()) {
        Verdicts::All(group.len())
    } else {
        Verdicts::Some(group.len(), bits)
    }
}

/// `test` is given the entities that are left, and gives its verdicts on the first of them.
#[inline(always)]
fn keep_groups(entities: &mut Selection, mut test: impl FnMut(&[EntityId]) -> Verdicts) {
    let ids = entities.as_mut_slice();
    let (mut first, mut kept) = (0, 0);
    while first < ids.len() {
        first += match test(&ids[first..]) {
            Verdicts::All(len) => {
                if kept != first {
                    ids.copy_within(first..first + len, kept);
                }
                kept += len;
                len
            }
            Verdicts::Some(len, mut passing) => {
                while passing != 0 {
                    ids[kept] = ids[first + passing.trailing_zeros() as usize];
                    (kept, passing) = (kept + 1, passing & (passing - 1));
                }
                len
            }
        };
    }
    entities.truncate(kept);
}
