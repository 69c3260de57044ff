//! The HUD's icons, as SVG paths.

/// Two SVG paths in a box 24 units wide: one filled (even-odd), one stroked. Either may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    pub fill: &'static str,
    pub stroke: &'static str,
}

impl Icon {
    pub const BOX: f64 = 24.0;
    pub const STROKE: f64 = 2.1;

    pub const fn filled(fill: &'static str) -> Self {
        Self { fill, stroke: "" }
    }

    pub const fn stroked(stroke: &'static str) -> Self {
        Self { fill: "", stroke }
    }
}

const SPEAKER: &str = "M3 9h4l5-4.5v15L7 15H3z";

pub const MENU: Icon = Icon::stroked("M4 6.5h16M4 12h16M4 17.5h16");
pub const SOUND: Icon = Icon {
    fill: SPEAKER,
    stroke: "M15.5 9a4.5 4.5 0 0 1 0 6M18.5 6a8.7 8.7 0 0 1 0 12",
};
pub const MUTED: Icon = Icon {
    fill: SPEAKER,
    stroke: "M16 9.5l5 5M21 9.5l-5 5",
};
pub const PLAY: Icon = Icon::filled("M7 4l13 8-13 8z");
pub const PAUSE: Icon = Icon::filled("M6 4h4v16H6zM14 4h4v16h-4z");
pub const CHECK: Icon = Icon::stroked("M4.5 12.5l5 5 10-11");
pub const CROSS: Icon = Icon::stroked("M6 6l12 12M18 6L6 18");
pub const CROWN: Icon = Icon::filled("M2 7l5.5 4.5L12 4l4.5 7.5L22 7l-2 12H4z");
