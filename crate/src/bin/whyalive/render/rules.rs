//! `rules`.

use whyalive::{Language, Rule};

use super::text::{BOLD, DOUBTFUL, FAINT, GOOD, Text};

const SECTIONS: [(Language, &str); 3] = [
    (Language::Llvm, "LLVM IR and bitcode"),
    (Language::ValueTree, "Value trees"),
    (Language::Native, "Machine code, as lld keeps it"),
];

pub fn rules(text: &mut Text, rules: &[Rule]) {
    let width = rules.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    for (language, heading) in SECTIONS {
        text.heading(heading);
        for rule in rules.iter().filter(|rule| rule.language == language) {
            row(text, rule, width);
        }
    }
    text.paragraph();
    text.plain("The numbers are the LLVM versions in which a rule is on. ");
    text.line("--with RULE and --without RULE switch one.");
}

fn row(text: &mut Text, rule: &Rule, name_width: usize) {
    if rule.on {
        text.styled(GOOD, "  on   ");
    } else {
        text.styled(DOUBTFUL, "  off  ");
    }
    text.styled(BOLD, format!("{:name_width$}  ", rule.name));
    if rule.language == Language::Llvm {
        text.styled(FAINT, format!("{:8}", version_ranges(&rule.versions)));
    }
    text.line(&rule.description);
}

/// `13-16,19`, or `none`.
fn version_ranges(versions: &[u32]) -> String {
    if versions.is_empty() {
        return "none".to_owned();
    }
    let mut ranges = Vec::new();
    for run in versions.chunk_by(|one, next| one + 1 == *next) {
        match run {
            [first, .., last] => ranges.push(format!("{first}-{last}")),
            _ => ranges.push(run[0].to_string()),
        }
    }
    ranges.join(",")
}
