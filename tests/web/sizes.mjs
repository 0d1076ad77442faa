// How large the files of default looks may be.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { mien, newFolder } from './project.mjs';

export const MAX_BYTES = { svg: 15000, json: 15000, lottie: 80000 };

// In bytes, as a server would send it. A dotLottie file is compressed already.
export function sentSize(path) {
  const bytes = readFileSync(path);

  return (path.endsWith('.lottie') ? bytes : gzipSync(bytes)).length;
}

// Writes a look's loop of each of some states as SVG and Lottie, and its core states as dotLottie.
export async function measureSizes(look, states) {
  const folder = newFolder();
  const loops = states.flatMap((state) =>
    ['svg', 'json'].map((format) => [format, '--state', state, '--loop']),
  );
  const sizes = [];

  for (const [format, ...acting] of [...loops, ['lottie', '--states', 'core']]) {
    const options = [...look, ...acting];

    await mien('animate', ...options, '-o', `${folder}/a.${format}`);
    sizes.push({ format, options, bytes: sentSize(`${folder}/a.${format}`) });
  }
  return sizes;
}

export const isTooLarge = ({ format, bytes }) => bytes >= MAX_BYTES[format];
