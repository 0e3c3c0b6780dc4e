//! The sentences for what can go wrong in reading IR text.

use super::Message;
use crate::diagnostic::{
    Expected, Found, MissingName, MissingNames, NameKind, OldSyntax, TemplateParameter, TextFinding,
    TextProblem, WordRole,
};
use crate::rules::{NEWEST, OLDEST};
use crate::wording::grammar::{first_few, listed};

pub fn problem(problem: &TextProblem) -> Message {
    match problem {
        TextProblem::Unexpected {
            expected,
            found,
            suggestion,
        } => {
            let mut message = Message::new(format!(
                "expected {}, found {}",
                expected_text(*expected),
                found_text(found)
            ));
            message.help = suggestion.map(did_you_mean);
            message
        }
        TextProblem::OldSyntax(syntax) => old_syntax(*syntax),
        TextProblem::SymbolDefinedTwice { name, first_line } => {
            Message::new(format!("{name} is defined twice, first on line {first_line}"))
        }
        TextProblem::TypeDefinedTwice(name) => {
            Message::new(format!("the type {name} is defined twice, or used too early"))
        }
        TextProblem::ComdatDefinedTwice(name) => Message::new(format!("the comdat {name} is defined twice")),
        TextProblem::NodeDefinedTwice(name) => Message::new(format!("{name} is defined twice")),
    }
}

fn old_syntax(syntax: OldSyntax) -> Message {
    let (what, last_version, today) = match syntax {
        OldSyntax::LoadWithoutType => ("`load` without a result type", "3.6", "load i32, i32* %p"),
        OldSyntax::GepWithoutType => (
            "`getelementptr` without an element type",
            "3.6",
            "getelementptr %T, %T* %p, …",
        ),
        OldSyntax::AliasWithoutType => ("`alias` without a value type", "3.7", "alias i32, i32* @g"),
        OldSyntax::TypedMetadata => ("`metadata` in front of a node's definition", "3.5", "!0 = !{…}"),
    };
    Message::new(format!("{what} is the syntax of LLVM {last_version} and older")).with_help(format!(
        "write it as in `{today}`, or compile the source again with a newer LLVM"
    ))
}

fn expected_text(expected: Expected) -> String {
    let text = match expected {
        Expected::Token(spelling) => return format!("`{spelling}`"),
        Expected::OneOf(spellings) => {
            let quoted: Vec<String> = spellings.iter().map(|spelling| format!("`{spelling}`")).collect();
            return listed(&quoted, "or");
        }
        Expected::CommaOr(bracket) => return format!("`,` or `{bracket}`"),
        Expected::AddressSpace => "an address space",
        Expected::Arguments => "`(` and the arguments",
        Expected::AttributeGroupNumber => "`#` and a number",
        Expected::AttributeOrEnd => "an attribute or `}`",
        Expected::BlockName => "the name of a block",
        Expected::BundleTag => "the tag of an operand bundle",
        Expected::ClosingBracket => "a closing bracket",
        Expected::ComdatName => "a name that starts with `$`",
        Expected::ComdatInParentheses => "`(` and the name of a comdat",
        Expected::Constraints => "the constraints",
        Expected::Definition => "a definition, such as `define …`, `@name = …` or `%name = type …`",
        Expected::EndOfInstruction => "the end of the instruction",
        Expected::Flag => "a flag",
        Expected::FunctionBody => "`{` and the function's body",
        Expected::FunctionName => "the name of a function",
        Expected::GlobalName => "a name that starts with `@`",
        Expected::InstructionOrEnd => "an instruction or `}`",
        Expected::MetadataNode => "a metadata node",
        Expected::SelectionKind => "a selection kind, such as `any`",
        Expected::String => "a string",
        Expected::SummaryKind => "the kind of a summary entry",
        Expected::Type => "a type",
        Expected::Value => "a value",
        Expected::VariableProperty => "a property such as `align`, `section` or `comdat`",
        Expected::VectorLength => "the number of elements",
        Expected::WholeNumber => "a whole number",
    };
    text.to_owned()
}

fn found_text(found: &Found) -> String {
    match found {
        Found::Token(spelling) => format!("`{}`", spelling.replace(char::is_control, " ")),
        Found::Character(character) => format!("`{}`", character.escape_debug()),
        Found::ByteThatIsNotUtf8 => "a byte that is not UTF-8".to_owned(),
        Found::UnclosedString => "a string that is never closed".to_owned(),
        Found::EndOfText => "the end of the text".to_owned(),
    }
}

fn did_you_mean(keyword: &str) -> String {
    format!("Did you mean `{keyword}`?")
}

