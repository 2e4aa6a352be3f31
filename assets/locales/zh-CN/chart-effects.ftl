## Effects, shaders and videos.

chart-extra-bad-value = 值只能是一个数、一对数，或由四个数组成的颜色。
chart-extra-mixed-values = 此值的类型与该变量不符。
chart-extra-bad-scale = 缩放方式只能是 cropCenter、inside 或 fit。
chart-extra-bpm-stale-fix = 改用谱面的 BPM
chart-extra-changed-outside = 另一个程序修改了“{ $name }”，而这里还有未保存的编辑。保存会替换那个程序的版本。
chart-extra-changed-outside-fix = 采用另一个版本
chart-step-reload-file = 重新加载“{ $name }”
