//! Pairing the elements of two NBT lists, so that an insertion or a removal in a long one is one difference.

use std::ops::Range;

/// The longest list that is compared by index.
pub(crate) const MAX_INDEXED_LIST: usize = 64;

/// The steps that the search for an alignment may take, for each element. It keeps a comparison linear.
const STEPS_PER_ELEMENT: usize = 16;

/// An old element and the new one in its place, by their indexes. One of them may be absent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) old: Option<usize>,
    pub(crate) new: Option<usize>,
}

impl Pair {
    /// A removal is reported at its old index, and anything else at the new one.
    pub(crate) fn index(self) -> usize {
        self.new.or(self.old).unwrap_or_default()
    }
}

/// The pairs that differ.
pub(crate) fn align<T: PartialEq>(old: &[T], new: &[T]) -> Vec<Pair> {
    let differing = |pairs: &mut dyn Iterator<Item = Pair>| -> Vec<Pair> {
        pairs.filter(|pair| pair.old.map(|index| &old[index]) != pair.new.map(|index| &new[index])).collect()
    };
    if old.len().max(new.len()) <= MAX_INDEXED_LIST {
        return differing(&mut side_by_side(0..old.len(), 0..new.len()));
    }
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let same_at_end = ends.take_while(|(old, new)| old == new).count();
    let (old_end, new_end) = (old.len() - same_at_end, new.len() - same_at_end);

    let in_place = differing(&mut side_by_side(start..old_end, start..new_end));
    if in_place.len() <= old_end.abs_diff(new_end).max(1) {
        return in_place;
    }
    let budget = STEPS_PER_ELEMENT * (old.len() + new.len());
    let from_start = |range: Range<usize>| start + range.start..start + range.end;
    let aligned = shortest_edits(&old[start..old_end], &new[start..new_end], budget).map(|hunks| {
        let mut pairs =
            hunks.into_iter().flat_map(|[old, new]| side_by_side(from_start(old), from_start(new)));
        differing(&mut pairs)
    });
    aligned.filter(|aligned| aligned.len() < in_place.len()).unwrap_or(in_place)
}

fn side_by_side(mut old: Range<usize>, mut new: Range<usize>) -> impl Iterator<Item = Pair> {
    std::iter::from_fn(move || {
        Some(Pair { old: old.next(), new: new.next() }).filter(|pair| pair.old.or(pair.new).is_some())
    })
}

/// A stretch of old elements, and the new ones in their place.
type Hunk = [Range<usize>; 2];

/// Myers' algorithm, which gives up after `budget` steps.
fn shortest_edits<T: PartialEq>(old: &[T], new: &[T], mut budget: usize) -> Option<Vec<Hunk>> {
    // How many old elements are passed, at best, after so many edits of which so many are removals.
    let mut reached: Vec<Vec<usize>> = Vec::new();
    loop {
        let (edits, mut row) = (reached.len(), Vec::new());
        for removals in 0..=edits {
            let x = reached.last().map_or(0, |earlier| last_edit(earlier, removals).0);
            let y = x + edits - 2 * removals;
            let same = old.iter().skip(x).zip(new.iter().skip(y)).take_while(|(old, new)| old == new).count();
            if x + same >= old.len() && y + same >= new.len() {
                return Some(hunks(&reached, removals));
            }
            budget = budget.checked_sub(1 + same)?;
            row.push(x + same);
        }
        reached.push(row);
    }
}

/// How many old elements are passed just after the best last edit, and whether that is a removal.
fn last_edit(earlier: &[usize], removals: usize) -> (usize, bool) {
    let by_removal = removals.checked_sub(1).map(|fewer| (earlier[fewer] + 1, true));
    let by_insertion = earlier.get(removals).map(|&x| (x, false));
    by_removal.max(by_insertion).unwrap_or_default()
}

/// Follows the edits back from the end, joining those that touch.
fn hunks(reached: &[Vec<usize>], mut removals: usize) -> Vec<Hunk> {
    let mut hunks: Vec<Hunk> = Vec::new();
    for earlier in reached.iter().rev() {
        let (x, is_removal) = last_edit(earlier, removals);
        let y = x + earlier.len() - 2 * removals;
        let [old, new] = if is_removal { [x - 1..x, y..y] } else { [x..x, y - 1..y] };
        removals -= usize::from(is_removal);
        match hunks.last_mut() {
            Some([later_old, later_new]) if (later_old.start, later_new.start) == (x, y) => {
                (later_old.start, later_new.start) = (old.start, new.start);
            }
            _ => hunks.push([old, new]),
        }
    }
    hunks
}
