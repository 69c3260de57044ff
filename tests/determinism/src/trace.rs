//! The state at every tick of a replay, as a file.
//!
//! It is a version byte, then one deflate stream: a postcard list of the states' bytes, each
//! XORed with the one before.

const VERSION: u8 = 1;

#[cfg(not(target_arch = "wasm32"))]
pub fn write(replay: &moonspire_replay::Replay) -> Vec<u8> {
    let mut state = replay.start().clone();
    let mut states = vec![state.to_bytes()];
    for tick in 1..=replay.ticks() {
        moonspire_sim::step(&mut state, &replay.frame(tick));
        states.push(state.to_bytes());
    }
    (1..states.len())
        .rev()
        .for_each(|tick| xor_with_previous(&mut states, tick));
    let list = postcard::to_stdvec(&states).expect("bytes are plain data");
    [
        vec![VERSION],
        miniz_oxide::deflate::compress_to_vec(&list, 9),
    ]
    .concat()
}

pub fn read(file: &[u8]) -> Option<Vec<Vec<u8>>> {
    let list = miniz_oxide::inflate::decompress_to_vec(file.strip_prefix(&[VERSION])?).ok()?;
    let mut states: Vec<Vec<u8>> = postcard::from_bytes(&list).ok()?;
    (1..states.len()).for_each(|tick| xor_with_previous(&mut states, tick));
    Some(states)
}

fn xor_with_previous(states: &mut [Vec<u8>], tick: usize) {
    let (earlier, later) = states.split_at_mut(tick);
    for (byte, previous) in later[0].iter_mut().zip(&earlier[tick - 1]) {
        *byte ^= previous;
    }
}
