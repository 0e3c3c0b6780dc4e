//! Whether a size or its growth is within its limit, and what is to blame.

use whyalive::{Budget, Summary};

use super::phrases::reference;
use super::text::{BAD, BOLD, FAINT, GOOD, Text};

pub fn budget(text: &mut Text, budget: &Budget, summary: &Summary) {
    if budget.passed {
        text.label(GOOD, "Within budget");
    } else {
        text.label(BAD, "Over budget");
    }
    text.line(&budget.message);
    for culprit in &budget.blame {
        text.plain("  ");
        text.styled(BOLD, &culprit.item.label);
        text.line(format!(" {}", culprit.text));
        if let Some(step) = &culprit.step {
            text.styled(FAINT, "      kept by ");
            reference(text, step, summary);
            text.end_line();
        }
    }
}
