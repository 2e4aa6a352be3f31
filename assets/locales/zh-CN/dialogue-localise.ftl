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
locale-export = 将台词导出为 CSV…
locale-import = 从 CSV 导入台词…
locale-column-text = 文本
locale-words = { $count } 词
locale-only-faults = 仅显示有问题的台词（{ $count }）
locale-needs-file = 保存此对话后即可对照和导出台词。
locale-save-first = 请先保存此对话：表格根据已保存的文件生成。
locale-no-folders = 每种语言各有一个文件夹，如 en/story.mortar 和 de/story.mortar。请先为当前语言建立文件夹，再添加其他语言。
locale-add = 添加语言
locale-new = 翻译为
locale-new-verb = 复制并打开
locale-own = 此对话的语言
locale-own-verb = 移入其文件夹
locale-bad-code = 请使用语言代码，如 de 或 zh-Hans。
locale-no-lines = 这里没有文本、选项或字符串常量。
locale-open = 双击打开 { $file } 文件
locale-file-missing = 文件不存在
locale-node-missing = 缺少节点
locale-line-missing = 缺少台词
locale-constant-missing = 缺少常量
locale-untranslated = 两种语言的文本相同
locale-cues-unmoved = 触发点仍在原文的位置
locale-placeholder-missing = 缺少 { $names }
locale-placeholder-extra = 原文中没有 { $names }
locale-exported = 已将 { $count } 条台词写入 { $file }。

## Importing a table

locale-no-headings = 没有哪一行含有列标题“{ $id }”和“{ $file }”，因此这不是台词表。
locale-no-languages = 没有以语言为标题的列，如“de”或“zh-Hans”。
locale-other-project = 表格的列与此对话不符：位于语言文件夹中的对话使用以语言命名的列，其他对话使用“text”列。
locale-column-absent = 标题为“{ $name }”的列已不存在，因此不会导入该语言的内容。
locale-column-twice = 有两列的标题都是“{ $name }”。
locale-row-twice = 第 { $earlier } 行和第 { $row } 行为 { $id } 给出了不同的文本。
locale-row-broken = 第 { $row } 行有 { $found } 个单元格，应为 { $expected } 个。可能漏了一个引号，或含分隔符的文本没有加引号。
locale-unknown-file = 已跳过第 { $row } 行：没有文件“{ $file }”。
locale-unknown-id = 已跳过第 { $row } 行：台词 { $id } 已不存在。
locale-conflict = 已跳过第 { $row } 行：导出之后，{ $file } 中的内容已改为“{ $text }”。
locale-row-stale = 第 { $row } 行：原文已改为“{ $text }”，而表格中没有新的译文。
locale-no-place = 已跳过 { $id }：{ $file } 中没有这条台词。请先在该文件中添加。
locale-source-changed = 原文已改为“{ $text }”。
locale-cues-need-places = 触发点需要重新定位。
locale-import-title = { $count ->
        [0] 此表格不会带来任何更改
       *[other] 将更改 { $count } 条台词
    }
locale-import-apply = 更改 { $count } 个文件
locale-import-more = 另有 { $count } 项。
locale-import-close = 关闭
locale-imported = 已导入 { $count } 条台词。
