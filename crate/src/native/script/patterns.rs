//! Input section descriptions, such as `KEEP(*crt0.o(.init .init.*))`. Mirrors `readInputSectionDescription` in lld.

use std::sync::Arc;

use object::elf;

use super::expression::number;
use super::layout::{ObjectName, Rule};
use super::lexer::{Lexer, Mode, unquote};
use crate::base::glob::Glob;
use crate::diagnostic::{Result, ScriptSyntax};

const SORTS: [&str; 6] = [
    "SORT",
    "SORT_BY_NAME",
    "SORT_BY_ALIGNMENT",
    "SORT_BY_INIT_PRIORITY",
    "SORT_NONE",
    "REVERSE",
];

pub enum Selection {
    Sections(Description),
    /// The sections of the class that has this name.
    Class(String),
}

pub struct Description {
    pub rule: Rule,
    pub keep: bool,
    pub file: FilePattern,
    pub flags: FlagTest,
    pub sections: Vec<SectionPattern>,
}

pub struct SectionPattern {
    pub text: String,
    /// From the `EXCLUDE_FILE` before it.
    pub excluded_files: Arc<[FilePattern]>,
}

#[derive(Default)]
pub struct FlagTest {
    with: u64,
    without: u64,
}

impl FlagTest {
    pub fn accepts(&self, flags: u64) -> bool {
        flags & self.with == self.with && flags & self.without == 0
    }
}

pub struct FilePattern {
    /// Without the colon that gave the scope.
    text: String,
    /// Absent if the text was in quotes, which makes it plain.
    glob: Option<Glob>,
    scope: Scope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// The pattern is for `file.o` or `archive.a:member.o`.
    Any,
    /// `archive.a:`
    Archive,
    /// `:file.o`
    OutsideArchives,
}

impl FilePattern {
    fn new(token: &str) -> Self {
        match (token.strip_suffix(':'), token.strip_prefix(':')) {
            (Some(archive), _) => Self::in_scope(archive, Scope::Archive),
            (_, Some(file)) => Self::in_scope(file, Scope::OutsideArchives),
            _ => Self::in_scope(token, Scope::Any),
        }
    }

    fn in_scope(token: &str, scope: Scope) -> Self {
        let text = unquote(token);
        let glob = (text == token).then(|| Glob::new(text.as_bytes()));
        Self {
            text: text.to_owned(),
            glob,
            scope,
        }
    }

    pub fn matches(&self, object: ObjectName) -> bool {
        if self.text == "*" && self.glob.is_some() {
            return true;
        }
        match (self.scope, object.archive) {
            (Scope::Archive, archive) => self.matches_text(archive.unwrap_or_default()),
            (Scope::OutsideArchives, Some(_)) => false,
            (Scope::Any, Some(archive)) => self.matches_text(&format!("{archive}:{}", object.name)),
            (_, None) => self.matches_text(object.name),
        }
    }

    /// The part that is for a path, unless it starts with a star and so matches in any folder.
    pub fn anchored_path(&self) -> Option<&str> {
        let path = self.text.split(':').next()?;
        (!path.starts_with('*')).then_some(path)
    }

    fn matches_text(&self, text: &str) -> bool {
        match &self.glob {
            Some(glob) => glob.matches(text.as_bytes()),
            None => self.text == text,
        }
    }
}

pub fn read_selection(lexer: &mut Lexer) -> Result<Selection> {
    let origin = lexer.origin()?;
    let start = lexer.offset()?;
    let keep = lexer.eat("KEEP")?;
    if keep {
        lexer.expect("(")?;
    }
    let flags = if lexer.eat("INPUT_SECTION_FLAGS")? {
        read_flags(lexer)?
    } else {
        FlagTest::default()
    };
    if lexer.eat("CLASS")? {
        let class = lexer.name_in_parentheses()?.to_owned();
        if keep {
            lexer.expect(")")?;
        }
        return Ok(Selection::Class(class));
    }

    // Before the file's pattern, lld takes `EXCLUDE_FILE(…)` for a description of its own, which matches nothing.
    read_exclusions(lexer)?;
    let file = read_file_pattern(lexer)?;
    let sections = if lexer.eat("(")? {
        read_section_patterns(lexer)?
    } else {
        vec![SectionPattern {
            text: "*".to_owned(),
            excluded_files: Arc::default(),
        }]
    };
    if keep {
        lexer.expect(")")?;
    }
    let rule = Rule {
        origin,
        text: lexer.text_since(start),
    };
    Ok(Selection::Sections(Description {
        rule,
        keep,
        file,
        flags,
        sections,
    }))
}

