//! What linking decided, as sentences.

use super::names::{Naming, printable};
use super::wording::{counted, listed, name_text};
use super::{Case, Subject};
use crate::base::Position;
use crate::llvm::ir::{
    ApartReason, Difference, Extraction, Flags, KeptApart, Label, LinkReason, Linked, LosingCopy, LossReason,
    MergeReason, StructId, SymbolId, TypeMapping,
};
use crate::rules::Rule;

/// How many modules a sentence names.
const NAMED: usize = 3;
const LONGEST_TYPE: usize = 80;

impl Naming<'_> {
    /// What its own module calls it.
    pub fn original_label(self, subject: Subject) -> Label {
        match (&self.graph.linked, subject) {
            (None, _) => subject.label(self.graph),
            (Some(linked), Subject::Symbol(symbol)) => linked.symbols[symbol].original,
            (Some(linked), Subject::Type(ty)) => linked.types[ty].original,
        }
    }

    /// As its own module writes it.
    pub fn original_name(self, subject: Subject) -> String {
        match subject {
            _ if self.graph.linked.is_none() => subject.name(self.graph),
            Subject::Symbol(_) => self.graph.names.spell('@', self.original_label(subject)),
            Subject::Type(_) => self.graph.names.spell('%', self.original_label(subject)),
        }
    }

    fn module_at(self, at: Position) -> String {
        printable(&self.graph.sources[self.graph.source_index(at)].name, usize::MAX)
    }

    fn module(self, subject: impl Into<Subject>) -> String {
        self.module_at(subject.into().span(self.graph).start)
    }

    fn placed(self, subject: impl Into<Subject> + Copy) -> String {
        format!("{} of {}", self.called(subject), self.module(subject))
    }
}

