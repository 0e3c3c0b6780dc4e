//! NAMEs and GLOBs as people type them, and as other tools print them.

use whyalive::{ErrorKind, Options};

use crate::support::{open, open_with};

const PUSH_INT: &str = "_ZNSt6vectorIiSaIiEE9push_backEOi";
const PUSH_CHAR: &str = "_ZNSt3__16vectorIcNS_9allocatorIcEEE9push_backEOc";
const PRINT: &str = "_Z5printB5cxx11RSoRKSt6vectorIS0_IiSaIiEESaIS2_EE";
const LAMBDA: &str = "_ZZ3runvENKUliE_clEi";
const CONSTRUCTOR: &str = "_ZN3BoxC2IRdEEOT_";
const WRITE: &str = "_RNvNtCs1234_4core3fmt5write";
const SHOW_USIZE: &str = "_RNvXCs1234_4corejNtNtCs1234_4core3fmt7Display3fmt";
const SHOW_U8: &str = "_ZN3app47_$LT$impl$u20$core..fmt..Hex$u20$for$u20$u8$GT$3fmt17h0123456789abcdefE";
const DROP_FORMATTER: &str = "_RNvXC3appRNtNtCs1234_4core3fmt9FormatterNtC3app4Tidy4tidy";
const OWN_FMT: &str = "_RNvNtNtC3app4core3fmt4mine";
const FIRST_INSTANCE: &str = "_ZN3app4step17h1111111111111111E";
const SECOND_INSTANCE: &str = "_ZN3app4step17h2222222222222222E";
const ZIG_INSTANCE: &str = "debug.print__anon_520";

fn module() -> String {
    let names = [
        PUSH_INT,
        PUSH_CHAR,
        PRINT,
        LAMBDA,
        CONSTRUCTOR,
        WRITE,
        SHOW_USIZE,
        SHOW_U8,
        DROP_FORMATTER,
        OWN_FMT,
        FIRST_INSTANCE,
        SECOND_INSTANCE,
        ZIG_INSTANCE,
    ];
    definitions(names)
}

fn definitions<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names
        .into_iter()
        .map(|name| format!("define void @\"{name}\"() {{ ret void }}\n"))
        .collect()
}

fn unquoted(name: &str) -> String {
    name.trim_matches(['@', '"']).to_owned()
}

fn kept_by(module: &str, globs: &[String]) -> Vec<String> {
    let mut options = Options::default();
    options.keep = globs.to_vec();
    let symbols = open_with(module, &options).report().symbols;
    let alive = symbols
        .iter()
        .filter(|symbol| symbol.status == whyalive::Status::Alive);
    alive.map(|symbol| unquoted(&symbol.name)).collect()
}

#[test]
fn a_name_is_found_as_it_is_typed_or_pasted() {
    let workspace = open(module());
    for (written, name) in [
        ("vector<int>::push_back", PUSH_INT),
        (
            "std::vector<int, std::allocator<int>>::push_back(int&&)",
            PUSH_INT,
        ),
        (
            "print[abi:cxx11](std::ostream&, std::vector<std::vector<int, std::allocator<int>>, \
          std::allocator<std::vector<int, std::allocator<int>>>> const&)",
            PRINT,
        ),
        ("run()::'lambda'(int)::operator()(int) const", LAMBDA),
        ("run()::{lambda(int)#1}::operator()(int) const", LAMBDA),
        ("Box::Box<double&>(double&)", CONSTRUCTOR),
        ("Box::Box", CONSTRUCTOR),
        ("Display::fmt", SHOW_USIZE),
        ("app::step::h2222222222222222", SECOND_INSTANCE),
        ("debug.print", ZIG_INSTANCE),
        ("print__anon_520", ZIG_INSTANCE),
    ] {
        let found = workspace.item(written).map(|item| unquoted(&item.name));
        assert_eq!(found.as_deref(), Ok(name), "{written}");
    }
}

#[test]
fn a_template_without_its_arguments_offers_every_instance() {
    let workspace = open(module());
    let error = workspace.item("vector::push_back").unwrap_err();
    assert_eq!(error.kind, ErrorKind::Name);
    let offered: Vec<_> = error
        .suggestions
        .iter()
        .map(|name| unquoted(&workspace.item(name).unwrap().name))
        .collect();
    assert_eq!(offered, [PUSH_INT, PUSH_CHAR]);
}

#[test]
fn a_glob_matches_as_it_is_typed_or_pasted() {
    let cases: [(&str, &[&str]); 8] = [
        ("core::fmt::*", &[WRITE, SHOW_USIZE, SHOW_U8, DROP_FORMATTER]),
        ("core::fmt::Display::*", &[SHOW_USIZE]),
        ("std::vector::push_back", &[PUSH_INT, PUSH_CHAR]),
        ("vector::push_*", &[PUSH_INT, PUSH_CHAR]),
        ("std::vector<int, std::allocator<int>>::*", &[PUSH_INT]),
        ("app::step", &[FIRST_INSTANCE, SECOND_INSTANCE]),
        ("debug.print", &[ZIG_INSTANCE]),
        ("push_back", &[]),
    ];
    for (glob, names) in cases {
        assert_eq!(kept_by(&module(), &[glob.to_owned()]), names, "{glob}");
    }
}

#[test]
fn thousands_of_globs_each_keep_their_own() {
    let names: Vec<String> = (0..4000)
        .map(|number| format!("_ZN3api5f{number:04}Ev"))
        .collect();
    let glob = |number: usize| match number % 8 {
        0 => names[number].clone(),
        2 => format!("api::f{number:04}"),
        4 => format!("*f{number:04}*"),
        _ => format!("api::?{number:04}()"),
    };
    let globs: Vec<String> = (0..4000).step_by(2).map(glob).collect();
    let every_other: Vec<String> = names.iter().step_by(2).cloned().collect();
    assert_eq!(
        kept_by(&definitions(names.iter().map(String::as_str)), &globs),
        every_other
    );
}

#[test]
fn a_long_name_keeps_its_last_part_in_its_label() {
    let name = format!("{}its_own_name", "an_outer_module.".repeat(12));
    let label = open(definitions([name.as_str()])).item(&name).unwrap().label;
    assert!(
        label.len() < name.len() && label.ends_with(".its_own_name"),
        "{label}"
    );
}
