//! Asks a workspace every kind of question. The damage tests and the fuzz targets share it.
//! An error is a fine answer to damaged input; a panic or a hang is not.

use whyalive::{DiagramFormat, GraphQuery, Input, Options, Pass, TableQuery, TreemapQuery, Workspace};

/// One of a few settings that take different paths through the readers and the collector.
pub fn varied_options(choice: usize) -> Options {
    let mut options = Options::default();
    match choice % 8 {
        0 => options.llvm = Some(13),
        1 => options.llvm = Some(22),
        2 => options.keep = vec!["m*".to_owned()],
        3 => options.pass = Pass::GlobalOpt,
        4 => {
            options.without = ["diarglist", "nested-values", "reader-types"]
                .map(str::to_owned)
                .into()
        }
        _ => {}
    }
    options
}

/// Returns whether the inputs were accepted. `choice` picks the symbol and the type that are asked about.
pub fn exercise(inputs: Vec<Input>, options: &Options, choice: usize) -> bool {
    let mut workspace = match Workspace::open(inputs, options) {
        Ok(workspace) => workspace,
        Err(error) => {
            assert!(!error.to_string().is_empty());
            return false;
        }
    };
    let report = workspace.report();
    let symbol = report
        .symbols
        .get(choice % report.symbols.len().max(1))
        .map(|symbol| &symbol.name);
    let ty = report
        .types
        .get(choice % report.types.len().max(1))
        .map(|ty| &ty.name);
    for name in symbol.into_iter().chain(ty) {
        _ = workspace.why(name);
        _ = workspace.cuts(name);
        _ = workspace.reduce(name);
        _ = workspace.value(name, 0, 20);
    }
    // Each question costs time that could go into another input, so the rest take turns.
    match choice / 8 % 4 {
        0 => {
            _ = (
                workspace.top(5),
                workspace.best_cuts(5),
                workspace.treemap(&TreemapQuery::default()),
            )
        }
        1 => {
            _ = (
                workspace.prune(),
                workspace.prune_diff(0, 20),
                workspace.diff_options(&Options::default(), 5),
            )
        }
        2 => {
            _ = (
                workspace.diagram(DiagramFormat::Dot, &GraphQuery::default()),
                workspace.steps(0, 20),
            )
        }
        _ => {
            _ = (
                workspace.symbols(&TableQuery::default()),
                workspace.types(&TableQuery::default()),
            );
            _ = (
                workspace.decorations(0, 1, 50),
                workspace.hover(0, 3, 5),
                workspace.excerpt(0, 1, 10),
            );
            _ = workspace.outline(0, 0, 20);
        }
    }
    true
}
