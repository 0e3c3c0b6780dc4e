//! Uses that the sweep cannot see, and that break the program in the assembler, in the linker or at run time.

use foldhash::{HashMap, HashSet};

use super::Audit;
use crate::diagnostic::FindingCode;
use crate::explain::links::Hop;
use crate::explain::wording::name_text;
use crate::llvm::collect::{Use, UseKind, constant_address, function_in_slot};
use crate::llvm::ir::{Assembly, Flags, Label, Layout, Linkage, Opcode, RefKind, SymbolId, Target};
use crate::rules::Rule;

/// Sections that linkers keep by name, or that never reach a linker, or that belong to a compiler's own tools.
#[rustfmt::skip]
const SAFE_SECTION_PREFIXES: &[&str] = &[
    ".init", ".fini", ".preinit", ".ctors", ".dtors", ".jcr", ".note", ".comment", ".debug", ".CRT$", ".drectve",
    "llvm.", ".llvm", ".lprf", ".lcov", ".ASAN$", ".SCOV", "sanmd_", "asan_", "hwasan_",
];

/// The same for any part of a name, since Darwin's start with a segment.
#[rustfmt::skip]
const SAFE_SECTION_MARKS: &[&str] = &[
    "no_dead_strip", "live_support", "_init_func", "_term_func", "__objc_", "__swift", "__llvm", "__LLVM", "__asan",
    "__sancov",
];

impl Audit<'_> {
    /// Whether it is a definition that would have been in the object file, had it survived.
    pub(super) fn was_emitted(&self, id: SymbolId) -> bool {
        let symbol = &self.case.graph.symbols[id];
        !symbol.flags.intersects(Flags::DECLARATION | Flags::UNLINKED)
            && symbol.linkage != Linkage::AvailableExternally
    }

    pub(super) fn names_in_assembler(&mut self) {
        let (case, graph) = (self.case, self.case.graph);
        let prefixes_names = ["apple", "darwin", "i686-pc-windows", "i686-w64"]
            .iter()
            .any(|os| graph.triple.contains(os));
        let (mut mentions, mut texts) = (HashMap::<Label, Assembly>::default(), HashSet::default());
        let is_live = |assembly: &&Assembly| assembly.owner.is_none_or(|owner| case.outcome.is_alive(owner));
        for &assembly in graph
            .assembly()
            .iter()
            .filter(is_live)
            .filter(|assembly| texts.insert(assembly.text))
        {
            for word in operand_words(graph.names.get(assembly.text)) {
                let name = if prefixes_names {
                    word.strip_prefix(b"_")
                } else {
                    Some(word)
                };
                if let Some(name) = name.and_then(|name| graph.names.find(name)) {
                    mentions.entry(Label::Named(name)).or_insert(assembly);
                }
            }
        }
        if mentions.is_empty() {
            return;
        }
        for (id, symbol) in graph
            .symbols
            .entries()
            .filter(|&(id, _)| !case.outcome.is_alive(id))
        {
            let Some(assembly) = mentions.get(&symbol.label).filter(|_| self.was_emitted(id)) else {
                continue;
            };
            let removed = case.naming.called(id);
            let (place, other_way) = match assembly.owner {
                Some(owner) => (
                    format!("inline assembler in {}", case.naming.called(owner)),
                    ", or pass it as an operand",
                ),
                None => ("module assembler".to_owned(), ""),
            };
            let message = format!("{removed} is removed, but {place} names it. To LLVM that is only text");
            let help = format!("Put {removed} in llvm.used (`__attribute__((used))`, `#[used]`){other_way}.");
            self.add(FindingCode::NamedInAsm, id.into(), assembly.at, message, help)
                .witness = assembly.owner;
        }
    }

    pub(super) fn weakly_used_sections(&mut self) {
        let (case, graph) = (self.case, self.case.graph);
        let Some(list) = graph.special_symbol("llvm.compiler.used") else {
            return;
        };
        let is_at_risk = |&id: &SymbolId| {
            let section = graph.symbols[id].section.map(|section| graph.names.get(section));
            // What is `!associated` is meant to go with its partner.
            section.is_some_and(linker_may_drop) && graph.attachments(id, "associated").next().is_none()
        };
        let mut candidates: Vec<_> = graph.listed_in("llvm.compiler.used").filter(is_at_risk).collect();
        if candidates.is_empty() {
            return;
        }
        candidates.sort_unstable();
        candidates.dedup();
        let keeping = case.keeping();
        let held = keeping
            .network
            .reachable(keeping.start, |edge| keeping.network.source(edge) != list.0);
        for id in candidates
            .into_iter()
            .filter(|&id| case.outcome.is_alive(id) && !held[id.0 as usize])
        {
            let (symbol, called) = (&graph.symbols[id], case.naming.called(id));
            let section = symbol
                .section
                .map(|section| name_text(graph, section))
                .unwrap_or_default();
            let message = format!(
                "{called} in section \"{section}\" survives only through llvm.compiler.used, which the linker does not \
                 see, so --gc-sections may drop it"
            );
            let help =
                "Put it in llvm.used (`__attribute__((retain))`), or KEEP the section in the linker script.";
            self.add(
                FindingCode::LinkerMayDrop,
                id.into(),
                symbol.span.start,
                message,
                help.to_owned(),
            );
        }
    }

    pub(super) fn loads_of_emptied_slots(&mut self) {
        let (case, graph) = (self.case, self.case.graph);
        let edges = &case.outcome.edges;
        if !graph.symbols.ids().any(|symbol| edges.vtables.is_safe(symbol)) {
            return;
        }
        let layout = Layout::new(graph, edges.rules.has(Rule::LayoutFromTriple));
        let mut base_of_last_address = None;
        for (from, id, load) in self.live_references() {
            if (load.kind, load.opcode) != (RefKind::Operand, Opcode::Load)
                || base_of_last_address == Some(id.0)
            {
                continue;
            }
            let address = match load.target() {
                Target::Symbol(symbol) => Some((symbol, 0)),
                Target::Constant(constant) if graph.constants[constant].holds_global => {
                    // The global in a constant address follows it as a reference of its own.
                    base_of_last_address = Some(id.0 + 1);
                    constant_address(graph, &layout, constant)
                }
                _ => None,
            };
            let Some((vtable, offset)) = address.filter(|&(vtable, _)| edges.vtables.is_safe(vtable)) else {
                continue;
            };
            let in_slot = function_in_slot(graph, &layout, edges.rules, vtable, offset);
            let Some(function) = in_slot.filter(|&function| !case.outcome.is_alive(function)) else {
                continue;
            };
            let [loader, table, removed] = [from, vtable, function].map(|symbol| case.naming.called(symbol));
            let message = format!(
                "{removed} is removed and its slot emptied, but {loader} loads that slot, at offset {offset} of {table}, \
                 and will get null"
            );
            let help = format!("Load it with llvm.type.checked.load, or take !vcall_visibility off {table}.");
            self.add(
                FindingCode::EmptiedSlotIsLoaded,
                function.into(),
                load.at,
                message,
                help,
            )
            .hop = Some(Hop::followed(Use {
                from,
                to: vtable,
                cause: UseKind::Reference(id),
            }));
        }
    }
}

