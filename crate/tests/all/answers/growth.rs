use whyalive::{Budget, CheckQuery, Diff, DiffQuery, Error};

use super::*;

/// `main` uses a table of some bytes, and calls some functions.
fn program(table: usize, callees: &str) -> String {
    let main = format!("main: {callees}");
    let functions = calls(&[&main, "log", "format: digits pad", "digits", "pad"]);
    format!("{functions}@table = global [{table} x i8] zeroinitializer")
}

fn diff(old: &str, new: &str, query: &str) -> Result<Diff, Error> {
    let query: DiffQuery = serde_json::from_str(query).unwrap();
    open(new).diff_with(&mut open(old), &query)
}

fn blame(budget: &Budget) -> Vec<String> {
    let culprits = budget.blame.iter();
    culprits
        .map(|culprit| format!("{} {}", culprit.item.label, culprit.text))
        .collect()
}

#[test]
fn a_table_that_grew_is_a_difference() {
    let (old, new) = (program(64, "log"), program(32_768, "log log"));
    let by_data = diff(&old, &new, r#"{"measure": "bytes"}"#).unwrap();
    let rows = by_data
        .resized
        .iter()
        .map(|row| (row.item.name.as_str(), row.old.bytes, row.new.bytes));
    assert_eq!(Vec::from_iter(rows), [("@table", 64, 32_768), ("@main", 0, 0)]);
    assert_eq!(
        (by_data.total_size.old.bytes, by_data.total_size.new.bytes),
        (64, 32_768)
    );
    assert_eq!(by_data.message, "2 symbols change their size.");

    let by_default = diff(&old, &new, r#"{"limit": 1}"#).unwrap();
    assert_eq!(
        (by_default.resized[0].item.name.as_str(), by_default.resized_count),
        ("@main", 2)
    );
    assert!(
        by_default.headline.contains("grows by 32.7 kB of data"),
        "{}",
        by_default.headline
    );
}

#[test]
fn a_renumbered_table_is_still_the_same_one() {
    let table = |name: &str, length: usize| format!("@{name} = global [{length} x i8] zeroinitializer\n");
    let old = table("switch.table.f.753.rel", 8) + &table("same.1", 1) + &table("same.2", 2);
    let new = table("switch.table.f.760.rel", 16) + &table("same.4", 2) + &table("same.5", 1);
    let diff = diff(&old, &new, "{}").unwrap();
    assert_eq!((diff.total, diff.resized_count), (0, 1));
}

#[test]
fn a_limit_on_growth_is_right_to_the_byte() {
    for (amount, allowed) in [("2kB", 2_000), ("1KiB", 1_024), ("1.5%", 150), ("0", 0)] {
        let query = format!(r#"{{"measure": "bytes", "maxGrowth": "{amount}"}}"#);
        let passes = |length| {
            let diff = diff(&program(10_000, ""), &program(length, ""), &query).unwrap();
            diff.budget.unwrap().passed
        };
        assert!(
            passes(1) && passes(10_000 + allowed) && !passes(10_001 + allowed),
            "{amount}"
        );
    }
}

#[test]
fn growth_is_blamed_on_causes_with_all_that_they_bring() {
    let diff = diff(
        &program(1, "log"),
        &program(1, "log format"),
        r#"{"maxGrowth": "5"}"#,
    )
    .unwrap();
    let budget = diff.budget.unwrap();
    assert_eq!(
        blame(&budget),
        [
            "format is new, and brings in 5 instructions",
            "main grew by 1 instruction"
        ]
    );
    assert_eq!(budget.blame[0].step.as_ref().unwrap().from, "@main");
    assert_eq!((budget.actual, budget.passed), (6, false));
}

#[test]
fn a_limit_on_size_is_right_to_the_byte() {
    let check = |length, query: &str| {
        let query: CheckQuery = serde_json::from_str(query).unwrap();
        open(program(length, "log")).check_with(&query)
    };
    let query = r#"{"measure": "bytes", "maxSize": "64KiB"}"#;
    assert!(check(65_536, query).unwrap().passed);
    let failed = check(65_537, query).unwrap();
    assert!(!failed.passed);
    assert_eq!(blame(&failed.budget.unwrap()), ["table has 65.5 kB of data"]);

    for (amount, cause) in [
        ("64K", "`64K` is not an amount"),
        ("2kB", "`2kB` is in bytes, but the measure is `instructions`"),
        ("5%", "a percentage can only limit growth"),
    ] {
        let error = check(1, &format!(r#"{{"maxSize": "{amount}"}}"#)).unwrap_err();
        assert_eq!(error.message, cause);
    }
}

#[cfg(feature = "native")]
fn object(name: &str) -> Workspace {
    support::open_with(
        support::fixture(&format!("growth/{name}.o")),
        &options(r#"{"keep": ["main"]}"#),
    )
}

#[cfg(feature = "native")]
#[test]
fn machine_code_grows_in_the_file_and_in_ram_apart() {
    let diff = |query: &str| {
        let query: DiffQuery = serde_json::from_str(query).unwrap();
        object("new").diff_with(&mut object("old"), &query).unwrap()
    };
    let in_file = diff("{}");
    let [table, function, ..] = in_file.resized.as_slice() else {
        panic!("{:?}", in_file.resized);
    };
    assert_eq!(
        (
            table.item.name.as_str(),
            table.old.file_bytes,
            table.new.file_bytes
        ),
        ("@table", Some(64), Some(1024))
    );
    assert_eq!(function.item.name, "@mix");

    let in_ram = |limit: u64| {
        diff(&format!(r#"{{"measure": "ram", "maxGrowth": "{limit}B"}}"#))
            .budget
            .unwrap()
    };
    assert!(in_ram(4096 - 256).passed);
    assert_eq!(blame(&in_ram(4096 - 256 - 1)), ["scratch grew by 3.84 kB of RAM"]);
}

#[cfg(feature = "native")]
#[test]
fn a_section_is_without_the_unwind_entries_that_its_functions_are_charged_for() {
    let query = serde_json::from_str(r#"{"by": "section"}"#).unwrap();
    let top = object("new").top_with(&query).unwrap();
    let bytes = |name: &str| top.groups.iter().find(|group| group.name == name)?.own.file_bytes;
    // lld's `.text` has 237 bytes, since it does not pad the last function.
    assert_eq!(
        [".rodata", ".text", "(.eh_frame and its index)"].map(bytes),
        [1024, 240, 48].map(Some)
    );
    let sum: Option<u64> = top.groups.iter().map(|group| group.own.file_bytes).sum();
    assert_eq!(sum, top.total.file_bytes);
}
