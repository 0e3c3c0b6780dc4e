//! The sentences for what can go wrong in writing a pruned input.

use super::{Message, input_finding};
use crate::diagnostic::OutputProblem;

pub fn problem(problem: &OutputProblem) -> Message {
    match problem {
        OutputProblem::NotWhole(finding) => {
            let cause = input_finding(finding);
            Message {
                text: format!("only a whole module can be pruned. {}", cause.text),
                ..cause
            }
        }
        OutputProblem::AliasWithoutTarget { alias } => {
            Message::new(format!("{alias} stays, but what it stands for is removed")).with_help(format!(
                "No module can say that. Cut the references to {alias} instead."
            ))
        }
        OutputProblem::OperandMustBeGlobal {
            holder,
            operand,
            user,
        } => Message::new(format!(
            "{operand} is removed, but {holder} gives it to `{user}`, which takes no null"
        ))
        .with_help(format!(
            "No module can say that. Cut the references to {holder} instead."
        )),
        OutputProblem::UsersAreRewritten { symbol, rule } => Message::new(format!(
            "GlobalOpt removes {symbol} by rewriting its users, which pruning does not do"
        ))
        .with_help(format!(
            "Switch off the rule `{}` to leave such symbols in.",
            rule.name()
        )),
        OutputProblem::ListIsNoPlainArray => {
            Message::new("this list must lose an entry, but is not written as a plain array")
                .with_help("Run the module through `opt -S` first.")
        }
    }
}
