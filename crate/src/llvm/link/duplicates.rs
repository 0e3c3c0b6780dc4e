//! Types that share a name and still joined the program separately: why, and whether that is a fault.

use foldhash::{HashMap, HashSet};

use super::pairing::{Match, Pair, compare, is_opaque, outlines};
use super::program::Program;
use crate::diagnostic::{FindingCode, InputFinding};
use crate::llvm::ir::{ApartReason, Difference, KeptApart, Label, Module, StructId};
use crate::rules::Rule;

pub fn explain_namesakes(program: &mut Program) {
    let mut firsts = HashMap::<Label, StructId>::default();
    let (mut comparison, mut reported) = (Comparison::default(), HashSet::default());
    for id in std::mem::take(&mut program.structs.joined) {
        let original = program.structs.records[id].original;
        let first = *firsts.entry(original).or_insert(id);
        if first == id || matches!(original, Label::Numbered(_)) {
            continue;
        }
        let reason = match comparison.of(program, id, first) {
            Err(difference) => ApartReason::Differs(difference),
            Ok(()) if !program.structs.is_seen(id) => ApartReason::Unseen,
            Ok(()) if !program.rules.has(Rule::PairOpaqueTypes) && !program.has_typed_pointers() => {
                ApartReason::Opaque
            }
            Ok(()) => ApartReason::Unpaired,
        };
        program.structs.records[id].apart = Some(KeptApart { from: first, reason });
        if !matches!(reason, ApartReason::Differs(_)) && reported.insert(first) {
            let finding = duplicate(&program.graph, id, first, reason);
            program.graph.findings.push(finding);
        }
    }
}

#[derive(Default)]
struct Comparison {
    equal: HashSet<Pair>,
    failures: HashMap<Pair, Difference>,
}

impl Comparison {
    /// Whether two structs have one shape. Opaque types do if their modules gave them one name.
    fn of(&mut self, program: &Program, id: StructId, other: StructId) -> Result<(), Difference> {
        let (graph, types) = (&program.graph, &program.graph.types);
        let name = |ty| types.as_struct(ty).map(|id| program.structs.records[id].original);
        let mut assumed = Vec::new();
        let first = (types.structs[id].ty, types.structs[other].ty);
        let result = compare((types, types), first, &mut self.failures, |(a, b)| {
            let are_namesakes = is_opaque(types, a) && is_opaque(types, b) && name(a) == name(b);
            if a == b || are_namesakes || !self.equal.insert((a, b)) {
                return Match::Whole;
            }
            assumed.push((a, b));
            outlines((graph, a), (graph, b))
        });
        if result.is_err() {
            assumed.iter().for_each(|pair| _ = self.equal.remove(pair));
        }
        result
    }
}

fn duplicate(graph: &Module, id: StructId, first: StructId, reason: ApartReason) -> InputFinding {
    let at = |id: StructId| graph.types.structs[id].span.start;
    let placed = |id| {
        format!(
            "{} of {}",
            graph.struct_name(id),
            graph.sources[graph.source_index(at(id))].name
        )
    };
    let (cause, help) = match reason {
        ApartReason::Unseen => (
            "The linker did not see the second when it paired types by name.",
            "The rule `reader-types` lets the linker see the types in function bodies that it has not read.",
        ),
        ApartReason::Opaque => (
            "It is or holds an opaque type, and with `pair-opaque-types` off those never merge.",
            "Give the opaque type its definition in each module, or declare the global with a plain type such as `i8`.",
        ),
        _ => (
            "Their names did not pair them, and a recursive or opaque type never merges by structure.",
            "Link the module that uses the type first, so that its copy keeps the plain name.",
        ),
    };
    crate::diagnostic::UntypedFinding {
        code: FindingCode::DuplicateType,
        subject: graph.struct_name(id),
        message: format!(
            "Linking kept {} and {} although they have one shape. {cause}",
            placed(first),
            placed(id)
        ),
        help: Some(help.to_owned()),
        at: Some(at(id)),
    }
    .done()
}
