//! Reproducers: a skeleton, written from the graph, that gives a symbol or a type its status for the same reason.

mod cast;
mod code;
mod data;
mod metadata;
mod module;
mod pair;
mod value_tree;

use crate::explain::audit::Flaw;
use crate::explain::{Case, Subject};
use crate::llvm::collect::{Pass, Settings};
use crate::llvm::ir::SymbolId;
use crate::rules::Rule;
use cast::Cast;
use module::Skeleton;

pub struct Request<'a> {
    pub subject: Subject,
    /// The findings about the subject that are to appear again.
    pub flaws: Vec<&'a Flaw>,
    pub settings: &'a Settings,
    /// For the opening comment, as lines without control characters.
    pub remarks: Vec<String>,
}

pub struct Reproducer {
    pub file: &'static str,
    pub text: String,
    /// The subject's NAME in it.
    pub selection: String,
    /// The NAME in it of each symbol that it has.
    pub names: Vec<(SymbolId, String)>,
    /// The pairs of symbols that have a reference in it.
    pub references: Vec<(SymbolId, SymbolId)>,
    /// Whether it is two modules that show a decision of the linker, whatever is kept afterwards.
    pub is_pair: bool,
}

/// Every function body must have been read.
pub fn reduce(case: Case, request: &Request) -> Reproducer {
    if let Some(reproducer) = pair::reduce(case, request) {
        return reproducer;
    }
    let cast = Cast::new(case, request);
    if case.graph.is_value_tree() {
        return value_tree::write(case, &cast, request.subject);
    }
    let skeleton = Skeleton::new(case, &cast);
    let names: Vec<_> = cast
        .symbols
        .iter()
        .map(|&symbol| (symbol, skeleton.name(symbol.into())))
        .collect();
    let command = format!(
        "opt -S {} {}",
        opt_flags(case, &cast, request.settings),
        module::FILE
    );
    let selection = skeleton.name(request.subject);
    let text = comment(&command, request) + &skeleton.write();
    Reproducer {
        file: module::FILE,
        text,
        selection,
        names,
        references: cast.references(),
        is_pair: false,
    }
}

fn comment(command: &str, request: &Request) -> String {
    let lines = [command]
        .into_iter()
        .chain(request.remarks.iter().map(String::as_str));
    lines.map(|line| format!("; {line}\n")).collect()
}

fn opt_flags(case: Case, cast: &Cast, settings: &Settings) -> String {
    let pass = match settings.pass {
        Pass::GlobalOpt => "globalopt",
        Pass::GlobalDce if settings.rules.has(Rule::VfeLinkageUnit) => {
            "globaldce<vfe-linkage-unit-visibility>"
        }
        Pass::GlobalDce => "globaldce",
    };
    let Some(keep) = &settings.keep else {
        return shell_word(format!("-passes={pass}").as_bytes());
    };
    let kept = keep
        .iter()
        .filter(|&&symbol| cast.has(symbol))
        .map(|&symbol| case.naming.bare(symbol));
    let kept: Vec<&[u8]> = kept.filter(|name| !name.is_empty()).collect();
    let passes = shell_word(format!("-passes=internalize,{pass}").as_bytes());
    if kept.is_empty() {
        return passes;
    }
    format!(
        "{passes} {}",
        shell_word(&[&b"-internalize-public-api-list="[..], &kept.join(&b',')].concat())
    )
}

/// One word for a POSIX shell, on one line. What a terminal should not see becomes `?`, which matches it in a GLOB.
pub fn shell_word(word: &[u8]) -> String {
    let printable = |&byte: &u8| {
        if byte == b' ' || byte.is_ascii_graphic() {
            char::from(byte)
        } else {
            '?'
        }
    };
    let word: String = word.iter().map(printable).collect();
    let is_plain = !word.is_empty()
        && word
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "_-=,.@%:/".contains(it));
    if is_plain {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
