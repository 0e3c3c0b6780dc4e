//! Finished programs, with and without relocations, as lld and GNU ld link them.

use object::{Object, ObjectSection, SectionFlags, SectionKind, elf};
use serde_json::{Value, json};
use whyalive::{Status, Workspace};

use super::toolchain::{LLD, PROCESSORS, Processor, Toolchain, is_installed};

/// `_start` reaches `handler` through a table that has no symbol, and which lies beside one that nothing refers to.
/// Nothing refers to `neighbour`, which shares an input section with `helper`.
fn source(processor: Processor) -> String {
    let Processor { call, pointer, .. } = processor;
    let function = |name: &str, section: &str, body: &str| {
        format!(
            ".section .text.{section},\"ax\"\n.p2align 2\n.type {name}, %function\n{name}:\n.cfi_startproc\n{body}\nnop\n\
             .cfi_endproc\n.size {name}, . - {name}\n"
        )
    };
    let variable = |name: &str, body: &str| {
        format!(
            ".section .data.{name},\"aw\"\n.p2align 3\n.type {name}, %object\n{name}:\n{body}\n.size {name}, . - {name}\n"
        )
    };
    let load = match processor.triple.split('-').next().unwrap() {
        "x86_64" => "lea config(%rip), %rax",
        "i386" => "mov $config, %eax",
        "aarch64" => "adrp x0, config\nadd x0, x0, :lo12:config",
        "thumbv7" => "movw r2, :lower16:config\nmovw r0, :lower16:config\nmovt r0, :upper16:config",
        _ => "la a0, config",
    };
    [
        ".globl _start\n".to_owned(),
        function("unused", "unused", ""),
        function("_start", "start", &format!("{call} helper")),
        function("helper", "helper", load),
        function("neighbour", "helper", ""),
        function("handler", "handler", ""),
        function("forgotten", "forgotten", ""),
        variable("first", &format!("{pointer} 0")),
        variable("config", &format!("{pointer} .Ltable\n{pointer} _end")),
        format!(
            ".section .rodata.tables,\"a\"\n.p2align 3\n{pointer} forgotten\n.Ltable:\n{pointer} handler\n"
        ),
        ".bss\n.zero 100\n".to_owned(),
    ]
    .concat()
}

fn json(answer: impl serde::Serialize) -> Value {
    serde_json::to_value(answer).unwrap()
}

/// The names from the root on, with `?` for each that is made up.
fn chain(workspace: &mut Workspace, name: &str) -> Vec<String> {
    let why = json(workspace.why(name).unwrap());
    let holders = why["paths"][0]
        .as_array()
        .into_iter()
        .flatten()
        .map(|step| step["from"].as_str().unwrap());
    holders
        .map(|name| if name.contains('.') { "?" } else { &name[1..] }.to_owned())
        .collect()
}

/// The sizes of the sections that the file holds and loads.
fn file_bytes(program: &[u8]) -> u64 {
    let program = object::File::parse(program).unwrap();
    let counts = |section: &object::Section| {
        let is_zeroed = matches!(
            section.kind(),
            SectionKind::UninitializedData | SectionKind::UninitializedTls
        );
        !is_zeroed
            && matches!(section.flags(), SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(elf::SHF_ALLOC))
    };
    program
        .sections()
        .filter(counts)
        .map(|section| section.size())
        .sum()
}

fn check_with_relocations(toolchain: &Toolchain, context: &str) {
    let mut workspace = toolchain.open("program");
    let report = workspace.report();
    assert!(
        report.symbols.iter().all(|symbol| symbol.status == Status::Alive),
        "{context}"
    );
    assert_eq!(json(&report)["references"], "partial");
    assert_eq!(
        chain(&mut workspace, "handler"),
        ["_start", "helper", "config", "?"],
        "{context}"
    );
    assert_eq!(chain(&mut workspace, "forgotten"), ["?"], "{context}");
    for name in ["unused", "neighbour", "first"] {
        let why = json(workspace.why(name).unwrap()).to_string().to_lowercase();
        assert!(why.contains("no reference was found"), "{context}: {why}");
    }
    let top = json(workspace.top(1000).unwrap());
    assert_eq!(
        top["total"]["fileBytes"],
        file_bytes(&toolchain.read("program")),
        "{context}"
    );
    let unexplained = top["unexplained"]["fileBytes"].as_u64().unwrap();
    assert!(
        0 < unexplained && unexplained < top["total"]["fileBytes"].as_u64().unwrap(),
        "{context}"
    );
}

