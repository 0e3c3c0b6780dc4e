//! `SECTIONS` and its output sections. Mirrors `readSections` and `readOutputSectionDescription` in lld's `ScriptParser`.

use super::ScriptReader;
use super::expression::{expression, operand};
use super::layout::{Constraint, OutputSection, Target};
use super::lexer::{Lexer, Mode};
use super::patterns::{Selection, read_selection};
use crate::diagnostic::{Result, ScriptSyntax};

const SECTION_TYPES: [&str; 7] = ["NOLOAD", "COPY", "INFO", "OVERLAY", "TYPE", "READONLY", "DSECT"];

impl ScriptReader {
    pub(super) fn sections(&mut self, lexer: &mut Lexer) -> Result<()> {
        self.block(lexer, &mut Self::sections_statement)?;
        if !lexer.eat("INSERT")? {
            self.layout.replaces_default = true;
            return Ok(());
        }
        if !lexer.eat("BEFORE")? {
            lexer.expect("AFTER")?;
        }
        lexer.name()?;
        Ok(())
    }

    pub(super) fn overwrite_sections(&mut self, lexer: &mut Lexer) -> Result<()> {
        self.block(lexer, &mut |reader, lexer| reader.output_section(lexer, true))
    }

    fn sections_statement(&mut self, lexer: &mut Lexer) -> Result<()> {
        if lexer.eat("OVERLAY")? {
            self.overlay(lexer)
        } else if lexer.eat("CLASS")? {
            let target = Target::Class(lexer.name_in_parentheses()?.to_owned());
            self.contents(lexer, &target)
        } else if lexer.eat("ENTRY")? {
            self.entry(lexer)
        } else if self.common_statement(lexer)? || self.unspaced_assignment(lexer)? {
            Ok(())
        } else {
            self.output_section(lexer, false)
        }
    }

    fn output_section(&mut self, lexer: &mut Lexer, overwrites: bool) -> Result<()> {
        let name = lexer.name()?;
        let mut output = OutputSection::new(name, overwrites);
        if let Some(name) = name
            .strip_suffix(':')
            .filter(|_| lexer.peek(Mode::Names).is_ok_and(|next| next != ":"))
        {
            output.name = name.to_owned();
        } else {
            self.address_and_type(lexer, &mut output)?;
        }
        self.attributes(lexer, &mut output)?;
        let target = self.layout.add_output(output);
        self.contents(lexer, &target)?;
        self.trailer(lexer)
    }

    /// All between the name and the colon.
    fn address_and_type(&mut self, lexer: &mut Lexer, output: &mut OutputSection) -> Result<()> {
        if !is_type_next(lexer)? && lexer.peek(Mode::Expression)? != ":" {
            expression(lexer, &mut self.referenced)?;
        }
        let mut open_types = 0;
        while is_type_next(lexer)? {
            lexer.expect("(")?;
            open_types += 1;
            match lexer.next(Mode::Expression)? {
                "NOLOAD" => output.no_load = true,
                "READONLY" => {}
                "TYPE" => {
                    lexer.expect("=")?;
                    // A name such as `SHT_NOTE` is no symbol.
                    expression(lexer, &mut Vec::new())?;
                }
                _ => output.allocated = false,
            }
        }
        for _ in 0..open_types {
            lexer.expect(")")?;
        }
        if lexer.eat("BLOCK")? {
            operand(lexer, &mut self.referenced)?;
        }
        lexer.expect(":")
    }

    /// All between the colon and the brace.
    fn attributes(&mut self, lexer: &mut Lexer, output: &mut OutputSection) -> Result<()> {
        loop {
            if lexer.eat("AT")? || lexer.eat("ALIGN")? || lexer.eat("SUBALIGN")? {
                operand(lexer, &mut self.referenced)?;
            } else if lexer.eat("ONLY_IF_RO")? {
                output.constraint = Some(Constraint::ReadOnly);
            } else if lexer.eat("ONLY_IF_RW")? {
                output.constraint = Some(Constraint::Writable);
            } else if !lexer.eat("ALIGN_WITH_INPUT")? && !lexer.eat("NOCROSSREFS")? {
                return Ok(());
            }
        }
    }

    /// `>RAM AT>FLASH :data =0xff,`
    fn trailer(&mut self, lexer: &mut Lexer) -> Result<()> {
        if lexer.eat(">")? {
            lexer.name()?;
        }
        if lexer.eat("AT")? {
            lexer.expect(">")?;
            lexer.name()?;
        }
        while lexer.eat(":")? {
            lexer.name()?;
        }
        if lexer.eat("=")? {
            operand(lexer, &mut self.referenced)?;
        }
        lexer.eat(",")?;
        Ok(())
    }

    fn overlay(&mut self, lexer: &mut Lexer) -> Result<()> {
        let mut whole = OutputSection::new("", false);
        self.address_and_type(lexer, &mut whole)?;
        self.attributes(lexer, &mut whole)?;
        self.block(lexer, &mut |reader, lexer| {
            let target = reader.layout.add_output(OutputSection::new(lexer.name()?, false));
            reader.contents(lexer, &target)?;
            reader.trailer(lexer)
        })?;
        self.trailer(lexer)
    }

    fn contents(&mut self, lexer: &mut Lexer, target: &Target) -> Result<()> {
        self.block(lexer, &mut |reader, lexer| reader.content(lexer, target))
    }

    fn content(&mut self, lexer: &mut Lexer, target: &Target) -> Result<()> {
        if self.common_statement(lexer)? {
            return Ok(());
        }
        match lexer.peek(Mode::Names)? {
            "BYTE" | "SHORT" | "LONG" | "QUAD" | "SQUAD" | "FILL" => {
                lexer.next(Mode::Names)?;
                operand(lexer, &mut self.referenced)?;
            }
            "CONSTRUCTORS" | "CREATE_OBJECT_SYMBOLS" | "LINKER_VERSION" => {
                lexer.next(Mode::Names)?;
            }
            "(" | ")" | "{" => return Err(lexer.unexpected(ScriptSyntax::FilePattern)),
            _ => match read_selection(lexer)? {
                Selection::Sections(description) => self.layout.add_description(description, target.clone()),
                Selection::Class(class) => self.layout.add_use_of_class(class, target),
            },
        }
        Ok(())
    }
}

fn is_type_next(lexer: &mut Lexer) -> Result<bool> {
    Ok(lexer.peek(Mode::Expression)? == "("
        && SECTION_TYPES.contains(&lexer.peek_second(Mode::Expression, Mode::Expression)?))
}
