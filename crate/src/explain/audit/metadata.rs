//! Metadata of survivors that points at something removed.

use foldhash::HashSet;

use super::Audit;
use crate::diagnostic::FindingCode;
use crate::explain::Subject;
use crate::explain::links::{BINDING_ATTACHMENTS, Hop, Part, Parts, Via};
use crate::explain::wording::counted;
use crate::llvm::ir::{Operand, RefKind, Target};

/// Zig's ordinary output has hundreds of anonymous constants that only debug values use.
const MOST_DEBUG_NOTES: usize = 5;

impl Audit<'_> {
    pub(super) fn binding_attachments(&mut self) {
        let (case, graph) = (self.case, self.case.graph);
        if !graph.metadata.holds_global()
            || BINDING_ATTACHMENTS
                .iter()
                .all(|kind| graph.names.find(kind.as_bytes()).is_none())
        {
            return;
        }
        let mut parts = Parts::new(graph);
        for (from, reference, found) in self.live_references().filter(|&(_, id, _)| case.is_binding(id)) {
            let Target::Node(node) = found.target() else {
                continue;
            };
            let Some(&Operand::Constant(constant)) = graph.metadata.operands(node).first() else {
                continue;
            };
            let Some(to) = parts
                .start(Part::Constant(constant))
                .find(|&part| self.is_removed_symbol(part))
            else {
                continue;
            };
            let hop = Hop {
                from: from.into(),
                to,
                via: Via::Mention {
                    reference,
                    node: None,
                },
            };
            let (removed, place) = (case.naming.called(to), self.wording.words(hop).text);
            let message = format!(
                "{removed} is removed, but {place} names it. The attachment becomes null, which newer verifiers reject"
            );
            let help = format!(
                "Put {removed} in llvm.compiler.used, or in one comdat with {}.",
                case.naming.called(from)
            );
            self.add_at_hop(FindingCode::DanglingReference, hop, None, message, help);
        }
    }

    pub(super) fn lost_debug_values(&mut self) {
        let (case, graph) = (self.case, self.case.graph);
        if case.outcome.edges.debug_info_stripped {
            return;
        }
        let (mut parts, mut seen, mut hops) = (Parts::new(graph), HashSet::default(), Vec::new());
        for (from, reference, found) in self.live_references() {
            let (RefKind::DebugValue | RefKind::ArgList, Target::Constant(constant)) =
                (found.kind, found.target())
            else {
                continue;
            };
            let removed = parts
                .start(Part::Constant(constant))
                .filter(|&to| self.is_removed_symbol(to) && seen.insert(to));
            hops.extend(removed.map(|to| Hop {
                from: from.into(),
                to,
                via: Via::Mention {
                    reference,
                    node: None,
                },
            }));
        }
        hops.sort_by_cached_key(|hop| {
            (
                hop.to.symbol().is_some_and(|it| case.naming.is_generated(it)),
                case.position(*hop),
            )
        });
        let unlisted = hops.split_off(hops.len().min(MOST_DEBUG_NOTES)).len();
        let last = hops.iter().copied().max_by_key(|&hop| case.position(hop));
        for hop in hops {
            let (removed, place) = (case.naming.called(hop.to), self.wording.words(hop).text);
            let mut message = format!("{removed} is removed, so {place} becomes undef or poison");
            if unlisted > 0 && Some(hop) == last {
                message += &format!(". The same goes for {}", counted(unlisted, "more symbol"));
            }
            let help = format!(
                "A debugger will show the variable as optimized out. To keep it, put {removed} in llvm.compiler.used."
            );
            self.add_at_hop(FindingCode::DebugValueLost, hop, None, message, help);
        }
    }

    fn is_removed_symbol(&self, subject: Subject) -> bool {
        subject
            .symbol()
            .is_some_and(|symbol| !self.case.outcome.is_alive(symbol))
    }
}
