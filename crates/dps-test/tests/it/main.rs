//! The crate from outside.

mod assertions;
mod files;
mod manifests;
mod quick_test;
