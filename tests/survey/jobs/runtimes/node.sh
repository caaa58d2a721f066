# packages: nodejs
checked node -e '
const fs = require("fs"), zlib = require("zlib"), {Worker} = require("worker_threads");
fs.promises.readFile("words.txt").then(text => {
  console.log(require("crypto").createHash("sha1").update(zlib.gzipSync(text)).digest("hex"));
  console.log(require("child_process").execSync("wc -l words.txt").toString());
  console.log(new WebAssembly.Memory({initial: 4}).buffer.byteLength);
  new Worker("require(`worker_threads`).parentPort.postMessage(6 * 7)", {eval: true})
    .on("message", console.log);
});'
