//! Writes random modules with typed pointers, which every LLVM reads.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const TYPES: usize = 8;
const VARIABLES: usize = 7;
const UNNAMED_VARIABLES: usize = 3;
const FUNCTIONS: usize = 7;
const COMDATS: usize = 3;

/// Those that can be discarded come up more often.
const LINKAGES: [&str; 7] = [
    "",
    "weak",
    "internal",
    "internal",
    "private",
    "linkonce_odr",
    "linkonce_odr",
];

const CONSTRUCTOR_TYPE: &str = "{ i32, void ()*, i8* }";

const DEBUG_INFO: &str = r#"declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
"#;

pub struct Module {
    pub text: String,
    /// The references that keep their target alive, as the names of both ends.
    pub references: Vec<(String, String)>,
}

pub fn generate(seed: u32) -> Module {
    let mut generator = Generator {
        random: TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)),
        text: String::new(),
        array_fields: Vec::new(),
        variable_types: Vec::new(),
        owner: None,
        references: Vec::new(),
    };
    generator.write_types_and_comdats();
    for index in 0..VARIABLES {
        generator.write_variable(index);
    }
    generator.write_alias();
    generator.write_constructors();
    for index in 0..FUNCTIONS {
        generator.write_function(index);
    }
    generator.write_named_metadata();
    Module {
        text: generator.text + DEBUG_INFO,
        references: generator.references,
    }
}

struct Generator {
    random: TestRng,
    text: String,
    /// The second field of each struct type.
    array_fields: Vec<String>,
    /// The index of each variable's struct type.
    variable_types: Vec<usize>,
    /// The definition that is being written. `None` where a reference keeps nothing alive for certain.
    owner: Option<String>,
    references: Vec<(String, String)>,
}

impl Generator {
    fn write_types_and_comdats(&mut self) {
        for index in 0..TYPES {
            let element = match self.below(3) {
                0 if index > 0 => format!("%T{}", self.below(index)),
                1 => format!("%T{}*", self.below(TYPES)),
                _ => "i16".to_owned(),
            };
            let array = format!("[0 x {element}]");
            self.write_line(format!("%T{index} = type {{ i8*, {array} }}"));
            self.array_fields.push(array);
        }
        for index in 0..COMDATS {
            self.write_line(format!("$c{index} = comdat any"));
        }
        for _ in 0..VARIABLES {
            let ty = self.below(TYPES);
            self.variable_types.push(ty);
        }
    }

    fn write_variable(&mut self, index: usize) {
        let name = variable_name(index);
        self.owner = Some(name.clone());
        let linkage = self.linkage();
        let initializer = self.struct_constant(self.variable_types[index]);
        let mut line = format!("{name} = {linkage} global {initializer}");
        if self.one_in(4) {
            line += &format!(", {}", self.comdat());
        }
        if self.one_in(4) {
            line += &format!(", !note !{{{}}}", self.metadata_value());
        }
        self.write_line(line);
    }

    fn write_alias(&mut self) {
        let linkage = if self.one_in(2) { "internal" } else { "" };
        let target = self.function_name();
        self.write_line(format!("@alias = {linkage} alias void (), void ()* {target}"));
        self.references.push(("@alias".to_owned(), target));
    }

    fn write_constructors(&mut self) {
        if self.one_in(2) {
            return;
        }
        self.owner = None;
        let mut entries = Vec::new();
        for _ in 0..3 {
            let priority = if self.one_in(4) { 1 } else { 65_535 };
            let function = self.function_name();
            let key = self.pointer();
            entries.push(format!(
                "{CONSTRUCTOR_TYPE} {{ i32 {priority}, void ()* {function}, {key} }}"
            ));
        }
        let entries = entries.join(", ");
        self.write_line(format!(
            "@llvm.global_ctors = appending global [3 x {CONSTRUCTOR_TYPE}] [{entries}]"
        ));
    }

