### Packs of levels.

level-pack-kind = 关卡包
level-pack-menu = 关卡包

## Commands

level-show-pack = 显示关卡包
level-pack-next = 连续试玩的下一关
level-pack-previous = 连续试玩的上一关
level-pack-open = 打开关卡
level-pack-play = 从此关起连续试玩
level-pack-add = 添加关卡…
level-pack-duplicate = 创建关卡副本
level-pack-rename = 重命名关卡…
level-pack-trash = 将关卡移到回收站…
level-pack-earlier = 前移关卡
level-pack-later = 后移关卡
level-pack-sort = 按难度排序

## The pack's tab

level-pack-summary = 共 { $count } 关，按 Trowel 的规则有 { $solved } 关可解，合计 { $moves } 步
level-pack-rating = 共 { $count } 关，还有 { $left } 关待求解…
level-pack-hint = 双击关卡即可编辑。拖动可调整顺序，文件会随之重新编号。按空格键从所选关卡起连续试玩。
level-pack-empty = 此文件夹中没有关卡。按 N 或点击上方的 + 添加第一关。
level-pack-unreadable = 无法读取此文件夹：{ $cause }
level-pack-unsaved = { $name }（未保存）
level-pack-unnamed = 未命名
level-pack-shortcut = 有捷径
level-pack-shortcut-hint = 有更短的解法跳过了预期解法的一部分。打开关卡即可查看。
level-pack-fails = 预期解法失效
level-pack-fails-hint = 预期解法已无法通关。打开关卡即可查看它停在哪里。
level-pack-damaged = 无法读取
level-pack-untitled = 关卡包就是存放关卡的文件夹。请先将此关卡保存到文件夹中。
level-pack-edited = { $name } 创建后已被编辑，因此撤销时不会删除它。如不再需要，请将它移到回收站。
level-pack-copy-suffix = 副本
level-pack-add-title = 新建关卡
level-pack-rename-title = 重命名关卡
level-pack-name = 玩家看到的名称
level-pack-file-name = 文件名
level-pack-name-advice = 关卡包的顺序由文件名决定。
level-pack-bad-name = 并非所有系统都允许此名称。名称不能以点开头，也不能包含以下字符：/ \ < > : " | ? *

## Playing through

level-pack-nothing-to-play = 从此关起，没有任何关卡放置了玩家。
level-pack-playing = 第 { $place } 关，共 { $count } 关。PageDown 跳过此关，PageUp 返回上一关。
level-pack-won = 第 { $place } 关，共 { $count } 关。按 Enter 进入下一关。
level-pack-won-last = 第 { $place } 关，共 { $count } 关，这是最后一关。按 Enter 返回关卡包。
level-pack-played = { $count } 关中你通过了 { $won } 关，合计 { $moves } 步。
