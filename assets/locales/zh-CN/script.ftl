# Model-made translation.

format-lua = njin Lua 脚本
script-kind = 脚本
script-summary = 在运行中的游戏旁编写 njin Lua，边写边生效。

## Commands

script-menu = 脚本
script-new = 新建脚本
script-play = 运行
script-pause = 暂停
script-step = 前进一帧
script-restart = 重新开始
script-capture = 将按键发送给游戏
script-save-state = 保存游戏状态
script-load-state = 加载游戏状态
script-copy-state = 将已保存的状态复制为 JSON
script-clear-console = 清空控制台
script-game-menu = 游戏
script-step-back = 后退一帧
script-replay = 从头回放输入
script-large = 在标签页中运行
script-colliders = 显示碰撞体
script-camera = 显示摄像机区域和边界
script-navmesh = 显示导航网格
script-paths = 显示路径
script-breakpoint = 切换断点
script-step-over = 单步跳过
script-step-into = 单步进入
script-step-out = 单步跳出
script-open-scene = 编辑场景
script-save-stage = 将舞台另存为场景…
script-choose-root = 选择资源根目录…
script-allow-io = 允许访问资源根目录中的文件
script-export-definitions = 导出 LuaLS 定义…
script-copy-line = 复制此行
script-copy-log = 全部复制

## Panels

script-code = Lua 代码
script-code-live = 已生效：游戏正在运行此代码
script-code-pending = 正在重新加载
script-viewport = 游戏
script-status-starting = 正在启动
script-status-playing = 第 { $frame } 帧
script-status-paused = 暂停于第 { $frame } 帧
script-status-stopped = 已停止
script-starting-advice = 游戏正在启动。
script-stopped-advice = 游戏已停止，原因见“问题”。修复脚本后会继续运行。
script-keys-free = 单击游戏或按 { $keys } 即可操作
script-keys-captured = 按键会发送给游戏。按 Esc 退出。
script-console-empty = 脚本用 print 或 njin.log 输出的内容会显示在这里。
script-inspector-self = self
script-inspector-transform = 变换
script-inspector-more = 还有更多
script-code-waits = 停在断点：修改暂不生效
script-bare-advice = 还没有绘制任何内容。请在 on_render 中绘制，或在检查器中选择舞台。
script-stand-in-added = 已在预设舞台上为 { $name } 添加替身。用“游戏 > 将舞台另存为场景”可保留并编辑它。
script-code-unused = 游戏未加载此文件
script-status-replaying = 回放：{ $frame } / { $count }
script-status-breakpoint = 停在断点
script-speed = 游戏速度
script-tape = 已录制的输入
script-tape-hint = 往回拖动，即可用当前代码回放同样的输入。按下按键即从该处接管。
script-large-advice = 游戏正显示在标签页中。按 F4 移回这里。
script-prompt = Lua 命令行
script-prompt-hint = 要在游戏中运行的 Lua 代码，如 self.speed = 200
script-entity = 实体
script-section-stack = 调用栈
script-section-variables = 变量
script-section-breakpoints = 断点
script-section-stage = 舞台
script-section-time = 每帧耗时
script-milliseconds = { $count } 毫秒
script-breakpoint-if = 第 { $line } 行，条件
script-breakpoint-hint = Lua 表达式，如 self.hp < 1。留空则总是中断。
script-breakpoint-remove = 移除断点
script-runs-in = 运行于
script-starter-fitting = { $name }（按代码自动选择）
script-starter-platformer = 平台跳跃预设
script-starter-topdown = 俯视角预设
script-starter-spatial = 3D 预设
script-starter-playground = 3D 演练场预设
script-starter-empty = 空白预设
script-root = 资源根目录
script-no-root = 保存脚本后才有
script-io = 允许在其中用 io
script-root-elsewhere = 资源根目录必须是包含此脚本的文件夹。
script-save-first = 请先保存脚本，场景才能引用它。
script-scene-elsewhere = 场景必须是位于 { $folder } 或其 scenes 文件夹中的新文件。
script-choice-not-kept = 无法保存该选择：{ $cause }。
script-state-saved = 游戏状态已保存。
script-nothing-loaded = 未加载任何内容：已保存的状态中没有任何运行中实体的 save_id。
script-stage-not-started = 无法启动运行脚本的进程：{ $cause }。
script-stage-ended = 运行脚本的进程意外结束（{ $cause }）。请重新开始游戏以继续。

## What the stage tells a script

