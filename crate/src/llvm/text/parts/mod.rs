//! Reads a large text on several threads, and gives the module that one thread would.
//!
//! LLVM prints types, comdats and variables first: the *head*. Functions and metadata follow, and need only the
//! head to be understood. So each helper reads the head, and then *parts* of the rest that lie ahead of the main
//! parser. That reads the parts between, and absorbs the others as it comes to them.
//!
//! A line break means nothing in IR, so the start of a part is a guess. A part counts only if the main parser arrives
//! at exactly that token. From the first thing that does not fit this plan, errors included, it reads alone.

mod absorb;
mod helper;
mod part;
mod schedule;
#[cfg(test)]
mod tests;
mod translation;

use std::thread;

use memchr::memmem;

use super::parser::Parser;
use super::token::{Kind, Token};
use super::{Settings, parse};
use crate::base::{Source, threads};
use crate::diagnostic::Result;
use crate::llvm::ir::ModuleBuilder;
use helper::Helper;
use part::Counts;
use schedule::{Schedule, Turn};
use translation::Translation;

/// Less is not worth a thread.
const LEAST_BYTES_FOR_A_THREAD: usize = 2 << 20;

/// A thread reads this in under a millisecond, so none waits longer for another.
const PART_BYTES: usize = 256 << 10;

/// How a text is shared out. The module does not depend on it.
#[derive(Clone, Copy)]
pub struct Sharing {
    helpers: usize,
    part_bytes: usize,
}

impl Sharing {
    pub fn of(text: &[u8]) -> Self {
        let threads = threads::count_for_one_file().min(text.len() / LEAST_BYTES_FOR_A_THREAD);
        Self {
            helpers: threads.saturating_sub(1),
            part_bytes: PART_BYTES,
        }
    }
}

pub fn read(
    source: &Source,
    settings: Settings,
    sharing: Sharing,
    progress: &mut dyn FnMut(usize),
) -> Result<ModuleBuilder> {
    let (module, _) = parse(source, settings, None, |parser| {
        if sharing.helpers > 0 {
            read_with_helpers(parser, source, settings, sharing, progress)?;
        }
        parser.top_level_entities(progress)
    })?;
    Ok(module)
}

fn read_with_helpers<'a>(
    parser: &mut Parser<'a>,
    source: &'a Source,
    settings: Settings,
    sharing: Sharing,
    progress: &mut dyn FnMut(usize),
) -> Result<()> {
    let schedule = Schedule::new(&source.bytes, sharing.part_bytes);
    let hindsight = parser.learned.clone();
    let help = |index| {
        if is_mostly_head(&source.bytes) {
            return None;
        }
        let mut helper = Helper::after_head(Parser::new(source, settings, hindsight.clone(), None))?;
        while let Some((range, sender)) = schedule.part_for_helper(index, helper.offset()) {
            sender.send(helper.read(range)?).ok()?;
        }
        Some(())
    };
    thread::scope(|scope| {
        for index in 0..sharing.helpers {
            threads::spawn(scope, move || help(index));
        }
        let next_turn = |offset| schedule.next_turn(offset);
        let result = take_turns(parser, sharing.helpers, next_turn, progress);
        schedule.close();
        result.map(drop)
    })
}

/// A helper would then cost much memory and gain little.
fn is_mostly_head(text: &[u8]) -> bool {
    memmem::find(&text[..text.len() / 2], b"\ndefine ").is_none()
}

/// The main parser's work. `next_turn` is told where it stands. Gives how many parts it absorbed.
fn take_turns<'a>(
    parser: &mut Parser<'a>,
    helpers: usize,
    mut next_turn: impl FnMut(u32) -> Option<Turn<'a>>,
    progress: &mut dyn FnMut(usize),
) -> Result<usize> {
    parser.entities_while(progress, is_in_head)?;
    let mut translations = vec![Translation::of_head(Counts::of(&parser.module)); helpers];
    let mut absorbed = 0;
    while fits_a_part(parser.token())
        && let Some(turn) = next_turn(parser.token().start)
    {
        match turn {
            Turn::Read { end } => parser.entities_while(progress, |token| is_in_part(token, end))?,
            Turn::Absorb { start, helper, part } => {
                if parser.token().start != start {
                    break;
                }
                let Ok(part) = part.recv() else { break };
                if !parser.absorb(part, &mut translations[helper]) {
                    break;
                }
                absorbed += 1;
            }
        }
    }
    Ok(absorbed)
}

fn is_in_head(first: Token) -> bool {
    first.kind != Kind::Define
}

fn is_in_part(first: Token, end: u32) -> bool {
    first.start < end && fits_a_part(first)
}

/// Whether an entity leaves the meaning of later text as it is. A type's definition does not.
fn fits_a_part(first: Token) -> bool {
    matches!(
        first.kind,
        Kind::Define | Kind::Declare | Kind::Attributes | Kind::MetadataNumber | Kind::MetadataName
    )
}
