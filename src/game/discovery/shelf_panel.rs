//! The panel on the right in Discover: the collection, as it fills.

use bevy_egui::egui::{ScrollArea, Ui};

use super::collecting::Collected;
use super::command::{COLLECTION, DiscoveryCommand};
use super::tiles::{ShelfTiles, commonest, commonest_heading};
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::number_text::counted;
use crate::search::Shelf;

pub fn show(ui: &mut Ui, cx: &Context) {
    let rule = *cx.board.grid().rule();
    let empty = Shelf::default();
    let shelf = cx.get::<Collected>().rules.get(&rule.to_string()).unwrap_or(&empty);
    ui.heading("Your collection");
    widgets::button_row(ui, |ui| {
        ui.label(counted(shelf.objects.len() as u128, "kind"));
        cx.button(ui, "See it all", "", DialogCommand::Show(COLLECTION));
    });
    widgets::caption(ui, &commonest_heading(shelf, rule));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let tiles = ShelfTiles { shelf, rule, chosen: None };
        if let Some(apgcode) = tiles.show(ui, cx.palette, &commonest(shelf, rule)) {
            cx.send(DiscoveryCommand::LookUp(apgcode.into()));
        }
    });
}