script-wants-number = 此处必须是数字
script-wants-integer = 此处必须是整数，3.0 也不行
script-wants-entity = 此处必须是实体，即一个整数
script-wants-string = 此处必须是字符串
script-wants-vec2 = 此处必须是 vec2
script-wants-vec3 = 此处必须是 vec3
script-wants-boolean = 此处必须是 true 或 false
script-wants-table = 此处必须是表
script-wants-function = 此处必须是函数
script-wants-colour = 此处必须是形如 {"{"}1, 0, 0{"}"} 的表
script-wants-point = 此处必须是向量或由数字组成的表
script-wants-factor = 此处必须是数字或维数相同的向量
script-wants-part = 向量只有 x、y，以及 3D 中的 z
script-argument = 参数 { $position }
script-ignored = njin 会忽略“{ $what }”：{ $wanted }
script-no-component = 实体没有 { $component }，此操作不起作用
script-dash-off = 运动体的 dash_speed 为 0，因此不会冲刺
script-bounds-unnamed = bounds 需要命名键 x、y、w 和 h
script-unknown-key = njin 没有名为“{ $name }”的按键，因此结果永远不为真
script-unknown-mousebutton = njin 会把“{ $name }”当作鼠标左键
script-unknown-ease = njin 没有名为“{ $name }”的缓动，将使用 out_quad
script-unknown-action = 舞台没有绑定名为“{ $name }”的动作
script-unknown-axis = 舞台没有绑定名为“{ $name }”的轴
script-unknown-clip = 没有名为“{ $name }”的动画片段或状态
script-unknown-scene = 舞台没有名为“{ $name }”的场景
lua-unknown-text = { $file } 中没有“{ $name }”的文本，因此会显示键名本身。
lua-no-languages = 舞台没有语言，因此会显示键名本身。请把语言的 JSON 文件拖到场景上。
script-unknown-parameter = 动画器中没有读取“{ $name }”的过渡
script-cannot-move = collision_move：实体 { $entity } 需要变换，以及矩形或圆形碰撞体
script-sound-not-loaded = sound_load：无法加载 { $path }
script-widget-outside = ui：控件或 ui_end 之前没有 ui_begin
script-panel-nested = ui：在面板内调用了 ui_begin，原面板现已关闭
script-no-translation = tr：没有“{ $key }”对应的文本
script-no-template = 场景中没有名为“{ $name }”的实体
script-limit = { $what }：超过 Trowel 的上限 { $limit }
script-missing-file = 资源根目录中没有 { $path }
script-outside-root = { $path } 在资源根目录之外
script-unusable-file = 无法使用 { $path }：{ $cause }
script-not-a-sheet = 它不是 Aseprite 导出格式的精灵表
script-not-a-font = 它不是 TrueType 或 OpenType 字体
script-condition-failed = 断点条件求值出错：{ $cause }
script-not-a-class = 脚本必须返回一个表。请在末尾加上类似 `return M` 的一行。
script-class-hint = 类，包含 on_update 等回调
script-time-limit = 已停止：运行时间超过 { $seconds } 秒的上限
script-stuck = 已停止：运行时间超过 { $seconds } 秒的上限且无法中断，因此舞台已被终止。请检查是否有大量回溯的模式匹配，或 __gc 中是否有循环
script-memory-limit = 内存不足：上限为 { $megabytes } MB
script-entity-limit = 实体过多：njin 最多容纳 1048575 个
script-draw-limit = 绘制内容过多：每帧最多 { $limit } 个图形和字符
script-draw-outside = 在此处绘制不会显示；请在 on_render 或 on_ui 中绘制
script-log-flood = 本帧另有 { $count } 行输出被丢弃

## What the 3D stage tells a script

script-wants-name-or-index = 此处必须是名称或从 0 开始的整数
script-not-finite = 有数值不是有限值或超过 { $limit }，未予使用
script-transform-unusable = 实体 { $entity } 的 3D 变换中有数值不是有限值或超过 100 万，因此已略去。
script-transform-unnamed = 变换需要一个 vec3，或命名键 position、rotation 和 scale
script-draw3d-outside = 在此处调用不起作用；请在 begin_3d 和 end_3d 之间调用
script-pass-out-of-phase = begin_3d：只有 on_render 能开启渲染通道，已忽略此调用
script-pass-nested = begin_3d：已有开启的渲染通道，已忽略此调用
script-pass-left-open = begin_3d 缺少对应的 end_3d：渲染通道会在 on_render 结束时关闭
script-no-strength = emission 和 rim 的第四个数是强度，省略时为 0
script-too-many-lights = 一个渲染通道最多有 { $limit } 个光源，已略去此光源
script-unknown-morph = 模型没有名为“{ $name }”的变形目标
script-model-not-loaded = model_load：无法加载 { $path }
script-not-a-model = 模型必须是 glb、gltf 或 obj 文件
script-model-damaged = 它不完整，或各部分互不匹配
script-model-no-faces = 它没有任何面
script-model-not-finite = 它含有过大或非有限的数值
script-model-too-large = 它解压后超过 { $megabytes } MB 的上限
script-model-too-many-meshes = 它的网格超过 { $limit } 个的上限
script-model-image = 图片 { $number }
script-no-dynamic-body = 实体没有动态 body3d，此操作不起作用
script-body-shapeless = 实体 { $entity } 的刚体没有形状：网格形状需要能加载的模型，动态刚体的模型还不能是扁平的。
script-physics-failed = 3D 物理模拟出错，在重新开始游戏前将保持静止：{ $cause }
script-no-navmesh = 没有此句柄对应的导航网格
script-no-agent = 没有此句柄对应的导航代理
script-area-range = 区域和过滤器的编号范围是 0 到 15
script-too-many-agents = 一个导航网格最多有 { $limit } 个导航代理，其余的将保持不动。
script-navmesh-too-large = 导航网格过大，无法烘焙：在此 cell_size 下，上限约为 { $metres } 米见方、{ $triangles } 个三角形。
script-navmesh-failed = 导航网格有一部分无法烘焙：{ $cause }

