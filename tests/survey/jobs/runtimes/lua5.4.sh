# packages: lua5.4
checked lua5.4 -e '
local lines = coroutine.wrap(function() for l in io.lines("words.txt") do coroutine.yield(l) end end)
for line in lines do io.write(line:upper():reverse(), "\n") end
print(pcall(error, "caught"))'
