# Model-made translation.

chart-large-preview = 放大预览
chart-next-aspect = 下一种宽高比
chart-motion-path = 显示运动轨迹
chart-line-numbers = 显示判定线编号
chart-outline-line = 当前判定线不可见时显示轮廓
chart-reload-pictures = 重新加载图片
chart-push-line-left = 向左推动判定线
chart-push-line-right = 向右推动判定线
chart-push-line-up = 向上推动判定线
chart-push-line-down = 向下推动判定线
chart-turn-line-left = 逆时针旋转判定线
chart-turn-line-right = 顺时针旋转判定线
chart-step-drag-line = 在画面中移动判定线
chart-step-turn-line = 旋转判定线
chart-drag-ramps = 判定线将从第 { $from } 拍到第 { $to } 拍逐渐到达此处。按住 Ctrl 可让静止的判定线瞬移。
chart-drag-point = 正在移动路径在第 { $beat } 拍的点。
chart-aspect = 宽高比
chart-seek = 播放进度
chart-hud-combo = COMBO

chart-pictures-missing = 有 { $count } 张图片未能显示。单击重试。
    { $causes }
chart-picture-unreadable = 图片 { $name } 无法按 PNG、JPEG、GIF、WebP 或 BMP 读取：{ $cause }
chart-picture-too-large = 图片 { $name } 过大。上限为每边 { $side } 像素、{ $frames } 帧，且一张谱面的图片合计不超过 { $megabytes } MB。

render-bad-output = 无法将图片写入 { $file }。文件名须以 .png 结尾（谱面的视频以 .mp4 结尾），且不能与要绘制的文件相同。
render-wrong-kind = 只能绘制对话、关卡和谱面，而 { $file } 的类型是：{ $kind }。

## Where Phira differs from the preview

chart-speed-misplayed = 有 { $count } 个速度事件的曲线会让 Phira 播放错误或崩溃。导出谱面包时会烘焙这些曲线。
chart-speed-misplayed-fix = 立即烘焙
chart-texture-unscaled = 这个材质缺少 X 或 Y 缩放事件，Phira 会把它放大 675 倍。导出谱面包时会自动添加。
chart-texture-unscaled-fix = 添加缩放事件
chart-gif-still = 这张 GIF 没有 GIF 事件，Phira 只会显示它的第一帧。
chart-gif-still-fix = 设为循环播放
chart-text-misplayed = 有 { $count } 个文本事件会因输入超出文本末尾而使 Phira 崩溃，或留下 %P% 字样。导出谱面包时会自动修正。
chart-text-misplayed-fix = 立即修正
chart-controls-misplayed = Phira 会忽略这条判定线的某项控制，或在其关键点之外播放错误。导出谱面包时会自动修正。
chart-controls-misplayed-fix = 立即修正
chart-notes-culled = Phira 会漏画 { $count } 个本应在屏幕上的音符。速度为负、同时带有速度和 Y 偏移，或受距离控制影响的音符会被它误判。
chart-loss-culled = { $count } 个音符的完整下落过程（Phira 会晚画或不画）
chart-incline-frozen = Phira 不会播放倾斜的变化，这条判定线会一直保持第 0 拍的角度。
chart-loss-incline = { $count } 条判定线的倾斜变化（Phira 不会播放）
chart-loss-anchor = { $count } 条判定线的锚点（Phira 会忽略）
chart-loss-skew = { $count } 条判定线的斜切控制（Phira 会忽略）
chart-loss-pec-easing = { $count } 个事件的缓动（编号不在 1 到 29 之间，按线性播放）
