//! The format of a permalink: `BASE#v1:` and then its contents, compressed and in URL-safe base 64.
//!
//! Version 1 is a zlib stream, whose checksum finds damage, and then one zero byte. The stream holds fields, each
//! a decimal length, a colon and that many bytes: the settings, then the name and the content of every file.
//! Permalinks are kept for years, so a change to any of this needs a new version beside this one.

use base64::Engine as _;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use bytes::Bytes;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::recognise;
use crate::base::limits::MAX_PERMALINK_BYTES;
use crate::diagnostic::PermalinkProblem;

/// Accepts digits that stop anywhere, so that zlib can tell a cut-off permalink from a changed one.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// What a permalink holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    /// Options, selection and view, in whatever form the caller gives them.
    pub settings: Bytes,
    /// Names and contents.
    pub files: Vec<(String, Bytes)>,
}

/// Makes a permalink. A fragment that `base` already has is replaced.
pub fn encode(base: &str, contents: &Contents) -> Result<String, PermalinkProblem> {
    let mut fields = Vec::new();
    push_field(&mut fields, &contents.settings)?;
    for (name, content) in &contents.files {
        push_field(&mut fields, name.as_bytes())?;
        push_field(&mut fields, content)?;
    }
    // Every character counts in a short permalink. A long one is for a file, and time counts more.
    let level = if fields.len() < 1 << 20 { 9 } else { 5 };
    let mut compressed = compress_to_vec_zlib(&fields, level);
    // This makes the last character `A`: Markdown would take a final `_` or `-` for punctuation.
    compressed.push(0);

    let address = base.split('#').next().unwrap_or_default();
    let mut permalink = format!("{address}#v1:");
    BASE64.encode_string(compressed, &mut permalink);
    Ok(permalink)
}

/// Opens a permalink of any base, or its fragment alone.
pub fn decode(text: &[u8]) -> Result<Contents, PermalinkProblem> {
    let fragment = recognise::find(text).ok_or(PermalinkProblem::NotAPermalink)?;
    if fragment.version != 1 {
        return Err(PermalinkProblem::UnknownVersion(fragment.version));
    }
    let mut fields = inflate(&from_base64(fragment.payload)?)?;
    let settings = take_field(&mut fields)?;
    let mut files = Vec::new();
    while !fields.is_empty() {
        let name = take_field(&mut fields)?;
        let name = String::from_utf8(name.into()).map_err(|_| PermalinkProblem::Damaged)?;
        files.push((name, take_field(&mut fields)?));
    }
    Ok(Contents { settings, files })
}

/// Mail programs wrap lines, and people copy the bracket or full stop after a permalink. The checksum judges the rest.
fn from_base64(payload: &[u8]) -> Result<Vec<u8>, PermalinkProblem> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let mut digits: Vec<u8> = payload.iter().copied().filter(is_digit).collect();
    if digits.len() % 4 == 1 {
        // One digit is less than a byte.
        digits.pop();
    }
    BASE64.decode(digits).map_err(|_| PermalinkProblem::Damaged)
}

fn inflate(compressed: &[u8]) -> Result<Bytes, PermalinkProblem> {
    // One byte more than the limit tells a stream that just fits from one that goes on.
    match decompress_to_vec_zlib_with_limit(compressed, MAX_PERMALINK_BYTES + 1) {
        Ok(fields) if fields.len() > MAX_PERMALINK_BYTES => Err(PermalinkProblem::TooLarge),
        Ok(fields) => Ok(fields.into()),
        Err(error) => Err(match error.status {
            TINFLStatus::HasMoreOutput => PermalinkProblem::TooLarge,
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => PermalinkProblem::CutOff,
            _ => PermalinkProblem::Damaged,
        }),
    }
}

fn push_field(fields: &mut Vec<u8>, field: &[u8]) -> Result<(), PermalinkProblem> {
    fields.extend_from_slice(format!("{}:", field.len()).as_bytes());
    if fields.len() + field.len() > MAX_PERMALINK_BYTES {
        return Err(PermalinkProblem::TooLarge);
    }
    fields.extend_from_slice(field);
    Ok(())
}

fn take_field(fields: &mut Bytes) -> Result<Bytes, PermalinkProblem> {
    let colon = memchr::memchr(b':', fields).ok_or(PermalinkProblem::Damaged)?;
    let header = fields.split_to(colon + 1);
    match String::from_utf8_lossy(&header[..colon]).parse() {
        Ok(length) if length <= fields.len() => Ok(fields.split_to(length)),
        _ => Err(PermalinkProblem::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(text: &str) -> Result<Contents, PermalinkProblem> {
        super::decode(text.as_bytes())
    }

    fn sample() -> Contents {
        let files = [
            ("a.ll", &b"@g = global i32 0\n"[..]),
            ("b \u{e4}.bc", b"BC\xC0\xDE\0\xFF12:"),
            ("", b""),
        ];
        Contents {
            settings: Bytes::from_static(b"{}"),
            files: files
                .map(|(name, content)| (name.to_owned(), Bytes::from_static(content)))
                .into(),
        }
    }

    #[test]
    fn a_permalink_opens_however_it_was_passed_on() {
        let permalink = encode("https://example.org/play/#v1:old", &sample()).unwrap();
        let fragment = permalink.strip_prefix("https://example.org/play/#").unwrap();
        let (start, end) = permalink.split_at(50);
        for text in [
            permalink.clone(),
            fragment.to_owned(),
            format!("#{fragment}"),
            format!("  <{permalink}>.\r\n"),
            format!("{start}\n> {end}"),
            permalink.replace("#v1:", "%23v1%3a"),
        ] {
            assert_eq!(decode(&text), Ok(sample()), "{text}");
        }
    }

    #[test]
    fn damage_never_gives_another_state() {
        let permalink = encode("", &sample()).unwrap();
        for at in "#v1:".len()..permalink.len() - 2 {
            assert_eq!(
                decode(&permalink[..at]),
                Err(PermalinkProblem::CutOff),
                "cut at {at}"
            );
            for digit in ["A", "z", "-", ""] {
                let changed = decode(&format!("{}{digit}{}", &permalink[..at], &permalink[at + 1..]));
                assert!(changed.is_err() || changed == Ok(sample()), "{digit:?} at {at}");
            }
        }
    }

    #[test]
    fn other_text_and_other_versions_are_refused() {
        assert_eq!(decode("a.ll"), Err(PermalinkProblem::NotAPermalink));
        assert_eq!(decode("#v2:AAAA"), Err(PermalinkProblem::UnknownVersion(2)));
    }

    #[test]
    fn the_limit_holds_in_both_directions() {
        let of_size = |size: usize| {
            let settings = size - format!("{size}:").len();
            Contents {
                settings: vec![0; settings].into(),
                files: Vec::new(),
            }
        };
        let largest = of_size(MAX_PERMALINK_BYTES);
        assert!(decode(&encode("", &largest).unwrap()) == Ok(largest));
        assert_eq!(
            encode("", &of_size(MAX_PERMALINK_BYTES + 1)),
            Err(PermalinkProblem::TooLarge)
        );

        let oversized = BASE64.encode(compress_to_vec_zlib(&vec![0; MAX_PERMALINK_BYTES + 2], 1));
        assert_eq!(
            decode(&format!("#v1:{oversized}")),
            Err(PermalinkProblem::TooLarge)
        );
    }
}
