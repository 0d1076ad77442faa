// What a page should show, and how to look at it.
import assert from 'node:assert/strict';

import { BARS } from './compare.mjs';
import { cutSheet, distance } from './pictures.mjs';
import { mien } from './project.mjs';

// Only a test that fails waits this long.
const PATIENCE_MS = 60000;

export const still = async (side, ...options) =>
  (
    await cutSheet(
      await mien('render', '--size', side, ...options, '--format', 'png', '-o', '-'),
      side,
    )
  )[0];

// Mien's frames, at the rate of the vector formats.
export async function frames(side, seconds, ...options) {
  const sheet = await mien(
    'animate',
    '--size',
    side,
    '--duration',
    seconds,
    '--fps',
    50,
    ...options,
    '--format',
    'png',
    '-o',
    '-',
  );

  return cutSheet(sheet, side, seconds * 50);
}

// An element's pixels. The page must have no background behind it.
export const screenshot = async (locator, side) =>
  (await cutSheet(await locator.screenshot({ omitBackground: true }), side))[0];

export async function readCanvas(locator) {
  const [url, side] = await locator.evaluate((canvas) => [canvas.toDataURL(), canvas.width]);

  return (await cutSheet(Buffer.from(url.split(',')[1], 'base64'), side))[0];
}

export function isOneOf(picture, candidates) {
  return candidates.some((candidate) => {
    const { mean, local } = distance(picture, candidate);

    return mean <= BARS.mean && local <= BARS.local;
  });
}

export async function until(what, isTrue) {
  const deadline = Date.now() + PATIENCE_MS;

  while (!(await isTrue())) assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
}
