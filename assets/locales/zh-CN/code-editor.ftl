# Model-made translation.

## Commands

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
