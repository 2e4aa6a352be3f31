### Reloading and debugging a game.

## Commands

script-restart-to-frame = 重新开始并回放到当前帧
script-restart-to-frame-hint = 用当前代码重新开始，并快速回放你的输入直到此处。
script-start-in-scene = 从当前场景开始
script-stop-on-errors = 出错时中断
script-remove-breakpoints = 移除所有断点
script-add-watch = 添加监视
script-edit-watch = 编辑监视
script-remove-watch = 移除监视
script-copy-value = 复制值

## Panels

script-section-watches = 监视
script-section-defaults = 类的默认值
script-section-globals = 全局变量
script-section-files = 模块和脚本
script-watch = 要监视的表达式
script-watch-hint = Lua 表达式，如 self.hp 或 #enemies。
script-breakpoint-elsewhere-if = { $place }，条件
script-breakpoint-show = 显示该行
script-starts-in = 起始场景
script-status-error = 停在错误处
script-code-at-error = 停在错误处：{ $cause }
script-code-needs-restart = 已生效，但有修改需要重新开始
script-run-no-such-scene = { $count ->
        [0] 游戏没有任何场景，无法从“{ $name }”开始。
       *[other] 游戏没有名为“{ $name }”的场景。现有场景：{ $known }。
    }

## Why a restart is needed

restart-more = 另有 { $count } 项
restart-dismiss = 保持现状继续
restart-has-run = `{ $name }` 在修改之前已经运行过，它设置的内容仍是旧的。
restart-value-was-read = `{ $name }` 在游戏开始时就已被读取，早于这次修改。
restart-list-changed = 游戏也修改了 { $path } 中的列表 `{ $name }`，因此无法应用你的修改。
restart-registered = { $path } 加载时交给其他代码的内容无法更新。
restart-function-removed = 游戏仍持有一个已从 { $path } 中删除的函数。
restart-coroutine = 有协程正停在 { $place } 处函数的旧代码中。
restart-function-outdated = { $place } 处的函数现在需要一个变量，而游戏中的副本没有该变量。
restart-file-supplied = { $path } 现在已存在，但游戏请求它时还没有。
restart-file-was-read = 游戏在 { $path } 被修改之前就已读取了它。
restart-unrepeatable = { $path } 第二次运行时会出错，因此无法重新加载。
