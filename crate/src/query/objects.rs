//! The modules of a link as a tree: archives, their members, sections and symbols.

use foldhash::HashSet;

use super::Analysis;
use crate::base::split_member;
use crate::liveness::{ItemId, ModuleLinking, SectionStatus, SectionVerdict, Status};

/// A tree is a list of these in pre-order.
pub struct Node<'a> {
    pub depth: u32,
    pub part: Part<'a>,
    /// Whether any of it is in the output.
    pub is_kept: bool,
    /// In bytes, as the object gives them. For an archive or a module, of what is kept.
    pub size: u64,
    /// Whether the next node is inside it.
    pub is_branch: bool,
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Archive {
        first_module: usize,
        members: usize,
        loaded: usize,
    },
    Module(usize),
    /// `index` counts within the module.
    Section {
        section: SectionVerdict<'a>,
        index: usize,
    },
    /// A symbol that has a section to itself stands for that too.
    Symbol(ItemId, Option<SectionVerdict<'a>>),
}

/// What one module holds.
#[derive(Default, Clone)]
struct Contents<'a> {
    sections: Vec<SectionVerdict<'a>>,
    /// The definitions that are in none of the sections.
    other_symbols: Vec<ItemId>,
}

/// `modules` are indexes into the program's sources, in order.
pub fn tree<'a>(analysis: &'a Analysis, modules: &[usize]) -> Vec<Node<'a>> {
    let sources = analysis.program().sources();
    let archive_of = |module: usize| match split_member(&sources[module].name) {
        (archive, Some(_)) => Some(archive),
        (_, None) => None,
    };
    let mut builder = Builder {
        analysis,
        contents: contents_of_modules(analysis),
        nodes: Vec::new(),
    };
    for run in
        modules.chunk_by(|&one, &next| archive_of(one).is_some() && archive_of(one) == archive_of(next))
    {
        match archive_of(run[0]) {
            Some(_) => builder.add_archive(run),
            None => builder.add_module(run[0], 0),
        }
    }
    builder.nodes
}

fn contents_of_modules(analysis: &Analysis) -> Vec<Contents<'_>> {
    let program = analysis.program();
    let mut contents = vec![Contents::default(); program.sources().len()];
    let mut in_a_section: HashSet<ItemId> = HashSet::default();
    for section in analysis.collection().sections() {
        in_a_section.extend(section.symbols.ids::<ItemId>());
        // Compilers emit an empty `.text` beside those of the functions.
        if section.size > 0 || !section.symbols.range().is_empty() {
            contents[section.module].sections.push(section);
        }
    }
    for symbol in analysis.counts().symbols() {
        if !in_a_section.contains(&symbol) && !program.item(symbol).is_declaration() {
            contents[analysis.names.module_of(symbol)]
                .other_symbols
                .push(symbol);
        }
    }
    contents
}

struct Builder<'a> {
    analysis: &'a Analysis,
    contents: Vec<Contents<'a>>,
    nodes: Vec<Node<'a>>,
}

impl<'a> Builder<'a> {
    /// The members that are loaded come first, since a C library has thousands that are not.
    fn add_archive(&mut self, members: &[usize]) {
        let is_loaded = |&module: &usize| {
            !matches!(
                self.analysis.program().module_linking(module),
                ModuleLinking::NotExtracted
            )
        };
        let (loaded, others): (Vec<usize>, Vec<usize>) = members.iter().copied().partition(is_loaded);
        let part = Part::Archive {
            first_module: members[0],
            members: members.len(),
            loaded: loaded.len(),
        };
        let archive = self.push(0, part, false, 0);
        for module in loaded.into_iter().chain(others) {
            self.add_module(module, 1);
        }
        self.sum_up(archive);
    }

    fn add_module(&mut self, module: usize, depth: u32) {
        let node = self.push(depth, Part::Module(module), false, 0);
        let mut contents = std::mem::take(&mut self.contents[module]);
        // Tables for unwinding would otherwise stand between all the functions.
        contents
            .sections
            .sort_by_key(|section| section.symbols.range().is_empty());
        for (index, section) in contents.sections.into_iter().enumerate() {
            self.add_section(section, index, depth + 1);
        }
        for symbol in contents.other_symbols {
            self.add_symbol(symbol, depth + 1);
        }
        self.sum_up(node);
    }

    fn add_section(&mut self, section: SectionVerdict<'a>, index: usize, depth: u32) {
        let is_kept = section.status == SectionStatus::Alive;
        let symbols: Vec<ItemId> = section.symbols.ids().collect();
        if let [symbol] = symbols[..] {
            self.push(depth, Part::Symbol(symbol, Some(section)), is_kept, section.size);
            return;
        }
        let node = self.push(depth, Part::Section { section, index }, is_kept, section.size);
        self.nodes[node].is_branch = !symbols.is_empty();
        for symbol in symbols {
            self.add_symbol(symbol, depth + 1);
        }
    }

    fn add_symbol(&mut self, symbol: ItemId, depth: u32) {
        let is_kept = self.analysis.liveness.status(symbol) == Status::Alive;
        let stated = self.analysis.program().machine_symbol(symbol);
        let size = stated.and_then(|stated| stated.size).unwrap_or(0);
        self.push(depth, Part::Symbol(symbol, None), is_kept, size);
    }

    fn push(&mut self, depth: u32, part: Part<'a>, is_kept: bool, size: u64) -> usize {
        self.nodes.push(Node {
            depth,
            part,
            is_kept,
            size,
            is_branch: false,
        });
        self.nodes.len() - 1
    }

    /// Completes a node once all that is inside it has been added.
    fn sum_up(&mut self, index: usize) {
        let Some((node, inside)) = self.nodes[index..].split_first_mut() else {
            return;
        };
        node.is_branch = !inside.is_empty();
        let child_depth = node.depth + 1;
        for child in inside
            .iter()
            .filter(|child| child.depth == child_depth && child.is_kept)
        {
            node.is_kept = true;
            node.size = node.size.saturating_add(child.size);
        }
    }
}
