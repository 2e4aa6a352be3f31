-- Calls with which top-level code makes or starts something. When its file runs again, a call that is the same as
-- before is not repeated, and gives what it gave then.
local helpers = ...

local next, type, tostring, rawget, pcall = next, type, tostring, rawget, pcall
local concat, sort, pack, unpack = table.concat, table.sort, table.pack, table.unpack
local format, njin, host, objects = string.format, njin, helpers.host, helpers.objects

local MOST_DEPTH = 4

-- Text that is the same for arguments that mean the same. An edit of a function counts only if `by_code`.
local function spell(value, by_code, depth)
  local kind = type(value)
  if kind == "function" then
    local code = objects.code_of(value)
    return code and kind .. code.lineage .. (by_code and code.fingerprint or "") or kind
  elseif objects.is_whole[value] then
    return format("%p", value)
  elseif kind == "table" and depth < MOST_DEPTH then
    local parts = {}
    for key, item in next, value do
      parts[#parts + 1] = spell(key, by_code, depth + 1) .. "=" .. spell(item, by_code, depth + 1)
    end
    sort(parts)
    return "{" .. concat(parts, ",") .. "}"
  elseif kind == "table" or kind == "thread" or kind == "userdata" and not objects.kind_of(value) then
    return kind
  end
  return kind .. tostring(value)
end

local function is_failure(results) return results[1] == nil or results[1] == 0 end

--[[ Gives the function to call in the place of `action`. The manner may have:
  undo: ends what a call has made, given its result and first argument, once the file no longer makes that call
  by_code: the call is made anew when a function that it is given is edited
  is_stale: whether a call that gave these results must be made again. A rehearsal gets them all the same ]]
function helpers.once(name, action, manner)
  local function in_run(run, ...)
    local key = name .. spell(pack(...), manner.by_code, 0)
    local calls = run.calls[key] or {}
    local call = run.earlier_calls[key] and run.earlier_calls[key][#calls + 1]
    if not call and run.is_rehearsal and not manner.is_stale then return end
    if not call or not run.is_rehearsal and manner.is_stale and manner.is_stale(call.results) then
      call = { results = pack(action(...)), undo = manner.undo, subject = (...), is_new = true }
      if type(call.results[1]) == "table" then objects.is_whole[call.results[1]] = true end
    end
    run.calls[key], calls[#calls + 1] = calls, call
    return unpack(call.results, 1, call.results.n)
  end
  return function(...)
    local run = helpers.run
    if run then return in_run(run, ...) end
    return action(...)
  end
end

local function each_call(calls, visit)
  for _, alike in next, calls do
    for index = 1, #alike do visit(alike[index]) end
  end
end

local function undo(call)
  if call.undo and call.results[1] then pcall(call.undo, call.results[1], call.subject) end
end

-- For a run that is kept: ends what only the run before it had made.
function helpers.keep_calls(run)
  local is_kept = {}
  each_call(run.calls, function(call) is_kept[call], call.is_new = true, nil end)
  each_call(run.earlier_calls, function(call) if not is_kept[call] then undo(call) end end)
end

-- For a run that is not kept: ends what it has made, or with `all` whatever it has asked for.
function helpers.drop_calls(calls, all)
  each_call(calls, function(call) if all or call.is_new then undo(call) end end)
end

local function treat(owner, names, manner)
  for name in names:gmatch("%S+") do owner[name] = helpers.once(name, rawget(owner, name), manner) end
end

treat(njin, "every", { undo = njin.cancel })
treat(njin, "after", { undo = njin.cancel, by_code = true })
treat(njin, "tween_value tween_move tween_scale tween_rotate", { undo = njin.tween_cancel, by_code = true })
treat(njin, "entity_create camera_spawn", { undo = njin.entity_destroy })
treat(host, "spawn", { undo = njin.entity_destroy })
treat(njin, "spline_create", { undo = njin.spline_destroy })
treat(njin, "decal3d_add", { undo = njin.decal3d_remove })
treat(njin, "nav3d_add_area", { undo = function(id, mesh) njin.nav3d_remove_area(mesh, id) end })
treat(njin, "nav3d_add_obstacle", { undo = function(id, mesh) njin.nav3d_remove_obstacle(mesh, id) end })
treat(njin, "sound_play sound_play_at sound_play3d sound_stop particles_burst particles_spawn ui_toast scene_set scene_fade", {})
treat(njin, "sound_load model_load font_load", { is_stale = is_failure })
treat(njin, "tr trf", { is_stale = function() return true end })
