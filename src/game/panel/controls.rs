//! Controls that send commands, or that need the palette.

use bevy_egui::egui::{
    Align2, Button, Frame, Id, Label, Modal, Pos2, ProgressBar, Rect, Response, RichText, ScrollArea, Shape,
    Slider, Stroke, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetType, lerp, remap_clamp, vec2,
};

use super::action::Action;
use super::any_command::AnyCommand;
use super::context::Context;
use crate::game::dialog::{Dialog, DialogCommand, OpenDialog};
use crate::game::document::Ability;
use crate::game::shortening::short_name;
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::{size, style, widgets};

const PROGRESS_BAR: Vec2 = vec2(160.0, 8.0);
const DIALOG_MARGIN: Vec2 = vec2(20.0, 16.0);
/// How much of the window is kept for a dialog's title, its frame and the space around it.
const DIALOG_RESERVED: Vec2 = vec2(70.0, 110.0);

/// Something that the player is waiting for.
pub struct Wait {
    pub text: String,
    /// How far it has got, from 0 to 1, if that is known.
    pub share: Option<f32>,
    pub cancel: AnyCommand,
}

/// Controls for the commands in the table of actions, which says how each is named and when it is enabled.
impl Context<'_> {
    pub fn action(&self, ui: &mut Ui, command: impl Into<AnyCommand>) -> Response {
        self.action_as(ui, command, |caption| Button::new(caption.atoms()))
    }

    /// An action as one of several choices side by side.
    pub fn action_choice(&self, ui: &mut Ui, is_chosen: bool, command: impl Into<AnyCommand>) -> Response {
        self.action_as(ui, command, |caption| Button::selectable(is_chosen, caption.atoms()))
    }

    /// An action whose button `button` makes from its caption.
    pub fn action_as<'b>(
        &self,
        ui: &mut Ui,
        command: impl Into<AnyCommand>,
        button: impl FnOnce(Caption<'static>) -> Button<'b>,
    ) -> Response {
        let command = command.into();
        let action = self.look_up(&command);
        let is_enabled = action.is_none_or(|action| self.is_enabled(action));
        let caption = action.map_or("".into(), |action| Caption {
            icon: icons::if_shown(ui, action.icon),
            label: action.short_label,
        });
        let control = icons::add(ui, is_enabled, button(caption));
        self.wire(control, action.map_or("", |action| action.tip), command)
    }

    /// An action as a line of a menu, with its keys.
    pub fn item(&self, ui: &mut Ui, command: impl Into<AnyCommand>) {
        let command = command.into();
        let label = self.look_up(&command).map_or("", |action| action.label);
        self.item_as(ui, label, command);
    }

    /// A line of a menu with a label of its own.
    pub fn item_as(&self, ui: &mut Ui, label: &str, command: impl Into<AnyCommand>) {
        let command = command.into();
        let action = self.look_up(&command);
        let is_enabled = action.is_none_or(|action| self.is_enabled(action));
        let keys = RichText::new(action.map(Action::keys).unwrap_or_default()).small();
        let item = ui.add_enabled(is_enabled, Button::new(label).shortcut_text(keys));
        item.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, label));
        if item.clicked() {
            self.send(command);
            ui.close();
        }
    }

    pub fn is_enabled(&self, action: &Action) -> bool {
        (action.is_enabled)(self.world)
            && (!action.needs_play || self.board.permissions().allows(Ability::Play))
    }

    fn look_up(&self, command: &AnyCommand) -> Option<&'static Action> {
        self.actions.iter().find(|action| action.command == *command)
    }
}

