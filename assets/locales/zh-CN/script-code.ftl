### Completion, references and lints across files.

## Commands

lua-find-references = 查找引用
lua-rename = 全局重命名…
lua-go-back = 后退
lua-go-forward = 前进

## Help and references

lua-help-host = 由舞台提供，用来代替游戏的 C++ 代码。
lua-defined-in = { $file } 第 { $line } 行。Ctrl+单击可跳转。
lua-no-name = 请先将光标放在名称上。
lua-unreadable = 请先修正此脚本的语法错误。超过 4 MB 的脚本不会被分析。
panel-references = 引用
references-title = { $name }：{ $files } 个文件中共 { $count } 处

## Renaming

lua-rename-title = 重命名 { $name }
lua-rename-field = 新名称
lua-rename-advice = 请输入新名称。注释和其他同名内容保持不变。
lua-rename-reach = 将更改 { $files } 个文件中的 { $count } 处。
lua-rename-step = 将 { $old } 重命名为 { $new }
lua-rename-built-in = { $name } 的含义由 Lua 或 njin 规定，无法重命名。
lua-rename-hosted = 场景中也用到了 { $name }，只在脚本中重命名会使游戏出错。
lua-rename-unknown-owner = 多个表都有 { $name }，无法确定这里指的是哪一个。请在它的定义处重命名。
lua-rename-undefined = 没有脚本定义 { $name }。
lua-rename-invalid = { $name } 不是有效的 Lua 名称。只能使用英文字母、数字和 _，且不能是关键字。
lua-rename-taken = { $name } 在该处已有其他含义。
lua-rename-broken = { $file } 中有一行含有 { $name } 且存在语法错误，请先修正。
lua-rename-doubt = 第 { $line } 行的 { $name } 属于未知的表，将保持不变。
lua-rename-doubt-host = 场景的宿主函数 { $function } 提到了 { $name }，将保持不变。
lua-rename-doubt-level = 其中的对象可能通过属性设置 { $name }。请在关卡自己的编辑器中重命名该属性。
lua-rename-doubt-unread = 部分脚本未被读取：有脚本不是 UTF-8 编码或过大，或资源根目录中的内容过多。
review-outdated = 该文件在此期间已被更改，因此未执行任何操作。请重试。

## Lints

lua-unknown-field = { $owner } 没有字段 { $name }。
lua-misspelt-field = 这会新建一个从未被读取的字段 { $name }。该模块已有 { $other }。
lua-unused-local = { $name } 从未被读取。请删除它，或让名称以 _ 开头。
lua-stray-global = { $name } 在这里是全局变量，由所有脚本和实体共用。是否漏写了 local？
lua-missing-module = 没有模块 { $name }。require 会依次尝试 { $paths }。
lua-wrong-case = 该文件的名称是 { $path }。大小写不同时，在 Linux 上会找不到它。
lua-bom = 此文件以字节顺序标记（BOM）开头。Trowel 能运行它，但 njin 不能。
lua-load-without-globals = 在 njin 中，除非给 load 传入环境，否则这段代码看不到任何全局变量，连 math 也不例外。
lua-trowel-module = 只有 Trowel 提供 trowel 模块。在 njin 中这会报错，除非宿主自行提供。
lua-fix-local = 改为局部变量
lua-fix-globals = 传入 _G
lua-fix-bom = 删除 BOM
