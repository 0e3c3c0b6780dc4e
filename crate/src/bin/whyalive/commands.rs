//! Each command: ask the workspace, and hand the answer to the output.

use std::mem::ManuallyDrop;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use clap::{CommandFactory as _, Parser as _};
use serde_json::json;
use whyalive::{
    CheckQuery, CutsQuery, DiffQuery, ErrorKind, Finding, GraphQuery, GroupBy, Input, LinkState, Options,
    TableQuery, TopQuery, Workspace,
};

use crate::args::{self, Cli, Command, NewSide, Program};
use crate::failure::Failure;
use crate::files::load;
use crate::output::{Output, remark};
use crate::{Exit, render};

/// Rows of a list, and steps of a chain, that people are shown unless they ask for all.
const BRIEF: usize = 20;

/// Cuts that people are shown unless they ask for more.
const BEST_CUTS: usize = 10;

/// The limit that asks the workspace for all rows.
const ALL: usize = 0;

pub fn run(command: Command, output: &mut Output) -> Result<Exit, Failure> {
    output.choose(command.form())?;
    match command {
        Command::Check(args) => return check(args, output),
        Command::Diff(args) => return diff(args, output),
        Command::Report(args) => report(args, output)?,
        Command::Why(args) => why(args, output)?,
        Command::Top(args) => top(args, output)?,
        Command::Cuts(args) => cuts(args, output)?,
        Command::Prune(args) => prune(args, output)?,
        Command::Reduce(args) => reduce(args, output)?,
        Command::Graph(args) => graph(args, output)?,
        Command::Share(args) => share(args, output)?,
        Command::Save(args) => save(args, output)?,
        Command::Rules(args) => rules(args, output)?,
        Command::Completions(args) => completions(args, output)?,
    }
    Ok(Exit::Answered)
}

fn report(args: args::ReportArgs, output: &mut Output) -> Result<(), Failure> {
    let workspace = open(&args.program, output)?;
    if output.is_json() {
        // Freeing a large report takes time, and the process is about to end.
        let mut answer = ManuallyDrop::new(workspace.report());
        answer.effect_of_cuts = workspace.effect_of_cuts(ALL)?;
        return output.json(&*answer);
    }

    let limit = if args.all { ALL } else { BRIEF };
    if output.is_markdown() {
        let mut report = if args.all {
            workspace.report()
        } else {
            workspace.brief_report()
        };
        report.findings = workspace.findings(0, limit).rows;
        report.effect_of_cuts = workspace.effect_of_cuts(limit)?;
        return output.document(report.to_markdown().as_bytes(), &[]);
    }
    let report = workspace.brief_report();
    let effect_of_cuts = workspace.effect_of_cuts(limit)?;
    let mut text = output.new_text();
    render::verdict(&mut text, &report, limit);
    if args.all {
        let everything = TableQuery::default();
        render::symbols(&mut text, &workspace.symbols(&everything)?.rows);
        render::types(&mut text, &workspace.types(&everything)?.rows);
    } else if effect_of_cuts.is_none() {
        render::largest_removed(&mut text, &report);
    }
    if let Some(diff) = &effect_of_cuts {
        render::effect_of_cuts(&mut text, diff, &report.summary);
    }
    render::notes_and_hints(&mut text, &report.summary);
    if !args.all {
        render::next_steps(&mut text);
    }
    output.text(&text)
}

fn why(args: args::WhyArgs, output: &mut Output) -> Result<(), Failure> {
    let workspace = open(&args.program, output)?;
    let limit = if args.all || output.is_json() { ALL } else { BRIEF };
    let summary = workspace.summary();
    match workspace.why_within(&args.name, limit) {
        Ok(why) => output.answer_in_any_form(
            &why,
            || why.to_markdown(&summary),
            |text| render::why(text, &why, &summary),
        ),
        // A NAME that fits several symbols is no GLOB, and its error lists them.
        Err(error) if error.kind == ErrorKind::Name && workspace.means_many(&args.name) => {
            let why = workspace.why_all(&args.name, limit, limit)?;
            output.answer_in_any_form(
                &why,
                || why.to_markdown(&summary),
                |text| render::why_all(text, &why, &summary),
            )
        }
        Err(error) => Err(error.into()),
    }
}

