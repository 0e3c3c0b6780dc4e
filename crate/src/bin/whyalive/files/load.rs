//! From FILE arguments to a workspace, with a progress bar for large inputs.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use whyalive::{Input, LinkState, MAX_INPUT_BYTES};

use crate::args::Settings;
use crate::failure::Failure;

/// Smaller files are copied, which is as quick and safe from a writer that truncates them meanwhile.
const SMALLEST_MAPPED: u64 = 1 << 20;

/// The inputs that `files` name, and `settings` laid over the options and selection of the first link among them.
pub fn gather(files: &[OsString], settings: &Settings) -> Result<LinkState, Failure> {
    if files.iter().filter(|file| *file == "-").count() > 1 {
        return Err(Failure::new(
            "`-` is given twice, but standard input can be read only once",
        ));
    }
    let (mut inputs, mut first_link) = (Vec::new(), None);
    for file in files {
        let input = if is_link(file) {
            Input::new("link", file.as_encoded_bytes().to_vec())
        } else {
            read(file)?
        };
        if LinkState::is_link(input.bytes()) {
            let mut link = LinkState::from_link_bytes(input.bytes())?;
            inputs.append(&mut link.inputs);
            first_link.get_or_insert(link);
        } else {
            inputs.push(input);
        }
    }
    let mut state = first_link.unwrap_or_default();
    state.inputs = inputs;
    state.options = settings.applied_to(state.options);
    Ok(state)
}

/// Whether an argument that could also be a GLOB is meant as a FILE. `main` is often both a symbol and a file.
pub fn names_an_input(argument: &OsStr) -> bool {
    let path = Path::new(argument);
    let has_path_syntax = path.extension().is_some() || path.components().count() > 1;
    argument == "-" || is_link(argument) || (has_path_syntax && path.exists())
}

fn is_link(argument: &OsStr) -> bool {
    LinkState::is_link(argument.as_encoded_bytes()) && !Path::new(argument).exists()
}

fn read(file: &OsStr) -> Result<Input, Failure> {
    let name = if file == "-" {
        "<stdin>".into()
    } else {
        file.to_string_lossy()
    };
    let input = if file == "-" {
        read_stream(&name, io::stdin().lock())
    } else {
        read_file(&name, file.as_ref())
    };
    input.map_err(|error| {
        let message = format!("cannot read `{name}`: {error}");
        match error.kind() {
            io::ErrorKind::IsADirectory => {
                Failure::with_help(message, "name the files in it, which are then linked in order")
            }
            io::ErrorKind::NotFound if name.contains("://") => Failure::with_help(
                message,
                "whyalive downloads nothing, and its own links have `#v1:` after the address",
            ),
            _ => Failure::new(message),
        }
    })
}

fn read_file(name: &str, path: &Path) -> io::Result<Input> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.len() >= SMALLEST_MAPPED {
        // SAFETY: the mapping is only read. As with a linker, the file must not be changed while it is in use.
        if let Ok(mapping) = unsafe { memmap2::Mmap::map(&file) } {
            return Ok(Input::new(name, mapping));
        }
    }
    read_stream(name, file)
}

/// Stops one byte past the limit, for which the workspace then refuses the input.
fn read_stream(name: &str, stream: impl Read) -> io::Result<Input> {
    let mut content = Vec::new();
    stream
        .take(MAX_INPUT_BYTES as u64 + 1)
        .read_to_end(&mut content)?;
    Ok(Input::new(name, content))
}
