//! Petri's fonts, spacing and colours, as egui's style.

use bevy_egui::egui::style::{HandleShape, ScrollAnimation, ScrollStyle};
use bevy_egui::egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, Frame, Id, RichText, Shadow, Stroke, Style,
    TextStyle, Ui, Visuals, vec2,
};

use super::{icons, size};
use crate::game::settings::{SMALLEST_WINDOW, Settings};
use crate::picture::{Palette, Rgb, Theme};

/// Where egui keeps the theme and the choice of motion that it was last styled for.
const APPLIED: &str = "applied style";
const GAMMA: f32 = 2.2;
/// When the window limits the zoom, it is rounded down to one of this many steps to each 100%.
const ZOOM_STEPS: f32 = 20.0;
/// In steps. It keeps a rounding error from costing a whole step.
const ZOOM_ROUNDING_SLACK: f32 = 0.05;
const SMALLEST_ZOOM: f32 = 0.5;
const SMALLEST_ZOOM_CHANGE: f32 = 0.001;
const BUTTON_PADDING_DOWN: f32 = 5.0;
const NARROWEST_CONTROL: f32 = 28.0;
const WINDOW_MARGIN: f32 = 18.0;
const WINDOW_RADIUS: f32 = 12.0;
const SLIDER_RAIL_HEIGHT: f32 = 4.0;
const ICON_WIDTH: f32 = 16.0;
const TOOLTIP_WIDTH: f32 = 300.0;
const SCROLL_BAR_WIDTH: f32 = 5.0;
const HOVERED_SCROLL_BAR_WIDTH: f32 = 7.0;
const SCROLL_BAR_OPACITY: f32 = 0.45;
const IDLE_SCROLL_BAR_OPACITY: f32 = 0.25;
const DISABLED_OPACITY: f32 = 0.5;
const SELECTED_TINT: f32 = 0.24;
const HOVERED_TINT: f32 = 0.09;
const PRESSED_TINT: f32 = 0.16;
const SHADOW: Shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(60) };

impl From<Rgb> for Color32 {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self::from_rgb(red, green, blue)
    }
}

/// A translucent colour for Bevy, which blends in linear light. egui's own would look grey on white.
pub fn translucent(Rgb(channels): Rgb, opacity: f32) -> Color32 {
    let [red, green, blue] = channels.map(|value| (f32::from(value) * opacity.powf(1.0 / GAMMA)) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, (opacity * 255.0) as u8)
}

pub fn bold(font_size: f32) -> FontId {
    FontId::new(font_size, FontFamily::Name("bold".into()))
}

/// The frame of a panel along a side of the window.
pub fn panel(palette: &Palette, across: f32, down: f32) -> Frame {
    Frame::new().fill(palette.panel.into()).inner_margin(vec2(across, down))
}

/// The frame of whatever floats over the board.
pub fn card(palette: &Palette, across: f32, down: f32) -> Frame {
    panel(palette, across, down)
        .corner_radius(size::RADIUS_CARD)
        .stroke(Stroke::new(size::LINE_THIN, palette.outline))
}

/// Styles the interface as the settings say. Returns false in the first pass, when the fonts are not ready.
pub fn apply(ui: &mut Ui, settings: &Settings) -> bool {
    let context = ui.ctx().clone();
    let key = Id::new(APPLIED);
    let wanted = (settings.theme, settings.less_motion);
    let applied = context.data(|data| data.get_temp::<(Theme, bool)>(key));
    if applied != Some(wanted) {
        context.data_mut(|data| data.insert_temp(key, wanted));
        context.all_styles_mut(|style| restyle(style, settings));
        context.request_repaint();
        ui.reset_style();
    }
    // The interface shrinks as far as it must to keep every control in the window.
    let window = context.content_rect().size() * context.zoom_factor();
    let room = (window.x / SMALLEST_WINDOW[0] as f32).min(window.y / SMALLEST_WINDOW[1] as f32);
    let rounded_room = (room * ZOOM_STEPS + ZOOM_ROUNDING_SLACK).floor() / ZOOM_STEPS;
    let chosen_zoom = f32::from(settings.interface_percent) / 100.0;
    let zoom = chosen_zoom.min(rounded_room.max(SMALLEST_ZOOM));
    if (zoom - context.zoom_factor()).abs() > SMALLEST_ZOOM_CHANGE {
        context.set_zoom_factor(zoom);
    }
    if applied.is_none() {
        context.set_fonts(fonts());
        context.options_mut(|options| options.zoom_with_keyboard = false);
    }
    context.fonts(|fonts| fonts.families().contains(&bold(1.0).family))
}

/// The colours that the interface is styled in.
pub fn palette(ui: &Ui) -> &'static Palette {
    let applied = ui.data(|data| data.get_temp::<(Theme, bool)>(Id::new(APPLIED)));
    let theme = applied.map(|(theme, _)| theme).unwrap_or_default();
    theme.palette()
}

