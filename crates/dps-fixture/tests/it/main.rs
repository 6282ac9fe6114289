//! Fixtures and saves, tested from outside.

mod fixtures;
mod saves;
mod support;
