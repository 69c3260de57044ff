//! Exponential smoothing, which moves alike at any frame rate.

/// The share of a gap that closes in `seconds`, when about two thirds of it closes in `lag_s`.
pub(crate) fn catch_up(seconds: f32, lag_s: f32) -> f32 {
    1.0 - (-seconds / lag_s).exp()
}
