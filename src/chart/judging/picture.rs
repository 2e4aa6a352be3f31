//! What the screen shows of a run, in place of what a player who misses nothing would see.

use super::{BAD_SECONDS, Flash, Judgement, Run, Stage, is_within};
use crate::chart::model::{NoteKind, Rgb};
use crate::chart::playback::scene::{NoteSprite, Scene};
use crate::chart::playback::{HitEffect, MOST_EFFECTS, Score};

/// A tap that was struck far too early stays where it was, turns dark red and fades.
const SPOILT_SECONDS: f64 = 0.5;
const SPOILT_TINT: Rgb = [190, 60, 60];
const DROPPED_HOLD_OPACITY: f64 = 0.5;

impl Run {
    /// `scene` is of the same chart at the run's latest time. A hit effect lasts `effect_seconds`.
    pub fn show_in(&self, scene: &mut Scene, effect_seconds: f64) {
        scene.notes.retain_mut(|sprite| self.adjust(sprite));
        scene
            .notes
            .extend(self.overdue_notes().chain(self.spoilt_notes()));
        scene.hit_effects = self.hit_effects(effect_seconds);
        scene.score = Score {
            combo: self.tally.combo,
            total: self.tally.total,
        };
        scene.points = self.tally.points();
        scene.streak = self.tally.streak();
    }

    /// Returns whether the note still shows.
    fn adjust(&self, sprite: &mut NoteSprite) -> bool {
        let Some(&index) = self.target_of.get(&sprite.id) else {
            // It is a fake, or lies outside what is being played.
            return is_within(sprite.hit, self.span);
        };
        let stage = self.targets[index].stage;
        if sprite.kind != NoteKind::Hold {
            return matches!(stage, Stage::Waiting | Stage::Caught);
        }
        // A hold that was held to its end has no sprite any more.
        if stage == Stage::Over {
            sprite.opacity *= DROPPED_HOLD_OPACITY;
        }
        true
    }

    fn sprite(&self, index: usize, seconds: f64, opacity: f64) -> Option<NoteSprite> {
        let target = &self.targets[index];
        let sprite =
            self.playback
                .note_sprite(target.line, &target.timed, seconds, self.play_size)?;
        Some(NoteSprite {
            opacity: sprite.opacity * opacity.clamp(0.0, 1.0),
            ..sprite
        })
    }

    /// Those that have passed their line unplayed. They fall on, and fade until they are missed.
    fn overdue_notes(&self) -> impl Iterator<Item = NoteSprite> {
        let overdue = self.open.iter().filter(|&&index| {
            let target = &self.targets[index];
            target.stage == Stage::Waiting
                && target.kind != NoteKind::Hold
                && target.timed.hit <= self.now
        });
        overdue.take(MOST_EFFECTS).filter_map(|&index| {
            let lateness = self.lateness(self.targets[index].timed.hit);
            self.sprite(index, self.now, 1.0 - lateness / BAD_SECONDS)
        })
    }

    /// The latest flashes that are younger than this many real seconds, the oldest first.
    fn recent_flashes(&self, seconds: f64) -> &[Flash] {
        let latest = &self.flashes[self.flashes.len().saturating_sub(MOST_EFFECTS)..];
        &latest[latest.partition_point(|flash| self.lateness(flash.seconds) >= seconds)..]
    }

    fn spoilt_notes(&self) -> impl Iterator<Item = NoteSprite> {
        let flashes = self.recent_flashes(SPOILT_SECONDS).iter();
        let spoilt = flashes.filter(|flash| flash.judgement == Judgement::Bad);
        spoilt.filter_map(|flash| {
            let opacity = 1.0 - self.lateness(flash.seconds) / SPOILT_SECONDS;
            Some(NoteSprite {
                tint: Some(SPOILT_TINT),
                ..self.sprite(flash.target, flash.seconds, opacity)?
            })
        })
    }

    fn hit_effects(&self, effect_seconds: f64) -> Vec<HitEffect> {
        let flashes = self.recent_flashes(effect_seconds).iter();
        let effect_of = |flash: &Flash| {
            let line = self.targets[flash.target].line;
            let note = self.note(flash.target);
            HitEffect {
                progress: self.lateness(flash.seconds) / effect_seconds,
                is_good: flash.judgement == Judgement::Good,
                ..self
                    .playback
                    .hit_effect(line, note, flash.seconds, self.stretch())
            }
        };
        let hits = flashes.filter(|flash| flash.judgement.keeps_combo());
        hits.map(effect_of).collect()
    }
}
