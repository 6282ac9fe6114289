//! Where a walk is.

use dps_source::json::{Path, Step};

/// The way to a value, which becomes a [`Path`] only for a problem.
#[derive(Clone, Copy)]
pub(crate) enum Trail<'a> {
    Root,
    Value(&'a Trail<'a>, &'a str),
    /// To a key itself.
    Key(&'a Trail<'a>, &'a str),
    Element(&'a Trail<'a>, usize),
}

impl Trail<'_> {
    pub(crate) fn path(&self) -> Path {
        let mut steps = Vec::new();
        let mut trail = self;
        loop {
            let (outer, step) = match *trail {
                Self::Root => break,
                Self::Value(outer, key) | Self::Key(outer, key) => (outer, Step::Key(key.into())),
                Self::Element(outer, index) => (outer, Step::Index(index)),
            };
            steps.push(step);
            trail = outer;
        }
        steps.reverse();
        Path(steps)
    }
}
