//! What differs between two cases, whose ids have nothing to do with each other.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::demangle::{demangle_bare, is_rust, split_mangled};
use super::keeping::Amount;
use super::links::{Hop, Owner};
use super::names::Naming;
use super::{Case, Subject};
use crate::base::digest;
use crate::llvm::ir::{ConstantId, Form, Label, SymbolId};

/// How many symbols deep the content of an anonymous constant is compared.
const CONTENT_DEPTH: u32 = 3;

/// One thing in both cases, or in only one of them.
#[derive(Debug, Clone, Copy)]
pub enum Pair {
    Both(Subject, Subject),
    Old(Subject),
    New(Subject),
}

impl Pair {
    pub fn before(self) -> Option<Subject> {
        if let Self::Both(old, _) | Self::Old(old) = self {
            Some(old)
        } else {
            None
        }
    }

    pub fn after(self) -> Option<Subject> {
        if let Self::Both(_, new) | Self::New(new) = self {
            Some(new)
        } else {
            None
        }
    }

    pub fn latest(self) -> Subject {
        let (Self::Both(_, latest) | Self::Old(latest) | Self::New(latest)) = self;
        latest
    }

    pub fn is_type(self) -> bool {
        self.latest().ty().is_some()
    }
}

pub struct Change {
    pub pair: Pair,
    pub direction: Direction,
    /// In the case in which it survives.
    pub blame: Option<Hop>,
    /// Whether it changed by itself, not along with its holder.
    pub is_cause: bool,
    /// A symbol's own size, in the case in which it survives.
    pub amount: Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    /// It survives only in the new case.
    Gained,
    /// It survives only in the old one.
    Freed,
    /// It survives in neither.
    Neither,
}

pub struct Comparison {
    /// Symbols before types, causes first, then the largest.
    pub changes: Vec<Change>,
    /// What each old subject has become, in the order of `Subject::all`.
    pub successors: Vec<Option<Subject>>,
}

pub fn compare(old: Case, new: Case) -> Comparison {
    let pairs = if std::ptr::eq(old.graph, new.graph) {
        Subject::all(new.graph)
            .map(|subject| Pair::Both(subject, subject))
            .collect()
    } else {
        pair_up(old, new)
    };
    let counterparts = |case: Case, sides: fn(&Pair) -> (Option<Subject>, Option<Subject>)| {
        let mut counterparts = vec![None; Subject::all(case.graph).count()];
        for (ours, theirs) in pairs.iter().map(sides) {
            ours.inspect(|ours| counterparts[ours.index(case.graph)] = theirs);
        }
        counterparts
    };
    let (successors, predecessors) = (
        counterparts(old, |p| (p.before(), p.after())),
        counterparts(new, |p| (p.after(), p.before())),
    );

    let differs =
        |pair: &&Pair| pair.before().map(|it| verdict(old, it)) != pair.after().map(|it| verdict(new, it));
    let ranked = pairs.iter().filter(differs).map(|&pair| {
        match (
            pair.before().filter(|&it| old.survives(it)),
            pair.after().filter(|&it| new.survives(it)),
        ) {
            (_, Some(subject)) => explain(pair, Direction::Gained, subject, new, old, &predecessors),
            (Some(subject), _) => explain(pair, Direction::Freed, subject, old, new, &successors),
            _ => {
                let amount = Amount::default();
                (
                    Change {
                        pair,
                        direction: Direction::Neither,
                        blame: None,
                        is_cause: false,
                        amount,
                    },
                    amount,
                )
            }
        }
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|(change, weight)| {
        (
            change.direction == Direction::Neither,
            change.pair.is_type(),
            !change.is_cause,
            Reverse(*weight),
        )
    });
    Comparison {
        changes: ranked.into_iter().map(|(change, _)| change).collect(),
        successors,
    }
}

/// The change of a subject that survives `here` but not `there`, and how much hangs on it.
fn explain(
    pair: Pair,
    direction: Direction,
    subject: Subject,
    here: Case,
    there: Case,
    counterparts: &[Option<Subject>],
) -> (Change, Amount) {
    let survives_there = |holder: Owner| {
        holder
            .subject()
            .is_none_or(|holder| counterparts[holder.index(here.graph)].is_some_and(|it| there.survives(it)))
    };
    let (blame, amount, weight) = match subject {
        Subject::Type(ty) => (here.found_through(ty), Amount::default(), None),
        Subject::Symbol(symbol) => {
            let keeping = here.keeping();
            let entries = keeping
                .network
                .entering(symbol.0)
                .iter()
                .filter_map(|&edge| keeping.references(edge));
            let from_survivor = entries.map(|link| link.hop).find(|hop| survives_there(hop.from));
            let hop = from_survivor.or_else(|| here.marked_through(symbol).next().map(Hop::followed));
            (hop, keeping.own(here.graph, symbol), keeping.retained(symbol))
        }
    };
    let is_cause = blame.is_none_or(|hop| survives_there(hop.from));
    (
        Change {
            pair,
            direction,
            blame,
            is_cause,
            amount,
        },
        weight.unwrap_or_default(),
    )
}

/// Equal for equal statuses.
fn verdict(case: Case, subject: Subject) -> impl Eq + std::hash::Hash + use<> {
    match subject {
        Subject::Symbol(symbol) => (case.outcome.is_alive(symbol), None),
        Subject::Type(ty) => (false, Some(std::mem::discriminant(&case.type_fate(ty)))),
    }
}

/// Pairs what has one stable key. Several can share a key, so the surest matches are made first.
fn pair_up(old: Case, new: Case) -> Vec<Pair> {
    let keyed = |case: Case| -> Vec<(Subject, u64)> {
        let mut keys = Keys {
            naming: case.naming,
            contents: HashMap::default(),
        };
        Subject::all(case.graph)
            .map(|subject| (subject, keys.of(subject)))
            .collect()
    };
    let (mut olds, mut news, mut pairs) = (keyed(old), keyed(new), Vec::new());
    let rounds: [fn(Case, Subject) -> u64; 4] = [
        |case, subject| digest((case.naming.bare(subject), verdict(case, subject))),
        |case, subject| digest(case.naming.bare(subject)),
        |case, subject| digest(verdict(case, subject)),
        |_, _| 0,
    ];
    for (round, refinement) in rounds.into_iter().enumerate() {
        let takes_part = |case: Case, subject| round != 1 || !is_renumbered(case.naming, subject);
        let mut waiting = HashMap::<_, Vec<Subject>>::default();
        for &(subject, key) in olds
            .iter()
            .rev()
            .filter(|&&(subject, _)| takes_part(old, subject))
        {
            waiting
                .entry((key, refinement(old, subject)))
                .or_default()
                .push(subject);
        }
        let mut taken = vec![false; Subject::all(old.graph).count()];
        news.retain(|&(subject, key)| {
            let partner = waiting
                .get_mut(&(key, refinement(new, subject)))
                .and_then(Vec::pop);
            if let Some(partner) = partner {
                taken[partner.index(old.graph)] = true;
                pairs.push(Pair::Both(partner, subject));
            }
            partner.is_none()
        });
        olds.retain(|(subject, _)| !taken[subject.index(old.graph)]);
    }
    pairs.extend(olds.into_iter().map(|(subject, _)| Pair::Old(subject)));
    pairs.extend(news.into_iter().map(|(subject, _)| Pair::New(subject)));
    pairs
}

/// Whether an equal name in another build may be mere chance.
fn is_renumbered(naming: Naming, subject: Subject) -> bool {
    let name = naming.bare(subject);
    name.is_empty()
        || without_numbers(name) != name
        || subject.symbol().is_some_and(|id| naming.is_generated(id))
}

/// Digests of what stays the same from build to build.
struct Keys<'a> {
    naming: Naming<'a>,
    contents: HashMap<(SymbolId, u32), u64>,
}

