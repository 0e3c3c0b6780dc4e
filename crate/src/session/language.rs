//! The languages, and how each is linked and collected. A new language adds a variant to the three enums here.

use std::sync::Arc;

#[cfg(feature = "native")]
use super::mixed::{MixedCollection, MixedProgram};
use crate::diagnostic::{Error, FindingCode, QuestionProblem, Result};
use crate::input::Parsed;
use crate::liveness::{Collection, Finding, ItemId, Program};
use crate::llvm::collect::Pass;
use crate::llvm::ir::Module;
use crate::llvm::link::Unit;
use crate::llvm::neutral::{LlvmCollection, LlvmProgram, symbol_id, symbol_item};
#[cfg(feature = "native")]
use crate::native::{self, NativeCollection, NativeProgram};
use crate::query::names::name_matcher;
use crate::rules::{Pointers, RuleChoice, RuleSet, Syntax};
use crate::snapshot::{Snapshot, SnapshotCollection};
use crate::{llvm, zig};

/// One module of an input, which programs can share.
#[derive(Clone)]
pub enum FrozenModule {
    Llvm(Unit),
    Zig(Arc<zig::Tree>),
}

/// A whole program.
pub enum Language {
    Snapshot(Arc<Snapshot>),
    Llvm(Arc<LlvmProgram>),
    Zig(Arc<zig::Tree>),
    #[cfg(feature = "native")]
    Native(Arc<NativeProgram>),
    /// IR, with or without machine code, as lld links it.
    #[cfg(feature = "native")]
    Mixed(Arc<MixedProgram>),
}

/// A collection, for the questions that write something in its own language.
pub enum Collected {
    Snapshot(Arc<SnapshotCollection>),
    Llvm(Arc<LlvmCollection>),
    Zig(Arc<zig::Outcome>),
    #[cfg(feature = "native")]
    Native(Arc<NativeCollection>),
    #[cfg(feature = "native")]
    Mixed(Arc<MixedCollection>),
}

/// What a collector is told.
pub struct Request<'a> {
    pub rules: RuleSet,
    pub pass: Pass,
    /// The roots that the user named, if any.
    pub keep: Option<&'a [ItemId]>,
    pub cuts: &'a [(ItemId, ItemId)],
}

impl From<Parsed> for FrozenModule {
    fn from(parsed: Parsed) -> Self {
        match parsed {
            Parsed::Llvm(module) => Self::Llvm(Unit::from(*module)),
            Parsed::Zig(tree) => Self::Zig(Arc::new(*tree)),
        }
    }
}

impl FrozenModule {
    pub fn syntax(&self) -> Syntax {
        match self {
            Self::Llvm(unit) => unit.module().syntax,
            Self::Zig(_) => Syntax::default(),
        }
    }

    pub fn pointers(&self) -> Pointers {
        match self {
            Self::Llvm(unit) => unit.module().pointers,
            Self::Zig(_) => Pointers::Opaque,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Llvm(unit) => &unit.module().sources[0].name,
            Self::Zig(tree) => &tree.source.name,
        }
    }

    /// For a linker, which cannot take a value tree.
    pub fn unit(&self) -> Result<Unit> {
        match self {
            Self::Llvm(unit) => Ok(unit.clone()),
            Self::Zig(_) => Err(Error::new(QuestionProblem::ValueTreeAmongModules(
                self.name().to_owned(),
            ))),
        }
    }

    pub fn is_archive_member(&self) -> bool {
        matches!(self, Self::Llvm(unit) if unit.is_on_demand())
    }
}

impl Language {
    /// Makes one program of the modules. The GLOBs of `keep` pull in archive members.
    pub fn link(modules: &[FrozenModule], rules: &RuleChoice, keep: &[String]) -> Result<Self> {
        let module = match modules {
            [] => return Err(Error::new(QuestionProblem::NoInput)),
            [FrozenModule::Zig(tree)] => return Ok(Self::Zig(Arc::clone(tree))),
            [FrozenModule::Llvm(unit)] => Arc::clone(unit.module()),
            several => link_ir(several, rules, keep)?,
        };
        refuse_machine_code(&module)?;
        Ok(Self::Llvm(Arc::new(LlvmProgram { module })))
    }

    pub fn program(&self) -> Arc<dyn Program> {
        match self {
            Self::Llvm(program) => program.clone(),
            Self::Zig(tree) => tree.clone(),
            Self::Snapshot(snapshot) => snapshot.clone(),
            #[cfg(feature = "native")]
            Self::Native(program) => program.clone(),
            #[cfg(feature = "native")]
            Self::Mixed(program) => program.clone(),
        }
    }

    pub fn pointers(&self) -> Pointers {
        match self {
            Self::Llvm(program) => program.module.pointers,
            #[cfg(feature = "native")]
            Self::Mixed(program) => program.ir.module.pointers,
            _ => Pointers::Opaque,
        }
    }

