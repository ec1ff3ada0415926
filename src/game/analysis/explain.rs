//! What happens next: to the cell under the pointer and why, and to every cell in view.

use bevy_egui::egui::{Align2, Area, Id, Mesh, Order, Rect, RichText, TextWrapMode, Ui, Vec2, vec2};

use crate::analysis::{Explanation, Fate, explain};
use crate::game::editing::{Hand, Tool};
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::{size, style, widgets};
use crate::life::{self, Point};

/// With fewer pixels to a cell than this, the preview would only be clutter.
const SMALLEST_PREVIEWED: f64 = 5.0;
/// The sizes of the preview's marks, as shares of a cell.
const DEATH_BAR: Vec2 = vec2(0.66, 0.24);
const DEATH_BAR_BORDER: Vec2 = vec2(0.8, 0.4);
const BIRTH_DOT: Vec2 = vec2(0.36, 0.36);
const EXPLAINED_CELL_LINE: f32 = 2.5;
const CARD_WIDTH: f32 = 230.0;
/// The explanation goes below the cell if it has this much room there.
const CARD_CLEARANCE: f32 = 90.0;

pub fn show(ui: &Ui, cells: &CellPainter, cx: &Context) {
    if cx.settings.previews && cx.view.cell_size() >= SMALLEST_PREVIEWED {
        preview(cells, cx);
    }
    if let Some(cell) = cell_to_explain(cx)
        && let Some(explanation) = explain(cx.board.grid(), cell)
    {
        explanation_card(ui, cells, cx, cell, &explanation);
    }
}

fn cell_to_explain(cx: &Context) -> Option<Point> {
    let hand = cx.get::<Hand>();
    if hand.tool != Tool::Explain || hand.ghost.is_some() {
        return None;
    }
    let pointed = cx.pointed?;
    let permissions = cx.board.permissions();
    // Empty space that cannot be drawn on is not explained, since the card would only hide what matters.
    let nearby = life::Rect::spanning(pointed, pointed).grown(1);
    if !permissions.may_paint(pointed) && cx.board.grid().cropped(nearby).population() == 0 {
        return None;
    }
    // After a click in a level, the player wants to know what becomes of the target, and not of the placed cell.
    match permissions.target() {
        Some(target) if hand.just_edited == Some(pointed) => (target.area() == 1).then(|| target.min()),
        _ => Some(pointed),
    }
}

/// A dot on each empty cell that will be born, and a bar across each live one that will die. Under a table, where
/// neither means much, a cell that will change has a dot of its next colour.
fn preview(cells: &CellPainter, cx: &Context) {
    let grid = cx.board.grid();
    let rule = grid.rule();
    let area = cx.view.visible();
    let states_now = grid.states_in(area);
    let states_next = grid.next_within(area).states_in(area);
    let has_colours = rule.has_own_states();
    let is_alive = |state: u8| rule.is_alive(state);
    let changes = |now: u8, next: u8| if has_colours { now != next } else { is_alive(now) != is_alive(next) };
    let mut mesh = Mesh::default();
    for (cell, (now, next)) in area.points().zip(states_now.into_iter().zip(states_next)) {
        if !changes(now, next) {
            continue;
        }
        let square = cells.rect(life::Rect::spanning(cell, cell));
        let mark = |share: Vec2| Rect::from_center_size(square.center(), square.size() * share);
        if has_colours {
            mesh.add_colored_rect(mark(BIRTH_DOT), cx.palette.state_colour(rule, next).into());
        } else if is_alive(now) {
            mesh.add_colored_rect(mark(DEATH_BAR_BORDER), cx.palette.board.into());
            mesh.add_colored_rect(mark(DEATH_BAR), cx.palette.warm.into());
        } else {
            mesh.add_colored_rect(mark(BIRTH_DOT), cx.palette.cool.into());
        }
    }
    cells.painter.add(mesh);
}

fn explanation_card(ui: &Ui, cells: &CellPainter, cx: &Context, cell: Point, explanation: &Explanation) {
    let single = |cell| life::Rect::spanning(cell, cell);
    let colour = match explanation.fate {
        Fate::Survives => cx.palette.alive,
        Fate::IsBorn | Fate::Changes => cx.palette.cool,
        Fate::StaysDead | Fate::Stays => cx.palette.text,
        _ => cx.palette.warm,
    };
    for &neighbour in &explanation.neighbours {
        cells.outline(single(neighbour), size::LINE_THIN, cx.palette.quiet_text);
    }
    cells.outline(single(cell), EXPLAINED_CELL_LINE, colour);
    // The card keeps clear of the neighbours, if they are outlined.
    let reach = if explanation.neighbours.is_empty() { 1 } else { cx.board.grid().rule().reach() };
    let block = cells.rect(single(cell).grown(reach)).expand(size::GAP_HUGE);
    let room = cells.painter.clip_rect();
    let card = Area::new(Id::new("explanation")).order(Order::Tooltip).interactable(false).fade_in(false);
    let card = if block.bottom() + CARD_CLEARANCE < room.bottom() {
        card.pivot(Align2::CENTER_TOP).fixed_pos(block.center_bottom())
    } else {
        card.pivot(Align2::CENTER_BOTTOM).fixed_pos(block.center_top())
    };
    card.constrain_to(room).show(ui.ctx(), |ui| {
        let frame = style::card(cx.palette, size::MARGIN_LARGE, size::MARGIN);
        frame.fill(cx.palette.button.into()).show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            let fate = RichText::new(explanation.fate.to_string()).font(style::bold(size::TEXT_BODY));
            let is_death = colour == cx.palette.warm;
            let fate = ui.label(if is_death { style::warning(cx.palette, fate) } else { fate.color(colour) });
            let reason = ui.label(RichText::new(&explanation.reason).small());
            // On a running board they change in every generation, which is too often to read aloud.
            if !cx.playback.is_playing() {
                widgets::announced(&fate);
                widgets::announced(&reason);
            }
        });
    });
}
