//! The codec of links: `BASE#v1:` and then the state, compressed and in URL-safe base 64.
//!
//! Version 1 is a zlib stream, whose checksum finds damage, and then one zero byte. The stream holds fields, each
//! a decimal length, a colon and that many bytes: the settings, then the name and the content of every file.
//! Links are kept for years, so a change to any of this needs a new version beside this one.

use std::fmt;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bytes::Bytes;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::base::limits::MAX_LINK_BYTES;

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    /// Options, selection and view, in whatever form the caller gives them.
    pub settings: Bytes,
    /// Names and contents.
    pub files: Vec<(String, Bytes)>,
}

/// Why a link cannot be made or opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    NotALink,
    UnknownVersion(u32),
    CutOff,
    Damaged,
    TooLarge,
}

/// Makes a link. A fragment that `base` already has is replaced.
pub fn encode(base: &str, shared: &Shared) -> Result<String, LinkError> {
    let files = shared
        .files
        .iter()
        .flat_map(|(name, content)| [name.as_bytes(), content]);
    let mut state = Vec::new();
    for field in std::iter::once(shared.settings.as_ref()).chain(files) {
        state.extend_from_slice(format!("{}:", field.len()).as_bytes());
        if state.len() + field.len() > MAX_LINK_BYTES {
            return Err(LinkError::TooLarge);
        }
        state.extend_from_slice(field);
    }
    // Every character counts in a short link. A long one is for a file, and time counts more.
    let level = if state.len() < 1 << 20 { 9 } else { 5 };
    let mut compressed = compress_to_vec_zlib(&state, level);
    // This makes the last character `A`: Markdown would take a final `_` or `-` for punctuation.
    compressed.push(0);

    let mut link = format!("{}#v1:", base.split('#').next().unwrap_or_default());
    URL_SAFE_NO_PAD.encode_string(compressed, &mut link);
    Ok(link)
}

/// Opens a link of any base, or its fragment alone.
pub fn decode(text: &str) -> Result<Shared, LinkError> {
    let (version, payload) = split(text.as_bytes()).ok_or(LinkError::NotALink)?;
    if version != 1 {
        return Err(LinkError::UnknownVersion(version));
    }
    // One byte more than the limit tells a stream that just fits from one that goes on.
    let state = decompress_to_vec_zlib_with_limit(&from_base64(payload)?, MAX_LINK_BYTES + 1);
    let mut state = Bytes::from(state.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::CutOff,
        _ => LinkError::Damaged,
    })?);
    if state.len() > MAX_LINK_BYTES {
        return Err(LinkError::TooLarge);
    }

    let mut shared = Shared {
        settings: take_field(&mut state)?,
        files: Vec::new(),
    };
    while !state.is_empty() {
        let name = String::from_utf8(take_field(&mut state)?.into()).map_err(|_| LinkError::Damaged)?;
        shared.files.push((name, take_field(&mut state)?));
    }
    Ok(shared)
}

/// Whether `text` is a link and not, say, IR with a link in a comment. Only its start is looked at.
pub fn is_link(text: &[u8]) -> bool {
    split(text).is_some()
}

/// The version and what follows it. Chat programs may have percent-encoded the `#` or the `:`.
fn split(text: &[u8]) -> Option<(u32, &[u8])> {
    const LONGEST_BASE: usize = 2048;
    let text = text
        .strip_prefix(b"\xEF\xBB\xBF")
        .unwrap_or(text)
        .trim_ascii_start();
    if matches!(text.first(), Some(b';' | b'{')) {
        return None;
    }
    let base = text
        .iter()
        .take(LONGEST_BASE)
        .take_while(|byte| byte.is_ascii_graphic());
    let fragments = (0..base.count()).filter_map(|at| strip_either(&text[at..], b"#", b"%23"));
    fragments.chain([text]).find_map(|fragment| {
        let fragment = fragment.strip_prefix(b"v")?;
        let (version, rest) =
            fragment.split_at(fragment.iter().take_while(|byte| byte.is_ascii_digit()).count());
        Some((
            str::from_utf8(version).ok()?.parse().ok()?,
            strip_either(rest, b":", b"%3A")?,
        ))
    })
}

fn strip_either<'a>(text: &'a [u8], plain: &[u8], escaped: &[u8]) -> Option<&'a [u8]> {
    let is_escaped = text
        .get(..escaped.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(escaped));
    if is_escaped {
        Some(&text[escaped.len()..])
    } else {
        text.strip_prefix(plain)
    }
}

