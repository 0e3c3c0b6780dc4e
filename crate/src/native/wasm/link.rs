//! Resolves symbols in wasm-ld's order. See `LinkerDriver::linkerMain` in lld's wasm/Driver.cpp.

use bytes::Bytes;

use super::object::{self, Settings};
use super::output;
use super::roots::{self, Demands};
use super::signatures::{self, Verdict};
use super::stubs::{self, Stub};
use crate::base::{Format, spell};
use crate::diagnostic::{InputFindingKind, NativeFinding, Result};
use crate::native::invocation::Invocation;
use crate::native::model::{
    Asker, Definition, GlobalFlags, GlobalId, InputFile, Link, LinkFinding, Object, Resolution, SectionFlags,
    Sweep, Visibility,
};
use crate::native::options::Options;
use crate::native::resolver::Resolver;
use crate::native::{Wishes, foreign};

const CALL_CTORS: &str = "__wasm_call_ctors";
const CALL_DTORS: &str = "__wasm_call_dtors";

/// What wasm-ld defines, or has the host provide, if no input does.
const PROVIDED: [&str; 18] = [
    CALL_CTORS,
    "__data_end",
    "__dso_handle",
    "__global_base",
    "__heap_base",
    "__heap_end",
    "__indirect_function_table",
    "__memory_base",
    "__stack_high",
    "__stack_low",
    "__stack_pointer",
    "__table_base",
    "__tls_align",
    "__tls_base",
    "__tls_size",
    "__wasm_apply_data_relocs",
    "__wasm_first_page_end",
    "__wasm_init_tls",
];

/// What reads each object or library of a link.
pub fn reader(invocation: &Invocation) -> impl Fn(Bytes) -> Result<Object> + Sync {
    let settings = settings(&invocation.options, &stubs_of(invocation));
    move |bytes| {
        if bytes.starts_with(stubs::MAGIC) {
            return Ok(Object::empty(Format::SharedLibrary, bytes));
        }
        object::read(&bytes, &settings)
    }
}

pub fn link(invocation: &Invocation, files: Vec<InputFile>, wishes: &Wishes) -> Result<Link> {
    let options = &invocation.options;
    let mut resolver = Resolver::default();
    for file in files {
        resolver.add(file);
    }
    let mut demands = demand(&mut resolver, options);
    load_kept(&mut resolver, wishes);
    let for_rustc = foreign::extract_for_rustc(&mut resolver, wishes);
    foreign::extract_runtime_calls(&mut resolver);
    for name in &options.wrap {
        wrap(&mut resolver, name);
    }
    foreign::extract_generated_calls(&mut resolver, wishes)?;
    demands.needed_by_host = take_stubs(&mut resolver, &stubs_of(invocation));
    provide(&mut resolver);
    let verdicts = signatures::settle(resolver.resolution(), resolver.trail());
    let mut findings = trap_mismatches(&mut resolver, &verdicts);
    let trapped = verdicts.iter().filter(|verdict| verdict.is_name_trapped);
    demands.trapped = trapped.map(|verdict| verdict.global).collect();

    let resolution = resolver.finish();
    findings.extend(missing_names(&resolution, options, wishes));
    let (mut roots, ties) = roots::find(&resolution, options, &demands, wishes);
    roots.extend(for_rustc);
    Ok(Link {
        output: output::describe(&resolution),
        resolution,
        roots,
        ties,
        sweep: if options.gc_sections {
            Sweep::Removes
        } else {
            Sweep::Off
        },
        reports_undefined: !options.allow_undefined,
        reports_duplicates: !options.allow_multiple_definition,
        findings,
        ..Link::default()
    })
}