    fn write_function(&mut self, index: usize) {
        self.owner = Some(format!("@f{index}"));
        let linkage = self.linkage();
        let comdat = if self.one_in(4) {
            self.comdat()
        } else {
            String::new()
        };
        let scope = format!("!2{index}");
        let local = format!("!3{index}");
        self.write_line(format!(
            "define {linkage} void @f{index}() {comdat} !dbg {scope} {{"
        ));
        for _ in 0..self.below(3) {
            let instruction = self.instruction(&scope, &local);
            self.write_line(format!("  {instruction}"));
        }
        self.write_line("  ret void\n}".to_owned());
        self.write_line(format!(
            "{scope} = distinct !DISubprogram(type: !3, spFlags: DISPFlagDefinition, unit: !0)"
        ));
        self.write_line(format!("{local} = !DILocalVariable(scope: {scope})"));
    }

    fn write_named_metadata(&mut self) {
        self.write_line("!notes = !{!10, !11, !12}".to_owned());
        for node in ["!10", "!11"] {
            let value = self.metadata_value();
            self.write_line(format!("{node} = distinct !{{{value}}}"));
        }
        let value = self.metadata_value();
        self.write_line(format!(
            "!12 = !DITemplateValueParameter(name: \"p\", value: {value})"
        ));
    }

    fn instruction(&mut self, scope: &str, local: &str) -> String {
        let debug_value = |value: String| {
            let arguments = format!("metadata {value}, metadata {local}, metadata !DIExpression()");
            format!("call void @llvm.dbg.value({arguments}), !dbg !DILocation(scope: {scope})")
        };
        match self.below(6) {
            0 => format!("alloca %T{}", self.below(TYPES)),
            1 => format!("fence seq_cst, !note !{{{}}}", self.metadata_value()),
            2 => debug_value(self.metadata_value()),
            3 => debug_value(format!("!DIArgList({})", self.metadata_value())),
            _ => format!("store i8 0, {}", self.pointer()),
        }
    }

    fn struct_constant(&mut self, ty: usize) -> String {
        let pointer = self.pointer();
        format!(
            "%T{ty} {{ {pointer}, {} zeroinitializer }}",
            self.array_fields[ty]
        )
    }

    /// A constant of type `i8*`.
    fn pointer(&mut self) -> String {
        let (ty, name) = match self.below(5) {
            0 => return "i8* null".to_owned(),
            1 | 2 => ("void ()".to_owned(), self.function_name()),
            _ => {
                let index = self.below(VARIABLES);
                (format!("%T{}", self.variable_types[index]), variable_name(index))
            }
        };
        if let Some(owner) = &self.owner {
            self.references.push((owner.clone(), name.clone()));
        }
        if !self.one_in(3) {
            return format!("i8* bitcast ({ty}* {name} to i8*)");
        }
        let element = format!("%T{}", self.below(TYPES));
        let base = format!("{element}* bitcast ({ty}* {name} to {element}*)");
        let index = self.below(2);
        format!("i8* bitcast ({element}* getelementptr ({element}, {base}, i32 {index}) to i8*)")
    }

    fn metadata_value(&mut self) -> String {
        // Metadata keeps nothing alive.
        let owner = self.owner.take();
        let variable = self.below(VARIABLES);
        let ty = self.variable_types[variable];
        let value = match self.below(4) {
            0 => format!("%T{ty}* {}", variable_name(variable)),
            1 => format!("%T{ty} undef"),
            2 => self.struct_constant(ty),
            _ => self.pointer(),
        };
        self.owner = owner;
        value
    }

    fn function_name(&mut self) -> String {
        format!("@f{}", self.below(FUNCTIONS))
    }

    fn linkage(&mut self) -> &'static str {
        LINKAGES[self.below(LINKAGES.len())]
    }

    fn comdat(&mut self) -> String {
        format!("comdat($c{})", self.below(COMDATS))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn write_line(&mut self, line: String) {
        self.text += &line;
        self.text.push('\n');
    }
}

fn variable_name(index: usize) -> String {
    if index < UNNAMED_VARIABLES {
        format!("@{index}")
    } else {
        format!("@v{index}")
    }
}