impl Keys<'_> {
    fn of(&mut self, subject: Subject) -> u64 {
        let types = &self.naming.graph.types;
        match subject {
            Subject::Symbol(symbol) => self.of_symbol(symbol, CONTENT_DEPTH),
            Subject::Type(ty) => match types.structs[ty].label {
                Label::Named(_) => digest(("type", without_numbers(self.naming.bare(ty)))),
                Label::Numbered(_) => digest(("type", types.children(types.structs[ty].ty).len())),
            },
        }
    }

    fn of_symbol(&mut self, id: SymbolId, depth: u32) -> u64 {
        let symbol = &self.naming.graph.symbols[id];
        let name = self.naming.bare(id);
        if !self.naming.is_generated(id) {
            let rust = split_mangled(name).filter(|(mangling, _)| is_rust(mangling));
            return match rust.and_then(|(mangling, _)| demangle_bare(mangling)) {
                Some(demangled) => digest(demangled.path),
                None if self.naming.graph.is_value_tree() => digest(name),
                None => digest(without_numbers(name)),
            };
        }
        let Some(value) = symbol.value.filter(|_| depth > 0) else {
            return digest(symbol.kind as u8);
        };
        if let Some(&known) = self.contents.get(&(id, depth)) {
            return known;
        }
        let content = self.of_content(value, depth - 1);
        self.contents.insert((id, depth), content);
        content
    }

    /// Covers the leaves in order, each only once, so that shared parts cannot make it exponential.
    fn of_content(&mut self, value: ConstantId, depth: u32) -> u64 {
        let constants = &self.naming.graph.constants;
        let (mut key, mut pending, mut seen) = (0, vec![value], foldhash::HashSet::default());
        while let Some(part) = pending.pop() {
            let leaf = match constants[part].form {
                Form::Global(symbol) => self.of_symbol(symbol, depth),
                Form::Text { digest, .. } | Form::Literal(digest) => digest,
                Form::Integer(value) => value as u64,
                _ => 0,
            };
            key = digest((key, leaf));
            pending.extend(
                constants
                    .operands(part)
                    .iter()
                    .filter(|&&operand| seen.insert(operand)),
            );
        }
        key
    }
}

/// A name without the `.12` and `.llvm.345` that LLVM adds, or the `__anon_67` of a Zig instance.
fn without_numbers(mut name: &[u8]) -> &[u8] {
    loop {
        let stem = &name[..name
            .iter()
            .rposition(|byte| !byte.is_ascii_digit())
            .map_or(0, |last| last + 1)];
        let marks = [
            &b".llvm."[..],
            b".",
            b"__anon_",
            b"__struct_",
            b"__union_",
            b"__enum_",
        ];
        match marks
            .iter()
            .find_map(|mark| stem.strip_suffix(*mark))
            .filter(|_| stem.len() < name.len())
        {
            Some(shorter) if !shorter.is_empty() => name = shorter,
            _ => return name,
        }
    }
}
