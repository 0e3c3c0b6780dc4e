//! Reproducers of value trees.

#[allow(dead_code)]
mod cast;
mod value_tree;

use crate::explain::audit::Flaw;
use crate::explain::{Case, Subject};
use crate::llvm::reduce::{Reproducer, Roots};

pub struct Request<'a> {
    pub subject: Subject,
    pub flaws: Vec<&'a Flaw>,
}

pub fn reduce(case: Case, request: &Request) -> Reproducer {
    value_tree::write(case, &cast::Cast::new(case, request), request.subject)
}
