//! Why a file cannot be read. Unlike the crate's error, a fault needs no allocation and counts in bits.

use crate::diagnostic::{BitcodeConstruct, BitcodeProblem, Corruption, Error};

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    bit: u64,
    kind: FaultKind,
}

/// See `BitcodeProblem`.
#[derive(Clone, Copy, Debug)]
pub enum FaultKind {
    Corrupt(Corruption),
    Unknown(BitcodeConstruct, u64),
    TooOld,
    TooDeep,
    AbbreviationTooLong,
}

impl Fault {
    #[cold]
    pub fn new(bit: u64, kind: FaultKind) -> Self {
        Self { bit, kind }
    }

    #[cold]
    pub fn corrupt(bit: u64, corruption: Corruption) -> Self {
        Self::new(bit, FaultKind::Corrupt(corruption))
    }

    /// `producer` is what the file says wrote it.
    #[cold]
    pub fn into_error(self, producer: Option<&str>) -> Error {
        let offset = (self.bit / 8) as usize;
        let producer = producer.map(str::to_owned);
        let problem = match self.kind {
            FaultKind::Corrupt(corruption) => BitcodeProblem::Corrupt(corruption),
            FaultKind::Unknown(construct, code) => BitcodeProblem::Unknown {
                construct,
                code,
                producer,
            },
            FaultKind::TooOld => BitcodeProblem::TooOld { producer },
            FaultKind::AbbreviationTooLong => BitcodeProblem::AbbreviationTooLong,
            FaultKind::TooDeep => return Error::too_deep(offset),
        };
        Error::at(offset, problem)
    }
}
