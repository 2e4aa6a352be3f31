# Model-made translation.

## The project file

format-project = Trowel 项目
project-no-version = 项目文件需要 `"{ $key }": 1`。
project-bad-value = 无法读取 `{ $path }`：{ $cause }。
project-bad-chart-format = 谱面无法导出为“{ $name }”。可用的格式有 pez、rpe 和 phigros。
project-path-outside = { $path } 在项目文件夹之外。
project-missing-file = 找不到 { $path }。
project-missing-translation = 项目列出了该语言，但找不到 { $path }。
project-too-many-files = 文件夹中的文件超过 { $limit } 个的上限，部分文件已略去。请在项目设置或 .gitignore 中排除一些文件夹。
project-only-imported = Trowel 不会写入此格式。请先打开该文件并保存为谱面。

## Commands

menu-project = 项目
project-new = 新建项目…
project-open = 打开项目…
project-close = 关闭项目或文件夹
project-settings = 项目设置
project-start = 打开起始场景
quick-open = 转到文件…
project-search = 在项目中搜索
project-problems = 检查项目
project-export = 导出项目
project-export-to = 导出项目到…
project-stop-export = 停止导出
files-new-file = 在此新建文件…
files-new-folder = 新建文件夹…
files-rename = 重命名或移动文件…
files-trash = 将文件移到回收站…

## New and recent projects

project-default-name = 我的游戏
template-hint = 项目的初始内容是什么？
template-empty = 空项目，或沿用文件夹中已有的文件
template-game = 一个小游戏：关卡、对话、音乐和脚本
template-lua-game = 一个纯 Lua 游戏：会生成敌人、投掷物和金币
template-dialogue = 一段双语对话
template-levels = 一组 smilie# 关卡
template-charts = 一张带音乐的谱面
template-folder-taken = 文件夹 { $folder } 不是空的。请另选名称。
recent-projects = 最近的项目
quick-open-hint = 输入文件名或路径的一部分

## Settings

project-game = 游戏
project-game-advice = 路径相对于项目文件夹。脚本中的路径则相对于资源根目录。
project-start-scene = 起始场景
project-pick-scene = 选择场景…
project-asset-root = 资源根目录
project-content = 内容
project-content-advice = 语言即对话文件夹的名称，如 en, de, zh-Hans。排除的路径不参与搜索、检查和导出。多项之间均用英文逗号分隔。
project-locales = 语言
project-source-locale = 原文语言
project-exclude = 排除
project-export-title = 导出
project-export-advice = 导出时会编译对话、打包谱面，并检查和复制关卡。
project-export-folder = 文件夹
project-export-charts = 谱面格式
project-export-others = 复制其他文件
project-rules = 试玩规则
project-rules-advice = 适用于所有未单独设置规则的关卡。
project-preview = 打开起始场景即可看到游戏。
project-inspector = 设置在保存后生效。标签页和布局另行存放，因此此文件适合纳入版本控制。

## Search, problems and export

panel-search = 搜索
panel-project-problems = 项目问题
project-none = 请先打开项目或文件夹。
project-reading = { $count ->
    [0] 正在读取项目…
   *[other] 正在读取项目：还剩 { $count } 个
}
project-no-problems = { $count } 个文件中未发现问题。
search-find = 在项目中查找
search-replacement = 替换为
search-case = 区分大小写
search-word = 全字匹配
search-pattern = 正则表达式
search-replace = 全部替换…
search-count = { $count } 个匹配项
search-first = 前 { $count } 个匹配项
search-advice = 在对话、脚本、关卡消息和谱面内的名称中查找文字，包括未保存的标签页。
search-chart-line = 判定线 { $index }
project-exported = 已将 { $count } 个文件导出到 { $folder }
project-export-over-sources = { $folder } 中有项目的文件。请导出到空文件夹或项目之外的文件夹。
project-export-clash = 此文件与 { $other } 导出后会重名。
project-export-removed = 已不再导出，因此已删除。
project-no-start-scene = 此项目没有起始场景。请在“项目 > 项目设置”中选择一个，或在项目文件中填写 start_scene。
project-export-no-game = 此项目没有起始场景，因此未导出脚本、场景及其文件。请在“项目 > 项目设置”中选择一个。
project-export-kept = 已不再导出，但它在上次导出后被修改过，因此予以保留。
project-export-not-removed = 已不再导出，但无法删除：{ $cause }。
project-export-no-record = 无法写入已导出文件的清单，下次导出将无法删除过期的文件：{ $cause }。
project-export-left-out = 它引用了“{ $path }”，但该文件是隐藏的或已被排除，因此不会导出。
project-export-unsaved = 此标签页无法保存，因此未导出任何内容。

