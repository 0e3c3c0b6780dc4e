//! Checks that a function defines the local names that it uses. They keep nothing alive, but a wrong one
//! means that a line is missing or mistyped.
//!
//! Mirrors `LLParser::PerFunctionState` (LLParser.cpp), with hashes in place of values.

use super::lexer::Lexer;
use super::token::{Kind, Token};
use crate::base::digest;

#[derive(Default)]
pub struct Locals {
    /// Hashes, none of them zero.
    defined: Vec<u64>,
    used: Vec<(u64, Token)>,
    /// An open-addressed set of `defined`, sized afresh for each function.
    set: Vec<u64>,
    next_number: u32,
    /// The use of the highest number that was not defined yet.
    highest_number: Option<Token>,
    /// The first undefined use in each function.
    pub undefined: Vec<UndefinedLocal>,
}

pub struct UndefinedLocal {
    pub token: Token,
    pub function_start: u32,
}

impl Locals {
    #[inline]
    pub fn define(&mut self, lexer: &Lexer, token: Token) {
        match token.kind {
            Kind::LocalNumber | Kind::LabelNumber => self.next_number = token.value.saturating_add(1),
            _ => self.defined.push(hash(lexer, token)),
        }
    }

    /// An argument, block or result without a name takes the next number.
    #[inline]
    pub fn define_unnamed(&mut self) {
        self.next_number = self.next_number.saturating_add(1);
    }

    #[inline(always)]
    pub fn note_use(&mut self, lexer: &Lexer, token: Token) {
        if token.kind == Kind::Local {
            self.used.push((hash(lexer, token), token));
        } else if token.value >= self.next_number
            && self.highest_number.is_none_or(|other| token.value > other.value)
        {
            self.highest_number = Some(token);
        }
    }

    pub fn end_function(&mut self, function_start: u32) {
        let undefined_number = self
            .highest_number
            .filter(|token| token.value >= self.next_number);
        if let Some(token) = self.first_undefined_name().or(undefined_number) {
            self.undefined.push(UndefinedLocal {
                token,
                function_start,
            });
        }
        self.highest_number = None;
        self.defined.clear();
        self.used.clear();
        self.next_number = 0;
    }

    fn first_undefined_name(&mut self) -> Option<Token> {
        if self.used.is_empty() {
            return None;
        }
        self.set.clear();
        let slots = (self.defined.len() * 2 + 1).next_power_of_two();
        self.set.resize(slots, 0);
        for &hash in &self.defined {
            let slot = find(&self.set, hash);
            self.set[slot] = hash;
        }
        for &(hash, token) in &self.used {
            if self.set[find(&self.set, hash)] == 0 {
                return Some(token);
            }
        }
        None
    }
}

/// The slot that holds `hash`, or the empty one where it would go.
#[inline]
fn find(set: &[u64], hash: u64) -> usize {
    let mask = set.len() - 1;
    let mut slot = (hash >> 32) as usize & mask;
    while set[slot] != 0 && set[slot] != hash {
        slot = (slot + 1) & mask;
    }
    slot
}

fn hash(lexer: &Lexer, token: Token) -> u64 {
    digest(&*lexer.content(token)) | 1
}
