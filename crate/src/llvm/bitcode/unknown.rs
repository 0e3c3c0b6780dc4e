//! Records of a newer LLVM or a fork that can be stepped over.

use super::record::Record;
use crate::base::Position;
use crate::diagnostic::FindingCode;

/// The first record of each sort that was not understood.
#[derive(Default)]
pub struct Unknown {
    seen: Vec<(&'static str, u32, Position)>,
}

impl Unknown {
    #[cold]
    pub fn note(&mut self, what: &'static str, record: &Record) {
        if self.seen.iter().all(|&(other, ..)| other != what) {
            self.seen.push((what, record.code, record.at()));
        }
    }

    pub fn take(&mut self, input: &str) -> Vec<crate::diagnostic::InputFinding> {
        let finding = |(what, code, at)| {
            crate::diagnostic::UntypedFinding {
                code: FindingCode::UnknownSyntax,
                subject: input.to_owned(),
                message: format!("The bitcode has {what} that is not in LLVM 22 (code {code}). A struct type that only it mentions counts as dropped."),
                help: Some("Turn it into text with the `llvm-dis` of the compiler that wrote it, and open that.".to_owned()),
                at: Some(at),
            }.done()
        };
        self.seen.drain(..).map(finding).collect()
    }
}
