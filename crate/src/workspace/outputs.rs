//! Files that are written from an analysis.

use super::{DiagramFormat, Error, ErrorKind, GraphQuery, Reduced, Workspace};

impl Workspace {
    /// A small input that gives a NAME, or the first finding with a code, the same status for the same reason.
    pub fn reduce(&mut self, _name: &str) -> Result<Reduced, Error> {
        Err(not_wired_in("reduce"))
    }

    /// What [`graph`](Self::graph) shows, as DOT or Mermaid.
    pub fn diagram(&mut self, _format: DiagramFormat, _query: &GraphQuery) -> Result<String, Error> {
        Err(not_wired_in("graph"))
    }
}

fn not_wired_in(command: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("`{command}` is not wired in"))
}
