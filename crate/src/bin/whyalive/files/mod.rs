//! Reading the inputs and saving the answer.

pub mod load;
pub mod save;
