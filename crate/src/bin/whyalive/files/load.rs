//! From FILE arguments to inputs.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use whyalive::{Input, LinkState, MAX_INPUT_BYTES, check_input_size};

use super::mapping;
use crate::args::Settings;
use crate::failure::Failure;

/// Smaller files are copied, which is as quick as mapping them.
const SMALLEST_MAPPED: u64 = 1 << 20;

/// The inputs that `files` name, and `settings` laid over the options of the first permalink among them.
pub fn gather(files: &[OsString], settings: &Settings) -> Result<LinkState, Failure> {
    if files.iter().filter(|file| *file == "-").count() > 1 {
        return Err(Failure::new(
            "`-` is given twice, but standard input can be read only once",
        ));
    }
    let mut loader = Loader::default();
    for file in files {
        loader.add_argument(file)?;
    }
    loader.add_members_of_thin_archives()?;
    let mut state = loader.first_permalink.unwrap_or_default();
    state.inputs = loader.inputs;
    state.options = settings.applied_to(state.options);
    Ok(state)
}

/// Whether an argument that could also be a GLOB is meant as a FILE. `main` is often both a symbol and a file.
pub fn names_an_input(argument: &OsStr) -> bool {
    let path = Path::new(argument);
    let has_path_syntax = path.extension().is_some() || path.components().count() > 1;
    argument == "-" || is_permalink(argument) || (has_path_syntax && path.exists())
}

/// Fails as `gather` would for a FILE that is not there.
pub fn check_exists(argument: &OsStr) -> Result<(), Failure> {
    if argument == "-" || is_permalink(argument) {
        return Ok(());
    }
    let found = Path::new(argument).metadata();
    found
        .map(drop)
        .map_err(|error| unreadable(&argument.to_string_lossy(), &error))
}

fn is_permalink(argument: &OsStr) -> bool {
    LinkState::is_link(argument.as_encoded_bytes()) && !Path::new(argument).exists()
}

/// Counts the bytes as they come, so that inputs past the limit are refused before they fill the memory.
#[derive(Default)]
struct Loader {
    inputs: Vec<Input>,
    total_bytes: u64,
    /// The paths that thin archives hold.
    members: Vec<String>,
    /// Without its inputs.
    first_permalink: Option<LinkState>,
}

impl Loader {
    fn add_argument(&mut self, argument: &OsStr) -> Result<(), Failure> {
        if is_permalink(argument) {
            return self.add_permalink(argument.as_encoded_bytes());
        }
        let input = if argument == "-" {
            self.read_stream("<stdin>", io::stdin().lock())?
        } else {
            self.read_file(Path::new(argument))?
        };
        if LinkState::is_link(input.bytes()) {
            return self.add_permalink(input.bytes());
        }
        if argument != "-" {
            self.members.extend(whyalive::unstable::files_named_by(&input));
        }
        self.add_input(input)
    }

    /// Only for an archive on the disk: a path in a permalink never reaches it. The library names what is missing.
    fn add_members_of_thin_archives(&mut self) -> Result<(), Failure> {
        let mut known: HashSet<String> = self.inputs.iter().map(|input| input.name().to_owned()).collect();
        for member in std::mem::take(&mut self.members) {
            let path = Path::new(&member);
            if path.is_file() && known.insert(member.clone()) {
                self.add_input(self.read_file(path)?)?;
            }
        }
        Ok(())
    }

    fn add_permalink(&mut self, text: &[u8]) -> Result<(), Failure> {
        let mut state = LinkState::from_link_bytes(text)?;
        for input in state.inputs.drain(..) {
            self.add_input(input)?;
        }
        if self.first_permalink.is_none() {
            self.first_permalink = Some(state);
        }
        Ok(())
    }

    fn add_input(&mut self, input: Input) -> Result<(), Failure> {
        self.total_bytes += input.bytes().len() as u64;
        check_input_size(self.total_bytes)?;
        self.inputs.push(input);
        Ok(())
    }

    fn read_file(&self, path: &Path) -> Result<Input, Failure> {
        let name = path.to_string_lossy();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let metadata = file.metadata().map_err(|error| unreadable(&name, &error))?;
        if metadata.is_file() {
            check_input_size(self.total_bytes + metadata.len())?;
            if metadata.len() >= SMALLEST_MAPPED
                && let Ok(content) = mapping::map(path, &file, metadata)
            {
                return Ok(Input::new(name, content));
            }
        }
        self.read_stream(&name, file)
    }

    fn read_stream(&self, name: &str, stream: impl Read) -> Result<Input, Failure> {
        // One byte more than there is room for tells a stream that just fits from one that goes on.
        let room = MAX_INPUT_BYTES as u64 - self.total_bytes;
        let mut content = Vec::new();
        let read = stream.take(room + 1).read_to_end(&mut content);
        let length = read.map_err(|error| unreadable(name, &error))?;
        check_input_size(self.total_bytes + length as u64)?;
        Ok(Input::new(name, content))
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    let message = format!("cannot read `{name}`: {error}");
    match error.kind() {
        io::ErrorKind::IsADirectory => {
            Failure::with_help(message, "name the files in it, which are then linked in order")
        }
        io::ErrorKind::NotFound if name.contains("://") => Failure::with_help(
            message,
            "whyalive downloads nothing, and its own permalinks have `#v1:` after the address",
        ),
        _ => Failure::new(message),
    }
}
