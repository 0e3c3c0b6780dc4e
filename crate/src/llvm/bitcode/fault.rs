//! Why a file cannot be read. Unlike the crate's error, a fault needs no allocation.

use crate::diagnostic::Error;

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Corrupt {
        bit: u64,
        problem: &'static str,
    },
    Unknown {
        bit: u64,
        what: &'static str,
        code: u64,
    },
    /// From before LLVM 5, which moved names into a string table.
    TooOld {
        bit: u64,
    },
    TooDeep {
        bit: u64,
    },
}

impl Fault {
    pub fn corrupt(bit: u64, problem: &'static str) -> Self {
        Self::Corrupt { bit, problem }
    }

    /// `producer` is what the file says wrote it.
    #[cold]
    pub fn into_error(self, producer: Option<&str>) -> Error {
        let (Self::Corrupt { bit, .. }
        | Self::Unknown { bit, .. }
        | Self::TooOld { bit }
        | Self::TooDeep { bit }) = self;
        let offset = (bit / 8) as usize;
        let written_by = producer.map_or_else(String::new, |producer| format!(", written by {producer},"));
        match self {
            Self::Corrupt { problem, .. } => {
                Error::at(offset, format!("the bitcode is cut off or corrupt: {problem}"))
                    .with_help("build or copy the file again, as binary data")
            }
            Self::Unknown { what, code, .. } => Error::at(
                offset,
                format!("this bitcode{written_by} has {what} that is not in LLVM 22 (code {code})"),
            )
            .with_help("turn it into text with the `llvm-dis` of the compiler that wrote it, and open that"),
            Self::TooOld { .. } => {
                let writer = producer.unwrap_or("LLVM 3.7 or earlier");
                Error::at(
                    offset,
                    format!(
                        "this bitcode was written by {writer}; only the format of LLVM 5 and later is read"
                    ),
                )
                .with_help("turn it into text with `llvm-dis`, and open that")
            }
            Self::TooDeep { .. } => Error::too_deep(offset),
        }
    }
}
