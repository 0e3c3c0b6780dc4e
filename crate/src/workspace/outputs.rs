//! Files that are written from an analysis.

use super::{DiagramFormat, DiffLine, Error, ErrorKind, GraphQuery, Page, Reduced, Workspace};

impl Workspace {
    /// The input without what was removed.
    pub fn prune(&mut self) -> Result<Vec<u8>, Error> {
        Err(not_wired_in("prune"))
    }

    /// The lines that [`prune`](Self::prune) changes, with some around them.
    pub fn prune_diff(&mut self, _offset: usize, _limit: usize) -> Result<Page<DiffLine>, Error> {
        Err(not_wired_in("prune"))
    }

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
