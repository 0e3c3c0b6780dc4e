//! Reading the inputs and saving the answer.

mod draft;
pub mod load;
pub mod mapping;
pub mod save;
