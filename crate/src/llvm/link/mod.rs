//! Linking: several modules in, one out, as `llvm-link` would do it. See LLVM's LinkModules.cpp and IRMover.cpp.
//!
//! The `Composite` starts empty and each module is linked into it in turn: `select` decides what the module wins,
//! `mover` brings that over with all it mentions, and `types` merges the structs on the way. Only when every
//! symbol has its final meaning does `assemble` copy references. The inputs themselves stay as they are.
//!
//! Under lld's resolution the linker is given a `symbol_table`, and what it has `chosen` takes the place of `select`.
//!
//! Throughout, `module` is an input and `output` is the result. An id is the input's, unless it is called `linked`,
//! `rival` or `by`.

mod appending;
mod archives;
mod assemble;
mod chosen;
mod comdats;
mod composite;
mod duplicates;
mod generated_calls;
mod left_out;
mod mentions;
mod mover;
mod namespace;
mod origin;
mod pairing;
mod runtime_calls;
mod select;
mod symbol_table;
mod translation;
mod type_comparison;
mod type_finder;
mod types;

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::{Position, Source};
use crate::diagnostic::{Error, LinkProblem, Result};
use crate::llvm::ParsedModule;
use crate::llvm::ir::{Module, ModuleBuilder};
use crate::rules::{Pointers, RuleSet};
use archives::{Inclusion, Symbols};
use composite::Composite;
use mover::Mover;
use origin::Inputs;
use translation::Translation;

pub use chosen::{Choices, Defeat};
pub use generated_calls::{ambient_calls, generated_calls};
pub use runtime_calls::runtime_calls;
pub use symbol_table::{Entry, add_symbols, linker_name, undecorated};

/// An input of the linker. The linked module shares it, and comes back to it for source lines and for the bodies
/// that it left out.
#[derive(Clone)]
pub struct Unit {
    module: Arc<Module>,
    on_demand: bool,
}

impl From<ParsedModule> for Unit {
    fn from(parsed: ParsedModule) -> Self {
        Self {
            module: parsed.builder.finish(),
            on_demand: parsed.on_demand,
        }
    }
}

impl Unit {
    pub fn module(&self) -> &Arc<Module> {
        &self.module
    }

    /// Whether it only stands in for an object file or an archive of machine code.
    fn has_no_bitcode(&self) -> bool {
        self.module.sources[0].bytes.is_empty()
    }

    pub fn is_on_demand(&self) -> bool {
        self.on_demand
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
/// `i`, and no two of its symbols, or of its types, have one name. A name that `is_kept` extracts its archive member.
pub fn link(units: &[Unit], rules: RuleSet, is_kept: &dyn Fn(&[u8]) -> bool) -> Result<Arc<Module>> {
    let mut composite = empty_composite(units, rules)?;
    let mut translations = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        translations.push(Translation::new(index, &unit.module, &mut composite));
    }

    let mut extractor = archives::extractor(units);
    loop {
        let symbols = Symbols {
            units,
            translations: &translations,
            composite: &composite,
            is_kept,
        };
        let Some(index) = extractor.next_file(&symbols) else {
            break;
        };
        let mover = Mover::new(&mut composite, &units[index].module, &mut translations[index]);
        for request in mover.run()? {
            extractor.request(request);
        }
    }

    Ok(finish(
        composite,
        units,
        translations,
        &extractor.into_inclusions(),
    ))
}

/// Like `link`, but with the modules and the definitions that a linker has chosen.
pub fn link_chosen(units: &[Unit], rules: RuleSet, choices: &Choices) -> Result<Arc<Module>> {
    let mut composite = empty_composite(units, rules)?;
    let mut translations = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        let mut translation = Translation::new(index, &unit.module, &mut composite);
        translation.take_linker_names(&unit.module, &mut composite.output);
        translations.push(translation);
    }
    composite.winners = Some(chosen::record(choices, units, &translations, &mut composite));
    chosen::report_duplicates(choices, units, &translations, &mut composite);

    let mut inclusions = vec![Inclusion::NotExtracted; units.len()];
    for &index in &choices.loaded {
        inclusions[index] = Inclusion::Always;
        Mover::new(&mut composite, &units[index].module, &mut translations[index]).run()?;
    }
    Ok(finish(composite, units, translations, &inclusions))
}

fn empty_composite(units: &[Unit], rules: RuleSet) -> Result<Composite> {
    let mut output = ModuleBuilder::with_sources(sources(units)?);
    let of_modules: Vec<Pointers> = units.iter().map(|unit| unit.module.pointers).collect();
    output.pointers = pointers(&of_modules);
    Ok(Composite::new(output, rules))
}

fn finish(
    composite: Composite,
    units: &[Unit],
    mut translations: Vec<Translation>,
    inclusions: &[Inclusion],
) -> Arc<Module> {
    let mut output = assemble::assemble(composite, units, &mut translations, inclusions);
    output.set_origin(Inputs {
        units: units.to_vec(),
        translations,
    });
    output.finish()
}

/// The modules' sources, end to end, each with a name of its own.
fn sources(units: &[Unit]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let mut name_counts = HashMap::<String, u32>::default();
    let mut end = 0u32;
    for unit in units {
        let mut source = unit.module.sources[0].clone();
        let count = name_counts.entry(source.name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            source.name = format!("{}#{count}", source.name);
        }
        source.start = Position(end);
        // One more, so that the end of a source is still in it.
        let next = u64::from(end) + source.bytes.len() as u64 + 1;
        end = u32::try_from(next).map_err(|_| Error::new(LinkProblem::TooLarge))?;
        sources.push(source);
    }
    Ok(sources)
}
