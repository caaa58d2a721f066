# packages: rc
checked rc -c 'for (file in tree/*/*) { lines = `{cat $file}; echo $file $#lines }'
