//! The modules of both sides in the order of the link, and the way from either side's positions to the program's.

use super::link::Bitcode;
use crate::base::{Id, Position, Source, Span, Table};
use crate::diagnostic::{Error, LinkProblem, Result};
use crate::native::model::FileId;

pub struct Sources {
    pub all: Vec<Source>,
    /// For each of those, its file and, if it is IR, its index on that side.
    origins: Vec<(FileId, Option<usize>)>,
    of_ir: Vec<Moved>,
    /// A bitcode file has its first module.
    of_files: Table<FileId, Moved>,
}

#[derive(Clone, Copy)]
struct Moved {
    /// On its own side.
    start: Position,
    module: usize,
}

impl Sources {
    pub fn new(ir: &[Source], native: &[Source], bitcode: &Bitcode) -> Result<Self> {
        let mut sources = Self {
            all: Vec::new(),
            origins: Vec::new(),
            of_ir: Vec::new(),
            of_files: Table::default(),
        };
        for source in native {
            let file = sources.of_files.push(sources.next(source));
            if !bitcode.has(file) {
                sources.add(source, (file, None))?;
            }
            for unit in bitcode.units_of(file) {
                sources.of_ir.push(sources.next(&ir[unit]));
                sources.add(&ir[unit], (file, Some(unit)))?;
            }
        }
        Ok(sources)
    }

    fn next(&self, source: &Source) -> Moved {
        Moved {
            start: source.start,
            module: self.all.len(),
        }
    }

    fn add(&mut self, source: &Source, origin: (FileId, Option<usize>)) -> Result<()> {
        // One more, so that the end of a source is still in it.
        let after = |source: &Source| u64::from(source.start.0) + source.bytes.len() as u64 + 1;
        let mut source = source.clone();
        source.start = Position(self.all.last().map_or(0, after) as u32);
        u32::try_from(after(&source)).map_err(|_| Error::new(LinkProblem::TooLarge))?;
        self.all.push(source);
        self.origins.push(origin);
        Ok(())
    }

    pub fn file_of(&self, module: usize) -> FileId {
        self.origins[module].0
    }

    pub fn in_ir(&self, module: usize) -> Option<usize> {
        self.origins[module].1
    }

    /// For an index into the sources of the linker's side.
    pub fn module_of_native(&self, module: usize) -> usize {
        self.of_files[FileId::new(module)].module
    }

    #[inline]
    pub fn of_ir(&self, at: Position) -> Position {
        let moved = holding(&self.of_ir, at);
        Position(self.all[moved.module].start.0 + (at.0 - moved.start.0))
    }

    #[inline]
    pub fn span_of_ir(&self, span: Span) -> Span {
        let start = self.of_ir(span.start);
        let end = Position(start.0 + span.end.0.saturating_sub(span.start.0));
        Span { start, end }
    }

    /// A stand-in has no place of its own, and gets the start of its file.
    #[inline]
    pub fn of_native(&self, at: Position) -> Position {
        let moved = holding(&self.of_files, at);
        let offset = match self.in_ir(moved.module) {
            Some(_) => 0,
            None => at.0 - moved.start.0,
        };
        Position(self.all[moved.module].start.0 + offset)
    }

    #[inline]
    pub fn span_of_native(&self, span: Span) -> Span {
        Span {
            start: self.of_native(span.start),
            end: self.of_native(span.end),
        }
    }
}

/// The first of `sources` starts at 0.
#[inline]
fn holding(sources: &[Moved], at: Position) -> Moved {
    sources[sources.partition_point(|source| source.start <= at) - 1]
}
