//! DOT and Mermaid.

use whyalive::{DiagramFormat, GraphQuery};

use crate::support::open;

const MODULE: &str = "$c = comdat any\n%T = type { i8 }\n@root = global ptr @c\n@dead = internal global ptr @c\n\
    @c = linkonce global %T zeroinitializer, comdat\ndefine linkonce void @f() comdat($c) {\n  ret void\n}";

fn diagram(module: &str, format: DiagramFormat) -> String {
    let mut query = GraphQuery::default();
    query.around = module.contains("@c").then(|| "c".to_owned());
    open(module).diagram(format, &query).unwrap()
}

#[test]
fn both_formats_show_status_kinds_and_groups() {
    insta::assert_snapshot!(
        [DiagramFormat::Dot, DiagramFormat::Mermaid]
            .map(|it| diagram(MODULE, it))
            .join("\n")
    );
}

#[test]
fn names_stay_text() {
    let module = r#"@"\22];<b>&lt;\5CN`$$fa:fa-x#" = global i8 0"#;
    assert!(
        diagram(module, DiagramFormat::Dot)
            .contains(r#"[label="\"];<b>&amp;lt;\\N`$$fa:fa-x#\n(root)", shape=box];"#)
    );
    let expected = "n0[\"#34;#93;#59;#60;b#62;#38;lt#59;#92;#8288;N#96;#36;#8288;#36;#8288;fa#58;#8288;fa#45;x#35;<br>#40;root#41;\"]";
    assert!(diagram(module, DiagramFormat::Mermaid).contains(expected));
}
