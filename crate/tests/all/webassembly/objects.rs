//! Writes WebAssembly objects from a few lines of text, so that these tests need no compiler.
//!
//! ```text
//! fn _start hidden: helper() &callback *table    calls, takes a function's address, and uses data
//! data table local retain: &callback
//! extern helper weak param                       a name that is not listed is a plain import
//! ```
//!
//! Symbols are `weak`, `local`, `hidden`, `exported` or `no-strip`. A function can be an `init` function, take a
//! `param` or be `imported` by name. Data can be in a segment to `retain`. Either can be in a `comdat=NAME`.

const UNDEFINED: usize = 0x10;
const FLAGS: [(&str, usize); 6] = [
    ("weak", 0x1),
    ("local", 0x2),
    ("hidden", 0x4),
    ("exported", 0x20),
    ("imported", 0x40),
    ("no-strip", 0x80),
];
const PADDED_ZERO: [u8; 5] = [0x80, 0x80, 0x80, 0x80, 0];
/// Their places among the sections that `object` writes.
const CODE_SECTION: usize = 3;
const DATA_SECTION: usize = 4;

struct Symbol<'a> {
    name: &'a str,
    is_function: bool,
    is_defined: bool,
    attributes: Vec<&'a str>,
    uses: Vec<&'a str>,
}

impl Symbol<'_> {
    fn has(&self, attribute: &str) -> bool {
        self.attributes.contains(&attribute)
    }

    fn comdat(&self) -> Option<&str> {
        self.attributes
            .iter()
            .find_map(|word| word.strip_prefix("comdat="))
    }
}

fn parse(text: &str) -> Vec<Symbol<'_>> {
    let mut symbols = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (head, uses) = line.split_once(':').unwrap_or((line, ""));
        let words: Vec<&str> = head.split_whitespace().collect();
        symbols.push(Symbol {
            name: words[1].trim_start_matches('*'),
            is_function: words[0] != "data" && !words[1].starts_with('*'),
            is_defined: words[0] != "extern",
            attributes: words[2..].to_vec(),
            uses: uses.split_whitespace().collect(),
        });
    }
    let uses: Vec<&str> = symbols.iter().flat_map(|symbol| symbol.uses.clone()).collect();
    for used in uses {
        if symbols.iter().all(|symbol| symbol.name != name_in(used)) {
            symbols.push(Symbol {
                name: name_in(used),
                is_function: !used.starts_with('*'),
                is_defined: false,
                attributes: Vec::new(),
                uses: Vec::new(),
            });
        }
    }
    symbols
}

fn name_in(used: &str) -> &str {
    used.trim_matches(['&', '*', '(', ')'])
}