fn top(args: args::TopArgs, output: &mut Output) -> Result<(), Failure> {
    let mut query = TopQuery::default();
    query.limit = args.limit;
    query.measure = args.measure.chosen();
    query.tree = args.tree;
    query.under = args.under;
    query.by = args.by.map(GroupBy::from);
    let is_overview = !output.is_json() && !query.tree && query.under.is_none() && query.by.is_none();
    if is_overview {
        query.tree = true;
        query.by = Some(GroupBy::Crate);
    }

    let workspace = open(&args.program, output)?;
    let top = workspace.top_with(&query)?;
    let summary = workspace.summary();
    output.answer_in_any_form(
        &top,
        || top.to_markdown(&summary),
        |text| {
            render::top(text, &top, &summary);
            if is_overview {
                render::other_views(text);
            }
        },
    )
}

fn cuts(mut args: args::CutsArgs, output: &mut Output) -> Result<(), Failure> {
    let files = &mut args.program.files;
    let mut query = CutsQuery::default();
    if files.len() > 1 && !load::names_an_input(&files[0]) {
        query.glob = Some(files.remove(0).to_string_lossy().into_owned());
    }
    let lists_all = output.is_json() && query.glob.is_some();
    query.limit = args.limit.unwrap_or(if lists_all { ALL } else { BEST_CUTS });
    query.measure = args.measure.chosen();

    let workspace = open(&args.program, output)?;
    let cuts = workspace.cuts_with(&query)?;
    let summary = workspace.summary();
    output.answer_in_any_form(
        &cuts,
        || cuts.to_markdown(&summary),
        |text| render::cuts(text, &cuts, &summary),
    )
}

fn diff(args: args::DiffArgs, output: &mut Output) -> Result<Exit, Failure> {
    let new_side = NewSide::parse_from(&args.vs);
    compare(args, new_side, output)
}

/// `diff`, with what follows `--vs` already read.
pub fn compare(args: args::DiffArgs, new_side: NewSide, output: &mut Output) -> Result<Exit, Failure> {
    output.add(new_side.output);
    output.choose(new_side.question.form.format)?;
    let default_limit = if output.is_json() { ALL } else { BRIEF };
    let (before, after) = (args.question, new_side.question);
    let mut query = DiffQuery::default();
    query.limit = after.limit.or(before.limit).unwrap_or(default_limit);
    query.measure = after.measure.chosen().or(before.measure.chosen());
    query.max_growth = after.max_growth.or(before.max_growth);

    let files = args.program.files.as_slice();
    let (old_files, new_files) = if !args.vs.is_empty() || !new_side.files.is_empty() {
        (files, new_side.files.as_slice())
    } else if files.len() == 2 {
        files.split_at(1)
    } else if files.len() == 1 {
        (files, [].as_slice())
    } else {
        return Err(needs_two_sides());
    };
    output.refuse_to_replace(old_files)?;
    output.refuse_to_replace(new_files)?;
    let mut old_state = load::gather(old_files, &args.program.settings)?;
    let mut new_state = if new_files.is_empty() {
        old_state.clone()
    } else {
        load::gather(new_files, &args.program.settings)?
    };
    new_state.options = new_side.settings.applied_to(new_state.options);
    if args.vs.is_empty() && new_files.is_empty() {
        // A comparison that the page has shared holds both sides.
        old_state = *new_state.baseline.take().ok_or_else(needs_two_sides)?;
        old_state.options = args.program.settings.applied_to(old_state.options);
    }

    let old = analyse(old_state, output)?;
    let new = analyse(new_state, output)?;
    let diff = new.diff_with(old, &query)?;
    let (old, new) = (old.summary(), new.summary());
    output.answer_in_any_form(
        &diff,
        || diff.to_markdown(&old, &new),
        |text| render::diff(text, &diff, &old, &new),
    )?;
    Ok(Exit::of_check(diff.budget.is_none_or(|budget| budget.passed)))
}

fn needs_two_sides() -> Failure {
    Failure::with_help(
        "`diff` needs two sides to compare",
        "give two files, or `--vs` and then the new side's options or files",
    )
}

fn check(args: args::CheckArgs, output: &mut Output) -> Result<Exit, Failure> {
    let mut query = CheckQuery::default();
    query.dead = args.dead;
    query.alive = args.alive;
    query.max_size = args.max_size;
    query.measure = args.measure.chosen();

    let workspace = open(&args.program, output)?;
    let check = workspace.check_with(&query)?;
    let summary = workspace.summary();
    output.answer_in_any_form(
        &check,
        || check.to_markdown(&summary),
        |text| render::check(text, &check, &summary),
    )?;
    Ok(Exit::of_check(check.passed))
}

fn prune(args: args::PruneArgs, output: &mut Output) -> Result<(), Failure> {
    // The pruned module may take the place of the input, but JSON that quotes it may not.
    if output.is_json() {
        output.refuse_to_replace(&args.program.files)?;
    }
    let state = load::gather(&args.program.files, &args.program.settings)?;
    let workspace = analyse(state, output)?;
    let pruned = workspace.prune()?;
    let caveats = workspace.caveats();
    if output.is_json() {
        return output.json(&json!({ "text": String::from_utf8_lossy(&pruned), "caveats": caveats }));
    }
    output.document(&pruned, &caveats)
}

