//! The strip of tabs over the board.

use std::path::Path;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Button, FontId, Id, Panel, PointerButton, Rect, Response, ScrollArea, Sense, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::command::TabCommand;
use crate::game::document::{Ability, Board, TabContent, TabId, Tabs};
use crate::game::panel::Context;
use crate::game::theme::{size, style, widgets};

const TAB_HEIGHT: f32 = size::CONTROL_HEIGHT_SMALL;
const NARROWEST_TAB: f32 = 96.0;
const WIDEST_TAB: f32 = 190.0;
const CLOSE_BUTTON_SIDE: f32 = 20.0;
const NEW_BUTTON_WIDTH: f32 = 36.0;
const UNSAVED_DOT_RADIUS: f32 = 3.0;

/// The strip is there only when there is a second tab.
pub fn show(ui: &mut Ui, cx: &Context) {
    let tabs = cx.get::<Tabs>();
    let count = tabs.ids().len();
    if count < 2 || !cx.board.permissions().allows(Ability::Tabs) {
        return;
    }
    let frame = style::panel(cx.palette, size::MARGIN, size::MARGIN_SMALL);
    Panel::top("tabs").resizable(false).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = size::GAP_TINY;
            ui.style_mut().always_scroll_the_only_direction = true;
            let room = ui.available_width() - NEW_BUTTON_WIDTH;
            let width = (room / count as f32 - size::GAP_TINY).clamp(NARROWEST_TAB, WIDEST_TAB).floor();
            ScrollArea::horizontal().max_width(room).show(ui, |ui| {
                for (place, (id, content)) in tabs.contents().enumerate() {
                    tab(ui, cx, TabPlace { id, index: place, count, width }, content);
                }
            });
            let new = cx.action_as(ui, TabCommand::New, |_| Button::new("+").frame_when_inactive(false));
            new.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Add a tab"));
        });
    });
}

/// Where a tab is in the strip.
#[derive(Clone, Copy)]
struct TabPlace {
    id: TabId,
    index: usize,
    count: usize,
    width: f32,
}

/// What a tab says about its document.
struct TabCaption<'a> {
    title: String,
    is_saved: bool,
    file: Option<&'a Path>,
}

impl<'a> TabCaption<'a> {
    fn of(content: &'a TabContent, shown: &'a Board) -> Self {
        let board = match content {
            TabContent::OnShow => shown,
            TabContent::Waiting(document) => &document.board,
            TabContent::Unread(unread) => {
                return Self { title: unread.title.clone(), is_saved: unread.is_saved, file: None };
            }
        };
        Self { title: board.title(), is_saved: board.is_saved(), file: board.file() }
    }
}

fn tab(ui: &mut Ui, cx: &Context, place: TabPlace, content: &TabContent) {
    let TabCaption { title, is_saved, file } = TabCaption::of(content, cx.board);
    let is_current = place.id == cx.get::<Tabs>().current();
    let (_, frame) = ui.allocate_space(vec2(place.width, TAB_HEIGHT));
    // The id follows the tab, so that a drag goes on when the tab changes places.
    let body = ui.interact(frame, Id::new(place.id), Sense::click_and_drag());
    let name = format!("Tab {}: {title}{}", place.index + 1, if is_saved { "" } else { ", unsaved" });
    body.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_current, &name));
    let corner = frame.right_center() - vec2(size::MARGIN_TINY, 0.0);
    let cross = Align2::RIGHT_CENTER.anchor_size(corner, Vec2::splat(CLOSE_BUTTON_SIDE));
    let close = ui.interact(cross, Id::new((place.id, "close")), Sense::click());
    close.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("Close tab {}", place.index + 1))
    });

    let visuals = ui.visuals();
    let colour = if is_current { visuals.selection.stroke.color } else { cx.palette.quiet_text.into() };
    if is_current || body.contains_pointer() || body.has_focus() {
        let background = if is_current { visuals.selection.bg_fill } else { cx.palette.button.into() };
        ui.painter().rect_filled(frame, size::RADIUS, background);
    }
    if close.hovered() || close.has_focus() {
        ui.painter().rect_filled(cross, size::RADIUS_SMALL, visuals.widgets.active.bg_fill);
    }
    let font = FontId::proportional(size::TEXT_BODY);
    ui.painter().text(cross.center(), Align2::CENTER_CENTER, "×", font.clone(), colour);
    let mut start = frame.left_center() + vec2(size::PADDING_COMPACT, 0.0);
    if !is_saved {
        ui.painter().circle_filled(start + vec2(UNSAVED_DOT_RADIUS, 0.0), UNSAVED_DOT_RADIUS, colour);
        start.x += 2.0 * UNSAVED_DOT_RADIUS + size::GAP;
    }
    let mut text = LayoutJob::simple_singleline(title.clone(), font, colour);
    text.wrap = TextWrapping::truncate_at_width(cross.left() - start.x);
    let text = ui.painter().layout_job(text);
    ui.painter().galley(start - vec2(0.0, text.size().y / 2.0), text, colour);

    if is_current {
        keep_in_view(ui, &body, place);
    }
    respond(cx, &body, frame, place);
    cx.wire(close, "Close the tab", TabCommand::Close(place.id));
    let tip = file.map_or(title, |file| file.display().to_string());
    body.on_hover_text(if is_saved { tip } else { format!("{tip}\nThis generation is not saved in a file") });
}

fn respond(cx: &Context, body: &Response, frame: Rect, place: TabPlace) {
    if body.clicked_by(PointerButton::Middle) {
        cx.send(TabCommand::Close(place.id));
    } else if body.clicked() || body.drag_started_by(PointerButton::Primary) {
        cx.send(TabCommand::Show(place.id));
    }
    if body.dragged_by(PointerButton::Primary)
        && let Some(pointer) = body.interact_pointer_pos()
    {
        let places = ((pointer.x - frame.center().x) / (place.width + size::GAP_TINY)).round() as isize;
        let wanted = place.index.saturating_add_signed(places).min(place.count - 1);
        if wanted != place.index {
            cx.send(TabCommand::MoveTo(place.id, wanted));
        }
    }
}

/// Scrolls to the tab in front when it has just come to the front, or has moved.
fn keep_in_view(ui: &Ui, body: &Response, place: TabPlace) {
    let now = Some((place.id, place.index));
    if widgets::remember(ui.ctx(), "tab in view", now) != now {
        body.scroll_to_me(None);
    }
}
