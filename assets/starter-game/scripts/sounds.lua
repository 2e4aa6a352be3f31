-- Each sound is loaded once, when this file is first required.
return {
  throw = njin.sound_load("sounds/jump.wav"),
  coin = njin.sound_load("sounds/coin.wav"),
  hurt = njin.sound_load("sounds/hurt.wav"),
}
