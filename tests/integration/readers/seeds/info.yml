name: Größe 好
level: 13
chart: chart.json
music: song.ogg
illustration: >-
  art/back.png
offset: 0.25
useRpe170Speed: true