## Lints and help

lua-unknown-function = { $name } 不是 njin 的函数。
lua-absent = njin 的脚本中没有 { $name }。
lua-needs-io = 仅当宿主允许 io 时才有 { $name }。在这里可通过“游戏 > 允许访问资源根目录中的文件”开启。
lua-unknown-global = 此脚本、同一游戏的其他脚本和舞台都没有定义 { $name }。
lua-unknown-host-function = 这里没有定义 { $name }。如果它由游戏的 C++ 代码注册，舞台需要一个替身。
lua-unknown-callback = njin 不会调用 { $name }。它没有碰撞、输入或消息的回调。
lua-copy-written = njin.{ $name } 返回的是副本，这样写不会改变任何内容。
lua-always-true = on_wall 的值为 -1、0 或 1，而 Lua 中 0 也为真。请将它与 0 比较。
lua-short-hop = { $name } 在按下的那一帧为 false，跳跃会立即被打断。
lua-missing-argument = njin.{ $function } 还需要 { $name }。
lua-wrong-argument = njin.{ $function } 会在此处报错：{ $name } 的类型必须是 { $wanted }，而不是 { $found }。
lua-ignored-argument = njin.{ $function } 会静默忽略此项：{ $name } 的类型必须是 { $wanted }，而不是 { $found }。
lua-ignored-key = njin.{ $function } 会静默忽略此项。它读取的键有 { $keys }。
lua-fix-spell = 改为 { $text }
lua-fix-press = 把按下的那一帧也算上
lua-fix-stand-in = 为 { $name } 添加替身
lua-kind-callback = 回调
lua-kind-host = 来自舞台
lua-help-on_start = 在实体首次更新前运行一次。重新加载时不会再次运行。
lua-help-on_fixed_update = 每个固定步长运行一次（每帧 0 到 8 次），在物体移动之后。参数为该步长的秒数。
lua-help-on_update = 每帧运行一次，在计时器和补间之后。参数为该帧经时间缩放后的秒数。
lua-help-on_render = 在世界空间中绘制，受摄像机影响，显示在精灵之上。
lua-help-on_ui = 在屏幕空间中绘制，并运行 ui 函数。
lua-help-on_destroy = 在实体被销毁或失去此脚本时运行。
lua-help-on_reload = 在此脚本的新代码加载后运行。
lua-help-on_load = 在已保存的状态写入 self 后运行。

## Saved state

script-save-duplicate = 与前面某个实体的 save_id 重复
script-save-not-finite = 不是有限值
script-save-not-text = 不是 UTF-8 文本
script-save-cycle = 循环引用了包含它的表
script-save-too-deep = 嵌套过深
script-save-function = 是函数
script-save-coroutine = 是协程
script-save-userdata = 是 userdata
script-save-bad-key = 含有既非文本也非整数的键
script-save-too-large = 状态过大，无法保存：内存上限为 { $megabytes } MB。
script-load-other-script = { $id } 由 { $saved } 保存，现在却由 { $now } 运行
script-nothing-saved = 状态为空：njin 只保存脚本设置了 self.save_id 的实体。

## trowel run

script-run-wrong-kind = 只能运行 Lua 脚本或场景，而此文件的类型是：{ $kind }。
script-run-not-loaded = 脚本未能加载，没有写入任何内容。原因见日志。
script-run-stopped = 脚本在第 { $frame } 帧超时，没有写入任何内容。
script-run-raised = 脚本抛出了错误。位置见日志。
script-run-output-taken = { $file } 已用作脚本或其他输出。请为每项输出指定不同的文件。
offscreen-failed = 无法绘制图片：{ $cause }。
offscreen-device-lost = 图形设备已丢失
offscreen-bad-size = 边长必须在 1 到 { $limit } 像素之间
state-not-saved = script_save_state: { $place } { $reason }：未保存
