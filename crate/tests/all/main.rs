//! The tests of the public API and the command, in one binary so that it is linked once.
#![cfg(not(target_arch = "wasm32"))]

mod answers;
mod architecture;
mod bitcode;
mod bitstream;
mod command_line;
mod containers;
mod damage;
mod damaged_files;
mod debug_info;
mod diagrams;
mod exercise;
mod generated;
mod globalopt;
mod judge;
mod layouts;
mod limits;
mod linking;
mod links;
mod mixed;
mod pastes;
mod pieces;
mod prune;
mod reduce;
mod reproducer_wording;
mod rules;
mod saved;
mod support;
mod text;
mod typed_pointers;
mod value_trees;
mod verdicts;
mod virtual_calls;
mod webassembly;
