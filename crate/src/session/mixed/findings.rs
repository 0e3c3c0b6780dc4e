//! The findings of both sides in the program's ids, without those that the other side settles.

use foldhash::HashSet;

use super::MixedCollection;
use super::mark::Mark;
use crate::base::spell;
use crate::diagnostic::{FindingCode, InputFinding, InputFindingKind, NativeFinding};
use crate::liveness::{Collection, Edge, Finding, FindingKind, ItemId, Program, TieKind};
use crate::llvm::link::Entry;
use crate::native::model::{Definition, GlobalFlags, Home, Sweep, Target};
use crate::{llvm, native};

impl MixedCollection {
    /// What the readers and the linkers noticed.
    pub fn input_findings(&self) -> Vec<InputFinding> {
        let sources = &self.program.sources;
        let mut findings = self.ir.input_findings();
        for finding in &mut findings {
            finding.at = finding.at.map(|at| sources.of_ir(at));
        }
        let is_duplicate = |finding: &InputFinding| finding.code() == FindingCode::DuplicateSymbol;
        let duplicates = findings.iter().filter(|finding| is_duplicate(finding));
        let known: HashSet<String> = duplicates.map(|finding| finding.subject.clone()).collect();
        for mut finding in native::audit(&self.native) {
            if !(is_duplicate(&finding) && known.contains(&finding.subject)) {
                finding.at = finding.at.map(|at| sources.of_native(at));
                findings.push(finding);
            }
        }
        if self.program.native.link.reports_undefined {
            findings.extend(self.undefined_symbols());
        }
        findings
    }

    /// Those that marking first came to from the IR. The linker's side reports the rest.
    fn undefined_symbols(&self) -> Vec<InputFinding> {
        let program = &*self.program;
        let link = &program.native.link;
        // The IR declares what its own assembler text defines as a local.
        let mut in_assembler = HashSet::default();
        for symbol in program.bitcode.loaded_symbols(link) {
            if matches!(program.bitcode.entry(symbol), Some((_, Entry::Assembler)))
                && link.resolution.symbol(symbol).home != Home::Undefined
            {
                in_assembler.insert(link.resolution.object(symbol.file).symbol_name(symbol.symbol));
            }
        }

        let mut findings = Vec::new();
        for (id, global) in link.resolution.globals.entries() {
            if global.definition == Definition::Undefined
                && global.flags.contains(GlobalFlags::NEEDED_BY_OBJECT)
                && !in_assembler.contains(&global.name[..])
                && let Some(item) = program.items.of_global(&program.native, id)
                && let Some(Mark::Through(edge)) = self.marks.of[item]
            {
                let at = self.position(edge);
                let module = program.sources()[program.source_index(at)].name.clone();
                findings.push(InputFinding {
                    kind: InputFindingKind::Native(NativeFinding::UndefinedSymbol { module }),
                    subject: spell('@', &global.name),
                    at: Some(at),
                });
            }
        }
        findings
    }

    pub fn audit(&self) -> Vec<Finding> {
        let program = &*self.program;
        let mut findings = llvm::audit::audit(&self.ir);
        for finding in &mut findings {
            finding.at = finding.at.map(|at| program.sources.of_ir(at));
            let edge = |edge: Edge| program.edge_of_ir(edge);
            finding.kind.renumber(&|item| program.items.of_ir(item), &edge);
        }
        findings.retain(|finding| !self.is_settled(&finding.kind));
        findings
    }

    /// Whether a finding guesses at the linker, which is known here to do otherwise.
    fn is_settled(&self, kind: &FindingKind) -> bool {
        let native = &*self.program.native;
        match *kind {
            FindingKind::LinkerMayDrop { symbol, .. } => {
                native.link.sweep != Sweep::Removes || self.is_kept_by_linker(symbol)
            }
            FindingKind::NeededByLinker { .. } => !native.recorded_options().is_empty(),
            _ => false,
        }
    }

    fn is_kept_by_linker(&self, symbol: ItemId) -> bool {
        let native = &*self.program.native;
        let Some(atom) = self
            .program
            .items
            .in_native(symbol)
            .map(|stand_in| native.atom(stand_in))
        else {
            return false;
        };
        let section = atom.section().map(|section| Target::Section(atom.file, section));
        let is_root = native.link.roots.iter().any(|root| Some(root.target) == section);
        let mut ties = native.link.ties.iter();
        is_root || ties.any(|tie| tie.kind == TieKind::StartStop && Some(tie.target) == section)
    }
}