pub fn finding(finding: &TextFinding, subject: &str) -> Message {
    match finding {
        TextFinding::MissingNames(kind, missing) => missing_names(*kind, missing),
        TextFinding::UndefinedAttributeGroups(missing) => Message::new(format!(
            "{} An undefined group counts as empty, as in LLVM.",
            never_defined("attribute group", missing)
        ))
        .with_help(
            "If a filter took the groups out, or the text is cut off before them, give the whole module.",
        ),
        TextFinding::UndefinedType { used_by, suggestion } => {
            undefined_type(subject, used_by.as_ref(), suggestion.as_deref())
        }
        TextFinding::RepeatedName { count } => Message::new(format!(
            "{count} definitions are called {subject}. They count as one, alive if any of them is"
        ))
        .with_help("Switch demangling off to tell them apart."),
        TextFinding::UnknownWord {
            role,
            uses,
            suggestion,
            unreported,
        } => {
            let mut text = format!(
                "`{subject}` is no {} of LLVM {OLDEST} to {NEWEST}",
                role_noun(*role)
            );
            if *uses > 1 {
                text += &format!(" ({uses} times)");
            }
            text += "; whatever it names counts as used";
            if *unreported > 0 {
                text += &format!(". {unreported} more unknown words follow");
            }
            let help = match suggestion {
                Some(keyword) => did_you_mean(keyword),
                None => {
                    "If it comes from a newer LLVM or a fork, check what it means for the symbols near it."
                        .into()
                }
            };
            Message::new(text).with_help(help)
        }
    }
}

fn missing_names(kind: NameKind, missing: &MissingNames) -> Message {
    let (noun, consequence) = match kind {
        NameKind::Global => (
            "global",
            "A missing global counts as a declaration; its definition could keep more alive.",
        ),
        NameKind::MetadataNode => (
            "metadata node",
            "Metadata keeps no global alive, but it can retain a type or decide which vtable slots go.",
        ),
        NameKind::Comdat => (
            "comdat",
            "A missing comdat counts as `any`; it could have more members.",
        ),
        NameKind::AttributeGroup => (
            "attribute group",
            "Attributes keep no global alive under GlobalDCE, but one can retain a type. Their absence shows \
             that the text was filtered, so more may be missing.",
        ),
        NameKind::Local => (
            "local name",
            "If lines are missing from a function, what they use may be alive after all.",
        ),
        NameKind::Type => (
            "type",
            "A missing type counts as opaque, so the types of its fields may be retained after all.",
        ),
    };
    let mut help = String::new();
    for MissingName { name, suggestion } in &missing.first {
        if let Some(suggestion) = suggestion {
            help += &format!("For {name}, did you mean {suggestion}? ");
        }
    }
    help += "Give the whole module, with any output filters switched off.";
    Message::new(format!("{} {consequence}", never_defined(noun, missing))).with_help(help)
}

fn never_defined(noun: &str, missing: &MissingNames) -> String {
    let names: Vec<String> = missing.first.iter().map(|first| first.name.clone()).collect();
    let list = first_few(&names, names.len(), missing.count);
    if missing.count == 1 {
        format!("The {noun} {list} is used but never defined.")
    } else {
        format!("The {noun}s {list} are used but never defined.")
    }
}

fn undefined_type(name: &str, used_by: Option<&TemplateParameter>, suggestion: Option<&str>) -> Message {
    let mut text = format!("{name} is used");
    if let Some(parameter) = used_by {
        text += " by the template parameter ";
        text += parameter.name.as_deref().unwrap_or("without a name");
    }
    text += " but never defined, so `llvm-as` rejects the module";
    let help = match suggestion {
        Some(suggestion) => format!("Did you mean {suggestion}?"),
        None if used_by.is_some() => format!(
            "The compiler's printer missed the type in debug information. Add `{name} = type {{ … }}`, or emit \
             bitcode."
        ),
        None => format!("Add `{name} = type {{ … }}`. Until then it counts as opaque."),
    };
    Message::new(text).with_help(help)
}

fn role_noun(role: WordRole) -> &'static str {
    match role {
        WordRole::Attribute => "attribute",
        WordRole::ComdatKind => "comdat kind",
        WordRole::Constant => "constant",
        WordRole::DebugRecord => "debug record",
        WordRole::Flag => "flag",
        WordRole::Instruction => "instruction",
        WordRole::Keyword => "keyword",
        WordRole::MetadataField => "metadata field",
        WordRole::MetadataNode => "metadata node",
        WordRole::ModuleProperty => "module property",
        WordRole::Type => "type",
    }
}
