//! Shows on a terminal that a large input is being worked on.

use std::io::{self, IsTerminal as _};
use std::time::Duration;

use indicatif::ProgressStyle;
use whyalive::{Phase, Progress};

/// Less input than this is answered before a bar could be read.
const SMALLEST_WITH_PROGRESS: usize = 16 << 20;

const TEMPLATE: &str = "{spinner} {msg:10} [{bar:30}] {bytes} of {total_bytes}";

/// Invisible for small inputs, and where standard error is no terminal.
#[derive(Default)]
pub struct ProgressBar {
    bar: Option<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn start(&mut self, input_bytes: usize) {
        if self.bar.is_some() || input_bytes < SMALLEST_WITH_PROGRESS || !io::stderr().is_terminal() {
            return;
        }
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = indicatif::ProgressBar::new(input_bytes as u64).with_style(style.progress_chars("=> "));
        bar.enable_steady_tick(Duration::from_millis(100));
        self.bar = Some(bar);
    }

    pub fn show(&self, progress: Progress) {
        let Some(bar) = &self.bar else { return };
        bar.set_message(progress.phase.as_str());
        bar.set_length(progress.total);
        if progress.phase == Phase::Reading {
            bar.set_position(progress.done);
        } else {
            bar.set_position(progress.total);
        }
    }

    pub fn show_answering(&self) {
        if let Some(bar) = &self.bar {
            bar.set_message("answering");
        }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
