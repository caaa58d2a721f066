# packages: esbuild
echo 'import records from "./records.json"; console.log(records?.length as number)' >count.ts
checked esbuild --bundle --minify count.ts
