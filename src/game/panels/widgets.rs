//! Controls that several panels use.

use bevy_egui::egui::{
    Align, Align2, Area, Button, FontSelection, Frame, Id, Key, Layout, Margin, Order, Popup,
    PopupCloseBehavior, Pos2, Response, RichText, ScrollArea, Sense, Shape, Slider, Stroke, TextEdit, Ui,
    WidgetInfo, WidgetText, WidgetType, lerp, remap_clamp, text::LayoutJob, vec2,
};

use super::Game;
use super::style::{self, CONTROL_HEIGHT};
use crate::game::Command;
use crate::game::input::bindings::keys_for;

impl Game<'_> {
    /// Sends `command` when `control` is clicked, and gives it a tooltip with the command's key.
    pub(super) fn wire(&self, control: Response, tip: &str, command: Command) -> Response {
        let keys = keys_for(&command);
        if control.clicked() {
            self.send(command);
        }
        if tip.is_empty() && keys.is_none() {
            return control;
        }
        control.on_hover_ui(|ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                if !tip.is_empty() {
                    ui.label(tip);
                }
                keys.map(|keys| ui.weak(keys));
            });
        })
    }

    pub(super) fn button(&self, ui: &mut Ui, label: &str, tip: &str, command: Command) -> Response {
        self.wire(ui.button(label), tip, command)
    }

    /// A line of a menu, with its key.
    pub(super) fn item(&self, ui: &mut Ui, enabled: bool, label: &str, command: Command) {
        let keys = RichText::new(keys_for(&command).unwrap_or_default()).small();
        let item = ui.add_enabled(enabled, Button::new(label).shortcut_text(keys));
        item.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, label));
        if item.clicked() {
            self.send(command);
            ui.close();
        }
    }

    /// The button that the player most likely wants next.
    pub(super) fn primary(&self, label: &str) -> Button<'static> {
        Button::new(RichText::new(label).font(style::bold(13.5)).color(self.palette.board))
            .fill(self.palette.alive)
    }

    /// Shows `content` in a card over the board, with its `pivot` on `at`.
    pub(super) fn float(
        &self,
        ui: &Ui,
        name: &str,
        pivot: Align2,
        at: Pos2,
        content: impl FnOnce(&mut Ui),
    ) -> Response {
        let area = Area::new(Id::new(name)).order(Order::Middle).pivot(pivot).fixed_pos(at).fade_in(false);
        area.show(ui.ctx(), |ui| style::card(self.palette, 4, 4).show(ui, content)).response
    }

    /// A slider from 0 to `most`. `name` is what a screen reader calls it.
    pub(super) fn slider(
        &self,
        ui: &mut Ui,
        name: &str,
        value: &mut usize,
        most: usize,
        width: f32,
    ) -> Response {
        const RADIUS: f32 = 8.0;
        let slider = ui
            .scope(|ui| {
                (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (width, 18.0);
                let visuals = ui.visuals_mut();
                visuals.selection.bg_fill = self.palette.alive.into();
                for state in
                    [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered, &mut visuals.widgets.active]
                {
                    state.fg_stroke = Stroke::NONE;
                }
                ui.add(Slider::new(value, 0..=most).show_value(false))
            })
            .inner;
        let along = slider.rect.x_range().shrink(RADIUS - 1.0);
        // egui's slider misses a tap whose press and release fall in one frame.
        let tap = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
        if let Some(tap) = tap.filter(|_| slider.contains_pointer()) {
            *value = remap_clamp(tap.x, along, 0.0..=most as f32).round() as usize;
        }
        let knob = (lerp(along, *value as f32 / most as f32), slider.rect.center().y);
        ui.painter().circle_filled(knob.into(), RADIUS, self.palette.text);
        slider.widget_info(|| WidgetInfo::slider(true, *value as f64, name));
        slider
    }

    /// A button that shows the current choice and opens a menu of others.
    pub(super) fn dropdown(
        &self,
        ui: &mut Ui,
        name: &str,
        choice: &str,
        width: f32,
        menu: impl FnOnce(&mut Ui),
    ) {
        let button = ui.add_sized([width, CONTROL_HEIGHT - 2.0], Button::new(""));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
        let caption = (width > 150.0).then(|| RichText::new(format!("{name}   ")).small().weak());
        let mut text = joined(ui, caption.into_iter().chain([RichText::new(choice)]));
        text.wrap = bevy_egui::egui::text::TextWrapping::truncate_at_width(width - 36.0);
        let text = ui.painter().layout_job(text);
        ui.painter().galley(
            button.rect.left_center() + vec2(10.0, -text.size().y / 2.0),
            text,
            self.palette.text.into(),
        );
        let tip = button.rect.right_center() + vec2(-15.0, 2.0);
        ui.painter().add(Shape::line(
            vec![tip + vec2(-4.0, -4.0), tip, tip + vec2(4.0, -4.0)],
            Stroke::new(1.5, self.palette.quiet_text),
        ));
        popup(&button, menu);
    }
}

