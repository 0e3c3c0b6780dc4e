//! Archives and object files: where builds leave their bitcode.

mod objects;

use bytes::Bytes;
use object::archive::{MAGIC, THIN_MAGIC};
use object::read::archive::ArchiveFile;

use super::{ParsedModule, bitcode};
use crate::base::Location;
use crate::base::{Format, Source};
use crate::diagnostic::FindingCode;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::ModuleBuilder;
use crate::rules::Pointers;
use crate::rules::RuleChoice;

/// How many members a finding names.
const LISTED: usize = 8;

const HOW_TO_EMBED: &str = "Compile with `-flto` (clang) or `-C embed-bitcode=yes` (rustc; with Cargo, set `lto` in the \
                            profile). Until then, add what that code calls to --keep.";

pub fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&THIN_MAGIC) || objects::is_object(bytes)
}

/// A file without any bitcode gives one module with an empty source, to carry the finding that says so: a
/// program's other files may well have some.
pub fn read(
    name: &str,
    bytes: Bytes,
    rules: &RuleChoice,
    progress: &mut dyn FnMut(usize),
) -> Result<Vec<ParsedModule>> {
    let (mut modules, unseen) = if objects::is_object(&bytes) {
        let graphs = modules_of(name, &bytes, rules)?;
        let unseen = graphs
            .is_empty()
            .then(|| format!("{name} has machine code but no bitcode"));
        (graphs.into_iter().map(ParsedModule::from).collect(), unseen)
    } else {
        read_archive(name, &bytes, rules, progress)?
    };
    if modules.is_empty() {
        let mut graph = ModuleBuilder::new(Source::new(name, Format::Bitcode, Bytes::new()));
        graph.pointers = Pointers::Absent;
        modules.push(ParsedModule {
            graph,
            on_demand: true,
        });
    }
    modules[0].graph.findings.extend(unseen.map(|unseen| {
        crate::diagnostic::UntypedFinding {
            code: FindingCode::NoBitcode,
            subject: name.to_owned(),
            message: format!("{unseen}, so whatever that code defines or refers to is unseen."),
            help: Some(HOW_TO_EMBED.to_owned()),
            at: None,
        }
        .done()
    }));
    Ok(modules)
}

/// The members with bitcode, and a clause about the others.
fn read_archive(
    name: &str,
    bytes: &Bytes,
    rules: &RuleChoice,
    progress: &mut dyn FnMut(usize),
) -> Result<(Vec<ParsedModule>, Option<String>)> {
    let corrupt = |offset: usize, problem: object::Error| {
        Error::at(
            offset,
            format!("this archive is cut off or corrupt: {}", in_lower_case(&problem)),
        )
    };
    let archive = ArchiveFile::parse(&bytes[..]).map_err(|problem| corrupt(MAGIC.len(), problem))?;
    if archive.is_thin() {
        return Err(
            Error::new("this is a thin archive, which holds only the paths of its members")
                .with_help("give the members themselves, which `ar t` lists"),
        );
    }
    let (mut modules, mut unseen, mut end) = (Vec::new(), Vec::new(), MAGIC.len());
    for member in archive.members() {
        let member = member.map_err(|problem| corrupt(end, problem))?;
        let (start, len) = member.file_range();
        let content = member
            .data(&bytes[..])
            .map_err(|problem| corrupt(start as usize, problem))?;
        end = (start + len) as usize;
        let member_name = String::from_utf8_lossy(member.name());
        // What rustc knows about a crate, which is no code.
        if !member_name.starts_with("lib.rmeta") {
            let graphs = modules_of(
                &format!("{name}({member_name})"),
                &bytes.slice_ref(content),
                rules,
            )?;
            unseen.extend(graphs.is_empty().then(|| member_name.into_owned()));
            modules.extend(graphs.into_iter().map(|graph| ParsedModule {
                graph,
                on_demand: true,
            }));
        }
        progress(end);
    }
    let mut list = unseen[..unseen.len().min(LISTED)].join(", ");
    if unseen.len() > LISTED {
        list += &format!(" and {} more", unseen.len() - LISTED);
    }
    let clause = match unseen.len() {
        0 if modules.is_empty() => Some(format!("{name} has no member with code")),
        0 => None,
        1 => Some(format!("The member {list} of {name} has no bitcode")),
        _ => Some(format!("The members {list} of {name} have no bitcode")),
    };
    Ok((modules, clause))
}

/// Of a bitcode file or an object file. Anything else has none.
fn modules_of(name: &str, bytes: &Bytes, rules: &RuleChoice) -> Result<Vec<ModuleBuilder>> {
    let located = |mut error: Error| {
        error.location = Some(Location {
            file: name.to_owned(),
            offset: error.offset.unwrap_or(0),
            line: None,
        });
        error
    };
    let content = if objects::is_object(bytes) {
        objects::bitcode_section(bytes).map_err(located)?
    } else {
        bytes
    };
    if bitcode::is_bitcode(content) {
        bitcode::read(name, bytes.slice_ref(content), rules)
    } else {
        Ok(Vec::new())
    }
}

/// For the middle of a sentence.
fn in_lower_case(problem: &object::Error) -> String {
    let mut text = problem.to_string();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    text
}