pub fn number(mut value: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

pub fn sized(content: impl AsRef<[u8]>) -> Vec<u8> {
    [&number(content.as_ref().len()), content.as_ref()].concat()
}

pub fn list(entries: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let entries: Vec<Vec<u8>> = entries.into_iter().collect();
    [number(entries.len()), entries.concat()].concat()
}

pub fn section(id: u8, content: impl AsRef<[u8]>) -> Vec<u8> {
    [vec![id], sized(content)].concat()
}

pub fn custom_section(name: &str, content: Vec<u8>) -> Vec<u8> {
    section(0, [sized(name), content].concat())
}

pub fn module(sections: &[Vec<u8>]) -> Vec<u8> {
    [b"\0asm\x01\0\0\0".to_vec(), sections.concat()].concat()
}

pub fn object(text: &str) -> Vec<u8> {
    let symbols = parse(text);
    let those = |is_function, is_defined| -> Vec<&Symbol> {
        let fits = |symbol: &&Symbol| symbol.is_function == is_function && symbol.is_defined == is_defined;
        symbols.iter().filter(fits).collect()
    };
    let (imports, functions, segments) = (those(true, false), those(true, true), those(false, true));
    let type_of = |function: &Symbol| vec![u8::from(function.has("param"))];
    let memory = [sized("env"), sized("__linear_memory"), vec![2, 0, 0]].concat();
    let table = [
        sized("env"),
        sized("__indirect_function_table"),
        vec![1, 0x70, 0, 0],
    ]
    .concat();
    let import =
        |function: &&Symbol| [sized("env"), sized(function.name), vec![0], type_of(function)].concat();
    let (code, code_relocations) = contents(&functions, &symbols);
    let (data, data_relocations) = contents(&segments, &symbols);
    let index_of = |symbol: &Symbol| {
        let is_it = |other: &&Symbol| other.name == symbol.name;
        let function = imports.iter().chain(&functions).position(is_it);
        number(function.or_else(|| segments.iter().position(is_it)).unwrap_or(0))
    };
    module(&[
        section(1, list([vec![0x60, 0, 0], vec![0x60, 1, 0x7f, 0]])),
        section(2, list(imports.iter().map(import).chain([memory, table]))),
        section(3, list(functions.iter().map(|function| type_of(function)))),
        section(10, code),
        section(11, data),
        custom_section("linking", linking(&symbols, &segments, &index_of)),
        custom_section("reloc.CODE", [number(CODE_SECTION), code_relocations].concat()),
        custom_section("reloc.DATA", [number(DATA_SECTION), data_relocations].concat()),
    ])
}

/// The code or the data section, and its relocations.
fn contents(definitions: &[&Symbol], symbols: &[Symbol]) -> (Vec<u8>, Vec<u8>) {
    let mut bytes = number(definitions.len());
    let mut relocations = Vec::new();
    for definition in definitions {
        // A body starts with its number of locals, and data with a word of its own.
        let mut body = vec![0; if definition.is_function { 1 } else { 4 }];
        let mut places = Vec::new();
        for used in &definition.uses {
            let (opcode, kind) = match (definition.is_function, used.as_bytes()[0]) {
                (true, b'&') => (Some(0x41), 1),
                (true, b'*') => (Some(0x41), 4),
                (true, _) => (Some(0x10), 0),
                (false, b'*') => (None, 5),
                (false, _) => (None, 2),
            };
            body.extend(opcode);
            places.push((kind, body.len(), used));
            body.extend(if definition.is_function {
                &PADDED_ZERO[..]
            } else {
                &[0; 4]
            });
        }
        if definition.is_function {
            body.push(0x0b);
        } else {
            bytes.extend([0, 0x41, 0, 0x0b]);
        }
        bytes.extend(number(body.len()));
        for (kind, offset, used) in places {
            let symbol = symbols
                .iter()
                .position(|symbol| symbol.name == name_in(used))
                .unwrap();
            let addend = if used.starts_with('*') {
                vec![0]
            } else {
                Vec::new()
            };
            relocations.push([vec![kind], number(bytes.len() + offset), number(symbol), addend].concat());
        }
        bytes.extend(body);
    }
    (bytes, list(relocations))
}

fn linking(symbols: &[Symbol], segments: &[&Symbol], index_of: &dyn Fn(&Symbol) -> Vec<u8>) -> Vec<u8> {
    let entry = |symbol: &Symbol| {
        let flags = FLAGS
            .iter()
            .filter(|(word, _)| symbol.has(word))
            .map(|(_, flag)| flag);
        let flags = number(flags.sum::<usize>() | if symbol.is_defined { 0 } else { UNDEFINED });
        let (name, index) = (sized(symbol.name), index_of(symbol));
        match (symbol.is_function, symbol.is_defined) {
            (true, false) if !symbol.has("imported") => [vec![0], flags, index].concat(),
            (true, _) => [vec![0], flags, index, name].concat(),
            (false, false) => [vec![1], flags, name].concat(),
            (false, true) => [
                vec![1],
                flags,
                name,
                index,
                vec![0],
                number(4 + 4 * symbol.uses.len()),
            ]
            .concat(),
        }
    };
    let segment = |data: &&Symbol| {
        let flags = if data.has("retain") { 4 } else { 0 };
        [sized(format!(".data.{}", data.name)), vec![2, flags]].concat()
    };
    let init_functions = symbols
        .iter()
        .enumerate()
        .filter(|(_, symbol)| symbol.has("init"));
    let init_functions = init_functions.map(|(index, _)| [number(100), number(index)].concat());
    let mut comdats: Vec<&str> = symbols.iter().filter_map(Symbol::comdat).collect();
    comdats.sort_unstable();
    comdats.dedup();
    let comdat = |name: &&str| {
        let members = symbols.iter().filter(|symbol| symbol.comdat() == Some(name));
        let members = members.map(|member| [vec![u8::from(member.is_function)], index_of(member)].concat());
        [sized(name), vec![0], list(members)].concat()
    };
    let subsections = [
        section(8, list(symbols.iter().map(entry))),
        section(5, list(segments.iter().map(segment))),
        section(6, list(init_functions)),
        section(7, list(comdats.iter().map(comdat))),
    ];
    [vec![2], subsections.concat()].concat()
}
