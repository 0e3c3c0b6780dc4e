//! Findings as sentences, with what to do about each.

use super::grammar::{counted, listed};
use super::{Message, diagnostics, edges, short_name};
use crate::base::printable;
use crate::diagnostic::Advice;
use crate::liveness::{Edge, Finding, FindingKind, ItemId, Libcall, Name};
use crate::query::Analysis;
use crate::rules::Rule;

/// How many names a hint offers.
const MOST_HINTS: usize = 3;

pub fn finding(analysis: &Analysis, finding: &Finding) -> Message {
    let name = |item: ItemId| analysis.names.display_name(item);
    let place = |edge: Edge| edges::edge(analysis, edge).text;
    match finding.kind {
        FindingKind::Input(ref finding) => diagnostics::input_finding(finding),
        FindingKind::Recorded(ref finding) => Message {
            text: finding.message.clone(),
            help: finding.help.clone(),
            advice: None,
        },
        FindingKind::IgnoredBySnapshot { ref setting } => diagnostics::ignored_setting(setting),
        FindingKind::LostType { edge, rule } => lost_type(analysis, edge, rule),
        FindingKind::DanglingReference { edge, rule } => {
            Message::new(format!("{} is removed, but {} still refers to it", name(edge.to), place(edge)))
                .with_help(format!("Switch the rule `{}` on, so that marking follows the reference.", rule.name()))
                .with_advice(Advice::SwitchOn(rule))
        }
        FindingKind::FreedBeforeLowering { edge, rule } => freed_before_lowering(analysis, edge, rule),
        FindingKind::DanglingAttachment { edge } => {
            let removed = name(edge.to);
            Message::new(format!(
                "{removed} is removed, but {} names it. The attachment becomes null, which newer verifiers reject",
                place(edge)
            ))
            .with_help(format!("Put {removed} in llvm.compiler.used, or in one comdat with {}.", name(edge.from)))
        }
        FindingKind::DebugValueLost { edge, unlisted } => {
            let removed = name(edge.to);
            let mut text = format!("{removed} is removed, so {} becomes undef or poison", place(edge));
            if unlisted > 0 {
                text += &format!(". The same goes for {}", counted(unlisted, "more symbol"));
            }
            Message::new(text).with_help(format!(
                "A debugger will show the variable as optimized out. To keep it, put {removed} in llvm.compiler.used."
            ))
        }
        FindingKind::NamedInAsm { symbol, holder } => named_in_asm(&name(symbol), holder.map(name)),
        FindingKind::NeededByCodegen { symbol, purpose, .. } => {
            let removed = name(symbol);
            let purpose = libcall_purpose(purpose);
            Message::new(format!("{removed} is removed, but the back end may refer to it by itself, for {purpose}"))
                .with_help(format!(
                    "Unless a library supplies it at link time, put {removed} in llvm.used or among the symbols to keep."
                ))
        }
        FindingKind::NeededByLinker { symbol, bound } => Message::new(format!(
            "{} is removed, with all that only it keeps, but live code can reach it through {}, a bound of its section",
            name(symbol),
            name(bound)
        ))
        .with_help("GNU ld keeps such a section, and so does lld with `-z nostart-stop-gc`. `__attribute__((used, retain))` keeps it always."),
        FindingKind::LinkerMayDrop { symbol, ref section } => Message::new(format!(
            "{} in section \"{}\" survives only through llvm.compiler.used, which the linker does not see, so \
             --gc-sections may drop it",
            name(symbol),
            short_name(section)
        ))
        .with_help("Put it in llvm.used (`__attribute__((retain))`), or KEEP the section in the linker script."),
        FindingKind::EmptiedSlotIsLoaded { function, load, offset } => {
            let vtable = name(load.to);
            Message::new(format!(
                "{} is removed and its slot emptied, but {} loads that slot, at offset {offset} of {vtable}, and will \
                 get null",
                name(function),
                name(load.from)
            ))
            .with_help(format!("Load it with llvm.type.checked.load, or take !vcall_visibility off {vtable}."))
        }
        FindingKind::UnmatchedKeep { ref glob, ref near } => unmatched_keep(analysis, glob, near),
        FindingKind::IdleKeep { symbol } => {
            let linkage = analysis.program().details(symbol).linkage.unwrap_or_default();
            Message::new(format!(
                "{} is one of the symbols to keep, but it has {linkage} linkage, so LLVM removes it when nothing uses it",
                name(symbol)
            ))
            .with_help("Keeping only stops a symbol from being made internal. Put it in llvm.used, or keep a symbol that uses it.")
        }
        FindingKind::IdleCut { index, from, to } => {
            Message::new(format!("{} does not refer to {}, so the cut does nothing", name(from), name(to)))
                .with_help("A cut masks direct references only.")
                .with_advice(Advice::RemoveCut(index))
        }
    }
}

