//! Cards that float over the board.

use bevy::math::{Rect as PixelRect, Vec2 as PixelVec};
use bevy_egui::egui::{Align2, Area, Id, Order, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::context::Context;
use crate::game::theme::{size, style};
use crate::life::Grid;

/// The size that is assumed of a card until it has been laid out.
const USUAL_SIZE: Vec2 = vec2(380.0, 110.0);
/// More than the cells under any card.
const COST_OF_COVERING_A_CARD: usize = 1 << 24;

/// Where a card that keeps clear of cells may go.
pub struct CardPlaces<'a> {
    pub room: Rect,
    /// Corners and sides of the room, the best first.
    pub places: &'a [Align2],
    /// The cells that it speaks of.
    pub cells: &'a [&'a Grid],
    /// Other cards, which it covers only if there is no other place.
    pub taken: &'a [Rect],
}

impl Context<'_> {
    /// Shows `content` in a card over the board, with its `pivot` on `at`.
    pub fn float(
        &self,
        ui: &Ui,
        name: &str,
        pivot: Align2,
        at: Pos2,
        content: impl FnOnce(&mut Ui),
    ) -> Response {
        // The card takes clicks, so that none falls through it, but Tab does not stop at it.
        let area = Area::new(Id::new(name)).order(Order::Middle).sense(Sense::CLICK);
        let frame = style::card(self.palette, size::MARGIN_SMALL, size::MARGIN_SMALL);
        area.pivot(pivot).fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| frame.show(ui, content)).response
    }

    /// Shows a card where it covers the fewest cells.
    pub fn float_clear(
        &self,
        ui: &Ui,
        name: &str,
        choice: &CardPlaces,
        content: impl FnOnce(&mut Ui),
    ) -> Response {
        let place = self.clearest_place(ui, Id::new(name), choice);
        self.float(ui, name, place, place.pos_in_rect(&choice.room), content)
    }

    fn clearest_place(&self, ui: &Ui, id: Id, choice: &CardPlaces) -> Align2 {
        let frame = ui.memory(|memory| memory.area_rect(id));
        let card_size = frame.map_or(USUAL_SIZE, |frame| frame.size());
        let covered = |place: Align2| -> usize {
            let card = place.align_size_within_rect(card_size, choice.room);
            if choice.taken.iter().any(|other| other.intersects(card)) {
                return COST_OF_COVERING_A_CARD;
            }
            let card = card.expand(size::MARGIN) * ui.pixels_per_point();
            let pixels = PixelRect::from_corners(
                PixelVec::new(card.min.x, card.min.y),
                PixelVec::new(card.max.x, card.max.y),
            );
            choice.cells.iter().map(|cells| self.view.cells_under(cells, pixels)).sum()
        };
        let pass = ui.ctx().cumulative_pass_nr();
        let remembered = ui.data(|data| data.get_temp::<(Align2, u64)>(id));
        let last = remembered.filter(|(_, shown_in)| shown_in + 1 == pass);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let is_in_use = frame.zip(pointer).is_some_and(|(frame, pointer)| frame.contains(pointer));
        let costs = choice.places.iter().map(|&place| (place, covered(place)));
        let (best, best_cost) = costs.min_by_key(|&(_, cost)| cost).unwrap_or((Align2::LEFT_TOP, 0));
        let place = match last {
            // It moves only for a clear gain, and never from under the pointer.
            Some((last, _)) if is_in_use || covered(last) <= 3 * best_cost => last,
            _ => best,
        };
        ui.data_mut(|data| data.insert_temp(id, (place, pass)));
        place
    }
}
