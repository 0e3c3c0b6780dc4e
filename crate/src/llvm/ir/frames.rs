//! From a debug location to its frames, for both readers. See `DILocation::getInlinedAt`,
//! `DILocalScope::getSubprogram` and `DIScope::getFile` in LLVM's DebugInfoMetadata.h.

use crate::base::limits::MAX_FRAMES;
use crate::liveness::Frame;

/// How many nodes are passed on the way to a function and a file, since scopes can form a cycle.
const MAX_SCOPES: usize = 1024;

/// What a frame needs of a location, a scope or a variable.
#[derive(Clone, Copy)]
pub struct DebugNode<Id> {
    /// 0 if it gives none.
    pub line: u32,
    pub file: Option<Id>,
    /// The scope that it is in. For the expression of a global variable, that variable.
    pub scope: Option<Id>,
    pub inlined_at: Option<Id>,
    /// Whether it is a subprogram or a global variable.
    pub is_definition: bool,
}

/// A reader's way to the debug nodes of its input.
pub trait DebugNodes {
    type Id: Copy;

    fn node(&self, id: Self::Id) -> Option<DebugNode<Self::Id>>;

    /// The linkage name of a definition, or else its name.
    fn name(&self, definition: Self::Id) -> Option<String>;

    /// The name and the directory of a `DIFile`.
    fn file(&self, file: Self::Id) -> Option<(String, String)>;

    /// The frames of an instruction's location, innermost first.
    fn frames(&self, innermost: DebugNode<Self::Id>) -> Vec<Frame> {
        let locations = std::iter::successors(Some(innermost), |location| self.node(location.inlined_at?));
        let frame_at = |location: DebugNode<Self::Id>| {
            let mut frame = self.definition(location.scope?)?;
            frame.line = location.line;
            Some(frame)
        };
        locations.take(MAX_FRAMES).filter_map(frame_at).collect()
    }

    /// The function or variable that a node is or lies in, with the nearest file on the way there.
    fn definition(&self, mut id: Self::Id) -> Option<Frame> {
        let mut file = None;
        let mut definition = None;
        for _ in 0..MAX_SCOPES {
            let node = self.node(id)?;
            file = file.or(node.file);
            if node.is_definition && definition.is_none() {
                definition = Some((id, node.line));
            }
            if let (Some(file), Some((definition, line))) = (file, definition) {
                let (file, directory) = self.file(file)?;
                return Some(Frame {
                    function: self.name(definition).unwrap_or_default(),
                    file,
                    directory,
                    line,
                });
            }
            id = node.scope?;
        }
        None
    }
}
