//! Petri's fonts, spacing and colours, as egui's style.

use bevy_egui::egui::style::{HandleShape, ScrollStyle};
use bevy_egui::egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Id, Margin, Shadow, Stroke,
    Style, TextStyle, Ui, Visuals, vec2,
};

use crate::game::Settings;
use crate::game::settings::SMALLEST_WINDOW;
use crate::picture::{Palette, Rgb, Theme};

pub(super) const CONTROL_HEIGHT: f32 = 32.0;

impl From<Rgb> for Color32 {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self::from_rgb(red, green, blue)
    }
}

/// A colour that can be seen through. Bevy blends in linear light, where egui's own would turn grey on white.
pub(super) fn veil(Rgb(channels): Rgb, opacity: f32) -> Color32 {
    let [red, green, blue] = channels.map(|value| (f32::from(value) * opacity.powf(1.0 / 2.2)) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, (opacity * 255.0) as u8)
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The frame of a panel along a side of the window.
pub(super) fn panel(palette: &Palette, across: i8, down: i8) -> Frame {
    Frame::new().fill(palette.panel.into()).inner_margin(Margin::symmetric(across, down))
}

/// The frame of whatever floats over the board.
pub(super) fn card(palette: &Palette, across: i8, down: i8) -> Frame {
    panel(palette, across, down).corner_radius(10).stroke(Stroke::new(1.0, palette.outline))
}

/// Styles the interface as the settings say. Returns false in the first pass, when the fonts are not ready.
pub(super) fn apply(ui: &mut Ui, settings: &Settings) -> bool {
    let (context, key) = (ui.ctx().clone(), Id::new("applied theme"));
    let applied = context.data(|data| data.get_temp::<Theme>(key));
    if applied != Some(settings.theme) {
        context.data_mut(|data| data.insert_temp(key, settings.theme));
        context.all_styles_mut(|style| restyle(style, settings.theme));
        context.request_repaint();
        ui.reset_style();
    }
    // A larger interface must not push controls out of a small window.
    let window = context.content_rect().size() * context.zoom_factor();
    let room = (window.x / SMALLEST_WINDOW[0] as f32).min(window.y / SMALLEST_WINDOW[1] as f32);
    let zoom =
        (f32::from(settings.interface_percent) / 100.0).min(((room * 20.0 + 0.05).floor() / 20.0).max(1.0));
    if (zoom - context.zoom_factor()).abs() > 0.001 {
        context.set_zoom_factor(zoom);
    }
    if applied.is_none() {
        context.set_fonts(fonts());
        context.options_mut(|options| options.zoom_with_keyboard = false);
    }
    context.fonts(|fonts| fonts.families().contains(&bold(1.0).family))
}

fn fonts() -> FontDefinitions {
    // egui's own fonts stay behind Inter, for the characters that it lacks.
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(FontFamily, &str, &[u8]); 2] = [
        (FontFamily::Proportional, "Inter", include_bytes!("../../../assets/fonts/Inter-Regular.otf")),
        (bold(1.0).family, "Inter SemiBold", include_bytes!("../../../assets/fonts/Inter-SemiBold.otf")),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [name.into()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn restyle(style: &mut Style, theme: Theme) {
    let sizes = [(TextStyle::Small, 12.0), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5)];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.text_styles.insert(TextStyle::Heading, bold(14.5));
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(12.0, 5.0);
    style.spacing.interact_size = vec2(28.0, 26.0);
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.window_margin = Margin::same(18);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.icon_width = 16.0;
    style.spacing.icon_spacing = 8.0;
    style.spacing.tooltip_width = 300.0;
    // A bar that shows only under the pointer would not tell anyone that there is more.
    style.spacing.scroll = ScrollStyle {
        floating_allocated_width: 5.0,
        dormant_handle_opacity: 0.25,
        ..ScrollStyle::floating()
    };
    style.spacing.scroll.fade.strength = 0.0;
    style.interaction.selectable_labels = false;
    style.visuals = visuals(theme);
}

fn visuals(theme: Theme) -> Visuals {
    let palette = theme.palette();
    let mut visuals = if theme == Theme::Light { Visuals::light() } else { Visuals::dark() };
    // Bevy blends in linear light, in which the usual dark text on a light ground comes out too thin.
    visuals.text_options = Visuals::dark().text_options;
    let outline = Stroke::new(1.0, palette.outline);
    let shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(60) };
    (visuals.panel_fill, visuals.window_fill) = (palette.panel.into(), palette.panel.into());
    (visuals.window_stroke, visuals.window_shadow, visuals.popup_shadow) = (outline, shadow, shadow);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(12), CornerRadius::same(10));
    (visuals.error_fg_color, visuals.warn_fg_color) = (palette.warm.into(), palette.warm.into());
    visuals.hyperlink_color = palette.alive.into();
    visuals.extreme_bg_color = palette.board.into();
    visuals.weak_text_color = Some(palette.quiet_text.into());
    visuals.selection.bg_fill = palette.panel.towards(palette.alive, 0.24).into();
    visuals.selection.stroke =
        Stroke::new(1.0, if theme == Theme::Light { palette.newborn } else { palette.alive });
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.disabled_alpha = 0.5;
    // A blinking cursor would keep the game from sleeping.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.alive.into();
    let widgets = &mut visuals.widgets;
    let lights = [0.0, 0.0, 0.09, 0.16, 0.09];
    let states = [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ];
    for (state, light) in states.into_iter().zip(lights) {
        let fill = palette.button.towards(palette.text, light);
        (state.bg_fill, state.weak_bg_fill) = (fill.into(), fill.into());
        state.bg_stroke = Stroke::new(1.0, if theme == Theme::HighContrast { palette.outline } else { fill });
        state.fg_stroke = Stroke::new(1.5, palette.text);
        (state.corner_radius, state.expansion) = (CornerRadius::same(7), 0.0);
    }
    widgets.noninteractive.bg_stroke = outline;
    visuals
}

/// Whether the window is wide enough for wide panels.
pub(super) fn is_roomy(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() >= 1100.0
}

/// The width of a panel beside the board.
pub(super) fn side_width(ui: &Ui) -> f32 {
    if is_roomy(ui) { 256.0 } else { 200.0 }
}
