# Model-made translation.

## What a script is told

edit-bad-argument = “{ $method }”的第 { $number } 个参数有误：{ $cause }
edit-unknown-field = 没有可设置的 `{ $name }`
edit-needs-colon = 请用冒号调用 { $name }(...)
edit-wrong-kind = 脚本无法编辑此类文件：{ $kind }。
edit-other-kind = “{ $name }”用于编辑 { $wanted }，而此文档是 { $found }。
edit-would-not-open = 编辑结果无法重新打开，因此未作任何更改。{ $cause }
edit-needs-output = 此文件（{ $kind }）在打开时会被转换，请用 -o 另行指定输出文件。
edit-process-failed = 脚本进程未返回结果就已结束：{ $cause }。
edit-table-too-large = 有表包含自身、嵌套过深，或含有超过 2000 万个值
edit-not-finite = 有数值为无穷大或 NaN
edit-not-utf8 = 有字符串不是 UTF-8 编码
edit-not-data = 文档中不能存放 { $kind }
edit-list-has-gaps = 列表中有空缺或混有命名键；请用 table.remove 移除元素
edit-not-a-table = 应为带命名键的表
edit-not-a-beat = { $value } 不是有效的时间：请写成 3.25、"3:1/4" 或 { "{" }3, 1, 4{ "}" }
edit-not-a-note-type = 音符的 type 只能是 1、2、3 或 4
edit-hold-ends-early = Hold 需要一个不早于 startTime 的 endTime
edit-too-many-events = 这会生成超过 100 万个事件
edit-too-many-layers = 一条判定线最多只能有 { $limit } 个事件层
edit-cell-outside = 格子 ({ $x }, { $y }) 超出 0 到 { $limit } 的范围；可用 level:resize 向左或向上扩展
edit-bad-size = 地图将变为 { $width } × { $height }，而边长必须在 1 到 { $limit } 之间
edit-bad-orientation = 应为 "flip_x"、"flip_y"、"clockwise" 或 "anticlockwise"
edit-bad-action = 有动作的类型未知，或缺少该类型所需的键
edit-no-field = move 需要 `fx` 和 `fy`，即浮台所在的格子
edit-no-element = 节点 { $name } 没有第 { $number } 个元素
edit-no-entity = 没有名为 { $name } 的实体

## The console

format-edit-script = 编辑脚本
panel-automate = 自动化
show-automate = 用 Lua 编辑
automate-code = 用于编辑文档的 Lua 代码
automate-run = 运行编辑脚本
automate-cancel = 停止编辑脚本
automate-keep = 作为脚本文件打开
automate-examples = 示例
automate-scripts = 编辑脚本
automate-advice = 这里的 Lua 代码通过 `{ $global }` 编辑当前文档，所有更改可一步撤销。按 { $shortcut } 运行。
automate-running = 正在运行“{ $name }”…
automate-step = 运行“{ $name }”
automate-console = 控制台
automate-done = 已完成，可以撤销。
automate-unchanged = 已完成，没有任何更改。
automate-cancelled = 已停止，没有任何更改。
automate-overtaken = 脚本运行期间文档有变动，结果已丢弃。请重新运行。
automate-empty = 打开对话、关卡、谱面、场景或脚本后，即可用 Lua 编辑。
automate-file-preview = 编辑脚本不会自动运行。请将它保存到项目或已打开的文件夹中，切换到要编辑的文档，再从命令面板中选择该脚本。
automate-file-inspector = 第一行指明编辑对象：chart、level、dialogue、scene 或 script。第二行是它在命令面板中的名称。
