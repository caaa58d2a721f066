# packages: ruby
checked ruby -rjson -rzlib -e '
records = JSON.parse(File.read("records.json"))
p records.group_by { _1["team"] }.map { |team, all| Thread.new { [team, all.size] } }.map(&:value)
squares = Enumerator.new { |out| 1.step { out << _1 * _1 } }
p Array.new(5) { squares.next }, Zlib.crc32(Zlib.deflate(File.read("words.txt")))
GC.compact
puts `wc -l words.txt`'
