//! The list of entities and host functions.

mod arranging;

use std::collections::HashSet;

use egui::{
    Align2, DragAndDrop, Modifiers, Rect, Response, Role, ScrollArea, Sense, TextEdit, Ui,
    WidgetInfo, pos2, vec2,
};

use super::commands::{AddCommand, EntityCommand, HostCommand, RenameCommand, entity_menu_ui};
use super::drops::{DraggedEntities, FileDrop};
use super::icon::icon_of;
use crate::commands::CommandState;
use crate::document::ObjectId;
use crate::script::editing::SceneState;
use crate::script::editing::scene::assets::Target;
use crate::script::model::hierarchy::Row;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{fonts, icons, property};

/// A scene with no more entities than this needs no filter.
const MOST_UNFILTERED: usize = 8;
/// What each level of the tree adds at the left of a row, in points.
const INDENT: f32 = 12.0;

enum Line {
    /// `row.depth` is how far it is indented.
    Entity {
        row: Row,
        is_folded: bool,
    },
    HostFunction(String),
}

/// Where the lines are on the screen, also those that are scrolled out of view.
struct Layout<'a> {
    lines: &'a [Line],
    /// Of the first line.
    first: Rect,
}

impl Layout<'_> {
    fn rect_of(&self, line: usize) -> Rect {
        self.first.translate(vec2(0.0, line as f32 * ROW_HEIGHT))
    }

    fn line_at(&self, y: f32) -> usize {
        ((y - self.first.top()) / ROW_HEIGHT) as usize
    }

    fn entity_in(&self, line: usize) -> Option<Row> {
        match self.lines.get(line)? {
            Line::Entity { row, .. } => Some(*row),
            Line::HostFunction(_) => None,
        }
    }

    fn line_of(&self, index: usize) -> Option<usize> {
        (0..self.lines.len())
            .find(|line| self.entity_in(*line).is_some_and(|row| row.index == index))
    }
}

struct Renaming {
    id: ObjectId,
    has_begun: bool,
}

#[derive(Default)]
pub(super) struct Outliner {
    filter: String,
    folded: HashSet<ObjectId>,
    /// Where a range that is selected with Shift begins.
    anchor: Option<ObjectId>,
    renaming: Option<Renaming>,
    /// The version of the selection that has been scrolled to.
    shown_selection: Option<u64>,
    file_on_settings: FileDrop,
    file_on_list: FileDrop,
}

impl Outliner {
    pub fn run(&mut self, command: RenameCommand, state: &SceneState) {
        match command {
            RenameCommand::Rename => {
                let id = (state.selected_index()).and_then(|index| state.file().id_of(index));
                self.renaming = id.map(|id| Renaming {
                    id,
                    has_begun: false,
                });
                self.filter.clear();
                self.shown_selection = None;
            }
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState, host: &mut Host) {
        self.filter_ui(ui, state);
        ui.spacing_mut().item_spacing.y = 0.0;
        self.settings_ui(ui, state, host);
        let is_selection_new = self.shown_selection != Some(state.selection_version());
        let to_show = state.selected_index().filter(|_| is_selection_new);
        if let Some(index) = to_show {
            for above in state.file().hierarchy().lineage(index).skip(1) {
                if let Some(id) = state.file().id_of(above) {
                    self.folded.remove(&id);
                }
            }
        }
        self.shown_selection = Some(state.selection_version());

        let lines = self.lines(state);
        let selected = state.selected_indices();
        let view = ui.available_rect_before_wrap();
        empty_space_ui(ui, view, lines.len(), state, host);
        // One line more than there are, so that there is always room to drop below the last.
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, lines.len() + 1, |ui, visible| {
            let top = ui.cursor().top() - visible.start as f32 * ROW_HEIGHT;
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            let layout = Layout {
                lines: &lines,
                first: Rect::from_min_size(pos2(ui.cursor().left(), top), size),
            };
            for line in lines.iter().take(visible.end).skip(visible.start) {
                match line {
                    Line::Entity { row, is_folded } => {
                        let is_selected = selected.binary_search(&row.index).is_ok();
                        let response = self.entity_ui(ui, state, *row, is_selected);
                        self.fold_arrow_ui(ui, state, response.rect, *row, *is_folded);
                        self.follow_pointer(&response, state, host, &layout, row.index);
                    }
                    Line::HostFunction(name) => host_function_ui(ui, state, host, name),
                }
            }
            if let Some(line) = to_show.and_then(|index| layout.line_of(index)) {
                ui.scroll_to_rect(layout.rect_of(line), None);
            }
            arranging::scroll_near_edges(ui, view);
            arranging::ui(ui, view, state, &layout);
            self.take_file(ui, view, state, &layout);
        });
    }

