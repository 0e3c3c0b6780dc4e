//! Opens the scripts of a link, one within another, and gathers what they say.

use foldhash::HashSet;

use super::detect::is_text;
use super::layout::LayoutBuilder;
use super::lexer::{Lexer, Mode, unquote};
use super::versions::{self, SymbolPattern, SymbolPatterns, VersionNode, Versions};
use super::{Assignment, Mention, Scripts};
use crate::base::limits::{MAX_NESTING, MAX_SCRIPT_BYTES, MAX_SCRIPT_READS};
use crate::base::{Format, Source, decode};
use crate::diagnostic::{Error, InvocationProblem, Problem, Result, ScriptSyntax, Wanted};
use crate::native::files::File;
use crate::native::invocation::LinkInput;
use crate::native::options::InputState;
use crate::native::search::Search;

const DEFSYM: &str = "--defsym";

pub struct ScriptReader {
    pub search: Search,
    pub inputs: Vec<LinkInput>,
    /// The names of the files that an option or a script has named.
    pub opened: HashSet<String>,
    pub(super) allows_search_dir: bool,
    /// What holds for the files that the current script names.
    pub(super) state: InputState,
    pub(super) entry: Option<Mention>,
    pub(super) externs: Vec<Mention>,
    pub(super) referenced: Vec<Mention>,
    pub(super) assignments: Vec<Assignment>,
    pub(super) layout: LayoutBuilder,
    pub(super) versions: Vec<VersionNode>,
    dynamic_list: Vec<SymbolPattern>,
    /// The names of the scripts that are being read, outermost first.
    active: Vec<String>,
    reads: usize,
    bytes_read: usize,
}

impl ScriptReader {
    pub fn new(search: Search, allows_search_dir: bool) -> Self {
        Self {
            search,
            inputs: Vec::new(),
            opened: HashSet::default(),
            allows_search_dir,
            state: InputState::default(),
            entry: None,
            externs: Vec::new(),
            referenced: Vec::new(),
            assignments: Vec::new(),
            layout: LayoutBuilder::default(),
            versions: Vec::new(),
            dynamic_list: Vec::new(),
            active: Vec::new(),
            reads: 0,
            bytes_read: 0,
        }
    }

    /// A text in an input's place is a script.
    pub fn add_input(&mut self, file: File, state: InputState) -> Result<()> {
        // Among loose files, other text is IR.
        if is_text(&file.bytes) && (self.search.is_recorded || super::looks_like_script(&file.bytes)) {
            return self.read_script(&file, state);
        }
        self.inputs.push(LinkInput::new(file, state));
        Ok(())
    }

    pub fn read_script(&mut self, file: &File, state: InputState) -> Result<()> {
        let outer_state = std::mem::replace(&mut self.state, state);
        self.read_statements(file, &mut Self::command)?;
        self.state = outer_state;
        Ok(())
    }

    pub fn read_version_script(&mut self, file: &File) -> Result<()> {
        parse(file, |lexer| versions::read_nodes(lexer, &mut self.versions))
    }

    pub fn read_dynamic_list(&mut self, file: &File) -> Result<()> {
        parse(file, |lexer| {
            versions::read_dynamic_list(lexer, &mut self.dynamic_list)
        })
    }

    /// Reads the `name=expression` of a `--defsym`.
    pub fn read_definition(&mut self, text: &str) -> Result<()> {
        let file = File {
            name: DEFSYM.to_owned(),
            bytes: text.to_owned().into(),
        };
        parse(&file, |lexer| {
            self.assignment(lexer, Mode::Expression, false, false)
        })
    }

    /// Takes the pattern of an `--export-dynamic-symbol`.
    pub fn export(&mut self, pattern: &str) {
        self.dynamic_list.push(SymbolPattern::new(pattern));
    }

