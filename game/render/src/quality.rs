//! How finely to draw, and how that follows the frame rate.

use std::ops::Range;

use bevy::prelude::{App, In, ResMut, Resource};
use moonspire_bridge::{Bridge, Options};
use moonspire_sim::glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A typical frame that takes longer than this lowers the quality.
const SLOW_MS: f32 = 21.0;
/// Frames are judged together, over at least this long and this many.
const WINDOW_MS: f32 = 1200.0;
const WINDOW_FRAMES: usize = 6;
/// How many smooth windows earn a try at the next quality. Each failed try trebles it.
const FIRST_PATIENCE: u32 = 8;
/// The frame times of a display that is held at 30 a second to save power.
const CAPPED_MS: Range<f32> = 31.0..36.0;
/// With fewer pixels than this to a CSS pixel, text is too blurred for an automatic choice.
const LEGIBLE_RATIO: f32 = 0.7;
/// The longest side that every WebGL2 device can draw.
pub const MOST_SIDE_PX: u32 = 2048;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Lowest,
    Low,
    Medium,
    #[default]
    High,
}

/// Each has its own shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Coarse models, lit at their vertices, with no textures on them and no shadow map.
    Flat,
    Plain,
    /// Edges are multisampled, fighters cast shadows and materials show all that they have.
    Fine,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Flat, Self::Plain, Self::Fine];
}

impl Quality {
    const ALL: [Self; 4] = [Self::Lowest, Self::Low, Self::Medium, Self::High];

    pub fn detail(self) -> Detail {
        match self {
            Self::Lowest => Detail::Flat,
            Self::Low => Detail::Plain,
            Self::Medium | Self::High => Detail::Fine,
        }
    }

    /// The pixels to draw for a canvas of `css` size, on a device with a limit of `most_side`.
    pub fn resolution(self, css: Vec2, device_ratio: f32, most_side: u32) -> UVec2 {
        let budget: f32 = match self {
            Self::Lowest => 640.0 * 360.0,
            Self::Low => 960.0 * 540.0,
            Self::Medium => 1280.0 * 720.0,
            Self::High => 2560.0 * 1440.0,
        };
        let css = css.max(Vec2::ONE);
        let fits = MOST_SIDE_PX.max(most_side) as f32 / css.max_element();
        let ratio = (budget / css.element_product())
            .sqrt()
            .min(device_ratio)
            .min(fits);
        (css * ratio).round().as_uvec2().max(UVec2::ONE)
    }
}

/// The time that the page leaves between frames on purpose.
#[derive(Resource, Default)]
pub struct FrameInterval {
    pub least_ms: f32,
}

impl FrameInterval {
    /// What a frame's time would have been if 60 a second were wanted. `None` where so few are wanted
    /// that they say nothing of the device.
    pub(crate) fn at_full_rate(&self, frame_ms: f32) -> Option<f32> {
        let full_rate_frames = (self.least_ms / (1000.0 / 60.0)).max(1.0);
        (self.least_ms < CAPPED_MS.end).then(|| frame_ms / full_rate_frames)
    }
}

/// Chooses the quality, unless the player has.
#[derive(Resource, Debug)]
pub struct Governor {
    pub quality: Quality,
    pub automatic: bool,
    /// The quality and the pixels of a clip that is being filmed, in place of the usual ones.
    pub exact: Option<(Quality, UVec2)>,
    frames_ms: Vec<f32>,
    slow_ms: f32,
    smooth_windows: u32,
    patience: u32,
    just_raised: bool,
    /// In the present run of slow windows, the best quality that a lower one has not beaten, and
    /// its frame time.
    descent: Option<(Quality, f32)>,
}

impl Governor {
    fn new(choice: Option<Quality>) -> Self {
        Self {
            quality: choice.unwrap_or_default(),
            automatic: choice.is_none(),
            exact: None,
            frames_ms: Vec::new(),
            slow_ms: SLOW_MS,
            smooth_windows: 0,
            patience: FIRST_PATIENCE,
            just_raised: false,
            descent: None,
        }
    }

