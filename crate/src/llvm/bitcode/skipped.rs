//! Records of a newer LLVM or a fork that can be stepped over.

use super::record::Record;
use crate::base::Position;
use crate::diagnostic::{BitcodeConstruct, BitcodeFinding, InputFinding, InputFindingKind};

/// The first record of each construct that was not understood.
#[derive(Clone, Default)]
pub struct SkippedRecords(Vec<SkippedRecord>);

#[derive(Clone)]
struct SkippedRecord {
    construct: BitcodeConstruct,
    code: u32,
    at: Position,
}

impl SkippedRecords {
    #[cold]
    pub fn note(&mut self, construct: BitcodeConstruct, record: &Record) {
        if self.0.iter().all(|skipped| skipped.construct != construct) {
            self.0.push(SkippedRecord {
                construct,
                code: record.code,
                at: record.at(),
            });
        }
    }

    /// Reports what was noted since the last call.
    pub fn take_findings(&mut self, input: &str) -> Vec<InputFinding> {
        let mut findings = Vec::new();
        for SkippedRecord { construct, code, at } in self.0.drain(..) {
            findings.push(InputFinding {
                kind: InputFindingKind::Bitcode(BitcodeFinding::SkippedRecord { construct, code }),
                subject: input.to_owned(),
                at: Some(at),
            });
        }
        findings
    }
}
