//! Text of either kind: parsed as it is and, only if that fails, repaired and parsed again.

use bytes::Bytes;

use super::paste::lines::{contains, holds_input, holds_ir, lines, resembles_ir};
use super::paste::{self, Notes, Part};
use super::{ByteOrderMark, File, Parsed, ParsedModule, Reading, Settings, check_size, decode, foreign};
use crate::base::{Format, MappedText, Source};
use crate::diagnostic::{Error, InputProblem, Repair, Result};
use crate::llvm::text;
use crate::zig;

pub fn read(file: &File, settings: &Settings, progress: &mut dyn FnMut(usize)) -> Result<Reading> {
    let mut notes = Notes::default();
    let given = decode_and_check(file.bytes.clone(), &mut notes)?;
    let mut text = MappedText::unchanged(given.clone());
    let mut reader = Reader {
        file,
        given: &given,
        settings,
        progress,
        last_failure: None,
    };

    let mut reading = Reading::default();
    if let Some(module) = reader.parse_as_given(&text)? {
        reading.modules.push(module);
    } else {
        (reading.stages, text) = paste::choose_stage(text, settings.stage, &mut notes)?;
        for part in paste::parts(text.clone(), &mut notes) {
            let module = reader
                .parse_part(part)
                .map_err(|error| blame_nul_bytes(error, &file.name, &given))?;
            reading.modules.push(module);
        }
    }
    reading.run_options = paste::run_options(&text, &mut notes);
    if let Some(first) = reading.modules.first_mut() {
        notes.report_in(first);
    }
    Ok(reading)
}

/// The text that lines and columns count in, unless it is plainly of no use.
fn decode_and_check(bytes: Bytes, notes: &mut Notes) -> Result<Bytes> {
    let decoded = decode(bytes);
    match decoded.mark {
        Some(ByteOrderMark::Utf8) => notes.repaired(None, Repair::Utf8ByteOrderMark),
        Some(ByteOrderMark::Utf16) => notes.repaired(None, Repair::Utf16),
        None => {}
    }
    let text = decoded.text;
    check_size(text.len())?;
    if text.trim_ascii_start().is_empty() {
        return Err(Error::new(InputProblem::Empty));
    }
    if foreign::is_recoded_binary(&text) {
        return Err(Error::new(InputProblem::BinarySavedAsText));
    }
    if let Some(format) = foreign::by_signature(&text) {
        return Err(Error::new(InputProblem::Foreign(format)));
    }
    Ok(text)
}

/// Whether a name may be defined more than once, as happens when several demangle alike.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Names {
    Unique,
    Demangled,
}

struct Reader<'a> {
    file: &'a File,
    given: &'a Bytes,
    settings: &'a Settings,
    progress: &'a mut dyn FnMut(usize),
    /// Saves parsing again when a repair found nothing to do.
    last_failure: Option<(Bytes, Error)>,
}

