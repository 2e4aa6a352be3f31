### Reloading and debugging a game.
