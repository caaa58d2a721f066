# packages: lua5.1
checked lua5.1 -e '
local words = {}
for word in io.open("words.txt"):read("*a"):gmatch("%a+") do words[#words + 1] = word end
table.sort(words)
print(#words, words[1], words[#words])'
