# Model-made translation.

## Places and severities

place-text = 第 { $line } 行，第 { $column } 列
place-cell = 格子 ({ $x }, { $y })
severity-error = 错误
severity-warning = 警告
severity-note = 提示

## Reading and writing files

file-is-folder = 这是文件夹，不是文件。
file-not-regular = 这是设备或管道，不是文件。
file-not-found = 文件不存在。
file-unreadable = 无法读取文件：{ $cause }。
file-too-large = 文件超过 1 GB 的上限。
file-empty = 文件为空。
file-not-utf8 = 文件不是 UTF-8 文本：此处不应出现字节 0x{ $byte }。如果是文本文件，请以 UTF-8 编码保存。
unknown-kind = 这不是 Mortar 对话、smilie# 关卡、RPE 谱面或 Lua 脚本。
unknown-json-kind = 此 JSON 中没有 `judgeLineList`（RPE 谱面）、`map`（smilie# 关卡）或 `nodes`（Mortar 编译文件）。
save-changed-on-disk = 文件已被其他程序修改。
save-read-only = 文件是只读的。
save-folder-gone = 文件夹 { $folder } 不存在。
save-folder-read-only = 文件夹 { $folder } 不允许写入。
file-leads-outside = 此链接指向所在文件夹之外，Trowel 不会自行访问。
save-failed = 无法写入文件：{ $cause }。磁盘上的原有内容未受影响。
save-unrelated = 那里已有一个内容不同的同名文件。
save-name-twice = 一起写入的文件中，有两个都会使用此名称。
save-companion-outside = “{ $name }”会被写到文档所在的文件夹之外。
save-half-done = 写入中途失败，且以下文件无法还原：{ $files }。
state-folder-unknown = 找不到主文件夹，请设置 TROWEL_HOME
versions-output-not-noted = 文件已写入，但 Trowel 无法记录它的来源，再次写入时可能需要 --force：{ $cause }。
versions-entry-damaged = 它的一部分在状态文件夹中缺失或已损坏。
side-file-unreadable = 未使用此文件旁的 .trowel-data 文件。{ $cause }如果 Trowel 需要替换它，旧文件会保留为 .trowel-data.unreadable。
no-route = 无法将“{ $from }”转换为“{ $to }”。
job-crashed = Trowel 发生内部错误：{ $cause }。
history-reload = 从磁盘重新加载
history-import = 导入 { $name }
history-restore = 还原历史版本
history-merge = 合并磁盘上的更改
stored-newer = 它由较新的 Trowel 写入（格式版本 { $version }）。
stored-unreleased = Trowel 的正式版本从未写入过格式版本 { $version }
stored-damaged = 它已损坏：{ $cause }。
recovery-write-failed = 无法备份未保存的内容以供崩溃后恢复：{ $cause }。Trowel 会继续尝试。

## JSON

json-truncated = 文件提前结束：此处应为{ $expected }。
json-unexpected = 应为{ $expected }，实际为 `{ $found }`。
json-an-object = 对象
json-an-array = 数组
json-a-string = 字符串
json-a-number = 数字
json-a-whole-number = 整数
json-a-boolean = 布尔值 true 或 false
json-a-value = 一个值
json-a-key = 带双引号的键
json-a-closing-quote = 结束引号
json-a-colon = 冒号 `:`
json-comma-or = 逗号 `,` 或 `{ $close }`
json-the-end = 文件结尾
json-bad-string = 此字符串不是有效的 JSON：其中含有错误的转义、制表符或换行。
json-out-of-range = 数字 { $number } 超出此处允许的范围。
json-too-deep = 文件的嵌套超过 { $limit } 层的上限。
json-missing-key = 此对象缺少 `{ $key }`。
json-wrong-length = 应有 { $expected } 项，实际有 { $found } 项。
json-in-key = 在 `{ $key }` 中：{ $cause }

## Differences

difference-line = 第 { $line } 行
difference-whole = 整个文件
difference-side = Trowel 自身的数据
difference-more = 后面还有更多差异。
difference-unseen = 内容相同。两者仅排版不同，或谱面包中的其他文件不同。
save-in-use = 文件正被其他程序打开，或受 Windows 保护。请先在该程序中关闭它，再重新保存。磁盘上的原有内容未受影响。
