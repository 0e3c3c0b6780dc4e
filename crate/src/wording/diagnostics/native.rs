//! The sentences for what can go wrong in reading and linking machine code.

use super::Message;
use crate::base::Format;
use crate::diagnostic::{NativeFinding, NativeProblem};

pub fn problem(problem: &NativeProblem) -> Message {
    match problem {
        NativeProblem::NotBuiltIn => {
            Message::new("this needs a linker's rules, which this build does not have")
                .with_help("use a build with the Cargo feature `native`")
        }
        NativeProblem::RecordingAmongInputs(name) => Message::new(format!(
            "{name} is a recorded link, which holds all of its inputs"
        ))
        .with_help("give it by itself"),
        NativeProblem::OnlyForLld(name) => {
            Message::new(format!("llvm-link has no use for {name}")).with_help("link by lld's rules")
        }
        NativeProblem::ProgramAmongObjects => {
            Message::new("this is a finished program, which cannot be linked again")
                .with_help("give it by itself")
        }
        NativeProblem::NotForThisLinker => {
            Message::new("this is no object, archive or library of the format that is being linked")
        }
        NativeProblem::NoSections => Message::new("this program has no section headers")
            .with_help("give it as the linker wrote it, before it was stripped or packed"),
        NativeProblem::NoObjects => Message::new("the link has no object file"),
    }
}

pub fn finding(finding: &NativeFinding, subject: &str) -> Message {
    match finding {
        NativeFinding::UndefinedSymbol { module } => {
            Message::new(format!("{module} needs {subject}, and no input defines it."))
                .with_help("Add the object or the library that does. What that keeps is not counted here.")
        }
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
        NativeFinding::MissingEntry => Message::new(format!("The entry point `{subject}` is not defined, so it keeps nothing.")),
        NativeFinding::MissingExport => Message::new(format!("The export `{subject}` is not defined, so it keeps nothing.")),
        NativeFinding::StrandedOverride { member, weak_module } => Message::new(format!(
            "The weak {subject} in {weak_module} wins over the strong one in {member}, since nothing asks for that \
             archive member."
        ))
        .with_help("Link the object itself, or take its archive with the linker's --whole-archive."),
        NativeFinding::StrandedConstructor { member } => Message::new(format!(
            "The constructor {subject} never runs, since nothing asks for the archive member {member}."
        ))
        .with_help("If it should, link the object itself, or take its archive with the linker's --whole-archive."),
        NativeFinding::SharedSection { module, functions } => {
            let help = if subject.starts_with(".text") {
                "Compile with -ffunction-sections, so that each function can go by itself."
            } else {
                "Give each function a section name of its own, as -ffunction-sections does for the rest."
            };
            Message::new(format!(
                "The section {subject} of {module} holds {functions} functions, and the linker keeps all or none."
            ))
            .with_help(help)
        }
    }
}

/// Empty for an ordinary object.
pub fn kind_of_link_input(format: Format) -> &'static str {
    match format {
        Format::SharedLibrary => "shared library",
        Format::Bitcode => "bitcode",
        _ => "",
    }
}
