//! What the user is told about a link: the reasons, the findings and the sizes.

use whyalive::{Cut, Input, Options, Status, Workspace};

use super::toolchain::{LLD, Toolchain};

const X86_64: &str = "x86_64-linux";

/// A function in a section of its own.
fn function(binding: &str, name: &str, body: &str) -> String {
    function_in(&format!(".text.{name}"), binding, name, body)
}

fn function_in(section: &str, binding: &str, name: &str, body: &str) -> String {
    format!(
        ".section {section},\"ax\"\n.{binding} {name}\n.type {name},%function\n{name}:\n{body}\n.size {name},.-{name}\n"
    )
}

/// Assembles each source for x86-64 as `0.o`, `1.o` and so on.
fn assembled(sources: &[&[String]]) -> Option<Toolchain> {
    let toolchain = Toolchain::find()?;
    for (index, parts) in sources.iter().enumerate() {
        toolchain.assemble(X86_64, &parts.concat(), &format!("{index}.o"));
    }
    Some(toolchain)
}

fn linked(toolchain: &Toolchain, arguments: &str) -> Workspace {
    toolchain.run(&format!(
        "{LLD} --gc-sections {arguments} -o app --reproduce=app.tar"
    ));
    toolchain.open("app.tar")
}

fn loose(toolchain: &Toolchain, files: &[&str], keep: &[&str]) -> Workspace {
    let inputs = files.iter().map(|name| Input::new(*name, toolchain.read(name)));
    let mut options = Options::default();
    options.keep = keep.iter().map(|&glob| glob.to_owned()).collect();
    Workspace::open(inputs.collect(), &options).unwrap()
}

/// Each as `code subject`.
fn findings(workspace: &Workspace) -> Vec<String> {
    let findings = workspace.report().findings.into_iter();
    findings
        .map(|finding| format!("{} {}", finding.code, finding.subject))
        .collect()
}

#[track_caller]
fn assert_reason(workspace: &mut Workspace, name: &str, part: &str) {
    let reason = workspace.why(name).unwrap().reason;
    assert!(reason.contains(part), "{reason}");
}

#[test]
fn a_root_and_what_is_discarded_name_the_line_of_the_script() {
    let source = [
        function("globl", "_start", "ret"),
        function_in(".vectors", "globl", "vectors", "ret"),
        ".section .gone,\"axR\"\n.globl gone\ngone: call helper\n".to_owned(),
        function("globl", "helper", "ret"),
    ];
    let Some(toolchain) = assembled(&[&source]) else {
        return;
    };
    toolchain.write(
        "board.ld",
        "SECTIONS {\n.vectors : { KEEP(*(.vectors)) }\n/DISCARD/ : { *(.gone) }\n}",
    );
    let mut workspace = linked(&toolchain, "-T board.ld 0.o");
    assert_reason(&mut workspace, "vectors", "board.ld:2 keeps its section .vectors");
    assert_reason(&mut workspace, "gone", "board.ld:3 drops its section .gone");
    assert_reason(&mut workspace, "helper", "discards only after marking");
}

#[test]
fn a_reference_is_a_better_reason_than_a_shared_section() {
    let source = [
        function("globl", "_start", "call first\ncall middle"),
        function("globl", "middle", "call second"),
        function_in(".fast", "globl", "first", "ret"),
        function_in(".fast", "globl", "second", "ret"),
        function_in(".fast", "globl", "unused", "ret"),
    ];
    let Some(toolchain) = assembled(&[&source]) else {
        return;
    };
    let mut workspace = linked(&toolchain, "0.o");
    assert_reason(&mut workspace, "second", "through a call in @middle");
    assert_reason(&mut workspace, "unused", "it shares .fast with @first");
    assert_eq!(findings(&workspace), ["shared-section .fast"]);

    let mut options = Options::default();
    options.cuts = vec![Cut::new("_start", "first")];
    workspace.set_options(&options).unwrap();
    assert_reason(&mut workspace, "first", "it shares .fast with @second");
    options.cuts.push(Cut::new("middle", "second"));
    workspace.set_options(&options).unwrap();
    assert_eq!(workspace.item("unused").unwrap().status, Status::Removed);
}

