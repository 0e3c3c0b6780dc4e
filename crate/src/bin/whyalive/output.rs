//! Where an answer goes: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal as _, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use crate::args::OutputArgs;
use crate::failure::Failure;
use crate::load::Activity;
use crate::text::{Text, is_unprintable};

const BUFFER_BYTES: usize = 1 << 16;

pub struct Output {
    pub json: bool,
    pub activity: Activity,
    file: Option<PathBuf>,
}

impl Output {
    pub fn new(args: OutputArgs) -> Self {
        let mut output = Self {
            json: false,
            activity: Activity::default(),
            file: None,
        };
        output.add(args);
        output
    }

    pub fn add(&mut self, args: OutputArgs) {
        self.json |= args.json;
        self.file = args.output.or(self.file.take()).filter(|path| path != "-");
    }

    /// Gives `answer` as JSON, or as the text that `describe` makes of it.
    pub fn answer<T: Serialize>(
        &mut self,
        answer: &T,
        describe: impl FnOnce(&mut Text, &T),
    ) -> Result<(), Failure> {
        if self.json {
            return self.write(|writer| write_json(writer, answer));
        }
        let has_colour = self.file.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let mut text = Text::new(has_colour);
        describe(&mut text, answer);
        if has_colour {
            // This lets older Windows consoles take colour codes.
            _ = AutoStream::always(io::stdout());
        }
        self.write(|writer| writer.write_all(text.as_str().as_bytes()))
    }

    /// Gives `answer` as JSON, or else `content` for another program to read. Only a terminal gets it escaped.
    pub fn document(&mut self, answer: &impl Serialize, content: &[u8]) -> Result<(), Failure> {
        if self.json || (self.file.is_none() && io::stdout().is_terminal()) {
            let show = |text: &mut Text, _: &_| text.verbatim(&String::from_utf8_lossy(content));
            return self.answer(answer, show);
        }
        self.write(|writer| writer.write_all(content))
    }

    fn write(&mut self, produce: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<(), Failure> {
        self.activity.clear();
        let written = match &self.file {
            Some(path) => write_file(path, produce),
            None => write_buffered(&mut io::stdout().lock(), produce),
        };
        match written {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(error) => {
                let place = self
                    .file
                    .as_ref()
                    .map_or("standard output".into(), |path| format!("`{}`", path.display()));
                Err(Failure::new(format!("cannot write {place}: {error}")))
            }
            Ok(()) => Ok(()),
        }
    }
}

type Sink<'a> = BufWriter<&'a mut dyn Write>;

fn write_buffered(
    target: &mut dyn Write,
    produce: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, target);
    produce(&mut writer)?;
    writer.flush()
}

/// Writes beside the file and renames, so that a failure leaves the old content.
fn write_file(path: &Path, produce: impl FnOnce(&mut Sink) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must not be replaced.
        return write_buffered(&mut File::create(path)?, produce);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new()
        .prefix(".whyalive")
        .make_in(folder, |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write_buffered(draft.as_file_mut(), produce)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

pub fn write_json(writer: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *writer,
        TerminalSafeJson,
    ))?;
    writer.write_all(b"\n")
}

/// JSON allows some characters unescaped that a terminal would act on.
struct TerminalSafeJson;

impl serde_json::ser::Formatter for TerminalSafeJson {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.is_ascii() && !fragment.contains('\x7F') {
            return writer.write_all(fragment.as_bytes());
        }
        fragment
            .chars()
            .try_for_each(|character| match is_unprintable(character) {
                true => write!(writer, "\\u{:04x}", u32::from(character)),
                false => write!(writer, "{character}"),
            })
    }
}
