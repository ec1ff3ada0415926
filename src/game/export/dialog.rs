//! The preview of an export, with its size, speed and length.

use std::time::Instant;

use bevy_egui::egui::{Align2, Color32, FontId, Id, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};

use super::command::{ANIMATION, ExportCommand, PICTURE};
use super::preview::{PREVIEW, Plan, Preview, Previewing, Starts};
use crate::export::Subject;
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::picker::PickerCommand;
use crate::game::theme::{size, widgets};
use crate::number_text::{counted, grouped, readable};
use crate::picture::PictureFormat;

const WIDTH: f32 = 560.0;
/// The picture takes this share of the window's height.
const PICTURE_SHARE: f32 = 0.33;
const NAME_WIDTH: f32 = 56.0;
const SCALES: [(f64, &str); 3] = [(0.5, "Half"), (1.0, "Usual"), (2.0, "Double")];
const PACES: [(f64, &str); 3] = [(0.4, "Slow"), (1.0, "Medium"), (2.5, "Fast")];
const LENGTHS: [(Option<u32>, &str); 4] =
    [(None, "Automatic"), (Some(30), "30"), (Some(200), "200"), (Some(1000), "1,000")];

pub fn show(ui: &Ui, cx: &Context) {
    let Some(preview) = &cx.get::<Previewing>().0 else { return };
    cx.dialog(ui, PREVIEW, WIDTH, |ui| {
        picture(ui, cx, preview);
        choices(ui, cx, preview);
        ui.horizontal(|ui| {
            let purpose = if preview.format == PictureFormat::Png { PICTURE } else { ANIMATION };
            let save = ui.add(cx.primary("Choose a file…"));
            if save.clicked() {
                cx.send(DialogCommand::Close);
                cx.send(PickerCommand::Ask(purpose));
            }
            if !matches!(preview.export.subject, Subject::Selection(_)) {
                ui.weak("This is the view. For a part of it, select that first.");
            }
        });
    });
}

fn picture(ui: &mut Ui, cx: &Context, preview: &Preview) {
    let height = ui.ctx().content_rect().height() * PICTURE_SHARE;
    let room = widgets::reserve(ui, vec2(ui.available_width(), height));
    ui.painter().rect_filled(room, size::RADIUS, cx.palette.button);
    let Some((picture, made)) = &preview.picture else {
        let font = FontId::proportional(size::TEXT_BODY);
        ui.painter().text(
            room.center(),
            Align2::CENTER_CENTER,
            "Working it out…",
            font,
            cx.palette.quiet_text.into(),
        );
        return;
    };
    let key = Id::new("export preview");
    let texture = match ui.data(|data| data.get_temp::<(TextureHandle, Instant)>(key)) {
        Some((uploaded, uploaded_made)) if uploaded_made == *made => uploaded,
        _ => ui.ctx().load_texture("export preview", picture.clone(), TextureOptions::LINEAR),
    };
    let scale = (room.shrink(size::MARGIN_SMALL).size() / texture.size_vec2()).min_elem().min(1.0);
    let fitted = texture.size_vec2() * scale;
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(texture.id(), Rect::from_center_size(room.center(), fitted), whole, Color32::WHITE);
    ui.data_mut(|data| data.insert_temp(key, (texture, *made)));
}

fn choices(ui: &mut Ui, cx: &Context, preview: &Preview) {
    let mut choices = preview.export.choices;
    let fact = |words: fn(&Plan) -> String| preview.plan.as_ref().map(words).unwrap_or_default();
    row(ui, "Size", &mut choices.scale, &SCALES, &fact(size_in_words));
    if preview.format == PictureFormat::Gif {
        row(ui, "Speed", &mut choices.pace, &PACES, &fact(speed_in_words));
        row(ui, "Length", &mut choices.frames, &LENGTHS, &fact(length_in_words));
        start(ui, cx, preview);
    }
    if choices != preview.export.choices {
        cx.send(ExportCommand::Choose(choices));
    }
}

fn start(ui: &mut Ui, cx: &Context, preview: &Preview) {
    let Starts { last_edit, shown } = &preview.starts;
    if last_edit.generation() == shown.generation() {
        return;
    }
    let first = preview.export.grid.generation();
    let was_at_last_edit = first == last_edit.generation();
    let mut is_at_last_edit = was_at_last_edit;
    let fact = format!("generation {}", readable(first));
    row(ui, "From", &mut is_at_last_edit, &[(true, "As it was drawn"), (false, "As it is now")], &fact);
    if is_at_last_edit != was_at_last_edit {
        cx.send(ExportCommand::BeginAtLastEdit(is_at_last_edit));
    }
}

fn row<T: Copy + PartialEq>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, &str)], fact: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        ui.spacing_mut().button_padding.x = size::PADDING_SMALL;
        let label = ui.weak(name);
        ui.add_space(NAME_WIDTH - label.rect.width());
        for &(option, words) in options {
            ui.selectable_value(chosen, option, words);
        }
        widgets::from_right(ui, |ui| {
            ui.label(fact);
        });
    });
}

fn size_in_words(plan: &Plan) -> String {
    let (width, height) = plan.camera.size();
    format!("{} × {} pixels", grouped(width.into()), grouped(height.into()))
}

fn speed_in_words(plan: &Plan) -> String {
    let rate = 1.0 / plan.frame_time.as_secs_f64();
    format!("{} generations a second", (rate * 10.0).round() / 10.0)
}

fn length_in_words(plan: &Plan) -> String {
    let seconds = (plan.frame_time * (plan.frame_count - 1) + plan.last_frame_time).as_secs_f64();
    let ending = if plan.is_a_loop { ", a loop" } else { "" };
    format!("{}, {seconds:.1} s{ending}", counted(plan.frame_count.into(), "generation"))
}
