//! The menu of Catagolue's symmetries.

use bevy_egui::egui::Ui;

use super::context::Context;
use crate::game::theme::thumbnail::{Row, RowPicture};
use crate::search::SoupSymmetry;

const WIDTH: f32 = 330.0;
const PICTURE_SIZE: f32 = 40.0;

impl Context<'_> {
    /// Returns the symmetry that has just been picked.
    pub fn symmetry_menu(&self, ui: &mut Ui, name: &str, chosen: SoupSymmetry) -> Option<SoupSymmetry> {
        let mut picked = None;
        self.dropdown(ui, name, chosen.plain_name(), ui.available_width(), |ui| {
            ui.set_width(WIDTH);
            for symmetry in SoupSymmetry::all() {
                let name = match symmetry.middle() {
                    Some(middle) => format!("{}, {middle}", symmetry.plain_name()),
                    None => symmetry.plain_name().to_owned(),
                };
                let row = Row {
                    picture: RowPicture::Of(&symmetry.picture()),
                    name: &name,
                    detail: "",
                    tally: &symmetry.to_string(),
                    picture_size: PICTURE_SIZE,
                    is_chosen: symmetry == chosen,
                };
                if row.show(ui, self.palette).clicked() {
                    picked = Some(symmetry);
                    ui.close();
                }
            }
        });
        picked
    }
}
