//! `why`.

use whyalive::{Root, Step, Summary, Why};

use super::{BAD, BOLD, FAINT, GOOD, HELPFUL, PLAIN, Text, amount, caveats, counted, place};

pub fn why(text: &mut Text, why: &Why, summary: &Summary) {
    text.put(BOLD, &why.reason).end();
    facts(text, why, summary);
    for (index, path) in why.paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
        text.heading(match index {
            _ if path.iter().any(|step| !step.followed) => "A chain that needs it",
            0 => "Shortest chain",
            _ => "Another chain",
        });
        // Only the part after it has left the first chain is new.
        let first = if index == 0 { &[] } else { why.paths[0].as_slice() };
        let shared = first
            .iter()
            .zip(path)
            .take_while(|(one, other)| one == other)
            .count();
        match shared.checked_sub(1).filter(|_| shared < path.len()) {
            Some(fork) => {
                text.plain("  ").plain(&path[fork].target.label).end();
                text.put(FAINT, "      reached as in the first chain").end();
                chain(text, None, &path[shared..], summary);
            }
            None => chain(text, why.roots.get(index), path, summary),
        }
    }
    if why.paths.is_empty() {
        referrers(text, why, summary);
    }
    if !why.cycle.is_empty() {
        text.heading("In a cycle that nothing alive enters");
        why.cycle
            .iter()
            .for_each(|member| text.plain("  ").plain(&member.label).end());
    }
    if !why.mentions.is_empty() {
        text.heading("Mentioned by metadata, which keeps nothing alive");
        why.mentions
            .iter()
            .for_each(|step| text.plain("  ").reference(step, summary).end());
    }
    if !why.linking.is_empty() {
        text.heading("Linking");
        why.linking
            .iter()
            .for_each(|sentence| text.plain("  ").plain(sentence).end());
    }
    why.findings.iter().for_each(|finding| text.finding(finding));
    caveats(text, summary);
}

fn facts(text: &mut Text, why: &Why, summary: &Summary) {
    let item = &why.item;
    let row = |text: &mut Text, name: &str, content: Option<String>| {
        if let Some(content) = content {
            text.put(FAINT, format_args!("  {name:13}")).plain(content).end();
        }
    };
    row(text.gap(), "Name", Some(item.name.clone()));
    row(text, "Demangled", why.demangled.clone());
    text.put(FAINT, format_args!("  {:13}", "Status"))
        .status(item.status, 0)
        .end();

    let mut kind = vec![format!(
        "{}{}",
        item.kind,
        if item.declaration { " declaration" } else { "" }
    )];
    kind.extend(why.linkage.iter().filter(|linkage| !linkage.is_empty()).cloned());
    kind.extend(
        why.comdat
            .iter()
            .map(|comdat| match Some(comdat.as_str()) == item.name.get(1..) {
                true => "in its own comdat".to_owned(),
                false => format!("in comdat {comdat}"),
            }),
    );
    row(text, "Kind", Some(kind.join(", ")));
    row(text, "Shape", why.shape.clone());
    row(
        text,
        "Defined at",
        place(
            summary,
            item.module,
            why.span.map(|span| span.line),
            why.source.as_ref(),
        ),
    );
    row(
        text,
        "Merged into",
        why.merged_into.as_ref().map(|other| other.name.clone()),
    );
    row(
        text,
        "Vanished in",
        why.vanished_in
            .as_ref()
            .map(|stage| format!("stage {}, {}", stage.number, stage.pass)),
    );
    row(text, "Alone keeps", why.retained.map(amount));
}

/// The root on the first line, then each thing that is reached with the reference that reaches it.
pub fn chain(text: &mut Text, root: Option<&Root>, path: &[Step], summary: &Summary) {
    if let Some(root) = root {
        let label = root.item.as_ref().map_or(&root.name, |item| &item.label);
        text.plain("  ").put(GOOD, label).end();
        text.plain("      ")
            .put(FAINT, "root: ")
            .plain(&root.reason)
            .end();
    }
    for (index, step) in path.iter().enumerate() {
        if step.skipped > 0 {
            text.put(
                FAINT,
                format_args!(
                    "  ⋮ {} (`why --all` shows them)",
                    counted(step.skipped, "more step")
                ),
            )
            .end();
        }
        let style = if index + 1 == path.len() { BOLD } else { PLAIN };
        text.put(
            if step.followed { GOOD } else { BAD },
            if step.followed { "  → " } else { "  ✗ " },
        );
        text.put(style, &step.target.label).end();
        text.plain("      ").reference(step, summary);
        if !step.followed {
            text.put(BAD, "  not followed");
        }
        text.end();
        if let Some(note) = &step.note {
            text.plain("      ").put(HELPFUL, note).end();
        }
    }
}

fn referrers(text: &mut Text, why: &Why, summary: &Summary) {
    if why.referrers.is_empty() {
        return;
    }
    text.heading(if why.vanished_in.is_some() {
        "In the dump before, referred to by"
    } else {
        "Referred to by"
    });
    for referrer in &why.referrers {
        text.plain("  ")
            .plain(&referrer.item.label)
            .plain(" (")
            .status(referrer.item.status, 0)
            .plain(")")
            .end();
        text.plain("      ").reference(&referrer.step, summary).end();
        if let Some(reason) = &referrer.reason {
            text.plain("      ").put(HELPFUL, reason).end();
        }
    }
    text.more(why.referrer_count, why.referrers.len(), "");
}
