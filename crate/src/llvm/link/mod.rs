//! Linking: several graphs in, one out, as `llvm-link` would do it.
//!
//! The program starts empty and each module is linked into it in turn: `select` decides what the module wins,
//! `pull` brings that over with all it mentions, and `types` merges the structs on the way. Only when every
//! symbol has its final meaning does `assemble` copy references. The modules themselves stay as they are.

mod appending;
mod archives;
mod assemble;
mod comdats;
mod duplicates;
mod origin;
mod pairing;
mod program;
mod pull;
mod select;
mod translate;
mod types;
mod visible;

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::{Position, Source};
use crate::diagnostic::{Error, Result};
use crate::llvm::ParsedModule;
use crate::llvm::ir::{Module, ModuleBuilder};
use crate::rules::Pointers;
use crate::rules::RuleSet;
use archives::Archives;
use origin::Modules;
use program::Program;
use pull::Mover;
use translate::Translation;

/// A module, shared between the workspace and the graphs linked from it, which come back to it for source lines
/// and for the bodies that they left out.
#[derive(Clone)]
pub struct Unit {
    graph: Arc<Module>,
    on_demand: bool,
}

impl From<ParsedModule> for Unit {
    fn from(module: ParsedModule) -> Self {
        Self {
            graph: module.graph.finish(),
            on_demand: module.on_demand,
        }
    }
}

impl Unit {
    pub fn module(&self) -> &Arc<Module> {
        &self.graph
    }

    /// Whether it only stands in for an object file or an archive of machine code.
    fn has_no_bitcode(&self) -> bool {
        self.graph.sources[0].bytes.is_empty()
    }

    pub fn is_on_demand(&self) -> bool {
        self.on_demand
    }

    fn graph(&self) -> &Module {
        &self.graph
    }
}

/// How modules write their pointers, taken together. One `ptr` makes all pointers opaque.
pub fn pointers(of_modules: &[Pointers]) -> Pointers {
    let by_precedence = [Pointers::Opaque, Pointers::Typed, Pointers::Upgraded];
    by_precedence
        .into_iter()
        .find(|kind| of_modules.contains(kind))
        .unwrap_or(Pointers::Absent)
}

/// Links modules in order. It reads the bodies that it links and no others. Source `i` of the result is module
/// `i`, and no two of its symbols, or of its types, have one name. A name that `is_kept` pulls in its archive member.
pub fn link(units: &[Unit], rules: RuleSet, is_kept: &dyn Fn(&[u8]) -> bool) -> Result<Arc<Module>> {
    let mut graph = ModuleBuilder::with_sources(sources(units)?);
    graph.pointers = pointers(&units.iter().map(|unit| unit.graph().pointers).collect::<Vec<_>>());
    let mut program = Program::new(graph, rules);
    let translations = units.iter().enumerate();
    let mut translations: Vec<_> = translations
        .map(|(module, unit)| Translation::new(module, unit.graph(), &mut program))
        .collect();

    let mut archives = Archives::new(units, is_kept);
    while let Some(module) = archives.next(&translations, &mut program) {
        let wanted = Mover::new(&mut program, units[module].graph(), &mut translations[module]).run()?;
        archives.want(wanted);
    }
    let mut graph = assemble::assemble(program, units, &mut translations, archives.admissions);
    graph.set_origin(Modules {
        units: units.to_vec(),
        translations,
    });
    Ok(graph.finish())
}

/// The modules' sources, end to end, each with a name of its own.
fn sources(units: &[Unit]) -> Result<Vec<Source>> {
    let (mut sources, mut end) = (Vec::new(), 0u32);
    let mut uses = HashMap::<String, u32>::default();
    for unit in units {
        let graph = unit.graph();
        let mut source = graph.sources[0].clone();
        let count = *uses
            .entry(source.name.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if count > 1 {
            source.name = format!("{}#{count}", source.name);
        }
        source.start = Position(end);
        // One more, so that the end of a source is still in it.
        let next = u32::try_from(source.bytes.len() + 1)
            .ok()
            .and_then(|len| end.checked_add(len));
        end = next.ok_or_else(|| Error::new("the modules together are larger than 4 GiB"))?;
        sources.push(source);
    }
    Ok(sources)
}
