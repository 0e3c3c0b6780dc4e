//! `rules`.

use whyalive::{Language, Rule};

use super::{BOLD, DOUBTFUL, FAINT, GOOD, Text};

pub fn rules(text: &mut Text, rules: &[Rule]) {
    let width = rules.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    for (language, heading) in [
        (Language::Llvm, "LLVM IR and bitcode"),
        (Language::ValueTree, "Value trees"),
    ] {
        text.heading(heading);
        for rule in rules.iter().filter(|rule| rule.language == language) {
            text.put(
                if rule.on { GOOD } else { DOUBTFUL },
                if rule.on { "  on   " } else { "  off  " },
            );
            text.put(BOLD, format_args!("{:width$}  ", rule.name));
            if language == Language::Llvm {
                text.put(FAINT, format_args!("{:8}", versions(&rule.versions)));
            }
            text.plain(&rule.description).end();
        }
    }
    text.gap()
        .plain("The numbers are the LLVM versions in which a rule is on. ");
    text.plain("--with RULE and --without RULE switch one.").end();
}

/// `13-16,19`, or `none`.
fn versions(versions: &[u32]) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        single => single.iter().map(u32::to_string).collect(),
    };
    let runs: Vec<String> = versions.chunk_by(|one, next| one + 1 == *next).map(run).collect();
    if runs.is_empty() {
        "none".to_owned()
    } else {
        runs.join(",")
    }
}
