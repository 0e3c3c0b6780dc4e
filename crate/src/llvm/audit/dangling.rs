//! Types and symbols that a survivor uses in a place which the rules do not search.

use foldhash::HashSet;

use super::{at_edge, survivors};
use crate::liveness::{Finding, FindingKind};
use crate::llvm::collect::{Passage, TypeMark};
use crate::llvm::edges::{Hop, found_through};
use crate::llvm::ir::StructBody;
use crate::llvm::neutral::LlvmCollection;
use crate::rules::{Group, NEWEST, OLDEST, Rule, RuleSet};

pub fn lost_types(collection: &LlvmCollection) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (id, definition) in collection.module.types.structs.entries() {
        // An undefined type has a finding of its own.
        if definition.body != StructBody::Undefined
            && let TypeMark::Lost(_, rule) = collection.type_mark(id)
            && let Some(hop) = found_through(&collection.module, &collection.outcome, id)
        {
            let edge = collection.edge(hop);
            findings.push(at_edge(collection, edge, FindingKind::LostType { edge, rule }));
        }
    }
    findings
}

/// References that stay in the module although a rule that would follow them is off.
pub fn unfollowed_references(collection: &LlvmCollection) -> Vec<Finding> {
    let outcome = &collection.outcome;
    let mut findings = Vec::new();
    if follows_what_every_llvm_follows(outcome.edges.rules) {
        return findings;
    }
    let mut reported = HashSet::default();
    for holder in survivors(collection) {
        for (found, passage) in outcome.edges.direct(&collection.module, holder) {
            if let Passage::RuleOff(rule) = passage
                && !outcome.is_alive(found.to)
                && reported.insert(found.to)
            {
                let edge = collection.edge(Hop::new(found, passage));
                findings.push(at_edge(
                    collection,
                    edge,
                    FindingKind::DanglingReference { edge, rule },
                ));
            }
        }
    }
    findings
}

fn follows_what_every_llvm_follows(rules: RuleSet) -> bool {
    Rule::ALL.iter().all(|&rule| {
        let info = rule.info();
        rules.has(rule) || info.group != Group::Globals || info.versions != Some(OLDEST..=NEWEST)
    })
}
