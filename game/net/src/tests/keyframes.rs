//! A keyframe's pieces, on their way from a host to a client.

use crate::Tick;
use crate::replica::keyframe::{Assembly, Delivery};

const REQUEST: u8 = 1;

/// Offers a piece every 10 ms for a second, of which those that `arrives` allows are added.
fn deliver(
    (tick, bytes): (u32, &[u8]),
    assembly: &mut Assembly,
    arrives: impl Fn(usize, f64) -> bool,
) -> Option<Vec<u8>> {
    let mut delivery = Delivery::new(REQUEST, Tick(tick), bytes.to_vec(), 0.0);
    (0..100).map(|step| f64::from(step * 10)).find_map(|ms| {
        let piece = delivery.next_piece(assembly.request(), ms)?;
        assembly.add(Some(&piece).filter(|it| arrives(it.index, ms))?)
    })
}

#[test]
fn a_second_answer_to_one_request_arrives_whole_and_is_not_joined_to_the_first() {
    let first = [1; 2000];
    for (second_bytes, lost_piece) in [(2000, 0), (2000, 2), (1000, 2), (3000, 1)] {
        let mut assembly = Assembly::new(REQUEST);
        let unfinished = deliver((60, &first), &mut assembly, |index, _| index != lost_piece);
        assert_eq!(unfinished, None);

        let second = vec![2; second_bytes];
        let whole = deliver((400, &second), &mut assembly, |_, ms| ms > 200.0);
        assert!(whole == Some(second), "{second_bytes}, {lost_piece}");
    }
}
