//! What `cargo whyalive` adds to Cargo's progress, on standard error.

use std::fs::{File, TryLockError};
use std::io::{self, Write as _};

use super::build::Built;
use super::project::Product;
use super::route::Route;
use crate::output::remark;
use crate::render;

/// Of the crates that a note lists.
const MOST_NAMES: usize = 3;

/// Says what the answer is made from. Only the best route may go without saying.
pub fn route(built: &Built, product: Product, is_quiet: bool) {
    let sentences = match built.route {
        Route::RecordedLink if !built.is_linked => {
            format!("the link of the {product} failed. The answer is for what lld was asked to link.")
        }
        Route::RecordedLink if is_quiet => return,
        Route::RecordedLink => return status("Reading", &format!("lld's recording of the {product}")),
        Route::Relocations => format!(
            "the linker is not lld, so the answer is from the finished {product}, linked with `--emit-relocs`. \
             Sizes are exact, but some references are missing, and so is all that was removed."
        ),
        Route::Object => format!(
            "the {product} is not linked, so the answer is for its own object, with all that it exports. \
             A binary or an example that uses it shows what stays."
        ),
        Route::Ir => format!(
            "only links of ELF and WebAssembly can be followed, so the answer is for the LLVM IR of the {product}, \
             in instructions. With `lto = true` that includes its dependencies; `--target` can give real bytes."
        ),
    };
    note(&sentences);
}

pub fn missing_lines(crates: &[String]) {
    if crates.is_empty() {
        return;
    }
    let names: Vec<String> = crates
        .iter()
        .take(MOST_NAMES)
        .map(|name| format!("`{name}`"))
        .collect();
    let mut names = names.join(", ");
    if crates.len() > MOST_NAMES {
        names += &format!(" and {} more", crates.len() - MOST_NAMES);
    }
    let libraries = if crates.len() == 1 { "library" } else { "libraries" };
    note(&format!(
        "the profile gives no source lines for your {libraries} {names}. `--all-lines` adds them."
    ));
}

/// Takes the lock, and says so if it has to wait. Like Cargo, it does without on a file system that has no locks.
pub fn lock(file: &File, holder: &str) {
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        status("Blocking", &format!("waiting for {holder}"));
        _ = file.lock();
    }
}

/// Shows what Cargo wrote to standard error.
pub fn pass_on(complaint: &[u8]) {
    _ = io::stderr().write_all(complaint);
}

fn status(verb: &str, rest: &str) {
    remark(|text| render::cargo_status(text, verb, rest));
}

fn note(sentences: &str) {
    remark(|text| render::note(text, sentences));
}
