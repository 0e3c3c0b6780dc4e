//! The line of the user's that a reference comes from, and what was inlined or expanded there.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::rust::{self, Macro};
use crate::liveness::{Edge, Frame, ItemId};
use crate::query::Analysis;
use crate::query::names::called_name;

/// The innermost frame of a reference that is in own code.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OwnLine {
    pub frame: Frame,
    pub through: Option<Through>,
    /// How many frames of other people's code lie inside it.
    pub depth: usize,
}

/// What the user wrote on a line, where the reference itself is in other people's code.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Through {
    /// The name of a function that was inlined, as its frame has it.
    Function(String),
    Macro(Macro),
}

impl Through {
    /// The same for every instance of a generic function.
    pub fn without_instance(&self) -> Self {
        match self {
            Self::Function(name) => Self::Function(called_name(name)),
            Self::Macro(_) => self.clone(),
        }
    }
}

/// For the functions that were asked about, the macro on each line, by file and line.
pub(super) type MacrosOfFunctions = Mutex<HashMap<ItemId, Arc<MacrosByLine>>>;
type MacrosByLine = HashMap<(String, u32), Macro>;

impl Analysis {
    /// `frames` are those of the edge. `None` without debug information, and in other people's code.
    pub fn own_line(&self, edge: Edge, frames: &[Frame]) -> Option<OwnLine> {
        let mut line = self.own_line_without_macro(edge, frames)?;
        let called = self.called_on(&line, edge);
        let direct = Macro::calling(called);
        if direct.is_some() || rust::is_formatter(called) {
            let place = (line.frame.file.clone(), line.frame.line);
            let of_line = self.macros_in(edge.from).get(&place).copied();
            // A line can have several macros, as in `println!("{}", format!(…))`.
            let is_same = |&found: &Macro| {
                direct.is_none_or(|direct| direct.without_line_break() == found.without_line_break())
            };
            if let Some(found) = of_line.filter(is_same).or(direct) {
                line.through = Some(Through::Macro(found));
            }
        }
        Some(line)
    }

    fn own_line_without_macro(&self, edge: Edge, frames: &[Frame]) -> Option<OwnLine> {
        let holder = edge.from;
        if !self.counts().is_symbol(holder) || !self.is_own_module(self.names.module_of(holder)) {
            return None;
        }
        let outermost = frames.len().checked_sub(1)?;
        let innermost_own = frames.iter().position(|frame| self.is_own_frame(frame, holder));
        let depth = innermost_own.or_else(|| self.is_own(holder).then_some(outermost))?;
        let inlined = frames[..depth].last().filter(|frame| !frame.function.is_empty());
        Some(OwnLine {
            frame: frames[depth].clone(),
            through: inlined.map(|frame| Through::Function(frame.function.clone())),
            depth,
        })
    }

    /// The name that the line itself refers to, whether that was inlined or not.
    fn called_on<'a>(&'a self, line: &'a OwnLine, edge: Edge) -> &'a [u8] {
        match &line.through {
            Some(Through::Function(name)) => name.as_bytes(),
            _ => self.names.text(edge.to),
        }
    }

    fn macros_in(&self, function: ItemId) -> Arc<MacrosByLine> {
        let known = self.own_code().macros.lock();
        let mut known = known.unwrap_or_else(PoisonError::into_inner);
        let macros = known
            .entry(function)
            .or_insert_with(|| Arc::new(self.find_macros(function)));
        Arc::clone(macros)
    }

    /// Debug information has no frame for a macro of the standard library, but what a line calls gives it away.
    fn find_macros(&self, function: ItemId) -> MacrosByLine {
        let mut edges = Vec::new();
        self.collection()
            .keeping_edges(function, &mut |edge| edges.push(edge));
        let mut macros = MacrosByLine::default();
        let mut ends_line = HashMap::<(String, u32), bool>::default();
        for edge in edges {
            let frames = self.collection().frames(edge);
            let Some(line) = self.own_line_without_macro(edge, &frames) else {
                continue;
            };
            if line.frame.line == 0 {
                continue;
            }
            let place = (line.frame.file.clone(), line.frame.line);
            if let Some(found) = Macro::calling(self.called_on(&line, edge)) {
                macros.entry(place).or_insert(found);
            } else if let Some(ends) = self.format_ends_line(edge.to) {
                *ends_line.entry(place).or_default() |= ends;
            }
        }
        for (place, found) in &mut macros {
            if ends_line.get(place) == Some(&false) {
                *found = found.without_line_break();
            }
        }
        macros
    }

    fn format_ends_line(&self, symbol: ItemId) -> Option<bool> {
        self.program()
            .ends_line(symbol)
            .filter(|_| self.names.is_generated(symbol))
    }
}
