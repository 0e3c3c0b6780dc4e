//! Gives an answer in the form and at the place that `--json`, `--format` and `-o` ask for.

use std::ffi::OsString;
use std::io::{self, IsTerminal as _, Write as _};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use whyalive::Finding;

use crate::args::{Form, OutputArgs};
use crate::failure::Failure;
use crate::files::mapping;
use crate::files::save::{self, Writer};
use crate::progress::ProgressBar;
use crate::render::{self, Text};

#[derive(Default)]
pub struct Output {
    /// Cleared before anything is written.
    pub progress_bar: ProgressBar,
    is_json: bool,
    form: Option<Form>,
    /// `None` for standard output.
    file: Option<PathBuf>,
}

impl Output {
    pub fn new(args: OutputArgs) -> Self {
        let mut output = Self::default();
        output.add(args);
        output
    }

    /// `diff` takes output options after `--vs` too.
    pub fn add(&mut self, args: OutputArgs) {
        if args.json {
            self.is_json = true;
            Failure::tell_in_json();
        }
        match args.output {
            Some(path) if path == Path::new("-") => self.file = None,
            Some(path) => self.file = Some(path),
            None => {}
        }
    }

    /// Takes what `--format` asks for, after `add`.
    pub fn choose(&mut self, form: Option<Form>) -> Result<(), Failure> {
        self.form = form.or(self.form);
        match self.form {
            Some(Form::Json) => self.add(OutputArgs {
                json: true,
                output: None,
            }),
            Some(_) if self.is_json => {
                let message = "`--json` and `--format` ask for different forms of the answer";
                return Err(Failure::with_help(message, "give one of them"));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn is_markdown(&self) -> bool {
        self.form == Some(Form::Markdown)
    }

    pub fn is_json(&self) -> bool {
        self.is_json
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_none() && io::stdout().is_terminal()
    }

    /// Fails if the answer would be written over one of these FILE arguments.
    pub fn refuse_to_replace(&self, inputs: &[OsString]) -> Result<(), Failure> {
        match &self.file {
            Some(path) if save::is_among(path, inputs) => Err(Failure::with_help(
                format!("the answer would replace `{}`, which is an input", path.display()),
                "give `-o` another file; only the module that `prune` writes may replace its input",
            )),
            _ => Ok(()),
        }
    }

    /// Gives `answer` as JSON, or else the text that `describe` writes.
    pub fn answer(
        &mut self,
        answer: &impl Serialize,
        describe: impl FnOnce(&mut Text),
    ) -> Result<(), Failure> {
        if self.is_json {
            return self.json(answer);
        }
        let mut text = self.new_text();
        describe(&mut text);
        self.text(&text)
    }

    /// Like `answer`, for one that `markdown` can write too.
    pub fn answer_in_any_form(
        &mut self,
        answer: &impl Serialize,
        markdown: impl FnOnce() -> String,
        describe: impl FnOnce(&mut Text),
    ) -> Result<(), Failure> {
        if self.is_markdown() {
            return self.document(markdown().as_bytes(), &[]);
        }
        self.answer(answer, describe)
    }

    pub fn json(&mut self, answer: &impl Serialize) -> Result<(), Failure> {
        self.write(|writer| render::json(writer, answer))
    }

    /// An empty text, with colour if the place that it goes to wants that.
    pub fn new_text(&self) -> Text {
        let has_colour = self.file.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        if has_colour {
            // This lets older Windows consoles take colour codes.
            _ = AutoStream::always(io::stdout());
        }
        Text::new(has_colour)
    }

    pub fn text(&mut self, text: &Text) -> Result<(), Failure> {
        self.write(|writer| writer.write_all(text.as_str().as_bytes()))
    }

    /// Gives `content` for another program to read. Only a terminal gets it escaped.
    /// Its caveats go to standard error.
    pub fn document(&mut self, content: &[u8], caveats: &[Finding]) -> Result<(), Failure> {
        if self.is_terminal() {
            let mut text = self.new_text();
            text.verbatim(&String::from_utf8_lossy(content));
            self.text(&text)?;
        } else {
            self.write(|writer| writer.write_all(content))?;
        }
        remark(|text| render::caveats(text, caveats, &[]));
        Ok(())
    }

    pub fn write(&mut self, produce: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<(), Failure> {
        self.progress_bar.clear();
        if let Some(failure) = mapping::changed_input() {
            return Err(failure);
        }
        let written = match &self.file {
            Some(path) => save::to_path(path, produce),
            None => save::to_stream(&mut io::stdout().lock(), produce),
        };
        let Err(error) = written else { return Ok(()) };
        if error.kind() == io::ErrorKind::BrokenPipe {
            // The reader, such as `head`, has all that it wants.
            return Ok(());
        }
        Err(Failure::new(match &self.file {
            Some(path) => format!("cannot write `{}`: {error}", path.display()),
            None => format!("cannot write standard output: {error}"),
        }))
    }
}

/// Says on standard error what an answer has no place for.
pub fn remark(describe: impl FnOnce(&mut Text)) {
    // The stream takes the colour out again where it is not wanted.
    let mut text = Text::new(true);
    describe(&mut text);
    // A closed standard error does not spoil the answer.
    _ = write!(anstream::stderr(), "{}", text.as_str());
}
