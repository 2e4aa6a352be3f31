## Notes that are hard or unfair to play.
