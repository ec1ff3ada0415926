//! The recipe for filling the selection at random.

use bevy_egui::egui::Ui;

use super::{Game, widgets};
use crate::game::{Command, Dialog};
use crate::life::{Soup, Symmetry};

const SYMMETRIES: [(&str, Symmetry); 7] = [
    ("None", Symmetry::None),
    ("Left and right", Symmetry::LeftRight),
    ("Top and bottom", Symmetry::TopBottom),
    ("Both mirrors", Symmetry::BothMirrors),
    ("Half turn", Symmetry::HalfTurn),
    ("Quarter turn", Symmetry::QuarterTurn),
    ("Full", Symmetry::Full),
];

pub(super) struct FillForm {
    percent: usize,
    symmetry: Symmetry,
    seed: String,
}

impl Default for FillForm {
    fn default() -> Self {
        Self { percent: 35, symmetry: Symmetry::None, seed: new_seed() }
    }
}

/// Short enough to note down.
fn new_seed() -> String {
    fastrand::u32(..1_000_000).to_string()
}

pub(super) fn show(ui: &mut Ui, game: &Game, form: &mut FillForm) {
    widgets::caption(ui, "Density");
    ui.horizontal(|ui| {
        game.slider(ui, "Density", &mut form.percent, 100, 315.0);
        ui.label(format!("{}%", form.percent));
    });
    widgets::caption(ui, "Symmetry");
    ui.horizontal_wrapped(|ui| {
        for (label, symmetry) in SYMMETRIES {
            ui.selectable_value(&mut form.symmetry, symmetry, label);
        }
    });
    widgets::caption(ui, "Seed");
    let field = ui.horizontal(|ui| {
        let field = widgets::field(ui, "Seed", &mut form.seed, "", 200.0);
        if ui.button("Another").clicked() {
            form.seed = new_seed();
        }
        field
    });
    widgets::focus_by_default(&field.inner);
    let seed = form.seed.trim().parse::<u64>();
    if seed.is_ok() {
        ui.weak("The same choices and size always give the same cells.");
    } else {
        widgets::fault(ui, "A seed is a whole number of up to 19 digits.");
    }
    let is_wanted =
        ui.add_enabled(seed.is_ok(), game.primary("Fill")).clicked() || widgets::entered(&field.inner);
    if let (true, Ok(seed)) = (is_wanted, seed) {
        game.send(Command::Fill(Soup { percent: form.percent as u8, symmetry: form.symmetry, seed }));
        game.send(Command::Show(Dialog::Closed));
    }
}
