//! What stands above a table, a column or a list.

use crate::liveness::Measure;
use crate::query::partition::By;

pub fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::File => "File bytes",
        Measure::Ram => "RAM bytes",
        Measure::Instructions => "Instructions",
        Measure::Bytes => "Data bytes",
        Measure::Symbols => "Symbols",
    }
}

pub fn groups(by: By) -> &'static str {
    match by {
        By::Crate => "By crate, namespace or library",
        By::File => "By source file",
        By::Object => "By object",
        By::Section => "By section",
        By::Generic => "By template or generic function",
        By::Symbol => "By symbol",
    }
}
