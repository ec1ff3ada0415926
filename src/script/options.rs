//! Golly's options and named colours. Most change only its own look, and are just remembered.

use super::error::{Called, fail};

/// Each option that is not a switch: its name, first value, least and most.
const NUMBERS: [(&str, i64, i64, i64); 6] = [
    ("boldspacing", 10, 2, 1000),
    ("drawingstate", 1, 0, 255),
    ("maxdelay", 2000, 0, 5000),
    ("mindelay", 250, 0, 5000),
    ("opacity", 50, 1, 100),
    ("showbuttons", 1, 0, 4),
];
const FIRST_ON: &str = "restoreview savexrle showboldlines showcellborders showeditbar showfiles showgrid showpatterns \
    showpopulation showprogress showscrollbars showstatusbar showtoolbar synccursors";
const FIRST_OFF: &str = "autofit fullscreen hashing hyperspeed showallstates showexact showhashinfo showicons \
    showlayerbar showoverlay showscripts showtimeline smartscale stacklayers swapcolors switchlayers syncviews tilelayers";

struct Setting {
    name: &'static str,
    value: i64,
    least: i64,
    most: i64,
}

pub struct Options {
    settings: Vec<Setting>,
    /// The colours that were set, by name.
    pub colours: Vec<(String, [u8; 3])>,
    pub cursor: &'static str,
    /// It is asked for at every step, so it is not looked up by name.
    pub fits_after_running: bool,
}

impl Options {
    pub fn new(drawing_state: u8) -> Self {
        let switches = |names: &'static str, value| names.split(' ').map(move |name| (name, value, 0, 1));
        let all = NUMBERS.into_iter().chain(switches(FIRST_ON, 1)).chain(switches(FIRST_OFF, 0));
        let settings = all.map(|(name, first, least, most)| {
            let value = if name == "drawingstate" { drawing_state.into() } else { first };
            Setting { name, value, least, most }
        });
        Self { settings: settings.collect(), colours: Vec::new(), cursor: "Draw", fits_after_running: false }
    }

    pub fn get(&self, name: &str) -> Called<i64> {
        Ok(self.settings[self.place_of(name)?].value)
    }

    /// Returns the old value. One that is out of range counts as the nearest that is not.
    pub fn set(&mut self, name: &str, value: i64) -> Called<i64> {
        let place = self.place_of(name)?;
        let setting = &mut self.settings[place];
        let old = setting.value;
        setting.value = value.clamp(setting.least, setting.most);
        if name == "autofit" {
            self.fits_after_running = setting.value == 1;
        }
        Ok(old)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).is_ok_and(|value| value != 0)
    }

    pub fn drawing_state(&self) -> u8 {
        self.get("drawingstate").unwrap_or(1) as u8
    }

    fn place_of(&self, name: &str) -> Called<usize> {
        let place = self.settings.iter().position(|setting| setting.name == name);
        place.map_or_else(|| fail(format!("there is no option called \"{name}\"")), Ok)
    }
}