#[test]
fn an_address_is_that_of_its_variable_although_a_constant_follows_it() {
    let variable = |name: &str| format!(".type {name},%object\n{name}: .long 0\n.size {name},4\n");
    let body = "movl $1, word(%rip)\ncmpb $1, byte(%rip)\nmovl plain(%rip), %eax";
    let variables = ["before", "word", "between", "byte", "plain"]
        .map(variable)
        .concat();
    let Some(toolchain) = assembled(&[&[function("globl", "_start", body), format!(".data\n{variables}")]])
    else {
        return;
    };
    let mut workspace = linked(&toolchain, "0.o");
    for name in ["word", "byte", "plain"] {
        assert_reason(&mut workspace, name, "through an address in @_start");
    }
    for name in ["before", "between"] {
        assert_reason(&mut workspace, name, "it shares .data");
    }
}

#[test]
fn what_lost_or_was_never_loaded_says_so() {
    let main = [
        function("globl", "_start", "call handler"),
        function("weak", "handler", "ret"),
    ];
    let later = [
        function("weak", "handler", "call count"),
        function("globl", "count", "ret"),
    ];
    let member = [
        function("globl", "handler", "ret"),
        function("local", "register", "ret"),
        ".section .init_array,\"aw\"\n.quad register\n".to_owned(),
    ];
    let Some(toolchain) = assembled(&[&main, &later, &member]) else {
        return;
    };
    toolchain.run("llvm-ar-22 rcs board.a 2.o");
    let mut workspace = loose(&toolchain, &["0.o", "1.o", "board.a"], &["_start"]);
    assert_reason(&mut workspace, "count", "the losing handler of 1.o");
    assert_reason(
        &mut workspace,
        "register",
        "nothing asks for a symbol of the archive member board.a(2.o)",
    );
    assert_eq!(
        findings(&workspace),
        ["stranded-in-archive @handler", "stranded-in-archive @register"]
    );
    let linking = workspace.why("handler").unwrap().linking.join(" ");
    assert!(
        linking.contains("1.o is not used: of equally strong ones the first wins"),
        "{linking}"
    );
}

#[test]
fn undefined_and_duplicate_symbols_are_findings() {
    let main = [
        function(
            "globl",
            "_start",
            "call missing\ncall twice\n.weak optional\ncall optional",
        ),
        function("globl", "twice", "ret"),
        function("globl", "dead", "call also_missing"),
    ];
    let Some(toolchain) = assembled(&[&main, &[function("globl", "twice", "ret")]]) else {
        return;
    };
    let workspace = loose(&toolchain, &["0.o", "1.o"], &["_start"]);
    assert_eq!(
        findings(&workspace),
        ["duplicate-symbol @twice", "undefined-symbol @missing"]
    );
    assert_eq!(workspace.item("dead").unwrap().status, Status::Removed);
    // Without roots the objects are a library, which may need what it likes.
    let library = loose(&toolchain, &["0.o"], &[]);
    assert!(findings(&library).is_empty() && library.item("dead").unwrap().root);
}

#[test]
fn local_symbols_of_one_name_each_have_an_id() {
    let [helper, numbered] = ["helper", "helper.1"].map(|name| [function("local", name, "ret")]);
    let Some(toolchain) = assembled(&[&helper, &helper, &numbered]) else {
        return;
    };
    let workspace = loose(&toolchain, &["0.o", "1.o", "2.o"], &[]);
    for (id, name) in [
        ("0.o:@helper", "@helper"),
        ("1.o:@helper", "@helper.2"),
        ("2.o:@helper.1", "@helper.1"),
    ] {
        assert_eq!(workspace.item(id).unwrap().name, name);
    }
}

#[test]
fn aliases_and_equal_strings_count_once() {
    let user = |name: &str, body: &str| {
        let string = ".section .rodata.str1.1,\"aMS\",%progbits,1\n.Ltext: .asciz \"shared\"\n";
        [
            function("globl", name, &format!("leaq .Ltext(%rip), %rax\n{body}")),
            string.to_owned(),
        ]
    };
    let alias = ".weak print\n.set print, _IO_print".to_owned();
    let [print, string] = user("_IO_print", "ret");
    let Some(toolchain) = assembled(&[&[print, string, alias], &user("_start", "call print")]) else {
        return;
    };
    let mut workspace = linked(&toolchain, "0.o 1.o");
    let mut own = |name| workspace.why(name).unwrap().own.unwrap().file_bytes;
    assert_eq!((own("print"), own("_IO_print")), (Some(8), Some(0)));
    assert_eq!(workspace.top(0).unwrap().total.file_bytes, Some(8 + 12 + 7));
    // The string stays for `_start`, whichever copy is charged for it.
    assert_eq!(
        workspace.why("print").unwrap().retained.unwrap().file_bytes,
        Some(8)
    );
}

