// The options of `mien animate` that are compared.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { SOURCE, mien } from './project.mjs';

const DIALS = [
  { kind: 'progress', value: 0.65 },
  { kind: 'timer', remainingMs: 40000, totalMs: 60000 },
  { kind: 'clock', date: 36600000, utcOffsetMinutes: 0 },
  { kind: 'voice', level: 0.7 },
  { kind: 'context', used: 110, total: 128 },
  { kind: 'balance', value: 40, low: 20 },
  { kind: 'gauge', value: 3, max: 5 },
  { kind: 'kpi', value: 9, delta: 2, series: [3, 5, 4, 9] },
  { kind: 'notify', count: 7 },
  { kind: 'sync', state: 'syncing' },
];

export const list = async (what) =>
  String(await mien('list', what))
    .trim()
    .split('\n');

export const coreStates = async () => (await list('states')).slice(0, 8);

// Gives a function that picks one of some items, the same ones for the same seed.
export function picker(seed) {
  return (items) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((seed / 2 ** 32) * items.length)];
  };
}

// Lists of options, by group. Each case has a key of its own, and so another shape and color.
export async function allCases() {
  const core = await coreStates();
  const each = (option, values) => values.map((value) => [option, value]);
  const acting = (cases) =>
    cases.map((options, index) => [
      ...options,
      '--state',
      core[(index + 2) % core.length],
      '--loop',
    ]);
  const drawings = join(SOURCE, 'tests/fixtures/drawings');
  const script = ['--script', join(SOURCE, 'tests/web/story.json')];
  const twice = (options) => [options, options];
  const groups = {
    states: each('--state', await list('states')).map((options) => [...options, '--loop']),
    faces: acting(each('--face', await list('faces')).flatMap(twice)),
    finishes: acting(each('--variant', await list('variants')).flatMap(twice)),
    series: acting(each('--series', await list('series'))),
    accessories: acting(each('--accessory', await list('accessories'))),
    coats: acting(each('--coat', await list('coats'))),
    drawings: acting(
      each('--shape', [
        join(SOURCE, 'demos/mascot/fenn.svg'),
        ...readdirSync(drawings).map((name) => join(drawings, name)),
      ]),
    ),
    badges: core.map((state) => ['--badge', 'always', '--state', state, '--loop']),
    counts: acting(each('--count', ['3', '120'])),
    dials: acting(
      each(
        '--hud',
        DIALS.map((dial) => JSON.stringify(dial)),
      ),
    ),
    canvases: acting([
      ['--background', 'ivory'],
      ['--background', 'navy,teal', '--circle', '--theme', 'dark'],
      ['--size', '48', '--scale', '2', '--padding', '4'],
    ]),
    scripts: [script, [...script, '--loop'], ['--gesture', 'wave']],
    markers: [
      ['--states', 'core'],
      ['--states', 'idle,reading,sleeping', '--face', 'line'],
    ],
  };

  return Object.fromEntries(
    Object.entries(groups).map(([group, cases]) => [
      group,
      cases.map((options, index) => ['--key', `${group}-${index}`, ...options]),
    ]),
  );
}