/// `Did you mean a, b or c?`
pub fn did_you_mean(analysis: &Analysis, near: &[ItemId]) -> Option<String> {
    if near.is_empty() {
        return None;
    }
    let names: Vec<String> = near
        .iter()
        .take(MOST_HINTS)
        .map(|&item| analysis.names.display_name(item))
        .collect();
    Some(format!("Did you mean {}?", listed(&names, "or")))
}

fn lost_type(analysis: &Analysis, edge: Edge, rule: Rule) -> Message {
    let printed = match analysis.program().item(edge.to).name {
        Name::Text(name) => short_name(name),
        Name::Number(_) => "type 0x…".to_owned(),
    };
    let text = format!(
        "{} is used by {}, where the printer does not look, so its definition is not printed and llvm-as says: use of \
         undefined type named '{printed}'",
        analysis.names.display_name(edge.to),
        edges::edge(analysis, edge).text
    );
    let name = rule.name();
    if rule.info().versions.is_some() {
        return Message::new(text)
            .with_help(format!("Switch the rule `{name}` on: that is LLVM with the fix."))
            .with_advice(Advice::SwitchOn(rule));
    }
    Message::new(text)
        .with_help(format!(
            "No LLVM has the rule `{name}` yet. Pass bitcode between tools instead of text, or take the pruned module \
             from here, which keeps the definition."
        ))
        .with_advice(Advice::Prune)
}

fn freed_before_lowering(analysis: &Analysis, edge: Edge, rule: Rule) -> Message {
    let freed = analysis.names.display_name(edge.to);
    let holder = analysis.names.display_name(edge.from);
    let place = edges::edge(analysis, edge).text;
    let message = Message::new(format!(
        "{freed} is freed before {holder} is lowered, but {place} refers to it"
    ));
    let name = rule.name();
    if rule.info().versions.is_none() {
        return message.with_help(format!(
            "Create {freed} after {holder}. Zig's marker has nothing like the rule `{name}`."
        ));
    }
    message
        .with_help(format!(
            "Switch the rule `{name}` on, so that the look-ahead marks {freed} in time."
        ))
        .with_advice(Advice::SwitchOn(rule))
}

fn named_in_asm(removed: &str, holder: Option<String>) -> Message {
    let mut help = format!("Put {removed} in llvm.used (`__attribute__((used))`, `#[used]`)");
    let mut place = "module assembler".to_owned();
    if let Some(holder) = holder {
        place = format!("inline assembler in {holder}");
        help += ", or pass it as an operand";
    }
    Message::new(format!(
        "{removed} is removed, but {place} names it. To LLVM that is only text"
    ))
    .with_help(help + ".")
}

fn unmatched_keep(analysis: &Analysis, glob: &str, near: &[ItemId]) -> Message {
    let help = did_you_mean(analysis, near).unwrap_or_else(|| "Name the program's entry points.".to_owned());
    let nearest = near.iter().find(|&&item| analysis.counts().is_symbol(item));
    Message::new(format!(
        "`{}` matches no symbol, so it keeps nothing",
        printable(glob, usize::MAX)
    ))
    .with_help(help)
    .with_advice(Advice::ReplaceKeep {
        old: glob.to_owned(),
        new: nearest.map(|&symbol| analysis.names.glob_for(symbol)),
    })
}

fn libcall_purpose(libcall: Libcall) -> &'static str {
    match libcall {
        Libcall::Memory => "copying, filling or comparing memory",
        Libcall::Stack => "guarding or probing the stack",
        Libcall::ThreadLocals => "thread-local variables",
        Libcall::Arithmetic => "arithmetic that the target has no instruction for",
        Libcall::Runtime => "operations that the target's runtime library carries out",
        Libcall::FloatingPoint => "floating-point operations",
    }
}
