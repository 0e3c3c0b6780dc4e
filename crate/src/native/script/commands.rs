//! The commands at the top of a linker script, and assignments. Mirrors `ScriptParser::readLinkerScript` in lld.

use super::expression::{expression, is_symbol, operand};
use super::lexer::{ASSIGNMENT_OPERATORS, Lexer, Mode, unquote};
use super::reader::Statement;
use super::{Assignment, Mention, ScriptReader, versions};
use crate::diagnostic::{Result, ScriptSyntax};

#[derive(Clone, Copy)]
pub(super) enum Command {
    Entry,
    Extern,
    Include,
    Input,
    Memory,
    OverwriteSections,
    ProgramHeaders,
    SearchDir,
    Sections,
    Version,
    /// Its arguments, in parentheses, decide nothing that is kept.
    Ignored,
    /// It has no arguments either.
    Bare,
}

impl Command {
    pub(super) fn named(word: &str) -> Option<Self> {
        Some(match word {
            "ENTRY" => Self::Entry,
            "EXTERN" => Self::Extern,
            "INCLUDE" => Self::Include,
            "GROUP" | "INPUT" | "STARTUP" => Self::Input,
            "MEMORY" => Self::Memory,
            "OVERWRITE_SECTIONS" => Self::OverwriteSections,
            "PHDRS" => Self::ProgramHeaders,
            "SEARCH_DIR" => Self::SearchDir,
            "SECTIONS" => Self::Sections,
            "VERSION" => Self::Version,
            "LD_FEATURE" | "NOCROSSREFS" | "NOCROSSREFS_TO" | "OUTPUT" | "OUTPUT_ARCH" | "OUTPUT_FORMAT"
            | "REGION_ALIAS" | "TARGET" => Self::Ignored,
            "FORCE_COMMON_ALLOCATION" | "FORCE_GROUP_ALLOCATION" | "INHIBIT_COMMON_ALLOCATION" => Self::Bare,
            _ => return None,
        })
    }
}

impl ScriptReader {
    pub(super) fn command(&mut self, lexer: &mut Lexer) -> Result<()> {
        let Some(command) = Command::named(lexer.peek(Mode::Names)?) else {
            if self.common_statement(lexer)? || self.unspaced_assignment(lexer)? {
                return Ok(());
            }
            return Err(lexer.unexpected(ScriptSyntax::Command));
        };
        lexer.next(Mode::Names)?;
        match command {
            Command::Entry => self.entry(lexer),
            Command::Extern => self.externs(lexer),
            Command::Include => self.include(lexer, &mut Self::command),
            Command::Input => self.input_list(lexer),
            Command::Memory => self.block(lexer, &mut Self::memory_region),
            Command::OverwriteSections => self.overwrite_sections(lexer),
            Command::ProgramHeaders => self.block(lexer, &mut Self::program_header),
            Command::SearchDir => {
                let folder = lexer.name_in_parentheses()?;
                if self.allows_search_dir {
                    self.search.library_paths.push(folder.to_owned());
                }
                Ok(())
            }
            Command::Sections => self.sections(lexer),
            Command::Version => {
                lexer.expect("{")?;
                versions::read_nodes(lexer, &mut self.versions)?;
                lexer.expect("}")
            }
            Command::Ignored => {
                lexer.expect("(")?;
                while lexer.goes_on_until(")")? {
                    lexer.name()?;
                }
                Ok(())
            }
            Command::Bare => Ok(()),
        }
    }

    /// Statements in braces, any of which may come from an included file.
    pub(super) fn block(&mut self, lexer: &mut Lexer, statement: &mut Statement) -> Result<()> {
        lexer.expect("{")?;
        while lexer.goes_on_until("}")? {
            self.statement_or_include(lexer, statement)?;
        }
        Ok(())
    }

    fn statement_or_include(&mut self, lexer: &mut Lexer, statement: &mut Statement) -> Result<()> {
        if lexer.eat("INCLUDE")? {
            return self.include(lexer, &mut |reader, lexer| {
                reader.statement_or_include(lexer, statement)
            });
        }
        statement(self, lexer)
    }

