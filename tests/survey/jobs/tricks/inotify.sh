# packages: inotify-tools
serve inotifywait --event create --outfile events tree
await grep established "$SURVEY_RECORD/server-output"
touch tree/new
finish
cat events
