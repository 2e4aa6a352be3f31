-- edits: dialogue
-- Word report
-- Counts the words in each node, and changes nothing. A Chinese character or a kana counts as one word.
local function is_ideograph(code)
  return code >= 0x3040 and code <= 0x9FFF or code >= 0x20000 and code <= 0x323AF
end

local function count_words(text)
  local count = 0
  local spaced = text:gsub(utf8.charpattern, function(character)
    local code = utf8.codepoint(character)
    if is_ideograph(code) then count = count + 1 end
    -- General and CJK punctuation, emoji and the full-width forms part words.
    return code >= 0x2000 and code ~= 0x2019 and " " or character
  end)
  for word in spaced:gmatch("%S+") do
    if word:find("[%w\128-\255]") then count = count + 1 end
  end
  return count
end

local rows, total = {}, 0
for _, node in ipairs(dialogue:nodes()) do
  local row = { name = node.name, words = 0, options = 0 }
  for _, element in ipairs(node.elements) do
    row.words = row.words + count_words(element.text or "")
    if element.kind == "option" then row.options = row.options + 1 end
  end
  rows[#rows + 1], total = row, total + row.words
end
table.sort(rows, function(a, b) return a.words > b.words or a.words == b.words and a.name < b.name end)

print(" words  options  node")
for _, row in ipairs(rows) do print(("%6d  %7d  %s"):format(row.words, row.options, row.name)) end
print(("%6d words in %d nodes"):format(total, #rows))