#[test]
fn relocations_give_chains_on_every_processor() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    for processor in PROCESSORS {
        toolchain.assemble(processor.triple, &source(processor), "main.o");
        toolchain.run(&format!("{LLD} --emit-relocs --eh-frame-hdr main.o -o program"));
        check_with_relocations(&toolchain, processor.triple);
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn so_do_those_of_gnu_ld() {
    let Some(toolchain) = Toolchain::find().filter(|_| is_installed("ld.bfd")) else {
        return;
    };
    for (processor, emulation) in PROCESSORS.into_iter().zip(["elf_x86_64", "elf_i386"]) {
        toolchain.assemble(processor.triple, &source(processor), "main.o");
        toolchain.run(&format!("ld.bfd -m {emulation} --emit-relocs main.o -o program"));
        check_with_relocations(&toolchain, processor.triple);
    }
}

#[test]
fn a_jump_table_leads_into_its_own_function() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    let source = "
        .globl _start
        .type _start, @function
        _start: lea .Ltable(%rip), %rax
        .Lcase: ret
        .size _start, . - _start
        .type next, @function
        next: .zero 64
        .size next, . - next
        .section .rodata
        .Ltable: .rept 8
        .long .Lcase - .Ltable
        .endr";
    toolchain.assemble("x86_64", source, "main.o");
    toolchain.run(&format!("{LLD} --emit-relocs main.o -o program"));
    assert!(chain(&mut toolchain.open("program"), "next").is_empty());
}

#[test]
fn position_independent_arm_code_reaches_its_constants() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    for (triple, register, addition, ahead) in [
        ("thumbv7-linux-eabi", "r1", "add r1, pc", 4),
        ("thumbv7-linux-eabi", "r9", "add r9, pc", 4),
        ("armv7-linux-eabi", "r1", "add r0, pc, r1", 8),
        ("armv7-linux-eabi", "r1", "ldr r0, [pc, r1]", 8),
    ] {
        // GNU's assembler names a local target by its section, as this does.
        let source = format!(
            ".globl _start
            .type _start, %function
            _start: ldr {register}, .Lconstant
            add r2, r2, pc
            .Ladd: {addition}
            bx lr
            .p2align 2
            .Lconstant: .long .data + 4 - (.Ladd + {ahead})
            .size _start, . - _start
            .data
            .irp name, before, table, after
            .type \\name, %object
            \\name: .long 0
            .size \\name, 4
            .endr"
        );
        toolchain.assemble(triple, &source, "main.o");
        toolchain.run(&format!("{LLD} --emit-relocs main.o -o program"));
        let mut workspace = toolchain.open("program");
        assert_eq!(chain(&mut workspace, "table"), ["_start"], "{addition}");
        assert!(chain(&mut workspace, "after").is_empty(), "{addition}");
    }
}

#[test]
fn without_relocations_there_are_sizes_and_no_chains() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    toolchain.assemble("x86_64", &source(PROCESSORS[0]), "main.o");
    for flags in ["--strip-all", ""] {
        toolchain.run(&format!("{LLD} {flags} main.o -o program"));
        let mut workspace = toolchain.open("program");
        assert_eq!(json(workspace.report())["references"], "none");
        let top = json(workspace.top(1000).unwrap());
        assert_eq!(top["total"]["fileBytes"], file_bytes(&toolchain.read("program")));
        assert_eq!(
            (&top["total"]["ramBytes"], &top["unexplained"]),
            (&json!(124), &Value::Null)
        );
    }
    let mut workspace = toolchain.open("program");
    for error in [
        workspace.why("helper").err(),
        workspace.cuts("helper").err(),
        workspace.best_cuts(5).err(),
    ] {
        assert!(error.unwrap().help.unwrap().contains("--emit-relocs"));
    }
}
