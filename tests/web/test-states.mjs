// Files of several states: dotLottie's state machine, and the markers of Lottie.
/* global lottie, machine */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { urlOf } from './browser.mjs';
import { frames, isOneOf, readCanvas } from './expect.mjs';
import { mien, newFolder } from './project.mjs';

const SIDE = 64;
const SECONDS = 0.6;
// Longer than a blend.
const SOON = 0.3;
// lottie-web takes a marker's name for a number or for JSON if it can.
const OWN_STATES = ['1', 'true', 'mise à jour', 'sign-in'];

export async function testStates(browser) {
  const folder = newFolder();
  const catalog = join(folder, 'states.json');
  const own = OWN_STATES.map((name) => `custom.${name}`);
  const look = ['--key', 'agent-42', '--face', 'line', '--catalog', catalog];
  const page = await browser.newPage();
  const play = (...steps) => page.evaluate((steps) => machine.play(...steps), steps);
  const shown = () => readCanvas(page.locator('canvas'));
  const loopOf = (state) => frames(SIDE, SECONDS, ...look, '--state', state, '--loop');

  async function write(name, ...options) {
    await mien('animate', ...look, '--size', SIDE, '--duration', SECONDS, ...options, '-o', join(folder, name));
    return join(folder, name);
  }

  writeFileSync(catalog, JSON.stringify({
    states: Object.fromEntries(OWN_STATES.map((name) => [name, { refines: 'success' }])),
  }));

  const path = await write('a.lottie', '--states', `idle,thinking,working,error,${own[2]}`, '--state', 'working');

  await page.goto('/page/machine.html');
  await test('dotlottie-js accepts a file, with or without states', async () => {
    const inspect = (file) => page.evaluate((url) => machine.inspect(url), urlOf(file));

    assert.deepEqual(await inspect(path), {
      success: true,
      initial: { animation: 'mien', stateMachine: 'mien' },
      inputs: [[{ type: 'String', name: 'state', value: 'working' }]],
    });
    assert.deepEqual(await inspect(await write('plain.lottie')),
      { success: true, initial: { animation: 'mien' }, inputs: [] });
  });

  await page.evaluate((args) => machine.open(...args), [urlOf(path), SIDE]);

  await test("the machine starts in the character's state, and loops there", async () => {
    const loop = await loopOf('working');

    for (const seconds of [0, 0.4, 1]) {
      assert.equal((await play(seconds)).state, 'working');
      assert.ok(isOneOf(await shown(), loop));
    }
  });

  await test('setting the input blends there at once', async () => {
    const [before, after] = [await loopOf('working'), await loopOf('thinking')];

    await play('thinking', 0.08);
    assert.ok(!isOneOf(await shown(), [...before, ...after]), 'it waited, or it jumped');
    assert.equal((await play(SOON)).state, 'thinking');
    assert.ok(isOneOf(await shown(), after));
  });

  await test('the same state, or an unknown one, changes nothing', async () => {
    const { frame } = await play(0);

    assert.deepEqual(await play('thinking', 0.1, 'thinking-in', 0.1, 'any', 0.1),
      { state: 'thinking', frame: frame + 15 });
  });

  await test('quick changes end in the last state set', async () => {
    const changes = [
      ['error', 0.1, 'idle', 0.1, own[2]],
      ['idle', 0.1, own[2]],
      ['working', 'idle', 'error'],
    ];

    for (const steps of changes) {
      const last = steps[steps.length - 1];

      assert.equal((await play(...steps, SOON)).state, last);
      assert.ok(isOneOf(await shown(), await loopOf(last)), steps.join(' '));
    }
  });

  await test("lottie-web finds the markers of users' states", async () => {
    const json = JSON.parse(readFileSync(await write('own.json', '--states', own.join(), '--badge', 'never')));

    await page.addScriptTag({ url: '/node_modules/lottie-web/build/player/lottie.min.js' });
    assert.deepEqual(json.markers.map(({ cm }) => cm), own.flatMap((it) => [`${it}-in`, it, `${it}-out`]));

    const found = await page.evaluate((animationData) => {
      const player = lottie.loadAnimation({ container: document.body, animationData, autoplay: false });

      return animationData.markers.map(({ cm }) => {
        player.goToAndStop(cm);
        return player.currentFrame;
      });
    }, json);

    assert.deepEqual(found, json.markers.map(({ tm }) => tm));
    assert.deepEqual(page.problems, []);
  });
  await page.close();
}
