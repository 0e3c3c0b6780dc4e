//! `report`.

use whyalive::{Format, Item, Language, Pass, Report, Summary, SymbolRow, TypeRow};

use super::{BAD, BOLD, FAINT, HELPFUL, Text, counted, number};

/// Modules and stages that are named one by one.
const MOST_LISTED: usize = 12;

/// What was analysed, the counts, and at most `limit` findings (0: all).
pub fn verdict(text: &mut Text, report: &Report, limit: usize) {
    let summary = &report.summary;
    title(text, summary);
    counts(text, summary);
    stages(text, summary);
    let shown = if limit == 0 { usize::MAX } else { limit };
    report
        .findings
        .iter()
        .take(shown)
        .for_each(|finding| text.finding(finding));
    let all = summary.counts.errors + summary.counts.warnings + summary.counts.notes;
    text.more(
        all,
        report.findings.len().min(shown),
        " findings; --all lists them",
    );
}

fn title(text: &mut Text, summary: &Summary) {
    let linked: Vec<&str> = summary
        .modules
        .iter()
        .filter(|module| module.linked)
        .map(|module| module.name.as_str())
        .collect();
    let subject = if (1..=3).contains(&linked.len()) {
        linked.join(" + ")
    } else {
        counted(linked.len(), "module")
    };
    text.put(BOLD, subject);
    if summary.language == Language::ValueTree {
        return text.plain(": a value tree, after Zig's collector").end();
    }
    let pass = if summary.pass == Pass::GlobalOpt {
        "GlobalOpt"
    } else {
        "GlobalDCE"
    };
    text.plain(format_args!(" after {pass}, as LLVM {}", summary.llvm));
    if summary.llvm_inferred {
        text.put(FAINT, " (--llvm N picks another)");
    }
    text.end();
}

fn counts(text: &mut Text, summary: &Summary) {
    let counts = &summary.counts;
    let is_llvm = summary.language == Language::Llvm;
    let row = |text: &mut Text, name: &str, content: String| {
        text.put(FAINT, format_args!("  {name:11}")).plain(content);
    };
    let (alive, roots, removed) = (
        number(counts.alive),
        counted(counts.roots, "root"),
        number(counts.removed),
    );
    row(
        text.gap(),
        if is_llvm { "Symbols" } else { "Decls" },
        format!("{alive} alive ({roots}), {removed} removed"),
    );
    text.end();

    if counts.functions > 0 {
        let definitions = counted(counts.functions, "definition");
        row(
            text,
            "Functions",
            format!("{} of {definitions} alive", number(counts.functions_alive)),
        );
        if summary
            .modules
            .iter()
            .any(|module| module.format == Format::Bitcode)
        {
            let bodies = if counts.bodies_read == 1 { "body" } else { "bodies" };
            text.plain(format_args!(", {} {bodies} read", number(counts.bodies_read)));
        }
        text.end();
    }

    row(
        text,
        "Types",
        format!(
            "{} retained, {} dropped",
            number(counts.retained),
            number(counts.dropped)
        ),
    );
    if counts.lost > 0 {
        text.plain(", ")
            .put(BAD, format_args!("{} lost", number(counts.lost)));
    }
    if summary.modules.len() > 1 {
        let (before, after) = (
            number(counts.types_before_linking),
            number(counts.types_after_linking),
        );
        text.plain(format_args!(
            ", {} merged ({before} before linking, {after} after)",
            number(counts.merged)
        ));
    }
    text.end();

    let unused = summary.modules.iter().filter(|module| !module.linked).count();
    if unused > 0 {
        let linked = number(summary.modules.len() - unused);
        row(
            text,
            "Modules",
            format!(
                "{linked} linked, {} not needed",
                counted(unused, "archive member")
            ),
        );
        text.end();
    }
}

/// The stages around the one that is shown.
fn stages(text: &mut Text, summary: &Summary) {
    let Some(shown) = summary.stage.filter(|_| summary.stages.len() > 1) else {
        return;
    };
    text.heading("Stages (--stage N picks one)");
    let first = (shown as usize)
        .saturating_sub(MOST_LISTED / 2)
        .min(summary.stages.len().saturating_sub(MOST_LISTED));
    for stage in summary.stages.iter().skip(first).take(MOST_LISTED) {
        text.plain(format_args!("  {:>3}  {}", stage.number, stage.pass));
        if stage.number == shown {
            text.put(HELPFUL, "  ← shown");
        }
        text.end();
    }
    text.more(summary.stages.len(), MOST_LISTED, "; --json lists them");
}

pub fn largest_removed(text: &mut Text, report: &Report) {
    let Some(largest) = report.largest_removed.first() else {
        return;
    };
    text.heading("Largest removed, by bytes of input");
    let width = number(largest.encoded_length).len();
    for symbol in &report.largest_removed {
        text.plain(format_args!(
            "  {:>width$}  {}",
            number(symbol.encoded_length),
            symbol.item.label
        ))
        .end();
    }
    text.more(
        report.summary.counts.removed,
        report.largest_removed.len(),
        "; --all lists everything",
    );
}

/// Every symbol and type, one to a line so that `grep` finds them by either spelling.
pub fn tables(text: &mut Text, symbols: &[SymbolRow], types: &[TypeRow]) {
    if !symbols.is_empty() {
        text.heading("Symbols");
    }
    for symbol in symbols {
        let item = &symbol.item;
        text.plain("  ")
            .status(item.status, 9)
            .plain(format_args!("{:10}", item.kind));
        names(text, item);
        if item.root || item.declaration {
            text.put(FAINT, if item.root { "  (root)" } else { "  (declaration)" });
        }
        text.end();
    }
    if !types.is_empty() {
        text.heading("Types");
    }
    for row in types {
        text.plain("  ").status(row.item.status, 10).plain(&row.item.name);
        if let Some(other) = &row.merged_into {
            text.plain(" into ").plain(&other.name);
        }
        text.end();
    }
}

fn names(text: &mut Text, item: &Item) {
    if item.name.contains(&item.label) {
        text.plain(&item.name);
    } else {
        text.plain(&item.label).plain("  ").put(FAINT, &item.name);
    }
}

pub fn next_steps(text: &mut Text) {
    text.gap()
        .put(
            FAINT,
            "`why NAME` explains one verdict, and `top` shows what keeps most alive.",
        )
        .end();
}

/// What limits the verdict, and the options that may suit the input better.
pub fn caveats(text: &mut Text, summary: &Summary) {
    summary.notes.iter().for_each(|note| text.note(note));
    for suggestion in &summary.suggestions {
        // A finding above may have given the same advice.
        if text.as_str().contains(&format!("`{}`", suggestion.flags)) {
            continue;
        }
        text.gap()
            .put(HELPFUL, "hint")
            .plain(": ")
            .plain(&suggestion.message);
        text.plain(" Try ").put(BOLD, &suggestion.flags).end();
    }
}
