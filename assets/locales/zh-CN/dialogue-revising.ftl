## Moving rows, finding the way, speakers and spelling.

## Restructuring

dialogue-step-move-rows = 移动行
dialogue-split = 在此行上方拆分节点
dialogue-merge = 合并节点
dialogue-insert-node = 在连线上插入节点
dialogue-bypass = 删除并重新连接
dialogue-edit-comment = 编辑注释
dialogue-bypass-forks = { $name } 同时通向 { $first } 和 { $second }，无法确定要重新连接到哪里。
dialogue-merge-entered = 无法合并 { $name }，因为 { $other } 也通向它。请先把那条连线接到别处。
dialogue-merge-apart = { $first } 结束后并不进入 { $second }，合并会改变故事。
dialogue-revise-menu = 修订
dialogue-add-menu = 添加
dialogue-extend-up = 加选上一行
dialogue-extend-down = 加选下一行
dialogue-rows-selected = 已选中 { $count } 行
dialogue-rows-dragged = { $count } 行
dialogue-rows-hint = 可以把它们拖到任意卡片上，也可以剪切后粘贴。触发点、条件、目标和注释会一起移动。
dialogue-entry-node = 入口节点
dialogue-field-entry = 入口节点
dialogue-field-comment = 注释
dialogue-field-type = 类型
dialogue-make-number = 把变量改为 Number
dialogue-make-boolean = 把变量改为 Boolean
dialogue-unreached = 没有任何入口节点通向这里。

## Finding the way

dialogue-back = 后退
dialogue-forward = 前进
dialogue-focus = 只看节点及其相邻节点
dialogue-focus-on = { $name } 及其相邻节点
dialogue-focus-end = 显示全部
dialogue-fold = 折叠或展开分组
dialogue-fold-all = 折叠或展开全部分组
dialogue-group-chapters = 把章节变为分组
dialogue-chapters-too-short = 至少有 { $least } 个节点的故事才会划分章节，此故事有 { $count } 个。要自己建立分组，请选中节点后按 Ctrl+G。
dialogue-chapters-none = 此故事无法划分出章节：章节须只能从其第一个节点进入。要自己建立分组，请选中节点后按 Ctrl+G。
dialogue-chapters-grouped = 每个章节都已有节点在分组中。
dialogue-chapter-others = 其他节点
dialogue-show-outline = 显示大纲
dialogue-outline-filter = 筛选节点
dialogue-navigator-close = 关闭面板
dialogue-problem-in = 在 { $node } 中：{ $problem }
dialogue-play-go-to = 点击可跳转到这一行

## Speakers, spelling and sounds

dialogue-show-speakers = 显示说话人和字数
dialogue-speakers-hint = 在文本开头写上名字和冒号，例如“玛拉：你好”，即可指定说话人。
dialogue-speaker-none = 无说话人
dialogue-speaker-lines = { $count } 条文本
dialogue-words-total = 共 { $count } 字，其中选项 { $options } 字{ $others ->
        [0] {""}
       *[other] ，常量和分支 { $others } 字
    }
dialogue-show-spelling = 显示拼写检查
dialogue-pick-dictionary = 选择词典…
dialogue-spelling-dictionary = 词典
dialogue-spelling-off = 不使用词典
dialogue-spelling-no-dictionary = 当前未检查拼写。请选择词典，或选取一个旁边带有 .aff 文件的 Hunspell .dic 文件。
dialogue-spelling-clean = 没有未知的单词。
dialogue-spelling-count = { $count } 个未知单词
dialogue-spelling-of = “{ $word }”的拼写
dialogue-spelling-everywhere = 在全部 { $count } 行中替换为：
dialogue-spelling-no-idea = 没有建议
dialogue-spelling-add = 加入词表
dialogue-spelling-remove = 从词表中移除
dialogue-spelling-own = 词表
dialogue-spelling-save-first = 请先保存对话，词表才有地方存放。
dialogue-spelling-fault = { $file }：{ $cause }
dialogue-add-sound = 添加声音触发点…
dialogue-pick-sound = 选择声音文件…
dialogue-sound-save-first = 请先保存对话。声音的名称取决于对话所在的位置。
dialogue-sound-outside = “{ $name }”不在对话所在的文件夹或项目的资源根目录中，无法被找到。请先把它复制过去。
dialogue-sound-missing = 在对话所在的文件夹、其中的 assets 文件夹和项目的资源根目录中都找不到声音“{ $name }”。
