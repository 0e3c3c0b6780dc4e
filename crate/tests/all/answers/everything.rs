//! Every question about every symbol and type of every fixture: the answers must agree with each other.

use std::path::Path;

use whyalive::{GraphQuery, Status, TableQuery, TreemapQuery};

use super::*;

#[test]
fn the_answers_about_each_fixture_are_consistent() {
    for folder in ["rules", "field"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(folder);
        for file in std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            for json in [
                "{}",
                r#"{"keep": ["main"], "llvm": 16}"#,
                r#"{"pass": "globalopt"}"#,
            ] {
                println!("{} with {json}", file.display());
                ask_everything(&mut support::open_with(
                    std::fs::read(&file).unwrap(),
                    &options(json),
                ));
            }
        }
    }
}

fn ask_everything(workspace: &mut Workspace) {
    let symbols = workspace
        .symbols(&TableQuery::default())
        .unwrap()
        .rows
        .into_iter()
        .map(|row| row.item);
    let types = workspace
        .types(&TableQuery::default())
        .unwrap()
        .rows
        .into_iter()
        .map(|row| row.item);
    for item in symbols.chain(types) {
        let why = workspace.why(&item.id).unwrap();
        assert_eq!(why.item, item);
        let survives = matches!(item.status, Status::Alive | Status::Retained);
        assert!(
            !why.paths.is_empty() || !(survives || item.status == Status::Lost),
            "{}",
            why.reason
        );
        for (path, root) in why.paths.iter().zip(&why.roots) {
            let is_spared =
                workspace.options().pass == whyalive::Pass::GlobalOpt && root.reason.contains("GlobalOpt");
            assert!(
                is_spared || root.item.as_ref().is_none_or(|root| root.root),
                "{}",
                spell(path)
            );
            let holders = path.iter().map(|step| &step.from).chain([&item.name]);
            assert!(
                holders.eq([&root.name].into_iter().chain(path.iter().map(|step| &step.to))),
                "{}",
                spell(path)
            );
            assert!(path.len() >= why.paths[0].len());
            assert!(
                !survives || path.iter().all(|step| step.followed),
                "{}",
                spell(path)
            );
        }
        assert!(
            survives || why.referrers.iter().all(|referrer| referrer.reason.is_some()),
            "{}",
            why.reason
        );

        let mut around = GraphQuery::default();
        (around.around, around.nodes) = (Some(item.id.clone()), Some(1));
        assert!(
            workspace
                .graph(&around)
                .unwrap()
                .nodes
                .iter()
                .any(|node| node.id == item.id)
        );
    }
    let counts = workspace.summary().counts;
    let whole = workspace.treemap(&TreemapQuery::default()).unwrap().parent;
    assert_eq!(
        whole.children.iter().map(|cell| cell.size.symbols).sum::<u64>(),
        counts.alive as u64
    );
    assert_eq!(workspace.top(0).unwrap().symbols.len(), counts.alive);
    assert!(workspace.steps(0, 0).total >= counts.alive + counts.removed);
    assert_eq!(
        workspace
            .diff(
                &mut Workspace::open(workspace.inputs().to_vec(), workspace.options()).unwrap(),
                0
            )
            .unwrap()
            .total,
        0
    );
}