    /// Reads what may stand at any level, if that is next: an assignment, an `ASSERT` or a lone semicolon.
    pub(super) fn common_statement(&mut self, lexer: &mut Lexer) -> Result<bool> {
        if lexer.eat(";")? {
            return Ok(true);
        }
        let word = lexer.peek(Mode::Names)?;
        if word == "ASSERT" {
            operand(lexer, &mut self.referenced)?;
            return Ok(true);
        }
        if ASSIGNMENT_OPERATORS.contains(&lexer.peek_second(Mode::Names, Mode::Expression)?) {
            self.assignment(lexer, Mode::Names, false, false)?;
            end_of_assignment(lexer)?;
        } else if matches!(word, "PROVIDE" | "HIDDEN" | "PROVIDE_HIDDEN") {
            lexer.next(Mode::Names)?;
            lexer.expect("(")?;
            self.assignment(lexer, Mode::Expression, word != "HIDDEN", word != "PROVIDE")?;
            lexer.expect(")")?;
            lexer.eat(";")?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads `a=b;`, if that is next. Only GNU ld takes it: in an output section, lld sees a file's name there.
    pub(super) fn unspaced_assignment(&mut self, lexer: &mut Lexer) -> Result<bool> {
        let is_next = is_symbol(lexer.peek(Mode::Expression)?)
            && ASSIGNMENT_OPERATORS.contains(&lexer.peek_second(Mode::Expression, Mode::Expression)?);
        if is_next {
            self.assignment(lexer, Mode::Expression, false, false)?;
            end_of_assignment(lexer)?;
        }
        Ok(is_next)
    }

    pub(super) fn assignment(
        &mut self,
        lexer: &mut Lexer,
        name_mode: Mode,
        provide: bool,
        hidden: bool,
    ) -> Result<()> {
        let origin = lexer.origin()?;
        let name = unquote(lexer.word(name_mode, ScriptSyntax::Name)?).to_owned();
        let operator = lexer.peek(Mode::Expression)?;
        if !ASSIGNMENT_OPERATORS.contains(&operator) {
            return Err(lexer.unexpected(ScriptSyntax::Token("=")));
        }
        lexer.next(Mode::Expression)?;

        let mut uses = Vec::new();
        expression(lexer, &mut uses)?;
        if !provide {
            self.referenced.extend_from_slice(&uses);
        }
        if name != "." {
            self.assignments.push(Assignment {
                name,
                provide,
                hidden,
                uses,
                origin,
            });
        }
        Ok(())
    }

    pub(super) fn entry(&mut self, lexer: &mut Lexer) -> Result<()> {
        let origin = lexer.origin()?;
        let name = lexer.name_in_parentheses()?.to_owned();
        self.entry.get_or_insert(Mention { name, origin });
        Ok(())
    }

    fn externs(&mut self, lexer: &mut Lexer) -> Result<()> {
        lexer.expect("(")?;
        while lexer.goes_on_until(")")? {
            if !lexer.eat(",")? {
                let origin = lexer.origin()?;
                let name = lexer.name()?.to_owned();
                self.externs.push(Mention { name, origin });
            }
        }
        Ok(())
    }

    fn input_list(&mut self, lexer: &mut Lexer) -> Result<()> {
        lexer.expect("(")?;
        let mut open_lists = 1;
        while open_lists > 0 {
            if !lexer.goes_on_until(")")? {
                open_lists -= 1;
            } else if lexer.eat("AS_NEEDED")? {
                lexer.expect("(")?;
                open_lists += 1;
            } else if !lexer.eat(",")? {
                self.script_input(lexer, self.state)?;
            }
        }
        Ok(())
    }

    /// `FLASH (rx) : ORIGIN = 0, LENGTH = 64K`
    fn memory_region(&mut self, lexer: &mut Lexer) -> Result<()> {
        if lexer.eat(";")? || lexer.eat(",")? {
            return Ok(());
        }
        if !lexer.name()?.ends_with(':') {
            if lexer.eat("(")? {
                while lexer.goes_on_until(")")? {
                    lexer.name()?;
                }
            }
            lexer.expect(":")?;
        }
        self.memory_value(lexer, ["ORIGIN", "org", "o"])?;
        lexer.eat(",")?;
        self.memory_value(lexer, ["LENGTH", "len", "l"])
    }

    fn memory_value(&mut self, lexer: &mut Lexer, spellings: [&'static str; 3]) -> Result<()> {
        if !spellings.contains(&lexer.peek(Mode::Expression)?) {
            return Err(lexer.unexpected(ScriptSyntax::Token(spellings[0])));
        }
        lexer.next(Mode::Expression)?;
        lexer.expect("=")?;
        expression(lexer, &mut self.referenced)
    }

    /// `text PT_LOAD FILEHDR PHDRS AT(0) FLAGS(5);`
    fn program_header(&mut self, lexer: &mut Lexer) -> Result<()> {
        while lexer.goes_on_until(";")? {
            if matches!(lexer.name()?, "AT" | "FLAGS") {
                operand(lexer, &mut self.referenced)?;
            }
        }
        Ok(())
    }
}

fn end_of_assignment(lexer: &mut Lexer) -> Result<()> {
    if lexer.eat(",")? {
        Ok(())
    } else {
        lexer.expect(";")
    }
}
