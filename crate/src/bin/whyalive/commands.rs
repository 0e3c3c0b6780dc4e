//! Each command: ask the workspace, and hand the answer to the output.

use std::ffi::OsString;

use clap::{CommandFactory as _, Parser as _};
use serde::Serialize;
use serde_json::json;
use whyalive::{Diff, GraphQuery, Input, LinkState, Report, TableQuery, Workspace};

use crate::args::{Cli, Command, Format, NewSide, Program};
use crate::failure::Failure;
use crate::output::Output;
use crate::{Exit, load, text};

/// Rows of a list, and steps of a chain, that people are shown unless they ask for all.
const BRIEF: usize = 20;

pub fn run(cli: Cli) -> Result<Exit, Failure> {
    let out = &mut Output::new(cli.output);
    match cli.command {
        Command::Report { all, program } => report(open(&program, out)?, all, out)?,
        Command::Why { name, all, program } => {
            let workspace = open(&program, out)?;
            let why = if all || out.json {
                workspace.why(&name)?
            } else {
                workspace.why_within(&name, BRIEF)?
            };
            out.answer(&why, |text, why| text::why(text, why, &workspace.summary()))?;
        }
        Command::Top { limit, program } => {
            let workspace = open(&program, out)?;
            out.answer(&workspace.top(limit)?, |text, top| {
                text::top(text, top, &workspace.summary())
            })?;
        }
        Command::Cuts { limit, program } => cuts(program, limit, out)?,
        Command::Diff { limit, vs, program } => diff(&program, &vs, limit, out)?,
        Command::Check { dead, alive, program } => {
            let workspace = open(&program, out)?;
            let check = workspace.check(&dead, &alive)?;
            out.answer(&check, |text, check| {
                text::check(text, check, &workspace.summary())
            })?;
            return Ok(if check.passed {
                Exit::Answered
            } else {
                Exit::CheckFailed
            });
        }
        Command::Prune { program } => {
            let pruned = open(&program, out)?.prune()?;
            let text = out.json.then(|| String::from_utf8_lossy(&pruned));
            out.document(&json!({ "text": text }), &pruned)?;
        }
        Command::Reduce {
            name,
            share,
            playground,
            program,
        } => {
            reduce(
                open(&program, out)?,
                &name,
                share.then_some(&playground.base),
                out,
            )?;
        }
        Command::Graph {
            around,
            format,
            limit,
            no_types,
            no_removed,
            program,
        } => {
            let mut query = GraphQuery::default();
            query.around = around;
            query.nodes = limit.map(|limit| if limit == 0 { usize::MAX } else { limit });
            (query.hide_types, query.hide_removed) = (no_types, no_removed);
            graph(open(&program, out)?, format, &query, out)?;
        }
        Command::Share {
            select,
            playground,
            program,
        } => {
            let given = load::gather(&program.files, &program.settings)?;
            let (selection, view) = (select.or(given.selection.clone()), given.view.clone());
            let mut state = out.activity.open(given)?.link_state(selection.as_deref())?;
            state.view = view;
            link(&state, &playground.base, out)?;
        }
        Command::Rules { settings } => {
            let options = settings.over(Default::default());
            let rules = whyalive::rules(&options)?;
            out.answer(&json!({ "rules": rules }), |text, _| text::rules(text, &rules))?;
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "whyalive", &mut script);
            out.document(&json!({ "text": String::from_utf8_lossy(&script) }), &script)?;
        }
    }
    Ok(Exit::Answered)
}

fn open(program: &Program, out: &mut Output) -> Result<&'static mut Workspace, Failure> {
    out.activity
        .open(load::gather(&program.files, &program.settings)?)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportWithCuts {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect_of_cuts: Option<Diff>,
}

