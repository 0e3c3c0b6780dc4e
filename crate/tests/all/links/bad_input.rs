//! Recordings, scripts and options that are wrong, and what the user is told.

use whyalive::{Error, Input, Options, Workspace};

use crate::support::fixture;

/// A tar as lld writes it, of `main.o`, these files and these options.
fn recording(options: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let response = format!("--chroot .\nmain.o\n{options}\n");
    let object = fixture("containers/native.o");
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in [("response.txt", response.as_bytes()), ("main.o", &object)]
        .iter()
        .chain(files)
    {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        builder
            .append_data(&mut header, format!("app/{name}"), *bytes)
            .unwrap();
    }
    builder.into_inner().unwrap()
}

fn open(tar: &[u8]) -> Result<Workspace, Error> {
    Workspace::open(vec![Input::new("app.tar", tar.to_vec())], &Options::default())
}

fn refusal(tar: &[u8]) -> Error {
    open(tar).err().expect("the recording was accepted")
}

/// The message, the file and the line.
fn script_refusal(files: &[(&str, &[u8])]) -> (String, String, u32) {
    let error = refusal(&recording("--script a.ld", files));
    let place = error.place.unwrap();
    (error.message, place.file, place.text.unwrap().line)
}

#[test]
fn a_tar_that_is_cut_off_anywhere_is_refused() {
    let tar = recording("", &[]);
    open(&tar).unwrap();
    let end_of_members = tar.len() - 1024;
    for length in (300..=end_of_members).step_by(53).chain([1024, end_of_members]) {
        let error = refusal(&tar[..length]);
        assert!(error.message.contains("cut off"), "at {length}: {error}");
        assert_eq!(error.place.unwrap().offset, Some(length as u64));
    }
    assert!(refusal(&tar[..1600]).message.ends_with("app/main.o"));
}

#[test]
fn a_corrupt_header_is_named_by_its_offset_and_the_member_before_it() {
    let mut tar = recording("", &[]);
    tar[1024] ^= 1;
    let error = refusal(&tar);
    assert!(error.message.contains("after app/response.txt"), "{error}");
    assert_eq!(error.place.unwrap().offset, Some(1024));
}

#[test]
fn a_corrupt_object_is_named_with_an_offset() {
    let object = fixture("containers/native.o");
    let error = refusal(&recording(
        "lib/cut.o",
        &[("lib/cut.o", &object[..object.len() - 40])],
    ));
    let place = error.place.unwrap();
    assert!(
        place.file.contains("lib/cut.o") && place.offset.is_some(),
        "{place:?}"
    );
}

#[test]
fn a_compressed_tar_and_a_tar_of_something_else_are_told_apart() {
    let error = refusal(b"\x1F\x8B\x08\0\0\0\0\0");
    assert!(error.message.contains("gzip"), "{error}");

    let mut builder = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    builder.append_data(&mut header, "notes.txt", &[][..]).unwrap();
    assert!(
        refusal(&builder.into_inner().unwrap())
            .message
            .contains("no response.txt")
    );
}

#[test]
fn what_is_missing_is_named_and_never_sought_on_the_disk() {
    let on_disk = crate::support::fixture_path("containers/native.o")
        .display()
        .to_string();
    for (option, name) in [
        ("-l m", "-lm"),
        ("--script gone.ld", "gone.ld"),
        (&on_disk, &on_disk),
    ] {
        let message = refusal(&recording(option, &[])).message;
        assert!(
            message.contains(name) && message.contains("not in the recorded link"),
            "{message}"
        );
    }
}

fn thin_archive(member: &str) -> Vec<u8> {
    format!(
        "!<thin>\n{:<16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n",
        format!("{member}/"),
        0,
        0,
        0,
        644,
        100
    )
    .into_bytes()
}

#[test]
fn a_thin_archive_needs_its_members_and_is_not_one_of_them() {
    let with_member = |member| refusal(&recording("lib/t.a", &[("lib/t.a", &thin_archive(member))])).message;
    assert!(with_member("gone.o").starts_with("gone.o, a member of the thin archive lib/t.a"));
    assert!(with_member("t.a").contains("names itself"));
}

#[test]
fn an_error_in_a_script_has_its_file_and_line() {
    let cases = [
        ("\n/* open", "this comment is never closed"),
        ("\nENTRY(\"go)", "this quote is never closed"),
        (
            "SECTIONS {\n.text : { *(.text) }\n\n",
            "expected `}`, found the end of the script",
        ),
        ("a = 1;\r\nb = 2 +;", "expected an expression, found `;`"),
        (
            "\u{feff}\nSECTION { }",
            "expected a linker script's command or an assignment, found `SECTION`",
        ),
        (
            "\nINCLUDE gone.ld",
            "the script gone.ld is not in the recorded link",
        ),
    ];
    for (text, message) in cases {
        let refusal = script_refusal(&[("a.ld", b"INCLUDE b.ld"), ("b.ld", text.as_bytes())]);
        assert_eq!(refusal, (message.to_owned(), "b.ld".to_owned(), 2));
    }
}

#[test]
fn scripts_that_read_each_other_are_refused() {
    for back in ["\nINCLUDE ./a.ld", "\nINPUT(a.ld)"] {
        let (message, file, line) = script_refusal(&[("a.ld", b"INCLUDE b.ld"), ("b.ld", back.as_bytes())]);
        assert_eq!(
            (&*message, &*file, line),
            (
                "the linker script a.ld is read again from within itself",
                "b.ld",
                2
            )
        );
    }
}

#[test]
fn scripts_past_a_limit_are_refused_by_name() {
    let name = |level: usize| {
        if level == 0 {
            "a.ld".to_owned()
        } else {
            format!("{level}.ld")
        }
    };
    let doubling: Vec<(String, String)> = (0..40)
        .map(|level| (name(level), format!("INCLUDE {}\n", name(level + 1)).repeat(2)))
        .collect();
    let mut files: Vec<(&str, &[u8])> = doubling
        .iter()
        .map(|(name, text)| (&**name, text.as_bytes()))
        .collect();
    files.push(("40.ld", b""));
    assert!(script_refusal(&files).0.contains("limit of 10000 files"));

    let deep = format!("a = {}", "(".repeat(100_000));
    let on_large_stack = std::thread::Builder::new().stack_size(whyalive::STACK_BYTES);
    let refusal = on_large_stack.spawn(move || script_refusal(&[("a.ld", deep.as_bytes())]));
    assert!(refusal.unwrap().join().unwrap().0.contains("nested deeper"));
}

#[test]
fn an_option_that_is_not_followed_is_a_caveat() {
    let caveats = |option| open(&recording(option, &[])).unwrap().report().summary.caveats;
    assert!(caveats("-z relro\n--build-id=sha1\n--icf=none").is_empty());
    for option in ["--icf=all", "--no-such-option", "-r"] {
        let caveats = caveats(option);
        assert_eq!(caveats[0].code, "linker-option");
        assert!(caveats[0].message.contains(option), "{}", caveats[0].message);
    }
    assert!(
        refusal(&recording("--entry", &[]))
            .message
            .contains("`--entry` needs a value")
    );
}
