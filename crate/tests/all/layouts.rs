//! The sizes of types in a module without a data layout, against those that LLVM 22 gives.
//!
//! `BLESS=1 cargo test --test all layouts` records LLVM's sizes again.

use crate::judge::Judge;
use crate::support::{fixture_path, fixture_text, is_blessing, open};

/// Each line has a target triple, then the sizes that `measured_types` have on it.
const RECORDED: &str = "layouts.txt";

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "i1", "i16", "i32", "i64", "i96", "i128", "i256", "half", "float", "double", "x86_fp80", "fp128",
    "ptr", "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(6)", "ptr addrspace(7)", "ptr addrspace(270)",
    "ptr addrspace(272)", "<3 x i8>", "<3 x i16>", "<2 x i32>", "<3 x i32>", "<4 x i32>", "<8 x i32>", "<2 x ptr>",
    r#"target("spirv.Event")"#, r#"target("dx.RawBuffer", i8, 0, 0)"#, r#"target("spirv.Padding", 12)"#,
    r#"target("spirv.Type", 21, 24, 64)"#, r#"target("spirv.Type", 21, 0, 0)"#, r#"target("amdgcn.named.barrier", 0)"#,
];

/// Each type by itself, and after a byte, which shows its alignment.
fn measured_types() -> Vec<String> {
    let mut types = Vec::new();
    for ty in TYPES {
        types.push(ty.to_string());
        types.push(format!("{{ i8, {ty} }}"));
    }
    types
}

fn sizes_by_whyalive(triple: &str) -> Vec<u64> {
    let types = measured_types();
    let mut module = format!("target triple = \"{triple}\"\n");
    for (index, ty) in types.iter().enumerate() {
        module += &format!("@v{index} = global {ty} poison\n");
    }
    let top = open(module).top(0).unwrap();
    let mut sizes = Vec::new();
    for index in 0..types.len() {
        let name = format!("@v{index}");
        let row = top.symbols.iter().find(|row| row.item.name == name).unwrap();
        sizes.push(row.retained.bytes);
    }
    sizes
}

/// The address of the second element of an array at null is the element's size.
fn sizes_by_llvm(judge: &Judge, triple: &str) -> Vec<u64> {
    let mut module = format!("target triple = \"{triple}\"\n");
    for (index, ty) in measured_types().iter().enumerate() {
        let size = format!("ptrtoint (ptr getelementptr ({ty}, ptr null, i32 1) to i64)");
        module += &format!("define i64 @f{index}() {{ ret i64 {size} }}\n");
    }
    let folded = judge.run(&module, &["-passes=instcombine"]).unwrap();
    let sizes = folded.lines().filter_map(|line| line.strip_prefix("  ret i64 "));
    sizes.map(|size| size.parse().unwrap()).collect()
}

fn record_again() {
    let judge = Judge::all().into_iter().find(|judge| judge.version == 22);
    let judge = judge.expect("`opt-22` is on PATH");
    let mut table = String::new();
    for line in fixture_text(RECORDED).lines() {
        let triple = line.split(' ').next().unwrap();
        table += triple;
        for size in sizes_by_llvm(&judge, triple) {
            table += &format!(" {size}");
        }
        table += "\n";
    }
    std::fs::write(fixture_path(RECORDED), table).unwrap();
}

#[test]
fn types_have_the_sizes_that_llvm_gives_them_on_each_target() {
    if is_blessing() {
        record_again();
    }
    let types = measured_types();
    let mut differences = Vec::new();
    for line in fixture_text(RECORDED).lines() {
        let (triple, sizes) = line.split_once(' ').unwrap();
        let theirs: Vec<u64> = sizes.split(' ').map(|size| size.parse().unwrap()).collect();
        assert_eq!(theirs.len(), types.len(), "the recorded sizes are of other types");
        let ours = sizes_by_whyalive(triple);
        for (index, ty) in types.iter().enumerate() {
            if ours[index] != theirs[index] {
                differences.push(format!(
                    "{triple}: {ty} has {} bytes, not {}",
                    theirs[index], ours[index]
                ));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn a_data_layout_wins_over_the_triple() {
    let module = r#"
        target triple = "wasm32"
        target datalayout = "p:16:16-i128:32"
        @v = global { ptr, i128 } poison
    "#;
    let top = open(module).top(0).unwrap();
    assert_eq!(top.symbols[0].retained.bytes, 20);
}
