//! Text of either kind: parsed as it is and, only if that fails, repaired and parsed again.

use bytes::Bytes;

use super::paste::lines::{contains, holds_ir, lines, quotation, resembles_ir, starts_definition};
use super::paste::{self, Notes, Part};
use super::{ParsedModule, Reading, Settings, check_size, foreign, value_tree};
use crate::base::{Format, MappedText, Source};
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::ModuleBuilder;
use crate::llvm::text;

pub fn read(
    name: &str,
    bytes: Bytes,
    settings: &Settings,
    progress: &mut dyn FnMut(usize),
) -> Result<Reading> {
    let mut notes = Notes::default();
    let given = paste::decode(bytes, &mut notes);
    check_size(given.len())?;
    if given.trim_ascii_start().is_empty() {
        return Err(Error::new("the input is empty").with_help(foreign::GENERAL_HELP));
    }
    if let Some(foreign) = foreign::guess_binary(&given) {
        return Err(foreign.error());
    }

    let mut text = MappedText::unchanged(given.clone());
    let mut parser = Parser {
        name,
        given: &given,
        settings,
        progress,
        last_failure: None,
    };
    let mut reading = Reading::default();
    let as_it_is = (!paste::has_separators(&given)).then(|| parser.parse(None, &text, Names::Unique));
    match as_it_is {
        Some(Ok(graph)) => reading.modules.push(graph.into()),
        Some(Err(error)) if error.is_past_limit() => return Err(error),
        _ => {
            (reading.stages, text) = paste::unwrap(text, settings.stage, &mut notes)?;
            for part in paste::parts(text.clone(), &mut notes) {
                reading
                    .modules
                    .push(ParsedModule::from(parser.parse_repaired(part)?));
            }
        }
    }
    if contains(paste::head(text.bytes()), "RUN:") {
        reading.run_options = paste::run_options(&text, &mut notes);
    }
    if let Some(first) = reading.modules.first_mut() {
        notes.report_in(&mut first.graph);
    }
    Ok(reading)
}

/// Whether a name may be defined more than once, as happens when several demangle alike.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Names {
    Unique,
    Demangled,
}

struct Parser<'a> {
    name: &'a str,
    given: &'a Bytes,
    settings: &'a Settings,
    progress: &'a mut dyn FnMut(usize),
    /// Saves parsing again when a repair found nothing to do.
    last_failure: Option<(Bytes, Error)>,
}

impl Parser<'_> {
    fn parse_repaired(&mut self, Part { name, text }: Part) -> Result<ModuleBuilder> {
        let (name, mut notes) = (name.as_deref(), Notes::default());
        let error = match self.parse(name, &text, Names::Unique) {
            Err(error) if !error.is_past_limit() => error,
            result => return result,
        };
        let mut graph = if holds_ir(text.bytes()) && !value_tree::is_json(text.bytes()) {
            self.parse_repaired_ir(name, text, &mut notes)?
        } else if contains(text.bytes(), "\"decls\"") {
            self.parse(name, &paste::around_value_tree(text, &mut notes), Names::Unique)?
        } else {
            return Err(self.what_it_is(&text).unwrap_or(error));
        };
        notes.report_in(&mut graph);
        Ok(graph)
    }

    fn parse_repaired_ir(
        &mut self,
        name: Option<&str>,
        text: MappedText,
        notes: &mut Notes,
    ) -> Result<ModuleBuilder> {
        let text = paste::around_ir(paste::without_omissions(text, notes), notes);
        let error = match self.parse(name, &text, Names::Unique) {
            Err(error) => error,
            graph => return graph,
        };
        let (text, names) = match paste::quote_names(&text, error.offset.unwrap_or(0), notes) {
            Some(quoted) => (quoted, Names::Demangled),
            None => (text, Names::Unique),
        };
        let error = match self.parse(name, &text, names) {
            Err(error) => error,
            graph => return graph,
        };
        let whole = without_unfinished(&text, &error, notes).ok_or(error)?;
        self.parse(name, &whole, names)
    }

    fn parse(&mut self, name: Option<&str>, text: &MappedText, names: Names) -> Result<ModuleBuilder> {
        if let Some((failed, error)) = &self.last_failure
            && failed.as_ptr_range() == text.bytes().as_ptr_range()
        {
            return Err(error.clone());
        }
        let format = if value_tree::is_json(text.bytes()) {
            Format::ValueTree
        } else {
            Format::Text
        };
        let mut source = Source::repaired(self.name, format, self.given.clone(), text.clone());
        // An error's line is one of the whole input, so it goes by the input's name.
        let input = source.clone();
        source.name = name.unwrap_or(self.name).to_owned();
        let graph = match format {
            Format::ValueTree => value_tree::read(source),
            _ => {
                let settings = text::Settings {
                    rules: &self.settings.rules,
                    merge_repeated: names == Names::Demangled,
                };
                text::read(source, settings, self.progress)
            }
        };
        graph.map_err(|mut error| {
            error.location = None;
            let error = error.located_in(&input);
            self.last_failure = Some((text.bytes().clone(), error.clone()));
            error
        })
    }

    /// For text with no definition in it. `None` if it is broken IR or JSON, of which the parser can say more.
    fn what_it_is(&self, text: &MappedText) -> Option<Error> {
        let text = text.bytes();
        if value_tree::is_json(text) {
            return None;
        }
        if paste::head(text).contains(&0) {
            let message = "this is a binary file, but not bitcode, an archive or an object file";
            return Some(Error::new(message).with_help(foreign::GENERAL_HELP));
        }
        let foreign = foreign::guess_text(self.name, text).map(foreign::Foreign::error);
        let is_broken_ir =
            || lines(text).any(|line| resembles_ir(line.text) || line.text.starts_with(b"define"));
        let neither =
            || Error::new("this is neither LLVM IR nor a value tree").with_help(foreign::GENERAL_HELP);
        foreign.or_else(|| (!is_broken_ir()).then(neither))
    }
}

/// The definitions that are whole, if `error` means that `text` is cut off.
fn without_unfinished(text: &MappedText, error: &Error, notes: &mut Notes) -> Option<MappedText> {
    let (whole, rest) = text.bytes().split_at_checked(error.complete_up_to?)?;
    let mut unread = lines(rest).filter(|line| !line.is_blank_or_comment());
    let unfinished = unread.next()?;
    // More definitions after the unfinished one mean a missing bracket or quotation mark, not a missing end.
    if !holds_ir(whole) || unread.any(|line| starts_definition(line.text)) {
        return None;
    }
    let end = whole.len() + unfinished.start;
    let message = format!(
        "The input stops in the middle of `{}`, which was skipped.",
        quotation(unfinished.text)
    );
    notes.incomplete(Some(text.given_offset(end)), message);
    Some(text.slice(0..end))
}
