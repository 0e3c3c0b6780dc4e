//! The verdict on the whole program.

use std::cmp::Reverse;

use super::suggestions::suggestions;
use crate::api::context::Context;
use crate::api::{
    Capabilities, Counts, Finding, Format, Language, Linker, Measure, Module, Page, Pass, References,
    RemovedSymbol, Report, SectionStatus, SectionVerdict, Stage, Summary, SymbolVerdict, TypeVerdict,
};
use crate::base::{self, printable};
use crate::diagnostic::{FindingCode, Severity};
use crate::liveness::{self, ItemFlags, ModuleLinking, Status};
use crate::query::{Analysis, least};
use crate::snapshot::words::fact;
use crate::{session, wording};

const JSON_VERSION: u32 = 1;
const LARGEST_REMOVED: usize = 10;

pub fn summary(context: &Context) -> Summary {
    let analysis = context.analysis();
    let capabilities = analysis.program().capabilities();
    let counts = counts(analysis);
    let findings = analysis.liveness.findings();
    let mut notes = match context.loaded.snapshot() {
        Some(snapshot) => snapshot
            .facts(fact::NOTE)
            .map(|note| printable(note, usize::MAX))
            .collect(),
        None => wording::linker::notes(analysis),
    };
    if capabilities.has_passes && context.options.pass == Pass::GlobalOpt {
        notes.push(wording::summary::GLOBALOPT_MAY_REMOVE_MORE.to_owned());
    }
    if context.loaded.language.awaits_optimisation() {
        let mut note = wording::summary::OPTIMISATION_MAY_REMOVE_MORE.to_owned();
        if capabilities.measures.contains(&crate::liveness::Measure::File) {
            note += wording::summary::IR_HAS_NO_FILE_SIZE;
        }
        notes.push(note);
    }
    Summary {
        version: JSON_VERSION,
        llvm: context.run.llvm.into(),
        llvm_inferred: context.options.llvm.is_none(),
        language: match context.loaded.language {
            session::Language::Llvm(_) => Language::Llvm,
            session::Language::Snapshot(_) => Language::Snapshot,
            session::Language::Zig(_) => Language::ValueTree,
            #[cfg(feature = "native")]
            session::Language::Native(_) => Language::Native,
            #[cfg(feature = "native")]
            session::Language::Mixed(_) => Language::Llvm,
        },
        pass: context.options.pass,
        linker: match context.loaded.linker {
            session::Linker::Lld => Linker::Lld,
            session::Linker::LlvmLink => Linker::LlvmLink,
        },
        complete: findings
            .iter()
            .all(|finding| finding.code() != FindingCode::IncompleteModule),
        linker_args: analysis
            .program()
            .recorded_options()
            .iter()
            .map(|option| printable(option, usize::MAX))
            .collect(),
        references: match analysis.program().references() {
            liveness::References::Complete => References::Complete,
            liveness::References::Partial => References::Partial,
            liveness::References::None => References::None,
        },
        counts,
        modules: (0..analysis.program().sources().len())
            .map(|index| module(context, index))
            .collect(),
        stages: (1..).map_while(|number| stage(context, number)).collect(),
        stage: context.loaded.stages().and_then(|(_, stages)| stages.shown),
        suggestions: suggestions(context, counts.roots),
        notes,
        capabilities: Capabilities {
            measures: capabilities.measures.iter().copied().map(Measure::from).collect(),
            values: capabilities.has_values,
            passes: capabilities.has_passes,
            prune: capabilities.can_prune,
        },
        caveats: context.caveats(),
    }
}

pub fn brief_report(context: &Context) -> Report {
    Report {
        summary: summary(context),
        symbols: Vec::new(),
        types: Vec::new(),
        sections: Vec::new(),
        findings: findings(context, 0, 0).rows,
        largest_removed: largest_removed(context),
        options: context.options.clone(),
        effect_of_cuts: None,
    }
}

pub fn report(context: &Context) -> Report {
    let analysis = context.analysis();
    let mut report = brief_report(context);
    for &item in analysis.names.in_order() {
        let name = analysis.names.printed(item);
        let status = analysis.liveness.status(item).into();
        let module = analysis.names.module_of(item) as u32;
        if analysis.counts().is_symbol(item) {
            let symbol = analysis.program().item(item);
            report.symbols.push(SymbolVerdict {
                name,
                kind: symbol.kind.into(),
                status,
                module,
                size: analysis
                    .program()
                    .machine_symbol(item)
                    .and_then(|symbol| symbol.size),
                synthetic: symbol.flags.contains(ItemFlags::SYNTHETIC),
            });
        } else {
            let merged_into = analysis.program().details(item).merged_into;
            let merged_into = merged_into.map(|into| analysis.names.printed(into));
            report.types.push(TypeVerdict {
                name,
                status,
                module,
                merged_into,
            });
        }
    }
    report.sections = analysis.collection().sections().iter().map(section).collect();
    report
}

