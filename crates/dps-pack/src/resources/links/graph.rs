//! Cycles in a directed graph, given as the successors of each node. Packs choose its size, so nothing recurses.

use std::collections::VecDeque;
use std::ops::ControlFlow;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Pending,
    /// It is at this position of the path being followed.
    Open(usize),
    Done,
}

/// Shows `found` a cycle for each edge that closes one, until it breaks. The last node leads back to the first.
pub(super) fn find_cycles<T>(
    graph: &[Vec<usize>],
    mut found: impl FnMut(&[usize]) -> ControlFlow<T>,
) -> Option<T> {
    let mut visits = vec![Visit::Pending; graph.len()];
    for root in 0..graph.len() {
        if visits[root] != Visit::Pending {
            continue;
        }
        let (mut path, mut untried) = (vec![root], vec![graph[root].iter()]);
        visits[root] = Visit::Open(0);
        while let Some(successors) = untried.last_mut() {
            match successors.next().map(|&next| (next, visits[next])) {
                Some((next, Visit::Pending)) => {
                    visits[next] = Visit::Open(path.len());
                    path.push(next);
                    untried.push(graph[next].iter());
                }
                Some((_, Visit::Open(start))) => {
                    if let ControlFlow::Break(result) = found(&path[start..]) {
                        return Some(result);
                    }
                }
                Some((_, Visit::Done)) => {}
                None => {
                    visits[path.pop()?] = Visit::Done;
                    untried.pop();
                }
            }
        }
    }
    None
}

/// For each node, whether one of `starts` leads to it.
pub(super) fn reached_from(graph: &[Vec<usize>], mut starts: Vec<usize>) -> Vec<bool> {
    let mut is_reached = vec![false; graph.len()];
    while let Some(node) = starts.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            starts.extend(&graph[node]);
        }
    }
    is_reached
}

/// The nodes of a shortest way from `start` to `end`, with both.
pub(super) fn shortest_path(graph: &[Vec<usize>], start: usize, end: usize) -> Vec<usize> {
    let mut came_from = vec![None; graph.len()];
    let mut frontier = VecDeque::from([start]);
    while let Some(node) = frontier.pop_front().filter(|&node| node != end) {
        for &next in graph[node].iter().filter(|&&next| next != start) {
            if came_from[next].is_none() {
                came_from[next] = Some(node);
                frontier.push_back(next);
            }
        }
    }
    let mut path: Vec<_> = std::iter::successors(Some(end), |&node| came_from[node]).collect();
    path.reverse();
    path
}
