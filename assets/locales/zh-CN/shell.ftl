# Model-made translation.

## Menus and commands

menu-file = 文件
menu-edit = 编辑
menu-view = 视图
menu-help = 帮助
new = 新建…
open = 打开…
open-folder = 打开文件夹…
open-by-path = 按路径打开…
open-recent = 最近打开
open-sample = 打开示例：{ $kind }
save = 保存
save-as = 另存为…
save-all = 全部保存
close-tab = 关闭标签页
close-other-tabs = 关闭其他标签页
reopen-tab = 重新打开已关闭的标签页
quit = 退出
undo = 撤销
redo = 重做
cut = 剪切
copy = 复制
paste = 粘贴
palette = 命令面板…
show-files = 文件树
show-side = 预览和检查器
show-bottom = 底部面板
show-problems = 显示问题
earlier-versions = 历史版本…
show-history = 显示操作记录
next-tab = 下一个标签页
previous-tab = 上一个标签页
split-right = 向右拆分
split-down = 向下拆分
show-console = 显示控制台
enlarge-preview = 预览铺满窗口
preview-window = 在独立窗口中预览
preview-window-title = 预览 - Trowel
show-hints = 重新显示提示
hide-hint = 隐藏此提示
reset-layout = 重置布局
theme-dark = 深色主题
theme-light = 浅色主题
theme-system = 跟随系统主题
scale-up = 放大界面
scale-down = 缩小界面
scale-reset = 重置界面大小
manual = 手册
manual-title = Trowel 手册
manual-back = 后退
manual-search = 搜索手册
manual-nothing-found = 没有包含所有这些词的页面。
welcome = 欢迎
about = 关于 Trowel

## Large operations

operation-working = 正在处理…
operation-progress = 进度
operation-cancelled = 已取消，没有做任何更改。
operation-overtaken = 命令运行期间文档发生了变化，因此没有执行。
operation-failed = 命令失败，没有做任何更改。{ $cause }
level-selecting = 正在选择格子
level-painting = 正在绘制格子
chart-moving-passage = 正在移动段落

## Common words

cancel = 取消
close = 关闭
dismiss = 知道了
try-again = 重试
copy-message = 复制消息
percent = { $percent }%
quoted = “{ $text }”

## Welcome page

welcome-tagline = 对话、关卡、谱面和脚本，在同一个窗口中实时预览。
welcome-hint = 也可以把文件拖放到此窗口。按 { $shortcut } 可查找任何命令。
welcome-new = 新建
welcome-sample = 示例
recent-files = 最近的文件
recent-files-none = 打开过的文件会列在这里。
sample-failed = 无法将示例复制到 { $folder }：{ $cause }。
about-licences = Trowel 是自由软件，采用 MIT 或 Apache-2.0 许可证。其中包含字体 Inter 和 JetBrains Mono（SIL Open Font License 1.1），以及 Droid Sans Fallback 和 Material Symbols（Apache-2.0）。

## Tabs

untitled = 未命名 { $number }
tab-group = 标签页组
tab-saved = { $name } 标签页
tab-unsaved = { $name } 标签页，未保存
close-named = 关闭 { $name }
opening = 正在打开 { $name }…
saving = 正在保存 { $name }…
cannot-open = 无法打开 { $name }
cannot-open-advice = 没有写入任何内容。文件每次变动时，此标签页都会重试。
drop-to-open = 松开即可打开

## Saving and outside changes

not-saved = { $file } 未保存。{ $cause }
save-copied = 已一并复制：{ $names }。
save-left-behind = 已保存，但从新文件夹中找不到它引用的这些文件：{ $names }。
save-and-more = { $names } 及另外 { $count } 个
save-as-open-elsewhere = 未保存：{ $file } 已在其他标签页中打开。请先关闭该标签页，或另选名称。
save-as-misnamed = 未保存：{ $file } 会被当作其他类型的文件打开。请使用扩展名 .{ $extension }。
save-as-over-source = 未保存：此文档正是从 { $file } 导入的。请另选名称。
imported-title = { $name }（导入）
exported = 已导出 { $file }。
exported-with-losses = 已导出 { $file }，但不包含：
export-failed = 未导出 { $file }
export-over-open = 未导出：{ $file } 已在 Trowel 中打开。请另选名称。
exporting = 正在导出 { $name }…
file-now-other-kind = 它现在是其他类型的内容（{ $kind }）。请关闭此标签页后重新打开。
notice-conflict = 此文件已被其他程序修改，而此标签页有未保存的更改。重新加载后可以撤销。
notice-deleted = 此文件已被删除或移动。标签页中仍保留着它的内容。
notice-unreadable = 此文件已被其他程序修改，但新版本无法打开，因此标签页显示的是旧版本。{ $cause }
notice-save-failed = 未保存。{ $cause }
notice-renamed = 此文件已被重命名为 { $name }。
notice-follow = 使用新名称
notice-open-new = 打开新版本
notice-this-tab = 此标签页
notice-on-disk = 磁盘上
merged = 其他程序对 { $name } 的更改已与你的更改合并，可以撤销。
notice-reload = 从磁盘重新加载
notice-overwrite = 覆盖文件
watching-failed = 其他程序对已打开文件的更改只能在保存时发现：{ $cause }。
session-unreadable = 未能从 { $file } 恢复上次的布局。{ $cause }
session-not-saved = 无法将布局保存到 { $file }：{ $cause }。
window-failed = Trowel 无法打开窗口：{ $cause }

