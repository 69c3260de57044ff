//! Turns JSON as editors save it into JSON as the standard has it.
//!
//! Whatever is dropped becomes spaces, so that errors still give the author's line and column.

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::ScriptError;

const FENCE: &str = "```";

pub(super) fn plain_json(file: &[u8]) -> Result<Vec<u8>, ScriptError> {
    let text = decode(file)?;
    if text.trim().is_empty() {
        return Err(ScriptError::Empty);
    }
    // Some editors store an accent apart from its letter, which would make another name of it.
    let text: String = if is_nfc(&text) {
        text
    } else {
        text.nfc().collect()
    };
    Ok(tidy(text.replace("\r\n", "\n").replace('\r', "\n")))
}

/// JSON that [`plain_json`] leaves alone, even if a player's name really is not composed.
pub(super) fn proof_against_composing(json: String) -> String {
    if is_nfc(&json) {
        return json;
    }
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escape).collect()
}

/// Without a byte order mark, the zeros around JSON's first letter tell the encoding.
fn decode(file: &[u8]) -> Result<String, ScriptError> {
    let text = match file {
        [0xff, 0xfe, 0, 0, ..] | [_, 0, 0, 0, ..] => from_utf32(file, u32::from_le_bytes),
        [0, 0, ..] => from_utf32(file, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [_, 0, ..] => from_utf16(file, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => from_utf16(file, u16::from_be_bytes),
        _ => match std::str::from_utf8(file) {
            Ok(text) => Some(text.to_owned()),
            Err(error) => {
                let line = 1 + file[..error.valid_up_to()]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count();
                return Err(ScriptError::LegacyEncoding { line });
            }
        },
    };
    Ok(text
        .ok_or(ScriptError::NotText)?
        .trim_start_matches('\u{feff}')
        .to_owned())
}

fn from_utf16(file: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    char::decode_utf16(file.as_chunks().0.iter().copied().map(unit))
        .map(Result::ok)
        .collect()
}

fn from_utf32(file: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    file.as_chunks()
        .0
        .iter()
        .copied()
        .map(unit)
        .map(char::from_u32)
        .collect()
}

/// Drops comments, code fences, commas before a closing bracket, and the point in `12.0`.
fn tidy(text: String) -> Vec<u8> {
    let mut json = text.clone().into_bytes();
    let mut last_comma = None;
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = character.len_utf8();
        if let Some(ignored) = ignored_length(rest, character) {
            length = ignored;
            json[at..][..length]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
        } else {
            match character {
                '"' => length = string_length(rest),
                '0'..='9' | '-' => {
                    length = rest
                        .find(|next| !matches!(next, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'))
                        .unwrap_or(rest.len());
                    if let Some(whole) = as_whole_number(&rest[..length]) {
                        json[at..][..length].copy_from_slice(format!("{whole:length$}").as_bytes());
                    }
                }
                ']' | '}' => last_comma
                    .into_iter()
                    .for_each(|comma: usize| json[comma] = b' '),
                _ => {}
            }
            last_comma = (character == ',').then_some(at);
        }
        at += length;
    }
    json
}

fn ignored_length(rest: &str, first: char) -> Option<usize> {
    if rest.starts_with("//") || rest.starts_with(FENCE) {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if let Some(comment) = rest.strip_prefix("/*") {
        Some(comment.find("*/").map_or(rest.len(), |end| end + 4))
    } else {
        first.is_whitespace().then(|| first.len_utf8())
    }
}

fn string_length(rest: &str) -> usize {
    let mut escaped = true;
    let closing = rest.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    closing.map_or(rest.len(), |closing| closing + 1)
}

/// The digits of `12.0` or `1.2e1`, where they fit in its place.
fn as_whole_number(number: &str) -> Option<String> {
    let value: f64 = number
        .contains(['.', 'e', 'E'])
        .then(|| number.parse().ok())??;
    let whole = value.to_string();
    (value.fract() == 0.0 && value.abs() <= f64::from(u32::MAX) && whole.len() <= number.len())
        .then_some(whole)
}
