//! Archives and object files: where builds leave their bitcode.

mod archive;
mod objects;

use bytes::Bytes;

pub use archive::RUST_METADATA;
#[cfg(feature = "native")]
pub use objects::Embedded;
pub use objects::{embedded_bitcode, is_object};

use super::{ParsedModule, bitcode, located_in_file};
use crate::base::{Format, Source, is_archive};
use crate::diagnostic::{FrontDoorFinding, InputFinding, InputFindingKind, Result};
use crate::llvm::ir::ModuleBuilder;
use crate::rules::{Pointers, RuleChoice};

pub fn is_container(bytes: &[u8]) -> bool {
    is_archive(bytes) || is_object(bytes)
}

/// What an archive or an object file holds.
struct Contents {
    modules: Vec<ModuleBuilder>,
    /// Says what code has no bitcode.
    unseen: Option<FrontDoorFinding>,
}

/// A file without any bitcode gives one module with an empty source, to carry the finding that says so: a
/// program's other files may well have some.
pub fn read(
    name: &str,
    bytes: Bytes,
    rules: &RuleChoice,
    progress: &mut dyn FnMut(usize),
) -> Result<Vec<ParsedModule>> {
    let is_archive = is_archive(&bytes);
    let Contents { mut modules, unseen } = if is_archive {
        archive::read(name, &bytes, rules, progress)?
    } else {
        read_object(name, &bytes, rules)?
    };
    let on_demand = is_archive && !modules.is_empty();
    if modules.is_empty() {
        modules.push(empty_module(name));
    }
    if let Some(unseen) = unseen {
        modules[0].findings.push(InputFinding {
            kind: InputFindingKind::FrontDoor(unseen),
            subject: name.to_owned(),
            at: None,
        });
    }
    let parsed = modules
        .into_iter()
        .map(|builder| ParsedModule { builder, on_demand });
    Ok(parsed.collect())
}

fn read_object(name: &str, bytes: &Bytes, rules: &RuleChoice) -> Result<Contents> {
    let modules = modules_of(name, bytes, rules)?;
    let mut unseen = None;
    if modules.is_empty() {
        unseen = Some(FrontDoorFinding::ObjectWithoutBitcode);
    }
    Ok(Contents { modules, unseen })
}

/// The modules of a bitcode file or an object file. Anything else has none.
fn modules_of(name: &str, bytes: &Bytes, rules: &RuleChoice) -> Result<Vec<ModuleBuilder>> {
    let content = if is_object(bytes) {
        objects::bitcode_section(bytes)
            .map_err(|error| located_in_file(error, name))?
            .1
    } else {
        bytes
    };
    if !bitcode::is_bitcode(content) {
        return Ok(Vec::new());
    }
    bitcode::read(name, bytes.slice_ref(content), rules)
}

fn empty_module(name: &str) -> ModuleBuilder {
    let mut module = ModuleBuilder::new(Source::new(name, Format::Bitcode, Bytes::new()));
    module.pointers = Pointers::Absent;
    module
}
