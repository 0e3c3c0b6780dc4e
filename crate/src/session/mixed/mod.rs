//! Bitcode in a link: IR and machine code as one program, resolved as lld resolves it.
//!
//! The two languages know nothing of each other. The linker takes each `bitcode` file as an object whose symbols
//! are stand-ins, and its choices `link` the IR. A name that both sides have becomes one of the program's `items`.
//! A collection then goes as in lld: LLVM's pass runs with what is `visible` from outside, and the linker's marking
//! goes on through the IR that is left (`mark`).

mod bitcode;
mod collection;
mod edges;
mod findings;
mod items;
mod link;
mod mark;
mod program;
mod reduce;
mod sources;
mod visible;

pub use bitcode::BitcodeReader;
pub use collection::MixedCollection;
pub use link::MixedProgram;
