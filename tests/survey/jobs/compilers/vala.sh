# packages: valac
echo 'void main() { foreach (var word in "ka lo mi".split(" ")) print("<%s>", word.up()); }' >up.vala
checked valac -C up.vala
cat up.c
