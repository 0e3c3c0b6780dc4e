//! Links of machine code: each rule, random links that lld judges, finished programs and bad input.

mod bad_input;
mod explanations;
mod finished;
mod generator;
mod random;
mod rules;
pub mod toolchain;
