# packages: mruby
checked mruby -e 'p File.read("words.txt").split.group_by(&:size).map { |n, all| [n, all.size] }.sort'
