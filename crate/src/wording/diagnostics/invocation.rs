//! The sentences for what can go wrong in reading a link's recording, options and scripts.

use super::Message;
use crate::base::limits::{MAX_SCRIPT_BYTES, MAX_SCRIPT_READS};
use crate::diagnostic::{
    InvocationProblem, OptionWarning, OptionWarningKind, ScriptProblem, ScriptSyntax, Wanted,
};
use crate::wording::short_name;

const RECORD_AGAIN: &str = "copy it again, or link again with `-Wl,--reproduce=app.tar`";

pub fn problem(problem: &InvocationProblem) -> Message {
    match problem {
        InvocationProblem::CutOffRecording { member } => Message::new(match member {
            Some(member) => format!("this tar is cut off: its last member is {member}"),
            None => "this tar is cut off before its first member".to_owned(),
        })
        .with_help(RECORD_AGAIN),
        InvocationProblem::CorruptRecording { after } => Message::new(match after {
            Some(member) => format!("this tar is corrupt: the header after {member} cannot be read"),
            None => "this tar is corrupt: its first header cannot be read".to_owned(),
        })
        .with_help(RECORD_AGAIN),
        InvocationProblem::NotARecording => Message::new(
            "this tar is not a recorded link: its top folder has no response.txt",
        )
        .with_help("link with lld and `-Wl,--reproduce=app.tar`, or unpack the tar and give its objects"),
        InvocationProblem::OtherLinker => {
            Message::new("this is a recorded link for Mach-O or COFF, and only ELF and WebAssembly are read")
                .with_help("build with `-flto`, and give the bitcode files")
        }
        InvocationProblem::MissingValue { option } => {
            Message::new(format!("the linker option `{option}` needs a value"))
        }
        InvocationProblem::UnbalancedPopState => {
            Message::new("the linker option `--pop-state` has no `--push-state` before it")
        }
        InvocationProblem::NotFound {
            name,
            wanted,
            is_recorded,
        } => not_found(name, wanted, *is_recorded),
        InvocationProblem::ArchiveNamesItself { archive } => {
            Message::new(format!("the thin archive {archive} names itself as a member"))
                .with_help("delete the archive and build it again")
        }
        InvocationProblem::ScriptCycle { name } => Message::new(format!(
            "the linker script {name} is read again from within itself"
        )),
        InvocationProblem::TooManyScripts => Message::new(format!(
            "the linker scripts pass the limit of {MAX_SCRIPT_READS} files or {} MiB, with each counted as often as \
             it is included",
            MAX_SCRIPT_BYTES >> 20
        )),
        InvocationProblem::Script(problem) => script(problem),
    }
}

fn not_found(name: &str, wanted: &Wanted, is_recorded: bool) -> Message {
    let what = match wanted {
        Wanted::File => format!("the file {name}"),
        Wanted::Library => format!("the library `-l{name}`"),
        Wanted::Script => format!("the script {name}"),
        Wanted::MemberOf(archive) => format!("{name}, a member of the thin archive {archive},"),
    };
    if is_recorded {
        Message::new(format!("{what} is not in the recorded link")).with_help(
            "lld records only the files that it finds: see that the link succeeds, and record it again",
        )
    } else {
        Message::new(format!("{what} is not among the inputs"))
            .with_help("give it as an input too: no other file is read")
    }
}

fn script(problem: &ScriptProblem) -> Message {
    Message::new(match problem {
        ScriptProblem::UnclosedComment => "this comment is never closed".to_owned(),
        ScriptProblem::UnclosedQuote => "this quote is never closed".to_owned(),
        ScriptProblem::Unexpected { expected, found } => {
            let found = match found {
                Some(token) => format!("`{}`", short_name(token.as_bytes())),
                None => "the end of the script".to_owned(),
            };
            format!("expected {}, found {found}", syntax(*expected))
        }
    })
}

fn syntax(syntax: ScriptSyntax) -> String {
    let words = match syntax {
        ScriptSyntax::Token(token) => return format!("`{token}`"),
        ScriptSyntax::Command => "a linker script's command or an assignment",
        ScriptSyntax::Name => "a name",
        ScriptSyntax::Expression => "an expression",
        ScriptSyntax::FilePattern => "a pattern for files",
        ScriptSyntax::SectionPattern => "a pattern for sections",
        ScriptSyntax::SectionFlag => "a section flag such as `SHF_WRITE`",
        ScriptSyntax::Language => "`\"C\"` or `\"C++\"`",
        ScriptSyntax::EndOfFile => "the end of the script",
    };
    words.to_owned()
}

pub fn finding(warning: &OptionWarning) -> Message {
    let option = &warning.option;
    let effect = match warning.kind {
        OptionWarningKind::Unknown => {
            return Message::new(format!(
                "lld 22 has no option `{option}`, so the analysis ignores it."
            ));
        }
        OptionWarningKind::RewrittenPath => {
            return Message::new(format!(
                "The script's pattern `{option}` matches no file, since a recording has each path in full. The \
                 real link matched it if that file was written just so."
            ))
            .with_help("Start the pattern with `*`, which matches in any folder.");
        }
        OptionWarningKind::Relocatable => "makes an object for a later link, which decides what stays",
        OptionWarningKind::FoldsCode => {
            "folds identical functions, so the program may be smaller than is shown"
        }
        OptionWarningKind::BinaryInput => {
            "links files as plain data, whose bytes and symbols are left out here"
        }
        OptionWarningKind::JustSymbols => "defines the symbols of another file, which are undefined here",
        OptionWarningKind::RemapsInputs => "puts other files in the place of some inputs",
        OptionWarningKind::SecureGateways => {
            "keeps the entry functions of secure code, and adds gateways to them"
        }
        OptionWarningKind::Partitions => "splits the program into partitions, each with roots of its own",
    };
    Message::new(format!("`{option}` {effect}. The analysis does not follow it."))
}
