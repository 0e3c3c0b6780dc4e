//! From the inputs of a command line to the files that resolution takes: archives opened, and every object read.

use bytes::Bytes;
use foldhash::HashSet;
use object::archive::MAGIC;
use object::read::archive::ArchiveFile;

use super::files::{File, beside, normal};
use super::invocation::{Invocation, LinkInput};
use super::model::{InputFile, Object, located_in};
use super::{Wishes, foreign};
use crate::base::{is_archive, threads};
use crate::diagnostic::{Error, InputProblem, NativeProblem, Result};

/// Reads an object of the link's format. `None` for any other file, which only an archive may hold.
pub type ReadObject<'a> = &'a (dyn Fn(Bytes) -> Result<Option<Object>> + Sync);

struct Member {
    file: File,
    is_lazy: bool,
    is_in_archive: bool,
}

/// Every `InputFile::input` is 0. An archive that has been offered before is left out, since the first lazy
/// definition of a name wins.
pub fn expand(
    invocation: &Invocation,
    inputs: &[LinkInput],
    read: ReadObject,
    wishes: &Wishes,
) -> Result<Vec<InputFile>> {
    let mut members = Vec::new();
    let mut offered = HashSet::default();
    for input in inputs {
        let file = &input.file;
        if !is_archive(&file.bytes) {
            members.push(Member {
                file: file.clone(),
                is_lazy: input.lazy,
                is_in_archive: false,
            });
        } else if offered.insert((file.name.as_str(), file.bytes.as_ptr())) || input.whole_archive {
            let listed = members_of(invocation, file).map_err(|error| located_in(error, &file.name))?;
            members.extend(listed.into_iter().map(|file| Member {
                file,
                is_lazy: !input.whole_archive,
                is_in_archive: true,
            }));
        }
    }
    let (options, bitcode) = (&invocation.options, wishes.bitcode);
    let objects = threads::map(&members, |member| {
        match foreign::read(&member.file, options, bitcode) {
            Ok(None) => read(member.file.bytes.clone()),
            other => other,
        }
    });

    let mut files = Vec::new();
    for (member, object) in members.into_iter().zip(objects) {
        let name = member.file.name;
        match object.map_err(|error| located_in(error, &name))? {
            Some(object) => files.push(InputFile {
                name,
                input: 0,
                object: object.into(),
                is_lazy: member.is_lazy,
            }),
            None if member.is_in_archive => {}
            None => return Err(located_in(Error::new(NativeProblem::NotForThisLinker), &name)),
        }
    }
    Ok(files)
}

/// An archive's first member, or else the file itself.
pub fn first_object(bytes: &[u8]) -> &[u8] {
    let first = ArchiveFile::parse(bytes)
        .ok()
        .and_then(|archive| archive.members().next());
    first
        .and_then(|member| member.ok()?.data(bytes).ok())
        .unwrap_or(bytes)
}

/// The paths of the members of the thin archive at `path`, apart from its own. Any other file has none.
pub fn thin_members(path: &str, bytes: &[u8]) -> Vec<String> {
    let archive = ArchiveFile::parse(bytes).ok().filter(ArchiveFile::is_thin);
    let members = archive
        .into_iter()
        .flat_map(|archive| archive.members().map_while(Result::ok));
    let paths = members.map(|member| beside(path, &String::from_utf8_lossy(member.name())));
    paths.filter(|member| normal(member) != normal(path)).collect()
}

fn members_of(invocation: &Invocation, file: &File) -> Result<Vec<File>> {
    let archive = ArchiveFile::parse(&file.bytes[..]).map_err(|cause| corrupt(MAGIC.len(), cause))?;
    let mut members = Vec::new();
    let mut read_up_to = MAGIC.len();
    for member in archive.members() {
        let member = member.map_err(|cause| corrupt(read_up_to, cause))?;
        let name = String::from_utf8_lossy(member.name());
        let bytes = if member.is_thin() {
            invocation.thin_member(file, &name)?.bytes
        } else {
            let (start, length) = member.file_range();
            let content = member
                .data(&file.bytes[..])
                .map_err(|cause| corrupt(start as usize, cause))?;
            read_up_to = (start + length) as usize;
            file.bytes.slice_ref(content)
        };
        members.push(File {
            name: format!("{}({name})", file.name),
            bytes,
        });
    }

    // An archive has no length of its own, so only its index can show that it ends before its last member.
    let length = file.bytes.len();
    let mut index = archive
        .symbols()
        .into_iter()
        .flatten()
        .flatten()
        .map_while(Result::ok);
    if let Some(symbol) = index.find(|symbol| symbol.offset().0 >= length as u64) {
        let symbol = String::from_utf8_lossy(symbol.name()).into_owned();
        return Err(Error::at(length, InputProblem::ArchiveLacksMember { symbol }));
    }
    Ok(members)
}

fn corrupt(offset: usize, cause: object::Error) -> Error {
    let cause = cause.to_string();
    Error::at(offset, InputProblem::CorruptArchive { cause })
}
