//! What to do about an error or a finding, in the terms of the command line.

use whyalive::{Options, Remedy, RemedyKind};

/// Finishes a sentence that starts with "try".
pub fn how_to_apply(remedy: &Remedy) -> String {
    let argument = remedy.argument.as_deref().unwrap_or_default();
    match remedy.kind {
        RemedyKind::SwitchOn => format!("`{}`", with_flag(argument)),
        RemedyKind::Keep => format!("`{}` in its place", keep_flag(argument)),
        RemedyKind::RemoveKeep => format!("leaving out `{}`", keep_flag(argument)),
        RemedyKind::RemoveCut => "leaving out that `--cut`".to_owned(),
        RemedyKind::ChooseRoots => "`--keep GLOB` for each root".to_owned(),
        RemedyKind::ChooseStage => "`--stage N` for another".to_owned(),
        RemedyKind::ResetStage => "leaving out `--stage`".to_owned(),
        RemedyKind::ListRules => "`whyalive rules`, which lists them".to_owned(),
        RemedyKind::Prune => "`whyalive prune`".to_owned(),
        RemedyKind::Share => "`whyalive share`".to_owned(),
        RemedyKind::Compare => "`whyalive diff OLD NEW`".to_owned(),
        _ => remedy.label.clone(),
    }
}

fn with_flag(rule: &str) -> String {
    let mut options = Options::default();
    options.with.push(rule.to_owned());
    options.flags()
}

fn keep_flag(glob: &str) -> String {
    let mut options = Options::default();
    options.keep.push(glob.to_owned());
    options.flags()
}
