//! Own code, the lines that references come from, and the exits of `cuts` and `why`.

use whyalive::{Cut, CutsQuery, Exit, Input, Measure, Options, Workspace};

use super::{calls, open_with, options};
use crate::support::{self, fixture, fixture_text, open};

fn app() -> [Workspace; 2] {
    ["exits/app.ll", "exits/app.bc"].map(|path| open(fixture(path)))
}

fn row(exit: &Exit) -> String {
    format!(
        "{} {} -> {}",
        exit.location, exit.surroundings, exit.step.target.label
    )
}

fn locations(workspace: &mut Workspace, glob: &str) -> Vec<String> {
    let exits = workspace.cuts(glob).unwrap().exits;
    let mut locations: Vec<String> = exits.into_iter().map(|exit| exit.location).collect();
    locations.sort();
    locations
}

#[test]
fn a_step_has_its_frames_through_inlining() {
    for mut workspace in app() {
        let step = workspace.why("unwrap_failed").unwrap().paths[0].pop().unwrap();
        let frames = step.frames.iter();
        let frames: Vec<String> = frames
            .map(|at| format!("{} {}:{}", at.function, at.file, at.line))
            .collect();
        assert_eq!(
            frames,
            [
                "core::result::Result<T,E>::unwrap library/core/src/result.rs:1002",
                "app::parse src/main.rs:4",
                "app::main src/main.rs:8",
            ]
        );
        assert_eq!(
            step.own_line.unwrap().text,
            "src/main.rs:4, through Result::unwrap"
        );
    }
}

#[test]
fn inlining_that_goes_round_ends() {
    let text =
        fixture_text("exits/app.ll").replace("line: 8, scope: !20)", "line: 8, scope: !20, inlinedAt: !32)");
    let step = open(text).why("unwrap_failed").unwrap().paths[0].pop().unwrap();
    assert_eq!(step.frames.len(), 256);
}

#[test]
fn why_a_namespace_leads_with_the_users_own_unwrap_and_index() {
    for mut workspace in app() {
        assert!(workspace.means_many("core::panicking") && !workspace.means_many("panicking_"));
        let why = workspace.why_all("core::panicking", 0, 0).unwrap();
        let rows: Vec<String> = why.exits.iter().map(|chain| row(&chain.exit)).collect();
        assert_eq!(
            rows,
            [
                "src/main.rs:4 in app::parse, through Result::unwrap -> core::result::unwrap_failed",
                "src/main.rs:9 in app::main -> core::panicking::panic_bounds_check",
                "src/main.rs:14 in app::main, through Result::unwrap -> core::result::unwrap_failed",
                "src/main.rs:8 in app::main -> core::iter::fold",
                "src/main.rs:17 in app::main, through println! -> std::io::stdio::_print",
                "src/main.rs:19 in app::main, through print! -> std::io::stdio::_print",
            ]
        );
        // The line of `parse` was inlined into two functions, of which one is not the user's.
        assert_eq!(why.exits[0].exit.references, 2);
        let chain = &why.exits[2];
        assert_eq!((chain.root.name.as_str(), chain.before.len()), ("@main", 1));
        assert_eq!(chain.after[0].target.label, "core::panicking::panic_fmt");

        let kept = why.kept_anyway.unwrap();
        assert_eq!(
            (kept.count, kept.items[0].label.as_str()),
            (1, "core::panicking::panic_fmt")
        );
        let way: Vec<&str> = kept.paths[0]
            .iter()
            .map(|step| step.target.label.as_str())
            .collect();
        assert_eq!(way, ["std::rt::lang_start", "core::panicking::panic_fmt"]);
    }
}

#[test]
fn what_is_only_declared_but_known_to_panic_counts() {
    let text = "define void @f() {\n  call void @_ZN4core6option13unwrap_failed17h0000000000000001E()\n  ret void\n}\n\
                declare void @_ZN4core6option13unwrap_failed17h0000000000000001E()";
    let why = open(text).why_all("core::panicking", 0, 0).unwrap();
    assert_eq!(
        row(&why.exits[0].exit),
        "input in f -> core::option::unwrap_failed"
    );
    assert_eq!((why.matched, why.notes.len()), (0, 2), "{:?}", why.notes);
    assert!(open(text).why_all("core::fmt", 0, 0).is_err());
}

#[test]
fn an_exit_frees_what_its_cuts_free() {
    for mut workspace in app() {
        let cuts = workspace.cuts("core::fmt::float::*").unwrap();
        let [exit] = &cuts.exits[..] else {
            panic!("{:?}", cuts.exits)
        };
        assert_eq!(
            row(exit),
            "src/main.rs:19 in app::main, through print! -> <f64 as Display>::fmt"
        );
        assert_eq!((exit.frees.symbols, exit.frees.bytes), (3, 2000));
        assert_eq!((cuts.exits_free, cuts.kept_anyway), (Some(exit.frees), None));
        // Without `own`, these stay the minimum cut.
        assert_eq!(cuts.cuts[0].step.from_label, "<f64 as Display>::fmt");

        let mut options = Options::default();
        options.cuts.clone_from(&exit.cuts);
        workspace.set_options(&options).unwrap();
        let left = workspace.top(0).unwrap().total;
        assert_eq!(
            left.instructions + exit.frees.instructions,
            cuts.total.instructions
        );
    }
}

