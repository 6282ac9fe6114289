//! Holds each fast path equal to the plain one.

mod compute;
mod fill;
mod hoppers;
mod machine;
mod macros;