/// The menu that `button` opens. It stays open while its controls are used, and scrolls in a small window.
pub(super) fn popup(button: &Response, content: impl FnOnce(&mut Ui)) {
    let room = button.ctx.content_rect().height() - 80.0;
    let spacing = |style: &mut bevy_egui::egui::Style| {
        bevy_egui::egui::containers::menu::menu_style(style);
        (style.spacing.button_padding, style.spacing.item_spacing.y) = (vec2(8.0, 4.0), 2.0);
    };
    let menu =
        Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(6.0).style(spacing);
    menu.show(|ui| ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, content));
}

/// One of several choices side by side.
pub(super) fn choice(ui: &mut Ui, chosen: bool, label: impl Into<WidgetText>) -> Response {
    ui.add(Button::selectable(chosen, label.into()))
}

/// A checkbox with a square outline, so that it shows when it is empty too.
pub(super) fn checkbox(ui: &mut Ui, is_on: &mut bool, label: &str) {
    ui.scope(|ui| {
        let outline = Stroke::new(1.0, ui.visuals().weak_text_color());
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (state.bg_stroke, state.corner_radius) = (outline, 4.into());
        }
        ui.checkbox(is_on, label);
    });
}

/// A one-line text field. `name` is what a screen reader calls it.
pub(super) fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let height = ui.spacing().interact_size.y;
    let focused = ui.memory(|memory| memory.has_focus(Id::new(name)));
    let stroke = if focused { ui.visuals().selection.stroke } else { ui.visuals().window_stroke };
    let frame = Frame::new().fill(ui.visuals().extreme_bg_color).stroke(stroke).corner_radius(7);
    let frame = frame.inner_margin(Margin::symmetric(9, ((height - 18.0) / 2.0) as i8));
    let edit = TextEdit::singleline(text).id(Id::new(name)).hint_text(hint).frame(frame).desired_width(width);
    let mut output = edit.show(ui);
    let response = output.response.response;
    // Typing replaces what is there, as it does in a browser's address bar.
    let was_focused =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), focused));
    if !was_focused && (focused || response.has_focus()) {
        use bevy_egui::egui::text::{CCursor, CCursorRange};
        output
            .state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        output.state.store(ui.ctx(), response.id);
    }
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Whether Enter was just pressed in this field.
pub(super) fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A small heading over a group of things.
pub(super) fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(caption_text(text));
}

pub(super) fn caption_text(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(style::bold(10.5)).weak()
}

/// A message about what was typed.
pub(super) fn fault(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(ui.visuals().error_fg_color));
}

/// Lays out `content` from the right, in what is left of a row.
pub(super) fn from_right(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

/// A name with a quieter line under it.
pub(super) fn two_lines(ui: &Ui, name: &str, detail: &str) -> LayoutJob {
    joined(ui, [RichText::new(format!("{name}\n")), RichText::new(detail).small().weak()])
}

fn joined(ui: &Ui, parts: impl IntoIterator<Item = RichText>) -> LayoutJob {
    let mut text = LayoutJob::default();
    for part in parts {
        part.append_to(&mut text, ui.style(), FontSelection::Default, Align::Center);
    }
    text
}

/// A chevron in a panel's top right corner. It points right if `direction` is 1, and left if it is -1.
pub(super) fn fold_button(ui: &Ui, name: &str, direction: f32) -> Response {
    let frame = Align2::RIGHT_TOP.anchor_size(ui.max_rect().right_top() + vec2(7.0, -4.0), vec2(24.0, 24.0));
    let button = ui.interact(frame, Id::new(name), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    if button.hovered() || button.has_focus() {
        ui.painter().rect_filled(frame, 6, ui.visuals().widgets.hovered.bg_fill);
    }
    let corners =
        [(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)].map(|(x, y)| frame.center() + vec2(x * direction, y));
    ui.painter().add(Shape::line(corners.into(), Stroke::new(1.5, ui.visuals().weak_text_color())));
    button.on_hover_text(name)
}

/// Gives a dialog's field the focus, unless something else has it. A dialog's first pass only measures it,
/// so asking once is not enough.
pub(super) fn focus_by_default(field: &Response) {
    if field.ctx.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}
