### Tiled and LDtk levels, and exports to the engine.

## Opening a level

format-tmx = Tiled 地图（XML）
format-tmj = Tiled 地图（JSON）
format-ldtk = LDtk 项目
map-kind = 地图
map-summary = Tiled 或 LDtk 关卡，按 njin 引擎的方式加载。
map-menu = 地图
map-canvas = 地图
map-make-platformer = 创建平台跳跃场景
map-make-top-down = 创建俯视角场景
map-show-shapes = 显示碰撞形状
map-show-objects = 显示对象
map-frame = 缩放至关卡
map-offer-title = 试玩此关卡
map-offer = Trowel 会围绕它写一个场景：每种对象类型各有一个模板，玩家、金币、敌人等还配有脚本。不会替换任何文件。
map-offer-nothing = 关卡加载后，即可围绕它创建场景。
map-played-by = 加载它的场景
map-scene-made = 已写入：{ $files }
map-cannot-show = 此关卡无法加载。{ $cause }
map-object-count = { $count } 个对象
map-level = 关卡
map-size = 大小
map-layers = 图层
map-objects = 对象
map-properties = 属性
map-solid = 实心
map-name = 名称
map-type = 类型
map-position = 位置
scene-open-level = 打开其关卡
scene-export-tiled = 导出为 Tiled 地图…

## A damaged level

map-not-a-map = 这不是 Tiled 地图。
map-not-a-tileset = 这不是 Tiled 图块集。
map-not-a-project = 这不是 LDtk 项目，或其中没有关卡。
map-ends-early = 文件提前结束。
map-bad-xml = 这不是有效的 XML：{ $cause }
map-bad-value = `{ $key }` 的值不符合此处的要求。
map-bad-data = 图层“{ $name }”的图块数据已损坏。
map-wrong-count = 图层“{ $name }”有 { $found } 个格子，而按其大小应有 { $expected } 个。
map-too-large = 关卡超过了 { $cells } 个格子或 { $tiles } 个图块的上限。
map-orientation = 引擎不支持地图方向“{ $name }”。
map-no-such-level = 没有名为“{ $name }”的关卡。项目中有：{ $known }
map-no-layers = 关卡“{ $name }”没有图层。
map-missing-tiles = 图块集“{ $name }”的图片 { $path } 不在资源根目录中。引擎会略去其图块；Trowel 改画替身。
map-beyond-root = { $path } 在资源根目录之外。请把同时包含它和关卡的文件夹建为项目。
map-missing-picture = 图层“{ $name }”的图片 { $path } 不在资源根目录中。

## What the engine would ignore

map-ldtk-icons = 引擎没有 LDtk 的内置图标，因此使用这些图标的实体不会由此得到精灵。
map-zstd = 引擎无法解压 Zstandard，图层“{ $name }”将为空。请把地图的图块层格式改为 CSV、zlib 或 gzip。
map-turned-tiles = 图层“{ $name }”有旋转过的图块，引擎绘制时不会旋转。
map-stray-tiles = 图层“{ $name }”有图块来自引擎无法使用的图块集，已略去。
map-image-collection = 图块集“{ $name }”是图片集合，引擎无法使用。请把图块合并到一张图片中。
map-collision-editor = 引擎会忽略图块集“{ $name }”中用碰撞编辑器画的形状。请给这些图块加上 `collision` 属性，如 slope_r 或 one_way。
map-tile-offset = 引擎会忽略图块集“{ $name }”的绘制偏移。
map-transparent-colour = 引擎会忽略图块集“{ $name }”的透明色。
map-unknown-shape = 图块集“{ $name }”的图块 { $tile } 的形状“{ $shape }”无法识别，因此按实心处理。
map-tile-size = “{ $name }”的图块大小为 { $tiles }，而网格为 { $grid }。引擎按图块自身的大小排列，位置会因此改变。
map-tile-alpha = 引擎会忽略图层“{ $name }”中单个图块的不透明度。
map-parallax = 引擎会忽略图层“{ $name }”的视差。
map-repeat = 引擎不会重复图层“{ $name }”的图片。
map-tint = 引擎会忽略“{ $name }”的着色。只有图块层自身的着色有效。
map-object-opacity = 引擎会忽略对象层“{ $name }”的不透明度。
map-layer-property = 引擎会忽略图层“{ $name }”的属性 `{ $property }`。它只读取图块层或对象层上的布尔属性 `solid`。
map-render-order = 引擎会忽略渲染顺序“{ $name }”。
map-background = 引擎会忽略背景色，改用场景的 clear_color。
map-background-picture = 引擎会忽略背景图片 { $name }。
map-worlds = 引擎不会读取 LDtk 项目中多个世界里的关卡。
map-object-template = 引擎不会读取模板 { $name }，其对象因此缺少来自模板的内容。请在 Tiled 中将它们与模板分离。
map-object-text = 引擎不会绘制对象“{ $name }”的文字。
map-object-inherits = 在引擎中，对象“{ $name }”不会从其图块继承类或属性。请直接在对象上设置。
map-object-stray-tile = 对象“{ $name }”的图块来自引擎无法使用的图块集。
map-object-stretched = 引擎只按宽度缩放对象“{ $name }”。
map-object-skipped = 对象“{ $name }”是椭圆或经过旋转，引擎在等距地图上会跳过它。
map-solid-by-name = 图层“{ $name }”的 `solid` 属性虽已关闭，但因其名称仍是实心的。
map-solid-scenery = 图层“{ $name }”的名称含有 collision、collide、solid 或 wall，因此在引擎中会阻挡移动。如果它只是布景，请重命名。
map-solid-not-square = 图层“{ $name }”不会阻挡任何东西：只有正方形网格的地图才有图块碰撞。
map-polygon-not-solid = 对象“{ $name }”不会阻挡任何东西：只有矩形和椭圆才有碰撞体。
map-collider-not-turned = 对象“{ $name }”经过旋转，但其碰撞体不会旋转。
map-field-taken = `self` 已有同名字段，因此略去对象“{ $name }”的属性 `{ $property }`。
map-no-such-layer = solid_layers 中写有“{ $name }”，但关卡中没有此图层。
map-no-template = 没有名为“{ $name }”的模板，因此该类型的对象（{ $count } 个）只是位置。
map-not-a-template = 实体“{ $name }”不是模板，因此该类型的对象（{ $count } 个）不会生成它。请勾选其 `template`。

