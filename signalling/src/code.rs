//! Room codes.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

const LENGTHS: RangeInclusive<usize> = 4..=64;
/// Part of the code, so that a public room is still public after a restart.
const PUBLIC_PREFIX: &str = "public-";
const WORDS_IN_A_CODE: usize = 4;
/// Two digits, with no leading zero to forget.
const NUMBERS: RangeInclusive<u128> = 10..=99;

static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("words.txt").split_whitespace().collect());

/// The name of a room, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a room code is 4 to 64 letters, digits and hyphens between them, such as amber-otter-quilt-moon-42"
)]
#[non_exhaustive]
pub struct MalformedCode;

impl RoomCode {
    /// A code for a private room: four words and a number.
    pub fn random() -> Self {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system has no source of random numbers");
        // With 128 bits to draw 43 from, the remainders are as good as even.
        let mut random = u128::from_le_bytes(bytes);
        let mut code = String::new();
        for _ in 0..WORDS_IN_A_CODE {
            code += WORDS[(random % WORDS.len() as u128) as usize];
            code += "-";
            random /= WORDS.len() as u128;
        }
        let number = NUMBERS.start() + random % NUMBERS.count() as u128;
        Self(format!("{code}{number}").into())
    }

    /// A code for a room that quick play may send strangers to.
    pub fn random_public() -> Self {
        Self(format!("{PUBLIC_PREFIX}{}", Self::random()).into())
    }

    pub(crate) fn is_public(&self) -> bool {
        self.0.starts_with(PUBLIC_PREFIX)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for RoomCode {
    type Err = MalformedCode;

    fn from_str(text: &str) -> Result<Self, MalformedCode> {
        // A page trims stray hyphens from a link, so a room named with them could not be reached.
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (LENGTHS.contains(&text.len()) && text.split('-').all(is_word))
            .then(|| Self(text.to_ascii_lowercase().into()))
            .ok_or(MalformedCode)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_fresh_code_holds_over_42_bits() {
        let distinct = WORDS.iter().collect::<HashSet<_>>().len();
        assert_eq!(distinct, WORDS.len());
        let codes = (distinct as f64).powi(WORDS_IN_A_CODE as i32) * NUMBERS.count() as f64;
        assert!(codes.log2() > 42.0);
    }

    #[test]
    fn fresh_codes_are_well_formed_and_differ() {
        let codes: HashSet<_> = (0..1000).map(|_| RoomCode::random()).collect();
        assert_eq!(codes.len(), 1000);
        for code in codes {
            assert!(!code.is_public());
            assert_eq!(code.as_str().parse(), Ok(code));
        }
        let longest = WORDS.iter().map(|word| word.len()).max().unwrap();
        assert!(PUBLIC_PREFIX.len() + (longest + 1) * WORDS_IN_A_CODE + 2 <= *LENGTHS.end());
        assert!(!WORDS.contains(&"public"));
    }

    #[test]
    fn case_does_not_matter_and_other_text_is_refused() {
        assert_eq!("Our-DEN".parse::<RoomCode>(), "our-den".parse());
        for bad in [
            "",
            "abc",
            "two words",
            "a/../b",
            "-den",
            "our--den",
            "môôn",
            &"a".repeat(65),
        ] {
            assert_eq!(bad.parse::<RoomCode>(), Err(MalformedCode), "{bad}");
        }
    }
}
