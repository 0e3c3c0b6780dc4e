use whyalive::DecorationKind;

use super::*;

const TEXT: &str = "%T = type { i8 }\r\n\
    @\"é😀\" = global ptr @used\r\n\
    @used = internal global i8 0, !note !{%T zeroinitializer}\r\n\
    define internal void @dead() {\r\n  load i8, ptr @\"é😀\"\r\n  ret void\r\n}\r\n";

#[test]
fn removed_code_is_dimmed_and_findings_are_underlined() {
    let workspace = open(TEXT);
    let marks = |first, last| -> Vec<_> {
        let all = workspace.decorations(0, first, last).into_iter();
        all.map(|it| {
            (
                it.kind,
                it.span.line,
                it.span.column,
                it.span.end_line,
                it.span.end_column,
            )
        })
        .collect()
    };
    let dimmed = (DecorationKind::Removed, 4, 1, 7, 2);
    assert_eq!(marks(1, 99), [(DecorationKind::Error, 3, 39, 3, 41), dimmed]);
    assert_eq!(marks(5, 5), [dimmed]);
    assert_eq!(marks(1, 2), []);
}

#[test]
fn a_position_gives_the_name_there_or_the_definition_around_it() {
    let mut workspace = open(TEXT);
    let mut at = |line, column| {
        let hover = workspace.hover(0, line, column).unwrap()?;
        Some((
            hover.item.label,
            hover.name_span.map(|span| (span.column, span.end_column)),
            hover.definition?.line,
        ))
    };
    for column in [21, 23, 26] {
        assert_eq!(
            at(2, column),
            Some(("used".into(), Some((21, 26)), 3)),
            "column {column}"
        );
    }
    for column in [16, 17, 19] {
        assert_eq!(
            at(5, column),
            Some(("é😀".into(), Some((16, 22)), 2)),
            "column {column}"
        );
    }
    assert_eq!(at(3, 40), Some(("%T".into(), Some((39, 41)), 1)));
    assert_eq!(at(6, 4), Some(("dead".into(), None, 4)));
    assert_eq!(at(99, 1), None);
    assert_eq!(
        open(NESTED_VALUES).hover(0, 7, 70).unwrap().unwrap().item.name,
        "inner"
    );
}

#[test]
fn positions_are_those_of_the_text_as_it_was_pasted() {
    let mut workspace = open("Look:\n```llvm\n@a = global ptr @b\n@b = internal global i8 0\n```\n");
    assert_eq!(workspace.why("b").unwrap().paths[0][0].line, Some(3));
    assert_eq!(
        workspace
            .hover(0, 3, 18)
            .unwrap()
            .unwrap()
            .definition
            .unwrap()
            .line,
        4
    );
    assert_eq!(workspace.hover(0, 1, 2).unwrap(), None);
}

#[test]
fn an_excerpt_cuts_long_lines_short() {
    let workspace = open(format!(
        "@a = global i8 0\r\n; {}\n@b = global i8 0",
        "é".repeat(9_000)
    ));
    let excerpt = workspace.excerpt(0, 1, 5).unwrap();
    let lines: Vec<_> = excerpt.text.split('\n').collect();
    assert_eq!(
        (excerpt.total_lines, lines[0], lines[2]),
        (3, "@a = global i8 0", "@b = global i8 0")
    );
    assert!(lines[1].ends_with("é…") && lines[1].len() < 5_000);
    assert_eq!(workspace.outline(0, 1, 1).rows[0].text, "@b = external global");
}