impl Context<'_> {
    /// Sends `command` when `control` is clicked, and gives it a tooltip with the command's keys.
    pub fn wire(&self, control: Response, tip: &str, command: impl Into<AnyCommand>) -> Response {
        let command = command.into();
        let keys = self.look_up(&command).map(Action::keys).filter(|keys| !keys.is_empty());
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
                if let Some(keys) = keys {
                    ui.weak(keys);
                }
            });
        })
    }

    /// A button for a command that carries data, and so is not in the table of actions.
    pub fn button(&self, ui: &mut Ui, label: &str, tip: &str, command: impl Into<AnyCommand>) -> Response {
        self.wire(ui.button(label), tip, command)
    }

    /// A card with a row for each thing that is being waited for, if anything is. Returns its frame.
    pub fn waiting_card(
        &self,
        ui: &Ui,
        name: &str,
        pivot: Align2,
        at: Pos2,
        waits: impl IntoIterator<Item = Wait>,
    ) -> Option<Rect> {
        let mut waits = waits.into_iter().peekable();
        waits.peek()?;
        let row = |ui: &mut Ui, wait: Wait| {
            ui.add_space(size::GAP);
            ui.add(Label::new(wait.text).extend());
            if let Some(share) = wait.share {
                ui.add(ProgressBar::new(share).desired_width(PROGRESS_BAR.x).desired_height(PROGRESS_BAR.y));
            }
            self.button(ui, "Cancel", "", wait.cancel);
        };
        let rows = |ui: &mut Ui| {
            for wait in waits {
                ui.horizontal(|ui| row(ui, wait));
            }
        };
        Some(self.float(ui, name, pivot, at, rows).rect)
    }

    /// Shows `content` in a dialog, if that is the one that is open.
    pub fn dialog(&self, ui: &Ui, dialog: Dialog, width: f32, content: impl FnOnce(&mut Ui)) {
        if self.firm_dialog(ui, dialog, width, content) {
            self.send(DialogCommand::Close);
        }
    }

    /// Likewise, but a click beside it does not close it. Returns whether there was one.
    pub fn firm_dialog(&self, ui: &Ui, dialog: Dialog, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
        if self.get::<OpenDialog>().0 != Some(dialog) {
            return false;
        }
        let room = ui.ctx().content_rect().size() - DIALOG_RESERVED;
        let frame = style::card(self.palette, DIALOG_MARGIN.x, DIALOG_MARGIN.y);
        let shown = Modal::new(Id::new(dialog.0)).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(width.min(room.x));
            ui.horizontal(|ui| {
                ui.label(RichText::new(dialog.0).font(style::bold(size::TEXT_TITLE)));
                widgets::from_right(ui, |ui| {
                    self.button(ui, "Close", "", DialogCommand::Close);
                });
            });
            ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                content(ui);
                widgets::scroll_by_keys(ui);
            });
        });
        shown.backdrop_response.clicked()
    }

    /// A dialog whose form is made by `first` each time that it opens.
    pub fn form_dialog<F: Clone + Send + Sync + 'static>(
        &self,
        ui: &Ui,
        dialog: Dialog,
        width: f32,
        first: impl FnOnce() -> F,
        content: impl FnOnce(&mut Ui, &mut F),
    ) {
        if self.get::<OpenDialog>().0 != Some(dialog) {
            return ui.data_mut(|data| data.remove::<Option<F>>(Id::NULL));
        }
        self.dialog(ui, dialog, width, |ui| {
            widgets::with_form(ui, |ui, form: &mut Option<F>| content(ui, form.get_or_insert_with(first)));
        });
    }

    /// Some words that stand out from a panel, such as a hint.
    pub fn note(&self, ui: &mut Ui, words: &str) {
        let frame = Frame::new().fill(self.palette.button.into()).corner_radius(size::RADIUS);
        frame.inner_margin(size::MARGIN).show(ui, |ui| widgets::announced(&ui.label(words)));
    }

    /// The button that the player most likely wants next.
    pub fn primary<'b>(&self, caption: impl Into<Caption<'b>>) -> Button<'static> {
        let caption = caption.into();
        let words = RichText::new(caption.label).font(style::bold(size::TEXT_BODY)).color(self.palette.board);
        Button::new(caption.styled(words, self.palette.board.into())).fill(self.palette.alive)
    }

    /// Adds such a button, or a plain one while it is disabled, since its colours cannot be read when faded.
    pub fn primary_if(&self, ui: &mut Ui, is_enabled: bool, label: &str) -> Response {
        let plain = Button::new(RichText::new(label).font(style::bold(size::TEXT_BODY)));
        icons::add(ui, is_enabled, if is_enabled { self.primary(label) } else { plain })
    }

    /// Says over a field what is wrong with its text.
    pub fn fault_above(&self, ui: &Ui, field: &Response, message: String) {
        let name = format!("fault of {:?}", field.id);
        let at = field.rect.right_top() - vec2(0.0, size::GAP_SMALL);
        self.float(ui, &name, Align2::RIGHT_BOTTOM, at, |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            widgets::fault(ui, message);
        });
    }

    /// A slider from 0 to `most`. `name` is what a screen reader calls it.
    pub fn slider(&self, ui: &mut Ui, name: &str, value: &mut usize, most: usize, width: f32) -> Response {
        const KNOB_RADIUS: f32 = 8.0;
        let slider = ui
            .scope(|ui| {
                ui.spacing_mut().slider_width = width;
                ui.spacing_mut().interact_size.y = size::TEXT_ROW_HEIGHT;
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
        let along = slider.rect.x_range().shrink(KNOB_RADIUS - 1.0);
        // egui's slider misses a tap whose press and release fall in one frame.
        let is_tapped = slider.contains_pointer() && ui.input(|input| input.pointer.primary_clicked());
        if is_tapped && let Some(tap) = ui.input(|input| input.pointer.interact_pos()) {
            *value = remap_clamp(tap.x, along, 0.0..=most as f32).round() as usize;
        }
        let knob = (lerp(along, *value as f32 / most as f32), slider.rect.center().y);
        ui.painter().circle_filled(knob.into(), KNOB_RADIUS, self.palette.text);
        slider.widget_info(|| WidgetInfo::slider(true, *value as f64, name));
        slider
    }

    /// A button that shows the current choice and opens a menu of others.
    pub fn dropdown(&self, ui: &mut Ui, name: &str, choice: &str, width: f32, menu: impl FnOnce(&mut Ui)) {
        // A button wider than this shows its name before the choice.
        const NAMED_WIDTH: f32 = 150.0;
        // The width kept for the padding and the chevron.
        const RESERVED_WIDTH: f32 = 36.0;
        const TEXT_INSET: f32 = 10.0;
        // From the middle of the button's right edge to the chevron's tip.
        const CHEVRON_OFFSET: Vec2 = vec2(-15.0, 2.0);
        const CHEVRON_ARM: f32 = 4.0;
        let button = ui.add_sized(
            [width, size::CONTROL_HEIGHT_MEDIUM],
            icons::bare_if_disabled(ui, true, Button::new("")),
        );
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
        let mut parts = Vec::new();
        if width > NAMED_WIDTH {
            parts.push(RichText::new(format!("{name}   ")).small().weak());
        }
        parts.push(RichText::new(short_name(choice)));
        let mut text = widgets::joined(ui, parts);
        text.wrap = bevy_egui::egui::text::TextWrapping::truncate_at_width(width - RESERVED_WIDTH);
        let text = ui.painter().layout_job(text);
        ui.painter().galley(
            button.rect.left_center() + vec2(TEXT_INSET, -text.size().y / 2.0),
            text,
            self.palette.text.into(),
        );
        let tip = button.rect.right_center() + CHEVRON_OFFSET;
        ui.painter().add(Shape::line(
            vec![tip + vec2(-CHEVRON_ARM, -CHEVRON_ARM), tip, tip + vec2(CHEVRON_ARM, -CHEVRON_ARM)],
            Stroke::new(size::LINE, self.palette.quiet_text),
        ));
        widgets::popup(&button, menu);
    }
}