fn report(workspace: &mut Workspace, all: bool, out: &mut Output) -> Result<(), Failure> {
    let report = if out.json {
        workspace.report()
    } else {
        workspace.brief_report()
    };
    let limit = if all || out.json { 0 } else { BRIEF };
    let mut uncut = workspace.options().clone();
    let has_cuts = !std::mem::take(&mut uncut.cuts).is_empty();
    let effect_of_cuts = has_cuts
        .then(|| workspace.diff_options(&uncut, limit))
        .transpose()?;
    let everything = TableQuery::default();
    let tables = match all && !out.json {
        true => Some((
            workspace.symbols(&everything)?.rows,
            workspace.types(&everything)?.rows,
        )),
        false => None,
    };
    let answer = std::mem::ManuallyDrop::new(ReportWithCuts {
        report,
        effect_of_cuts,
    });
    out.answer(
        &*answer,
        |text,
         ReportWithCuts {
             report,
             effect_of_cuts,
         }| {
            text::verdict(text, report, limit);
            match &tables {
                Some((symbols, types)) => text::tables(text, symbols, types),
                None if effect_of_cuts.is_none() => text::largest_removed(text, report),
                None => {}
            }
            if let Some(diff) = effect_of_cuts {
                text.heading("What the cuts change");
                text::diff(text, diff, &report.summary, &report.summary, "--all");
            }
            text::caveats(text, &report.summary);
            if !all {
                text::next_steps(text);
            }
        },
    )
}

fn cuts(mut program: Program, limit: usize, out: &mut Output) -> Result<(), Failure> {
    let has_glob = matches!(program.files.as_slice(), [first, _, ..] if !load::names_an_input(first));
    let glob = has_glob.then(|| program.files.remove(0));
    let workspace = open(&program, out)?;
    let cuts = match glob {
        Some(glob) => workspace.cuts(&glob.to_string_lossy())?,
        None => workspace.best_cuts(limit)?,
    };
    out.answer(&cuts, |text, cuts| text::cuts(text, cuts, &workspace.summary()))
}

fn diff(program: &Program, vs: &[OsString], limit: Option<usize>, out: &mut Output) -> Result<(), Failure> {
    let side = NewSide::parse_from(vs);
    out.add(side.output);
    let limit = side.limit.or(limit).unwrap_or(if out.json { 0 } else { BRIEF });
    let (old_files, new_files) = match program.files.as_slice() {
        files if !vs.is_empty() => (files, side.files.as_slice()),
        files @ [_, _] => files.split_at(1),
        _ => {
            return Err(Failure::new("`diff` needs two sides to compare")
                .with_help("give two files, or `--vs` and then the new side's options or files"));
        }
    };
    let old_state = load::gather(old_files, &program.settings)?;
    let mut new_state = if new_files.is_empty() {
        old_state.clone()
    } else {
        load::gather(new_files, &program.settings)?
    };
    new_state.options = side.settings.over(new_state.options);

    let (old, new) = (out.activity.open(old_state)?, out.activity.open(new_state)?);
    let diff = new.diff(old, limit)?;
    out.answer(&diff, |text, diff| {
        text::diff(text, diff, &old.summary(), &new.summary(), "--limit 0")
    })
}

fn reduce(
    workspace: &mut Workspace,
    name: &str,
    base: Option<&String>,
    out: &mut Output,
) -> Result<(), Failure> {
    let reduced = workspace.reduce(name)?;
    let Some(base) = base else {
        return out.document(&reduced, reduced.text.as_bytes());
    };
    let mut state = LinkState::default();
    state.inputs = vec![Input::new(reduced.file, reduced.text)];
    (state.options, state.selection) = (reduced.options, Some(reduced.selection));
    link(&state, base, out)
}

fn graph(
    workspace: &mut Workspace,
    format: Format,
    query: &GraphQuery,
    out: &mut Output,
) -> Result<(), Failure> {
    let diagram = workspace.diagram(format.into(), query)?;
    let mut answer = json!({});
    if out.json {
        answer = json!(workspace.graph(query)?);
        answer["text"] = json!(diagram);
    }
    out.document(&answer, diagram.as_bytes())
}

fn link(state: &LinkState, base: &str, out: &mut Output) -> Result<(), Failure> {
    let link = state.to_link(base)?;
    out.document(&json!({ "link": link }), format!("{link}\n").as_bytes())?;
    if link.len() > whyalive::COMFORTABLE_PERMALINK_LENGTH {
        text::warn_of_long_link(link.len());
    }
    Ok(())
}
