## The inspector and commands

chart-page-phira = Phira
chart-phira-settings = Phira Settings
chart-open-next = Open Next Chart of Package
chart-switch = Chart of the package
chart-step-open-chart = Open { $name }
chart-played-chart = Phira plays
chart-play-this-chart = Make Phira Play This Chart
chart-played-offset = Plays at
chart-played-offset-value = { $total } ms, { $added } from info.yml
chart-difficulty = Difficulty
chart-difficulty-of-level = Importing into Phira makes it { $difficulty }, as the level's name ends in that.
chart-preview-start = Preview from (s)
chart-preview-end = Preview to (s)
chart-tags = Tags
chart-tags-help = Separated by commas
chart-intro = Intro
chart-tip = Loading tip
chart-picture-settings = Picture
chart-aspect-ratio = Aspect ratio
chart-aspect-ratio-help = The widest that the play area gets, such as 16:9 or 1.5
chart-force-aspect-ratio = Force ratio
chart-background-dim = Dim
chart-line-length = Line length
chart-play-settings = Play
chart-info-offset = Add offset (ms)
chart-hold-partial-cover = Cover by tail
chart-note-uniform-scale = Uniform size
chart-eases-speed = Eased speed
chart-settings-home = These are saved in info.yml, in the package or beside the chart.
chart-settings-of-another = This folder's info file belongs to { $chart }, which has another song. Save this chart in a folder of its own to give it settings for Phira.

## Several charts in one package

help-chart-entry = The chart to use, in a package or folder that holds several. By default the one that Phira plays
chart-not-a-package = --chart picks a chart from a package or a folder, and this is neither.
chart-no-such-chart = The package has no chart “{ $name }”. It holds: { $charts }.
chart-other-charts = This is { $name }. The package also holds { $others }; Phira plays { $played }. Switch above the list of lines, or with --chart.

## Info files and packages

chart-info-unreadable = Phira cannot read { $name }: { $cause }
chart-info-not-number = { $key } must be a number such as 1.5, and is “{ $value }”.
chart-info-no-rows = it has no row below its header.
chart-phira-info-spelling = Phira refuses or misreads { $file } as it is spelt: mind the first line, the separators, letter case and blank values.
chart-phira-info-format = info.yml says that the chart's format is { $format }, so Phira cannot load this RPE chart.
chart-phira-info-blank = { $file } leaves a file's name blank, so Phira does not find “{ $name }”.
chart-phira-chart-unnamed = No info file names “{ $name }” as the chart, so Phira may take another file or find none.
chart-phira-top-folder = The files are in a top folder that Phira does not look into, because the zip does not list that folder or holds more beside it.
chart-phira-entry-names = The zip does not say which encoding its names are in, so Phira does not find files by these names.
chart-loss-phira-settings = the settings for Phira, other than its offset
chart-loss-extra = the effects and videos of extra.json

## Songs and pictures

chart-no-song = The chart has no song, and Phira plays none without one. Choose one from the Chart menu.
chart-asset-guessed = “{ $name }” is missing, so Phira takes “{ $other }” in its place.
chart-gif-events-on-still = The line has GIF events, but “{ $name }” is no GIF, so Phira cannot load the chart.
chart-gif-events-on-still-fix = Delete the GIF Events
chart-note-after-song = { $count ->
        [one] A note lies
       *[other] { $count } notes lie
    } past the end of the song, where Phira ends the game.

## Values

chart-note-alpha-range = { $count ->
        [one] A note has
       *[other] { $count } notes have
    } an alpha below 0 or above 65535, so Phira cannot load the chart.
chart-note-alpha-range-fix = Limit to 0 to 255
chart-colour-range = { $count ->
        [one] A colour lies
       *[other] { $count } colours lie
    } outside 0 to 255, so Phira cannot load the chart.
chart-colour-range-fix = Limit to 0 to 255
chart-flag-range = A side, a fake, cover or bezier flag, or a control's easing lies outside 0 to 255, so Phira cannot load the chart.
chart-flag-range-fix = Use Plain Values
chart-hit-sound-blank = { $count ->
        [one] A note has
       *[other] { $count } notes have
    } a hit sound with a blank name, so Phira cannot load the chart.
chart-hit-sound-blank-fix = Use the Usual Sound
chart-attached-ui-blank = The line's attachUI is blank, so Phira cannot load the chart.
chart-attached-ui-blank-fix = Detach It
chart-attached-ui-unknown = The line's attachUI names no part of the HUD, so Phira cannot load the chart.
chart-attached-ui-unknown-fix = Detach It
chart-texture-blank = The line's texture has a blank name, so Phira cannot load the chart.
chart-texture-blank-fix = Use the Plain Line
chart-name-backslash = A file's name has a backslash, so Phira on a phone cannot load the chart.
chart-name-backslash-fix = Use Slashes

## Effects

chart-extra-unreadable = Phira refuses the chart over its extra.json: { $cause }
chart-extra-empty-variable = the list is empty, which crashes Phira.
chart-extra-spelling = Phira refuses { $name } as it is spelt: with a BOM, a backslash, or a whole number written like 1.0. An export mends that.
chart-extra-unknown-effect = extra.json names the effect “{ $name }”, which Phira does not have. A shader file's name starts with /. The built-in effects are: { $known }.
chart-extra-missing-file = extra.json names “{ $name }”, which is missing, so Phira cannot load the chart.
chart-extra-bad-line = extra.json attaches a video to line { $line }, which does not exist.
chart-shader-version = The shader is version { $version }, and Phira takes only version 100.
chart-shader-default = Phira refuses the default of the { $kind } “{ $name }”. Only a float, vec2 or vec4 may have one, of 1, 2 or 4 numbers.
