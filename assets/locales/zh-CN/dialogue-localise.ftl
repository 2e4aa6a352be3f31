# Model-made translation.

## From compiled Mortar to source

decompile-dropped = { $place }：略去了 { $old }。
decompile-added = { $place }：添加了 { $new }。
decompile-changed = { $place }：{ $old } 变为 { $new }。
decompile-needs-mending = 修复以下问题后源码才能编译：{ $problem }
decompile-cues-in-if = 编译器会丢弃 `if` 中的触发点。编译文件中原有以下触发点：
decompile-made-node = 编译文件会跳转到这里，但其中没有此节点。
decompile-nothing = 编译文件中没有任何声明。
cli-would-replace-written-source = { $file } 已存在，其注释和排版将会丢失。如仍要替换，请加上 --force。

## Exporting to compiled Mortar

dialogue-export = 导出 Mortar 编译文件…
dialogue-export-on-save = 每次保存时编译
dialogue-to-source = 转换为源码…
dialogue-not-exported = 未写入 { $file }：{ $cause }
dialogue-replace-title = 替换 { $file }？
dialogue-replace-text = 它与此源码在你编辑之前的编译结果不同，可能有人手动改过。替换后那些修改将会丢失。
dialogue-replace-keep = 保留
dialogue-replace = 替换
dialogue-has-source = 此文件由 { $file } 编译而来。重新编译时，在这里所作的修改将会丢失。
dialogue-open-source = 打开源码
dialogue-edit-compiled = 编辑此文件

## Languages side by side

dialogue-show-languages = 显示语言对照
locale-export = 导出台词…
locale-import = 导入台词…
locale-only-left = 仅显示待翻译的台词
locale-play-next = 用下一种语言试玩
locale-play-in = 试玩所用的语言
locale-column-text = 文本
locale-words = { $count } 字
locale-progress = { $words }，剩 { $left } 条
locale-filter-all = 全部台词（{ $count }）
locale-filter-left = 待处理（{ $count }）
locale-filter-left-in = { $locale } 待处理（{ $count }）
locale-filter-one = 某一语言的待处理台词
locale-nothing-left = 所有台词都已翻译，且没有过时的译文。
locale-needs-file = 保存此对话后即可对照和导出台词。
locale-stopped-unsaved = 未执行任何操作，因为无法先保存“{ $file }”。
locale-source-unsaved = “{ $file }”有未保存的更改。此标签页显示和试玩的故事不含这些更改。
locale-save-and-follow = 保存并跟随
locale-translation-unsaved = “{ $file }”在其标签页中有未保存的更改，此处未显示。
locale-save-it = 保存该文件
locale-no-folders = 每种语言各有一个文件夹，如 en/story.mortar 和 de/story.mortar。请先为当前语言建立文件夹，再添加其他语言。
locale-add = 添加语言
locale-new = 翻译为
locale-new-verb = 添加
locale-added = 已添加 { $locale }。可在该列中输入译文，或导出台词。
locale-own = 此对话的语言
locale-own-verb = 移入其文件夹
locale-bad-code = 请使用语言代码，如 de 或 zh-Hans。
locale-no-lines = 这里没有文本、选项或字符串常量。
locale-open = 双击打开 { $file } 文件
locale-open-file = 打开 { $locale } 文件
locale-file-missing = 文件不存在
locale-source = 原文语言
locale-source-tip = 写作所用的语言。其他语言的节点、选项和条件都跟随它。
locale-source-named = 原文语言现在是 { $locale }。
locale-status-translation = 译自 { $source }
locale-translate-source = 此文件由旁边的源码编译而来。请打开源码进行翻译。
locale-no-source-file = 原文语言 { $source } 中没有此文件。
locale-mend-first = 修正以下问题后，其他语言才会跟随：{ $problem }
locale-not-saved = 你修改的译文暂时无法保存。{ $cause }
locale-not-compared = 有一种语言无法对照，也无法跟随原文。{ $cause }
locale-not-rewritten = 无法修改此文件以跟随原文。
locale-ids-unreadable = 无法读取台词的标识。请修正或删除此文件。{ $cause }

## The state of a line

locale-state-missing = 未翻译
locale-state-outdated = 已过时
locale-same-as-source = 与原文相同
locale-same-as-source-tip = 此台词无需翻译，记为已完成
locale-still-right = 仍然正确
locale-still-right-tip = 译文仍适用于修改后的原文，记为已完成
locale-use = 采用…
locale-use-tip = 采用此节点中不对应任何原文台词的文本
locale-source-was = 译自“{ $text }”
locale-step-translate = 翻译为 { $locale }
locale-cue-past-end = 有触发点超出了文本末尾
locale-placeholder-missing = 缺少 { $names }
locale-placeholder-extra = 原文中没有 { $names }
locale-source-changed = 原文已改为“{ $text }”。
locale-check-missing = “{ $text }”尚未翻译。
locale-check-outdated = 此处译自“{ $old }”，而原文现在是“{ $new }”。
locale-left = { $locale } 待处理的台词：{ $missing } 条未翻译，{ $outdated } 条已过时。

## Differences from the source