/// Mail programs wrap lines, and people copy the bracket or full stop after a link. The checksum judges the rest.
fn from_base64(payload: &[u8]) -> Result<Vec<u8>, LinkError> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let mut digits: Vec<u8> = payload.iter().copied().filter(is_digit).collect();
    let whole_bytes = digits.len() * 3 / 4;
    digits.resize(digits.len().next_multiple_of(4), b'A');
    let mut bytes = URL_SAFE_NO_PAD.decode(digits).map_err(|_| LinkError::Damaged)?;
    bytes.truncate(whole_bytes);
    Ok(bytes)
}

fn take_field(state: &mut Bytes) -> Result<Bytes, LinkError> {
    let colon = memchr::memchr(b':', state).ok_or(LinkError::Damaged)?;
    let length = str::from_utf8(&state.split_to(colon + 1)[..colon])
        .ok()
        .and_then(|digits| digits.parse().ok());
    let length = length
        .filter(|&length| length <= state.len())
        .ok_or(LinkError::Damaged)?;
    Ok(state.split_to(length))
}

impl LinkError {
    /// What to do about it.
    pub fn help(self) -> &'static str {
        match self {
            Self::NotALink => "a link has `#v1:` after its address; copy the whole of it",
            Self::UnknownVersion(_) => "open it with a newer whyalive",
            Self::CutOff => {
                "copy the whole link; if a chat or tracker shortened it, ask for a reduced case or a file"
            }
            Self::Damaged => "copy it again from where it was posted, or ask for a new one",
            Self::TooLarge => "reduce the case first, or send the files themselves",
        }
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotALink => write!(formatter, "this is not a whyalive link"),
            Self::UnknownVersion(version) => {
                write!(
                    formatter,
                    "this link has version {version}, which this whyalive does not know"
                )
            }
            Self::CutOff => write!(formatter, "this link is damaged: its end is missing"),
            Self::Damaged => {
                write!(
                    formatter,
                    "this link is damaged: part of it was changed or lost on the way"
                )
            }
            Self::TooLarge => {
                write!(
                    formatter,
                    "the inputs pass the limit of {} MiB for a link",
                    MAX_LINK_BYTES >> 20
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Shared {
        let files = [
            ("a.ll", &b"@g = global i32 0\n"[..]),
            ("b \u{e4}.bc", b"BC\xC0\xDE\0\xFF12:"),
            ("", b""),
        ];
        Shared {
            settings: Bytes::from_static(b"{}"),
            files: files
                .map(|(name, content)| (name.to_owned(), Bytes::from_static(content)))
                .into(),
        }
    }

    #[test]
    fn a_link_opens_however_it_was_passed_on() {
        let link = encode("https://example.org/play/#v1:old", &sample()).unwrap();
        let fragment = link.strip_prefix("https://example.org/play/#").unwrap();
        let (start, end) = link.split_at(50);
        for text in [
            link.clone(),
            fragment.to_owned(),
            format!("#{fragment}"),
            format!("  <{link}>.\r\n"),
            format!("{start}\n> {end}"),
            link.replace("#v1:", "%23v1%3a"),
        ] {
            assert_eq!(decode(&text), Ok(sample()), "{text}");
        }
    }

    #[test]
    fn damage_never_gives_another_state() {
        let link = encode("", &sample()).unwrap();
        for at in "#v1:".len()..link.len() - 2 {
            assert_eq!(decode(&link[..at]), Err(LinkError::CutOff), "cut at {at}");
            for digit in ["A", "z", "-", ""] {
                let changed = decode(&format!("{}{digit}{}", &link[..at], &link[at + 1..]));
                assert!(changed.is_err() || changed == Ok(sample()), "{digit:?} at {at}");
            }
        }
    }

    #[test]
    fn other_text_is_no_link() {
        for text in [
            "",
            "a.ll",
            "https://example.org/#top",
            ";https://example.org/#v1:AA\n@g = global i8 0",
        ] {
            assert_eq!(decode(text), Err(LinkError::NotALink), "{text}");
        }
        assert_eq!(decode("#v2:AAAA"), Err(LinkError::UnknownVersion(2)));
    }

    #[test]
    fn the_limit_holds_in_both_directions() {
        let of_size = |size: usize| {
            let settings = size - format!("{size}:").len();
            Shared {
                settings: vec![0; settings].into(),
                files: Vec::new(),
            }
        };
        let largest = of_size(MAX_LINK_BYTES);
        assert!(decode(&encode("", &largest).unwrap()) == Ok(largest));
        assert_eq!(encode("", &of_size(MAX_LINK_BYTES + 1)), Err(LinkError::TooLarge));

        let oversized = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![0; MAX_LINK_BYTES + 2], 1));
        assert_eq!(decode(&format!("#v1:{oversized}")), Err(LinkError::TooLarge));
    }
}
