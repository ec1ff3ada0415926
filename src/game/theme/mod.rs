//! How the interface looks: fonts and colours, named sizes, and the widgets that panels share.

pub(super) mod focus;
pub(super) mod icons;
pub(super) mod size;
pub(super) mod style;
pub(super) mod thumbnail;
pub(super) mod widgets;
