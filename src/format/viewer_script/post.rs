//! A pattern as it is posted on a forum that shows it in LifeViewer.

use std::fmt::Write;
use std::num::NonZeroU128;

use super::presentation::Presentation;
use crate::format::error::WriteError;
use crate::format::pattern::Pattern;
use crate::format::writing::to_text;

/// LifeViewer's limits.
const LARGEST_ZOOM: f64 = 64.0;
const MOST_CELLS_TO_A_PIXEL: f64 = 16.0;
const FASTEST_RATE: f64 = 60.0;
const LONGEST_STEP: f64 = 64.0;

/// The pattern in `[code]` tags, with a script for the camera and the speed of `shown`, and for this step.
pub(crate) fn to_post(
    pattern: &Pattern,
    shown: Presentation,
    step: Option<NonZeroU128>,
) -> Result<String, WriteError> {
    let mut script = String::new();
    let mut add =
        |name: &str, value: f64| write!(script, " {name} {}", value.round() + 0.0).unwrap_or_default();
    if let Some(zoom) = shown.zoom {
        add(
            "ZOOM",
            if zoom < 1.0 { -zoom.recip().min(MOST_CELLS_TO_A_PIXEL) } else { zoom.min(LARGEST_ZOOM) },
        );
    }
    if let [Some(x), Some(y)] = shown.centre {
        add("X", x);
        add("Y", y);
    }
    // Hyperspeed has no rate.
    let rate = shown.rate.unwrap_or(f64::INFINITY);
    add("GPS", rate.clamp(1.0, FASTEST_RATE));
    let step = step.map_or(1.0, |step| step.get() as f64) * (rate / FASTEST_RATE).max(1.0);
    if step >= 1.5 {
        add("STEP", step.min(LONGEST_STEP));
    }
    let mut pattern = pattern.clone();
    pattern.info.comments.push(format!("[[{script}{} ]]", if shown.fits { " AUTOFIT" } else { "" }));
    // A label or a name must not end the tag.
    Ok(format!("[code]\n{}[/code]\n", to_text(&pattern)?.replace("[/", "[ /")))
}
