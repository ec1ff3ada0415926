//! Controls that several panels use.

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::{
    Align, Align2, Button, Context, FontSelection, Frame, Id, Key, Label, Layout, Popup, PopupCloseBehavior,
    Rect, Response, RichText, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, Vec2, WidgetInfo, WidgetText,
    WidgetType, accesskit::Live, vec2,
};

use super::{size, style};
use crate::game::shortening::{short_name, shortened};

/// How much of the window's height is kept for the top bar and a menu's frame.
const POPUP_RESERVED_HEIGHT: f32 = 80.0;
/// The most characters in a one-line field.
pub const LONGEST_FIELD: usize = 20_000;
const LONGEST_FAULT: usize = 600;

/// The menu that `button` opens. It stays open while its controls are used, and scrolls in a small window.
pub fn popup(button: &Response, content: impl FnOnce(&mut Ui)) {
    let room = button.ctx.content_rect().height() - POPUP_RESERVED_HEIGHT;
    let spacing = |style: &mut bevy_egui::egui::Style| {
        bevy_egui::egui::containers::menu::menu_style(style);
        style.spacing.button_padding = vec2(size::PADDING_SMALL, size::GAP_SMALL);
        style.spacing.item_spacing.y = size::GAP_TINY;
    };
    let menu = Popup::menu(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(size::GAP)
        .sense(Sense::CLICK)
        .style(spacing);
    menu.show(|ui| ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, content));
}

/// Gives `content` what has been typed into a form and not yet sent. There is one form of each type.
pub fn with_form<F: Clone + Default + Send + Sync + 'static>(
    ui: &mut Ui,
    content: impl FnOnce(&mut Ui, &mut F),
) {
    let mut form = ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    content(ui, &mut form);
    ui.data_mut(|data| data.insert_temp(Id::NULL, form));
}

/// Where `value` lies in a range, from 0 to 1.
pub fn share(value: u128, least: u128, most: u128) -> f32 {
    if least == most { 0.5 } else { (value.saturating_sub(least) as f64 / (most - least) as f64) as f32 }
}

/// Small buttons in a side panel, which wrap.
pub fn button_row(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_SMALL;
        ui.spacing_mut().button_padding.x = size::PADDING_COMPACT;
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
        ui.horizontal_wrapped(content);
    });
}

/// One of several choices side by side.
pub fn choice(ui: &mut Ui, chosen: bool, label: impl Into<WidgetText>) -> Response {
    ui.add(Button::selectable(chosen, label.into()))
}

/// A checkbox with a square outline, so that it shows when it is empty too.
pub fn checkbox(ui: &mut Ui, is_on: &mut bool, label: &str) {
    ui.scope(|ui| {
        let outline = Stroke::new(size::LINE_THIN, ui.visuals().weak_text_color());
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.bg_stroke = outline;
            state.corner_radius = size::RADIUS_SMALL.into();
        }
        ui.checkbox(is_on, label);
    });
}

/// A one-line text field. `name` is what a screen reader calls it.
pub fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let height = ui.spacing().interact_size.y;
    let focused = ui.memory(|memory| memory.has_focus(Id::new(name)));
    let stroke = if focused { ui.visuals().selection.stroke } else { ui.visuals().window_stroke };
    let frame = Frame::new().fill(ui.visuals().extreme_bg_color).stroke(stroke).corner_radius(size::RADIUS);
    let frame =
        frame.inner_margin(vec2(size::PADDING_COMPACT, ((height - size::TEXT_ROW_HEIGHT) / 2.0).trunc()));
    let edit = TextEdit::singleline(text).id(Id::new(name)).hint_text(hint).frame(frame).desired_width(width);
    let mut output = edit.char_limit(LONGEST_FIELD).show(ui);
    let response = output.response.response;
    // Typing replaces what is there, as it does in a browser's address bar.
    let was_focused =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), focused));
    if !was_focused && (focused || response.has_focus()) {
        let everything = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        output.state.cursor.set_char_range(Some(everything));
        output.state.store(ui.ctx(), response.id);
    }
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A field, and what its text means.
pub struct ParsedField<T> {
    pub response: Response,
    /// `None` if the text is not valid.
    pub value: Option<T>,
}

/// A row with a name and a field, and under it whatever is wrong with the text.
pub fn parsed_field<T, E: ToString>(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    parse: impl Fn(&str) -> Result<T, E>,
) -> ParsedField<T> {
    const NAME_WIDTH: f32 = 84.0;
    let row = ui.horizontal(|ui| {
        let label = ui.label(name);
        ui.add_space(NAME_WIDTH - label.rect.width());
        field(ui, name, text, "", ui.available_width())
    });
    let parsed = parse(text);
    if let Err(error) = &parsed {
        fault(ui, error.to_string());
    }
    ParsedField { response: row.inner, value: parsed.ok() }
}

