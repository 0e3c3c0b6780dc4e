//! From the user's options to settings, and from advice back to options.

use super::{Error, Language, Linker, Options, Pass, Remedy, RemedyKind, Rule};
use crate::base::nearest;
use crate::diagnostic::{self, Advice, QuestionProblem};
use crate::rules::{self, Group, NEWEST, OLDEST, Pointers, RuleChoice, RuleSet};
use crate::session::{self, Settings};
use crate::wording;

/// How many rules are offered for a part of a name.
const MOST_SUGGESTED_RULES: usize = 5;

/// Every rule, and whether it is on under `options`. Without a version, they are those of the newest LLVM.
pub fn rules(options: &Options) -> Result<Vec<Rule>, Error> {
    let choice = rule_choice(options)?;
    let defaults = RuleSet::of_version(choice.version(Pointers::Opaque));
    let chosen = choice.resolve(Pointers::Opaque);
    let describe = |&rule: &rules::Rule| {
        let info = rule.info();
        let (language, versions) = match info.group {
            Group::ValueTrees => (Language::ValueTree, None),
            Group::Linker => (Language::Native, None),
            _ => (Language::Llvm, info.versions.clone()),
        };
        Rule {
            name: info.name.to_owned(),
            description: info.summary.to_owned(),
            language,
            versions: versions.into_iter().flatten().map(u32::from).collect(),
            default: defaults.has(rule),
            on: chosen.has(rule),
        }
    };
    Ok(rules::Rule::ALL.iter().map(describe).collect())
}

pub(super) fn settings(options: &Options) -> diagnostic::Result<Settings> {
    Ok(Settings {
        rules: rule_choice(options)?,
        pass: match options.pass {
            Pass::GlobalDce => session::Pass::GlobalDce,
            Pass::GlobalOpt => session::Pass::GlobalOpt,
        },
        keep: options.keep.clone(),
        cuts: options
            .cuts
            .iter()
            .map(|cut| (cut.from.clone(), cut.to.clone()))
            .collect(),
        stage: options.stage,
        linker: options.linker.map(|linker| match linker {
            Linker::Lld => session::Linker::Lld,
            Linker::LlvmLink => session::Linker::LlvmLink,
        }),
        linker_args: options.linker_args.clone(),
        own: options.own.clone(),
    })
}

/// `options` are those in force, if they are known.
pub(super) fn remedy(advice: &Advice, options: Option<&Options>) -> Remedy {
    let (kind, argument) = match advice {
        Advice::SwitchOn(rule) => (RemedyKind::SwitchOn, Some(rule.name().to_owned())),
        Advice::ReplaceKeep { new: Some(glob), .. } => (RemedyKind::Keep, Some(glob.clone())),
        Advice::ReplaceKeep { old, new: None } => (RemedyKind::RemoveKeep, Some(old.clone())),
        Advice::RemoveCut(_) => (RemedyKind::RemoveCut, None),
        Advice::ChooseRoots => (RemedyKind::ChooseRoots, None),
        Advice::ChooseStage => (RemedyKind::ChooseStage, None),
        Advice::ResetStage => (RemedyKind::ResetStage, None),
        Advice::ListRules => (RemedyKind::ListRules, None),
        Advice::Prune => (RemedyKind::Prune, None),
        Advice::Share => (RemedyKind::Share, None),
        Advice::Compare => (RemedyKind::Compare, None),
    };
    Remedy {
        kind,
        label: wording::advice::label(advice),
        argument,
        options: options.and_then(|options| after_advice(options, advice)),
    }
}

/// `None` for advice that is not a change of options.
fn after_advice(options: &Options, advice: &Advice) -> Option<Options> {
    let mut options = options.clone();
    match advice {
        Advice::SwitchOn(rule) => {
            let was_switched_off = options.without.iter().any(|name| name == rule.name());
            options.without.retain(|name| name != rule.name());
            let is_always_on = rule.info().versions == Some(OLDEST..=NEWEST);
            if !(was_switched_off && is_always_on) {
                options.with.push(rule.name().to_owned());
            }
        }
        Advice::ReplaceKeep { old, new } => {
            options
                .keep
                .retain(|glob| glob != old && Some(glob) != new.as_ref());
            options.keep.extend(new.clone());
        }
        Advice::RemoveCut(index) if *index < options.cuts.len() => _ = options.cuts.remove(*index),
        Advice::ResetStage => options.stage = None,
        _ => return None,
    }
    Some(options)
}

fn rule_choice(options: &Options) -> diagnostic::Result<RuleChoice> {
    let mut choice = RuleChoice::default();
    for name in &options.with {
        choice.switches.push((rule_named(name)?, true));
    }
    for name in &options.without {
        choice.switches.push((rule_named(name)?, false));
    }
    if let Some(name) = options.with.iter().find(|name| options.without.contains(name)) {
        return Err(diagnostic::Error::new(QuestionProblem::RuleOnAndOff(
            name.clone(),
        )));
    }
    if let Some(version) = options.llvm {
        if !(OLDEST.into()..=NEWEST.into()).contains(&version) {
            return Err(diagnostic::Error::new(QuestionProblem::UnknownVersion(version)));
        }
        choice.llvm = Some(version as u8);
    }
    Ok(choice)
}

fn rule_named(name: &str) -> diagnostic::Result<rules::Rule> {
    if let Some(rule) = rules::Rule::named(name) {
        return Ok(rule);
    }
    let names = rules::Rule::ALL.iter().map(|rule| rule.name());
    let near: Vec<&str> = match nearest(name, names.clone()) {
        Some(misspelt) => vec![misspelt],
        None => names
            .filter(|known| known.contains(name))
            .take(MOST_SUGGESTED_RULES)
            .collect(),
    };
    Err(diagnostic::Error::new(QuestionProblem::UnknownRule {
        name: name.to_owned(),
        near: near.into_iter().map(str::to_owned).collect(),
    }))
}