/// The words of assembler text that can be symbols: no comments, labels, mnemonics or registers.
fn operand_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$%".contains(byte);
    let lines = text.split(|&byte| byte == b'\n').map(|line| {
        let comment = line
            .windows(2)
            .position(|pair| matches!(pair, b"//" | b"/*" | b"# "));
        &line[..comment.unwrap_or(line.len())]
    });
    lines
        .flat_map(|line| line.split(|&byte| byte == b';'))
        .flat_map(move |statement| {
            let statement = statement.trim_ascii_start();
            let has_label = statement.iter().find(|byte| !is_in_word(byte)) == Some(&b':');
            let words = statement
                .split(move |byte| !is_in_word(byte))
                .filter(|word| !word.is_empty());
            // `$$` is a dollar sign in inline assembler, and one of those marks an address in AT&T syntax.
            words
                .skip(1 + usize::from(has_label))
                .map(|word| &word[word.iter().take_while(|&&byte| byte == b'$').count()..])
        })
}

fn linker_may_drop(section: &[u8]) -> bool {
    !SAFE_SECTION_PREFIXES
        .iter()
        .any(|prefix| section.starts_with(prefix.as_bytes()))
        && !SAFE_SECTION_MARKS
            .iter()
            .any(|mark| memchr::memmem::find(section, mark.as_bytes()).is_some())
}

#[cfg(test)]
mod tests {
    use super::operand_words;

    #[test]
    fn only_operands_can_be_symbols() {
        let text = b"hop: add $$table, %eax # not this\n call f@PLT; ret // nor this";
        let words: Vec<_> = operand_words(text).map(String::from_utf8_lossy).collect();
        assert_eq!(words, ["table", "%eax", "f", "PLT"]);
    }
}
