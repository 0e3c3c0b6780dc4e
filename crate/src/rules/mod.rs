//! Rules: named switches, each on in a range of LLVM versions.

mod table;

pub use table::{Group, Rule, RuleInfo};

pub const OLDEST: u8 = 13;
pub const NEWEST: u8 = 22;

/// How the input writes pointer types.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pointers {
    /// `ptr`.
    #[default]
    Opaque,
    /// No pointer type at all, which every version reads in its own way.
    Absent,
    /// `T*`, and the module keeps the pointees.
    Typed,
    /// `T*`, read as `ptr`.
    Upgraded,
}

/// The oldest LLVM that knows all the keywords and attributes of an input, as far as that decides which version
/// judges typed pointers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Syntax {
    /// Or older.
    #[default]
    Llvm14,
    /// Such as `uwtable(sync)`. LLVM 15 is the last that keeps typed pointers.
    Llvm15,
    /// Such as `memory(none)`. Every version that knows it reads `T*` as `ptr`.
    AfterLlvm15,
}

/// The version that an input is judged by when the user names none.
pub fn default_version(pointers: Pointers) -> u8 {
    if matches!(pointers, Pointers::Typed | Pointers::Upgraded) {
        14
    } else {
        NEWEST
    }
}

impl Rule {
    pub fn info(self) -> &'static RuleInfo {
        &table::TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }
}

/// The rules that are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleSet(u128);

const _: () = assert!(Rule::ALL.len() <= u128::BITS as usize);

impl RuleSet {
    pub fn of_version(version: u8) -> Self {
        let mut rules = Self(0);
        for &rule in Rule::ALL {
            if let Some(versions) = &rule.info().versions {
                rules = rules.with(rule, versions.contains(&version));
            }
        }
        rules
    }

    #[must_use]
    pub fn with(self, rule: Rule, on: bool) -> Self {
        if on {
            Self(self.0 | Self::bit(rule))
        } else {
            Self(self.0 & !Self::bit(rule))
        }
    }

    #[inline]
    pub fn has(self, rule: Rule) -> bool {
        self.0 & Self::bit(rule) != 0
    }

    /// `rule`, if it is off.
    #[inline]
    pub fn lacks(self, rule: Rule) -> Option<Rule> {
        if self.has(rule) { None } else { Some(rule) }
    }

    #[inline]
    fn bit(rule: Rule) -> u128 {
        1 << rule as u32
    }

    /// Whether the two sets agree on every rule of a group.
    pub fn agrees_on(self, other: Self, group: Group) -> bool {
        Rule::ALL
            .iter()
            .all(|&rule| rule.info().group != group || self.has(rule) == other.has(rule))
    }
}

/// The user's choice of rules, before the input has settled the version.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RuleChoice {
    pub llvm: Option<u8>,
    /// Later switches win.
    pub switches: Vec<(Rule, bool)>,
}

impl RuleChoice {
    pub fn version(&self, pointers: Pointers) -> u8 {
        self.llvm.unwrap_or(default_version(pointers))
    }

    /// Like `version`, but by default never one that is too old to read `syntax`.
    pub fn version_for_syntax(&self, pointers: Pointers, syntax: Syntax) -> u8 {
        let default = match syntax {
            Syntax::Llvm14 => default_version(pointers),
            Syntax::Llvm15 => default_version(pointers).max(15),
            Syntax::AfterLlvm15 => NEWEST,
        };
        self.llvm.unwrap_or(default)
    }

    /// The rules for an input that writes its pointers in this way.
    pub fn resolve(&self, pointers: Pointers) -> RuleSet {
        let mut rules = RuleSet::of_version(self.version(pointers));
        for &(rule, on) in &self.switches {
            rules = rules.with(rule, on);
        }
        rules
    }
}
