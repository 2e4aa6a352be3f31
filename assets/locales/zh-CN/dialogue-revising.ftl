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
