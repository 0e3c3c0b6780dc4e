//! Links, from and to the wire types.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::wire::{Error, ErrorKind, Input, LinkState, Options};
use crate::write::share::{self, LinkError, Shared};

/// The JSON in a link.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(flatten)]
    options: Options,
    selection: Option<String>,
    view: Option<String>,
}

impl LinkState {
    /// The link that opens this state in the playground at `base`. Fails if the inputs are too large for one.
    pub fn to_link(&self, base: &str) -> Result<String, Error> {
        let settings = Settings {
            options: self.options.clone(),
            selection: self.selection.clone(),
            view: self.view.clone(),
        };
        let files = self
            .inputs
            .iter()
            .map(|input| (input.name.clone(), input.bytes.clone()))
            .collect();
        Ok(share::encode(
            base,
            &Shared {
                settings: without_defaults(&settings).into(),
                files,
            },
        )?)
    }

    /// Opens a link of any base, or its fragment alone.
    pub fn from_link(text: &str) -> Result<Self, Error> {
        let Shared { settings, files } = share::decode(text)?;
        let Settings {
            options,
            selection,
            view,
        } = serde_json::from_slice(&settings).map_err(|error| {
            Error::new(
                ErrorKind::Link,
                format!("this link has settings that cannot be read: {error}"),
            )
            .with_help("it may have been made by a newer whyalive")
        })?;
        let inputs = files
            .into_iter()
            .map(|(name, bytes)| Input { name, bytes })
            .collect();
        Ok(Self {
            inputs,
            options,
            selection,
            view,
        })
    }

    /// Whether `text`, such as an argument, a paste or the content of a file, is meant as a link.
    pub fn is_link(text: &[u8]) -> bool {
        share::is_link(text)
    }
}

/// Leaving out what is not set keeps links short.
fn without_defaults(settings: &Settings) -> String {
    let defaults = serde_json::json!(Settings::default());
    let mut json = serde_json::json!(settings);
    if let Value::Object(fields) = &mut json {
        fields.retain(|key, value| defaults[key] != *value);
    }
    json.to_string()
}

impl From<LinkError> for Error {
    fn from(error: LinkError) -> Self {
        Self::new(ErrorKind::Link, error.to_string()).with_help(error.help())
    }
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
            },
            selection: Some("@f".into()),
            view: Some("graph".into()),
        }
    }

    #[test]
    fn a_link_restores_everything() {
        for state in [sample(), LinkState::default()] {
            assert_eq!(
                LinkState::from_link(&state.to_link("http://localhost/").unwrap()),
                Ok(state)
            );
        }
    }

    /// Never change this link: its like are stored in bug trackers.
    #[test]
    fn a_version_1_link_keeps_opening() {
        let link = "https://example.org/#v1:\
            eNoljUEOgjAQRV17imbWjQmKJjQxIXoM46KUUhoLbdoBFoS7eRLP4jTsZt7896e4XcQKasIE4rVCF_0AAmoDHNDn\
            qYPtzeGjdaAADNKOQLtzM-WKikOQiVQwzjfS-YAkJu20QuvH3SeA0mgQZw6z1UtORxl6OiwW-1zbWhmNswlzd4Z-\
            wsyVH1pJcCuFPDlXVKI27M72ZyxgZHV3LEVzatRVPJ7f3-EPN5FBewA";
        assert_eq!(LinkState::from_link(link), Ok(sample()));
    }
}