locale-differences = 与 { $source } 有 { $count } 处新差异，已保留 { $kept } 处
locale-whole-file = 整个文件
locale-differs-no-file = { $locale } 中没有此文件。
locale-differs-undeclared = { $locale } 缺少 { $source } 中的 { $name }。
locale-differs-lacks = 在 { $name } 中，{ $locale } 缺少 `{ $wanted }`。
locale-differs-adds = 在 { $name } 中，{ $locale } 多出了 { $source } 没有的 `{ $local }`。
locale-differs-instead = 在 { $name } 中，{ $locale } 是 `{ $local }`，而 { $source } 是 `{ $wanted }`。
locale-differs-order = 在 { $name } 中，{ $locale } 的 `{ $local }` 位置与 { $source } 不同。
locale-only-in = 仅在 { $locale } 中：
locale-bring-in-line = 与原文对齐
locale-bring-in-line-tip = 改为原文的结构。译文会保留，不对应任何原文台词的文本会被删除
locale-bring-all = 全部与原文对齐
locale-keep = 保留
locale-keep-tip = 此差异是有意的，不再警告
locale-list-again = 不再保留
locale-list-again-tip = 重新对此差异发出警告

## Exporting a table

locale-exported = 已将 { $count } 条台词写入 { $file }。
locale-exporting = 正在导出“{ $file }”
locale-cancelled = 已取消，未写入任何内容。
locale-table-extension = 表格的文件名必须以 .xlsx 或 .csv 结尾。
locale-table-not-imported = 此表格中有 { $count } 条修改过的台词尚未导入。请先导入，或加上 --force 将其替换。
locale-cell-refused = { $id } 所在的行无法写入工作簿，请导出为 .csv：{ $cause }
locale-unknown-language = 没有语言 { $name } 的文件夹。现有语言：{ $all }
locale-no-dialogue = 这不是对话，其中也没有对话。
locale-several-places = 一个表格只对应一个对话或一个多语言文件夹。请指定其中之一：{ $places }

## Importing a table

locale-workbook-damaged = 无法作为 .xlsx 工作簿读取：{ $cause }
locale-workbook-old = 这是旧版 .xls 工作簿，或设有密码。请另存为无密码的 .xlsx 或 CSV。
locale-workbook-too-large = 此工作簿解压后超过了 2 GB 的上限。
locale-no-headings = 没有哪一行含有列标题“{ $id }”和“{ $file }”，因此这不是台词表。
locale-no-languages = 没有以语言为标题的列，如“de”或“zh-Hans”。
locale-other-project = 表格的列与此对话不符：位于语言文件夹中的对话使用以语言命名的列，其他对话使用“text”列。
locale-column-absent = 标题为“{ $name }”的列已不存在，因此不会导入该语言的内容。
locale-column-twice = 有两列的标题都是“{ $name }”。
locale-row-twice = 第 { $earlier } 行和第 { $row } 行为 { $id } 给出了不同的文本。
locale-row-broken = 第 { $row } 行有 { $found } 个单元格，应为 { $expected } 个。可能漏了一个引号，或含分隔符的文本没有加引号。
locale-unknown-file = 已跳过第 { $row } 行：没有文件“{ $file }”。
locale-unknown-id = 已跳过第 { $row } 行：台词 { $id } 已不存在。
locale-line-gone = 已跳过第 { $row } 行：对话中已没有台词“{ $text }”。
locale-no-id = 已跳过第 { $row } 行：该行没有台词标识。新台词应在对话中编写。
locale-row-unwritable = 已跳过第 { $row } 行：{ $cause }
locale-row-doubtful = 已跳过第 { $row } 行（{ $file }，{ $id }，“{ $text }”）：{ $doubts }
locale-doubt-conflict = 导出之后，对话中的这条台词也被修改过。
locale-doubt-moved = 此内容似乎属于另一行，可能是某一列被单独排序或移动了。
locale-doubt-converted = 电子表格把此内容变成了数字、日期或错误值。
locale-doubt-garbled = 此内容似乎是按错误的编码读取的。请将表格另存为 .xlsx 或 UTF-8。
locale-doubt-lost-letters = 保存时似乎丢失了部分字符。请将表格另存为 .xlsx 或 UTF-8。
locale-doubt-spaces = 其中的空格发生了变化，可能是程序自行改动的。
locale-import-outdated = 导出之后原文已修改，因此这条译文将记为已过时。
locale-import-other-file = 表格中这句台词位于“{ $file }”，现按其文字在此处找到。
locale-import-confirmed = 表格中已将其标为完成。
locale-cues-need-places = 请检查其触发点的位置。
locale-import-title = 将修改 { $all } 条台词中的 { $count } 条
locale-offer = { $file }，{ $id }，第 { $row } 行
locale-tick-all = 全选
locale-tick-none = 全不选
locale-page-back = 上一页
locale-page-next = 下一页
locale-page = 第 { $page } 页，共 { $pages } 页
locale-import-notes = 同时保留 { $count } 条台词的备注。
locale-import-apply = 导入 { $count } 条台词
locale-import-more = 另有 { $count } 项。
locale-import-close = 关闭
locale-imported = 已导入 { $count } 条台词。
locale-importing = 正在导入“{ $file }”
locale-step-import = 导入台词
locale-import-overtaken = 读取表格后对话已有更改，因此未导入任何内容。请重新导入。
locale-import-summary = 已导入 { $count } 条台词，{ $notes } 条有新备注，跳过 { $left } 条。
locale-dry-run-summary = 未写入任何文件。可导入 { $count } 条台词，{ $notes } 条有新备注，跳过 { $left } 条。

## The command line

help-lines = 将对话的台词导出为翻译表格，或导入表格
help-lines-export = 把各语言的台词写入表格
help-lines-import = 导入表格中没有疑问的台词，并列出其余台词
help-lines-path = 对话、多语言文件夹或项目
help-lines-table = .xlsx 或 .csv 文件
help-lines-source = 作为翻译依据的语言，排在表格的最前面
help-lines-dry-run = 只列出将要修改的内容，不写入文件
