//! What linking decided, as sentences.

use super::grammar::{counted, listed};
use super::{linker, short_name};
use crate::base::{Position, file_name, is_third_party, printable, split_member};
use crate::liveness::{
    ApartReason, Extraction, ItemFlags, ItemId, LinkReason, LosingCopy, LossReason, MergeReason, MergeTarget,
    Name, NeededBy, TypeDecision,
};
use crate::query::Analysis;

/// How many modules a sentence names.
const MOST_MODULES: usize = 3;
const LONGEST_TYPE: usize = 80;

/// Empty unless modules were linked.
pub fn sentences(analysis: &Analysis, item: ItemId) -> Vec<String> {
    if let Some(recorded) = analysis.program().recorded(item) {
        return recorded.linking.lines().map(str::to_owned).collect();
    }
    let mut sentences = if analysis.counts().is_symbol(item) {
        about_symbol(analysis, item)
    } else {
        about_type(analysis, item)
    };
    if let Some(original) = analysis.names.printed_before_linking(item) {
        let reason = match analysis.program().original_name(item) {
            Name::Text(_) => "the name was taken",
            Name::Number(_) => "numbers are given anew",
        };
        let original = printable(&original, LONGEST_TYPE);
        sentences.push(format!(
            "{} calls it {original}, but {reason}.",
            module(analysis, item)
        ));
    }
    sentences
}

/// Why the linker left a symbol out, as a clause.
pub fn left_out(analysis: &Analysis, symbol: ItemId) -> Option<String> {
    if let Some(recorded) = analysis.program().recorded(symbol) {
        return recorded.left_out.map(str::to_owned);
    }
    let module = module(analysis, symbol);
    match analysis.program().symbol_linking(symbol)?.reason {
        LinkReason::Unmentioned => Some(match losing_referrer(analysis, symbol) {
            Some(definition) => format!("nothing that is linked mentions it, only {definition}"),
            None => format!("nothing that is linked from {module} mentions it"),
        }),
        LinkReason::NotExtracted => Some(format!(
            "nothing asks for a symbol of the archive member {module}"
        )),
        LinkReason::ComdatLost(name) => Some(format!(
            "another module's comdat ${} won, and has no such member",
            short_name(&name)
        )),
        _ => None,
    }
}

/// `the losing definition of @f in b.ll`, if one refers to the item.
pub fn losing_referrer(analysis: &Analysis, item: ItemId) -> Option<String> {
    if let Some(recorded) = analysis.program().recorded(item) {
        return recorded.losing_referrer.map(str::to_owned);
    }
    if !analysis.counts().is_symbol(item) {
        return None;
    }
    let referrer = analysis.program().losing_referrer(item)?;
    let name = analysis.names.display_name(referrer.winner);
    Some(format!(
        "the losing definition of {name} in {}",
        module_at(analysis, referrer.at)
    ))
}

/// For an edge to the symbol that an archive member was linked for.
pub fn extraction_note(analysis: &Analysis, target: ItemId) -> Option<String> {
    if let Some(recorded) = analysis.program().recorded(target) {
        return recorded.extraction.map(str::to_owned);
    }
    if !analysis.counts().is_symbol(target) {
        return None;
    }
    let extraction = analysis.program().symbol_linking(target)?.extraction?;
    (extraction.symbol == target).then(|| format!("pulls in the archive member {}", module(analysis, target)))
}

/// What a type merged into and why, or what kept it apart.
pub fn type_decision(analysis: &Analysis, ty: ItemId) -> Option<String> {
    Some(match analysis.program().type_linking(ty)?.decision? {
        TypeDecision::Merged { into, reason } => {
            let into = match into {
                MergeTarget::Named(into) => with_module(analysis, into),
                MergeTarget::Literal(shape) => printable(&shape, LONGEST_TYPE),
            };
            format!("Merged into {into} {}.", merge_reason(analysis, ty, reason))
        }
        TypeDecision::Completed(Some(donor)) => {
            format!(
                "It was opaque, and took the fields of {}.",
                with_module(analysis, donor)
            )
        }
        TypeDecision::Completed(None) => "It was opaque, and took the fields of a literal struct.".to_owned(),
        TypeDecision::KeptApart { from, reason } => {
            format!(
                "Kept apart from {}: {}.",
                with_module(analysis, from),
                apart_reason(&reason)
            )
        }
    })
}

