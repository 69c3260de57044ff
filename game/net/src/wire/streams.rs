//! What flows between a host and each of its followers.

use super::bits::{Malformed, Reader, Writer};
use super::inputs::{Entries, Fields, PeerInputs, read_tick, write_tick};
use crate::{MAX_SEATS, Tick};

const CLOCK_FRACTION_BITS: u32 = 6;
const CLOCK_STEPS_PER_TICK: f64 = (1 << CLOCK_FRACTION_BITS) as f64;
/// A clock's speed is a whole number of these.
pub const SPEED_STEP: f64 = 1.0 / 200.0;
pub const MAX_PIECES: usize = 64;
const FORESIGHT_BITS: u32 = 4;
const SPAN_STEP_MS: f64 = 4.0;

/// From a follower to its host, or from a voter to its candidate.
#[derive(Clone, Debug, PartialEq)]
pub struct Upstream {
    pub term_low_bits: u8,
    /// Whether the follower knows its log to be a prefix of the host's.
    pub verified: bool,
    /// The follower's last entry, which acknowledges the log.
    pub tip: Tick,
    /// For how many ticks after that it holds every seat's input. It is at most 15.
    pub foreseen_ticks: u32,
    /// The lead that would get its inputs there in time.
    pub need_ticks: f64,
    /// Its unacknowledged inputs.
    pub inputs: Option<PeerInputs>,
    pub keyframe: Option<KeyframeRequest>,
    /// [`crate::messages::Proposal`] in postcard.
    pub proposal: Option<Vec<u8>>,
    pub survey: Option<Survey>,
}

/// What a player has measured, for the host to choose a better host by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    /// To each seat's player.
    pub round_trips_ms: [Option<f64>; MAX_SEATS],
    /// How much of each may only be the wait for its own page to run.
    pub busy_ms: f64,
    /// It has had its turn, so a good place is no reason to give it another.
    pub has_hosted_lately: bool,
}

impl Survey {
    fn write(&self, writer: &mut Writer) {
        for ms in self.round_trips_ms {
            writer.option(ms, write_span);
        }
        write_span(writer, self.busy_ms);
        writer.flag(self.has_hosted_lately);
    }

    fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let mut round_trips_ms = [None; MAX_SEATS];
        for ms in &mut round_trips_ms {
            *ms = reader.option(read_span)?;
        }
        Ok(Self {
            round_trips_ms,
            busy_ms: read_span(reader)?,
            has_hosted_lately: reader.flag()?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyframeRequest {
    /// Tells this request from the last one.
    pub number: u8,
    /// A bit for each piece that has come.
    pub pieces: u64,
}

impl Upstream {
    pub fn write(&self, writer: &mut Writer, fields: Fields) {
        writer.bits(self.term_low_bits.into(), 8);
        writer.flag(self.verified);
        writer.large(self.tip.0);
        writer.bits(self.foreseen_ticks.into(), FORESIGHT_BITS);
        write_lead(writer, self.need_ticks);
        writer.option(self.inputs.as_ref(), |w, it| it.write(w, self.tip, fields));
        writer.option(self.keyframe, |w, request| {
            w.bits(request.number.into(), 8);
            w.bits(request.pieces, 64);
        });
        writer.option(self.proposal.as_deref(), Writer::bytes);
        writer.option(self.survey.as_ref(), |w, survey| survey.write(w));
    }

    pub fn read(reader: &mut Reader, fields: Fields) -> Result<Self, Malformed> {
        let (term_low_bits, verified) = (reader.bits(8)? as u8, reader.flag()?);
        let tip = Tick(reader.large()?);
        Ok(Self {
            term_low_bits,
            verified,
            tip,
            foreseen_ticks: reader.bits(FORESIGHT_BITS)? as u32,
            need_ticks: read_lead(reader)?,
            inputs: reader.option(|r| PeerInputs::read(r, tip, fields))?,
            keyframe: reader.option(|r| {
                let (number, pieces) = (r.bits(8)? as u8, r.bits(64)?);
                Ok(KeyframeRequest { number, pieces })
            })?,
            proposal: reader.option(Reader::bytes)?,
            survey: reader.option(Survey::read)?,
        })
    }
}

/// From a host to a follower.
#[derive(Clone, Debug, PartialEq)]
pub struct Downstream {
    pub term_low_bits: u8,
    /// The host's clock as it sent this, in ticks.
    pub clock: f64,
    pub speed: f64,
    pub lead_ticks: f64,
    /// The host is far from everyone, so no follower is to blame for its own distance.
    pub is_far: bool,
    /// How much longer than usual the host asks to be waited for, if it falls silent.
    pub allowance_ms: f64,
    /// Acknowledges the follower's inputs.
    pub inputs_through: Option<Tick>,
    pub checksum: Option<(Tick, u32)>,
    pub payload: Payload,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Payload {
    Nothing,
    Entries(Entries),
    /// A follower whose log ends at this tick is too far behind, and should ask for a keyframe.
    OutOfReach(Tick),
    Piece(Piece),
}

/// A part of a keyframe.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The number of the [`KeyframeRequest`] that it answers.
    pub request: u8,
    /// The keyframe's. A host that has dropped a client and met it again answers one request twice.
    pub tick: Tick,
    pub index: usize,
    pub count: usize,
    pub bytes: Vec<u8>,
}

impl Downstream {
    pub fn write(&self, writer: &mut Writer, fields: Fields) {
        let steps = (self.clock * CLOCK_STEPS_PER_TICK).round() as u64;
        let near = Tick((steps >> CLOCK_FRACTION_BITS) as u32);
        writer.bits(self.term_low_bits.into(), 8);
        writer.large(near.0);
        writer.bits(steps, CLOCK_FRACTION_BITS);
        writer.option((self.speed != 1.0).then_some(self.speed), |w, speed| {
            w.bits((speed / SPEED_STEP).round() as u64, 10);
        });
        write_lead(writer, self.lead_ticks);
        writer.flag(self.is_far);
        writer.option(
            (self.allowance_ms >= SPAN_STEP_MS).then_some(self.allowance_ms),
            write_span,
        );
        writer.option(self.inputs_through, |w, tick| write_tick(w, tick, near));
        writer.option(self.checksum, |w, (tick, checksum)| {
            write_tick(w, tick, near);
            w.bits(checksum.into(), 32);
        });
        match &self.payload {
            Payload::Nothing => writer.bits(0, 2),
            Payload::Entries(entries) => {
                writer.bits(1, 2);
                entries.write(writer, near, fields);
            }
            Payload::OutOfReach(tick) => {
                writer.bits(2, 2);
                write_tick(writer, *tick, near);
            }
            Payload::Piece(piece) => {
                writer.bits(3, 2);
                writer.bits(piece.request.into(), 8);
                write_tick(writer, piece.tick, near);
                writer.small(piece.count as u64 - 1);
                writer.small(piece.index as u64);
                writer.bytes(&piece.bytes);
            }
        }
    }

    pub fn read(reader: &mut Reader, fields: Fields) -> Result<Self, Malformed> {
        let (term_low_bits, near) = (reader.bits(8)? as u8, Tick(reader.large()?));
        let fraction = reader.bits(CLOCK_FRACTION_BITS)? as f64 / CLOCK_STEPS_PER_TICK;
        Ok(Self {
            term_low_bits,
            clock: f64::from(near.0) + fraction,
            speed: (reader.option(|r| r.bits(10))?).map_or(1.0, |steps| steps as f64 * SPEED_STEP),
            lead_ticks: read_lead(reader)?,
            is_far: reader.flag()?,
            allowance_ms: reader.option(read_span)?.unwrap_or(0.0),
            inputs_through: reader.option(|r| read_tick(r, near))?,
            checksum: reader.option(|r| Ok((read_tick(r, near)?, r.bits(32)? as u32)))?,
            payload: match reader.bits(2)? {
                0 => Payload::Nothing,
                1 => Payload::Entries(Entries::read(reader, near, fields)?),
                2 => Payload::OutOfReach(read_tick(reader, near)?),
                _ => {
                    let (request, tick) = (reader.bits(8)? as u8, read_tick(reader, near)?);
                    let last = reader.small(MAX_PIECES as u64 - 1)?;
                    Payload::Piece(Piece {
                        request,
                        tick,
                        index: reader.small(last)? as usize,
                        count: last as usize + 1,
                        bytes: reader.bytes()?,
                    })
                }
            },
        })
    }
}

/// Up to about a second.
fn write_span(writer: &mut Writer, ms: f64) {
    writer.bits(((ms / SPAN_STEP_MS) as u8).into(), 8);
}

fn read_span(reader: &mut Reader) -> Result<f64, Malformed> {
    Ok(reader.bits(8)? as f64 * SPAN_STEP_MS)
}

/// In quarters of a tick.
fn write_lead(writer: &mut Writer, ticks: f64) {
    writer.bits(((ticks * 4.0).ceil() as u64).min(63), 6);
}

fn read_lead(reader: &mut Reader) -> Result<f64, Malformed> {
    Ok(reader.bits(6)? as f64 / 4.0)
}