impl Reader<'_> {
    /// `None` if the text needs repairs.
    fn parse_as_given(&mut self, text: &MappedText) -> Result<Option<Parsed>> {
        if paste::has_separators(text.bytes()) {
            return Ok(None);
        }
        match self.parse(&self.file.name, text, Names::Unique) {
            Ok(module) => Ok(Some(module)),
            Err(error) if error.is_past_limit() => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn parse_part(&mut self, part: Part) -> Result<Parsed> {
        let name = part.name.as_deref().unwrap_or(&self.file.name);
        let text = part.text;
        let error = match self.parse(name, &text, Names::Unique) {
            Ok(module) => return Ok(module),
            Err(error) if error.is_past_limit() => return Err(error),
            Err(error) => error,
        };

        let mut notes = Notes::default();
        let mut module = if holds_ir(text.bytes()) && !zig::is_json(text.bytes()) {
            self.repair_and_parse_ir(name, text, &mut notes)?
        } else if contains(text.bytes(), "\"decls\"") {
            let tree = paste::without_prose_around_value_tree(text, &mut notes);
            self.parse(name, &tree, Names::Unique)?
        } else if let Some(problem) = classify_other_input(&self.file.name, text.bytes()) {
            return Err(Error::new(problem));
        } else {
            return Err(error);
        };
        notes.report_in(&mut module);
        Ok(module)
    }

    /// Tries one repair after the other, until the text parses.
    fn repair_and_parse_ir(&mut self, name: &str, text: MappedText, notes: &mut Notes) -> Result<Parsed> {
        let text = paste::without_omission_marks(text, notes);
        let mut text = paste::without_prose_around_ir(text, notes);
        let mut names = Names::Unique;
        let error = match self.parse(name, &text, names) {
            Ok(module) => return Ok(module),
            Err(error) => error,
        };

        if let Some(quoted) = paste::quote_names(&text, error.offset.unwrap_or(0), notes) {
            text = quoted;
            names = Names::Demangled;
        }
        let error = match self.parse(name, &text, names) {
            Ok(module) => return Ok(module),
            Err(error) => error,
        };

        let Some(complete_up_to) = error.complete_up_to else {
            return Err(error);
        };
        match paste::without_unfinished_definition(&text, complete_up_to, notes) {
            Some(whole) => self.parse(name, &whole, names),
            None => Err(error),
        }
    }

    fn parse(&mut self, module_name: &str, text: &MappedText, names: Names) -> Result<Parsed> {
        if let Some((failed, error)) = &self.last_failure
            && failed.as_ptr_range() == text.bytes().as_ptr_range()
        {
            return Err(error.clone());
        }
        let format = if zig::is_json(text.bytes()) {
            Format::ValueTree
        } else {
            Format::Text
        };
        let source = Source::repaired(module_name, format, self.given.clone(), text.clone());
        let result = if format == Format::ValueTree {
            zig::read(source).map(|tree| Parsed::Zig(Box::new(tree)))
        } else {
            let settings = text::Settings {
                rules: &self.settings.rules,
                merge_repeated: names == Names::Demangled,
            };
            let is_the_file = text.bytes().as_ptr_range() == self.file.bytes.as_ptr_range();
            if !is_the_file {
                self.file.head_start.discard();
            }
            text::read(source, settings, &self.file.head_start, self.progress)
                .map(|module| ParsedModule::from(module).into())
        };
        let mut error = match result {
            Ok(module) => return Ok(module),
            Err(error) => error,
        };

        // An error's line is one of the whole input, so it goes by the input's name.
        let input = Source::repaired(&self.file.name, format, self.given.clone(), text.clone());
        error.location = None;
        let error = error.located_in(&input);
        self.last_failure = Some((text.bytes().clone(), error.clone()));
        Err(error)
    }
}

/// Where NUL bytes have replaced a part of the text, they are the cause of whatever the parser met.
fn blame_nul_bytes(error: Error, name: &str, given: &Bytes) -> Error {
    let Some(start) = paste::first_nul_run(given) else {
        return error;
    };
    let was_text = holds_input(given) || given.iter().all(|&byte| byte == 0);
    if !was_text || error.is_past_limit() {
        return error;
    }
    let input = Source::new(name, Format::Text, given.clone());
    Error::at(start, InputProblem::NulBytes).located_in(&input)
}

/// For text with no definition in it. `None` if it is broken IR or JSON, of which the parser can say more.
fn classify_other_input(name: &str, text: &[u8]) -> Option<InputProblem> {
    if zig::is_json(text) {
        return None;
    }
    if paste::head(text).contains(&0) {
        return Some(InputProblem::UnknownBinary);
    }
    if let Some(language) = foreign::guess_language(name, text) {
        return Some(InputProblem::Foreign(language));
    }
    if lines(text).any(|line| resembles_ir(line.text) || line.text.starts_with(b"define")) {
        return None;
    }
    Some(InputProblem::UnknownText)
}
