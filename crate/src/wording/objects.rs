//! The rows of a link's tree of archives, objects, sections and symbols.

use super::diagnostics::kind_of_link_input;
use super::grammar::grouped;
use super::short_name;
use crate::base::{file_name, split_member};
use crate::liveness::{ModuleLinking, SectionStatus};
use crate::query::Analysis;
use crate::query::objects::Part;

pub struct RowText {
    pub name: String,
    /// A few words after the name.
    pub detail: String,
    /// The name with its folders, or as the toolchain prints it.
    pub full_name: String,
}

pub fn row(analysis: &Analysis, part: Part) -> RowText {
    match part {
        Part::Archive {
            first_module,
            members,
            loaded,
        } => {
            let module = analysis.names.module_name(first_module);
            let (archive, _) = split_member(&module);
            RowText {
                name: file_name(archive).to_owned(),
                detail: format!("{} of {} loaded", grouped(loaded as u64), grouped(members as u64)),
                full_name: archive.to_owned(),
            }
        }
        Part::Module(module) => {
            let full_name = analysis.names.module_name(module);
            let (file, member) = split_member(&full_name);
            RowText {
                name: file_name(member.unwrap_or(file)).to_owned(),
                detail: about_module(analysis, module).to_owned(),
                full_name,
            }
        }
        Part::Section { section, .. } => {
            let is_discarded = section.status == SectionStatus::Discarded;
            RowText {
                name: short_name(section.name),
                detail: if is_discarded { "discarded" } else { "" }.to_owned(),
                full_name: short_name(section.name),
            }
        }
        Part::Symbol(symbol, section) => RowText {
            name: analysis.names.label(symbol),
            detail: section
                .map(|section| short_name(section.name))
                .unwrap_or_default(),
            full_name: analysis.names.printed(symbol),
        },
    }
}

fn about_module(analysis: &Analysis, module: usize) -> &'static str {
    let program = analysis.program();
    if matches!(program.module_linking(module), ModuleLinking::NotExtracted) {
        return "never loaded";
    }
    kind_of_link_input(program.sources()[module].format)
}
