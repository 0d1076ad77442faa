// A seeded sample of what `./dev players` checks, and proof that each of its checks can fail.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { allCases, coreStates, list, picker } from './cases.mjs';
import { compare, describe, overBars } from './compare.mjs';
import { Players } from './players.mjs';
import { Recording } from './recording.mjs';
import { isTooLarge, measureSizes } from './sizes.mjs';

const SEED = 20;

async function record(...options) {
  const recording = await Recording.write(options);

  await recording.clips[0].draw();
  return recording;
}

// Changes the Lottie file and the SVG file alike.
function tamper(recording, changeLottie, changeSvg) {
  const lottie = JSON.parse(recording.read('json'));

  changeLottie(lottie);
  writeFileSync(recording.paths.json, JSON.stringify(lottie));
  writeFileSync(recording.paths.svg, changeSvg(String(recording.read('svg'))));
}

// Puts a magenta square over the picture, between two frames.
function addSquare(recording, side, from, to) {
  const fixed = (k) => ({ a: 0, k });
  const shapes = [
    { ty: 'rc', p: fixed([side / 2, side / 2]), s: fixed([side, side]), r: fixed(0) },
    { ty: 'fl', c: fixed([1, 0, 1]), o: fixed(100) },
  ];
  const { count } = recording.clips[0];
  const size = `${(100 * side) / recording.side}%`;
  const square =
    `<rect width="${size}" height="${size}" fill="#f0f">` +
    `<animate attributeName="opacity" calcMode="discrete" values="0;1;0" repeatCount="indefinite"
      keyTimes="0;${from / count};${to / count}" dur="${count / recording.rate}"/></rect>`;
  const hold = (t, value) => ({ t, s: [value], h: 1 });
  const opacity = { a: 1, k: [hold(0, 0), hold(from, 100), hold(to, 0)] };

  tamper(
    recording,
    ({ layers }) => layers.unshift({ ty: 4, ip: 0, op: count, st: 0, ks: { o: opacity }, shapes }),
    (svg) => svg.replace(/<\/svg>\s*$/, `${square}$&`),
  );
}

export async function testPlayers(browser) {
  const players = await Players.open(browser);
  const pick = picker(SEED);
  const groups = await allCases();
  const others = Object.keys(groups)
    .filter((name) => !['states', 'markers'].includes(name))
    .flatMap((name) => groups[name]);
  const sample = [
    pick(groups.states.slice(0, 8)),
    pick(others),
    pick(others),
    ['--key', 'markers', '--states', pick((await coreStates()).slice(1)), '--duration', '2'],
  ];

  for (const options of sample) {
    await test(`players show ${options.join(' ')}`, async () => {
      const recording = await record(...options);

      assert.deepEqual(recording.schemaErrors(), []);
      for (const name of recording.players) {
        const worst = await compare(players, name, recording.clips[0], 13);

        assert.deepEqual(
          overBars(worst).map((it) => `${name}: ${describe(worst, it)}`),
          [],
        );
      }
    });
  }

  await test('default looks are small', async () => {
    const states = await coreStates();
    const sizes = await measureSizes(
      ['--shape', pick(await list('shapes'))],
      [pick(states), pick(states)],
    );

    assert.deepEqual(sizes.filter(isTooLarge), []);
  });

  // Each square's side and its frames, and the measures that must find it.
  const faults = [
    ['a wrong frame', 64, 5.8, 6.2, ['mean', 'local']],
    ['a stray small part between two frames', 4, 6.3, 6.7, ['half local']],
    ['a jump at the join', 24, 8.8, 10, ['seam']],
  ];

  for (const [fault, side, from, to, measures] of faults) {
    await test(`${fault} is found`, async () => {
      const recording = await record('--state', 'paused', '--duration', '0.2', '--loop');

      addSquare(recording, side, from, to);
      for (const name of recording.players) {
        const worst = await compare(players, name, recording.clips[0], 6);

        assert.deepEqual(
          overBars(worst),
          measures.filter((measure) => worst[measure]),
          name,
        );
      }
    });
  }

  await test('a file against the schema is found', async () => {
    const recording = await Recording.write(['--duration', '0.2']);

    tamper(recording, ({ layers }) => delete layers[0].ip, String);
    assert.match(recording.schemaErrors().join(), /layers\/0.*'ip'/);
  });
}