    fn lines(&self, state: &SceneState) -> Vec<Line> {
        let file = state.file();
        let rows = file.hierarchy().rows();
        let sought = self.filter.trim().to_lowercase();
        let is_sought = |name: &str| name.to_lowercase().contains(&sought);
        let mut lines = Vec::with_capacity(rows.len());
        // In a tree, each row leaves room for an arrow.
        let margin = usize::from(rows.iter().any(|row| row.depth > 0));
        let mut next = 0;
        while let Some(&row) = rows.get(next) {
            next += 1;
            if sought.is_empty() {
                let is_folded = row.descendants > 0
                    && (file.id_of(row.index)).is_some_and(|id| self.folded.contains(&id));
                next += if is_folded { row.descendants } else { 0 };
                let depth = row.depth + margin;
                let row = Row { depth, ..row };
                lines.push(Line::Entity { row, is_folded });
            } else if is_sought(&file.scene().entities[row.index].name) {
                let row = Row {
                    depth: 0,
                    descendants: 0,
                    ..row
                };
                lines.push(Line::Entity {
                    row,
                    is_folded: false,
                });
            }
        }
        let functions = file.scene().host_functions.keys();
        lines.extend(
            functions
                .filter(|name| is_sought(name))
                .cloned()
                .map(Line::HostFunction),
        );
        lines
    }

    fn filter_ui(&mut self, ui: &mut Ui, state: &SceneState) {
        if state.scene().entities.len() <= MOST_UNFILTERED && self.filter.is_empty() {
            return;
        }
        let hint = tr!("scene-filter");
        let field = TextEdit::singleline(&mut self.filter)
            .hint_text(&hint)
            .margin(vec2(8.0, 4.0))
            .desired_width(ui.available_width());
        ui.add(field)
            .widget_info(|| WidgetInfo::labeled(Role::TextInput, true, &hint));
    }

    fn settings_ui(&mut self, ui: &mut Ui, state: &mut SceneState, host: &mut Host) {
        let row = ListRow {
            label: &tr!("scene-settings"),
            icon: Some((icons::ICON_SETTINGS.codepoint, Theme::of(ui).text_weak)),
            is_selected: state.selected().is_none() && state.host_function().is_none(),
            ..ListRow::default()
        };
        let response = row.show(ui);
        if response.clicked() {
            state.select(None);
        }
        response.context_menu(|ui| adding_menu_ui(ui, host));
        let rect = response.rect;
        (self.file_on_settings).ui(ui, rect, state, |_, _, _| (Target::Settings, rect));
    }

