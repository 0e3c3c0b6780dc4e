//! At a limit it works; past it, the refusal names it.

use whyalive::{Error, Input, MAX_INPUT_BYTES, Options, STACK_BYTES, Workspace};

/// Loads `text`, and asks what walks the nesting again.
fn analyse(text: String) -> Result<(), Error> {
    let work = move || {
        let mut workspace = Workspace::open(vec![Input::new("deep", text)], &Options::default())?;
        assert_eq!(workspace.why("last")?.paths[0].len(), 1);
        workspace.top(0).map(drop)
    };
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap()
}

#[test]
fn nesting_stops_after_a_thousand_levels() {
    let nest = |open: &str, inner: &str, close: &str, depth| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    let tree = |val: String| {
        format!(r#"{{"decls": [{{"name": "g", "root": true, "val": {val}}}, {{"name": "last"}}]}}"#)
    };
    let last = r#"{"tag": "decl_ref", "decl": "last"}"#;
    let shapes: [&dyn Fn(usize) -> String; 5] = [
        &|depth| tree(nest("[", last, "]", depth)),
        &|depth| tree(nest(r#"{"tag": "array", "elems": ["#, last, "]}", depth)),
        &|depth| {
            format!(
                "%last = type {{ i8 }}\n@g = global {} undef",
                nest("[1 x ", "%last", "]", depth)
            )
        },
        &|depth| {
            format!(
                "@last = internal global i8 0\n@g = global ptr {}",
                nest("getelementptr (i8, ptr ", "@last", ", i64 1)", depth)
            )
        },
        &|depth| {
            format!(
                "%last = type {{ i8 }}\n!list = !{{!0}}\n!0 = !{{{}}}",
                nest("!{", "%last undef", "}", depth)
            )
        },
    ];
    for (index, shape) in shapes.iter().enumerate() {
        assert_eq!(analyse(shape(1_000)), Ok(()), "shape {index}");
        for depth in [1_001, 100_000] {
            let message = analyse(shape(depth)).unwrap_err().message;
            assert!(
                message.contains("limit of 1000 levels"),
                "shape {index}: {message}"
            );
        }
    }
}

#[test]
fn inputs_stop_at_four_gibibytes_together_and_ir_at_one() {
    // Zeroed pages that nothing reads take no memory.
    let zeros = |bytes| Input::new("large", vec![0; bytes]);
    for inputs in [
        vec![zeros(MAX_INPUT_BYTES + 1)],
        vec![zeros(MAX_INPUT_BYTES / 2 + 1), zeros(MAX_INPUT_BYTES / 2 + 1)],
    ] {
        let error = Workspace::open(inputs, &Options::default()).err().unwrap();
        assert!(error.message.contains("limit of 4 GiB"), "{error}");
    }
    let too_much_ir = vec![zeros(1 << 29), zeros((1 << 29) + 1)];
    let error = Workspace::open(too_much_ir, &Options::default()).err().unwrap();
    assert!(error.message.contains("limit of 1 GiB"), "{error}");
}
