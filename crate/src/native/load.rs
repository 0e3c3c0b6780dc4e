//! From the user's inputs to a link: a recorded one, or one of loose files.

use bytes::Bytes;
use foldhash::HashSet;

use super::files::{File, normal};
use super::foreign::{self, ForeignReader};
use super::invocation::Invocation;
use super::members::{expand, first_object, thin_members};
use super::model::{Link, LinkFinding, located_in};
use super::options::Flavor;
use super::{NativeProgram, elf, wasm};
use crate::base::is_tar;
use crate::diagnostic::{Error, InputFindingKind, NativeProblem, Result};

type NameTest<'a> = &'a dyn Fn(&[u8]) -> bool;

/// What the user asks of a link, beside the linker's own options.
pub struct Wishes<'a> {
    /// Tests a name against the GLOBs of the symbols to keep, if there are any.
    pub keep: Option<NameTest<'a>>,
    pub is_recorded: bool,
    pub bitcode: &'a dyn ForeignReader,
}

impl Wishes<'_> {
    pub fn keeps(&self, name: &[u8]) -> bool {
        self.keep.is_some_and(|keep| keep(name))
    }
}

/// `arguments` are for the linker. An error has the index of its input.
pub fn load(
    files: &[File],
    arguments: &[String],
    keep: Option<NameTest>,
    bitcode: &dyn ForeignReader,
) -> Result<NativeProgram> {
    let program = link(files, arguments, keep, bitcode).and_then(NativeProgram::new);
    program.map_err(|error| in_its_input(error, files))
}

/// Gives an error the index of the input that holds its file.
pub fn in_its_input(error: Error, files: &[File]) -> Error {
    let name = error.location.as_ref().map_or("", |location| &location.file);
    let holds = |file: &File| {
        name.strip_prefix(&file.name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
    };
    let input = files.iter().position(holds).unwrap_or(0);
    error.in_input(input)
}

fn link(
    files: &[File],
    arguments: &[String],
    keep: Option<NameTest>,
    bitcode: &dyn ForeignReader,
) -> Result<Link> {
    if let [file] = files
        && wasm::is_finished(&file.bytes)
    {
        return wasm::finished(&file.name, 0, &file.bytes).map_err(|error| located_in(error, &file.name));
    }
    if let [file] = files
        && elf::finished::is_finished(&file.bytes)
    {
        return elf::finished::link(&file.name, &file.bytes).map_err(|error| located_in(error, &file.name));
    }
    let recording = files.iter().find(|file| is_tar(&file.bytes));
    let invocation = match recording {
        Some(tar) if files.len() > 1 => {
            return Err(Error::new(NativeProblem::RecordingAmongInputs(tar.name.clone())));
        }
        Some(tar) => Invocation::recorded(&tar.name, &tar.bytes, arguments)?,
        None => loose(files, arguments, bitcode)?,
    };
    let wishes = Wishes {
        keep,
        is_recorded: recording.is_some(),
        bitcode,
    };
    let mut link = match invocation.options.flavor {
        Flavor::Elf => elf::link(&invocation, &wishes)?,
        Flavor::Wasm => {
            let read = wasm::reader(&invocation);
            let is_known =
                |bytes: &[u8]| bytes.starts_with(wasm::binary::MAGIC) || bytes.starts_with(wasm::STUB_MAGIC);
            let read = |bytes: Bytes| is_known(&bytes).then(|| read(bytes)).transpose();
            let files = expand(&invocation, &invocation.inputs, &read, &wishes)?;
            if files.is_empty() {
                return Err(Error::new(NativeProblem::NoObjects));
            }
            wasm::link(&invocation, files, &wishes)?
        }
    };
    foreign::complete(&mut link, &wishes);
    for warning in &invocation.warnings {
        link.findings.push(LinkFinding {
            kind: InputFindingKind::LinkerOption(warning.clone()),
            subject: warning.option.clone(),
            file: None,
        });
    }
    if recording.is_some() {
        link.recorded_options = invocation.options.written.clone();
    }
    assign_inputs(&mut link, files);
    Ok(link)
}

/// A file that a thin archive names is there for that archive's sake.
fn loose(files: &[File], arguments: &[String], bitcode: &dyn ForeignReader) -> Result<Invocation> {
    let mut members = HashSet::default();
    for file in files {
        members.extend(
            thin_members(&file.name, &file.bytes)
                .iter()
                .map(|path| normal(path)),
        );
    }
    let is_wasm = |file: &File| {
        let first = File {
            name: file.name.clone(),
            bytes: file.bytes.slice_ref(first_object(&file.bytes)),
        };
        first.bytes.starts_with(wasm::binary::MAGIC) || bitcode.is_for_wasm(&first)
    };
    let flavor = if files.iter().any(is_wasm) {
        Flavor::Wasm
    } else {
        Flavor::Elf
    };
    let mut invocation = Invocation::loose(flavor, files.to_vec(), arguments)?;
    invocation
        .inputs
        .retain(|input| !members.contains(&normal(&input.file.name)));
    Ok(invocation)
}

/// By where in memory each file's bytes are.
fn assign_inputs(link: &mut Link, inputs: &[File]) {
    let ranges = inputs.iter().map(|input| input.bytes.as_ptr_range());
    let mut ranges: Vec<_> = ranges.enumerate().collect();
    ranges.sort_by_key(|(_, range)| range.start);
    for file in link.resolution.files.iter_mut() {
        let start = file.object().bytes.as_ptr();
        let after = ranges.partition_point(|(_, range)| range.start <= start);
        file.input.input = ranges.get(after.saturating_sub(1)).map_or(0, |&(index, _)| index);
    }
}