    /// Whether it has IR that link-time optimisation is yet to compile.
    pub fn awaits_optimisation(&self) -> bool {
        #[cfg(feature = "native")]
        if let Self::Mixed(_) = self {
            return true;
        }
        false
    }

    pub fn collect(&self, request: &Request) -> Result<Collected> {
        Ok(match self {
            Self::Snapshot(snapshot) => Collected::Snapshot(Arc::new(SnapshotCollection::new(
                Arc::clone(snapshot),
                request.cuts,
            ))),
            Self::Llvm(program) => {
                let settings = llvm::collect::Settings {
                    rules: request.rules,
                    pass: request.pass,
                    keep: request
                        .keep
                        .map(|keep| keep.iter().copied().map(symbol_id).collect()),
                    is_for_linker: false,
                    cuts: request
                        .cuts
                        .iter()
                        .map(|&(from, to)| (symbol_id(from), symbol_id(to)))
                        .collect(),
                };
                Collected::Llvm(Arc::new(LlvmCollection::new(
                    Arc::clone(&program.module),
                    settings,
                )?))
            }
            Self::Zig(tree) => {
                let settings = zig::Settings {
                    rules: request.rules,
                    keep: request.keep,
                    cuts: request.cuts,
                };
                Collected::Zig(Arc::new(zig::collect(Arc::clone(tree), settings)))
            }
            #[cfg(feature = "native")]
            Self::Native(program) => {
                let settings = native::Settings {
                    rules: request.rules,
                    keep: request.keep.unwrap_or_default().to_vec(),
                    cuts: request.cuts.iter().copied().collect(),
                };
                Collected::Native(Arc::new(NativeCollection::new(Arc::clone(program), settings)?))
            }
            #[cfg(feature = "native")]
            Self::Mixed(program) => {
                Collected::Mixed(Arc::new(MixedCollection::new(Arc::clone(program), request)?))
            }
        })
    }
}

impl Collected {
    pub fn collection(&self) -> Arc<dyn Collection> {
        match self {
            Self::Llvm(collection) => collection.clone(),
            Self::Zig(outcome) => outcome.clone(),
            Self::Snapshot(collection) => collection.clone(),
            #[cfg(feature = "native")]
            Self::Native(collection) => collection.clone(),
            #[cfg(feature = "native")]
            Self::Mixed(collection) => collection.clone(),
        }
    }

    /// What the readers and the linker noticed.
    pub fn input_findings(&self) -> Vec<Finding> {
        let findings = match self {
            Self::Llvm(collection) => collection.input_findings(),
            Self::Snapshot(_) => Vec::new(),
            Self::Zig(outcome) => outcome.tree().findings.clone(),
            #[cfg(feature = "native")]
            Self::Native(collection) => native::audit(collection),
            #[cfg(feature = "native")]
            Self::Mixed(collection) => collection.input_findings(),
        };
        findings.into_iter().map(Finding::from).collect()
    }

    pub fn audit(&self) -> Vec<Finding> {
        match self {
            Self::Llvm(collection) => llvm::audit::audit(collection),
            Self::Snapshot(collection) => collection.snapshot().findings(),
            Self::Zig(outcome) => zig::audit(outcome),
            #[cfg(feature = "native")]
            Self::Native(_) => Vec::new(),
            #[cfg(feature = "native")]
            Self::Mixed(collection) => collection.audit(),
        }
    }

    /// The symbols that the user named as roots, but that the collector does not take as such.
    pub fn kept_without_root(&self) -> Vec<ItemId> {
        match self {
            Self::Llvm(collection) => collection
                .outcome
                .kept_without_root
                .iter()
                .copied()
                .map(symbol_item)
                .collect(),
            #[cfg(feature = "native")]
            Self::Mixed(collection) => collection.kept_without_root(),
            _ => Vec::new(),
        }
    }
}

fn link_ir(modules: &[FrozenModule], rules: &RuleChoice, keep: &[String]) -> Result<Arc<Module>> {
    let units: Vec<Unit> = modules.iter().map(FrozenModule::unit).collect::<Result<_>>()?;
    let pointers: Vec<Pointers> = modules.iter().map(FrozenModule::pointers).collect();
    llvm::link::link(
        &units,
        rules.resolve(llvm::link::pointers(&pointers)),
        &name_matcher(keep),
    )
}

/// An object file or an archive without bitcode is a finding, unless there is nothing else.
fn refuse_machine_code(module: &Module) -> Result<()> {
    if module.sources.iter().all(|source| source.bytes.is_empty())
        && let Some(finding) = module
            .findings
            .iter()
            .find(|finding| finding.code() == FindingCode::NoBitcode)
    {
        return Err(Error::new(QuestionProblem::OnlyMachineCode(
            finding.subject.clone(),
        )));
    }
    Ok(())
}
