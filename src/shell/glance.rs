//! Small facts about files that are not open. They are read in the background, since a recent file
//! may be on a drive that is slow or gone.

use std::sync::{Arc, OnceLock};

use egui::{Context, Id};

use crate::document::job::{Job, Waker};

type Slot<T> = Arc<OnceLock<T>>;

/// What `find` gives, once it has. It runs only the first time that `id` is asked for.
pub fn get<T: Clone + Send + Sync + 'static>(
    context: &Context,
    id: Id,
    find: impl FnOnce(&Context) -> T + Send + 'static,
) -> Option<T> {
    if let Some(slot) = context.data(|data| data.get_temp::<Slot<T>>(id)) {
        return slot.get().cloned();
    }
    let slot = Slot::<T>::default();
    context.data_mut(|data| data.insert_temp(id, slot.clone()));
    let context = context.clone();
    Job::spawn(&Waker::none(), move |_| {
        slot.get_or_init(|| find(&context));
        context.request_repaint_of(egui::ViewportId::ROOT);
    });
    None
}

/// Has it found again when it is next asked for.
pub fn forget<T: Send + Sync + 'static>(context: &Context, id: Id) {
    context.data_mut(|data| data.remove::<Slot<T>>(id));
}