/// `%Node of b.ll`.
pub fn with_module(analysis: &Analysis, item: ItemId) -> String {
    format!(
        "{} of {}",
        analysis.names.display_name(item),
        module(analysis, item)
    )
}

fn about_type(analysis: &Analysis, ty: ItemId) -> Vec<String> {
    let Some(linking) = analysis.program().type_linking(ty) else {
        return Vec::new();
    };
    let module = module(analysis, ty);
    let mut sentences = vec![if linking.is_used {
        format!("It comes from {module}.")
    } else {
        format!("Nothing that is linked from {module} uses it.")
    }];
    if let Some(decision) = type_decision(analysis, ty) {
        sentences.push(decision);
    }
    sentences
}

fn about_symbol(analysis: &Analysis, symbol: ItemId) -> Vec<String> {
    let Some(linking) = analysis.program().symbol_linking(symbol) else {
        return Vec::new();
    };
    let mut sentences = vec![link_reason(analysis, symbol, &linking.reason)];
    if let Some(extraction) = linking.extraction {
        sentences.push(why_extracted(analysis, extraction));
    }
    // Copies that lost in one way share a sentence.
    let copies = analysis.names.losing_copies_of_one(symbol);
    let mut alike: Vec<Vec<&LosingCopy>> = Vec::new();
    for copy in copies.iter() {
        let is_alike = |other: &LosingCopy| other.reason == copy.reason && other.linkage == copy.linkage;
        match alike.iter_mut().find(|copies| is_alike(copies[0])) {
            Some(copies) => copies.push(copy),
            None => alike.push(vec![copy]),
        }
    }
    sentences.extend(alike.iter().map(|copies| why_lost(analysis, copies)));
    sentences
}

fn link_reason(analysis: &Analysis, symbol: ItemId, reason: &LinkReason) -> String {
    let item = analysis.program().item(symbol);
    let module = module(analysis, symbol);
    if item.flags.contains(ItemFlags::SUPERSEDED) {
        let noun = if item.is_declaration() {
            "declaration"
        } else {
            "definition"
        };
        return format!("The {noun} in {module} is not linked.");
    }
    match reason {
        LinkReason::Shared => return format!("The shared library {module} defines it."),
        LinkReason::Assigned(Some(line)) => {
            return format!("It gets its value at {}.", linker::script_line(line));
        }
        LinkReason::Assigned(None) => return "The linker defines it.".to_owned(),
        _ => {}
    }
    if item.is_declaration() {
        return format!("No definition is linked, only the declaration from {module}.");
    }
    let linkage = analysis.program().details(symbol).linkage;
    let Some(linkage) = linkage.filter(|_| !item.flags.contains(ItemFlags::LOSING)) else {
        return format!("It comes from {module}.");
    };
    let is_linked = format!("The {linkage} definition in {module} is linked");
    match *reason {
        LinkReason::Expected => format!("{is_linked}, since an earlier module uses the name."),
        LinkReason::MentionedBy(holder) => {
            format!(
                "{is_linked} on demand, since {} mentions it.",
                analysis.names.display_name(holder)
            )
        }
        LinkReason::WrappedBy(wrapper) => {
            let wrapper = analysis.names.display_name(wrapper);
            format!(
                "{is_linked}, but --wrap sends its uses to {wrapper}. Only its `__real_` name leads to it."
            )
        }
        LinkReason::Wraps(original) => {
            format!(
                "{is_linked}, and --wrap sends the uses of {} to it.",
                analysis.names.display_name(original)
            )
        }
        LinkReason::SharesBytes(owner) => {
            format!(
                "{is_linked}. Its bytes count as those of {}.",
                analysis.names.display_name(owner)
            )
        }
        LinkReason::Sibling => format!("{is_linked} together with its comdat."),
        LinkReason::TargetOf(alias) => format!(
            "It is an internal copy of the definition in {module}, which lost but which {} must go on pointing to.",
            analysis.names.display_name(alias)
        ),
        LinkReason::Undeduplicated => {
            format!(
                "It is a private copy of the definition in {module}, which lost in a nodeduplicate comdat."
            )
        }
        _ => format!("{is_linked}."),
    }
}