    /// The names of the files that follow an `INCLUDE` in this one. It need not be a valid script, nor a whole one.
    pub fn included_by(&self, file: &File) -> Vec<String> {
        let mut names = Vec::new();
        if !super::looks_like_script(&file.bytes) {
            return names;
        }
        let text = decode(file.bytes.clone()).text;
        let text = String::from_utf8_lossy(&text);
        let mut lexer = Lexer::new(&file.name, &text);
        let mut previous = "";
        while let Some(token) = lexer.next(Mode::Names).ok().filter(|token| !token.is_empty()) {
            if previous == "INCLUDE" {
                names.extend(self.search.script(unquote(token)).map(|file| file.name.clone()));
            }
            previous = token;
        }
        names
    }

    pub fn finish(self) -> (Scripts, Vec<LinkInput>, Search) {
        let scripts = Scripts {
            entry: self.entry,
            externs: self.externs,
            referenced: self.referenced,
            assignments: self.assignments,
            layout: self.layout.finish(),
            versions: Versions::new(self.versions),
            dynamic_list: SymbolPatterns::new(self.dynamic_list),
        };
        (scripts, self.inputs, self.search)
    }

    /// Reads the file that is named next, as statements of the kind that stand around the `INCLUDE`.
    pub(super) fn include(&mut self, lexer: &mut Lexer, statement: &mut Statement) -> Result<()> {
        let offset = lexer.offset()?;
        let name = lexer.name()?;
        let file = self.search.script(name).cloned();
        let file = file.ok_or_else(|| Error::at(offset, self.search.not_found(name, Wanted::Script)))?;
        self.read_statements(&file, statement)
            .map_err(|error| at_least_at(error, offset))
    }

    /// Adds the file that is named next in an `INPUT` or a `GROUP`.
    pub(super) fn script_input(&mut self, lexer: &mut Lexer, state: InputState) -> Result<()> {
        let offset = lexer.offset()?;
        let name = lexer.name()?;
        let library = name.strip_prefix("-l");
        let file = match library {
            Some(name) => self
                .search
                .library(name, state.is_static)
                .ok_or((name, Wanted::Library)),
            None => self
                .search
                .script_input(name, lexer.file())
                .ok_or((name, Wanted::File)),
        };
        let file = file
            .map_err(|(name, wanted)| Error::at(offset, self.search.not_found(name, wanted)))?
            .clone();
        self.opened.insert(file.name.clone());
        self.add_input(file, state)
            .map_err(|error| at_least_at(error, offset))
    }

    fn read_statements(&mut self, file: &File, statement: &mut Statement) -> Result<()> {
        if self.active.contains(&file.name) {
            return Err(Error::new(InvocationProblem::ScriptCycle {
                name: file.name.clone(),
            }));
        }
        if self.active.len() == MAX_NESTING {
            return Err(Error::new(Problem::TooDeep));
        }
        self.reads += 1;
        self.bytes_read += file.bytes.len();
        if self.reads > MAX_SCRIPT_READS || self.bytes_read > MAX_SCRIPT_BYTES {
            return Err(Error::new(InvocationProblem::TooManyScripts));
        }
        self.opened.insert(file.name.clone());
        self.active.push(file.name.clone());
        parse(file, |lexer| {
            while !lexer.is_at_end()? {
                statement(self, lexer)?;
            }
            Ok(())
        })?;
        self.active.pop();
        Ok(())
    }
}

/// Reads one statement of some kind.
pub(super) type Statement<'s> = dyn FnMut(&mut ScriptReader, &mut Lexer) -> Result<()> + 's;

/// Has `read` take all of a file. An error gets its line.
fn parse(file: &File, read: impl FnOnce(&mut Lexer) -> Result<()>) -> Result<()> {
    let bytes = decode(file.bytes.clone()).text;
    let text = String::from_utf8_lossy(&bytes);
    let mut lexer = Lexer::new(&file.name, &text);
    let result = read(&mut lexer).and_then(|()| {
        if lexer.is_at_end()? {
            Ok(())
        } else {
            Err(lexer.unexpected(ScriptSyntax::EndOfFile))
        }
    });
    result.map_err(|error| error.located_in(&Source::new(&file.name, Format::Text, text.to_string())))
}

/// A file that cannot be read at all is blamed on the place that names it.
fn at_least_at(mut error: Error, offset: usize) -> Error {
    error.offset.get_or_insert(offset);
    error
}
