//! `--format markdown`, and the exit status of a budget.

use pulldown_cmark::{Event, Options, Parser};

use super::process::{Run, command, feed, run};

#[test]
fn markdown_reads_well() {
    let mut transcript = String::new();
    for arguments in [
        "report --keep main --cut table second small.ll",
        "report --all --without nested-values nested-values.json",
        "why helper small.ll",
        "why orphan small.ll",
        "why h* small.ll",
        "top --limit 3 small.ll",
        "cuts --limit 2 small.ll",
        "cuts main small.ll",
        "diff --max-growth 2 field/opaque.a.ll --vs small.ll",
        "check --max-size 4 --dead helper small.ll",
    ] {
        let Run { status, out, err } = run(&format!("{arguments} --format markdown"));
        transcript += &format!("$ whyalive {arguments}\n{out}{err}[exit {status}]\n\n");
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_name_stays_text_and_a_caveat_is_carried() {
    let name = "a|b`c``<img src=x>[l](u)*e*";
    let module = format!(
        "define void @main() {{\n  call void @\"{name}\"()\n  ret void\n}}\n\
         define internal void @\"{name}\"() {{\n  ret void\n}}\n"
    );
    for question in [
        "report --all -",
        "why 'NAME' -",
        "top -",
        "why a* -",
        "cuts -",
        "cuts a* -",
        "check --dead a* -",
        "diff - --vs --cut main 'NAME'",
    ] {
        let options = " --format markdown --keep main --keep mian ";
        let arguments = question.replacen(' ', options, 1).replace("NAME", name);
        let Run { out, err, .. } = feed(&mut command(&arguments), &module);
        let mut is_named = false;
        for event in Parser::new_ext(&out, Options::ENABLE_TABLES) {
            match event {
                Event::Code(code) => is_named |= code.contains(name),
                Event::Text(text) => assert!(!text.contains(['@', '|', '<', '`']), "{text} in {out}"),
                Event::Html(_) | Event::InlineHtml(_) => panic!("{out}"),
                _ => {}
            }
        }
        assert!(
            is_named && out.contains("unmatched-option"),
            "{arguments}: {out}{err}"
        );
    }
}

#[test]
fn a_budget_decides_the_exit_status_in_every_form() {
    for form in ["", "--json", "--format json", "--format markdown"] {
        let status = |arguments: &str| run(&format!("{arguments} {form}")).status;
        assert_eq!(status("check small.ll --measure data --max-size 16B"), 0);
        assert_eq!(status("check small.ll --measure data --max-size 15B"), 1);
        assert_eq!(status("diff small.ll --without comdat --vs --max-growth 0"), 0);
        assert_eq!(status("diff --max-growth 1 field/opaque.a.ll --vs small.ll"), 1);
    }
    run("top --json --format markdown small.ll").assert_refused("different forms");
    run("check --max-size 1kB small.ll").assert_refused("is in bytes");
}
