//! An input that arrives in pieces gives the answer that it gives whole.

use whyalive::unstable::InputBuffer;
use whyalive::{Input, Options, Workspace};

use crate::support::{files_ending_in, fixture, fixture_path};

fn answer(input: Input, options: &Options) -> String {
    match Workspace::open(vec![input], options) {
        Ok(workspace) => format!("{:?}", workspace.report()),
        Err(error) => format!("{error:?}"),
    }
}

fn assert_pieces_change_nothing(bytes: &[u8], options: &Options) {
    let mut buffer = InputBuffer::new(bytes.len());
    for piece in bytes.chunks(300) {
        buffer.append(piece);
    }
    let whole = Input::new("input", bytes.to_vec());
    assert_eq!(
        answer(buffer.finish("input".to_owned()), options),
        answer(whole, options)
    );
}

#[test]
fn pastes_and_bitcode_are_read_as_ever() {
    let mut paths = files_ending_in(&fixture_path("pastes"), ".txt");
    paths.extend(files_ending_in(&fixture_path("bitcode"), ".bc"));
    assert!(paths.len() > 10);
    for path in paths {
        assert_pieces_change_nothing(&std::fs::read(path).unwrap(), &Options::default());
    }
}

#[test]
fn saved_and_damaged_text_is_read_as_ever_by_any_version() {
    let clean = String::from_utf8(fixture("pastes/original.ll")).unwrap();
    let texts = [
        clean.clone(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean[..clean.len() / 2].to_owned(),
        format!("{clean}{clean}"),
        format!("{clean}@broken = global i32 ) 0\n"),
        format!(
            "; *** IR Dump After A on [module] ***\n{clean}; *** IR Dump After B on [module] ***\n{clean}"
        ),
    ];
    for llvm in [None, Some(14)] {
        let mut options = Options::default();
        options.llvm = llvm;
        for text in &texts {
            assert_pieces_change_nothing(text.as_bytes(), &options);
        }
    }
}
