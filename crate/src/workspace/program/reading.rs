//! Reads the inputs: natively on threads, one input at a time on each.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::base::limits::STACK_BYTES;
use crate::diagnostic as error;
use crate::input::{self as read, Reading, Settings};
use crate::workspace::{Error, Input, Phase, Progress};

/// What a reader has to say about the input with some index.
enum News {
    Reached(usize),
    Finished(Box<error::Result<Reading>>),
}

/// The readings of the inputs with the `wanted` indexes, in order, or the first error.
pub fn read_some(
    inputs: &[Input],
    wanted: &[usize],
    settings: &Settings,
    progress: &mut dyn FnMut(Progress),
) -> Result<Vec<Reading>, Error> {
    read::check_size(total_length(inputs)).map_err(|error| Error::in_input(&error, 0))?;
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let total: usize = wanted.iter().map(|&index| inputs[index].bytes.len()).sum();
    progress(Progress {
        phase: Phase::Reading,
        done: 0,
        total: total as u64,
    });

    let next = AtomicUsize::new(0);
    let work = |tell: &mut dyn FnMut(usize, News)| {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for &index in taken.map_while(|turn| wanted.get(turn)) {
            let input = &inputs[index];
            let reading = read::read(&input.name, input.bytes.clone(), settings, &mut |at| {
                tell(index, News::Reached(at))
            });
            tell(index, News::Reached(input.bytes.len()));
            tell(index, News::Finished(Box::new(reading)));
        }
    };
    let (mut readings, mut reached, mut done) = (Vec::new(), vec![0; inputs.len()], 0);
    let mut hear = |index: usize, news| match news {
        News::Finished(reading) => readings.push((index, *reading)),
        News::Reached(at) => {
            let at = at.clamp(reached[index], inputs[index].bytes.len());
            done += at - std::mem::replace(&mut reached[index], at);
            progress(Progress {
                phase: Phase::Reading,
                done: done as u64,
                total: total as u64,
            });
        }
    };

    // Even a single input gets a thread, since the caller's stack may be too small for deep nesting.
    if cfg!(not(target_arch = "wasm32")) {
        let threads = if wanted.len() > 1 {
            thread::available_parallelism().map_or(1, usize::from)
        } else {
            1
        };
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, threads.min(wanted.len())) {
                let worker = move || work(&mut |index, news| _ = sender.send((index, news)));
                _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, worker);
            }
            receiver.into_iter().for_each(|(index, news)| hear(index, news));
        });
    }
    // Whatever is left, because no thread could be had.
    work(&mut hear);

    readings.sort_by_key(|&(index, _)| index);
    readings
        .into_iter()
        .map(|(index, reading)| reading.map_err(|error| Error::in_input(&error, index)))
        .collect()
}

pub fn total_length(inputs: &[Input]) -> usize {
    inputs
        .iter()
        .fold(0, |total, input| total.saturating_add(input.bytes.len()))
}
