//! Other options that probably suit the input better.

use crate::api::context::Context;
use crate::api::{Options, Pass, Suggestion};
use crate::base::printable;
use crate::liveness::{ItemFlags, Name};
use crate::wording::summary;

pub fn suggestions(context: &Context, roots: usize) -> Vec<Suggestion> {
    [from_run_line(context), whole_program_view(context, roots)]
        .into_iter()
        .flatten()
        .collect()
}

fn from_run_line(context: &Context) -> Option<Suggestion> {
    let run = context.loaded.run_options()?;
    let of_run_line = Options {
        keep: run.keep.clone(),
        pass: if run.global_opt {
            Pass::GlobalOpt
        } else {
            Pass::GlobalDce
        },
        without: run.without.iter().map(|rule| rule.name().to_owned()).collect(),
        ..Options::default()
    };
    let mut options = context.options.clone();
    options.keep.clone_from(&of_run_line.keep);
    options.pass = of_run_line.pass;
    for rule in &of_run_line.without {
        options.with.retain(|other| other != rule);
        if !options.without.contains(rule) {
            options.without.push(rule.clone());
        }
    }
    if options == context.options || of_run_line == Options::default() {
        return None;
    }
    Some(Suggestion {
        message: summary::RUN_LINE_DIFFERS.to_owned(),
        action: summary::USE_RUN_LINE.to_owned(),
        flags: printable(&of_run_line.flags(), usize::MAX),
        options,
    })
}

/// Where most definitions are roots, the verdict says little about a program.
fn whole_program_view(context: &Context, roots: usize) -> Option<Suggestion> {
    let analysis = context.analysis();
    if !context.options.keep.is_empty() || !analysis.program().capabilities().has_passes {
        return None;
    }
    let mut is_main_a_root = false;
    let mut lists = 0;
    let mut definitions: usize = 0;
    for symbol in analysis.counts().symbols() {
        let item = analysis.program().item(symbol);
        is_main_a_root |= item.name == Name::Text(b"main") && analysis.liveness.is_root(symbol);
        lists += usize::from(item.flags.contains(ItemFlags::LIST));
        definitions += usize::from(!item.is_declaration());
    }
    // A list such as `llvm.used` is a root in any view.
    let roots = roots.saturating_sub(lists);
    if !is_main_a_root || roots < 2 || 2 * roots <= definitions.saturating_sub(lists) {
        return None;
    }
    let keep = vec!["main".to_owned()];
    let only_main = Options {
        keep: keep.clone(),
        ..Options::default()
    };
    Some(Suggestion {
        message: summary::MOST_ARE_ROOTS.to_owned(),
        action: summary::START_FROM_MAIN.to_owned(),
        flags: only_main.flags(),
        options: Options {
            keep,
            ..context.options.clone()
        },
    })
}
