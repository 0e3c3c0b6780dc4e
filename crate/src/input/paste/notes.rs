//! What the user is told about the repairs.

use crate::base::{Position, Source};
use crate::diagnostic::{FindingCode, InputFinding};
use crate::llvm::ir::ModuleBuilder;

#[derive(Clone, Debug)]
struct Note {
    code: FindingCode,
    message: String,
    /// An offset in the text as the user gave it.
    at: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    /// A repair that loses nothing of the module.
    pub fn repaired(&mut self, at: Option<usize>, message: impl Into<String>) {
        self.0.push(Note {
            code: FindingCode::RepairedInput,
            message: message.into(),
            at,
        });
    }

    /// A part of the module is missing.
    pub fn incomplete(&mut self, at: Option<usize>, message: impl Into<String>) {
        self.0.push(Note {
            code: FindingCode::IncompleteModule,
            message: message.into(),
            at,
        });
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// Makes them findings of `graph`.
    pub fn report_in(self, graph: &mut ModuleBuilder) {
        let Some(source) = graph.sources.first() else {
            return;
        };
        let findings: Vec<_> = self.0.into_iter().map(|note| note.finding(source)).collect();
        graph.findings.splice(0..0, findings);
    }
}

impl Note {
    fn finding(self, source: &Source) -> InputFinding {
        const MISSING: &str = "Give the whole module if you can: what is missing may keep more alive.";
        let Self {
            code,
            mut message,
            at: given,
        } = self;
        let mut at = None;
        if let Some(given) = given.map(|given| given.min(source.given().len())) {
            let offset = source.offset_of_given(given);
            let nearest = source.given_offset(offset);
            if source.given()[given.min(nearest)..given.max(nearest)].contains(&b'\n') {
                // A line that was skipped has no position in the module.
                let line = 1 + memchr::memchr_iter(b'\n', &source.given()[..given]).count();
                message = format!("Line {line}: {message}");
            } else {
                at = Some(Position(offset as u32));
            }
        }
        let help = (code == FindingCode::IncompleteModule).then(|| MISSING.to_owned());
        crate::diagnostic::UntypedFinding {
            code,
            subject: source.name.clone(),
            message,
            help,
            at,
        }
        .done()
    }
}
