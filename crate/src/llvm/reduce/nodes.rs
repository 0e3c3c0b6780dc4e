//! The numbered and named metadata of a skeleton, with as little debug information as the verifier takes.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use foldhash::HashMap;

use crate::llvm::ir::SymbolId;

pub const COMPILE_UNITS: &str = "!llvm.dbg.cu";
pub const MODULE_FLAGS: &str = "!llvm.module.flags";

/// A method that adds a node gives its name, such as `!3`.
#[derive(Default)]
pub struct Nodes {
    numbered: Vec<String>,
    lists: BTreeMap<String, Vec<String>>,
    /// The compile unit of all subprograms.
    shared_unit: Option<String>,
    subprograms: HashMap<SymbolId, String>,
}

impl Nodes {
    pub fn add(&mut self, node: String) -> String {
        self.numbered.push(node);
        format!("!{}", self.numbered.len() - 1)
    }

    pub fn add_to_list(&mut self, list: &str, node: String) -> String {
        let name = self.add(node);
        self.lists.entry(list.to_owned()).or_default().push(name.clone());
        name
    }

    pub fn list_length(&self, list: &str) -> usize {
        self.lists.get(list).map_or(0, Vec::len)
    }

    /// Fills a list with empty nodes up to `length`.
    pub fn pad_list(&mut self, list: &str, length: usize) {
        if self.list_length(list) < length {
            let empty = self.add("!{}".to_owned());
            self.lists
                .entry(list.to_owned())
                .or_default()
                .resize(length, empty);
        }
    }

    pub fn add_flag(&mut self, key: &str, value: &str) {
        let flag = format!("!{{i32 1, !\"{key}\", {value}}}");
        if !self.numbered.contains(&flag) {
            self.add_to_list(MODULE_FLAGS, flag);
        }
    }

    /// `fields` are further ones, each after a comma.
    pub fn add_compile_unit(&mut self, fields: &str) -> String {
        let file = "!DIFile(filename: \"reduced\", directory: \"\")";
        let unit = format!("distinct !DICompileUnit(language: DW_LANG_C99, file: {file}{fields})");
        self.add_to_list(COMPILE_UNITS, unit)
    }

    pub fn add_subprogram(&mut self, fields: &str) -> String {
        let unit = match self.shared_unit.clone() {
            Some(unit) => unit,
            None => self.add_compile_unit(""),
        };
        let subprogram = format!("distinct !DISubprogram(unit: {unit}, spFlags: DISPFlagDefinition{fields})");
        self.shared_unit = Some(unit);
        self.add(subprogram)
    }

    /// A function's subprogram. If it has none yet, it gets one with `fields`.
    pub fn ensure_subprogram(&mut self, function: SymbolId, fields: &str) -> String {
        if let Some(name) = self.subprograms.get(&function) {
            return name.clone();
        }
        let name = self.add_subprogram(fields);
        self.subprograms.insert(function, name.clone());
        name
    }

    pub fn subprogram_of(&self, function: SymbolId) -> Option<&String> {
        self.subprograms.get(&function)
    }

    pub fn location_in(&self, function: SymbolId) -> Option<String> {
        let scope = self.subprogram_of(function)?;
        Some(format!("!DILocation(scope: {scope})"))
    }

    pub fn has_debug_info(&self) -> bool {
        self.numbered.iter().any(|node| node.contains("!DI"))
    }

    pub fn write(&self) -> String {
        let mut text = String::new();
        for (name, operands) in &self.lists {
            _ = writeln!(text, "{name} = !{{{}}}", operands.join(", "));
        }
        for (number, node) in self.numbered.iter().enumerate() {
            _ = writeln!(text, "!{number} = {node}");
        }
        text
    }
}