## Files

files-new-file-title = 新建文件
files-new-folder-title = 新建文件夹
files-rename-title = 重命名或移动 { $name }
files-path = 路径
files-name-advice = 相对于 { $folder }。路径中缺少的文件夹会自动创建。
files-create = 创建
files-rename-button = 重命名
files-bad-name = 名称不能为空，不能以点结尾，不能是 Windows 的保留名称（如 con、nul），也不能包含以下字符：< > : " | ? *
files-name-taken = 该位置已有同名的文件或文件夹。
files-language-refused = 语言 { $locale } 无法随之更改。{ $cause }
files-languages-followed = 其他语言中也已重命名：{ $languages }
files-into-itself = 不能将文件夹移到它自身之中。
files-out-of-reach = 它引用了 { $name }，此后将无法访问该文件。
files-rename-unlisted = 可能会漏掉对它的引用，因此无法重命名。{ $cause }
files-not-rewritable = 无法修改其中的名称：文件已损坏，或使用了 Trowel 无法写入的编码。
files-trash-title = 将 { $name } 移到回收站？
files-trash-advice = 可以从系统回收站还原。引用它的地方会列在“项目问题”中。
files-trash-button = 移到回收站
review-looking = 正在扫描项目…
review-move-title = 将 { $from } 重命名为 { $to }
review-moves-title = 重命名 { $count } 个文件
review-replace-title = { $count ->
    [0] 不会有任何更改
   *[other] 在 { $count } 个文件中替换？
}
review-advice = 在已打开的标签页中可一步撤销。其他文件的当前内容会保留在“文件 > 历史版本”中。
review-more-remarks = 另有 { $count } 项。
review-now = 当前
review-after = 更改后
review-replace = 替换
review-move = 重命名并更新 { $count } 个文件
review-move-only = 仅重命名
review-overtaken = 期间有标签页发生变动或正在保存，因此未执行任何操作。请重试。
review-step-move = 更新对重命名文件的引用
review-step-replace = 在项目中替换

## Pictures and sounds

media-fit = 缩放至整张图片（F）
media-pixels = { $width } × { $height } 像素
media-picture = 图片
media-play = 播放（空格键）
media-pause = 暂停（空格键）
media-seconds = { $position } / { $length } 秒，{ $rate } Hz
media-waveform = 波形
media-new-chart = 用此音乐新建谱面

## The trowel module

bridge-wrong-kind = { $path } 是其他类型的文件：{ $kind }
bridge-no-function = 对话调用了 { $name }，但传给 trowel.dialogue 的 `functions` 中没有它。
bridge-no-tilemap = 该实体没有图块地图
bridge-no-line = 谱面中没有判定线 { $name }
bridge-bad-layer = 图层只能是 "map" 或 "decoration"
bridge-completion = 仅 Trowel 提供，njin 中没有
panel-game = 游戏中
project-showcase = 打开综合示例
showcase-title = 看看它们如何协同工作
showcase-summary = 一个小游戏，其中的庭院、对话和跳舞的史莱姆来自另外三个编辑器。游戏运行时可随意编辑它们。
definition-hint = 有多个文件定义了它
