//! The sentences for what can go wrong in reading and linking machine code.

use super::Message;
use crate::diagnostic::{NativeFinding, NativeProblem};

pub fn problem(problem: &NativeProblem) -> Message {
    match problem {
        NativeProblem::NotBuiltIn => Message::new("this is machine code, which this build does not read")
            .with_help("use a build with the Cargo feature `native`"),
    }
}

pub fn finding(finding: &NativeFinding, subject: &str) -> Message {
    match finding {
        NativeFinding::UndefinedSymbol { module } => Message::new(format!(
            "{module} needs {subject}, and nothing defines it, so the link fails."
        ))
        .with_help("Add the object or the library that defines it."),
        NativeFinding::SignatureMismatch { module } => Message::new(format!(
            "{module} declares {subject} with another signature than its definition has. \
             The linker puts a stub there that traps, so that use does not keep the definition."
        ))
        .with_help("Declare it in one header, and include that on both sides."),
        NativeFinding::CustomSections { bytes, largest } => Message::new(format!(
            "Custom sections take up another {bytes} bytes of {subject}, which no size here counts. \
             The largest is `{largest}`."
        ))
        .with_help("The program runs without them: strip the copy that you ship."),
    }
}
