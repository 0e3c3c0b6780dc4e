//! The way of an input that is a snapshot, and which settings still apply to it.

use std::sync::Arc;

use super::{File, Linker, Pass, Settings};
use crate::base::Location;
use crate::diagnostic::{Error, Result, SnapshotProblem};
use crate::liveness::{Finding, FindingKind};
use crate::snapshot::words::fact;
use crate::snapshot::{Snapshot, is_snapshot};

const LLD: &str = "lld";
const LLVM_LINK: &str = "llvm-link";

/// `None` if the files are for another language.
pub fn load(files: &[File]) -> Result<Option<Arc<Snapshot>>> {
    let Some(index) = files.iter().position(|file| is_snapshot(&file.bytes)) else {
        return Ok(None);
    };
    let snapshot = match files {
        [file] => Snapshot::read(&file.bytes),
        _ => Err(Error::new(SnapshotProblem::NotAlone)),
    };
    let snapshot = snapshot.map_err(|mut error| {
        error.location = Some(Location {
            file: files[index].name.clone(),
            offset: 0,
            line: None,
        });
        error.in_input(index)
    })?;
    Ok(Some(Arc::new(snapshot)))
}

pub fn linker_of(snapshot: &Snapshot) -> Linker {
    match snapshot.facts(fact::LINKER).next() {
        Some(LLD) => Linker::Lld,
        _ => Linker::LlvmLink,
    }
}

pub fn linker_word(linker: Linker) -> &'static str {
    match linker {
        Linker::Lld => LLD,
        Linker::LlvmLink => LLVM_LINK,
    }
}

/// The settings that a snapshot's verdict depends on, each like `keep main`.
pub fn fixed_settings(settings: &Settings) -> Vec<String> {
    let mut words = Vec::new();
    words.extend(settings.rules.llvm.map(|version| format!("llvm {version}")));
    words.extend(
        settings
            .linker
            .map(|linker| format!("linker {}", linker_word(linker))),
    );
    words.extend(settings.stage.map(|stage| format!("stage {stage}")));
    words.extend(settings.keep.iter().map(|glob| format!("keep {glob}")));
    words.extend(
        settings
            .linker_args
            .iter()
            .map(|argument| format!("linker-arg {argument}")),
    );
    if settings.pass == Pass::GlobalOpt {
        words.push("pass globalopt".to_owned());
    }
    for &(rule, is_on) in &settings.rules.switches {
        words.push(format!(
            "{} {}",
            if is_on { "with" } else { "without" },
            rule.name()
        ));
    }
    words
}

/// The settings for collecting a snapshot, and a finding for each of the user's that it was not saved with.
/// Those that it was saved with are welcome, since a comparison gives both sides the same.
pub fn applicable(snapshot: &Snapshot, settings: &Settings) -> (Settings, Vec<Finding>) {
    let mut ignored = fixed_settings(settings);
    ignored.retain(|setting| !snapshot.facts(fact::SETTING).any(|saved| saved == setting));
    let finding = |setting| Finding {
        kind: FindingKind::IgnoredBySnapshot { setting },
        at: None,
    };

    let mut settings = settings.clone();
    settings.keep.clear();
    settings.rules.llvm = snapshot
        .facts(fact::LLVM)
        .next()
        .and_then(|version| version.parse().ok());
    settings.rules.llvm = settings
        .rules
        .llvm
        .map(|version| version.clamp(crate::rules::OLDEST, crate::rules::NEWEST));
    if settings.own.is_empty() {
        settings.own.extend(snapshot.facts(fact::OWN).map(str::to_owned));
    }
    (settings, ignored.into_iter().map(finding).collect())
}