## Panels

panel-files = 文件
panel-preview = 预览
panel-inspector = 检查器
panel-problems = { $count ->
        [0] 问题
       *[other] 问题（{ $count }）
    }
panel-console = 控制台
panel-history = 操作记录
hide-panel = 隐藏面板
preview-empty = 打开文档即可实时预览。
inspector-empty = 打开文档，然后选中其中的内容。
bottom-empty = 打开文档即可查看其问题和操作记录。
folder-empty = 此文件夹中没有可显示的内容。可用上方的按钮打开其他文件夹。
folder-none = 用上方的按钮打开文件夹，即可浏览其中的文件。
problems-none = 未发现问题。
problem-counts = { $errors } 个错误，{ $warnings } 个警告
history-start = 打开时的状态
history-now = 当前
history-undone = 已撤销

## Dialogs

palette-hint = 输入命令或最近文件的名称
palette-new-hint = 选择文档类型
palette-no-match = 无匹配项。试试少输入几个字。
unsaved-title = { $count ->
        [1] 保存更改？
       *[other] 保存对 { $count } 个文档的更改？
    }
unsaved-advice = 未保存的更改将会丢失。
unsaved-save = { $count ->
        [1] 保存
       *[other] 全部保存
    }
unsaved-discard = 不保存
recovery-title = 恢复未保存的内容？
recovery-advice = Trowel 上次未正常关闭。这些内容会以未保存的标签页打开；在你保存之前，文件不会改变。
recovery-never-saved = 从未保存
recovery-recover = 恢复
recovery-later = 下次再问
recovery-discard = 丢弃
recovery-partial = { $name } 的内容只恢复了一部分。{ $cause }
recovery-failed = { $folder } 中的内容无法恢复，已留在原处。{ $cause }
picker-open = 打开文件
picker-open-folder = 打开文件夹
picker-save = 另存为
picker-export = 导出为：{ $format }
picker-new-project = 为新项目命名
picker-export-project = 把项目导出到文件夹
picker-open-verb = 打开
picker-save-verb = 保存
picker-export-verb = 导出
picker-replace-verb = 替换
picker-path = 路径
picker-advice = 输入或粘贴路径，或从列表中选择。
picker-waiting = 请在系统的文件对话框中选择。
picker-type-instead = 改为输入路径
picker-new-folder = 该文件夹不存在。再次确认即可创建。
picker-no-folder = 该文件夹不存在。
picker-no-file = 该位置没有名为 { $name } 的文件。
picker-exists = { $name } 已存在。要替换吗？
picker-supported = 支持的文件
picker-all = 所有文件

## Earlier versions

versions-title = { $name } 的历史版本
versions-advice = 还原后可以撤销，且只有保存时才会更改文件。
versions-none = 还没有历史版本。每次覆盖此文件时，Trowel 都会保留一份。
versions-current = 当前保存的版本
versions-that = 该版本
versions-same = 此版本与标签页中的内容相同。
versions-opens = 此版本将作为以下类型打开：{ $kind }。
versions-unusable = 此版本无法还原到标签页中，但可以保存它的副本。{ $cause }
versions-restore = 还原
versions-copy = 保存副本
versions-copied = 已在原文件旁保存为“{ $file }”。
versions-no-document = 它不是 Trowel 可以编辑的文档。
versions-not-kept = 文件已保存，但无法在“历史版本”中保留副本：{ $cause }。

## A file that does not parse

format-unparsed = 文本
plain-text = 文件的文本
unparsed-fault = 修复之前，此文件以文本形式打开。{ $cause }
unparsed-checking = 修复之前，此文件以文本形式打开。
unparsed-go-to = 转到错误
unparsed-done = 已修复。保存后会在对应的编辑器中打开。
unparsed-save = 保存并打开
unparsed-preview = 文件修复后才能预览。
unparsed-inspector = 通过“文件 > 历史版本”可找回用 Trowel 保存过的版本。

## An editor that has panicked

stopped-title = 此编辑器已停止工作
stopped-advice = 你的内容和其他标签页都未受影响。如果再次停止，请先撤销上一步再重启。
stopped-report = 报告位于 { $folder }。没有向任何地方发送任何内容。
stopped-restart = 重启编辑器

field-mixed = 多个值
field-not-a-number = “{ $text }”不是数字。请输入数字，或 675/2 这样只含数字的算式。
field-not-finite = “{ $text }”除以了零，或数值过大。

## The system

window-crashed = 程序意外停止。下次启动时会提示恢复未保存的内容。
graphics-none-works = 没有可用的图形适配器，软件渲染也不可用。
graphics-trying-next = Trowel 无法使用 { $adapter } 绘制，正在尝试下一个适配器。
graphics-lost = 图形设备丢失，窗口已重新打开。未保存的内容已恢复到各自的标签页。
shutdown-unsaved-work = 有内容尚未保存。
