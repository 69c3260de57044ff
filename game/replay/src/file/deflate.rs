//! Raw deflate with a preset dictionary, so that a state costs only what differs from the last.

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};

const LEVEL: i32 = 9;
/// Negative asks for no zlib header.
const WINDOW_BITS: i32 = -15;
const FIRST_ROOM_BYTES: usize = 1024;

/// miniz does not see that fixed codes beat a table of its own for something this short.
pub(super) fn pack(bytes: &[u8], dictionary: &[u8]) -> Vec<u8> {
    let [own, fixed] = [CompressionStrategy::Default, CompressionStrategy::Fixed]
        .map(|strategy| pack_with(strategy, bytes, dictionary));
    std::cmp::min_by_key(own, fixed, Vec::len)
}

fn pack_with(strategy: CompressionStrategy, bytes: &[u8], dictionary: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(LEVEL, WINDOW_BITS, strategy as i32);
    let mut compressor = CompressorOxide::new(flags);
    // miniz has no call that sets a dictionary, but a flush keeps its window and ends on a byte.
    compress_to_output(&mut compressor, dictionary, TDEFLFlush::Sync, |_| true);
    let mut packed = Vec::new();
    compress_to_output(&mut compressor, bytes, TDEFLFlush::Finish, |piece| {
        packed.extend_from_slice(piece);
        true
    });
    packed
}

#[derive(Debug, PartialEq)]
pub(super) enum UnpackError {
    Malformed,
    TooLarge,
}

pub(super) fn unpack(
    packed: &[u8],
    dictionary: &[u8],
    max_bytes: usize,
) -> Result<Vec<u8>, UnpackError> {
    let mut decompressor = DecompressorOxide::new();
    let (mut window, mut rest) = (dictionary.to_vec(), packed);
    loop {
        // Room grows with the output, so that many tiny chunks cannot each claim the whole limit.
        let filled = window.len();
        let unpacked = filled - dictionary.len();
        window.resize(
            filled + (unpacked + FIRST_ROOM_BYTES).min(max_bytes + 1 - unpacked),
            0,
        );
        let flags = inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (status, read, written) =
            decompress(&mut decompressor, rest, &mut window, filled, flags);
        window.truncate(filled + written);
        rest = &rest[read..];
        match status {
            _ if unpacked + written > max_bytes => return Err(UnpackError::TooLarge),
            TINFLStatus::HasMoreOutput => {}
            TINFLStatus::Done if rest.is_empty() => return Ok(window.split_off(dictionary.len())),
            _ => return Err(UnpackError::Malformed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_dictionary_holds_is_nearly_free() {
        let dictionary: Vec<u8> = (0..400u32)
            .map(|n| (n.wrapping_mul(n + 7).wrapping_mul(2_654_435_761) >> 24) as u8)
            .collect();
        let mut bytes = dictionary.clone();
        bytes[200] ^= 1;
        let packed = pack(&bytes, &dictionary);
        assert!(packed.len() * 10 < pack(&bytes, &[]).len());
        assert_eq!(unpack(&packed, &dictionary, 400), Ok(bytes));
    }

    #[test]
    fn a_stream_that_unpacks_past_the_limit_is_refused() {
        let packed = pack(&[0; 5000], &[]);
        assert_eq!(unpack(&packed, &[], 5000), Ok(vec![0; 5000]));
        assert_eq!(unpack(&packed, &[], 4999), Err(UnpackError::TooLarge));
    }
}
