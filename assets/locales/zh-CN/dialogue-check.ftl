# Model-made translation.

## Refusals

dialogue-name-taken = 名称 { $name } 已被占用。
dialogue-name-reserved = `{ $name }` 是 Mortar 的保留字。
dialogue-name-invalid = 名称只能包含字母 A 到 Z、数字和下划线，且不能以数字开头。
dialogue-change-refused = 无法在此处作此更改。如有语法错误，请先修复。
dialogue-would-be-lost = 未作此更改。{ $loss }
dialogue-cue-not-alone = 在源码中，位置取自变量的触发点必须是该文本唯一的触发点。
dialogue-carrier-needed = 赋值随其后的文本生效，因此这段文本必须留在原处，但可以为空。

## Files that cannot be read or compiled

dialogue-too-old = 此文件由低于 0.4 版的 Mortar 编译：其节点使用 `texts` 而非 `content`。请重新编译其源码。
dialogue-too-deep = 脚本的嵌套超过 { $limit } 层的上限。
dialogue-condition-too-long = 此条件的运算符超过 { $limit } 个的上限。
dialogue-unclosed-string = 此字符串缺少结束引号。漏掉引号的也可能是前面的字符串。
dialogue-bad-character = 字符 { $character } 只能出现在字符串或注释中。
dialogue-foreign-quote = { $character } 不能作为字符串的开头。Mortar 要求两端都使用半角直引号 "。
dialogue-inner-quote = 这个引号提前结束了字符串。属于文本的引号前要加反斜杠，或改用“和”。
dialogue-option-test = 在 Mortar 中，选项的条件只能是一个函数或名称，不能使用比较、! 或 &&。请改用由游戏提供结果的函数，如 can_pay()。
dialogue-comment-swallows = 编译器不把 `**/` 当作此注释的结尾，其后的代码会被丢弃。请只用一个星号结束注释。
dialogue-bom = 此文件以字节顺序标记（BOM）开头，官方编译器和运行时都会拒绝它。Trowel 导出时会将其去掉。
dialogue-bom-fix = 删除 BOM
dialogue-compiler-crash = Mortar 编译器无法读取此字符串。带引号的参数中含有逗号，或各行用不同种类的空白缩进，都会使其出错。

## Names and types

dialogue-place-node = 节点 { $name }
dialogue-missing-node = 没有名为 { $name } 的节点。
dialogue-missing-function = 没有名为 { $name } 的函数。
dialogue-missing-event = 没有名为 { $name } 的事件或时间线。
dialogue-duplicate-node = 前面已有名为 { $name } 的节点，因此永远不会到达此节点。
dialogue-duplicate-name = 名称 { $name } 被重复声明。
dialogue-unknown-item = 无法识别 `{ $kind }` 类型的内容项。此项会保留，但不会播放。
dialogue-unknown-type = { $name } 不是 String、Number、Bool 或此文件中的枚举。
dialogue-unknown-variant = { $owner } 没有名为 { $name } 的枚举值。
dialogue-wrong-type = `{ $what }` 在此处需要 { $wanted }，而不是 { $found }。
dialogue-string-gets-other = { $name } 是 String，但游戏会把此值读作数字或布尔值。
dialogue-assigns-constant = { $name } 是常量，不能赋值。
dialogue-argument-count = { $name } 需要 { $wanted } 个参数，而不是 { $found } 个。
dialogue-cue-past-end = 触发点 { $cue } 位于 { $index }，超出了文本的 { $length } 个字符，逐字显示时永远不会触发。

## What the compiler discards

dialogue-lost-in-if = 编译器会丢弃 `if` 中的选项组、执行语句和分支。
dialogue-lost-cues = 编译器会丢弃 `if` 中文本的触发点。
dialogue-lost-outer-condition = 两层 `if` 中的文本行只保留内层条件。请用 `&&` 合并这两个条件。
dialogue-lost-arguments = 编译器会丢弃 `with run` 的参数。
dialogue-lost-assignment = 所在的块中，此赋值之后没有文本，因此编译器会将其丢弃。加一段空文本即可。
dialogue-late-assignment = 此赋值要等到所在块的下一段文本才生效，即在下方的 `if` 或选项组之后。请紧接其后加一段文本，空文本也可以。
dialogue-lost-nested-call = 编译器不会保留用作另一调用参数的调用。
dialogue-lost-chain = 执行此事件时只会执行它的第一个动作。
dialogue-lost-timeline-index = 编译器会丢弃时间线中执行语句的 `with`。
dialogue-lost-ending = 节点后的 `-> { $word }` 编译后不产生任何内容。有没有它，对话都在此结束。

