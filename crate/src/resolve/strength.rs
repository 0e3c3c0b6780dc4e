//! Which of two symbols of one name wins. See `ModuleLinker::shouldLinkFromSource` in LLVM's LinkModules.cpp, and
//! `Symbol::resolve` in lld's ELF/Symbols.cpp.

use std::cmp::Ordering;

/// From the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Undefined,
    /// Stands in for a definition outside the link, as an `available_externally` body does.
    DefinedElsewhere,
    /// Weak, and dropped if nothing uses it: `linkonce`.
    Discardable,
    Weak,
    /// A tentative definition, of this many bytes.
    Common {
        size: u64,
    },
    Strong,
}

/// What becomes of the symbol that was there first, and why the loser lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resolution {
    Keep(Loss),
    Replace(Loss),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    Weaker,
    /// The other is as strong, and came first.
    Later,
    /// Both are common.
    Smaller,
    /// Both are strong, which is an error.
    Duplicate,
}

pub fn resolve(first: Strength, second: Strength) -> Resolution {
    let loss = match (first, second) {
        (Strength::Strong, Strength::Strong) => Loss::Duplicate,
        _ if first == second => Loss::Later,
        (Strength::Common { .. }, Strength::Common { .. }) => Loss::Smaller,
        _ => Loss::Weaker,
    };
    match second.cmp(&first) {
        Ordering::Greater => Resolution::Replace(loss),
        Ordering::Less | Ordering::Equal => Resolution::Keep(loss),
    }
}

#[cfg(test)]
mod tests {
    use super::Resolution::{Keep, Replace};
    use super::Strength::*;
    use super::{Loss, resolve};

    #[test]
    fn the_stronger_wins_in_either_order() {
        let rising = [
            Undefined,
            DefinedElsewhere,
            Discardable,
            Weak,
            Common { size: 8 },
            Strong,
        ];
        for (index, &weaker) in rising.iter().enumerate() {
            for &stronger in &rising[index + 1..] {
                assert_eq!(resolve(weaker, stronger), Replace(Loss::Weaker));
                assert_eq!(resolve(stronger, weaker), Keep(Loss::Weaker));
            }
        }
    }

    #[test]
    fn of_two_alike_the_first_wins_unless_it_is_a_smaller_common() {
        assert_eq!(resolve(Weak, Weak), Keep(Loss::Later));
        assert_eq!(resolve(Strong, Strong), Keep(Loss::Duplicate));
        assert_eq!(resolve(Common { size: 4 }, Common { size: 4 }), Keep(Loss::Later));
        assert_eq!(
            resolve(Common { size: 4 }, Common { size: 8 }),
            Replace(Loss::Smaller)
        );
        assert_eq!(
            resolve(Common { size: 8 }, Common { size: 4 }),
            Keep(Loss::Smaller)
        );
    }
}
