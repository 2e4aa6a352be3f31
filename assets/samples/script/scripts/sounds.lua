-- A module that both sample games require.
return {
  jump = njin.sound_load("sounds/jump.wav"),
  coin = njin.sound_load("sounds/coin.wav"),
  hurt = njin.sound_load("sounds/hurt.wav"),
}
