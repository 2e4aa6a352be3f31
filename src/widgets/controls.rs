//! Buttons, bars and rows that look and behave the same everywhere.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Layout, Margin, Rect, Response, RichText, Role,
    Sense, StrokeKind, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, pos2, vec2,
};

use super::editor::Host;
use super::theme::{self, ICON_SIZE, RADIUS, ROW_HEIGHT, SMALL_TEXT_SIZE, Theme};
use super::{fonts, icons, shortcut};
use crate::commands::{Command, CommandState};
use crate::tr;

const ROW_PADDING: f32 = 8.0;
const ROW_INDENT: f32 = 12.0;

pub fn icon(code_point: &str) -> RichText {
    RichText::new(code_point).font(fonts::icon(ICON_SIZE))
}

/// A bar along the top of `ui`. In a narrow tab it wraps onto more rows, so that no button is out
/// of reach.
pub(crate) fn toolbar<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let theme = Theme::of(ui);
    let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    let bar = Frame::new()
        .fill(theme.panel)
        .inner_margin(Margin::same(4))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.horizontal_wrapped(content).inner
        });
    ui.spacing_mut().item_spacing.y = gap;
    ui.painter().hline(
        bar.response.rect.x_range(),
        bar.response.rect.bottom() - 0.5,
        (1.0, theme.border),
    );
    bar.inner
}

pub(crate) fn toolbar_separator(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(8.0, 16.0), Sense::hover());
    ui.painter().vline(
        rect.center().x,
        rect.y_range(),
        (1.0, Theme::of(ui).border_strong),
    );
}

fn paint_highlight(ui: &Ui, response: &Response, is_on: bool) {
    let fill = match (is_on, response.hovered() && ui.is_enabled()) {
        (true, _) => ui.visuals().selection.bg_fill,
        (false, true) => Theme::of(ui).hover.gamma_multiply(0.8),
        (false, false) => Color32::TRANSPARENT,
    };
    let outline = if response.has_focus() {
        ui.visuals().selection.stroke
    } else {
        egui::Stroke::NONE
    };
    // egui would work out the corners even of a shape that has nothing to show.
    if fill != Color32::TRANSPARENT || !outline.is_empty() {
        ui.painter()
            .rect(response.rect, RADIUS, fill, outline, StrokeKind::Inside);
    }
}

/// `label` is asked for only by assistive technology.
fn bare_icon_button(
    ui: &mut Ui,
    code_point: &str,
    label: &dyn Fn() -> String,
    state: CommandState,
) -> Response {
    // The room is taken first: a wrapping row cannot move a disabled scope to its next line.
    let is_enabled = state.is_enabled() && ui.is_enabled();
    let (id, rect) = ui.allocate_space(Vec2::splat(ROW_HEIGHT));
    let mut disabled;
    let ui = if is_enabled {
        // A child takes an id, and what follows must keep its own whichever this is.
        ui.skip_ahead_auto_ids(1);
        ui
    } else {
        disabled = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        disabled.disable();
        &mut disabled
    };
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| match state {
        CommandState::Toggle(is_on) => {
            WidgetInfo::selected(Role::Button, is_enabled, is_on, label())
        }
        _ => WidgetInfo::labeled(Role::Button, is_enabled, label()),
    });
    paint_highlight(ui, &response, state.is_on());
    let colour = if state.is_on() {
        theme::accent(ui)
    } else {
        ui.style().interact(&response).text_color()
    };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        code_point,
        fonts::icon(ICON_SIZE),
        colour,
    );
    response
}

/// `label` is its tooltip and its accessible name.
pub(crate) fn icon_button(
    ui: &mut Ui,
    code_point: &str,
    label: &str,
    state: CommandState,
) -> Response {
    bare_icon_button(ui, code_point, &|| label.to_owned(), state)
        .on_hover_text(label)
        .on_disabled_hover_text(label)
}

/// An [`icon_button`] that is always enabled. Returns whether it was clicked.
pub(crate) fn icon_clicked(ui: &mut Ui, code_point: &str, label: &str) -> bool {
    icon_button(ui, code_point, label, CommandState::Enabled).clicked()
}

/// An [`icon_button`] that turns `is_on` over. Returns whether it did.
pub(crate) fn icon_switch(ui: &mut Ui, code_point: &str, label: &str, is_on: &mut bool) -> bool {
    let is_clicked = icon_button(ui, code_point, label, CommandState::Toggle(*is_on)).clicked();
    *is_on ^= is_clicked;
    is_clicked
}

/// An icon button whose tooltip gives the command's name and shortcut.
pub(crate) fn command_icon_button(ui: &mut Ui, command: &Command, state: CommandState) -> Response {
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(command.label());
            let keys = shortcut::text(ui, command);
            if !keys.is_empty() {
                ui.weak(keys);
            }
        });
    };
    bare_icon_button(ui, command.icon, &|| command.label(), state)
        .on_hover_ui(tooltip)
        .on_disabled_hover_ui(tooltip)
}

