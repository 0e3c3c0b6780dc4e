//! What the user is told about the repairs.

use crate::graph::{Finding, FindingCode, Graph, Position};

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
        self.0.push(Note { code: FindingCode::RepairedInput, message: message.into(), at });
    }

    /// A part of the module is missing.
    pub fn incomplete(&mut self, at: Option<usize>, message: impl Into<String>) {
        self.0.push(Note { code: FindingCode::IncompleteModule, message: message.into(), at });
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// Makes them findings of `graph`. Skipped text has no position, so each points at the nearest that was read.
    pub fn report_in(self, graph: &mut Graph) {
        const MISSING: &str = "Give the whole module if you can: what is missing may keep more alive.";
        let Some(source) = graph.sources.first() else { return };
        let findings = self.0.into_iter().map(|Note { code, message, at }| Finding {
            code,
            subject: source.name.clone(),
            message,
            help: (code == FindingCode::IncompleteModule).then(|| MISSING.to_owned()),
            at: at.map(|at| Position(source.offset_of_given(at) as u32)),
        });
        graph.findings.splice(0..0, findings);
    }
}
