//! Which of the game's scenes is showing, and the fade between two.

const FADE_SECONDS: f32 = 0.35;

#[derive(Default)]
pub struct Scenes {
    pub names: Vec<String>,
    /// Empty in a game without scenes.
    pub current: String,
    requested: Option<String>,
    fading_to: Option<String>,
    /// From 0 to 1.
    pub darkness: f32,
}

impl Scenes {
    /// Returns whether there is such a scene.
    pub(crate) fn request(&mut self, name: String, fades: bool) -> bool {
        let is_known = self.names.contains(&name);
        match (is_known, fades) {
            (false, _) => {}
            (true, true) => self.fading_to = Some(name),
            (true, false) => {
                self.requested = Some(name);
                self.fading_to = None;
                self.darkness = 0.0;
            }
        }
        is_known
    }

    /// The scene to switch to now, if any.
    pub(crate) fn begin_frame(&mut self, real_seconds: f32) -> Option<String> {
        let change = real_seconds / FADE_SECONDS;
        self.darkness = (self.darkness
            + if self.fading_to.is_some() {
                change
            } else {
                -change
            })
        .clamp(0.0, 1.0);
        let faded = self.fading_to.take_if(|_| self.darkness >= 0.9999);
        self.requested
            .take()
            .or(faded)
            .filter(|name| *name != self.current)
    }
}