fn read_file_pattern(lexer: &mut Lexer) -> Result<FilePattern> {
    let is_sorted = eat_sort(lexer)?;
    let pattern = FilePattern::new(lexer.word(Mode::Names, ScriptSyntax::FilePattern)?);
    if is_sorted {
        lexer.expect(")")?;
    }
    Ok(pattern)
}

/// Reads up to the parenthesis that closes the list. Sorting changes nothing here, but it ends an exclusion.
fn read_section_patterns(lexer: &mut Lexer) -> Result<Vec<SectionPattern>> {
    let mut patterns = Vec::new();
    let mut excluded_files = Arc::default();
    let mut open_lists = 1;
    while open_lists > 0 {
        if !lexer.goes_on_until(")")? {
            open_lists -= 1;
            excluded_files = Arc::default();
        } else if eat_sort(lexer)? {
            open_lists += 1;
            excluded_files = Arc::default();
        } else if let Some(files) = read_exclusions(lexer)? {
            excluded_files = files.into();
        } else if !lexer.eat(",")? {
            let text = unquote(lexer.word(Mode::Names, ScriptSyntax::SectionPattern)?).to_owned();
            patterns.push(SectionPattern {
                text,
                excluded_files: Arc::clone(&excluded_files),
            });
        }
    }
    Ok(patterns)
}

/// Takes `SORT(` or the like, if that is next.
fn eat_sort(lexer: &mut Lexer) -> Result<bool> {
    let is_next = SORTS.contains(&lexer.peek(Mode::Names)?);
    if is_next {
        lexer.next(Mode::Names)?;
        lexer.expect("(")?;
    }
    Ok(is_next)
}

fn read_exclusions(lexer: &mut Lexer) -> Result<Option<Vec<FilePattern>>> {
    if !lexer.eat("EXCLUDE_FILE")? {
        return Ok(None);
    }
    lexer.expect("(")?;
    let mut files = Vec::new();
    while lexer.goes_on_until(")")? {
        let token = lexer.word(Mode::Names, ScriptSyntax::FilePattern)?;
        files.push(FilePattern::in_scope(token, Scope::Any));
    }
    Ok(Some(files))
}

/// `(SHF_ALLOC & !SHF_WRITE)`
fn read_flags(lexer: &mut Lexer) -> Result<FlagTest> {
    let mut test = FlagTest::default();
    lexer.expect("(")?;
    loop {
        let bits = if lexer.eat("!")? {
            &mut test.without
        } else {
            &mut test.with
        };
        let name = unquote(lexer.peek(Mode::Expression)?);
        *bits |= flag_named(name).ok_or_else(|| lexer.unexpected(ScriptSyntax::SectionFlag))?;
        lexer.next(Mode::Expression)?;
        if !lexer.eat("&")? {
            lexer.expect(")")?;
            return Ok(test);
        }
    }
}

fn flag_named(name: &str) -> Option<u64> {
    let flag = match name {
        "SHF_WRITE" => elf::SHF_WRITE,
        "SHF_ALLOC" => elf::SHF_ALLOC,
        "SHF_EXECINSTR" => elf::SHF_EXECINSTR,
        "SHF_MERGE" => elf::SHF_MERGE,
        "SHF_STRINGS" => elf::SHF_STRINGS,
        "SHF_INFO_LINK" => elf::SHF_INFO_LINK,
        "SHF_LINK_ORDER" => elf::SHF_LINK_ORDER,
        "SHF_OS_NONCONFORMING" => elf::SHF_OS_NONCONFORMING,
        "SHF_GROUP" => elf::SHF_GROUP,
        "SHF_TLS" => elf::SHF_TLS,
        "SHF_COMPRESSED" => elf::SHF_COMPRESSED,
        "SHF_EXCLUDE" => elf::SHF_EXCLUDE,
        "SHF_ARM_PURECODE" | "SHF_AARCH64_PURECODE" => elf::SectionFlags(0x2000_0000),
        _ => return number(name),
    };
    Some(flag.0)
}
