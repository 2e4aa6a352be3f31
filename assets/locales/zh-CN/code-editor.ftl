# Model-made translation.

## Commands

code-menu = 代码
code-text-menu = 文本
code-wrap = 自动换行
code-complete = 显示补全列表
code-format = 格式化文档
code-select-next = 选中下一处相同文本
code-select-occurrences = 选中所有相同文本
code-caret-above = 在上方添加光标
code-caret-below = 在下方添加光标
code-carets-at-line-ends = 在各行末尾添加光标
code-remove-caret = 移除最后一个光标
code-find = 查找…
code-replace = 替换…
code-find-next = 查找下一个
code-find-previous = 查找上一个
code-go-to-line = 转到行…
code-go-to-bracket = 转到匹配的括号
code-toggle-comment = 切换注释
code-indent = 增加缩进
code-outdent = 减少缩进
code-duplicate-lines = 创建行副本
code-delete-lines = 删除行
code-move-lines-up = 上移行
code-move-lines-down = 下移行
code-cut = 剪切
code-copy = 复制
code-paste = 粘贴
code-select-all = 全选

## The bar above the text

code-find-field = 查找
code-replace-field = 替换为
code-show-replace = 显示替换框
code-match-case = 区分大小写
code-whole-word = 全字匹配
code-select-matches = 选中所有匹配项（Alt+Enter）
code-bad-pattern = 表达式有误：{ $cause }
code-groups-advice = $1 是第一个分组，\n 是换行
code-replace-one = 替换
code-replace-all = 全部替换
code-match-of = { $index } / { $count }
code-matches =
    { $count ->
        [0] 无匹配项
       *[other] { $count } 个匹配项
    }
code-line-field = 行
code-line-advice = 1 到 { $count }，或“行:列”
code-go = 转到
code-close-bar = 关闭此栏

## History and status

code-step-typing = 输入
code-step-edit = 编辑文本
code-selected = 已选 { $count } 个字符
code-go-to-definition = 转到定义
code-outline = 大纲
code-outline-empty = 还没有任何定义。
code-fold = 折叠或展开代码块
code-fold-all = 全部折叠或展开
code-no-definition = 找不到其定义。
code-defined-at = 第 { $line } 行。Ctrl+单击可跳转。
code-colour = 第 { $line } 行的颜色
code-number-hint = Ctrl+拖动可在游戏运行时调整此数值。
code-carets = { $count } 个光标

## Formatting

code-format-failed = 未能格式化。{ $cause }
code-format-unneeded = 代码已经符合格式。
code-format-overtaken = 文本在此期间已更改，因此没有格式化。
format-not-started = 无法启动格式化程序：{ $cause }
format-refused = StyLua 报告：{ $cause }
format-crashed = StyLua 没有给出结果就停止了。代码可能嵌套过深。
format-too-slow = StyLua 在 { $seconds } 秒后仍未完成。代码可能嵌套过深。

## Settings

settings-code = 代码
settings-code-size = 字号
settings-indent = 缩进方式
settings-indent-spaces = 空格
settings-indent-tabs = 制表符
settings-indent-width = 缩进宽度
settings-indent-as-file = 沿用文件的缩进
settings-indent-as-file-advice = 已有缩进的文件保持它原来的缩进方式。
settings-wrap = 自动换行
settings-wrap-advice = 可在“代码”菜单中为单个标签页切换。
settings-close-pairs = 自动闭合
settings-close-pairs-advice = 自动补上右括号、引号和 Lua 的“end”。
settings-editor = 外部编辑器
settings-editor-pick = 选择编辑器程序
settings-editor-reset = 让 Trowel 查找编辑器
settings-editor-advice = 填写程序，不带参数。留空时，Trowel 会查找 VS Code 等常用编辑器。

## Text files and other editors

format-text = 纯文本
format-json = JSON
text-file-preview = 文本文件没有预览。读取它的游戏运行时会显示在这里。
text-file-inspector = 读取此文件的游戏在运行时会随输入即时更新。
file-not-text = 这是二进制文件，Trowel 不能打开这种类型。
files-open-externally = 在外部编辑器中打开
external-editor-none = 没有找到文本编辑器。请在“文件 > 设置 > 代码”中指定。
external-editor-failed = 无法启动“{ $program }”：{ $cause }。可在“文件 > 设置 > 代码”中指定编辑器。
external-editor-unsaved = “{ $file }”有未保存的更改，保存之前外部编辑器看不到这些更改。