    /// The quality whose pixels to draw `quality` with. Unless it was asked for, the lowest gets more
    /// than its own on a large screen, where they would blur the text.
    pub fn pixels_for(&self, quality: Quality, css: Vec2) -> Quality {
        let across = quality.resolution(css, 1.0, 0).x as f32;
        match self.automatic && across < css.x * LEGIBLE_RATIO {
            true => quality.max(Quality::Low),
            false => quality,
        }
    }

    /// `None` is automatic. A clip that is being filmed keeps its own.
    fn choose(&mut self, choice: Option<Quality>) {
        if choice.is_some() || !self.automatic {
            *self = Self {
                exact: self.exact,
                ..Self::new(choice)
            };
        }
    }

    pub(crate) fn on_frame(&mut self, frame_ms: f32) {
        self.frames_ms.push(frame_ms);
        if self.frames_ms.len() < WINDOW_FRAMES || self.frames_ms.iter().sum::<f32>() < WINDOW_MS {
            return;
        }
        // The slowest fifth is left out: a hitch or a hidden tab says nothing of the drawing.
        self.frames_ms.sort_unstable_by(f32::total_cmp);
        let usual = &self.frames_ms[..self.frames_ms.len() * 4 / 5];
        let typical_ms = usual.iter().sum::<f32>() / usual.len() as f32;
        self.frames_ms.clear();
        let just_raised = std::mem::take(&mut self.just_raised);
        if typical_ms > self.slow_ms {
            self.patience = self
                .patience
                .saturating_mul(if just_raised { 3 } else { 1 });
            self.on_slow_window(typical_ms);
        } else {
            self.on_smooth_window(typical_ms);
        }
    }

    fn on_slow_window(&mut self, typical_ms: f32) {
        self.smooth_windows = 0;
        self.descent
            .take_if(|(_, best_ms)| typical_ms <= *best_ms * 0.9);
        let (best, _) = *self.descent.get_or_insert((self.quality, typical_ms));
        let gained_nothing = best > self.quality && typical_ms < CAPPED_MS.end;
        if self.quality > Quality::Lowest {
            self.quality = Quality::ALL[self.quality as usize - 1];
        } else if gained_nothing || CAPPED_MS.contains(&typical_ms) {
            // The display may be what holds the frames back, so its rate now counts as smooth.
            (self.quality, self.slow_ms, self.descent) = (best, typical_ms * 1.25, None);
        }
    }

    fn on_smooth_window(&mut self, typical_ms: f32) {
        self.descent = None;
        if typical_ms < SLOW_MS {
            self.slow_ms = SLOW_MS;
        }
        let has_room = typical_ms < self.slow_ms * 0.83;
        self.smooth_windows = if has_room { self.smooth_windows + 1 } else { 0 };
        if self.smooth_windows >= self.patience && self.quality < Quality::High {
            self.quality = Quality::ALL[self.quality as usize + 1];
            (self.smooth_windows, self.just_raised) = (0, true);
        }
    }
}

/// Any name that is not a quality's, such as `auto`, leaves the choice to the governor.
fn named(name: &str) -> Option<Quality> {
    serde_json::from_value(name.into()).ok()
}

