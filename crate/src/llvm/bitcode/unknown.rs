//! Records of a newer LLVM or a fork that can be stepped over.

use super::record::Record;
use crate::base::Position;
use crate::diagnostic::FindingCode;
use crate::llvm::ir::Module;

/// The first record of each sort that was not understood.
#[derive(Default)]
pub struct Unknown {
    seen: Vec<(&'static str, u32, Position)>,
    reported: usize,
}

impl Unknown {
    #[cold]
    pub fn note(&mut self, what: &'static str, record: &Record) {
        if self.seen.iter().all(|&(other, ..)| other != what) {
            self.seen.push((what, record.code, record.at()));
        }
    }

    pub fn report(&mut self, graph: &mut Module, input: &str) {
        for &(what, code, at) in &self.seen[self.reported..] {
            graph.findings.push(crate::diagnostic::UntypedFinding {
                code: FindingCode::UnknownSyntax,
                subject: input.to_owned(),
                message: format!("The bitcode has {what} that is not in LLVM 22 (code {code}). A struct type that only it mentions counts as dropped."),
                help: Some("Turn it into text with the `llvm-dis` of the compiler that wrote it, and open that.".to_owned()),
                at: Some(at),
            }.done());
        }
        self.reported = self.seen.len();
    }
}
