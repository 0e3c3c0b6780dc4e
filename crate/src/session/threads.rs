//! Reads files: natively on a pool of threads, in a browser one after another.

use super::{File, Progress};
use crate::diagnostic::Result;
use crate::input::{self, Reading, Settings};

/// What a reader has to say about one file.
enum Report {
    /// So many bytes are read.
    Reached(usize),
    Finished(Box<Result<Reading>>),
}

/// The reading of each file, in order. `progress` is called on the calling thread.
pub fn read_all(
    files: &[&File],
    settings: &Settings,
    progress: &mut dyn FnMut(Progress),
) -> Vec<Result<Reading>> {
    if files.is_empty() {
        return Vec::new();
    }
    let total = files.iter().map(|file| file.bytes.len()).sum();
    let mut done = 0;
    progress(Progress::Reading { done, total });

    let mut reached = vec![0; files.len()];
    let mut readings = Vec::new();
    run_readers(files, settings, &mut |index, report| match report {
        Report::Finished(reading) => readings.push((index, *reading)),
        Report::Reached(offset) => {
            // A repaired text is parsed again from its start, and may be longer than the file.
            let offset = offset.clamp(reached[index], files[index].bytes.len());
            done += offset - reached[index];
            reached[index] = offset;
            progress(Progress::Reading { done, total });
        }
    });
    readings.sort_by_key(|&(index, _)| index);
    readings.into_iter().map(|(_, reading)| reading).collect()
}

/// Even a single file gets a thread, since the caller's stack may be too small for deep nesting.
#[cfg(not(target_arch = "wasm32"))]
fn run_readers(files: &[&File], settings: &Settings, listener: &mut dyn FnMut(usize, Report)) {
    let useful_threads = files.len().max(crate::base::threads::MOST_FOR_ONE_FILE);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads().min(useful_threads))
        .stack_size(crate::base::limits::STACK_BYTES)
        .build();
    let Ok(pool) = pool else {
        return read_in_turn(files, settings, listener);
    };
    pool.in_place_scope_fifo(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        for (index, &file) in files.iter().enumerate() {
            let sender = sender.clone();
            scope.spawn_fifo(move |_| read(file, settings, &mut |report| _ = sender.send((index, report))));
        }
        drop(sender);
        for (index, report) in receiver {
            listener(index, report);
        }
    });
}

#[cfg(target_arch = "wasm32")]
use read_in_turn as run_readers;

fn read_in_turn(files: &[&File], settings: &Settings, listener: &mut dyn FnMut(usize, Report)) {
    for (index, file) in files.iter().enumerate() {
        read(file, settings, &mut |report| listener(index, report));
    }
}

fn read(file: &File, settings: &Settings, report: &mut dyn FnMut(Report)) {
    let reading = input::read(file, settings, &mut |offset| report(Report::Reached(offset)));
    report(Report::Reached(file.bytes.len()));
    report(Report::Finished(Box::new(reading)));
}