pub(crate) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let switch = options.switch("quality").and_then(named);
    let choose = |In(name): In<String>, mut it: ResMut<Governor>| it.choose(named(&name));
    app.insert_resource(Governor::new(switch))
        .on_call("render.quality", choose);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a device whose frame time depends on the quality, and counts the changes.
    fn run(governor: &mut Governor, seconds: f32, frames_ms: [f32; 4]) -> u32 {
        let (mut elapsed_ms, mut changes) = (0.0, 0);
        while elapsed_ms < seconds * 1000.0 {
            let before = governor.quality;
            governor.on_frame(frames_ms[before as usize]);
            elapsed_ms += frames_ms[before as usize];
            changes += u32::from(governor.quality != before);
        }
        changes
    }

    #[test]
    fn a_slow_device_settles_on_the_best_quality_that_it_draws_smoothly() {
        let mut governor = Governor::new(None);
        let device = [16.7, 16.7, 28.0, 50.0];
        run(&mut governor, 4.0, device);
        assert_eq!(governor.quality, Quality::Low);
        assert!(run(&mut governor, 600.0, device) <= 8);
        assert_eq!(governor.quality, Quality::Low);
    }

    #[test]
    fn a_change_of_the_setting_leaves_a_clip_its_size() {
        let mut governor = Governor::new(None);
        let clip = Some((Quality::High, UVec2::new(720, 1280)));
        governor.exact = clip;
        governor.choose(Some(Quality::Lowest));
        assert_eq!((governor.quality, governor.exact), (Quality::Lowest, clip));
    }

    #[test]
    fn quality_comes_back_after_a_busy_spell() {
        let mut governor = Governor::new(None);
        run(&mut governor, 10.0, [40.0, 50.0, 60.0, 90.0]);
        assert_eq!(governor.quality, Quality::Lowest);
        run(&mut governor, 40.0, [16.7; 4]);
        assert_eq!(governor.quality, Quality::High);
    }

    #[test]
    fn a_display_held_at_thirty_a_second_keeps_its_quality() {
        let mut governor = Governor::new(None);
        run(&mut governor, 10.0, [33.3; 4]);
        assert_eq!(run(&mut governor, 60.0, [33.3; 4]), 0);
        assert_eq!(governor.quality, Quality::High);
    }

    #[test]
    fn a_display_held_at_thirty_a_second_gets_the_best_quality_that_keeps_up_with_it() {
        let devices = [
            ([33.3, 33.3, 33.3, 50.0], Quality::Medium),
            ([33.3, 33.3, 50.0, 66.7], Quality::Low),
            ([33.3, 50.0, 66.7, 100.0], Quality::Lowest),
        ];
        for (device, best) in devices {
            for busy_seconds in [0.0, 10.0] {
                let mut governor = Governor::new(None);
                run(&mut governor, busy_seconds, [60.0; 4]);
                run(&mut governor, 45.0, device);
                assert!(run(&mut governor, 600.0, device) <= 6, "{device:?}");
                assert_eq!(governor.quality, best, "{device:?} after {busy_seconds} s");
            }
        }
    }

    #[test]
    fn a_cap_on_frames_is_not_taken_for_a_slow_device() {
        let judged = |least_ms, frame_ms| FrameInterval { least_ms }.at_full_rate(frame_ms);
        assert_eq!(judged(0.0, 40.0), Some(40.0));
        assert!(judged(33.3, 33.3) < Some(SLOW_MS) && judged(33.3, 50.0) > Some(SLOW_MS));
        assert_eq!(judged(66.7, 66.7), None);
    }

    #[test]
    fn time_spent_in_a_hidden_tab_lowers_nothing() {
        let mut governor = Governor::new(None);
        governor.on_frame(60_000.0);
        assert_eq!(run(&mut governor, 5.0, [16.7; 4]), 0);
    }

    #[test]
    fn text_is_blurred_only_for_a_player_who_asks_for_the_lowest_quality() {
        let (phone, laptop) = (Vec2::new(390.0, 844.0), Vec2::new(1440.0, 900.0));
        let pixels = |choice, css| Governor::new(choice).pixels_for(Quality::Lowest, css);
        assert_eq!(pixels(None, phone), Quality::Lowest);
        assert_eq!(pixels(None, laptop), Quality::Low);
        assert_eq!(pixels(Some(Quality::Lowest), laptop), Quality::Lowest);
    }

    #[test]
    fn the_resolution_keeps_to_the_budget_the_screen_and_the_device() {
        let hd = Vec2::new(1280.0, 720.0);
        for (quality, device_ratio, most_side, pixels) in [
            (Quality::Lowest, 1.0, 4096, (640, 360)),
            (Quality::High, 1.0, 4096, (1280, 720)),
            (Quality::High, 3.0, 4096, (2560, 1440)),
            (Quality::High, 3.0, 2048, (2048, 1152)),
        ] {
            let resolution = quality.resolution(hd, device_ratio, most_side);
            assert_eq!(resolution, UVec2::from(pixels));
        }
        assert_eq!(Quality::High.resolution(Vec2::ZERO, 0.0, 2048), UVec2::ONE);
    }
}
