//! The running game: its stack, its values and where its time goes.

mod breakpoints;
mod values;
mod watches;

use egui::{Label, RichText, Ui};

use self::values::Values;
use self::watches::Watches;
use crate::document::{Action, Severity};
use crate::script::editing::GameState;
use crate::stage::debugger::Scope;
use crate::stage::{EntityView, Inspection, Section};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::property;
use crate::widgets::theme::Theme;

const MOST_TIMINGS: usize = 12;

#[derive(Default)]
pub(crate) struct RunInspector {
    /// The number of the entity that the user has chosen to inspect.
    wanted_entity: Option<i64>,
    watches: Watches,
}

impl RunInspector {
    /// Opens the field in which a watch is typed.
    pub(crate) fn begin_watch(&mut self) {
        self.watches.begin_entry(None);
    }

    /// The calls on the stack and the variables of one, while the game stands at a breakpoint.
    pub(crate) fn stack_ui(ui: &mut Ui, state: &mut GameState) {
        let stack = state.session().stack.clone();
        let chosen = state.session().questions().call;
        let Some(chosen_call) = stack.get(chosen) else {
            return;
        };
        if state.take_unseen_stack() {
            ui.scroll_to_cursor(Some(egui::Align::Min));
        }
        if let Some(error) = &state.session().error {
            let colour = Theme::of(ui).severity_colour(Severity::Error);
            ui.add(Label::new(RichText::new(error).color(colour)).wrap());
        }
        controls::section_heading(ui, &tr!("script-section-stack"));
        for (index, call) in stack.iter().enumerate() {
            let row = ListRow {
                label: if call.name.is_empty() {
                    "function"
                } else {
                    &call.name
                },
                detail: &call.place.to_string(),
                is_selected: index == chosen,
                ..ListRow::default()
            };
            if row.show(ui).clicked() {
                state.choose_call(index);
            }
        }
        controls::section_heading(ui, &tr!("script-section-variables"));
        let variables = Values::in_table(Section::Variables, Scope::Frame(chosen), "");
        variables.ui(ui, state, &chosen_call.variables);
    }

    /// The breakpoints and the watches, one scripted entity, the globals and the loaded files.
    pub(crate) fn values_ui(&mut self, ui: &mut Ui, state: &mut GameState) {
        let inspection = state.session().inspection.clone();
        breakpoints::ui(ui, state);
        self.watches.ui(ui, state, &inspection);
        // At a breakpoint, the `self` that matters is among the variables.
        let is_at_breakpoint = !state.session().stack.is_empty();
        if let Some(entity) = inspection.chosen.as_ref().filter(|_| !is_at_breakpoint) {
            controls::section_heading(ui, &tr!("script-inspector-self"));
            self.choose_entity(ui, state, &inspection, entity.number);
            entity_ui(ui, state, entity);
        }
        if !inspection.globals.is_empty() {
            controls::section_heading(ui, &tr!("script-section-globals"));
            let globals = Values::in_table(Section::Globals, state.scope(), "_G");
            globals.ui(ui, state, &inspection.globals);
        }
        if !inspection.files.is_empty() {
            controls::section_heading(ui, &tr!("script-section-files"));
        }
        values::tightly(ui, |ui| {
            for file in &inspection.files {
                let values = Values::in_table(Section::Files, Scope::File(file.number), "");
                values.row_ui(ui, state, &file.row, |_| {});
            }
        });
    }

    fn choose_entity(
        &mut self,
        ui: &mut Ui,
        state: &mut GameState,
        inspection: &Inspection,
        shown: i64,
    ) {
        let picked = choice_ui(ui, inspection, shown);
        self.wanted_entity = picked.or(self.wanted_entity);
        let better = || self.better_entity(inspection, shown, &state.setting().path);
        if let Some(number) = picked.or_else(better) {
            let mut session = state.session_mut();
            session.ask(|questions| questions.entity = Some(number));
        }
    }

    /// A script's tab shows an entity that runs the script, unless the user has chosen another.
    /// Returns the entity to turn to, if `shown` is neither.
    fn better_entity(&self, inspection: &Inspection, shown: i64, path: &str) -> Option<i64> {
        let entities = &inspection.entities;
        let mut running_it = entities
            .iter()
            .filter(|(_, _, script)| script == path)
            .map(|(number, ..)| *number);
        let first = running_it.clone().next()?;
        if self.wanted_entity == Some(shown) || running_it.any(|number| number == shown) {
            return None;
        }
        let exists = |wanted: &i64| entities.iter().any(|(number, ..)| number == wanted);
        Some(self.wanted_entity.filter(exists).unwrap_or(first))
    }

    pub(crate) fn timings_ui(ui: &mut Ui, state: &GameState) {
        let session = state.session();
        if !session.timings.is_empty() {
            controls::section_heading(ui, &tr!("script-section-time"));
        }
        for timing in session.timings.iter().take(MOST_TIMINGS) {
            let file_name = timing.script.rsplit('/').next().unwrap_or_default();
            let milliseconds = format!("{:.3}", timing.spent.as_secs_f64() * 1000.0);
            let row = ListRow {
                label: &format!("{file_name}  {}", timing.callback),
                detail: &tr!("script-milliseconds", count = milliseconds),
                ..ListRow::default()
            };
            row.show(ui);
        }
    }
}

/// The list of scripted entities, if there are several. Returns the one that was chosen.
fn choice_ui(ui: &mut Ui, inspection: &Inspection, shown: i64) -> Option<i64> {
    let entities = &inspection.entities;
    if entities.len() < 2 {
        return None;
    }
    let label = |wanted: &i64| {
        let entry = entities.iter().find(|(number, ..)| number == wanted);
        let name = entry.map_or(
            "",
            |(_, name, script)| if name.is_empty() { script } else { name },
        );
        format!("{wanted}  {name}")
    };
    let numbers = entities.iter().map(|(number, ..)| *number);
    match property::choice(ui, &tr!("script-entity"), &shown, numbers, label) {
        Some(Action::Apply(number)) => Some(number),
        _ => None,
    }
}

fn entity_ui(ui: &mut Ui, state: &mut GameState, entity: &EntityView) {
    let scope = Scope::Entity(entity.number);
    Values::in_table(Section::Entity, scope, "self").ui(ui, state, &entity.fields);
    if !entity.defaults.is_empty() {
        controls::section_heading(ui, &tr!("script-section-defaults"));
        let class = Values::in_table(Section::Defaults, scope, "getmetatable(self).__index");
        class.ui(ui, state, &entity.defaults);
    }
    if !entity.transform.is_empty() {
        controls::section_heading(ui, &tr!("script-inspector-transform"));
    }
    values::tightly(ui, |ui| {
        for field in &entity.transform {
            if let Some(value) = values::single_ui(ui, field) {
                let code = format!("njin.set_{}(self.entity, {value})", field.name);
                state.session_mut().evaluate(code, scope, false);
            }
        }
    });
}
