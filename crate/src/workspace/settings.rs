//! From options to rules, and the rules as users see them.

use super::{Error, ErrorKind, Language, Options, Rule};
use crate::base::nearest;
use crate::explain::names::printable;
use crate::input as read;
use crate::rules::Pointers;
use crate::rules::{self, Group, NEWEST, OLDEST, RuleChoice, RuleSet};

/// Every rule, and whether it is on under `options`. Without a version, they are those of the newest LLVM.
pub fn rules(options: &Options) -> Result<Vec<Rule>, Error> {
    let choice = rule_choice(options)?;
    let (default, chosen) = (
        RuleSet::of_version(choice.version(Pointers::Opaque)),
        choice.resolve(Pointers::Opaque),
    );
    let describe = |&rule: &rules::Rule| {
        let info = rule.info();
        let language = if info.group == Group::ValueTrees {
            Language::ValueTree
        } else {
            Language::Llvm
        };
        let versions = info.versions.clone().filter(|_| language == Language::Llvm);
        Rule {
            name: info.name.to_owned(),
            description: info.summary.to_owned(),
            language,
            versions: versions.into_iter().flatten().map(u32::from).collect(),
            default: default.has(rule),
            on: chosen.has(rule),
        }
    };
    Ok(rules::Rule::ALL.iter().map(describe).collect())
}

pub(super) fn for_reading(options: &Options) -> Result<read::Settings, Error> {
    Ok(read::Settings {
        rules: rule_choice(options)?,
        stage: options.stage,
    })
}

pub(super) fn rule_choice(options: &Options) -> Result<RuleChoice, Error> {
    let version = |llvm: u32| {
        u8::try_from(llvm)
            .ok()
            .filter(|llvm| (OLDEST..=NEWEST).contains(llvm))
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::Option,
                    format!("the rules of LLVM {llvm} are not known"),
                )
                .with_help(format!("choose a version from {OLDEST} to {NEWEST}"))
            })
    };
    let on = options.with.iter().map(|name| Ok((rule_named(name)?, true)));
    let off = options.without.iter().map(|name| Ok((rule_named(name)?, false)));
    let switches: Vec<_> = on.chain(off).collect::<Result<_, Error>>()?;
    if let Some(name) = options.with.iter().find(|name| options.without.contains(name)) {
        return Err(Error::new(
            ErrorKind::Option,
            format!("the rule `{name}` is switched both on and off"),
        ));
    }
    Ok(RuleChoice {
        llvm: options.llvm.map(version).transpose()?,
        switches,
    })
}

fn rule_named(name: &str) -> Result<rules::Rule, Error> {
    rules::Rule::named(name).ok_or_else(|| {
        let names = rules::Rule::ALL.iter().map(|rule| rule.name());
        let containing = names.clone().filter(|known| known.contains(name)).take(5);
        let suggestions: Vec<&str> =
            nearest(name, names).map_or_else(|| containing.collect(), |near| vec![near]);
        let error = Error::new(
            ErrorKind::Option,
            format!("there is no rule `{}`", printable(name, 100)),
        );
        Error {
            suggestions: suggestions.into_iter().map(str::to_owned).collect(),
            ..error
        }
        .with_help("`whyalive rules` lists them")
    })
}