impl Case<'_> {
    /// Empty unless modules were linked.
    pub fn linking(self, subject: Subject) -> Vec<String> {
        let Some(linked) = &self.graph.linked else {
            return Vec::new();
        };
        let mut sentences = match subject {
            Subject::Symbol(symbol) => self.symbol_linking(linked, symbol),
            Subject::Type(ty) => [Some(self.destiny(linked, ty)), self.type_linking(ty)]
                .into_iter()
                .flatten()
                .collect(),
        };
        let original = self.naming.original_label(subject);
        if original != subject.label(self.graph) {
            let reason = if matches!(original, Label::Named(_)) {
                "the name was taken"
            } else {
                "numbers are given anew"
            };
            let name = printable(&self.naming.original_name(subject), LONGEST_TYPE);
            sentences.push(format!(
                "{} calls it {name}, but {reason}.",
                self.naming.module(subject)
            ));
        }
        sentences
    }

    /// Why the linker left a symbol out, as a clause.
    pub fn left_out(self, symbol: SymbolId) -> Option<String> {
        let module = self.naming.module(symbol);
        match self.graph.linked.as_ref()?.symbols[symbol].arrival {
            LinkReason::Unmentioned => Some(format!("nothing that is linked from {module} mentions it")),
            LinkReason::NotExtracted => Some(format!(
                "nothing asks for a symbol of the archive member {module}"
            )),
            LinkReason::ComdatLost(name) => Some(format!(
                "another module's comdat ${} won, and has no such member",
                name_text(self.graph, name)
            )),
            _ => None,
        }
    }

    /// Whether a symbol is in an archive member that is no part of the program.
    pub fn is_unwanted(self, symbol: SymbolId) -> bool {
        self.graph
            .linked
            .as_ref()
            .is_some_and(|linked| linked.symbols[symbol].arrival == LinkReason::NotExtracted)
    }

    /// The rule for want of which a type is a duplicate.
    pub fn rule_for_duplicate(self, subject: Subject) -> Option<Rule> {
        let rule = match self.graph.linked.as_ref()?.types[subject.ty()?].apart?.reason {
            ApartReason::Differs(_) => return None,
            ApartReason::Unseen => Rule::ReaderTypes,
            ApartReason::Opaque => Rule::PairOpaqueTypes,
            ApartReason::Unpaired => Rule::TypesByName,
        };
        self.outcome.edges.rules.lacks(rule)
    }

    /// For a reference to the symbol that an archive member was linked for.
    pub fn pull_note(self, to: Subject) -> Option<String> {
        let admission =
            self.graph.linked.as_ref()?.modules[self.graph.source_index(to.span(self.graph).start)];
        matches!(admission, Extraction::Extracted { symbol, .. } if Some(symbol) == to.symbol())
            .then(|| format!("pulls in the archive member {}", self.naming.module(to)))
    }

    fn symbol_linking(self, linked: &Linked, id: SymbolId) -> Vec<String> {
        let mut sentences = vec![self.arrival(linked, id)];
        let admission = linked.modules[self.graph.source_index(self.graph.symbols[id].span.start)];
        if let Extraction::Extracted { symbol, by } = admission {
            let asker = match by {
                Some(by) => self.naming.placed(by),
                None if self.graph.names.of(self.graph.symbols[symbol].label) == b"main" => {
                    "the C runtime".to_owned()
                }
                None => "--keep".to_owned(),
            };
            let (member, needed) = (self.naming.module(id), self.naming.called(symbol));
            sentences.push(format!(
                "The archive member {member} is linked because {asker} needs {needed}."
            ));
        }
        let mut groups: Vec<(LosingCopy, Vec<Position>)> = Vec::new();
        for &rival in linked.losing_copies.get(id) {
            match groups
                .iter_mut()
                .find(|(first, _)| (first.loss, first.linkage) == (rival.loss, rival.linkage))
            {
                Some((_, places)) => places.push(rival.span.start),
                None => groups.push((rival, vec![rival.span.start])),
            }
        }
        sentences.extend(
            groups
                .into_iter()
                .map(|(rival, places)| self.losses(rival, &places)),
        );
        sentences
    }

    fn arrival(self, linked: &Linked, id: SymbolId) -> String {
        let (symbol, module) = (&self.graph.symbols[id], self.naming.module(id));
        let copy = format!("The {} definition in {module} is linked", symbol.linkage.name());
        match linked.symbols[id].arrival {
            _ if symbol.flags.contains(Flags::UNLINKED) => {
                let what = if symbol.is_declaration() {
                    "declaration"
                } else {
                    "definition"
                };
                format!("The {what} in {module} is not linked.")
            }
            _ if symbol.is_declaration() => {
                format!("No definition is linked, only the declaration from {module}.")
            }
            LinkReason::Expected => format!("{copy}, since an earlier module uses the name."),
            LinkReason::MentionedBy(by) => {
                format!("{copy} on demand, since {} mentions it.", self.naming.called(by))
            }
            LinkReason::Sibling => format!("{copy} together with its comdat."),
            LinkReason::TargetOf(alias) => format!(
                "It is an internal copy of the definition in {module}, which lost but which {} must go on pointing to.",
                self.naming.called(alias)
            ),
            LinkReason::Undeduplicated => {
                format!(
                    "It is a private copy of the definition in {module}, which lost in a nodeduplicate comdat."
                )
            }
            _ => format!("{copy}."),
        }
    }

    fn losses(self, rival: LosingCopy, places: &[Position]) -> String {
        let mut modules: Vec<String> = places
            .iter()
            .take(NAMED)
            .map(|&at| self.naming.module_at(at))
            .collect();
        modules.extend((places.len() > NAMED).then(|| counted(places.len() - NAMED, "other module")));
        let (modules, linkage) = (listed(&modules, "and"), rival.linkage.name());
        let reason = match rival.loss {
            LossReason::Appended => return format!("The entries from {modules} are appended to it."),
            LossReason::Weaker => format!("{linkage} is the weaker linkage"),
            LossReason::Later => "of equally strong ones the first wins".to_owned(),
            LossReason::Smaller => "of common ones the largest wins".to_owned(),
            LossReason::Duplicate => "only one strong definition is allowed".to_owned(),
            LossReason::Comdat(name) => {
                format!(
                    "the comdat ${} is taken from another module",
                    name_text(self.graph, name)
                )
            }
            LossReason::Unmentioned => "nothing had asked for the name when the linker was there".to_owned(),
            LossReason::NotExtracted => "an archive member is linked only on demand".to_owned(),
        };
        let (noun, verb) = if places.len() == 1 {
            ("definition", "is")
        } else {
            ("definitions", "are")
        };
        format!("The {linkage} {noun} in {modules} {verb} not used: {reason}.")
    }

    fn destiny(self, linked: &Linked, ty: StructId) -> String {
        let module = self.naming.module(ty);
        match linked.types[ty].destiny {
            TypeMapping::Unused => format!("Nothing that is linked from {module} uses it."),
            _ => format!("It comes from {module}."),
        }
    }

    /// What a type merged into and why, or what kept it apart.
    pub fn type_linking(self, ty: StructId) -> Option<String> {
        let (naming, record) = (self.naming, self.graph.linked.as_ref()?.types[ty]);
        match (record.destiny, self.graph.types.structs[ty].merged_into) {
            (TypeMapping::Merged(merger), Some(into)) => {
                let into = match self.graph.types.as_struct(into) {
                    Some(into) => naming.placed(into),
                    None => printable(&self.graph.type_name(into), LONGEST_TYPE),
                };
                let how = match merger {
                    MergeReason::Structure => "by structure: they have the same fields".to_owned(),
                    MergeReason::Name(root) if root == ty => {
                        "by name: they have one name, and their shapes agree".to_owned()
                    }
                    MergeReason::Name(root) => format!("by name, as a part of {}", naming.called(root)),
                    MergeReason::Symbol(symbol) => {
                        format!("by symbol: both modules have {}", naming.called(symbol))
                    }
                };
                Some(format!("Merged into {into} {how}."))
            }
            (TypeMapping::Completed(donor), _) => {
                let donor = donor.map_or_else(|| "a literal struct".to_owned(), |donor| naming.placed(donor));
                Some(format!("It was opaque, and took the fields of {donor}."))
            }
            _ => record.apart.map(|apart| {
                format!(
                    "Kept apart from {}: {}.",
                    naming.placed(apart.from),
                    self.gap(ty, apart)
                )
            }),
        }
    }

    fn gap(self, ty: StructId, apart: KeptApart) -> String {
        let types = &self.graph.types;
        let [here, there] = [ty, apart.from].map(|id| types.structs[id].ty);
        let fixed = match apart.reason {
            ApartReason::Differs(Difference::Field(index)) => {
                let [here, there] = [here, there].map(|ty| {
                    let field = types.element(ty, index.into());
                    field
                        .map(|field| printable(&self.graph.type_name(field), LONGEST_TYPE))
                        .unwrap_or_default()
                });
                return format!("field {index} is {here} here and {there} there");
            }
            ApartReason::Differs(Difference::FieldCount) => {
                let [here, there] = [here, there].map(|ty| types.children(ty).len());
                return format!("it has {} and the other {there}", counted(here, "field"));
            }
            ApartReason::Differs(Difference::Opaque) if types.packing(here).is_none() => {
                "it is opaque, and the other is not"
            }
            ApartReason::Differs(Difference::Opaque) => "the other is opaque",
            ApartReason::Differs(Difference::Packing) => "only one of them is packed",
            ApartReason::Differs(Difference::Shape) => "their shapes differ",
            ApartReason::Unseen => {
                "they have one shape, but the linker did not see it when it paired types by name"
            }
            ApartReason::Opaque => "they have one shape, but opaque types do not pair",
            ApartReason::Unpaired => {
                "they have one shape, but were not paired by name, and cannot merge by structure"
            }
        };
        fixed.to_owned()
    }
}
