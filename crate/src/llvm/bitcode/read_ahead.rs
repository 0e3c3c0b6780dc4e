//! Decodes many bodies at once, on several threads. Whatever is left out here is decoded when it is asked for.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::body::{self, Buffers};
use super::module::ModuleIndex;
use super::tables::Tables;
use crate::base::{Source, threads};
use crate::llvm::ir::{Module, SymbolId};

/// How many bodies a thread takes at a time.
const BATCH: usize = 32;

/// One for each thread, made when first needed.
#[derive(Default)]
pub struct Decoders(Vec<Decoder>);

struct Decoder {
    tables: Tables,
    buffers: Buffers,
}

impl Decoders {
    pub fn read(&mut self, source: &Source, index: &ModuleIndex, module: &Module, symbols: &[SymbolId]) {
        let count = threads::count_for_one_file();
        if symbols.len() < 2 * BATCH || count == 1 {
            return;
        }
        if self.0.is_empty() {
            self.0.resize_with(count, || Decoder::new(&index.tables));
        }
        let mut in_file_order = symbols.to_vec();
        in_file_order.retain(|&symbol| module.symbols[symbol].body.is_unread());
        in_file_order.sort_unstable();
        let batches: Vec<&[SymbolId]> = in_file_order.chunks(BATCH).collect();
        let next = AtomicUsize::new(0);
        let read_batches = &|decoder: &mut Decoder| {
            while let Some(&batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                for &symbol in batch {
                    decoder.read(source, index, module, symbol);
                }
            }
        };
        // The caller holds the module's lock, for which every thread of rayon's pool could be waiting.
        thread::scope(|scope| {
            let mut decoders = self.0.iter_mut().take(batches.len());
            let own = decoders.next();
            for decoder in decoders {
                // Without this thread, the others take its share.
                threads::spawn(scope, move || read_batches(decoder));
            }
            if let Some(decoder) = own {
                read_batches(decoder);
            }
        });
    }
}

impl Decoder {
    fn new(tables: &Tables) -> Self {
        let mut tables = tables.clone();
        tables.nodes.become_copy();
        Self {
            tables,
            buffers: Buffers::default(),
        }
    }

    /// A fault is dropped, so that the one which is reported does not depend on the threads.
    fn read(&mut self, source: &Source, index: &ModuleIndex, module: &Module, function: SymbolId) {
        let place = body::Place::of(function, &source.bytes, &index.info, &index.bodies);
        let decoded = body::decode(place, &mut self.tables, &mut self.buffers, module);
        let has_findings = !self.tables.skipped.take_findings(&source.name).is_empty();
        let lacks_metadata = self.tables.nodes.take_refusal();
        if decoded.is_ok() && !has_findings && !lacks_metadata {
            module.set_body(function, self.buffers.add_to(module, function));
        }
    }
}
