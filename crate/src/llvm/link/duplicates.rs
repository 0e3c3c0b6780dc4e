//! Types that share a name and still joined the output separately: why, and whether that is a fault.

use foldhash::{HashMap, HashSet};

use super::composite::Composite;
use super::type_comparison::{Agreement, Pair, compare, compare_shapes, is_opaque};
use crate::diagnostic::{DuplicateTypeCause, LinkFindingKind};
use crate::llvm::ir::{ApartReason, Difference, KeptApart, Label, StructId, TypeId};
use crate::rules::Rule;

pub fn explain_namesakes(composite: &mut Composite) {
    let mut first_by_name = HashMap::<Label, StructId>::default();
    let mut comparisons = Comparisons::default();
    let mut reported = HashSet::default();
    for id in std::mem::take(&mut composite.structs.joined) {
        let original = composite.structs.records[id].original;
        let first = *first_by_name.entry(original).or_insert(id);
        if first == id || matches!(original, Label::Numbered(_)) {
            continue;
        }
        let pairs_opaque = composite.rules.has(Rule::PairOpaqueTypes) || composite.has_typed_pointers();
        let reason = match comparisons.compare(composite, id, first) {
            Err(difference) => ApartReason::Differs(difference),
            Ok(()) if !composite.structs.is_seen(id) => ApartReason::Unseen,
            Ok(()) if !pairs_opaque => ApartReason::Opaque,
            Ok(()) => ApartReason::Unpaired,
        };
        composite.structs.records[id].apart = Some(KeptApart { from: first, reason });
        let cause = match reason {
            ApartReason::Differs(_) => continue,
            ApartReason::Unseen => DuplicateTypeCause::Unseen,
            ApartReason::Opaque => DuplicateTypeCause::Opaque,
            ApartReason::Unpaired => DuplicateTypeCause::Unpaired,
        };
        if reported.insert(first) {
            report(composite, id, first, cause);
        }
    }
}

fn report(composite: &mut Composite, id: StructId, first: StructId, cause: DuplicateTypeCause) {
    let output = &composite.output;
    let kind = LinkFindingKind::DuplicateType {
        first: output.struct_name(first),
        cause,
    };
    let first_index = output.source_index(output.types.structs[first].span.start);
    let at = output.types.structs[id].span.start;
    composite.report(kind, output.struct_name(id), first_index, at);
}

/// What earlier comparisons have shown.
#[derive(Default)]
struct Comparisons {
    equal: HashSet<Pair>,
    failures: HashMap<Pair, Difference>,
}

impl Comparisons {
    /// Whether two structs have one shape.
    fn compare(&mut self, composite: &Composite, id: StructId, other: StructId) -> Result<(), Difference> {
        let output = &composite.output;
        let types = &output.types;
        let first = (types.structs[id].ty, types.structs[other].ty);
        let mut assumed = Vec::new();
        let result = compare(types, types, first, &mut self.failures, |pair| {
            let (left, right) = pair;
            if left == right || are_opaque_namesakes(composite, left, right) || self.equal.contains(&pair) {
                return Agreement::Whole;
            }
            self.equal.insert(pair);
            assumed.push(pair);
            compare_shapes(output, output, pair)
        });
        if result.is_err() {
            for pair in assumed {
                self.equal.remove(&pair);
            }
        }
        result
    }
}

/// Opaque types have one shape if their modules gave them one name.
fn are_opaque_namesakes(composite: &Composite, left: TypeId, right: TypeId) -> bool {
    let types = &composite.output.types;
    let original = |ty| Some(composite.structs.records[types.as_struct(ty)?].original);
    is_opaque(types, left) && is_opaque(types, right) && original(left) == original(right)
}
