//! The sentences for what can go wrong in detecting and unpacking an input. `paste` has those for repairs.

use super::{Message, paste};
use crate::base::limits::{MAX_INPUT_BYTES, MAX_IR_BYTES};
use crate::diagnostic::{Advice, ForeignFormat, FrontDoorFinding, InputProblem};
use crate::wording::grammar::first_few;

const HOW_TO_GET_IR: &str = "get IR with `clang -S -emit-llvm FILE.c`, `rustc --emit=llvm-ir FILE.rs` or \
                             `zig build-obj -femit-llvm-ir FILE.zig`";

pub fn problem(problem: &InputProblem) -> Message {
    match problem {
        InputProblem::TooLarge => too_large(MAX_INPUT_BYTES),
        InputProblem::TooMuchIr => too_large(MAX_IR_BYTES),
        InputProblem::Empty => Message::new("the input is empty").with_help(HOW_TO_GET_IR),
        InputProblem::Foreign(format) => foreign(*format),
        InputProblem::BinarySavedAsText => Message::new(
            "this is bitcode or an archive that was damaged by being saved as text, as a PowerShell redirect does",
        )
        .with_help("write it with `-o FILE`, not with `>` or a pipe, and open the file, not a paste of it"),
        InputProblem::UnknownBinary => {
            Message::new("this is a binary file, but not bitcode, an archive or an object file").with_help(
                format!("if it is text in UTF-16 or UTF-32, save it as UTF-8; otherwise {HOW_TO_GET_IR}"),
            )
        }
        InputProblem::UnknownText => {
            Message::new("this is neither LLVM IR nor a value tree").with_help(HOW_TO_GET_IR)
        }
        InputProblem::NulBytes => Message::new("NUL bytes stand in the place of the text here")
            .with_help("a crash or a full disk leaves a file like this: write it again"),
        InputProblem::NoSuchStage { wanted, count } => Message::new(format!("there is no stage {wanted}"))
            .with_help(format!("the stages of this input are numbered from 1 to {count}"))
            .with_advice(Advice::ResetStage),
        InputProblem::ThinArchive => {
            Message::new("this is a thin archive, which holds only the paths of its members")
                .with_help("give the members themselves, which `ar t` lists")
        }
        InputProblem::ArchiveLacksMember { symbol } => Message::new(format!(
            "this archive is cut off: its index lists `{symbol}` in a member past its end"
        ))
        .with_help("copy or build the archive again"),
        InputProblem::UniversalBinary => {
            Message::new("this is a universal file, with code for several architectures")
                .with_help("take one of them out with `lipo -thin ARCH FILE -output ONE`")
        }
        InputProblem::CorruptArchive { cause } => corrupt("archive", cause),
        InputProblem::CorruptObject { cause } => corrupt("object file", cause),
    }
}

fn too_large(bytes: usize) -> Message {
    let limit = if bytes >= 1 << 30 {
        format!("{} GiB", bytes.div_ceil(1 << 30))
    } else {
        format!("{} MiB", bytes >> 20)
    };
    let mut help =
        "leave out debug info or, for IR, give bitcode, which is several times smaller than text".to_owned();
    if cfg!(target_arch = "wasm32") {
        help += "; or use the command line, which takes 1 GiB of IR and 4 GiB of machine code";
    } else if bytes > MAX_IR_BYTES {
        help += "; the limit for IR is 1 GiB";
    }
    Message::new(format!("the input is larger than the limit of {limit}")).with_help(help)
}

fn corrupt(container: &str, cause: &str) -> Message {
    let mut cause = cause.to_owned();
    if let Some(initial) = cause.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    Message::new(format!("this {container} is cut off or corrupt: {cause}"))
}

fn foreign(format: ForeignFormat) -> Message {
    const UNPACK: &str = "unpack it, and give the .ll, .bc, .o or .a files that it holds";
    const LOWER_MLIR: &str =
        "lower it to the LLVM dialect, then get IR with `mlir-translate --mlir-to-llvmir FILE.mlir`";
    let (what, help) = match format {
        ForeignFormat::C => (
            "C source code",
            "get IR with `clang -S -emit-llvm FILE.c -o FILE.ll`",
        ),
        ForeignFormat::Cpp => (
            "C++ source code",
            "get IR with `clang++ -S -emit-llvm FILE.cpp -o FILE.ll`",
        ),
        ForeignFormat::Rust => ("Rust source code", "get IR with `rustc --emit=llvm-ir FILE.rs`"),
        ForeignFormat::Zig => (
            "Zig source code",
            "get IR with `zig build-obj -femit-llvm-ir FILE.zig`",
        ),
        ForeignFormat::Assembly => (
            "assembly",
            "get IR in its place by adding `-emit-llvm` to `clang -S`, or with `rustc --emit=llvm-ir`",
        ),
        ForeignFormat::Mlir => ("MLIR", LOWER_MLIR),
        ForeignFormat::MlirBytecode => ("MLIR bytecode", LOWER_MLIR),
        ForeignFormat::SpirV => ("SPIR-V", "get IR with `llvm-spirv -r FILE.spv`"),
        ForeignFormat::Gzip => ("a gzip archive", UNPACK),
        ForeignFormat::Zip => ("a zip archive", UNPACK),
        ForeignFormat::Xz => ("an xz archive", UNPACK),
        ForeignFormat::Zstd => ("a zstd archive", UNPACK),
        ForeignFormat::GitLfsPointer => (
            "a Git LFS pointer",
            "fetch the file that it stands for with `git lfs pull`",
        ),
    };
    Message::new(format!("this seems to be {what}, not LLVM IR or a value tree")).with_help(help)
}

pub fn finding(finding: &FrontDoorFinding, input: &str) -> Message {
    const LISTED_MEMBERS: usize = 8;
    match finding {
        FrontDoorFinding::Paste { note, skipped_line } => {
            let mut message = paste::note(note);
            if let Some(line) = skipped_line {
                message.text = format!("Line {line}: {}", message.text);
            }
            message
        }
        FrontDoorFinding::ObjectWithoutBitcode => {
            no_bitcode(format!("{input} has machine code but no bitcode"))
        }
        FrontDoorFinding::ArchiveWithoutCode => no_bitcode(format!("{input} has no member with code")),
        FrontDoorFinding::MembersWithoutBitcode(members) => {
            let list = first_few(members, LISTED_MEMBERS, members.len());
            if members.len() == 1 {
                no_bitcode(format!("The member {list} of {input} has no bitcode"))
            } else {
                no_bitcode(format!("The members {list} of {input} have no bitcode"))
            }
        }
    }
}

fn no_bitcode(clause: String) -> Message {
    Message::new(format!(
        "{clause}, so whatever that code defines or refers to is unseen."
    ))
    .with_help(
        "Compile with `-flto` (clang) or `-C embed-bitcode=yes` (rustc; with Cargo, set `lto` in the \
             profile). Until then, make roots of what that code calls.",
    )
    .with_advice(Advice::ChooseRoots)
}
