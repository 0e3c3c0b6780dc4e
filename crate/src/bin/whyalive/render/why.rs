//! `why`.

use whyalive::{Root, Step, Summary, Why};

use super::notes::{caveats, findings, notes_and_hints};
use super::phrases::{counted, place, reference, root_label};
use super::text::{BAD, BOLD, FAINT, GOOD, HELPFUL, PLAIN, Text};

/// What the details of a step or a referrer start with.
const INDENT: &str = "      ";

pub fn why(text: &mut Text, why: &Why, summary: &Summary) {
    text.styled_line(BOLD, &why.reason);
    facts(text, why, summary);
    if why.paths.is_empty() {
        referrers(text, why, summary);
    } else {
        chains(text, why, summary);
    }
    if !why.cycle.is_empty() {
        text.heading("In a cycle that nothing alive enters");
    }
    for member in &why.cycle {
        text.line(format!("  {}", member.label));
    }
    if !why.mentions.is_empty() {
        text.heading("Mentioned by metadata, which keeps nothing alive");
    }
    for step in &why.mentions {
        text.plain("  ");
        reference(text, step, summary);
        text.end_line();
    }
    if !why.linking.is_empty() {
        text.heading("Linking");
    }
    for sentence in &why.linking {
        text.line(format!("  {sentence}"));
    }
    findings(text, &why.findings);
    caveats(text, &why.caveats, &why.findings);
    notes_and_hints(text, summary);
}

fn facts(text: &mut Text, why: &Why, summary: &Summary) {
    text.paragraph();
    fact(text, "Name", &why.item.name);
    if let Some(demangled) = &why.demangled {
        fact(text, "Demangled", demangled);
    }
    start_fact(text, "Status");
    text.status(why.item.status, 0);
    text.end_line();
    fact(text, "Kind", &kind(why));
    if let Some(section) = &why.section {
        fact(text, "Section", section);
    }
    if let Some(own) = why.own.filter(|own| own.file_bytes.max(own.ram_bytes) > Some(0)) {
        let bytes = |count: Option<u64>| counted(count.unwrap_or(0) as usize, "byte");
        fact(
            text,
            "Size",
            &format!(
                "{} in the file, {} of RAM",
                bytes(own.file_bytes),
                bytes(own.ram_bytes)
            ),
        );
    }
    if let Some(shape) = &why.shape {
        fact(text, "Shape", shape);
    }
    let line = why.span.map(|span| span.line);
    if let Some(place) = place(summary, why.item.module, line, why.source.as_ref()) {
        fact(text, "Defined at", &place);
    }
    if let Some(other) = &why.merged_into {
        fact(text, "Merged into", &other.name);
    }
    if let Some(stage) = &why.vanished_in {
        fact(
            text,
            "Vanished in",
            &format!("stage {}, {}", stage.number, stage.pass),
        );
    }
    if let Some(retained) = why.retained {
        fact(text, "Alone keeps", &retained.to_string());
    }
}

fn start_fact(text: &mut Text, name: &str) {
    text.styled(FAINT, format!("  {name:13}"));
}

fn fact(text: &mut Text, name: &str, content: &str) {
    start_fact(text, name);
    text.line(content);
}

/// `function, linkonce_odr, in its own comdat`.
fn kind(why: &Why) -> String {
    let mut kind = why.item.kind.to_string();
    if why.item.declaration {
        kind += " declaration";
    }
    if let Some(linkage) = &why.linkage
        && !linkage.is_empty()
    {
        kind += &format!(", {linkage}");
    }
    let name_without_sigil = why.item.name.get(1..);
    match why.comdat.as_deref() {
        None => {}
        comdat if comdat == name_without_sigil => kind += ", in its own comdat",
        Some(comdat) => kind += &format!(", in comdat {comdat}"),
    }
    kind
}

fn chains(text: &mut Text, why: &Why, summary: &Summary) {
    for (index, path) in why.paths.iter().enumerate() {
        if path.is_empty() {
            continue;
        }
        if path.iter().any(|step| !step.followed) {
            text.heading("A chain that needs it");
        } else if index == 0 {
            text.heading("Shortest chain");
        } else {
            text.heading("Another chain");
        }

        // Of a later chain, only the part after it has left the first is new.
        let shared = if index == 0 {
            0
        } else {
            shared_steps(&why.paths[0], path)
        };
        if 0 < shared && shared < path.len() {
            text.line(format!("  {}", path[shared - 1].target.label));
            text.styled_line(FAINT, format!("{INDENT}reached as in the first chain"));
            chain(text, None, &path[shared..], summary);
        } else {
            chain(text, why.roots.get(index), path, summary);
        }
    }
}

fn shared_steps(one: &[Step], other: &[Step]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}

/// The root on the first line, then each item that is reached with the reference that reaches it.
pub fn chain(text: &mut Text, root: Option<&Root>, path: &[Step], summary: &Summary) {
    if let Some(root) = root {
        text.plain("  ");
        text.styled_line(GOOD, root_label(root));
        text.plain(INDENT);
        text.styled(FAINT, "root: ");
        text.line(&root.reason);
    }
    for (index, step) in path.iter().enumerate() {
        let is_last = index + 1 == path.len();
        chain_step(text, step, is_last, summary);
    }
}

fn chain_step(text: &mut Text, step: &Step, is_last: bool, summary: &Summary) {
    if step.skipped > 0 {
        let skipped = counted(step.skipped, "more step");
        text.styled_line(FAINT, format!("  ⋮ {skipped} (`why --all` shows them)"));
    }
    if step.followed {
        text.styled(GOOD, "  → ");
    } else {
        text.styled(BAD, "  ✗ ");
    }
    text.styled_line(if is_last { BOLD } else { PLAIN }, &step.target.label);

    text.plain(INDENT);
    reference(text, step, summary);
    if !step.followed {
        text.styled(BAD, "  not followed");
    }
    text.end_line();
    if let Some(note) = &step.note {
        text.plain(INDENT);
        text.styled_line(HELPFUL, note);
    }
}

fn referrers(text: &mut Text, why: &Why, summary: &Summary) {
    if why.referrers.is_empty() {
        return;
    }
    if why.vanished_in.is_some() {
        text.heading("In the dump before, referred to by");
    } else {
        text.heading("Referred to by");
    }
    for referrer in &why.referrers {
        text.plain(format!("  {} (", referrer.item.label));
        text.status(referrer.item.status, 0);
        text.line(")");

        text.plain(INDENT);
        reference(text, &referrer.step, summary);
        text.end_line();
        if let Some(reason) = &referrer.reason {
            text.plain(INDENT);
            text.styled_line(HELPFUL, reason);
        }
    }
    text.and_more(why.referrer_count, why.referrers.len(), "");
}
