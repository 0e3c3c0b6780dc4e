//! Permalinks: addresses of the playground that hold inputs and options after their `#`.

mod codec;
mod paths;
mod recognise;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diagnostic::PermalinkProblem;
use crate::input;
use crate::{Error, ErrorKind, Input, LinkState, Linker, Options, wording};
use codec::Contents;

/// The most characters of a permalink that an issue tracker takes. Jira's comments hold 32,767 and GitHub's twice
/// that; this leaves room for the words around it.
pub const COMFORTABLE_PERMALINK_LENGTH: usize = 30_000;

/// The most characters of a permalink that Chromium opens. A longer one can only be saved and opened as a file.
pub const LONGEST_PERMALINK_LENGTH: usize = 2 << 20;

/// How much of a text decides whether it is a permalink. It leaves room for blank lines and for UTF-16.
pub(crate) const DECIDING_BYTES: usize = 4 * recognise::SEARCHED_BYTES;

/// Version 0.1.0 had no choice of linker. So where that matters, a permalink without this key means `llvm-link`,
/// and `null` is the default.
const LINKER_KEY: &str = "linker";

/// The JSON in a permalink.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(flatten)]
    options: Options,
    selection: Option<String>,
    view: Option<String>,
    /// The old side of a comparison, as a permalink of its own. Among the files, a release that knows no
    /// comparisons would link it with the new side; here it skips it.
    baseline: Option<String>,
}

impl LinkState {
    /// The permalink that opens this state in the playground at `base`. Fails if the inputs are too large for one.
    pub fn to_link(&self, base: &str) -> Result<String, Error> {
        let baseline = self.baseline.as_ref().map(|old| old.encode_side("", None));
        self.encode_side(base, baseline.transpose()?)
    }

    fn encode_side(&self, base: &str, baseline: Option<String>) -> Result<String, Error> {
        let settings = Settings {
            options: self.options.clone(),
            selection: self.selection.clone(),
            view: self.view.clone(),
            baseline,
        };
        let files = self
            .inputs
            .iter()
            .map(|input| (input.name.clone(), input.bytes.clone()));
        let contents = Contents {
            settings: json_without_defaults(&settings, self.depends_on_linker()).into(),
            files: files.collect(),
        };
        codec::encode(base, &contents).map_err(to_error)
    }

    /// Whether its input is a snapshot, which has no code or data.
    pub fn holds_snapshot(&self) -> bool {
        self.inputs
            .iter()
            .any(|input| crate::snapshot::is_snapshot(input.bytes()))
    }

    /// Opens a permalink of any base, or its fragment alone. Words around it are ignored.
    pub fn from_link(text: &str) -> Result<Self, Error> {
        Self::from_link_bytes(text.as_bytes())
    }

    /// Like [`from_link`](Self::from_link), for the content of a file, which may be UTF-16.
    pub fn from_link_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let text = input::decode(Bytes::copy_from_slice(bytes)).text;
        let (mut state, baseline) = Self::decode_side(&text)?;
        if let Some(baseline) = baseline {
            let (old, _) = Self::decode_side(baseline.as_bytes())?;
            state.baseline = Some(Box::new(old));
        }
        Ok(state)
    }

    /// The state without its baseline, and the permalink of that.
    fn decode_side(text: &[u8]) -> Result<(Self, Option<String>), Error> {
        let contents = codec::decode(text).map_err(to_error)?;
        let unreadable =
            |error: serde_json::Error| to_error(PermalinkProblem::UnreadableSettings(error.to_string()));
        let json: Value = serde_json::from_slice(&contents.settings).map_err(unreadable)?;
        let settings = Settings::deserialize(&json).map_err(unreadable)?;
        let inputs = contents
            .files
            .into_iter()
            .map(|(name, bytes)| Input::new(name, bytes));
        let mut state = Self {
            inputs: inputs.collect(),
            options: settings.options,
            selection: settings.selection,
            view: settings.view,
            baseline: None,
        };
        if json.get(LINKER_KEY).is_none() && state.depends_on_linker() {
            state.options.linker = Some(Linker::LlvmLink);
        }
        Ok((state, settings.baseline))
    }

    /// Whether the default linker may be another than `llvm-link`, with inputs that version 0.1.0 could read.
    fn depends_on_linker(&self) -> bool {
        let may_need_linking = |input: &Input| input::may_need_linking(&input.bytes, self.options.stage);
        self.inputs.len() > 1 || self.inputs.iter().any(may_need_linking)
    }

    /// Whether `text`, such as an argument, a paste or the content of a file, is meant as a permalink.
    /// Only its start is looked at.
    pub fn is_link(text: &[u8]) -> bool {
        let start = &text[..text.len().min(DECIDING_BYTES)];
        let start = input::decode(Bytes::copy_from_slice(start)).text;
        recognise::find(&start).is_some()
    }
}

