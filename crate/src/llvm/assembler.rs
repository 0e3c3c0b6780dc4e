//! The symbols in assembler text. LLVM runs the target's assembler with the `RecordStreamer` of
//! ModuleSymbolTable.cpp; this knows only the syntax that all targets share.

use foldhash::HashMap;

/// What a text says about one name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AssemblerSymbol<'a> {
    pub name: &'a [u8],
    /// The section that it is defined in.
    pub section: Option<&'a [u8]>,
    /// The size that `.comm` gives it.
    pub common_size: Option<u64>,
    pub is_global: bool,
    pub is_weak: bool,
    pub is_hidden: bool,
}

impl AssemblerSymbol<'_> {
    pub fn is_defined(&self) -> bool {
        self.section.is_some() || self.common_size.is_some()
    }
}

/// Directives whose operands are no references.
#[rustfmt::skip]
const WITHOUT_REFERENCES: &[&str] = &[
    ".type", ".size", ".file", ".loc", ".ident", ".ascii", ".asciz", ".string", ".syntax", ".intel_syntax",
    ".att_syntax", ".arch", ".arch_extension", ".cpu", ".fpu", ".option", ".attribute", ".functype", ".globaltype",
    ".macro", ".incbin", ".include", ".protected", ".local", ".thumb_func", ".export_name", ".import_name",
    ".import_module",
];

/// Every name that some texts, taken as one, define or may refer to, in the order of first mention. On a target
/// whose registers have no `%`, those are among the latter.
pub fn symbols<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Vec<AssemblerSymbol<'a>> {
    let mut recorder = Recorder {
        symbols: Vec::new(),
        indexes: HashMap::default(),
        section: b".text",
        earlier_sections: Vec::new(),
    };
    for statement in texts.into_iter().flat_map(statements) {
        recorder.record(&statement);
    }
    recorder.symbols
}

/// The words that can be references: no comments, labels, mnemonics or strings.
pub fn operand_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    statements(text).flat_map(|statement| statement.operands)
}

struct Recorder<'a> {
    symbols: Vec<AssemblerSymbol<'a>>,
    indexes: HashMap<&'a [u8], usize>,
    section: &'a [u8],
    earlier_sections: Vec<&'a [u8]>,
}

impl<'a> Recorder<'a> {
    fn record(&mut self, statement: &Statement<'a>) {
        for &label in &statement.labels {
            self.define(label);
        }
        let operands = &statement.operands[..];
        let operation = std::str::from_utf8(statement.operation).unwrap_or_default();
        match (operation, operands) {
            (".globl" | ".global", _) => self.for_each(operands, |symbol| symbol.is_global = true),
            (".weak", _) => self.for_each(operands, |symbol| symbol.is_weak = true),
            (".hidden", _) => self.for_each(operands, |symbol| symbol.is_hidden = true),
            (".set" | ".equ" | ".equiv" | ".thumb_set", &[name, ref value @ ..]) => {
                self.define(name);
                self.for_each(value, |_| {});
            }
            (".comm", &[name, size, ..]) => {
                let size = std::str::from_utf8(size).ok().and_then(|size| size.parse().ok());
                self.for_each(&[name], |symbol| {
                    symbol.is_global = true;
                    symbol.common_size = Some(size.unwrap_or(0));
                });
            }
            (".lcomm", &[name, ..]) => self.define(name),
            (".symver", &[name, ..]) => self.for_each(&[name], |_| {}),
            (".text" | ".data" | ".bss", _) => self.enter(statement.operation),
            (".section" | ".pushsection", &[name, ..]) => self.enter(name),
            (".popsection" | ".previous", _) => {
                self.section = self.earlier_sections.pop().unwrap_or(b".text")
            }
            _ if WITHOUT_REFERENCES.contains(&operation) || operation.starts_with(".cfi_") => {}
            _ => self.for_each(operands, |_| {}),
        }
    }

    fn enter(&mut self, section: &'a [u8]) {
        self.earlier_sections.push(self.section);
        self.section = section;
    }

    fn define(&mut self, name: &'a [u8]) {
        let section = self.section;
        self.for_each(&[name], |symbol| symbol.section = Some(section));
    }

    fn for_each(&mut self, words: &[&'a [u8]], change: impl Fn(&mut AssemblerSymbol<'a>)) {
        for &name in words.iter().filter(|word| can_be_symbol(word)) {
            let index = *self.indexes.entry(name).or_insert(self.symbols.len());
            if index == self.symbols.len() {
                self.symbols.push(AssemblerSymbol {
                    name,
                    ..AssemblerSymbol::default()
                });
            }
            change(&mut self.symbols[index]);
        }
    }
}

/// Neither a number, nor a register, nor a label that stays in the assembler.
fn can_be_symbol(word: &[u8]) -> bool {
    word.first()
        .is_some_and(|first| !first.is_ascii_digit() && !b"%.".contains(first))
}