#[test]
fn without_collection_the_report_says_what_it_would_free() {
    let source = [
        function("globl", "_start", "ret"),
        function("globl", "dead", "call leaf"),
        function("globl", "leaf", "ret"),
    ];
    let Some(toolchain) = assembled(&[&source]) else {
        return;
    };
    let mut workspace = linked(&toolchain, "--no-gc-sections 0.o");
    assert!(workspace.summary().notes[0].contains("2 symbols (6 bytes) would go"));
    assert_reason(&mut workspace, "leaf", "a call in @dead, which no root reaches");
    assert!(workspace.prune().unwrap_err().message.contains("needs IR"));
    assert!(workspace.reduce("leaf").unwrap_err().message.contains("needs IR"));
}

#[test]
fn the_total_of_firmware_is_the_size_of_its_image() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    let thumb = |name: &str, alignment: u32, body: &str| {
        let aligned = format!(".section .text.{name},\"ax\"\n.p2align {alignment}\n.thumb_func\n");
        aligned + &function("globl", name, &format!(".fnstart\n{body}\n.fnend"))
    };
    let source = [
        thumb("_start", 1, "bl a\nbl b\nbl c\nnop\n.cantunwind"),
        thumb("a", 2, "bx lr\n.cantunwind"),
        thumb("b", 2, ".save {r4, lr}\nldr r0, =counter\nbx lr\n.ltorg"),
        thumb("c", 1, "ldr r0, =buffer\nnop\n.ltorg\n.cantunwind"),
        thumb("dead", 1, "bx lr"),
        thumb("__aeabi_unwind_cpp_pr0", 1, "bx lr\n.cantunwind"),
        ".data\ncounter: .long 1\n.bss\nbuffer: .zero 100\n".to_owned(),
    ];
    toolchain.assemble("thumbv7m-none-eabi", &source.concat(), "0.o");
    let total = linked(&toolchain, "0.o").top(0).unwrap().total;

    let table = toolchain.run("llvm-size-22 app");
    let columns = table.lines().nth(1).unwrap().split_whitespace().take(3);
    let [text, data, zeroed] = columns.map(|size| size.parse().unwrap()).collect::<Vec<u64>>()[..] else {
        panic!("{table}");
    };
    assert_eq!(
        (total.file_bytes, total.ram_bytes),
        (Some(text + data), Some(data + zeroed))
    );
}

#[test]
fn no_damage_to_an_object_makes_an_answer_panic() {
    let source = [
        function(
            "globl",
            "_start",
            ".cfi_startproc\ncall inline\nleaq .Ltext(%rip), %rax\n.cfi_endproc",
        ),
        ".section .text.inline,\"axG\",%progbits,inline,comdat\n.weak inline\ninline: ret\n".to_owned(),
        ".section .meta,\"ao\",%progbits,inline\n.quad .text._start\n.comm shared,4\n".to_owned(),
        ".section .rodata.str1.1,\"aMS\",%progbits,1\n.Ltext: .asciz \"text\"\n".to_owned(),
    ];
    let Some(toolchain) = assembled(&[&source]) else {
        return;
    };
    let object = toolchain.read("0.o");
    let mut refusals = 0;
    for (offset, byte) in (16..object.len()).flat_map(|offset| [(offset, 0xFF), (offset, 2)]) {
        let mut damaged = object.clone();
        damaged[offset] = byte;
        match Workspace::open(vec![Input::new("0.o", damaged)], &Options::default()) {
            Ok(mut workspace) => {
                _ = workspace.top(0);
                for symbol in workspace.report().symbols {
                    _ = workspace.why(&symbol.name);
                }
            }
            Err(error) => {
                assert_eq!(error.place.unwrap().file, "0.o");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 100, "only {refusals} were refused");
}