#[test]
fn lines_that_share_a_target_free_it_only_together() {
    let [mut workspace, _] = app();
    let cuts = workspace.cuts("unwrap_failed").unwrap();
    assert_eq!(cuts.exit_count, 2);
    assert!(
        cuts.exits
            .iter()
            .all(|exit| exit.frees.symbols == 0 && exit.cuts.is_empty())
    );
    let shared = &cuts.shared_targets[0];
    assert_eq!(shared.locations, ["src/main.rs:4", "src/main.rs:14"]);
    assert_eq!((shared.frees.symbols, cuts.exits_free), (1, Some(shared.frees)));
}

#[test]
fn without_a_glob_exits_are_ranked_by_what_they_free() {
    let mut workspace = open_with(&fixture_text("exits/app.ll"), r#"{ "own": ["app"] }"#);
    let mut query = CutsQuery::default();
    query.measure = Some(Measure::Bytes);
    let cuts = workspace.cuts_with(&query).unwrap();
    let gains: Vec<(&str, u64)> = cuts
        .exits
        .iter()
        .map(|exit| (exit.location.as_str(), exit.frees.bytes))
        .collect();
    assert_eq!(gains[0], ("src/main.rs:19", 2000));
    assert!(
        gains.is_sorted_by_key(|&(_, bytes)| std::cmp::Reverse(bytes)),
        "{gains:?}"
    );
    assert_eq!(cuts.cuts[0].step, cuts.exits[0].step);
}

#[test]
fn own_code_is_named_by_path_crate_namespace_or_module() {
    let text = fixture_text("exits/app.ll");
    let with = |own: &str| {
        locations(
            &mut open_with(&text, &format!(r#"{{ "own": ["{own}"] }}"#)),
            "unwrap_failed",
        )
    };
    for own in [
        "app",
        "src",
        "./src/",
        "src/*.rs",
        "main.rs",
        "/home/ana/app",
        "input",
    ] {
        assert_eq!(with(own), ["src/main.rs:14", "src/main.rs:4"], "{own}");
    }
    assert_eq!(with("app::parse"), ["src/main.rs:4"]);
    assert_eq!(with("/rustc/*/result.rs"), ["library/core/src/result.rs:1002"]);
    assert_eq!(with("other"), [""; 0]);
}

#[test]
fn without_debug_information_exits_are_by_symbol_and_module() {
    let inputs = vec![
        Input::new(
            "build/main.ll",
            "define void @main() {\n  call void @api()\n  ret void\n}\ndeclare void @api()",
        ),
        Input::new("/usr/lib/libx.ll", calls(&["api: big", "big", "api_start: big"])),
    ];
    let mut workspace = Workspace::open(inputs, &options(r#"{ "keep": ["main"] }"#)).unwrap();
    let cuts = workspace.cuts("big").unwrap();
    assert_eq!(
        cuts.exits.iter().map(row).collect::<Vec<_>>(),
        ["main.ll in main -> api"]
    );
    assert_eq!(cuts.exits[0].cuts, [Cut::new("@main", "@api")]);
    assert!(cuts.notes[0].contains("`-g`"));

    workspace
        .set_options(&options(r#"{ "keep": ["main", "api_start"] }"#))
        .unwrap();
    let cuts = workspace.cuts("big").unwrap();
    assert_eq!(cuts.exits[0].frees.symbols, 1);
    assert_eq!(cuts.kept_anyway.unwrap().roots[0].name, "@api_start");
}

#[test]
fn a_chain_that_comes_back_leaves_own_code_only_at_its_last_exit() {
    let text = calls(&[
        "main: lib_sort",
        "lib_sort: compare",
        "compare: lib_log",
        "lib_log: goal",
        "goal",
    ]);
    let mut workspace = open_with(&text, r#"{ "own": ["main", "compare"] }"#);
    let cuts = workspace.cuts("goal").unwrap();
    assert_eq!(
        cuts.exits.iter().map(row).collect::<Vec<_>>(),
        ["input in compare -> lib_log"]
    );
    assert_eq!(
        (cuts.cuts[0].step.from.as_str(), cuts.frees),
        ("@compare", cuts.exits_free)
    );
}

/// On seeded random graphs, against collecting again with the cuts.
#[test]
fn exits_predict_what_collecting_again_removes() {
    const FUNCTIONS: u64 = 12;
    let name = |index| {
        if index % 3 == 0 {
            format!("own{index}")
        } else {
            format!("lib{index}")
        }
    };
    let mut state: u64 = 1;
    let mut random = || {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) % FUNCTIONS
    };
    let mut tried = 0;
    for _ in 0..40 {
        let mut lines = vec![format!("main: own0 own3 {}", name(random()))];
        lines.extend(
            (0..FUNCTIONS).map(|index| format!("{}: {} {}", name(index), name(random()), name(random()))),
        );
        let text = calls(&lines);
        let own = options(r#"{ "own": ["own*"] }"#);
        let cuts = support::open_with(&text, &own).cuts("lib1*").unwrap();
        let alive_with = |masks: Vec<Cut>| {
            let mut options = own.clone();
            options.cuts = masks;
            support::report_with(&text, &options).summary.counts.alive as u64
        };
        for exit in &cuts.exits {
            assert_eq!(
                alive_with(exit.cuts.clone()) + exit.frees.symbols,
                cuts.total.symbols,
                "{text}"
            );
            tried += 1;
        }
        let all = cuts.exits.iter().flat_map(|exit| exit.cuts.clone()).collect();
        assert_eq!(
            alive_with(all) + cuts.exits_free.unwrap().symbols,
            cuts.total.symbols,
            "{text}"
        );
    }
    assert!(tried > 40, "{tried}");
}
