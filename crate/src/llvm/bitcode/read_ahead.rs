//! Decodes many bodies at once, on several threads, and holds them until they are asked for. So which bodies count
//! as read does not depend on the threads. Whatever is left out here is decoded when it is asked for.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::body::{self, Buffers};
use super::module::ModuleIndex;
use super::tables::Tables;
use crate::base::{Id, Run, Source, Table, threads};
use crate::llvm::ir::{Code, Module, Reference, SymbolId};

/// How many bodies a thread takes at a time.
const BATCH: usize = 64;

/// A thread's copy of the tables pays only if there is a body to decode for every so many symbols.
const SYMBOLS_FOR_A_BODY: usize = 200;

/// Once a body is wanted for every so many symbols, all are decoded. The order of the file misses the cache less
/// than that of marking, since neighbours use the same symbols.
const ALL_AFTER_ONE_IN: usize = 16;

#[derive(Default)]
pub struct ReadAhead {
    /// One for each thread, made when first needed.
    decoders: Vec<Option<Decoder>>,
    /// Their references are in the module already.
    ready: Table<SymbolId, Option<Code>>,
    wanted: usize,
    has_decoded_all: bool,
}

/// What all threads read.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub source: &'a Source,
    pub index: &'a ModuleIndex,
    pub module: &'a Module,
}

struct Decoder {
    tables: Tables,
    buffers: Buffers,
    /// Those of one batch, so that the threads seldom meet at the module's lock.
    references: Vec<Reference>,
    decoded: Vec<(SymbolId, Code)>,
}

impl ReadAhead {
    /// Gives the module the bodies of these symbols, or as many as are worth it.
    pub fn read(&mut self, input: Input, symbols: &[SymbolId]) {
        let module = input.module;
        let mut functions = unread(module, symbols.iter().copied());
        self.wanted += functions.len();
        let least = (module.symbols.len() / SYMBOLS_FOR_A_BODY).max(2 * BATCH);
        let is_worth_threads = functions.len() >= least && threads::count_for_one_file() > 1;
        if is_worth_threads && !self.has_decoded_all {
            functions.sort_unstable();
            self.prepare(input, &functions);
        }
        // `set_body` waits for memory, so the look-ups overlap only if they come first.
        let mut bodies = Vec::with_capacity(functions.len());
        for function in functions {
            if let Some(&Some(code)) = self.ready.get(function.index()) {
                bodies.push((function, code));
            }
        }
        for (function, code) in bodies {
            module.set_body(function, code);
        }
    }

    /// Fills `ready`.
    fn prepare(&mut self, input: Input, functions: &[SymbolId]) {
        let all = &input.module.symbols;
        self.has_decoded_all = self.wanted * ALL_AFTER_ONE_IN >= all.len();
        if self.has_decoded_all {
            self.decode(input, &unread(input.module, all.ids()));
        } else {
            self.decode(input, functions);
        }
        for decoder in self.decoders.iter_mut().flatten() {
            for (function, code) in decoder.decoded.drain(..) {
                *self.ready.slot(function) = Some(code);
            }
        }
        if self.has_decoded_all {
            self.decoders = Vec::new();
        }
    }

    fn decode(&mut self, input: Input, functions: &[SymbolId]) {
        let batches: Vec<&[SymbolId]> = functions.chunks(BATCH).collect();
        let count = threads::count_for_one_file().min(batches.len());
        self.decoders.resize_with(count.max(self.decoders.len()), || None);
        let next = AtomicUsize::new(0);
        let read_batches = &|decoder: &mut Option<Decoder>| {
            let decoder = decoder.get_or_insert_with(|| Decoder::new(&input.index.tables));
            while let Some(&batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                decoder.read_batch(input, batch);
            }
        };
        // The caller holds the module's lock, for which every thread of rayon's pool could be waiting.
        thread::scope(|scope| {
            let Some((own, others)) = self.decoders[..count].split_first_mut() else {
                return;
            };
            for decoder in others {
                // Without this thread, the others take its share.
                threads::spawn(scope, move || read_batches(decoder));
            }
            read_batches(own);
        });
    }
}

fn unread(module: &Module, symbols: impl Iterator<Item = SymbolId>) -> Vec<SymbolId> {
    symbols
        .filter(|&symbol| module.symbols[symbol].body.is_unread())
        .collect()
}

impl Decoder {
    fn new(tables: &Tables) -> Self {
        let mut tables = tables.clone();
        tables.nodes.become_copy();
        Self {
            tables,
            buffers: Buffers::default(),
            references: Vec::new(),
            decoded: Vec::new(),
        }
    }

    fn read_batch(&mut self, input: Input, functions: &[SymbolId]) {
        let first = self.decoded.len();
        self.references.clear();
        for &function in functions {
            if let Some(code) = self.read(input, function) {
                self.decoded.push((function, code));
            }
        }
        let appended = input.module.references.append(&self.references);
        for (_, code) in &mut self.decoded[first..] {
            code.references = code.references.within(appended);
        }
    }

    /// `None` for a body that has a fault, or that adds more to the module than its references.
    fn read(&mut self, input: Input, function: SymbolId) -> Option<Code> {
        let Input {
            source,
            index,
            module,
        } = input;
        let place = body::Place::of(function, &source.bytes, &index.info, &index.bodies);
        let decoded = body::decode(place, &mut self.tables, &mut self.buffers, module);
        let has_findings = !self.tables.skipped.take_findings(&source.name).is_empty();
        let lacks_metadata = self.tables.nodes.take_refusal();
        if decoded.is_err() || has_findings || lacks_metadata || self.buffers.body.has_special_calls() {
            return None;
        }
        let references = Run::append(&mut self.references, self.buffers.recorder.recorded());
        Some(self.buffers.body.finish(module, function, references))
    }
}