## Where the reference runtime differs

dialogue-runtime-earlier-choice = 参考运行时只提供节点的最后一个选项组，会跳过这一个。
dialogue-runtime-choice-first = 此选项组之前没有文本，参考运行时会把下一段文本与选项一起显示，而 `break` 会跳过该文本。
dialogue-runtime-lines-joined = 参考运行时会把此处前后的文本行放在同一页。
dialogue-runtime-index-without-text = 带索引的执行语句之后必须紧跟文本，否则参考运行时会将其丢弃。
dialogue-runtime-index-before-line = 参考运行时会丢弃文本行之前带位置的执行语句。请将该文本行改为文本。
dialogue-runtime-passes-name = 参考运行时传给函数的是“{ $name }”这个名称，而不是 { $name } 的值。
dialogue-runtime-compares-test = 参考运行时无法比较条件的结果，可能会走另一条分支。请直接使用该条件，或加上 `!`。
dialogue-runtime-compares-undeclared = 将函数调用与未声明的名称比较时，参考运行时可能会走另一条分支。请声明该变量。
dialogue-runtime-run-without-text = 参考运行时只启动跟在文本之后的执行语句，因此这一条永远不会启动。请把它放在两段文本之间。
dialogue-runtime-run-at-end = 参考运行时会在此执行语句启动前关闭对话。请在其后加一段文本，或跳转到其他节点。
dialogue-runtime-timeline-in-row = 参考运行时会跳过连续多条执行语句中的时间线。
dialogue-runtime-nested-timeline = 参考运行时会跳过嵌套在时间线中的时间线。
dialogue-runtime-skips-next = 如果 `if` 的末尾只有赋值，参考运行时会跳过其后的下一段条件文本。
dialogue-runtime-when-variable = 参考运行时只把 `when` 之后的名称当作函数而非变量，因此此选项始终不可选。
dialogue-runtime-line-cues = 参考运行时不会触发文本行的触发点。请改为独占一页的文本。
dialogue-runtime-node-branch = 参考运行时会忽略在节点内声明的分支。请在定义中声明。
dialogue-runtime-enum-selector = 参考运行时要求 `branch<…>` 中是变量名，而不是枚举名。
dialogue-runtime-assigns-name = 参考运行时赋的是此变量的名称，而不是它的值。
dialogue-runtime-assigns-fraction = 参考运行时会把小数存为字符串，因此无法用 `<` 和 `>` 比较。
dialogue-runtime-assigns-spelling = 参考运行时会把此字符串存为数字或布尔值。
dialogue-runtime-split-argument = 参考运行时会在空格处拆开此调用的参数。
dialogue-runtime-retested = 对于以 `!` 开头的条件，参考运行时会在每段文本处重新判断，而此块改变了该条件的结果。
dialogue-runtime-stale = 参考运行时在此处仍沿用 `{ $condition }` 上一次的结果，但该结果已经改变。

## Exploring and saved playthroughs

dialogue-never-node = 通向此节点的只有永远无法选择的选项，或永远无法到达的节点结尾。
dialogue-never-option = 此选项的条件永不成立，因此永远无法选择。
dialogue-never-item = 没有路径能到达此处，因此它永远不会出现，除非游戏修改了对话也会赋值的变量。
dialogue-dead-end = 玩家到达此处时，可能所有选项都不可选。
dialogue-no-way-out = 一旦进入 { $name }，无论如何选择都无法结束。
dialogue-explore-budget = 路径太多，无法全部尝试（上限为 { $limit } 步），因此不会报告无法到达的台词和死循环。
dialogue-saved-fails = 试玩记录“{ $name }”已无法重现。{ $reason }
dialogue-saved-option-unmet = 选项“{ $text }”不可选：需要满足 { $condition }。
dialogue-saved-option-gone = 选项“{ $text }”没有出现。
dialogue-saved-ends-early = 对话在选项“{ $text }”之前就结束了。
dialogue-saved-goes-on = 原本结束的地方现在还要再作选择。
dialogue-play-missing-node = 没有名为 { $name } 的节点。
dialogue-play-dead-end = 死路：所有选项都不可选。
dialogue-play-loop = 死循环：再次到达 { $name }，途中没有任何变化，也没有选择。