fn section(section: &liveness::SectionVerdict) -> SectionVerdict {
    SectionVerdict {
        name: printable(&String::from_utf8_lossy(section.name), usize::MAX),
        module: section.module as u32,
        status: match section.status {
            liveness::SectionStatus::Alive => SectionStatus::Alive,
            liveness::SectionStatus::Removed => SectionStatus::Removed,
            liveness::SectionStatus::Discarded => SectionStatus::Discarded,
        },
        size: section.size,
    }
}

pub fn findings(context: &Context, offset: usize, limit: usize) -> Page<Finding> {
    let findings = context.analysis().liveness.findings();
    Page::of(findings.iter(), offset, limit, |finding| context.finding(finding))
}

/// `number` counts from 1.
pub fn stage(context: &Context, number: u32) -> Option<Stage> {
    let (input, stages) = context.loaded.stages()?;
    let stage = stages.all.get((number as usize).checked_sub(1)?)?;
    let pass = printable(&wording::diagnostics::stage_label(&stage.kind), usize::MAX);
    let line = context.loaded.lines(input)?.point(stage.start()).line;
    Some(Stage {
        number,
        pass,
        input: input as u32,
        line,
    })
}

fn module(context: &Context, index: usize) -> Module {
    let analysis = context.analysis();
    let linking = analysis.program().module_linking(index);
    Module {
        name: analysis.names.module_name(index),
        input: context.loaded.input_of_module[index] as u32,
        format: match analysis.program().sources()[index].format {
            base::Format::Text => Format::Text,
            base::Format::Bitcode => Format::Bitcode,
            base::Format::ValueTree => Format::ValueTree,
            base::Format::Elf => Format::Elf,
            base::Format::Wasm => Format::Wasm,
            base::Format::SharedLibrary => Format::SharedLibrary,
            base::Format::MachO => Format::MachO,
            base::Format::Snapshot => Format::Snapshot,
            base::Format::Coff => Format::Coff,
        },
        linked: !matches!(linking, ModuleLinking::NotExtracted),
        pulled_by: match linking {
            ModuleLinking::Extracted(extraction) => Some(analysis.names.printed(extraction.symbol)),
            _ => None,
        },
    }
}

/// By their length in the input, which is known without decoding a body.
fn largest_removed(context: &Context) -> Vec<RemovedSymbol> {
    let analysis = context.analysis();
    let mut ranked = Vec::new();
    for symbol in analysis.counts().symbols() {
        if analysis.liveness.survives(symbol) {
            continue;
        }
        let item = analysis.program().item(symbol);
        if !item
            .flags
            .intersects(ItemFlags::DECLARATION | ItemFlags::NOT_EXTRACTED)
        {
            ranked.push((Reverse(analysis.program().encoded_length(symbol)), symbol));
        }
    }
    let describe = |(Reverse(encoded_length), symbol)| RemovedSymbol {
        item: context.item(symbol),
        encoded_length,
    };
    least(ranked, LARGEST_REMOVED).into_iter().map(describe).collect()
}

fn counts(analysis: &Analysis) -> Counts {
    let program = analysis.program();
    let mut counts = Counts {
        types_before_linking: analysis.counts().types,
        types_after_linking: program.types_after_linking(),
        bodies_read: program.bodies_read(),
        ..Counts::default()
    };
    for item in analysis.counts().reported() {
        match analysis.liveness.status(item) {
            Status::Alive => counts.alive += 1,
            Status::Removed => counts.removed += 1,
            Status::Retained => counts.retained += 1,
            Status::Dropped => counts.dropped += 1,
            Status::Lost => counts.lost += 1,
            Status::Merged => counts.merged += 1,
        }
    }
    for symbol in analysis.counts().symbols() {
        let is_function = program.is_function_definition(symbol);
        counts.roots += usize::from(analysis.liveness.is_root(symbol));
        counts.functions += usize::from(is_function);
        counts.functions_alive += usize::from(is_function && analysis.liveness.survives(symbol));
    }
    for finding in analysis.liveness.findings() {
        match finding.code().severity() {
            Severity::Error => counts.errors += 1,
            Severity::Warning => counts.warnings += 1,
            Severity::Note => counts.notes += 1,
        }
    }
    counts
}
