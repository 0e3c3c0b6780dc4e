//! `report`.

use whyalive::{Format, Language, Linker, Pass, Report, Summary, SymbolRow, TypeRow};

use super::notes::{caveats, findings};
use super::phrases::{counted, number};
use super::text::{BAD, BOLD, FAINT, HELPFUL, Text};

/// Modules that the title names one by one.
const MOST_MODULES: usize = 3;

/// Stages that are listed around the one that is shown.
const MOST_STAGES: usize = 12;

/// What was analysed, the counts, and at most `limit` findings (0: all).
pub fn verdict(text: &mut Text, report: &Report, limit: usize) {
    let summary = &report.summary;
    title(text, summary);
    text.paragraph();
    symbol_counts(text, summary);
    function_counts(text, summary);
    type_counts(text, summary);
    module_counts(text, summary);
    stages(text, summary);

    let mut shown = report.findings.as_slice();
    if limit != 0 && limit < shown.len() {
        shown = &shown[..limit];
    }
    findings(text, shown);
    let total = summary.counts.errors + summary.counts.warnings + summary.counts.notes;
    text.and_more(total, shown.len(), " findings; --all lists them");
    caveats(text, &summary.caveats, shown);
}

fn title(text: &mut Text, summary: &Summary) {
    let linked = summary.modules.iter().filter(|module| module.linked);
    let names: Vec<&str> = linked.map(|module| module.name.as_str()).collect();
    if (1..=MOST_MODULES).contains(&names.len()) {
        text.styled(BOLD, names.join(" + "));
    } else {
        text.styled(BOLD, counted(names.len(), "module"));
    }
    if summary.language == Language::ValueTree {
        text.line(": a value tree, after Zig's collector");
        return;
    }
    if summary.language == Language::Native {
        text.line(": machine code, by the rules of lld 22");
        return;
    }
    let pass = if summary.pass == Pass::GlobalOpt {
        "GlobalOpt"
    } else {
        "GlobalDCE"
    };
    if summary.linker == Linker::Lld {
        text.plain(", linked by lld's rules,");
    }
    text.plain(format!(" after {pass}, as LLVM {}", summary.llvm));
    if summary.llvm_inferred {
        text.styled(FAINT, " (--llvm N picks another)");
    }
    text.end_line();
}

fn start_row(text: &mut Text, name: &str) {
    text.styled(FAINT, format!("  {name:11}"));
}

fn symbol_counts(text: &mut Text, summary: &Summary) {
    let alive = number(summary.counts.alive);
    let roots = counted(summary.counts.roots, "root");
    let removed = number(summary.counts.removed);
    start_row(
        text,
        if summary.language == Language::ValueTree {
            "Decls"
        } else {
            "Symbols"
        },
    );
    text.line(format!("{alive} alive ({roots}), {removed} removed"));
}

fn function_counts(text: &mut Text, summary: &Summary) {
    let counts = &summary.counts;
    if counts.functions == 0 {
        return;
    }
    let definitions = counted(counts.functions, "definition");
    start_row(text, "Functions");
    text.plain(format!(
        "{} of {definitions} alive",
        number(counts.functions_alive)
    ));
    if summary
        .modules
        .iter()
        .any(|module| module.format == Format::Bitcode)
    {
        let bodies = if counts.bodies_read == 1 { "body" } else { "bodies" };
        text.plain(format!(", {} {bodies} read", number(counts.bodies_read)));
    }
    text.end_line();
}

fn type_counts(text: &mut Text, summary: &Summary) {
    if summary.language == Language::Native {
        return;
    }
    let counts = &summary.counts;
    start_row(text, "Types");
    text.plain(format!(
        "{} retained, {} dropped",
        number(counts.retained),
        number(counts.dropped)
    ));
    if counts.lost > 0 {
        text.plain(", ");
        text.styled(BAD, format!("{} lost", number(counts.lost)));
    }
    if summary.modules.len() > 1 {
        let merged = number(counts.merged);
        let before = number(counts.types_before_linking);
        let after = number(counts.types_after_linking);
        text.plain(format!(
            ", {merged} merged ({before} before linking, {after} after)"
        ));
    }
    text.end_line();
}

fn module_counts(text: &mut Text, summary: &Summary) {
    let unused = summary.modules.iter().filter(|module| !module.linked).count();
    if unused > 0 {
        let linked = number(summary.modules.len() - unused);
        start_row(text, "Modules");
        text.line(format!(
            "{linked} linked, {} not needed",
            counted(unused, "archive member")
        ));
    }
}

fn stages(text: &mut Text, summary: &Summary) {
    let Some(shown) = summary.stage else { return };
    if summary.stages.len() < 2 {
        return;
    }
    text.heading("Stages (--stage N picks one)");
    let centred_start = (shown as usize).saturating_sub(MOST_STAGES / 2);
    let latest_start = summary.stages.len().saturating_sub(MOST_STAGES);
    let start = centred_start.min(latest_start);
    for stage in summary.stages.iter().skip(start).take(MOST_STAGES) {
        text.plain(format!("  {:>3}  {}", stage.number, stage.pass));
        if stage.number == shown {
            text.styled(HELPFUL, "  ← shown");
        }
        text.end_line();
    }
    text.and_more(summary.stages.len(), MOST_STAGES, "; --json lists them");
}

pub fn largest_removed(text: &mut Text, report: &Report) {
    let Some(largest) = report.largest_removed.first() else {
        return;
    };
    text.heading("Largest removed, by bytes of input");
    let width = number(largest.encoded_length).len();
    for symbol in &report.largest_removed {
        let length = number(symbol.encoded_length);
        text.line(format!("  {length:>width$}  {}", symbol.item.label));
    }
    let total = report.summary.counts.removed;
    text.and_more(total, report.largest_removed.len(), "; --all lists everything");
}

/// One to a line, so that `grep` finds a symbol by either spelling.
pub fn symbols(text: &mut Text, rows: &[SymbolRow]) {
    if !rows.is_empty() {
        text.heading("Symbols");
    }
    for row in rows {
        let item = &row.item;
        text.plain("  ");
        text.status(item.status, 9);
        text.plain(format!("{:10}", item.kind));
        if item.name.contains(&item.label) {
            text.plain(&item.name);
        } else {
            text.plain(format!("{}  ", item.label));
            text.styled(FAINT, &item.name);
        }
        if item.root {
            text.styled(FAINT, "  (root)");
        } else if item.declaration {
            text.styled(FAINT, "  (declaration)");
        }
        text.end_line();
    }
}

pub fn types(text: &mut Text, rows: &[TypeRow]) {
    if !rows.is_empty() {
        text.heading("Types");
    }
    for row in rows {
        text.plain("  ");
        text.status(row.item.status, 10);
        text.plain(&row.item.name);
        if let Some(other) = &row.merged_into {
            text.plain(format!(" into {}", other.name));
        }
        text.end_line();
    }
}

pub fn next_steps(text: &mut Text) {
    text.paragraph();
    text.styled_line(
        FAINT,
        "`why NAME` explains one verdict, and `top` shows what keeps most alive.",
    );
}
