//! The sentences for what can go wrong in linking modules.

use super::Message;
use crate::diagnostic::{
    ArrayProperty, ComdatConflict, DuplicateTypeCause, LinkConflict, LinkFinding, LinkFindingKind,
    LinkProblem,
};

pub fn problem(problem: &LinkProblem) -> Message {
    match problem {
        LinkProblem::TooLarge => Message::new("the modules together are larger than 4 GiB"),
    }
}

pub fn finding(finding: &LinkFinding, subject: &str) -> Message {
    let first_module = &finding.first_module;
    let second_module = &finding.second_module;
    match &finding.kind {
        LinkFindingKind::DuplicateSymbol => Message::new(format!(
            "{subject} is defined in both {first_module} and {second_module}, and neither gives way. \
             The analysis uses the first."
        ))
        .with_help(
            "Keep one definition, or make them local or `inline`. If these are two programs, or two builds of one, \
             give them one at a time.",
        ),
        LinkFindingKind::DuplicateType { first, cause } => {
            let cause = duplicate_type_cause(*cause);
            let text = format!(
                "Linking kept {first} of {first_module} and {subject} of {second_module} although they have one \
                 shape. {}",
                cause.text
            );
            Message { text, ..cause }
        }
        LinkFindingKind::Conflict(kind) => Message::new(format!(
            "{} llvm-link refuses this; the analysis goes on with the first.",
            conflict(*kind, subject, first_module, second_module)
        ))
        .with_help("Build all modules from the same sources with the same options."),
    }
}

fn duplicate_type_cause(cause: DuplicateTypeCause) -> Message {
    match cause {
        DuplicateTypeCause::Unseen => Message::new("The linker did not see the second when it paired types by name.")
            .with_help("The rule `reader-types` lets the linker see the types in function bodies that it has not read."),
        DuplicateTypeCause::Opaque => {
            Message::new("It is or holds an opaque type, and with `pair-opaque-types` off those never merge.").with_help(
                "Give the opaque type its definition in each module, or declare the global with a plain type such as \
                 `i8`.",
            )
        }
        DuplicateTypeCause::Unpaired => Message::new(
            "Their names did not pair them, and a recursive or opaque type never merges by structure.",
        )
        .with_help("Link the module that uses the type first, so that its copy keeps the plain name."),
    }
}

fn conflict(conflict: LinkConflict, subject: &str, first_module: &str, second_module: &str) -> String {
    match conflict {
        LinkConflict::Flag { name, first, second } => {
            format!("The flag `{name}` is {first} in {first_module} but {second} in {second_module}.")
        }
        LinkConflict::Comdat(conflict) => {
            let difference = comdat_difference(conflict);
            format!("The comdats {subject} of {first_module} and {second_module} {difference}.")
        }
        LinkConflict::AppendingArray(property) => {
            let property = array_property(property);
            format!(
                "The appending arrays {subject} of {first_module} and {second_module} differ in {property}."
            )
        }
    }
}

fn comdat_difference(conflict: ComdatConflict) -> String {
    match conflict {
        ComdatConflict::Selections { first, second } => {
            format!("are `{first}` and `{second}`, which do not mix")
        }
        ComdatConflict::NoKeyVariable => {
            "are chosen by size or content, but no variable has their name".to_owned()
        }
        ComdatConflict::Sizes => "are `samesize`, but differ in size".to_owned(),
        ComdatConflict::Contents => "are `exactmatch`, but differ in content".to_owned(),
    }
}

fn array_property(property: ArrayProperty) -> &'static str {
    match property {
        ArrayProperty::ElementType => "element type",
        ArrayProperty::Flags => "constness, visibility or `unnamed_addr`",
        ArrayProperty::Alignment => "alignment",
        ArrayProperty::Section => "section",
        ArrayProperty::AddressSpace => "address space",
    }
}