/// Leaving out what is not set keeps permalinks short.
fn json_without_defaults(settings: &Settings, needs_linker: bool) -> String {
    let defaults = serde_json::json!(Settings::default());
    let mut json = serde_json::json!(settings);
    if let Value::Object(fields) = &mut json {
        fields.retain(|key, value| defaults[key] != *value || (needs_linker && key == LINKER_KEY));
    }
    json.to_string()
}

fn to_error(problem: PermalinkProblem) -> Error {
    let message = wording::diagnostics::permalink::problem(&problem);
    let mut error = Error::new(ErrorKind::Link, message.text);
    error.help = message.help;
    error
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cut, Pass};

    fn sample() -> LinkState {
        LinkState {
            inputs: vec![
                Input::new("a.ll", "@g = global ptr @f\n"),
                Input::new("b.bc", b"BC\xC0\xDE\0"),
            ],
            options: Options {
                llvm: Some(19),
                keep: vec!["main".into()],
                pass: Pass::GlobalOpt,
                with: vec!["diarglist".into()],
                without: vec!["comdat".into()],
                cuts: vec![Cut::new("@g", "@f")],
                stage: Some(2),
                linker: Some(Linker::LlvmLink),
                own: Vec::new(),
                linker_args: Vec::new(),
            },
            selection: Some("@f".into()),
            view: Some("graph".into()),
            baseline: None,
        }
    }

    #[test]
    fn a_permalink_restores_everything() {
        let with_linker = |linker| {
            let mut state = sample();
            state.options.linker = linker;
            state
        };
        for state in [
            sample(),
            with_linker(None),
            with_linker(Some(Linker::Lld)),
            LinkState::default(),
        ] {
            assert_eq!(
                LinkState::from_link(&state.to_link("http://localhost/").unwrap()),
                Ok(state)
            );
        }
    }

    /// Never change this permalink: its like are stored in bug trackers.
    #[test]
    fn a_version_1_permalink_keeps_opening() {
        let link = "https://example.org/#v1:\
            eNoljUEOgjAQRV17imbWjQmKJjQxIXoM46KUUhoLbdoBFoS7eRLP4jTsZt7896e4XcQKasIE4rVCF_0AAmoDHNDn\
            qYPtzeGjdaAADNKOQLtzM-WKikOQiVQwzjfS-YAkJu20QuvH3SeA0mgQZw6z1UtORxl6OiwW-1zbWhmNswlzd4Z-\
            wsyVH1pJcCuFPDlXVKI27M72ZyxgZHV3LEVzatRVPJ7f3-EPN5FBewA";
        assert_eq!(LinkState::from_link(link), Ok(sample()));
    }

    fn comparison() -> LinkState {
        let old = LinkState {
            inputs: vec![Input::new("a.ll", "@g = global ptr null\n")],
            options: Options {
                llvm: Some(18),
                ..Options::default()
            },
            ..LinkState::default()
        };
        LinkState {
            baseline: Some(Box::new(old)),
            ..sample()
        }
    }

    #[test]
    fn a_comparison_keeps_its_old_side_apart_from_its_files() {
        let permalink = comparison().to_link("").unwrap();
        assert_eq!(LinkState::from_link(&permalink), Ok(comparison()));
        let files = codec::decode(permalink.as_bytes()).unwrap().files;
        assert_eq!(files.len(), sample().inputs.len());
    }

    #[test]
    fn a_saved_page_opens_as_its_permalink() {
        let permalink = comparison().to_link("").unwrap();
        let page = format!(
            "<!doctype html>\r\n<html lang=\"en\"><head><meta charset=\"utf-8\">\r\n\
            <script type=\"text/plain\" id=\"whyalive-case\">{permalink}</script><script>let a = 1</script>"
        );
        assert!(LinkState::is_link(page.as_bytes()));
        assert_eq!(LinkState::from_link(&page), Ok(comparison()));
        assert!(!LinkState::is_link(
            page.replace("<!doctype", "; <!doctype").as_bytes()
        ));
    }

    #[test]
    fn a_saved_permalink_opens_in_any_encoding() {
        let permalink = sample().to_link("http://localhost/").unwrap();
        let text = format!("\u{feff}\r\nSee <{permalink}>.\r\n\r\n");
        let little_endian = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into_bytes(), little_endian, big_endian] {
            assert!(LinkState::is_link(&bytes));
            assert_eq!(LinkState::from_link_bytes(&bytes), Ok(sample()));
        }
    }
}
