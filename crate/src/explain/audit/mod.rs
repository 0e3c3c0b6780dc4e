//! The audit: what a survivor still needs, although the collector dropped it.
//!
//! Every `report` runs it, so each check first rules itself out cheaply, and none reads a dead body.

mod after_llvm;
mod libcalls;
mod metadata;

use super::links::{Hop, State};
use super::wording::Wording;
use super::{Case, Subject};
use crate::base::Position;
use crate::diagnostic::FindingCode;
use crate::llvm::collect::{Passage, TypeMark};
use crate::llvm::ir::{Label, Reference, ReferenceId, StructBody, SymbolId};
use crate::rules::{Group, NEWEST, OLDEST, Rule};

/// A finding, with what the audit knows about it beyond its words.
#[derive(Debug, Clone)]
pub struct Flaw {
    pub finding: Finding,
    pub subject: Option<Subject>,
    /// The rule that is to blame by being off.
    pub rule: Option<Rule>,
    /// The reference that shows it.
    pub hop: Option<Hop>,
    /// A survivor without which there would be no finding, although it holds no reference to the subject.
    pub witness: Option<SymbolId>,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub code: FindingCode,
    pub subject: String,
    pub message: String,
    pub help: Option<String>,
    pub at: Option<Position>,
}

impl From<crate::diagnostic::InputFinding> for Flaw {
    fn from(finding: crate::diagnostic::InputFinding) -> Self {
        let words = crate::wording::diagnostics::input_finding(&finding);
        let code = finding.code();
        Finding {
            code,
            subject: finding.subject,
            message: words.text,
            help: words.help,
            at: finding.at,
        }
        .into()
    }
}

impl From<Finding> for Flaw {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            subject: None,
            rule: None,
            hop: None,
            witness: None,
        }
    }
}

impl Case<'_> {
    /// Readers and the linker give only a name.
    pub fn subject_of(self, flaw: &Flaw) -> Option<Subject> {
        let name = &flaw.finding.subject;
        flaw.subject.or_else(|| {
            self.naming
                .find_exact(name)
                .filter(|subject| subject.name(self.graph) == *name)
        })
    }
}

pub fn audit(case: Case) -> Vec<Flaw> {
    let mut audit = Audit {
        case,
        wording: Wording::new(case),
        flaws: Vec::new(),
    };
    audit.lost_types();

    audit.unfollowed_references();
    audit.binding_attachments();
    audit.lost_debug_values();
    audit.names_in_assembler();
    audit.libcalls();
    audit.weakly_used_sections();
    audit.loads_of_emptied_slots();
    audit.flaws
}

struct Audit<'a> {
    case: Case<'a>,
    wording: Wording<'a>,
    flaws: Vec<Flaw>,
}

impl<'a> Audit<'a> {
    fn add(
        &mut self,
        code: FindingCode,
        subject: Subject,
        at: Position,
        message: String,
        help: String,
    ) -> &mut Flaw {
        let finding = Finding {
            code,
            subject: subject.name(self.case.graph),
            message,
            help: Some(help),
            at: Some(at),
        };
        self.flaws.push_mut(Flaw {
            subject: Some(subject),
            ..finding.into()
        })
    }

    fn add_at_hop(&mut self, code: FindingCode, hop: Hop, rule: Option<Rule>, message: String, help: String) {
        let flaw = self.add(code, hop.to, self.case.position(hop), message, help);
        (flaw.rule, flaw.hop) = (rule, Some(hop));
    }

    fn survivors(&self) -> impl Iterator<Item = SymbolId> + use<'a> {
        let outcome = self.case.outcome;
        self.case
            .graph
            .symbols
            .ids()
            .filter(move |&symbol| outcome.is_alive(symbol))
    }

    fn live_references(&self) -> impl Iterator<Item = (SymbolId, ReferenceId, &'a Reference)> + use<'a> {
        let graph = self.case.graph;
        self.survivors().flat_map(move |from| {
            graph
                .references_of(from)
                .map(move |(id, found)| (from, id, found))
        })
    }

    fn lost_types(&mut self) {
        let case = self.case;
        for (id, definition) in case.graph.types.structs.entries() {
            // An undefined type has a finding of its own.
            let (TypeMark::Lost(_, rule), false) =
                (case.type_fate(id), definition.body == StructBody::Undefined)
            else {
                continue;
            };
            let Some(hop) = case.found_through(id) else {
                continue;
            };
            let complaint = match definition.label {
                Label::Named(name) => {
                    format!(
                        "use of undefined type named '{}'",
                        super::wording::name_text(case.graph, name)
                    )
                }
                Label::Numbered(_) => "use of undefined type named 'type 0x…'".to_owned(),
            };
            let message = format!(
                "{} is used by {}, where the printer does not look, so its definition is not printed and llvm-as says: \
                 {complaint}",
                case.naming.called(id),
                self.wording.words(hop).text
            );
            let help = if rule.info().versions.is_some() {
                format!("Switch the rule `{}` on: that is LLVM with the fix.", rule.name())
            } else {
                format!(
                    "No LLVM has the rule `{}` yet. Pass bitcode between tools instead of text, or use `whyalive prune`, \
                     which keeps the definition.",
                    rule.name()
                )
            };
            self.add_at_hop(FindingCode::LostType, hop, Some(rule), message, help);
        }
    }

    /// References that stay in the module although a rule that would follow them is off.
    fn unfollowed_references(&mut self) {
        let case = self.case;
        let edges = &case.outcome.edges;
        let always_on = |rule: &&Rule| {
            rule.info().group == Group::Globals && rule.info().versions == Some(OLDEST..=NEWEST)
        };
        let is_value_tree = case.graph.is_value_tree();
        if !is_value_tree
            && Rule::ALL
                .iter()
                .filter(always_on)
                .all(|&rule| edges.rules.has(rule))
        {
            return;
        }
        let mut reported = foldhash::HashSet::default();
        for (edge, passage) in self.survivors().flat_map(|from| edges.direct(case.graph, from)) {
            let hop = Hop::new(edge, passage);
            if let Passage::RuleOff(rule) = passage
                && case.state(hop) == State::Dangling
                && reported.insert(edge.to)
            {
                let (removed, place) = (case.naming.called(edge.to), self.wording.words(hop).text);
                let (holder, name) = (case.naming.called(edge.from), rule.name());
                let (message, help) = if !is_value_tree {
                    let help = format!("Switch the rule `{name}` on, so that marking follows the reference.");
                    (
                        format!("{removed} is removed, but {place} still refers to it"),
                        help,
                    )
                } else if rule.info().versions.is_some() {
                    let help = format!(
                        "Switch the rule `{name}` on, so that the look-ahead marks {removed} in time."
                    );
                    (
                        format!("{removed} is freed before {holder} is lowered, but {place} refers to it"),
                        help,
                    )
                } else {
                    let help = format!(
                        "Create {removed} after {holder}. Zig's marker has nothing like the rule `{name}`."
                    );
                    (
                        format!("{removed} is freed before {holder} is lowered, but {place} refers to it"),
                        help,
                    )
                };
                self.add_at_hop(FindingCode::DanglingReference, hop, Some(rule), message, help);
            }
        }
    }
}
