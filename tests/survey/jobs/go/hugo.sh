# packages: hugo
mkdir -p site/content site/layouts/_default
cp notes.md site/content
echo '{{ .WordCount }} {{ .Content }}' >site/layouts/_default/single.html
echo 'title = "Notes"' >site/config.toml
checked hugo --quiet --source site
cksum site/public/notes/index.html
