//! A link as lld's `--reproduce` records it: a tar with the options and every file. Nothing is copied or unpacked.

use std::io::Cursor;

use bytes::Bytes;

use super::files::{File, Files, normal};
use super::options::Flavor;
use crate::base::decode;
use crate::diagnostic::{Error, InvocationProblem, Result};

const BLOCK: usize = 512;
const RESPONSE_FILE: &str = "response.txt";

pub struct Recording {
    pub flavor: Flavor,
    pub arguments: Vec<String>,
    /// Named by their paths below the top folder.
    pub files: Files,
}

impl Recording {
    /// An error has an offset into `tar`.
    pub fn read(tar: &Bytes) -> Result<Self> {
        let members = members(tar)?;
        let (top, response) = members
            .iter()
            .find_map(|member| Some((top_folder(&member.name)?.to_owned(), member.bytes.clone())))
            .ok_or_else(|| Error::new(InvocationProblem::NotARecording))?;
        let arguments = arguments(&String::from_utf8_lossy(&decode(response).text));
        let below_top = |member: File| {
            let name = member.name.strip_prefix(&top)?.to_owned();
            Some(File { name, ..member })
        };
        Ok(Self {
            flavor: flavor(&arguments)?,
            arguments,
            files: Files::new(members.into_iter().filter_map(below_top).collect()),
        })
    }
}

/// The top folder with its slash, if `path` is that of the response file.
fn top_folder(path: &str) -> Option<&str> {
    let folder = path.strip_suffix(RESPONSE_FILE)?;
    let is_top = folder.find('/').map_or(0, |slash| slash + 1) == folder.len();
    is_top.then_some(folder)
}

fn members(tar: &Bytes) -> Result<Vec<File>> {
    let mut files = Vec::new();
    let mut last_member = None;
    let mut next_header = 0;
    let mut archive = tar::Archive::new(Cursor::new(&tar[..]));
    let entries = archive
        .entries_with_seek()
        .map_err(|_| bad_header(tar, 0, None))?;
    for entry in entries {
        let entry = entry.map_err(|_| bad_header(tar, next_header, last_member.clone()))?;
        let name = normal(&String::from_utf8_lossy(&entry.path_bytes()));
        last_member = Some(name.clone());
        let start = entry.raw_file_position();
        let end = start.saturating_add(entry.size());
        if end > tar.len() as u64 {
            return Err(Error::at(
                tar.len(),
                InvocationProblem::CutOffRecording { member: last_member },
            ));
        }
        if entry.header().entry_type().is_file() {
            let bytes = tar.slice(start as usize..end as usize);
            files.push(File { name, bytes });
        }
        next_header = (end as usize).next_multiple_of(BLOCK);
    }
    // A whole tar ends with a block of zeros, which the library does not insist on.
    if tar.len() < next_header + BLOCK {
        return Err(bad_header(tar, next_header, last_member));
    }
    Ok(files)
}

fn bad_header(tar: &[u8], offset: usize, last_member: Option<String>) -> Error {
    // A long path takes two blocks before the header itself, and two blocks of zeros end the tar.
    if tar.len() < offset + 3 * BLOCK {
        return Error::at(
            tar.len(),
            InvocationProblem::CutOffRecording { member: last_member },
        );
    }
    Error::at(offset, InvocationProblem::CorruptRecording { after: last_member })
}

/// Undoes lld's `createResponseFile`, which writes an option and its value on one line. It puts quotes around a value
/// that has a space and escapes nothing, so a shell's rules would misread `o'brien` and `C:\lib`.
fn arguments(response: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    for line in response.lines().filter(|line| !line.trim().is_empty()) {
        let quoted = line.strip_suffix('"').and_then(|line| line.split_once('"'));
        match quoted {
            Some((option, value)) if value.contains(' ') => match option.strip_suffix(' ') {
                Some(option) => arguments.extend([option.to_owned(), value.to_owned()]),
                None => arguments.push(format!("{option}{value}")),
            },
            _ => arguments.extend(line.split(' ').map(str::to_owned)),
        }
    }
    arguments
}

/// Only the ELF linker writes `--chroot`. The one for Mach-O is always told the platform, and COFF's options have colons.
fn flavor(arguments: &[String]) -> Result<Flavor> {
    if arguments.iter().any(|argument| argument == "--chroot") {
        return Ok(Flavor::Elf);
    }
    let is_of_other_linker = |argument: &String| {
        let argument = argument.to_ascii_lowercase();
        ["-platform_version", "/out:", "-out:"]
            .iter()
            .any(|start| argument.starts_with(start))
    };
    if arguments.iter().any(is_of_other_linker) {
        return Err(Error::new(InvocationProblem::OtherLinker));
    }
    Ok(Flavor::Wasm)
}

#[cfg(test)]
mod tests {
    use super::arguments;

    #[test]
    fn a_response_file_gives_back_the_arguments() {
        let response = "--chroot .\r\n\r\n\"my app/a.o\"\n-L \"my app\"\n--why-extract=\"a b\"\no'brien\\b.o\n\
                        --defsym \"x\"=\"y\"\n--soname \n";
        let expected = [
            "--chroot",
            ".",
            "my app/a.o",
            "-L",
            "my app",
            "--why-extract=a b",
            "o'brien\\b.o",
            "--defsym",
            "\"x\"=\"y\"",
            "--soname",
            "",
        ];
        assert_eq!(arguments(response), expected);
    }
}