## A scene as a Tiled map

map-nothing-to-export = 场景中没有图块地图，也没有带 2D 变换的实体。
map-export-needs-picture = Tiled 地图需要图块集“{ $path }”的大小，但该图片无法加载。
map-export-bad-tile = 有地图用到了图块 { $tile }，它超出了 { $path } 的范围。
map-export-fractional = { $path } 的图块大小、边距和间距在 Tiled 中只能是整数像素。
map-picture-out-of-reach = 从该位置无法引用 { $path }。请导出到同一个驱动器。
map-lost-templates = 模板（留在场景中）：{ $names }
map-lost-scenes = 其他场景的实体：{ $names }
map-lost-parents = 与父实体的关联：{ $names }
map-lost-unplaced = 没有 2D 变换的实体：{ $names }
map-lost-settings = 场景的设置：{ $names }
map-lost-layer-names = 这些图层的名称（在引擎中会使其变为实心）：{ $names }
map-lost-tile-size = 这些地图的网格（Tiled 的所有图层共用一个网格）。它们在引擎中正确，在 Tiled 中会错位：{ $names }
map-lost-of-maps = 图块地图上的组件：{ $names }
map-lost-components = 组件（须由各类型的构建函数添加）：{ $names }
map-lost-scale = 这些实体的缩放：{ $names }
map-lost-scripts = 脚本的挂载。各对象在 `script` 属性中写明其脚本，须由宿主挂载：{ $names }
map-lost-references = 对实体的引用（会变成 Tiled 的对象 ID）：{ $names }
map-lost-fields = 不是数字、文本或布尔值的字段：{ $names }

## A dialogue as the engine's dialog

format-njin-dialog = njin 对话
dialogue-to-njin = 导出为 njin 对话…
njin-lost-conditions = 条件的判断。条件以文本写出，宿主不判断则一律成立。位于：{ $names }
njin-lost-events = 触发点、执行语句和赋值的执行。同一页的这些内容会合并为 `event`，交给宿主。位于：{ $names }
njin-lost-timing = 触发点和执行语句的位置、时长与等待。它们都在页面打开时触发。位于：{ $names }
njin-lost-variables = 变量及其初始值（须由宿主保存）：{ $names }
njin-lost-placeholders = 占位符（引擎会原样显示）：{ $names }
njin-lost-lines = 条件不同的文本行所共用的页面。它们会各占一页。位于：{ $names }
njin-lost-nesting = 嵌套选项。其问题会在单独的一页上再次显示。位于：{ $names }
njin-lost-empty-pages = 没有文本可依附的选项组和事件会得到一个空白页，并等待玩家操作。位于：{ $names }
njin-lost-discarded = Mortar 编译器同样会丢弃的语句。位于：{ $names }
njin-lost-silent-nodes = 没有文本的节点。跳转会越过它们，宿主也无法从那里开始：{ $names }
njin-lost-keys = 以 @ 开头的文本（引擎会在语言文件中查找）。位于：{ $names }
njin-lost-wrapping = 没有空格的长文本的自动换行。请为其手动换行。位于：{ $names }

## Where the engine differs

scene-parent-3d = 引擎在 3D 中没有父子关系，此实体在引擎里不会跟随“{ $name }”。请给它设定世界坐标，或用脚本移动它。
scene-parent-unplaced = 其父实体“{ $name }”没有 2D 变换，引擎会销毁此实体。
script-wants-point2 = 此处必须是 vec2 或由数字组成的表
script-wants-point3 = 此处必须是 vec3 或由数字组成的表
script-lights-not-shown = 调高 lights_max 后引擎可使用更多光源，但 Trowel 只显示前 { $limit } 个
script-model-draco = 它经过 Draco 压缩，Trowel 无法解压。请在导出时关闭压缩
script-model-extension = 它需要 glTF 扩展 { $name }，而 Trowel 不支持。请在导出时不使用该扩展
