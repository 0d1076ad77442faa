// The baseline of stills.c. Answers each line "FORMAT FIRST_KEY COUNT" with the microseconds of
// processor time and the bytes that a still takes.
import { createInterface } from 'node:readline';
import { createAvatar } from '@dicebear/core';
import * as thumbs from '@dicebear/thumbs';
import { Resvg } from '@resvg/resvg-js';

// Looking for fonts would take far longer than drawing.
const options = { font: { loadSystemFonts: false } };

const svg = (seed) => createAvatar(thumbs, { seed, size: 128 }).toString();
const png = (seed) => new Resvg(svg(seed), options).render().asPng();

createInterface({ input: process.stdin }).on('line', (line) => {
  const [format, ...numbers] = line.split(' ');
  const [first, count] = numbers.map(Number);
  const make = { svg, png }[format];
  const start = process.cpuUsage();
  let bytes = 0;

  for (let i = first; i < first + count; i++) bytes += make(`agent-${i}`).length;

  const { user, system } = process.cpuUsage(start);
  console.log(`${(user + system) / count},${bytes / count}`);
});
