// Square pictures of premultiplied RGBA, and how far apart they are.
import { load } from './project.mjs';

// A picture has this many blocks a side, so they are 4 px wide at the default size.
const BLOCKS = 32;

export const sideOf = (picture) => Math.sqrt(picture.length / 4);

function premultiply(pixels) {
  for (let i = 0; i < pixels.length; i += 4) {
    const alpha = pixels[i + 3];

    if (alpha === 255) continue;
    for (let j = i; j < i + 3; j++) pixels[j] = (pixels[j] * alpha + 127) / 255;
  }
}

// The first `count` cells of a PNG, row by row.
export async function cutSheet(png, side, count = 1) {
  const { data, info } = await load('sharp')(png, { limitInputPixels: false })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const columns = Math.floor(info.width / side);

  return Array.from({ length: count }, (_, index) => {
    const picture = Buffer.allocUnsafeSlow(side * side * 4);
    const corner = (Math.floor(index / columns) * info.width + (index % columns)) * side;

    for (let y = 0; y < side; y++) {
      const start = (corner + y * info.width) * 4;

      data.copy(picture, y * side * 4, start, start + side * 4);
    }
    premultiply(picture);
    return picture;
  });
}

// How far a picture lies outside the range of some candidates, of 255: the `mean` of all channels,
// and the `local` one of the worst block. A part that holds, or is on its way, is within the range.
export function distance(picture, ...candidates) {
  const side = sideOf(picture);
  const width = Math.max(Math.round(side / BLOCKS), 4);
  const columns = Math.ceil(side / width);
  const blocks = new Float32Array(columns * columns);
  const [a, b = a, c = a] = candidates;
  const [words, wordsA] = [picture, a].map(
    (it) => new Int32Array(it.buffer, it.byteOffset, side * side),
  );
  let sum = 0;

  for (let y = 0, pixel = 0; y < side; y++) {
    for (let x = 0; x < side; x++, pixel++) {
      if (words[pixel] === wordsA[pixel]) continue;

      let most = 0;
      for (let i = pixel * 4; i < pixel * 4 + 4; i++) {
        const below = Math.min(a[i], b[i], c[i]) - picture[i];
        const difference = Math.max(below, picture[i] - Math.max(a[i], b[i], c[i]), 0);

        sum += difference;
        most = Math.max(most, difference);
      }
      blocks[Math.floor(y / width) * columns + Math.floor(x / width)] += most / (width * width);
    }
  }
  return { mean: sum / picture.length, local: Math.max(...blocks) };
}

// Writes a row for each pair: the expected picture, the actual one, and their difference times four.
export async function writeStrips(path, pairs) {
  const side = sideOf(pairs[0][0]);
  const raw = { width: 3 * side, height: pairs.length * side, channels: 3 };
  const strips = new Uint8ClampedArray(raw.width * raw.height * 3);
  const overGray = (picture, i, channel) => picture[i + channel] + 0.8 * (255 - picture[i + 3]);

  pairs.forEach(([expected, actual], row) => {
    for (let i = 0; i < expected.length; i += 4) {
      const at = ((row * side + Math.floor(i / 4 / side)) * raw.width + ((i / 4) % side)) * 3;
      const most = Math.max(...[0, 1, 2, 3].map((j) => Math.abs(expected[i + j] - actual[i + j])));

      for (let channel = 0; channel < 3; channel++) {
        strips[at + channel] = overGray(expected, i, channel);
        strips[at + side * 3 + channel] = overGray(actual, i, channel);
        strips[at + side * 6 + channel] = 4 * most;
      }
    }
  });
  await load('sharp')(strips, { raw })
    .resize(Math.max(raw.width, 1152), null, { kernel: 'nearest' })
    .toFile(path);
}
