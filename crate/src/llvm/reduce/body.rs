//! The text of a function body, with the blocks that its instructions call for.

use std::fmt::Write as _;

use crate::llvm::ir::Opcode;

const ENTRY: &str = "entry";

enum Line {
    Label(String),
    Instruction(String),
}

pub struct Body {
    lines: Vec<Line>,
    /// The label of the block that is being written. `None` after a terminator.
    block: Option<String>,
    label_count: u32,
    /// The type of its landing pads, which must all have the same.
    exception_type: &'static str,
    has_shared_landing_pad: bool,
    pub needs_personality: bool,
}

impl Body {
    pub fn new(exception_type: &'static str) -> Self {
        Self {
            lines: Vec::new(),
            block: Some(ENTRY.to_owned()),
            label_count: 0,
            exception_type,
            has_shared_landing_pad: false,
            needs_personality: false,
        }
    }

    /// After a terminator, it starts a block that nothing leads to.
    pub fn push(&mut self, instruction: impl Into<String>) {
        self.current_block();
        self.lines.push(Line::Instruction(instruction.into()));
    }

    pub fn push_terminator(&mut self, instruction: impl Into<String>) {
        self.push(instruction);
        self.block = None;
    }

    /// Ends the block with a terminator that leads to a new one. `write` is given the label of that.
    pub fn push_branch(&mut self, write: impl FnOnce(&str) -> String) {
        let next = self.new_label();
        self.push(write(&next));
        self.start_block(next);
    }

    /// Goes on in a block whose address can be taken.
    pub fn branch_to(&mut self, label: &str) {
        self.push(format!("br label %{label}"));
        self.start_block(label.to_owned());
    }

    /// A `call`, or an `invoke` if that is the opcode. `call` is what follows the opcode.
    pub fn push_call(&mut self, opcode: Opcode, call: &str) {
        if opcode == Opcode::Invoke {
            self.needs_personality = true;
            self.has_shared_landing_pad = true;
            self.push_branch(|next| format!("invoke {call} to label %{next} unwind label %unwind"));
        } else {
            self.push(format!("call {call}"));
        }
    }

    pub fn push_phi(&mut self, ty: &str, value: &str) {
        let previous = self.current_block();
        if previous == ENTRY {
            self.lines.insert(0, Line::Label(previous.clone()));
        }
        self.push_branch(|next| format!("br label %{next}"));
        self.push(format!("phi {ty} [ {value}, %{previous} ]"));
    }

    pub fn push_landing_pad(&mut self, clause: &str) {
        self.start_unwind_block();
        self.push(format!("landingpad {} {clause}", self.exception_type));
    }

    pub fn push_cleanup_pad(&mut self, argument: &str) {
        self.start_unwind_block();
        self.push(format!("cleanuppad within none [{argument}]"));
    }

    pub fn push_catch_pad(&mut self, argument: &str) {
        self.start_unwind_block();
        let switch = format!("%switch{}", self.label_count);
        self.push_branch(|next| {
            format!("{switch} = catchswitch within none [label %{next}] unwind to caller")
        });
        self.push(format!("catchpad within {switch} [{argument}]"));
    }

    /// Only an `invoke` can lead to a pad.
    fn start_unwind_block(&mut self) {
        self.needs_personality = true;
        let normal = self.new_label();
        let unwind = self.new_label();
        self.push(format!(
            "invoke void poison() to label %{normal} unwind label %{unwind}"
        ));
        self.start_block(normal);
        self.push("unreachable");
        self.start_block(unwind);
    }

    /// Adds `!kind node` to the latest instruction.
    pub fn attach(&mut self, attachment: &str) {
        for line in self.lines.iter_mut().rev() {
            if let Line::Instruction(instruction) = line {
                _ = write!(instruction, ", {attachment}");
                return;
            }
        }
    }

    /// The lines between the braces. In a function with debug information, each call needs a `location`.
    pub fn finish(mut self, ret: &str, location: Option<String>) -> String {
        if self.block.is_some() {
            self.push(ret);
        }
        if self.has_shared_landing_pad {
            self.start_block("unwind".to_owned());
            self.push(format!("landingpad {} cleanup", self.exception_type));
            self.push("unreachable");
        }

        let mut text = String::new();
        for line in self.lines {
            match line {
                Line::Label(label) => _ = writeln!(text, "{label}:"),
                Line::Instruction(mut instruction) => {
                    let is_call = instruction.starts_with("call ") || instruction.starts_with("invoke ");
                    if let Some(location) = &location
                        && is_call
                        && !instruction.contains(", !dbg !DILocation(")
                    {
                        _ = write!(instruction, ", !dbg {location}");
                    }
                    _ = writeln!(text, "  {instruction}");
                }
            }
        }
        text
    }

    fn current_block(&mut self) -> String {
        if let Some(label) = &self.block {
            return label.clone();
        }
        let label = self.new_label();
        self.start_block(label.clone());
        label
    }

    fn new_label(&mut self) -> String {
        self.label_count += 1;
        format!("bb{}", self.label_count)
    }

    fn start_block(&mut self, label: String) {
        self.lines.push(Line::Label(label.clone()));
        self.block = Some(label);
    }
}
