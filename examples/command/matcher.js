// An algorithm in JavaScript for the stand's `command` plugin: the distance between 12 × 12
// thumbnails. It reads one JSON request a line and writes one JSON reply a line.
const fs = require("node:fs");
const readline = require("node:readline");
const zlib = require("node:zlib");

const SIDE = 12;
let base = [];

const hooks = {
  build_template({ path }) {
    const { width, height, pixels } = readPng(path);
    if (width < SIDE || height < SIDE) return { refusal: "the image is too small" };
    const sums = Array(SIDE * SIDE).fill(0);
    const counts = Array(SIDE * SIDE).fill(0);
    pixels.forEach((level, at) => {
      const x = Math.floor(at / 3) % width;
      const y = Math.floor(at / 3 / width);
      const cell = Math.floor((y * SIDE) / height) * SIDE + Math.floor((x * SIDE) / width);
      sums[cell] += level;
      counts[cell] += 1;
    });
    return { result: sums.map((sum, cell) => sum / counts[cell]) };
  },
  set_base({ templates }) {
    base = Object.entries(templates);
    return { result: null };
  },
  recognize: ({ template }) => ({
    result: Object.fromEntries(base.map(([name, known]) => [name, distance(template, known)])),
  }),
  compare: ({ first, second }) => ({ result: distance(first, second) }),
};

function distance(first, second) {
  return first.reduce((sum, level, at) => sum + Math.abs(level - second[at]), 0) / first.length;
}

// The stand always hands over 8-bit RGB without interlacing, so this is all of PNG that is needed.
function readPng(path) {
  const file = fs.readFileSync(path);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const chunks = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") {
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
  }
  const rows = zlib.inflateSync(Buffer.concat(chunks));
  const stride = width * 3;
  const pixels = new Uint8Array(stride * height);
  for (let at = 0; at < pixels.length; at++) {
    const [x, y] = [at % stride, Math.floor(at / stride)];
    const left = x < 3 ? 0 : pixels[at - 3];
    const up = y ? pixels[at - stride] : 0;
    const corner = x < 3 || !y ? 0 : pixels[at - stride - 3];
    const off = (level) => Math.abs(left + up - corner - level);
    const paeth = [up, corner].reduce((best, level) => (off(level) < off(best) ? level : best), left);
    pixels[at] = rows[at + y + 1] + [0, left, up, (left + up) >> 1, paeth][rows[y * (stride + 1)]];
  }
  return { width, height, pixels };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  try {
    console.log(JSON.stringify(hooks[request.hook](request)));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
});
