# packages: gjs
checked gjs -c 'const {GLib} = imports.gi;
const records = JSON.parse(new TextDecoder().decode(GLib.file_get_contents("records.json")[1]));
imports.system.gc();
print(records.reduce((sum, record) => sum + record.score, 0));'
