//! The tree of archives, objects, sections and symbols that the page shows for machine code.

use whyalive::{Input, ObjectRow, Options, Workspace, unstable};

fn firmware() -> Workspace {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/examples/firmware.tar");
    let input = Input::new("firmware.tar", std::fs::read(path).unwrap());
    Workspace::open(vec![input], &Options::default()).unwrap()
}

fn rows(workspace: &Workspace, toggled: &[String]) -> Vec<ObjectRow> {
    unstable::objects(workspace, 0, toggled, 0, 0).rows
}

fn row<'a>(rows: &'a [ObjectRow], text: &str) -> &'a ObjectRow {
    rows.iter().find(|row| row.text == text).unwrap()
}

#[test]
fn members_nest_in_their_archive_and_add_up_to_it() {
    let rows = rows(&firmware(), &[]);
    let at_top = rows.iter().filter(|row| row.depth == 0).map(|row| &row.text);
    assert_eq!(
        Vec::from_iter(at_top),
        ["startup.o", "memory.o", "main.o", "libboard.a"]
    );

    let archive = row(&rows, "libboard.a");
    assert_eq!(archive.detail, "2 of 3 loaded");
    assert_eq!(
        archive.size,
        row(&rows, "uart.o").size + row(&rows, "print.o").size
    );
    assert_eq!(row(&rows, "spi.o").detail, "never loaded");

    let removed = row(&rows, "uart_get");
    assert_eq!((removed.depth, removed.kept), (2, false));
    assert_eq!(removed.detail, ".text.uart_get");
    assert_eq!(row(&rows, "received").size, 256);
}

#[test]
fn finding_a_symbol_opens_the_branches_around_it_and_no_others() {
    let workspace = firmware();
    let all = rows(&workspace, &[]);
    let closed: Vec<String> = all.iter().filter_map(|row| row.branch.clone()).collect();
    assert_eq!(rows(&workspace, &closed).len(), 4);

    let place = unstable::place_in_objects(&workspace, 0, &closed, "append_text")
        .unwrap()
        .unwrap();
    let shown = rows(&workspace, &place.toggled);
    assert_eq!(shown[place.index].text, "append_text");
    let open = shown.iter().filter(|row| row.open).map(|row| &row.text);
    assert_eq!(Vec::from_iter(open), ["libboard.a", "print.o"]);
}