/// Words that warn, or that speak of deaths.
pub fn warning(palette: &Palette, words: impl Into<RichText>) -> RichText {
    let (ink, highlight) = palette.warning_inks();
    words.into().color(ink).background_color(highlight.map_or(Color32::TRANSPARENT, Color32::from))
}

fn fonts() -> FontDefinitions {
    // egui's own fonts are the fallback for characters that Inter lacks.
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
    fonts.font_data.insert("Phosphor".into(), FontData::from_static(egui_phosphor::bytes::bold::FONT).into());
    fonts.families.insert(icons::family(), ["Phosphor".into()].into_iter().chain(fallbacks).collect());
    fonts
}

fn restyle(style: &mut Style, settings: &Settings) {
    let sizes = [
        (TextStyle::Small, size::TEXT_SMALL),
        (TextStyle::Body, size::TEXT_BODY),
        (TextStyle::Button, size::TEXT_BODY),
    ];
    style.text_styles.extend(sizes.map(|(kind, points)| (kind, FontId::proportional(points))));
    style.text_styles.insert(TextStyle::Heading, bold(size::TEXT_HEADING));
    style.spacing.item_spacing = vec2(size::GAP, size::GAP);
    style.spacing.button_padding = vec2(size::PADDING, BUTTON_PADDING_DOWN);
    style.spacing.interact_size = vec2(NARROWEST_CONTROL, size::CONTROL_HEIGHT_SMALL);
    style.spacing.menu_margin = size::MARGIN.into();
    style.spacing.window_margin = WINDOW_MARGIN.into();
    style.spacing.slider_rail_height = SLIDER_RAIL_HEIGHT;
    style.spacing.icon_width = ICON_WIDTH;
    style.spacing.icon_spacing = size::GAP_LARGE;
    style.spacing.tooltip_width = TOOLTIP_WIDTH;
    // The scroll bar is always visible, to show that there is more to scroll to.
    style.spacing.scroll = ScrollStyle {
        floating_allocated_width: SCROLL_BAR_WIDTH,
        dormant_handle_opacity: IDLE_SCROLL_BAR_OPACITY,
        active_handle_opacity: SCROLL_BAR_OPACITY,
        interact_handle_opacity: SCROLL_BAR_OPACITY,
        bar_width: HOVERED_SCROLL_BAR_WIDTH,
        ..ScrollStyle::floating()
    };
    style.spacing.scroll.fade.strength = 0.0;
    style.interaction.selectable_labels = false;
    style.visuals = visuals(settings.theme);
    if settings.less_motion {
        style.animation_time = 0.0;
        style.scroll_animation = ScrollAnimation::none();
    } else {
        style.animation_time = Style::default().animation_time;
        style.scroll_animation = ScrollAnimation::default();
    }
}

fn visuals(theme: Theme) -> Visuals {
    let palette = theme.palette();
    let mut visuals = if theme == Theme::Light { Visuals::light() } else { Visuals::dark() };
    // Bevy blends in linear light, in which the usual dark text on a light ground comes out too thin.
    visuals.text_options = Visuals::dark().text_options;
    let outline = Stroke::new(size::LINE_THIN, palette.outline);
    visuals.panel_fill = palette.panel.into();
    visuals.window_fill = palette.panel.into();
    visuals.window_stroke = outline;
    visuals.window_shadow = SHADOW;
    visuals.popup_shadow = SHADOW;
    visuals.window_corner_radius = WINDOW_RADIUS.into();
    visuals.menu_corner_radius = size::RADIUS_CARD.into();
    visuals.hyperlink_color = palette.alive.into();
    visuals.extreme_bg_color = palette.board.into();
    visuals.weak_text_color = Some(palette.quiet_text.into());
    visuals.selection.bg_fill = palette.panel.towards(palette.alive, SELECTED_TINT).into();
    visuals.selection.stroke =
        Stroke::new(size::LINE_THIN, if theme == Theme::Light { palette.newborn } else { palette.alive });
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.disabled_alpha = DISABLED_OPACITY;
    // A blinking cursor would keep the game from sleeping.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.alive.into();
    let widgets = &mut visuals.widgets;
    let tints = [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.0),
        (&mut widgets.hovered, HOVERED_TINT),
        (&mut widgets.active, PRESSED_TINT),
        (&mut widgets.open, HOVERED_TINT),
    ];
    for (state, tint) in tints {
        let fill = palette.button.towards(palette.text, tint);
        state.bg_fill = fill.into();
        state.weak_bg_fill = fill.into();
        state.bg_stroke =
            Stroke::new(size::LINE_THIN, if theme == Theme::HighContrast { palette.outline } else { fill });
        state.fg_stroke = Stroke::new(size::LINE, palette.text);
        state.corner_radius = size::RADIUS.into();
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = outline;
    visuals
}

/// Whether the window is wide enough for wide panels.
pub fn is_roomy(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() >= size::ROOMY_WINDOW_WIDTH
}

/// The width of a panel beside the board.
pub fn side_width(ui: &Ui) -> f32 {
    if is_roomy(ui) { size::SIDE_PANEL_WIDE } else { size::SIDE_PANEL_NARROW }
}
