//! `top` and `cuts`.

use whyalive::{Cuts, Size, Step, Summary, Top};

use super::{BOLD, FAINT, HELPFUL, Text, amount, caveats, number};

pub fn top(text: &mut Text, top: &Top, summary: &Summary) {
    text.put(BOLD, "Alive").plain(": ").plain(amount(top.total)).end();
    let symbols = top
        .symbols
        .iter()
        .map(|symbol| (symbol.retained, symbol.item.label.as_str()));
    table(text, "What each symbol alone keeps alive", top.total, symbols);
    text.more(summary.counts.alive, top.symbols.len(), "; --limit 0 lists them");
    if !top.namespaces.is_empty() {
        let namespaces = top
            .namespaces
            .iter()
            .map(|namespace| (namespace.retained, namespace.name.as_str()));
        table(text, "By crate or namespace", top.total, namespaces);
    }
    text.gap().put(FAINT, &top.note).end();
    caveats(text, summary);
}

fn table<'a>(text: &mut Text, heading: &str, total: Size, rows: impl Iterator<Item = (Size, &'a str)>) {
    text.heading(heading);
    text.put(
        FAINT,
        format_args!(
            "  {:>12}  {:>6}  {:>11}  {:>8}",
            "Instructions", "Share", "Data bytes", "Symbols"
        ),
    );
    text.end();
    for (size, label) in rows {
        let share = match total.instructions {
            0 => "-".to_owned(),
            all => format!("{:.1}%", 100.0 * size.instructions as f64 / all as f64),
        };
        let (instructions, bytes, symbols) = (
            number(size.instructions),
            number(size.bytes),
            number(size.symbols),
        );
        text.plain(format_args!(
            "  {instructions:>12}  {share:>6}  {bytes:>11}  {symbols:>8}  {label}"
        ))
        .end();
    }
}

pub fn cuts(text: &mut Text, cuts: &Cuts, summary: &Summary) {
    text.put(BOLD, &cuts.message).end();
    for (cut, rank) in cuts.cuts.iter().zip(1..) {
        let step = &cut.step;
        text.gap()
            .plain(format_args!("{rank:>3}. "))
            .put(BOLD, &step.from_label)
            .plain(" → ");
        text.put(BOLD, &step.target.label).end();
        text.plain("     ").reference(step, summary);
        if cut.references > 1 {
            text.plain(format_args!(" and {} more", number(cut.references - 1)));
        }
        text.end();
        if cut.frees.symbols > 0 {
            text.plain(format_args!("     alone frees {}", amount(cut.frees)))
                .end();
        }
    }
    if let Some(frees) = cuts.frees.filter(|_| cuts.cuts.len() > 1) {
        text.gap()
            .plain(format_args!("Together they free {}.", amount(frees)))
            .end();
    }
    if !cuts.blocked_by.is_empty() {
        text.heading("Roots in the way");
    }
    for root in &cuts.blocked_by {
        let label = root.item.as_ref().map_or(&root.name, |item| &item.label);
        text.plain(format_args!("  {label}: {}", root.reason)).end();
    }

    // The cuts for a GLOB work as a set; a ranking's are alternatives.
    let (count, advice) = if cuts.frees.is_some() {
        (usize::MAX, "To try this")
    } else {
        (1, "To try the first")
    };
    let flags: Vec<String> = cuts
        .cuts
        .iter()
        .take(count)
        .filter_map(|cut| cut_flag(&cut.step))
        .collect();
    if !flags.is_empty() {
        text.gap()
            .put(HELPFUL, advice)
            .plain(", run `report` with ")
            .plain(flags.join(" "))
            .end();
    }
    caveats(text, summary);
}

/// Ready to paste into a POSIX shell.
fn cut_flag(step: &Step) -> Option<String> {
    let quoted = |id: &str| match id
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "@%_.:".contains(c))
    {
        true => id.to_owned(),
        false => format!("'{}'", id.replace('\'', r"'\''")),
    };
    Some(format!(
        "--cut {} {}",
        quoted(step.from_id.as_ref()?),
        quoted(&step.target.id)
    ))
}