#[derive(Default)]
struct Statement<'a> {
    labels: Vec<&'a [u8]>,
    /// A mnemonic or a directive. `name = value` is taken as `.set`.
    operation: &'a [u8],
    operands: Vec<&'a [u8]>,
}

fn statements(text: &[u8]) -> impl Iterator<Item = Statement<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || (!rest.is_empty()).then(|| next_statement(&mut rest)))
}

fn next_statement<'a>(rest: &mut &'a [u8]) -> Statement<'a> {
    let mut statement = Statement::default();
    loop {
        match *rest {
            [] => return statement,
            [b'\n' | b';', after @ ..] => {
                *rest = after;
                return statement;
            }
            [b'/', b'*', ..] => *rest = after_first(rest, b"*/"),
            [b'/', b'/', ..] | [b'#' | b'@', b' ', ..] => {
                *rest = &rest[length_while(rest, |byte| byte != b'\n')..]
            }
            // A relocation specifier, as in `f@PLT`.
            [b'@', after @ ..] => *rest = &after[length_while(after, is_in_word)..],
            [b'"', after @ ..] => {
                let (content, after) = split_string(after);
                *rest = after;
                if !matches!(statement.operation, b".ascii" | b".asciz" | b".string") {
                    statement.add(content, rest);
                }
            }
            [first, after @ ..] if !is_in_word(*first) => *rest = after,
            _ => {
                let (word, after) = rest.split_at(length_while(rest, is_in_word));
                *rest = after;
                statement.add(without_dollars(word), rest);
            }
        }
    }
}

impl<'a> Statement<'a> {
    /// `after` is the text that follows the word.
    fn add(&mut self, word: &'a [u8], after: &[u8]) {
        if !self.operation.is_empty() {
            self.operands.push(word);
            return;
        }
        let blanks = length_while(after, |byte| matches!(byte, b' ' | b'\t'));
        match after.get(blanks) {
            Some(b':') => self.labels.push(word),
            Some(b'=') => {
                self.operation = b".set";
                self.operands.push(word);
            }
            _ => self.operation = word,
        }
    }
}

/// The content of a string whose opening quote has been read, and what follows it. It ends with its line at the latest.
fn split_string(text: &[u8]) -> (&[u8], &[u8]) {
    let mut index = 0;
    loop {
        match text.get(index) {
            Some(b'\\') => index += 2,
            Some(b'"') => return (&text[..index], &text[index + 1..]),
            Some(b'\n') | None => return text.split_at(index.min(text.len())),
            Some(_) => index += 1,
        }
    }
}

fn after_first<'a>(text: &'a [u8], end: &[u8]) -> &'a [u8] {
    match memchr::memmem::find(text, end) {
        Some(index) => &text[index + end.len()..],
        None => &[],
    }
}

fn length_while(text: &[u8], is_part: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| is_part(byte)).count()
}

/// `$$` is a dollar sign in inline assembler, and one of those marks an address in AT&T syntax.
fn without_dollars(word: &[u8]) -> &[u8] {
    &word[length_while(word, |byte| byte == b'$')..]
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$%".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::{operand_words, symbols};

    #[test]
    fn only_operands_can_be_symbols() {
        let text = b"hop: add $$table, %eax # not this\n call f@PLT; ret // nor this\n/* a\nb c */ .ascii \"d; e f\"";
        let words: Vec<_> = operand_words(text).map(String::from_utf8_lossy).collect();
        assert_eq!(words, ["table", "%eax", "f"]);
    }

    /// Each symbol as `nm` would class it, and its section.
    fn listed(text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for symbol in symbols([text.as_bytes()]) {
            let class = match (symbol.is_defined(), symbol.is_weak, symbol.is_global) {
                _ if symbol.common_size.is_some() => 'C',
                (true, true, _) => 'W',
                (true, false, true) => 'T',
                (true, false, false) => 't',
                (false, true, _) => 'w',
                (false, false, _) => 'U',
            };
            let section = symbol.section.unwrap_or_default().escape_ascii();
            lines.push(format!("{class} {} {section}", symbol.name.escape_ascii()));
        }
        lines
    }

    #[test]
    fn directives_give_binding_and_section() {
        let text = "
            .globl entry, \"two words\"
            .type entry, @function
            entry: again: jmp dispatch; .Lskip: 1: jmp 1b
            .pushsection .vectors, \"a\"
            \"two words\": .quad handler
            .popsection
            .weak handler, optional
            handler = again
            .comm buffer, 64, 8";
        let expected = [
            "T entry .text",
            "T two words .vectors",
            "t again .text",
            "U dispatch ",
            "W handler .text",
            "w optional ",
            "C buffer ",
        ];
        assert_eq!(listed(text), expected);
    }

    #[test]
    fn unfinished_text_ends() {
        for text in ["\"a\\", "/* a", ".set", ".comm x", "@", "$"] {
            assert!(listed(text).len() <= 1, "{text}");
        }
    }
}
