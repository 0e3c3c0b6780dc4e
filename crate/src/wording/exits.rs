//! Own lines and exits in words.

use super::grammar::{counted, first_few, grouped};
use super::sizes::{amount, bytes};
use crate::base::{file_name, printable, split_member};
use crate::liveness::{Frame, Measure, Size};
use crate::query::Analysis;
use crate::query::exits::{Exit, Exits};
use crate::query::matches::Matches;
use crate::query::names::{called_name, function_label};
use crate::query::own::rust::Macro;
use crate::query::own::{OwnLine, Through};

const NAMED_STAND_INS: usize = 3;

pub const NO_LINES: &str = "Your code has no debug information, so places are given by symbol and object. Compiled with \
    `-g` (in Cargo, `debug = true`), each would have its source line, through inlining, and the program would be no larger.";

/// It leads the best cuts, where those follow the best exits.
pub const MORE_INSIDE_OWN_CODE: &str = "Doing without a part of your own code can free more.";

pub const NO_OWN_CODE: &str = "Nothing that is alive counts as your own code.";

/// `src/lib.rs:14`.
pub fn source_line(frame: &Frame) -> String {
    let file = printable(&frame.file, usize::MAX);
    match frame.line {
        0 => file,
        line => format!("{file}:{line}"),
    }
}

/// `src/lib.rs:14, through Result::unwrap`.
pub fn own_line(line: &OwnLine) -> String {
    with_through(source_line(&line.frame), line)
}

/// `Result::unwrap`, `println!`.
pub fn through(through: &Through) -> String {
    let name = match through {
        Through::Function(name) => return called_name(name),
        Through::Macro(Macro::Print) => "print!",
        Through::Macro(Macro::Println) => "println!",
        Through::Macro(Macro::Eprint) => "eprint!",
        Through::Macro(Macro::Eprintln) => "eprintln!",
        Through::Macro(Macro::Write) => "write!",
        Through::Macro(Macro::Writeln) => "writeln!",
        Through::Macro(Macro::Format) => "format!",
        Through::Macro(Macro::Panic) => "panic!",
        Through::Macro(Macro::AssertEq) => "assert_eq!",
    };
    name.to_owned()
}

/// `src/main.rs:41` or, without debug information, `libapp.a(main.o)`.
pub fn location(analysis: &Analysis, exit: &Exit) -> String {
    if let Some(line) = &exit.line {
        return source_line(&line.frame);
    }
    let module = analysis.names.module_of(exit.strands[0].edge.from);
    let name = analysis.names.module_name(module);
    match split_member(&name) {
        (archive, Some(member)) => format!("{}({member})", file_name(archive)),
        (file, None) => file_name(file).to_owned(),
    }
}

/// `in app::main, through println!`.
pub fn surroundings(analysis: &Analysis, exit: &Exit) -> String {
    let holder = analysis.names.label(exit.strands[0].edge.from);
    let Some(line) = &exit.line else {
        return format!("in {holder}");
    };
    let function = match line.frame.function.as_str() {
        "" => holder,
        name => function_label(name),
    };
    with_through(format!("in {function}"), line)
}

fn with_through(start: String, line: &OwnLine) -> String {
    match &line.through {
        Some(inner) => format!("{start}, through {}", through(inner)),
        None => start,
    }
}

/// `1 place in your code keeps 21.0 kB of 505 kB`.
pub fn what_they_keep(exits: &Exits, glob: &str, total: Size, measure: Measure) -> String {
    let count = exits.all.len();
    let places = format!("{} in your code", counted(count, "place"));
    let ending = if count == 1 { "s" } else { "" };
    match exits.frees.get(measure) {
        _ if count == 0 => format!("No place in your code leads to {glob}"),
        0 => format!("{places} lead{ending} to {glob}"),
        frees => format!("{places} keep{ending} {}", part_of(frees, total, measure)),
    }
}

pub fn best_edits(best: Option<&Exit>, total: Size, measure: Measure) -> String {
    let Some(best) = best else {
        return "No single place where your code uses other code frees anything alone".to_owned();
    };
    let frees = part_of(best.frees.get(measure), total, measure);
    format!("Of the places where your code uses other code, the best to edit frees {frees}")
}

/// `21.0 kB of 505 kB`, `120 of 4,365 instructions`.
fn part_of(part: u64, total: Size, measure: Measure) -> String {
    let part = if measure.counts_bytes() {
        bytes(part)
    } else {
        grouped(part)
    };
    format!("{part} of {}", amount(total.get(measure), measure))
}

/// The first sentence of `why` for many symbols.
pub fn why_all(glob: &str, matches: &Matches, size: Size, places: usize, measure: Measure) -> String {
    let (all, alive) = (matches.all.len(), matches.alive.len());
    if alive + matches.stand_ins.len() == 0 {
        let verb = if all == 1 { "matches" } else { "match" };
        return format!("{} {verb} {glob}, and none is alive.", counted(all, "symbol"));
    }
    let mut text = match alive {
        0 => format!("The code of {glob} is not in the input"),
        1 => format!("1 symbol of {glob} is alive"),
        _ => format!("{} symbols of {glob} are alive", grouped(alive as u64)),
    };
    if size.get(measure) > 0 && measure != Measure::Symbols {
        text += &format!(" ({})", amount(size.get(measure), measure));
    }
    match places {
        0 => format!("{text}. No place in your code leads there."),
        1 => format!("{text}. 1 place in your code leads there."),
        _ => format!("{text}. {} in your code lead there.", counted(places, "place")),
    }
}

pub fn kept_anyway(kept: usize, alive: usize, size: Size, measure: Measure) -> String {
    let mut subject = match (kept, alive) {
        (1, 1) => "the match".to_owned(),
        _ if kept == alive => format!("all {} matches", grouped(kept as u64)),
        _ => format!(
            "{} of the {} matches",
            grouped(kept as u64),
            grouped(alive as u64)
        ),
    };
    if size.get(measure) > 0 && measure != Measure::Symbols {
        subject += &format!(" ({})", amount(size.get(measure), measure));
    }
    let verb = if kept == 1 { "stays" } else { "stay" };
    format!("Whatever you edit, {subject} {verb}, by chains that do not pass through your code")
}

pub fn stand_ins(analysis: &Analysis, matches: &Matches) -> Option<String> {
    let named = matches.stand_ins.iter().take(NAMED_STAND_INS);
    let names: Vec<String> = named.map(|&symbol| analysis.names.label(symbol)).collect();
    let list = first_few(&names, NAMED_STAND_INS, matches.stand_ins.len());
    let note = format!("What the input only declares, but is known to panic, counts too: {list}.");
    (!names.is_empty()).then_some(note)
}