/// Stands in for the field of a text that is too long for one. Returns whether the text is to be removed.
pub fn too_long_to_edit(ui: &mut Ui, name: &str, text: &str) -> bool {
    ui.add(Label::new(short_name(text)).truncate());
    let row = ui.horizontal_wrapped(|ui| {
        ui.weak("This is too long to edit here, and is kept whole.");
        ui.button(format!("Remove the {}", name.to_lowercase())).clicked()
    });
    row.inner
}

/// Whether Enter was just pressed in this field.
pub fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Takes room of exactly this size to paint in, and returns where it is.
pub fn reserve(ui: &mut Ui, size: Vec2) -> Rect {
    let (frame, _) = ui.allocate_exact_size(size, Sense::hover());
    frame
}

/// A small heading over a group of things.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(size::GAP);
    ui.label(caption_text(text));
}

pub fn caption_text(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(style::bold(size::TEXT_CAPTION)).weak()
}

/// A message about what was typed.
pub fn fault(ui: &mut Ui, text: impl Into<String>) {
    let text = shortened(&text.into(), LONGEST_FAULT);
    announced(&ui.label(style::warning(style::palette(ui), text).small()));
}

/// Has a screen reader say a label's words when they appear or change.
pub fn announced(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
}

/// Has a screen reader say words that are not on screen.
pub fn announce(ui: &Ui, name: &str, words: &str) {
    let unseen = ui.interact(Rect::from_min_size(ui.cursor().min, Vec2::ZERO), Id::new(name), Sense::hover());
    unseen.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
    announced(&unseen);
}

/// A small × that a screen reader calls `name`.
pub fn close_button(ui: &mut Ui, name: &str) -> Response {
    let button = choice(ui, false, "×");
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    button
}

/// Lays out `content` from the right, in what is left of a row.
pub fn from_right(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

/// Several pieces of text as one.
pub fn joined(ui: &Ui, parts: impl IntoIterator<Item = RichText>) -> LayoutJob {
    let mut text = LayoutJob::default();
    for part in parts {
        part.append_to(&mut text, ui.style(), FontSelection::Default, Align::Center);
    }
    text
}

/// A chevron in a panel's top right corner. It points right if `direction` is 1, and left if it is -1.
pub fn fold_button(ui: &Ui, name: &str, direction: f32) -> Response {
    const SIDE: f32 = 24.0;
    // The button reaches this far into the panel's margin.
    const OVERHANG: Vec2 = vec2(7.0, -4.0);
    const CHEVRON: [(f32, f32); 3] = [(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)];
    let frame = Align2::RIGHT_TOP.anchor_size(ui.max_rect().right_top() + OVERHANG, Vec2::splat(SIDE));
    let button = ui.interact(frame, Id::new(name), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    if button.hovered() || button.has_focus() {
        ui.painter().rect_filled(frame, size::RADIUS, ui.visuals().widgets.hovered.bg_fill);
    }
    let corners = CHEVRON.map(|(x, y)| frame.center() + vec2(x * direction, y));
    ui.painter().add(Shape::line(corners.into(), Stroke::new(size::LINE, ui.visuals().weak_text_color())));
    button.on_hover_text(name)
}

/// Gives a dialog's field the focus, unless something else has it. Call it in every frame:
/// egui's first pass only measures a dialog, and a request made then is lost.
pub fn focus_by_default(field: &Response) {
    if field.ctx.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}

/// Keeps a value under a name, and returns the one that was kept in the last pass.
pub fn remember<T: Clone + Default + Send + Sync + 'static>(context: &Context, name: &str, value: T) -> T {
    context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::new(name)), value))
}

/// Lets the page keys scroll the area that `ui` is in, and the arrows too while no control has the focus.
pub fn scroll_by_keys(ui: &Ui) {
    const LINE: f32 = 40.0;
    const PAGE: f32 = 300.0;
    let line = if ui.ctx().egui_wants_keyboard_input() { 0.0 } else { LINE };
    for (key, distance) in
        [(Key::PageUp, PAGE), (Key::PageDown, -PAGE), (Key::ArrowUp, line), (Key::ArrowDown, -line)]
    {
        if ui.input(|input| input.key_pressed(key)) {
            ui.scroll_with_delta(vec2(0.0, distance));
        }
    }
}

/// The length of a growing list, but while the pointer is in `area` the length that it had, so that no row moves
/// from under a click.
pub fn steady_length(ui: &Ui, name: &str, area: Rect, length: usize) -> usize {
    let is_pointed_at = ui.rect_contains_pointer(area);
    ui.data_mut(|data| {
        let shown = data.get_temp_mut_or(Id::new(name), length);
        if !is_pointed_at || *shown == 0 || *shown > length {
            *shown = length;
        }
        *shown
    })
}
