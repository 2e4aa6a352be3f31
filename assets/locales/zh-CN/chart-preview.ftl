# Model-made translation.

chart-large-preview = 放大预览
chart-next-aspect = 下一种宽高比
chart-motion-path = 显示运动轨迹
chart-reload-pictures = 重新加载图片
chart-push-line-left = 向左推动判定线
chart-push-line-right = 向右推动判定线
chart-push-line-up = 向上推动判定线
chart-push-line-down = 向下推动判定线
chart-turn-line-left = 逆时针旋转判定线
chart-turn-line-right = 顺时针旋转判定线
chart-step-drag-line = 在画面中移动判定线
chart-step-turn-line = 旋转判定线
chart-drag-ramps = 判定线将从第 { $from } 拍到第 { $to } 拍逐渐到达此处。若要晚些开始，请先添加事件。
chart-aspect = 宽高比
chart-seek = 播放进度
chart-hud-combo = COMBO

chart-pictures-missing = 有 { $count } 张图片未能显示。单击重试。
    { $causes }
chart-picture-unreadable = 图片 { $name } 无法按 PNG、JPEG、GIF、WebP 或 BMP 读取：{ $cause }
chart-picture-too-large = 图片 { $name } 过大。上限为每边 { $side } 像素、{ $frames } 帧，且一张谱面的图片合计不超过 { $megabytes } MB。

render-bad-output = 无法将图片写入 { $file }。文件名须以 .png 结尾，且不能与要绘制的文件相同。
render-wrong-kind = 只能绘制对话、关卡和谱面，而 { $file } 的类型是：{ $kind }。
