//! An AMOUNT such as `2kB` or `1.5%`, and what is to blame when a program is past it.

use std::cmp::Reverse;

use super::{Analysis, least};
use crate::base::Id;
use crate::liveness::{Edge, ItemId, Measure};

/// The units of bytes, in lower case.
const UNITS: [(&str, u128); 7] = [
    ("b", 1),
    ("kb", 1_000),
    ("mb", 1_000_000),
    ("gb", 1_000_000_000),
    ("kib", 1 << 10),
    ("mib", 1 << 20),
    ("gib", 1 << 30),
];

/// With more, the arithmetic could overflow.
const MOST_DIGITS: usize = 18;

/// A fraction, so that a budget is right to the byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Amount {
    numerator: u128,
    denominator: u128,
    pub unit: Unit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Whatever the measure counts.
    Plain,
    Bytes,
    Percent,
}

impl Amount {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let suffix =
            text.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
        let number = &text[..text.len() - suffix.len()];
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if whole.len() + fraction.len() > MOST_DIGITS {
            return None;
        }
        let mut amount = Self {
            numerator: format!("{whole}{fraction}").parse().ok()?,
            denominator: 10_u128.pow(fraction.len() as u32),
            unit: Unit::Plain,
        };
        match suffix.trim_start().to_ascii_lowercase().as_str() {
            // A count has no fraction, and `1.000` may be meant as a thousand.
            "" if !fraction.is_empty() => return None,
            "" => {}
            "%" => {
                amount.denominator *= 100;
                amount.unit = Unit::Percent;
            }
            unit => {
                amount.numerator *= UNITS.iter().find(|(name, _)| *name == unit)?.1;
                amount.unit = Unit::Bytes;
            }
        }
        Some(amount)
    }

    /// The largest whole number that is not past the amount. A percentage is one of `base`.
    pub fn allowed(self, base: u64) -> u64 {
        let factor = if self.unit == Unit::Percent { base } else { 1 };
        let allowed = self.numerator * u128::from(factor) / self.denominator;
        allowed.try_into().unwrap_or(u64::MAX)
    }
}

/// A symbol that accounts for some of a size or of its growth.
pub struct Culprit {
    pub symbol: ItemId,
    pub amount: u64,
    pub cause: Cause,
    /// The reference that keeps it.
    pub edge: Option<Edge>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The amount is its own size.
    Is,
    /// The amount is what it alone keeps alive.
    Keeps,
    /// It has come to life, and the amount is all that came with it.
    BringsIn,
    Grew,
}

/// The largest pieces of a program, of which none holds another.
pub fn largest_pieces(analysis: &Analysis, measure: Measure, limit: usize) -> Vec<Culprit> {
    /// To blame `main` for everything says nothing, so what retains more than this share is taken apart.
    const LARGEST_SHARE: u64 = 4;
    let retention = analysis.retention();
    let largest = retention.total().get(measure) / LARGEST_SHARE;

    let mut causes = vec![Cause::Is; analysis.counts().symbols];
    let mut ranked = Vec::new();
    let mut pending = retention.held_by(None);
    while let Some(symbol) = pending.pop() {
        let retained = retention.retained(symbol).unwrap_or_default().get(measure);
        let own = retention.own(symbol).get(measure);
        if retained > largest {
            pending.extend(retention.held_by(Some(symbol)));
        } else if retained > own {
            causes[symbol.index()] = Cause::Keeps;
        }
        let amount = if retained > largest { own } else { retained };
        if amount > 0 {
            ranked.push((Reverse(amount), symbol));
        }
    }
    let culprit = |(Reverse(amount), symbol): (Reverse<u64>, ItemId)| Culprit {
        symbol,
        amount,
        cause: causes[symbol.index()],
        edge: analysis.collection().first_edge(symbol),
    };
    least(ranked, limit).into_iter().map(culprit).collect()
}

#[cfg(test)]
mod tests {
    use super::Amount;

    #[test]
    fn an_amount_is_exact_and_rounds_down() {
        for (text, allowed) in [
            ("0", 0),
            ("512", 512),
            ("512 B", 512),
            ("2kB", 2_000),
            ("2KB", 2_000),
            ("64KiB", 65_536),
            ("1.001kB", 1_001),
            (".5MiB", 524_288),
            ("1.5%", 150),
            ("0.29%", 29),
            ("0.015 %", 1),
            ("999999999999999999GiB", u64::MAX),
        ] {
            let amount = Amount::parse(text).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(amount.allowed(10_000), allowed, "{text}");
        }
    }

    #[test]
    fn what_could_mean_two_things_is_no_amount() {
        let too_long = "1".repeat(40);
        for text in [
            "", "kB", ".", "64K", "1,5%", "1.000", "1.2.3kB", "-1", "1e3", "0x10", &too_long,
        ] {
            assert_eq!(Amount::parse(text), None, "{text}");
        }
    }
}
