# packages: jq
checked jq -c 'group_by(.team) | map(map(.score) | add)' records.json