fn settings<'a>(options: &'a Options, stubs: &[Stub<'a>]) -> Settings<'a> {
    let allowed = options.wasm.allowed_undefined.iter().map(String::as_str);
    Settings {
        merges_strings: options.optimize > 0,
        writes_zeros: options.emit_relocs || options.relocatable,
        imports_undefined_functions: options.wasm.import_undefined,
        imported: allowed.chain(stubs.iter().map(|stub| stub.import)).collect(),
    }
}

fn stubs_of(invocation: &Invocation) -> Vec<Stub<'_>> {
    let inputs = invocation.inputs.iter();
    inputs.flat_map(|input| stubs::read(&input.file.bytes)).collect()
}

/// Unlike ld.lld, wasm-ld looks for the names in its options after all files, and makes none up.
fn need(resolver: &mut Resolver, name: &str) -> Option<GlobalId> {
    resolver.resolution().find(name.as_bytes())?;
    Some(resolver.need(name.as_bytes(), Asker::User))
}

fn entry_name(options: &Options) -> Option<&str> {
    match &options.entry {
        _ if options.no_entry => None,
        None if options.shared || options.relocatable => None,
        entry => Some(entry.as_deref().unwrap_or("_start")),
    }
}

fn demand(resolver: &mut Resolver, options: &Options) -> Demands {
    let exports = options
        .wasm
        .exports_if_defined
        .iter()
        .chain(&options.wasm.exports);
    let named: Vec<&str> = options
        .undefined
        .iter()
        .chain(exports)
        .map(String::as_str)
        .collect();
    let entry = entry_name(options);
    for name in &named {
        need(resolver, name);
    }
    let mut demands = Demands {
        entry: entry.and_then(|name| need(resolver, name)),
        ..Demands::default()
    };
    // If nothing else calls the constructors, wasm-ld wraps each export in calls of both lists.
    let resolution = resolver.resolution();
    let is_used = |global: GlobalId| {
        resolution.globals[global]
            .flags
            .contains(GlobalFlags::IN_MACHINE_CODE)
    };
    let calls_constructors = resolution.find(CALL_CTORS.as_bytes()).is_some_and(is_used)
        || named.contains(&CALL_CTORS)
        || entry == Some(CALL_CTORS);
    if !calls_constructors && !options.shared && !options.relocatable {
        demands.destructors = need(resolver, CALL_DTORS);
    }
    demands
}

/// The collector makes roots of the symbols that the user wants kept, but their members must be loaded first.
fn load_kept(resolver: &mut Resolver, wishes: &Wishes) {
    let globals = resolver.resolution().globals.iter();
    let lazy = globals.filter(|global| matches!(global.definition, Definition::Lazy(_)));
    let kept = lazy.filter(|global| wishes.keeps(&global.name));
    let names: Vec<Bytes> = kept.map(|global| global.name.clone()).collect();
    for name in names {
        resolver.need(&name, Asker::User);
    }
}

/// The entry and the exports that nothing defines. Loose objects need have no `_start`.
fn missing_names(resolution: &Resolution, options: &Options, wishes: &Wishes) -> Vec<LinkFinding> {
    let is_missing = |name: &&str| {
        let definition = resolution
            .bound(name.as_bytes())
            .map(|global| resolution.globals[global].definition);
        matches!(definition, None | Some(Definition::Undefined)) && !PROVIDED.contains(name)
    };
    let entry = entry_name(options).filter(|_| wishes.is_recorded || options.entry.is_some());
    let exports = options
        .wasm
        .exports
        .iter()
        .map(String::as_str)
        .filter(|_| !options.allow_undefined);
    let entry = entry
        .filter(is_missing)
        .map(|name| (name, NativeFinding::MissingEntry));
    let exports = exports
        .filter(is_missing)
        .map(|name| (name, NativeFinding::MissingExport));
    let finding = |(name, kind): (&str, NativeFinding)| LinkFinding {
        kind: InputFindingKind::Native(kind),
        subject: name.to_owned(),
        file: None,
    };
    entry.into_iter().chain(exports).map(finding).collect()
}