fn why_extracted(analysis: &Analysis, extraction: Extraction) -> String {
    let needed = analysis.names.display_name(extraction.symbol);
    let cause = match extraction.needed_by {
        NeededBy::Symbol(holder) => format!("{} needs {needed}", with_module(analysis, holder)),
        NeededBy::Runtime => format!("the C runtime needs {needed}"),
        NeededBy::CodeGeneration => format!("the code generator may call {needed}"),
        NeededBy::Rustc => format!("rustc has the linker keep {needed}"),
        NeededBy::User => format!("{needed} is one of the symbols to keep"),
        NeededBy::Module(user) => format!("{} needs {needed}", short_module_name(analysis, user)),
        NeededBy::Option => format!("the link asks for {needed}"),
    };
    let member = extraction
        .module
        .unwrap_or_else(|| analysis.names.module_of(extraction.symbol));
    format!(
        "The archive member {} is linked because {cause}.",
        short_module_name(analysis, member)
    )
}

/// `copies` is not empty.
fn why_lost(analysis: &Analysis, copies: &[&LosingCopy]) -> String {
    let named = copies.iter().take(MOST_MODULES);
    let mut modules: Vec<String> = named.map(|copy| module_at(analysis, copy.span.start)).collect();
    if copies.len() > MOST_MODULES {
        modules.push(counted(copies.len() - MOST_MODULES, "other module"));
    }
    let modules = listed(&modules, "and");
    let linkage = copies[0].linkage;
    let reason = match &copies[0].reason {
        LossReason::Appended => return format!("The entries from {modules} are appended to it."),
        LossReason::Weaker => format!("{linkage} is the weaker linkage"),
        LossReason::Later => "of equally strong ones the first wins".to_owned(),
        LossReason::Smaller => "of common ones the largest wins".to_owned(),
        LossReason::Duplicate => "only one strong definition is allowed".to_owned(),
        LossReason::Comdat(name) => format!("the comdat ${} is taken from another module", short_name(name)),
        LossReason::Unmentioned => "nothing had asked for the name when the linker was there".to_owned(),
        LossReason::Overridden => "a script or an option gives the name another value".to_owned(),
        LossReason::NotExtracted => "an archive member is linked only on demand".to_owned(),
    };
    if copies.len() == 1 {
        format!("The {linkage} definition in {modules} is not used: {reason}.")
    } else {
        format!("The {linkage} definitions in {modules} are not used: {reason}.")
    }
}

fn merge_reason(analysis: &Analysis, ty: ItemId, reason: MergeReason) -> String {
    match reason {
        MergeReason::Structure => "by structure: they have the same fields".to_owned(),
        MergeReason::Name(whole) if whole == ty => {
            "by name: they have one name, and their shapes agree".to_owned()
        }
        MergeReason::Name(whole) => format!("by name, as a part of {}", analysis.names.display_name(whole)),
        MergeReason::Symbol(symbol) => format!(
            "by symbol: both modules have {}",
            analysis.names.display_name(symbol)
        ),
    }
}

fn apart_reason(reason: &ApartReason) -> String {
    let clause = match reason {
        ApartReason::Field { index, here, there } => {
            let here = printable(here, LONGEST_TYPE);
            let there = printable(there, LONGEST_TYPE);
            return format!("field {index} is {here} here and {there} there");
        }
        ApartReason::FieldCount { here, there } => {
            return format!("it has {} and the other {there}", counted(*here, "field"));
        }
        ApartReason::OpaqueHere => "it is opaque, and the other is not",
        ApartReason::OpaqueThere => "the other is opaque",
        ApartReason::Packing => "only one of them is packed",
        ApartReason::Shape => "their shapes differ",
        ApartReason::Unseen => {
            "they have one shape, but the linker did not see it when it paired types by name"
        }
        ApartReason::OpaqueUnpaired => "they have one shape, but opaque types do not pair",
        ApartReason::Unpaired => {
            "they have one shape, but were not paired by name, and cannot merge by structure"
        }
    };
    clause.to_owned()
}

fn module(analysis: &Analysis, item: ItemId) -> String {
    short_module_name(analysis, analysis.names.module_of(item))
}

fn module_at(analysis: &Analysis, at: Position) -> String {
    short_module_name(analysis, analysis.program().source_index(at))
}

/// The folders of an installed library are long, and say nothing.
fn short_module_name(analysis: &Analysis, module: usize) -> String {
    let name = analysis.names.module_name(module);
    if !is_third_party(&name) {
        return name;
    }
    let (file, _) = split_member(&name);
    name[file.len() - file_name(file).len()..].to_owned()
}
