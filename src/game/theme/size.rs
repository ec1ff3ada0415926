//! The sizes that the panels share, in points. A size that only one panel uses is a constant in its file.

// Gaps between things.
pub const GAP_HAIRLINE: f32 = 1.0;
pub const GAP_TINY: f32 = 2.0;
pub const GAP_SMALL: f32 = 4.0;
pub const GAP: f32 = 6.0;
pub const GAP_LARGE: f32 = 8.0;
pub const GAP_HUGE: f32 = 10.0;

// Margins between a frame and its content.
pub const MARGIN_TINY: f32 = 3.0;
pub const MARGIN_SMALL: f32 = 4.0;
pub const MARGIN: f32 = 8.0;
pub const MARGIN_LARGE: f32 = 12.0;
pub const MARGIN_HUGE: f32 = 14.0;

// Padding to the left and right of a button's label.
pub const PADDING_TINY: f32 = 7.0;
pub const PADDING_SMALL: f32 = 8.0;
pub const PADDING_COMPACT: f32 = 9.0;
pub const PADDING: f32 = 12.0;

// Font sizes.
pub const TEXT_CAPTION: f32 = 10.5;
pub const TEXT_SMALL: f32 = 12.0;
pub const TEXT_BODY: f32 = 13.5;
pub const TEXT_HEADING: f32 = 14.5;
pub const TEXT_TITLE: f32 = 17.0;
pub const ICON: f32 = 15.0;

// Corner radii.
pub const RADIUS_SMALL: f32 = 4.0;
pub const RADIUS: f32 = 7.0;
pub const RADIUS_LARGE: f32 = 9.0;
pub const RADIUS_CARD: f32 = 10.0;

// Line widths.
pub const LINE_THIN: f32 = 1.0;
pub const LINE_CURVE: f32 = 1.2;
pub const LINE: f32 = 1.5;
pub const LINE_THICK: f32 = 2.0;

// Heights of controls.
/// A row that is no taller than its text.
pub const TEXT_ROW_HEIGHT: f32 = 18.0;
/// Any control that does not ask for another height.
pub const CONTROL_HEIGHT_SMALL: f32 = 26.0;
pub const CONTROL_HEIGHT_MEDIUM: f32 = 30.0;
/// The controls in the bottom bar.
pub const CONTROL_HEIGHT: f32 = 32.0;

// Widths of the panels beside the board.
pub const SIDE_PANEL_NARROW: f32 = 200.0;
pub const SIDE_PANEL_WIDE: f32 = 256.0;

/// How far a card is raised from the bottom of the board so that it clears the zoom buttons.
pub const ZOOM_CLEARANCE: f32 = 42.0;

// Widths and heights at which the layout changes.
/// From this width the side panels are wide and the top bar is spaced out.
pub const ROOMY_WINDOW_WIDTH: f32 = 1100.0;
/// Below this height the graph shrinks and the verdict moves into the side panel.
pub const SHORT_WINDOW_HEIGHT: f32 = 650.0;
/// From this width the bottom bar shows all its labels.
pub const ROOMY_TRANSPORT_WIDTH: f32 = 1300.0;
/// Below this width the bottom bar needs a second row.
pub const CRAMPED_TRANSPORT_WIDTH: f32 = 790.0;
