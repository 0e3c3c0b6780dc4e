//! The sentences for what can be wrong with the options, or with a question.

use super::Message;
use crate::base::printable;
use crate::diagnostic::{Advice, QuestionProblem, Unprunable};
use crate::rules::{NEWEST, OLDEST};

/// How many characters of what the user typed are repeated.
const LONGEST_QUOTE: usize = 200;

pub fn problem(problem: &QuestionProblem) -> Message {
    let quote = |text: &str| printable(text, LONGEST_QUOTE);
    match problem {
        QuestionProblem::NoInput => Message::new("there is no input"),
        QuestionProblem::NoSuchInput(index) => Message::new(format!("there is no input {index}")),
        QuestionProblem::NothingLoaded => Message::new("nothing has been loaded").with_help("Call `load` first."),
        QuestionProblem::InvalidArgument(cause) => Message::new(format!("an argument is not valid: {cause}")),
        QuestionProblem::UnknownVersion(version) => Message::new(format!("the rules of LLVM {version} are not known"))
            .with_help(format!("choose a version from {OLDEST} to {NEWEST}")),
        QuestionProblem::UnknownRule { name, .. } => {
            Message::new(format!("there is no rule `{}`", quote(name))).with_advice(Advice::ListRules)
        }
        QuestionProblem::RuleOnAndOff(name) => Message::new(format!("the rule `{name}` is switched both on and off")),
        QuestionProblem::NoStages => Message::new("no input has stages to choose from")
            .with_help("stages come from `opt -print-after-all -print-module-scope`")
            .with_advice(Advice::ResetStage),
        QuestionProblem::ValueTreeAmongModules(name) => {
            Message::new(format!("{} is a value tree, and those cannot be linked", quote(name)))
                .with_help("give one value tree at a time, or compare two").with_advice(Advice::Compare)
        }
        QuestionProblem::OnlyMachineCode(name) => Message::new(format!("there is no bitcode in {}", quote(name))).with_help(
            "link by lld's rules, which take machine code, or compile with `-flto` (clang) or `-C embed-bitcode=yes` (rustc; with Cargo, set `lto` in the profile)",
        ),
        QuestionProblem::UnknownName { name, cut, .. } => {
            in_cut(format!("no symbol or type is called `{}`", quote(name)), *cut)
        }
        QuestionProblem::AmbiguousName { name, cut, .. } => {
            in_cut(format!("`{}` can mean more than one thing", quote(name)), *cut)
        }
        QuestionProblem::UnmatchedGlob { glob, .. } => Message::new(format!("no symbol matches `{}`", quote(glob))),
        QuestionProblem::TypeInCut { ty, cut } => {
            Message::new(format!("{ty} is a type, and only references between symbols can be cut"))
                .with_advice(Advice::RemoveCut(*cut))
        }
        QuestionProblem::NotAlive(name) => Message::new(format!("`{}` is not alive", quote(name))),
        QuestionProblem::NoSuchRegion(id) => Message::new(format!("the map has no region `{}`", quote(id))),
        QuestionProblem::NoSuchFinding(code) => Message::new(format!("there is no finding `{code}` to reduce")),
        QuestionProblem::NoSuchMeasure { measure, available } => no_such_measure(measure, available),
        QuestionProblem::InvalidAmount(amount) => Message::new(format!("`{}` is not an amount", quote(amount)))
            .with_help("write a whole number, bytes such as `2kB` or `64KiB`, or for growth a share such as `1.5%`"),
        QuestionProblem::AmountInBytes { amount, measure } => {
            Message::new(format!("`{}` is in bytes, but the measure is `{measure}`", quote(amount)))
                .with_help("write a number without a unit, or choose a measure that counts bytes")
        }
        QuestionProblem::PercentOfNothing => Message::new("a percentage can only limit growth")
            .with_help("write the size as a whole number, or as bytes such as `64KiB`"),
        QuestionProblem::NoValues => Message::new("only a Decl of a value tree has values to show"),
        QuestionProblem::NeedsIr => Message::new("this needs IR, and the input is machine code")
            .with_help("get IR with `clang -S -emit-llvm FILE.c` or `rustc --emit=llvm-ir FILE.rs`"),
        QuestionProblem::NeedsRelocations => Message::new("this needs references, and the program has no relocations")
            .with_help(
                "link it with `-Wl,--emit-relocs` and do not strip it, or record the link with lld's \
                 `-Wl,--reproduce=app.tar`",
            ),
        QuestionProblem::NotText => Message::new("this input is not text"),
        QuestionProblem::CannotPrune { input, pass, keep, may_remove_more } => {
            cannot_prune(*input, pass, keep, *may_remove_more)
        }
        QuestionProblem::FindingHasNoSkeleton(code) => {
            Message::new(format!("`{code}` is about the inputs as they are, and has no skeleton"))
        }
        QuestionProblem::NoSkeleton { item, status } => {
            Message::new(format!("no skeleton was found in which {item} is {status} for the same reason"))
                .with_help("a permalink can hold the whole input")
                .with_advice(Advice::Share)
        }
    }
}

fn no_such_measure(measure: &str, available: &[&str]) -> Message {
    let choices: Vec<String> = available.iter().map(|name| format!("`{name}`")).collect();
    let mut help = format!("choose {}", crate::wording::grammar::listed(&choices, "or"));
    if !available.contains(&"file") {
        help += "; only machine code has bytes in the file and in RAM";
    }
    Message::new(format!("the inputs have no measure `{measure}`")).with_help(help)
}

fn in_cut(text: String, cut: Option<usize>) -> Message {
    match cut {
        Some(index) => Message::new(format!("in a cut, {text}")).with_advice(Advice::RemoveCut(index)),
        None => Message::new(text),
    }
}

fn cannot_prune(input: Unprunable, pass: &str, keep: &[String], may_remove_more: bool) -> Message {
    let (what, conversion, file) = match input {
        Unprunable::SeveralModules => (
            "several modules",
            "llvm-link -S FILE... -o linked.ll",
            "linked.ll",
        ),
        Unprunable::Bitcode => ("bitcode", "llvm-dis FILE -o module.ll", "module.ll"),
    };
    let mut passes = pass.to_owned();
    if !keep.is_empty() {
        let list = printable(&keep.join(","), LONGEST_QUOTE);
        passes = format!("internalize,{pass} -internalize-public-api-list={list}");
    }
    let caveat = if may_remove_more {
        ", which may remove more"
    } else {
        ""
    };
    Message::new(format!("`prune` rewrites the text of one module, not {what}")).with_help(format!(
        "run `{conversion}` and prune {file}, or let LLVM remove the same parts with `opt -S -passes={passes} {file}`{caveat}"
    ))
}
