//! The sentences for what can go wrong in reading WebAssembly.

use super::Message;
use crate::diagnostic::{WasmIndex, WasmProblem};

pub fn problem(problem: &WasmProblem) -> Message {
    let evidence = match problem {
        WasmProblem::Component => {
            return Message::new("this is a WebAssembly component, not a core module").with_help(
                "open the recorded link, or a module that `wasm-tools component unbundle` takes out of it",
            );
        }
        WasmProblem::NotAnObject => {
            return Message::new("this WebAssembly is a finished program, so it cannot be linked")
                .with_help("open it alone");
        }
        WasmProblem::Malformed { cause } => cause.clone(),
        WasmProblem::Version(version) => format!("its version is {version}, not 1"),
        WasmProblem::CutOffSection => "a section reaches past the end of the file".to_owned(),
        WasmProblem::UnknownSection { id } => format!("a section has the unknown id {id}"),
        WasmProblem::RepeatedSection { id } => format!("a second section has the id {id}"),
        WasmProblem::BodyCount { functions, bodies } => {
            format!("the number of functions is {functions}, but that of their bodies {bodies}")
        }
        WasmProblem::Index { of, index } => format!("it names {} {index}, which it lacks", noun(*of)),
        WasmProblem::RelocationOutside => "a relocation lies outside its section".to_owned(),
    };
    Message::new(format!("the WebAssembly is cut off or corrupt: {evidence}"))
        .with_help("build or copy the file again, as binary data")
}

fn noun(index: WasmIndex) -> &'static str {
    match index {
        WasmIndex::Function => "function",
        WasmIndex::Global => "global",
        WasmIndex::Table => "table",
        WasmIndex::Tag => "tag",
        WasmIndex::Element => "element segment",
        WasmIndex::Segment => "data segment",
        WasmIndex::Type => "type",
        WasmIndex::Section => "section",
        WasmIndex::Symbol => "symbol",
    }
}
