//! Patterns with `*`, `?`, `[a-z]` and `\`, as in LLVM's list of symbols to keep: `GlobPattern` in its Support library.

mod set;

pub use set::GlobSet;

pub struct Glob {
    text: Vec<u8>,
    parts: Vec<Part>,
}

enum Part {
    Byte(u8),
    Any,
    Class { ranges: Vec<(u8, u8)>, negated: bool },
    Star,
}

impl Glob {
    /// Any text is a pattern: a bracket that is not closed stands for itself.
    pub fn new(text: &[u8]) -> Self {
        let mut parts = Vec::new();
        let mut rest = text;
        while let [first, after @ ..] = rest {
            let (part, after) = match (first, after) {
                (b'*', _) => (Part::Star, after),
                (b'?', _) => (Part::Any, after),
                (b'\\', [escaped, after @ ..]) => (Part::Byte(*escaped), after),
                (b'[', _) => class(after).unwrap_or((Part::Byte(b'['), after)),
                _ => (Part::Byte(*first), after),
            };
            parts.push(part);
            rest = after;
        }
        Self {
            text: text.to_vec(),
            parts,
        }
    }

    pub fn has_wildcards(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part, Part::Byte(_)))
    }

    /// A pattern also matches its own text, since `f(char*)` and `<[u8]>::len` are names.
    pub fn matches(&self, name: &[u8]) -> bool {
        name == self.text || self.matches_parts(name)
    }

    fn matches_parts(&self, name: &[u8]) -> bool {
        let mut next_part = 0;
        let mut next_byte = 0;
        // The part after the last star, and the byte at which that star stops. Only the last ever needs to take more.
        let mut last_star = None;
        while let Some(&byte) = name.get(next_byte) {
            match self.parts.get(next_part) {
                Some(Part::Star) if next_part + 1 == self.parts.len() => return true,
                Some(Part::Star) => {
                    next_part += 1;
                    last_star = Some((next_part, next_byte));
                }
                Some(part) if part.accepts(byte) => {
                    next_part += 1;
                    next_byte += 1;
                }
                _ => {
                    let Some((after_star, stop)) = last_star else {
                        return false;
                    };
                    next_part = after_star;
                    next_byte = stop + 1;
                    last_star = Some((next_part, next_byte));
                }
            }
        }
        self.parts[next_part..]
            .iter()
            .all(|part| matches!(part, Part::Star))
    }

    /// The stretches of plain text between the wildcards. The first is empty if a wildcard starts the pattern.
    fn literals(&self) -> Vec<Vec<u8>> {
        let mut literals = Vec::new();
        let mut current = Vec::new();
        for part in &self.parts {
            match part {
                Part::Byte(byte) => current.push(*byte),
                _ => literals.push(std::mem::take(&mut current)),
            }
        }
        literals.push(current);
        literals
    }
}

impl Part {
    fn accepts(&self, byte: u8) -> bool {
        match self {
            Self::Byte(wanted) => *wanted == byte,
            Self::Class { ranges, negated } => {
                ranges.iter().any(|&(low, high)| (low..=high).contains(&byte)) != *negated
            }
            Self::Any | Self::Star => true,
        }
    }
}

/// Reads what follows a `[`.
fn class(text: &[u8]) -> Option<(Part, &[u8])> {
    let end = text.iter().position(|&byte| byte == b']')?;
    let negated = matches!(text[0], b'!' | b'^');
    let mut inside = &text[usize::from(negated)..end];
    if inside.is_empty() {
        return None;
    }
    let mut ranges = Vec::new();
    while let [low, b'-', high, after @ ..] | [low @ high, after @ ..] = inside {
        ranges.push((*low, *high));
        inside = after;
    }
    Some((Part::Class { ranges, negated }, &text[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::Glob;

    #[test]
    fn patterns() {
        let cases = [
            ("core::fmt::*", "core::fmt::write", true),
            ("core::fmt::*", "alloc::core::fmt::write", false),
            ("*a*b", "xaxbxb", true),
            ("*a*b", "xaxbx", false),
            ("f?", "f1", true),
            ("f?", "f", false),
            ("f[0-4x]", "fx", true),
            ("f[!0-4]", "f3", false),
            (r"f\*", "f1", false),
            (r"f\*", "f*", true),
            ("*::operator[]", "A::operator[]", true),
            ("<[u8]>::len", "<[u8]>::len", true),
            ("f[", "f[", true),
        ];
        for (glob, name, expected) in cases {
            assert_eq!(
                Glob::new(glob.as_bytes()).matches(name.as_bytes()),
                expected,
                "{glob} on {name}"
            );
        }
    }
}
