//! The symbols that are roots by their names, or because the output exports them.

use crate::base::Format;
use crate::diagnostic::{InputFindingKind, NativeFinding};
use crate::liveness::{LinkerRoot, ScriptLine};
use crate::native::Wishes;
use crate::native::invocation::Invocation;
use crate::native::model::{
    Definition, Global, GlobalFlags, Link, LinkFinding, Resolution, Root, Target, Visibility,
};
use crate::native::options::Options;

#[derive(Clone)]
pub struct Named {
    pub name: Vec<u8>,
    reason: LinkerRoot,
    line: Option<ScriptLine>,
}

impl Named {
    pub fn new(name: &[u8], reason: LinkerRoot, line: Option<&ScriptLine>) -> Self {
        Self {
            name: name.to_vec(),
            reason,
            line: line.cloned(),
        }
    }
}

/// False for loose files if neither the user nor a script says where the program starts.
pub fn are_given(invocation: &Invocation, wishes: &Wishes) -> bool {
    let Invocation { options, scripts, .. } = invocation;
    let by_option = options.entry.is_some() || !options.undefined.is_empty();
    let by_script = scripts.entry.is_some() || !scripts.externs.is_empty() || scripts.layout.keeps_anything();
    wishes.is_recorded || wishes.keep.is_some() || by_option || by_script
}

pub fn add_named(link: &mut Link, named: &[Named], invocation: &Invocation) {
    let resolution = &link.resolution;
    for root in named {
        let global = resolution.bound(&root.name);
        let definition = global.map(|global| resolution.globals[global].definition);
        let is_defined = matches!(
            definition,
            Some(Definition::Object(_) | Definition::Assigned | Definition::Shared(_))
        );
        if let Some(global) = global.filter(|_| is_defined) {
            link.roots.push(Root {
                target: Target::Global(global),
                reason: root.reason,
                line: root.line.clone(),
            });
        } else if root.reason == LinkerRoot::Entry && is_entry_missed(root, invocation) {
            link.findings.push(LinkFinding {
                kind: InputFindingKind::Native(NativeFinding::MissingEntry),
                subject: String::from_utf8_lossy(&root.name).into_owned(),
                file: None,
            });
        }
    }
}

/// An entry may also be an address, and need not exist unless it is named.
fn is_entry_missed(entry: &Named, invocation: &Invocation) -> bool {
    let is_named = invocation.options.entry.is_some() || entry.line.is_some();
    is_named && !entry.name.first().is_some_and(u8::is_ascii_digit)
}

/// Whether the output has a table of dynamic symbols.
pub fn is_dynamic(options: &Options, resolution: &Resolution) -> bool {
    let mut formats = resolution.files.iter().map(|file| file.object().format);
    options.shared || options.pie || formats.any(|format| format == Format::SharedLibrary)
}

/// See `parseVersionAndComputeIsPreemptible` in lld's ELF/Symbols.cpp.
pub fn add_exported(link: &mut Link, invocation: &Invocation, wishes: &Wishes) {
    let Invocation { options, scripts, .. } = invocation;
    let resolution = &link.resolution;
    let of_all = if options.shared || options.export_dynamic && is_dynamic(options, resolution) {
        Some(LinkerRoot::ExportedWithAll)
    } else {
        (!are_given(invocation, wishes)).then_some(LinkerRoot::Visible)
    };
    for (id, global) in resolution.globals.entries() {
        let Some(name) = exportable_name(resolution, global, options) else {
            continue;
        };
        let reason = if of_all.is_some() {
            of_all
        } else if global.flags.contains(GlobalFlags::SEEN_BY_LIBRARY) {
            Some(LinkerRoot::ExportedToLibrary)
        } else {
            scripts
                .dynamic_list
                .matches(name)
                .then_some(LinkerRoot::ExportedByName)
        };
        if let Some(reason) = reason.filter(|_| !scripts.versions.localizes(name)) {
            link.roots.push(Root {
                target: Target::Global(id),
                reason,
                line: None,
            });
        }
    }
}

/// With its version, if it is a definition that is neither hidden nor from an excluded library.
fn exportable_name<'a>(
    resolution: &'a Resolution,
    global: &'a Global,
    options: &Options,
) -> Option<&'a [u8]> {
    match global.definition {
        _ if global.visibility == Visibility::Hidden => None,
        Definition::Assigned => Some(&global.name),
        _ if !global.flags.intersects(
            GlobalFlags::NOT_OMITTABLE | GlobalFlags::IN_MACHINE_CODE | GlobalFlags::SEEN_BY_LIBRARY,
        ) =>
        {
            None
        }
        Definition::Object(symbol) => {
            let file = &resolution.files[symbol.file];
            let is_excluded = !options.exclude_libs.is_empty()
                && file
                    .input
                    .archive()
                    .is_some_and(|archive| options.excludes_library(archive));
            (!is_excluded).then(|| file.object().symbol_name(symbol.symbol))
        }
        _ => None,
    }
}