/// See `addWrappedSymbols`. It loads the wrapper even of a weak name, and never the original.
fn wrap(resolver: &mut Resolver, name: &str) {
    let Some(original) = resolver.resolution().find(name.as_bytes()) else {
        return;
    };
    let wrapper = resolver.need(format!("__wrap_{name}").as_bytes(), Asker::User);
    if let Some(real) = resolver.resolution().find(format!("__real_{name}").as_bytes()) {
        resolver.redirect(real, original);
    }
    resolver.redirect(original, wrapper);
}

/// What the host needs for the imports that stay undefined, even if only dead code uses them.
fn take_stubs(resolver: &mut Resolver, stubs: &[Stub]) -> Vec<GlobalId> {
    let mut imported = foldhash::HashSet::default();
    let mut needed = Vec::new();
    loop {
        let before = imported.len();
        for stub in stubs {
            let resolution = resolver.resolution();
            let is_undefined =
                |global: GlobalId| resolution.globals[global].definition == Definition::Undefined;
            if resolution.find(stub.import.as_bytes()).is_some_and(is_undefined)
                && imported.insert(stub.import)
            {
                needed.extend(stub.needs.iter().filter_map(|name| need(resolver, name)));
            }
        }
        if imported.len() == before {
            return needed;
        }
    }
}

fn provide(resolver: &mut Resolver) {
    let resolution = resolver.resolution();
    let mut provided: Vec<GlobalId> = PROVIDED
        .iter()
        .filter_map(|name| resolution.find(name.as_bytes()))
        .collect();
    provided.extend(segment_bounds(resolution));
    for global in provided {
        let definition = resolver.resolution().globals[global].definition;
        if matches!(definition, Definition::Undefined | Definition::Lazy(_)) {
            resolver.assign(global, Visibility::Hidden);
        }
    }
}

/// `__start_X` and `__stop_X`, for each segment named X. They keep nothing.
fn segment_bounds(resolution: &Resolution) -> Vec<GlobalId> {
    let mut bounds = Vec::new();
    for &file in &resolution.load_order {
        let object = resolution.object(file);
        for section in object
            .sections
            .iter()
            .filter(|section| !section.flags.contains(SectionFlags::CODE))
        {
            let name = object.text(section.name);
            if !name.starts_with(b".") {
                let names = [[b"__start_", name].concat(), [b"__stop_", name].concat()];
                bounds.extend(names.iter().filter_map(|name| resolution.find(name)));
            }
        }
    }
    bounds
}

fn trap_mismatches(resolver: &mut Resolver, verdicts: &[Verdict]) -> Vec<LinkFinding> {
    let mut findings = Vec::new();
    for verdict in verdicts {
        resolver.choose(verdict.global, verdict.definition);
        let name = resolver.resolution().globals[verdict.global].name.clone();
        for &symbol in &verdict.trapped {
            let stub = stub_for(resolver, &name);
            resolver.rebind(symbol, stub);
            let module = resolver.resolution().files[symbol.file].input.name.clone();
            findings.push(LinkFinding {
                kind: InputFindingKind::Native(NativeFinding::SignatureMismatch { module }),
                subject: spell('@', &name),
                file: Some(symbol.file),
            });
        }
    }
    let trapped = verdicts.iter().filter(|verdict| verdict.is_name_trapped);
    for wrapper in trapped.map(|verdict| verdict.global) {
        let name = resolver.resolution().globals[wrapper].name.clone();
        let original = name
            .strip_prefix(b"__wrap_")
            .and_then(|name| resolver.resolution().find(name));
        if let Some(original) =
            original.filter(|&original| resolver.resolution().globals[original].redirect == wrapper)
        {
            let stub = stub_for(resolver, &name);
            resolver.redirect(original, stub);
        }
    }
    findings
}

fn stub_for(resolver: &mut Resolver, name: &[u8]) -> GlobalId {
    let stub = resolver.mention(&[b"signature_mismatch:", name].concat());
    resolver.assign(stub, Visibility::Hidden);
    stub
}