/// Tool bar buttons that ask the shell to run these commands.
pub(crate) fn buttons_for<C: Copy + Into<&'static Command>>(
    ui: &mut Ui,
    host: &mut Host,
    commands: &[C],
    state_of: impl Fn(C) -> CommandState,
) {
    for &command in commands {
        if command_icon_button(ui, command.into(), state_of(command)).clicked() {
            host.run(command);
        }
    }
}

/// Rows for a context menu that ask the shell to run these commands.
pub(crate) fn menu_items_for<C: Copy + Into<&'static Command>>(
    ui: &mut Ui,
    host: &mut Host,
    commands: &[C],
    state_of: impl Fn(C) -> CommandState,
) {
    for &command in commands {
        if command_menu_item(ui, command.into(), state_of(command)).clicked() {
            host.run(command);
        }
    }
}

/// Lines up a menu row's text with that of the rows that have icons.
pub(crate) fn menu_icon_space() -> egui::Atom<'static> {
    egui::AtomExt::atom_size(egui::Atom::default(), Vec2::splat(ICON_SIZE + 4.0))
}

/// A menu row with the command's icon, name and shortcut.
pub(crate) fn command_menu_item(ui: &mut Ui, command: &Command, state: CommandState) -> Response {
    let code_point = if state.is_on() {
        icons::ICON_CHECK.codepoint
    } else {
        command.icon
    };
    let label = command.label();
    ui.add_enabled(state.is_enabled(), |ui: &mut Ui| {
        let button = Button::new((menu_icon_space(), &label));
        let response = ui.add(
            button
                .shortcut_text(shortcut::text(ui, command))
                .min_size(vec2(220.0, ROW_HEIGHT)),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &label));
        let centre = pos2(
            response.rect.left() + ui.spacing().button_padding.x + ICON_SIZE / 2.0,
            response.rect.center().y,
        );
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            code_point,
            fonts::icon(ICON_SIZE),
            Theme::of(ui).text_weak,
        );
        response
    })
}

/// The one button of a dialog or page that Enter would press.
pub(crate) fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(
        Button::new(RichText::new(label).color(Theme::of(ui).text_on_hue)).fill(theme::accent(ui)),
    )
}

/// One full-width row of a list or tree. Text that does not fit is cut with an ellipsis, the detail
/// first.
#[derive(Default)]
pub struct ListRow<'a> {
    pub label: &'a str,
    pub icon: Option<(&'a str, Color32)>,
    /// In weak text at the right.
    pub detail: &'a str,
    pub depth: usize,
    pub is_selected: bool,
    pub is_dimmed: bool,
}

impl ListRow<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        self.show_as(ui, self.label.into(), ROW_HEIGHT, 0.0)
    }

    /// For a short detail such as a count. The label is cut to make room for it.
    pub(crate) fn show_with_whole_detail(self, ui: &mut Ui) -> Response {
        let detail = WidgetText::from(RichText::new(self.detail).small());
        let detail = detail.into_galley(ui, Some(TextWrapMode::Extend), f32::MAX, TextStyle::Body);
        self.show_as(ui, self.label.into(), ROW_HEIGHT, detail.size().x.ceil())
    }

    /// As tall as it takes to show all of the label.
    pub(crate) fn show_wrapped(self, ui: &mut Ui) -> Response {
        let width = ui.available_width() - 2.0 * ROW_PADDING - self.label_inset();
        let label = WidgetText::from(self.label).into_galley(
            ui,
            Some(TextWrapMode::Wrap),
            width,
            TextStyle::Body,
        );
        let height = (label.size().y + ROW_PADDING).max(ROW_HEIGHT);
        self.show_as(ui, label.into(), height, 0.0)
    }

    fn label_inset(&self) -> f32 {
        ROW_INDENT * self.depth as f32 + self.icon.map_or(0.0, |_| ICON_SIZE + ROW_PADDING)
    }

    /// `kept_width` is the room for the detail that the label may not take.
    fn show_as(&self, ui: &mut Ui, label: WidgetText, height: f32, kept_width: f32) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, ui.is_enabled(), self.is_selected, self.label)
        });
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let theme = Theme::of(ui);
        paint_highlight(ui, &response, self.is_selected);
        let mut free = rect.shrink2(vec2(ROW_PADDING, 0.0));
        if let Some((code_point, colour)) = self.icon {
            let place = free.left_center() + vec2(ROW_INDENT * self.depth as f32, 0.0);
            ui.painter().text(
                place,
                Align2::LEFT_CENTER,
                code_point,
                fonts::icon(ICON_SIZE),
                colour,
            );
        }
        free.min.x += self.label_inset();
        let colour = match (self.is_dimmed, self.is_selected) {
            (true, _) => theme.text_weak,
            (false, true) => theme.text_strong,
            (false, false) => theme.text,
        };
        let gap = if kept_width > 0.0 { 4.0 } else { 0.0 };
        let room = free.with_max_x(free.right() - kept_width - gap);
        let (label_rect, is_cut) = paint_truncated(ui, room, Align2::LEFT_CENTER, label, colour);
        free.min.x = (label_rect.right() + 12.0).min(free.right() - kept_width - 1.0);
        if kept_width > 0.0 || free.width() > 24.0 {
            paint_truncated(
                ui,
                free,
                Align2::RIGHT_CENTER,
                RichText::new(self.detail).small(),
                theme.text_weak,
            );
        }
        if is_cut {
            response.on_hover_text(self.label)
        } else {
            response
        }
    }
}