fn reduce(args: args::ReduceArgs, output: &mut Output) -> Result<(), Failure> {
    let reduced = open(&args.program, output)?.reduce(&args.name)?;
    if args.share {
        let mut state = LinkState::default();
        state.inputs = vec![Input::new(reduced.file, reduced.text)];
        state.options = reduced.options;
        state.selection = Some(reduced.selection);
        return permalink(&state, &args.playground.base, &reduced.caveats, output);
    }
    if output.is_json() {
        return output.json(&reduced);
    }
    output.document(reduced.text.as_bytes(), &reduced.caveats)
}

fn graph(args: args::GraphArgs, output: &mut Output) -> Result<(), Failure> {
    let mut query = GraphQuery::default();
    query.around = args.around;
    query.nodes = match args.limit {
        Some(ALL) => Some(usize::MAX),
        limit => limit,
    };
    query.map = args.map;
    query.measure = args.measure.chosen();
    query.fill = args.limit.is_some();
    query.hide_types = args.no_types;
    query.hide_removed = args.no_removed;

    let workspace = open(&args.program, output)?;
    let diagram = workspace.diagram(args.format.into(), &query)?;
    if output.is_json() {
        let mut answer = json!(workspace.graph(&query)?);
        answer["text"] = json!(diagram);
        return output.json(&answer);
    }
    output.document(diagram.as_bytes(), &workspace.caveats())
}

fn share(args: args::ShareArgs, output: &mut Output) -> Result<(), Failure> {
    output.refuse_to_replace(&args.program.files)?;
    let mut given = load::gather(&args.program.files, &args.program.settings)?;
    let selection = args.select.or(given.selection.take());
    let view = given.view.take();
    let workspace = analyse(given, output)?;
    let mut state = workspace.shared_state(selection.as_deref(), args.contents.into())?;
    state.view = view;
    permalink(&state, &args.playground.base, &workspace.caveats(), output)?;
    if state.holds_snapshot() && args.contents == args::Contents::Auto {
        remark(render::holds_snapshot);
    }
    Ok(())
}

fn save(args: args::SaveArgs, output: &mut Output) -> Result<(), Failure> {
    if output.is_terminal() && !output.is_json() {
        return Err(Failure::with_help(
            "a snapshot is not text, and is not written to a terminal",
            "name a file with `-o`, such as `-o app.snapshot`",
        ));
    }
    let workspace = open(&args.program, output)?;
    let (snapshot, caveats) = (workspace.snapshot()?, workspace.caveats());
    if output.is_json() {
        return output.json(&json!({ "base64": BASE64_STANDARD.encode(snapshot), "caveats": caveats }));
    }
    output.document(&snapshot, &caveats)
}

fn permalink(state: &LinkState, base: &str, caveats: &[Finding], output: &mut Output) -> Result<(), Failure> {
    let permalink = state.to_link(base)?;
    if output.is_json() {
        output.json(&json!({ "link": permalink, "caveats": caveats }))?;
    } else {
        output.document(format!("{permalink}\n").as_bytes(), caveats)?;
    }
    remark(|text| render::permalink_length(text, permalink.len()));
    Ok(())
}

fn rules(args: args::RulesArgs, output: &mut Output) -> Result<(), Failure> {
    let rules = whyalive::rules(&args.settings.applied_to(Options::default()))?;
    output.answer(&json!({ "rules": rules }), |text| render::rules(text, &rules))
}

fn completions(args: args::CompletionsArgs, output: &mut Output) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "whyalive", &mut script);
    if output.is_json() {
        return output.json(&json!({ "text": String::from_utf8_lossy(&script) }));
    }
    output.document(&script, &[])
}

fn open(program: &Program, output: &mut Output) -> Result<&'static mut Workspace, Failure> {
    output.refuse_to_replace(&program.files)?;
    let state = load::gather(&program.files, &program.settings)?;
    analyse(state, output)
}

/// The workspace is never freed: the process is about to end, and freeing takes time.
fn analyse(state: LinkState, output: &mut Output) -> Result<&'static mut Workspace, Failure> {
    let bar = &mut output.progress_bar;
    bar.start(state.inputs.iter().map(|input| input.bytes().len()).sum());
    let workspace =
        Workspace::open_with_progress(state.inputs, &state.options, &mut |progress| bar.show(progress))?;
    bar.show_answering();
    Ok(Box::leak(Box::new(workspace)))
}
