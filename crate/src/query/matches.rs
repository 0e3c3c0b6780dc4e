//! The symbols that a question about many means: by a GLOB, a NAME or a namespace.

use super::Analysis;
use super::names::name_matcher;
use super::own::rust;
use crate::liveness::ItemId;

pub struct Matches {
    /// Alive or not.
    pub all: Vec<ItemId>,
    pub alive: Vec<ItemId>,
    /// Alive declarations whose code, which the input lacks, is known to lead to a match.
    pub stand_ins: Vec<ItemId>,
}

impl Matches {
    /// `None` if nothing is meant.
    pub fn find(analysis: &Analysis, text: &str) -> Option<Self> {
        let names = &analysis.names;
        let of_name = || {
            let symbol = names
                .find(text)
                .ok()
                .filter(|&item| names.counts().is_symbol(item))?;
            Some(Self::new(analysis, vec![symbol], Vec::new()))
        };
        Self::of_glob(analysis, text)
            .or_else(of_name)
            .or_else(|| Self::of_namespace(analysis, text))
    }

    /// `core::fmt` or, for Zig, `debug`.
    pub fn of_namespace(analysis: &Analysis, text: &str) -> Option<Self> {
        let namespace = text.trim_end_matches("::");
        let with_dots = || Self::of_glob(analysis, &format!("{namespace}.[a-zA-Z_]*"));
        Self::of_glob(analysis, &format!("{namespace}::*")).or_else(with_dots)
    }

    /// What exits are looked for toward.
    pub fn goals(&self) -> Vec<ItemId> {
        [&self.alive[..], &self.stand_ins].concat()
    }

    pub fn of_glob(analysis: &Analysis, glob: &str) -> Option<Self> {
        let mut all = analysis.names.matching(glob);
        all.retain(|&item| analysis.counts().is_symbol(item));
        let mut stand_ins = Vec::new();
        if name_matcher(&[glob.to_owned()])(rust::PANIC) {
            stand_ins.extend(analysis.counts().symbols().filter(|&symbol| {
                analysis.program().item(symbol).is_declaration()
                    && analysis.liveness.survives(symbol)
                    && all.binary_search(&symbol).is_err()
                    && rust::only_panics(analysis.names.text(symbol))
            }));
        }
        (!all.is_empty() || !stand_ins.is_empty()).then(|| Self::new(analysis, all, stand_ins))
    }

    fn new(analysis: &Analysis, all: Vec<ItemId>, stand_ins: Vec<ItemId>) -> Self {
        let mut alive = all.clone();
        alive.retain(|&symbol| analysis.liveness.survives(symbol));
        Self {
            all,
            alive,
            stand_ins,
        }
    }
}