/// Lays out only those of `count` list rows that are in view, for a scroll area that holds other
/// things too.
pub(crate) fn visible_rows(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let pitch = ROW_HEIGHT + ui.spacing().item_spacing.y;
    let top = ui.cursor().top();
    let index_at = |y: f32| (((y - top) / pitch).max(0.0) as usize).min(count);
    let first = index_at(ui.clip_rect().top());
    let end = index_at(ui.clip_rect().bottom() + 2.0 * pitch).max(first);
    // A row keeps its id, and with it the focus, while the list scrolls.
    let skip = |ui: &mut Ui, rows: usize| {
        ui.add_space(rows as f32 * pitch);
        ui.skip_ahead_auto_ids(rows);
    };
    skip(ui, first);
    for index in first..end {
        row(ui, index);
    }
    skip(ui, count - end);
}

/// Paints one line of text within `rect`. Returns where it went and whether it was cut short.
pub(crate) fn paint_truncated(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: impl Into<WidgetText>,
    colour: Color32,
) -> (Rect, bool) {
    let galley = text.into().into_galley(
        ui,
        Some(TextWrapMode::Truncate),
        rect.width(),
        TextStyle::Body,
    );
    let placed = align.align_size_within_rect(galley.size(), rect);
    let is_cut = galley.elided;
    ui.painter().galley(placed.min, galley, colour);
    (placed, is_cut)
}

/// Small advice in the middle of `rect`, on as many lines as fit. It hides the grid behind it.
pub(crate) fn paint_canvas_advice(ui: &Ui, rect: Rect, advice: String) {
    let theme = Theme::of(ui);
    let font = FontId::proportional(SMALL_TEXT_SIZE);
    let line_height = ui.fonts_mut(|fonts| fonts.row_height(&font));
    let mut job = LayoutJob::simple(advice, font, theme.text_weak, rect.width());
    job.wrap.max_rows = ((rect.height() / line_height) as usize).max(1);
    let painter = ui.painter();
    let galley = painter.layout_job(job);
    let placed = Align2::CENTER_CENTER.align_size_within_rect(galley.size(), rect);
    painter.rect_filled(placed.expand2(vec2(4.0, 1.0)), RADIUS, theme.canvas);
    painter.galley(placed.min, galley, theme.text_weak);
}

/// A message sets code in backticks, as suits a terminal; the window shows quotation marks. An odd
/// number of them means that one is itself being quoted, and then all stay.
pub(crate) fn with_quotes(message: &str) -> String {
    if message.matches('`').count() % 2 == 1 {
        return message.to_owned();
    }
    let pieces = message.split('`').zip([false, true].into_iter().cycle());
    pieces
        .map(|(piece, is_code)| {
            if is_code {
                tr!("quoted", text = piece)
            } else {
                piece.to_owned()
            }
        })
        .collect()
}

/// The title of a group of rows in a panel.
pub(crate) fn section_heading(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(title)
            .font(fonts::strong(SMALL_TEXT_SIZE))
            .color(Theme::of(ui).text_weak),
    );
}

/// Fills a panel that has nothing to show with what to do next.
pub(crate) fn empty_state(ui: &mut Ui, code_point: &str, advice: &str) {
    let theme = Theme::of(ui);
    let rect = ui
        .available_rect_before_wrap()
        .intersect(ui.clip_rect())
        .shrink2(vec2(16.0, 0.0));
    ui.scope_builder(
        egui::UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::top_down(Align::Center)),
        |ui| {
            ui.add_space((rect.height() / 2.0 - 36.0).clamp(4.0, 240.0));
            ui.label(
                RichText::new(code_point)
                    .font(fonts::icon(24.0))
                    .color(theme.border_strong),
            );
            ui.add(egui::Label::new(RichText::new(advice).color(theme.text_weak)).wrap());
        },
    );
}

/// Call at the end of a scroll area's content. Brings a control that the keyboard has moved to into
/// view.
pub(crate) fn reveal_focus(ui: &Ui) {
    if let Some(control) = focused_control(ui)
        .filter(|control| control.gained_focus() && control.interact_rect != control.rect)
        && control.layer_id == ui.layer_id()
        && ui.min_rect().contains(control.rect.center())
    {
        ui.scroll_to_rect(control.rect, None);
    }
}

/// The widget that has the focus. It is `None` in a frame with a click too, as reading the response
/// then would take the focus from a field just opened.
pub(crate) fn focused_control(ui: &Ui) -> Option<Response> {
    let has_click = ui.input(|input| input.pointer.any_pressed() || input.pointer.any_released());
    ui.memory(|memory| memory.focused())
        .filter(|_| !has_click)
        .and_then(|id| ui.read_response(id))
}