    fn entity_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut SceneState,
        row: Row,
        is_selected: bool,
    ) -> Response {
        let entity = &state.scene().entities[row.index];
        let id = state.file().id_of(row.index);
        let label = if entity.name.is_empty() {
            tr!("scene-unnamed")
        } else {
            entity.name.clone()
        };
        let detail = if entity.template {
            tr!("scene-template")
        } else {
            entity.scene.clone()
        };
        let list_row = ListRow {
            label: &label,
            icon: Some((icon_of(entity), Theme::of(ui).text_weak)),
            detail: &detail,
            depth: row.depth,
            is_selected,
            is_dimmed: !entity.is_in(state.showing()),
        };
        let response = ui.push_id(row.index, |ui| list_row.show(ui)).inner;
        if self
            .renaming
            .as_ref()
            .is_some_and(|renaming| Some(renaming.id) == id)
        {
            self.name_field_ui(ui, state, response.rect, row.index);
        }
        response.interact(Sense::drag())
    }

    /// Lies over the entity's row.
    fn name_field_ui(&mut self, ui: &mut Ui, state: &mut SceneState, rect: Rect, index: usize) {
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let id = egui::Id::unique(("entity name", state.identity));
        let (field, typed) = property::entry_field(ui, id, &state.scene().entities[index].name);
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, tr!("scene-rename")));
        match &mut self.renaming {
            Some(Renaming { has_begun, .. }) if !*has_begun => {
                *has_begun = true;
                property::begin_entry(&field);
            }
            _ if !field.has_focus() => self.renaming = None,
            _ => {}
        }
        if let Some(name) = typed {
            state.rename(index, &name);
        }
    }

    fn fold_arrow_ui(
        &mut self,
        ui: &Ui,
        state: &SceneState,
        rect: Rect,
        row: Row,
        is_folded: bool,
    ) {
        let Some(id) = state
            .file()
            .id_of(row.index)
            .filter(|_| row.descendants > 0)
        else {
            return;
        };
        let centre = rect.left_center() + vec2(INDENT * row.depth as f32 - 1.0, 0.0);
        let rect = Rect::from_center_size(centre, vec2(18.0, ROW_HEIGHT));
        let response = ui.interact(rect, ui.scope_id().with(("fold", id)), Sense::click());
        let (icon, action) = if is_folded {
            (icons::ICON_ARROW_RIGHT, "scene-unfold")
        } else {
            (icons::ICON_ARROW_DROP_DOWN, "scene-fold")
        };
        let name = &state.scene().entities[row.index].name;
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(action, name = name)));
        let colour = ui.style().interact(&response).text_color();
        let font = fonts::icon(16.0);
        (ui.painter()).text(centre, Align2::CENTER_CENTER, icon.codepoint, font, colour);
        if response.clicked() && !self.folded.remove(&id) {
            self.folded.insert(id);
        }
    }

    fn follow_pointer(
        &mut self,
        row: &Response,
        state: &mut SceneState,
        host: &mut Host,
        layout: &Layout,
        index: usize,
    ) {
        let modifiers = row.ctx.input(|input| input.modifiers);
        if row.clicked() {
            self.click(state, layout, index, modifiers);
        }
        if row.double_clicked() && modifiers.is_none() {
            host.run(EntityCommand::OpenScript);
        }
        if row.secondary_clicked() {
            state.select_for_menu(Some(index));
        }
        // The selection stays as it is, so that an entity can be dragged to a field of another.
        if row.drag_started_by(egui::PointerButton::Primary) {
            let mut indices = Vec::new();
            if state.is_selected(index) {
                indices = state.selected_indices();
                indices.retain(|other| *other != index);
            }
            indices.push(index);
            let dragged = DraggedEntities {
                scene: state.identity,
                ids: state.file().ids_of(&indices),
            };
            DragAndDrop::set_payload(&row.ctx, dragged);
        }
        row.context_menu(|ui| entity_menu_ui(ui, state, host));
    }

    fn click(&mut self, state: &mut SceneState, layout: &Layout, index: usize, held: Modifiers) {
        let anchor = (self.anchor.and_then(|id| state.file().index_of(id)))
            .filter(|anchor| state.is_selected(*anchor))
            .or(state.selected_index());
        let ends = anchor.and_then(|anchor| layout.line_of(anchor).zip(layout.line_of(index)));
        if let Some((from, to)) = ends.filter(|_| held.shift) {
            let rows = (from.min(to)..=from.max(to)).filter_map(|line| layout.entity_in(line));
            let mut indices: Vec<usize> = rows.map(|row| row.index).collect();
            if to < from {
                indices.reverse();
            }
            if held.command {
                state.select_also(&indices);
            } else {
                state.select_each(&indices);
            }
            self.anchor = anchor.and_then(|anchor| state.file().id_of(anchor));
            return;
        }
        if held.command {
            state.toggle_selected(index);
        } else {
            state.reveal(index);
        }
        self.anchor = state.file().id_of(index);
    }

    /// A file that is dropped below the last entity becomes one, in the middle of the game's screen.
    fn take_file(&mut self, ui: &Ui, view: Rect, state: &mut SceneState, layout: &Layout) {
        let is_taken = self.file_on_list.ui(ui, view, state, |state, _, at| {
            let line = layout.line_at(at.y);
            match layout.entity_in(line) {
                Some(row) => (Target::Entity(row.index), layout.rect_of(line)),
                None if state.is_spatial() => (Target::Space(glam::Vec3::ZERO), view),
                None => (
                    Target::World(state.scene().screen_size().as_vec2() / 2.0),
                    view,
                ),
            }
        });
        if let Some(index) = state.selected_index().filter(|_| is_taken) {
            state.reveal(index);
        }
    }
}

fn empty_space_ui(ui: &Ui, view: Rect, lines: usize, state: &mut SceneState, host: &mut Host) {
    let rect = view.with_min_y(view.top() + lines as f32 * ROW_HEIGHT);
    if rect.is_positive() {
        let response = ui.interact(rect, ui.scope_id().with("empty space"), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Group, true, tr!("scene-list")));
        if response.clicked() {
            state.select(None);
        }
        response.context_menu(|ui| adding_menu_ui(ui, host));
    }
}

fn adding_menu_ui(ui: &mut Ui, host: &mut Host) {
    let commands = [
        AddCommand::Add.command(),
        HostCommand::New.command(),
        ClipboardCommand::Paste.command(),
    ];
    controls::menu_items_for(ui, host, &commands, |_| CommandState::Enabled);
}

fn host_function_ui(ui: &mut Ui, state: &mut SceneState, host: &mut Host, name: &str) {
    let row = ListRow {
        label: name,
        icon: Some((icons::ICON_FUNCTION.codepoint, Theme::of(ui).text_weak)),
        detail: &tr!("scene-host"),
        is_selected: state.host_function().is_some_and(|(open, _)| open == name),
        ..ListRow::default()
    };
    let response = ui.push_id(name, |ui| row.show(ui)).inner;
    if response.clicked() || response.secondary_clicked() {
        state.open_host_function(name, None);
    }
    response.context_menu(|ui| {
        controls::menu_items_for(ui, host, HostCommand::IN_ORDER, |command| {
            command.state(state)
        });
    });
}
