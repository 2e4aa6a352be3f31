# Model-made translation.

cli-output-failed = 无法写入结果：{ $cause }。
cli-check-summary = 已检查 { $files } 个文件：{ $errors } 个错误，{ $warnings } 个警告。
cli-check-unreadable = { $summary }有 { $count } 个文件无法读取。
cli-unknown-format = 可用的格式有 { $known }
cli-format-unclear = 无法从文件名 { $file } 判断输出格式。请用 --to 指定。
cli-would-replace-source = { $file } 正是要转换的文件。请为结果另选名称。
cli-lost = 丢失：{ $loss }
cli-needs-force = { $file } 已存在，且转换结果会丢失上述内容。如仍要替换，请加上 --force。
play-wrong-kind = 只能试玩对话，而此文件的类型是：{ $kind }。
play-option-closed = 选项 { $number }“{ $text }”不可选。
play-ended = 对话已结束，--choose 中的选项 { $number } 没有用到。
play-no-such-option = 没有选项 { $number }：此选项组只有 1 到 { $count }。
solve-wrong-kind = 只能求解关卡，而 { $file } 的类型是：{ $kind }。
solve-move = 玩家 { $player }：{ $direction ->
        [Up] 上
        [Right] 右
        [Down] 下
       *[Left] 左
    }
solve-pick = ，到 ({ $x }, { $y })
