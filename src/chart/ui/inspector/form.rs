//! Rows of fields that all change one value.

use egui::Ui;

use crate::document::Action;
use crate::tr;

/// What a page asks for in one frame: a change to a `T`, named for the field that made it.
pub(crate) struct Form<'a, T> {
    pub ui: &'a mut Ui,
    pub asked: Option<(String, Action<Setter<T>>)>,
}

pub(crate) type Setter<T> = Box<dyn Fn(&mut T) + Send + Sync>;

impl<'a, T> Form<'a, T> {
    pub(crate) fn new(ui: &'a mut Ui) -> Self {
        Self { ui, asked: None }
    }

    /// `key` names the label that `show` is given.
    pub(crate) fn field<V: Clone + Send + Sync + 'static>(
        &mut self,
        key: &str,
        show: impl FnOnce(&mut Ui, &str) -> Option<Action<V>>,
        set: impl Fn(&mut T, V) + Send + Sync + 'static,
    ) {
        let label = tr!(key);
        if let Some(action) = show(self.ui, &label) {
            let change =
                |value: V| Box::new(move |target: &mut T| set(target, value.clone())) as Setter<T>;
            self.asked = Some((tr!("chart-step-change", field = label), action.map(change)));
        }
    }
}

/// `original` with the change made.
pub(crate) fn changed<T: Clone>(original: &T, change: &Setter<T>) -> T {
    let mut copy = original.clone();
    change(&mut copy);
    copy
}
