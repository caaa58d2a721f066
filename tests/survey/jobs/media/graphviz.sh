# packages: graphviz
{ echo 'digraph {' && awk 'NR <= 30 { print substr($1, 1, 2), "->", substr($2, 1, 2) }' words.txt && echo '}'; } |
    checked dot -Tsvg
