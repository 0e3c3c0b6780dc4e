//! The plain types that cross the public API. They are the JSON format, so fields are only ever added.

/// Declares what the workspace returns.
macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        $item
    )*};
}

/// Declares what the workspace is given. JSON may leave out any field.
macro_rules! questions {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(default, rename_all = "camelCase")]
        #[non_exhaustive]
        $item
    )*};
}

/// Declares enums that are one word in JSON and in text.
macro_rules! words {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:tt,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $(#[$meta])*
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// The word that stands for this in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }
    )*};
}

mod budget;
mod common;
mod compare;
mod editor;
mod error;
mod exits;
mod map;
mod options;
mod prune;
mod remedy;
mod report;
mod size;
mod tables;
mod top;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod typescript;
mod views;
mod why;

pub use budget::*;
pub use common::*;
pub use compare::*;
pub use editor::*;
pub use error::*;
pub use exits::*;
pub use map::*;
pub use options::*;
pub use prune::*;
pub use remedy::*;
pub use report::*;
pub use size::*;
pub use tables::*;
pub use top::*;
pub use views::*;
pub use why::*;
